// A static file server for the site, bound to the loopback interface.
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { packCompiler } from "./compiler-files.js";
import { parseNumberOption } from "./options.js";

/** Returns whether it has handled the request. */
type RequestHandler = (request: IncomingMessage, response: ServerResponse) => boolean;

const defaultPort = 8316;
const sirvOptions = { dev: true, etag: true };

const siteHeaders = new Map([
  // These two headers enable cross-origin isolation, which threads require.
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Embedder-Policy", "require-corp"],
  // Allows a page on another port to load a copied snippet.
  ["Access-Control-Allow-Origin", "*"],
]);

/** Serves the site on loopback, and returns its URL. Port 0 selects any free port. */
function serveSite(port: number, handleRequest?: RequestHandler): Promise<string> {
  const serveFile = sirv(import.meta.dirname, sirvOptions);
  let compilerDirectory: Promise<string> | undefined;
  const server = createServer((request, response) => {
    if (handleRequest?.(request, response)) return;
    response.setHeaders(siteHeaders);
    if (!request.url?.startsWith("/compiler/")) return serveFile(request, response);
    request.url = request.url.slice("/compiler".length);
    compilerDirectory ??= packCompiler();
    compilerDirectory.then(
      (directory) => sirv(directory, sirvOptions)(request, response),
      (error: Error) => {
        console.error(`pixelstep: The compiler could not be prepared: ${error.message}`);
        response.writeHead(500).end();
      },
    );
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      resolve(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    });
  });
}

/** `portOption` is the text of --port. `handleRequest` sees each request before the site does. */
export function servePlayground(
  portOption: string | undefined,
  handleRequest?: RequestHandler,
): Promise<string> {
  const [port] = parseNumberOption("port", portOption, /^(\d+)$/, String(defaultPort));
  if (port !== undefined) return serveSite(port, handleRequest);
  // A fixed default port keeps links valid across runs. If it is in use, any free port will do.
  return serveSite(defaultPort, handleRequest).catch(() => serveSite(0, handleRequest));
}
