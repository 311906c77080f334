// Checks the #include lines of the engine against its layers. `npm run lint` runs it.
import { readEngineSources } from "./engine-sources.mjs";
import { exitWithError } from "./shell.mjs";

/** The directories, from the lowest layer up. Each may include only itself and earlier ones. */
const layers = [
  "core",
  "probe",
  "raster",
  "scene",
  "formats",
  "render",
  "shaders-none",
  "pipeline",
  "bvh",
  "raytrace",
  "mistakes",
  "diagnose",
  "debugger",
  "params",
  "ui",
  "lessons/framework",
  "lessons/common",
  "lessons/*",
  "player",
  "bindings",
];

/**
 * Lower layers that a directory must not include either.
 * @type {Record<string, string[]>}
 */
const excludedLayers = { bvh: ["pipeline"], raytrace: ["pipeline"] };

/**
 * @param {string} path relative to the repository, or as written in an #include line
 * @returns {string} the first directory of `path` in the engine, or the first two in lessons/
 */
function getDirectory(path) {
  const [first, second] = path.replace(/^engine\//, "").split("/");
  return first === "lessons" ? `${first}/${second}` : first;
}

/**
 * @param {string} directory
 * @returns {number} its index in `layers`, or -1
 */
function getLayerIndex(directory) {
  const isLesson = directory.startsWith("lessons/") && !layers.includes(directory);
  return layers.indexOf(isLesson ? "lessons/*" : directory);
}

/**
 * @param {string} includer a directory
 * @param {string} included a directory
 * @returns {string | undefined} the rule that the include breaks
 */
function findBrokenRule(includer, included) {
  if (includer === included) return undefined;
  if (getLayerIndex(included) > getLayerIndex(includer))
    return `${includer} must not include ${included}, which is a higher layer`;
  if (getLayerIndex(included) === getLayerIndex(includer))
    return "a lesson must not include another lesson; move the shared code to lessons/common";
  if (excludedLayers[includer]?.includes(included))
    return `the ray tracer must not include the rasterizer in ${included}`;
  return undefined;
}

/**
 * @param {{ file: string, text: string }[]} sources
 * @returns {string[]} one message per violation, which starts with its file
 */
export function findLayerViolations(sources) {
  return sources.flatMap(({ file, text }) => {
    const directory = getDirectory(file);
    if (getLayerIndex(directory) < 0)
      return [`${file}: ${directory} is not one of the layers in tools/layers.mjs`];
    return text.split("\n").flatMap((line, lineIndex) => {
      const path = line.match(/^\s*#\s*include\s*"(.+?)"/)?.[1];
      if (!path) return [];
      const rule = path.includes("..")
        ? "an include path must start at engine/"
        : findBrokenRule(directory, getDirectory(path));
      return rule ? [`${file}:${lineIndex + 1}: "${path}": ${rule}`] : [];
    });
  });
}

/** @returns {void} */
export function checkLayers() {
  const violations = findLayerViolations(readEngineSources());
  if (violations.length > 0) exitWithError(violations.join("\n"));
}

if (import.meta.main) checkLayers();
