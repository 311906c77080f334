// The module that has only the lesson `pixels`. This is a separate bundle in dist/, fetched on demand.
import createModule from "#modules/lessons_pixels.js";
import { createInstanceFactory } from "./wasm.js";

export const instantiate = createInstanceFactory(
  new URL("./lessons_pixels.wasm", import.meta.url),
  createModule,
);
