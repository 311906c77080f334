// Keeps the files that the user opens in IndexedDB, so that Reload does not lose them.
import { createStore, del, delMany, entries, get, set } from "idb-keyval";
import type { FileStorage } from "../element/file-store.js";
import { type FileKind, type OpenedFiles, toCloneableFiles } from "../runtime/file-kinds.js";

/** Opening one more removes the oldest. */
const maxEntryCount = 10;

export interface StoredEntry {
  kind: FileKind;
  name: string;
  /** When the files were opened, in milliseconds since the epoch. */
  time: number;
  files: OpenedFiles;
}

/** Dispatches `change` when an entry is written or removed, or fails to be written. */
export class StoredFiles extends EventTarget implements FileStorage {
  /** The reason for each failed write, by file name. */
  readonly errorsByName = new Map<string, string>();
  readonly #store = createStore("pixelstep", "files");

  /** Returns the entries, newest first. There are none if the browser forbids storage. */
  async listEntries(): Promise<StoredEntry[]> {
    try {
      const pairs = await entries<string[], StoredEntry>(this.#store);
      return pairs.map(([, entry]) => entry).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  async readFiles(kind: FileKind, name: string): Promise<OpenedFiles | undefined> {
    try {
      return (await get<StoredEntry>([kind, name], this.#store))?.files;
    } catch {
      return undefined;
    }
  }

  async writeFiles(kind: FileKind, name: string, openedFiles: OpenedFiles): Promise<void> {
    const files = toCloneableFiles({ [kind]: openedFiles[kind] });
    this.errorsByName.delete(name);
    try {
      // Removing first frees the space, and leaves no older file of this name if the write fails.
      const otherEntries = (await this.listEntries()).filter(
        (entry) => entry.kind !== kind || entry.name !== name,
      );
      const evictedEntries = [{ kind, name }, ...otherEntries.slice(maxEntryCount - 1)];
      await delMany(
        evictedEntries.map(({ kind, name }) => [kind, name]),
        this.#store,
      );
      await set([kind, name], { kind, name, time: Date.now(), files }, this.#store);
    } catch (error) {
      const isFull = (error as Error | null)?.name === "QuotaExceededError";
      this.errorsByName.set(name, isFull ? "its storage is full" : "it does not allow storage");
    }
    this.dispatchEvent(new Event("change"));
  }

  async removeEntry({ kind, name }: StoredEntry): Promise<void> {
    await del([kind, name], this.#store);
    this.dispatchEvent(new Event("change"));
  }

  /** Returns a button that removes `entry`. */
  createRemoveButton(entry: StoredEntry): HTMLButtonElement {
    return Object.assign(document.createElement("button"), {
      type: "button",
      textContent: "Remove",
      ariaLabel: `Remove ${entry.name}`,
      onclick: () => this.removeEntry(entry),
    });
  }
}
