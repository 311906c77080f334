// The program lesson's web side, and the module that has only that lesson. This is
// a separate bundle in dist/, fetched on demand.
import createModule from "#modules/lessons_program.js";
import { createInstanceFactory } from "../runtime/wasm.js";

export { ProgramHost } from "./program-host.js";
export { ProgramView } from "./program-view.js";

export const instantiate = createInstanceFactory(
  new URL("./lessons_program.wasm", import.meta.url),
  createModule,
);
