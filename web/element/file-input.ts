// Files that the user drops or picks.
import type { FileSpecifier } from "../runtime/types.js";

async function listFilesRecursively(entry: FileSystemEntry): Promise<FileSpecifier[]> {
  if (entry.isFile) {
    const bytes = await new Promise<File>((...callbacks) =>
      (entry as FileSystemFileEntry).file(...callbacks),
    );
    return [{ name: entry.fullPath.slice(1), bytes }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: FileSpecifier[] = [];
  // `readEntries` returns at most 100 entries per call.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...callbacks) =>
      reader.readEntries(...callbacks),
    );
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(listFilesRecursively))).flat());
  }
}

/**
 * Passes files and directories dropped on `target` to `openFiles` while `isEnabled` returns true.
 */
export function acceptDrops(
  target: HTMLElement,
  isEnabled: () => boolean,
  openFiles: (files: FileSpecifier[]) => void,
): void {
  const acceptsEvent = (event: DragEvent) =>
    event.dataTransfer?.types.includes("Files") && isEnabled();
  target.addEventListener("dragover", (event) => {
    if (acceptsEvent(event)) event.preventDefault();
  });
  target.addEventListener("drop", async (event) => {
    if (!acceptsEvent(event)) return;
    event.preventDefault();
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    const fileLists = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? listFilesRecursively(entry) : [item.getAsFile() as File];
    });
    openFiles((await Promise.all(fileLists)).flat());
  });
}

/** Shows the browser's file picker. Must be called from a click handler. */
export function showFilePicker(
  parent: HTMLElement,
  directory: boolean,
  openFiles: (files: FileSpecifier[]) => void,
): void {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: directory, hidden: true });
  input.addEventListener("cancel", () => input.remove());
  input.addEventListener("change", () => {
    input.remove();
    if (input.files?.length) openFiles([...input.files]);
  });
  // Safari may collect a detached input while its picker is open, and then dispatches no event.
  parent.appendChild(input).click();
}
