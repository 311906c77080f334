// Fetches the compiler from the site's `compiler` directory.
import { Clang } from "./clang.js";
import { decompress } from "./compression.js";
import type { Progress } from "./types.js";

/** `compiler/manifest.json`. Each file is gzipped, then split into parts named for their content. */
export type CompilerManifest = Record<"clang" | "sysroot", { name: string; size: number }[]>;

const maxUnpackedSize = 2 ** 28;

async function fetchFile(url: URL, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache }).catch((cause: Error) => {
    throw new Error(`The compiler could not be downloaded from ${url}: ${cause.message}`, {
      cause,
    });
  });
  if (response.ok) return response;
  throw new Error(
    `This site has no compiler: ${url} gave HTTP status ${response.status}. Its owner can add one with "pixelstep site DIR --compiler".`,
  );
}

export async function downloadClang(
  siteUrl: URL,
  onProgress: (progress: Progress) => void,
): Promise<Clang> {
  const directory = new URL("compiler/", siteUrl);
  const manifestResponse = await fetchFile(new URL("manifest.json", directory), "no-cache");
  const manifest: CompilerManifest = await manifestResponse.json();
  const totalBytes = [...manifest.clang, ...manifest.sysroot].reduce((sum, p) => sum + p.size, 0);
  let loadedBytes = 0;
  onProgress({ phase: "download", loadedBytes, totalBytes });
  const downloadPart = async ({ name }: { name: string }) => {
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        loadedBytes += chunk.length;
        onProgress({ phase: "download", loadedBytes, totalBytes });
        controller.enqueue(chunk);
      },
    });
    // A part never changes, so the browser's cache is used however old it is.
    const response = await fetchFile(new URL(name, directory), "force-cache");
    return new Response(response.body?.pipeThrough(counter)).blob();
  };
  const download = async (parts: { name: string }[]) =>
    decompress(new Blob(await Promise.all(parts.map(downloadPart))), "gzip", maxUnpackedSize);
  const [module, sysroot, runtime] = await Promise.all([
    download(manifest.clang).then((bytes) => WebAssembly.compile(bytes)),
    download(manifest.sysroot),
    fetchFile(new URL("program-runtime.tar", siteUrl), "no-cache").then((file) => file.bytes()),
  ]);
  const clang = new Clang(module);
  clang.mountSysroot(sysroot);
  clang.mountSysroot(runtime);
  return clang;
}
