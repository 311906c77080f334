// Follows the files that `pixelstep debug` serves.
import type { ProjectFile } from "./types.js";

/** The data of each server-sent event: all of the project's files. */
export interface ProjectListing {
  mainPath?: string;
  /** `version` changes when the file does. */
  files: { path: string; version: string }[];
}

/** Calls `onFiles` now, and after each save. Returns a function that stops watching. */
export function watchProject(
  url: URL,
  onFiles: (files: ProjectFile[], mainPath?: string) => void,
): () => void {
  const events = new EventSource(new URL("events", url));
  let blobs = new Map<string, Blob>();
  let queue = Promise.resolve();
  let previousData = "";
  const update = async (listing: ProjectListing) => {
    const nextBlobs = new Map<string, Blob>();
    const files: ProjectFile[] = [];
    for (const { path, version } of listing.files) {
      const key = `${version} ${path}`;
      const fileUrl = new URL(`file?path=${encodeURIComponent(path)}`, url);
      const blob = blobs.get(key) ?? (await (await fetch(fileUrl, { cache: "no-store" })).blob());
      nextBlobs.set(key, blob);
      // `ProgramClient.build` removes a common top directory.
      files.push({ path: `project/${path}`, blob });
    }
    blobs = nextBlobs;
    onFiles(files, listing.mainPath);
  };
  events.onmessage = ({ data }) => {
    if (data === previousData) return;
    previousData = data;
    queue = queue.then(() => update(JSON.parse(data))).catch(reportError);
  };
  return () => events.close();
}
