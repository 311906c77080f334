// `pixelstep debug`: serves the playground with a program's files, and announces each save.
import { createReadStream, statSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream";
import { parseArgs } from "node:util";
import type { ProjectListing } from "../toolchain/watch.js";
import { stringOption } from "./options.js";
import { splitArguments } from "./program.js";
import { listProjectFiles } from "./project-files.js";
import { servePlayground } from "./serve.js";

/** Polling also sees editors that save by renaming, and files on network drives. */
const pollIntervalMs = 250;

/** Quotes `args` as a shell would need them. */
function joinArguments(args: string[]): string {
  const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`;
  return args.map((text) => (/^[^\s"'\\]+$/.test(text) ? text : quote(text))).join(" ");
}

/** Another site's page can send requests to loopback, also under a name that resolves to it. */
function isFromPlayground({ headers, socket }: IncomingMessage): boolean {
  const hosts = ["127.0.0.1", "localhost"].map((name) => `${name}:${socket.localPort}`);
  return (
    hosts.includes(headers.host ?? "") &&
    (headers.origin ?? `http://${headers.host}`) === `http://${headers.host}` &&
    ["same-origin", "none"].includes(String(headers["sec-fetch-site"] ?? "none"))
  );
}

class ProjectServer {
  readonly #paths: string[];
  readonly #mainPath: string | undefined;
  #files: Map<string, string>;

  constructor(paths: string[], mainPath: string | undefined) {
    this.#paths = paths;
    this.#mainPath = mainPath;
    this.#files = listProjectFiles(paths);
  }

  /** Undefined while a file is missing, as in the middle of a save. */
  #readListing(): string | undefined {
    try {
      this.#files = listProjectFiles(this.#paths);
      const files = [...this.#files].map(([path, file]) => {
        const { mtimeMs, size } = statSync(file);
        return { path, version: `${mtimeMs}-${size}` };
      });
      return JSON.stringify({ mainPath: this.#mainPath, files } satisfies ProjectListing);
    } catch {
      return undefined;
    }
  }

  #streamListings(response: ServerResponse): void {
    response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
    let sentListing: string | undefined;
    const sendChanges = () => {
      const listing = this.#readListing() ?? sentListing;
      if (listing !== sentListing) response.write(`data: ${listing}\n\n`);
      sentListing = listing;
    };
    const timer = setInterval(sendChanges, pollIntervalMs);
    response.on("close", () => clearInterval(timer));
    sendChanges();
  }

  /** Returns whether the request was for the project. */
  handleRequest(request: IncomingMessage, response: ServerResponse): boolean {
    const url = URL.parse(request.url ?? "", "http://localhost");
    if (!url?.pathname.startsWith("/project/")) return false;
    const file = this.#files.get(url.searchParams.get("path") ?? "");
    if (!isFromPlayground(request)) {
      response.writeHead(403).end("The program's files are only for the playground's own page.");
    } else if (url.pathname === "/project/events") {
      this.#streamListings(response);
    } else if (url.pathname === "/project/file" && file) {
      const headers = { "Content-Type": "application/octet-stream", "Cache-Control": "no-store" };
      pipeline(createReadStream(file), response.writeHead(200, headers), () => {});
    } else {
      response.writeHead(404).end("That is not one of the program's files.");
    }
    return true;
  }
}

export async function runDebugCommand(allArgs: string[]): Promise<void> {
  const [args, programArgs] = splitArguments(allArgs);
  const options = { port: stringOption, main: stringOption };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const project = new ProjectServer(positionals, values.main);
  const url = await servePlayground(values.port, project.handleRequest.bind(project));
  const state = new URLSearchParams({ lesson: "program" });
  if (programArgs?.length) state.set("args", joinArguments(programArgs));
  console.log(`Your program is at ${url}?watch=project/#${state} (Ctrl+C stops it)`);
}
