// `npm start`: sets up, builds, and serves the playground. `npm start -- --port N` picks the port.
import { buildSite } from "./build.mjs";

await buildSite();
await import(new URL("../dist/cli.js", import.meta.url).href);
