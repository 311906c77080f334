// The bar under the playground that says which of the displayed files are stored in the browser.
import type { PixelStepElement } from "../pixelstep.js";
import { listKinds, splitFileParameters } from "../runtime/file-kinds.js";
import type { StoredFiles } from "./stored-files.js";

export function connectStorageBar(
  bar: HTMLElement,
  figure: PixelStepElement,
  storedFiles: StoredFiles,
): void {
  const getFileNames = () => splitFileParameters(Object.entries(figure.state)).fileNames;
  let displayedNames = "{}";
  const updateBar = async () => {
    displayedNames = JSON.stringify(getFileNames());
    const entries = displayedNames === "{}" ? [] : await storedFiles.listEntries();
    const fileNames = getFileNames();
    const rows = listKinds(fileNames).flatMap((kind) => {
      const name = fileNames[kind] as string;
      const entry = entries.find((entry) => entry.kind === kind && entry.name === name);
      const error = storedFiles.errorsByName.get(name);
      const [row, text] = [document.createElement("p"), document.createElement("span")];
      text.textContent = entry
        ? `${name} is stored in this browser, so Reload keeps it. Nothing is uploaded.`
        : `Reload will lose ${name}: this browser cannot keep it, because ${error}.`;
      row.append(text, entry ? storedFiles.createRemoveButton(entry) : "");
      return entry || error ? [row] : [];
    });
    bar.replaceChildren(...rows);
  };
  storedFiles.addEventListener("change", updateBar);
  figure.addEventListener("change", () => {
    if (JSON.stringify(getFileNames()) !== displayedNames) updateBar();
  });
}
