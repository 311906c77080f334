// The worker that runs the element's exports. This is a self-contained bundle in dist/, fetched on
// demand.
import type { ImageExportOptions, ImageMimeType } from "../runtime/types.js";
import { type ExportSource, exportCsv, exportImage } from "./export.js";

export type ExportType = ImageMimeType | "text/csv";

export type ExportRequest = [source: ExportSource, type: ExportType, options: ImageExportOptions];

/** The completed fraction, the file, or an error message. */
export type ExportResponse = number | Blob | string;

export async function exportBlob(...[source, type, options]: ExportRequest): Promise<Blob> {
  if (type === "text/csv") return exportCsv(source, options);
  return new Blob([await exportImage(source, type, options)], { type });
}

if ("WorkerGlobalScope" in globalThis) {
  const respond = (response: ExportResponse) => postMessage(response);
  globalThis.onmessage = ({ data: [source, type, options] }: MessageEvent<ExportRequest>) =>
    exportBlob(source, type, { ...options, onProgress: respond }).then(respond, (error: Error) =>
      respond(error.message),
    );
}
