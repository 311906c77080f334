// The interactive parts of the start page: its drop target, and its list of stored files.
import { acceptDrops, showFilePicker } from "../element/file-input.js";
import { fileKinds } from "../runtime/file-kinds.js";
import { toQueryString } from "../runtime/query-string.js";
import type { FileSpecifier } from "../runtime/types.js";
import type { StoredFiles } from "./stored-files.js";

export function connectDropTarget(
  page: HTMLElement,
  openFiles: (files: FileSpecifier[]) => void,
): void {
  // The whole window takes the drop, because a near miss would navigate to the file.
  acceptDrops(document.documentElement, () => !page.hidden, openFiles);
  for (const type of ["dragover", "dragleave", "drop"])
    addEventListener(type, (event) =>
      page.classList.toggle("dragging", type === "dragover" && event.defaultPrevented),
    );
  for (const id of ["open-files", "open-directory"]) {
    page
      .querySelector(`#${id}`)
      ?.addEventListener("click", () => showFilePicker(page, id === "open-directory", openFiles));
  }
}

export async function updateStoredFileList(
  section: HTMLElement,
  storedFiles: StoredFiles,
): Promise<void> {
  const items = (await storedFiles.listEntries()).map((entry) => {
    const { lesson, selector } = fileKinds[entry.kind];
    const state = { lesson, [selector[0]]: selector[1], [`${entry.kind}-file`]: entry.name };
    const link = Object.assign(document.createElement("a"), {
      href: `#${toQueryString(state)}`,
      textContent: entry.name,
    });
    const item = document.createElement("li");
    item.append(link, storedFiles.createRemoveButton(entry));
    return item;
  });
  section.querySelector("ul")?.replaceChildren(...items);
  section.hidden = items.length === 0;
}
