// The script of index.html: shows the start page or the playground, as the address says.
import "../pixelstep.js";
import { watchProject } from "../toolchain/watch.js";
import { HistoryWriter } from "./history.js";
import { connectDropTarget, updateStoredFileList } from "./start-page.js";
import { connectStorageBar } from "./storage-bar.js";
import { StoredFiles } from "./stored-files.js";

const getElement = (id: string) => document.getElementById(id) as HTMLElement;
const [startPage, playground, storedFileList] = ["start", "playground", "stored-files"].map(
  getElement,
);
const figure = document.querySelector("pixel-step") as HTMLElementTagNameMap["pixel-step"];
const storedFiles = new StoredFiles();
const historyWriter = new HistoryWriter(() => figure.state);

/** The link that is being opened. Its changes are not the user's, and are not written back. */
let pendingOpen: symbol | undefined;

/** Returns the state in the fragment, or else in a query string that names a lesson. */
function getLocationLink(): string {
  const query = new URLSearchParams(location.search);
  query.delete("watch");
  return location.hash || (query.has("lesson") ? String(query) : "");
}

function finishOpening(): void {
  if (pendingOpen) historyWriter.reset(figure.state);
  pendingOpen = undefined;
}

function showPage(page: HTMLElement): void {
  startPage.hidden = page !== startPage;
  playground.hidden = false;
  // Out of the document, the figure frees its memory and does not handle keys.
  if (page === startPage) playground.remove();
  else if (!playground.isConnected) startPage.after(playground);
}

async function openLocation(): Promise<void> {
  historyWriter.reset({});
  const link = getLocationLink();
  const isFirstLesson = !startPage.hidden;
  showPage(link ? playground : startPage);
  if (!link) return updateStoredFileList(storedFileList, storedFiles);
  if (isFirstLesson) scrollTo(0, 0);
  // A running figure dispatches `change` before `open` returns.
  const opening = Symbol();
  pendingOpen = opening;
  // A figure that fails to start displays the error itself.
  await figure.open(link).catch(() => {});
  if (pendingOpen === opening) finishOpening();
}

figure.fileStorage = storedFiles;
connectStorageBar(getElement("storage"), figure, storedFiles);
storedFiles.addEventListener("change", () => updateStoredFileList(storedFileList, storedFiles));
connectDropTarget(startPage, async (files) => {
  history.pushState(null, "", "#lesson=line");
  await openLocation();
  historyWriter.replaceNextEntry();
  // The figure displays the error itself.
  await figure.load(files).catch(() => {});
});
figure.addEventListener("change", (event) => {
  if (!pendingOpen && figure.isConnected)
    historyWriter.update((event as CustomEvent).detail.settled);
});
// The user may edit while a long job delays the end of opening.
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => figure.stepCount > 0 && finishOpening(), { capture: true });
for (const type of ["keyup", "pointerup", "blur", "beforeunload"])
  addEventListener(type, () => historyWriter.flush());
addEventListener("popstate", openLocation);
openLocation();

// `pixelstep debug` names the project to follow.
const watchPath = new URLSearchParams(location.search).get("watch");
const watchUrl = watchPath === null ? null : URL.parse(watchPath, location.href);
if (watchUrl?.origin === location.origin) {
  watchProject(watchUrl, async (files, mainPath) => {
    // The figure displays a failure itself.
    const loading = figure.load(files.map(({ path, blob }) => ({ name: path, bytes: blob })));
    await loading.catch(() => {});
    if (mainPath) await figure.set({ main: mainPath }).catch(() => {});
  });
}
