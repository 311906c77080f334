// Bundles web/ into the scripts of dist/, in a form that other bundlers can bundle again.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, transform } from "esbuild";
import { readEngineSources } from "./engine-sources.mjs";
import { root } from "./shell.mjs";

/** Each is one bundle. They import each other only where one loads another at run time. */
const entryPoints = {
  pixelstep: "web/pixelstep.ts",
  engine: "web/engine.ts",
  lessons_all: "web/runtime/lessons_all.ts",
  lessons_pixels: "web/runtime/lessons_pixels.ts",
  program: "web/editor/program.ts",
  editor: "web/editor/editor.ts",
  page: "web/site/page.ts",
  embed: "web/site/embed.ts",
  post: "web/site/post.ts",
  cli: "web/cli/main.ts",
};

/** These import nothing, because other bundlers copy them as assets. */
const workerEntryPoints = {
  export: "web/export/worker.ts",
  "program-worker": "web/toolchain/worker.ts",
};

/** @type {import("esbuild").Plugin} */
const separateBundlesPlugin = {
  name: "separate-bundles",
  setup: ({ onResolve }) =>
    onResolve(
      { filter: /(\/(lessons_all|lessons_pixels|pixelstep|editor)|editor\/program)\.js$/ },
      ({ path }) =>
        path.startsWith(".") ? { path: `./${basename(path)}`, external: true } : undefined,
    ),
};

/**
 * A worker never loads the editor.
 * @type {import("esbuild").Plugin}
 */
const omitEditorPlugin = {
  name: "omit-editor",
  setup: ({ onLoad }) => onLoad({ filter: /editor\/editor\.ts$/ }, () => ({ contents: "" })),
};

/**
 * Reads one of Emscripten's scripts, without the two forms of `await` that webpack's minifier
 * rejects or miscompiles: at the top level, and in the loader that web/runtime/wasm.ts replaces.
 * @param {string} path
 * @returns {string}
 */
function readModuleScript(path) {
  return readFileSync(path, "utf8")
    .replace(/await import\((['"]worker_threads['"])\)/g, "process.getBuiltinModule($1)")
    .replace(/await instantiateAsync\([^)]*\)/, "null");
}

/**
 * A bundled module script would use its own URL only to find the wasm, which web/runtime supplies.
 * webpack would replace that URL with the path of the file on the author's disk.
 * @type {import("esbuild").Plugin}
 */
const moduleScriptPlugin = {
  name: "module-script",
  setup: ({ onLoad }) =>
    onLoad({ filter: /build\/modules\/\w+\.js$/ }, ({ path }) => ({
      contents: readModuleScript(path).replace(/=\s*import\.meta\.url\b/g, '=""'),
    })),
};

/**
 * The small module knows only its own lessons, but the element warns of any lesson's parameter.
 * @returns {string[]} the names of the engine's parameter keys
 */
export function findParameterNames() {
  const names = readEngineSources().flatMap(({ text }) =>
    Array.from(text.matchAll(/constexpr \w*Key<.*>\s+\w+\{\s*"([\w-]+)"/g), ([, name]) => name),
  );
  return [...new Set(names)].sort();
}

/**
 * @param {Record<string, string>} entryPoints
 * @param {import("esbuild").Plugin[]} plugins
 * @returns {Promise<void>}
 */
async function writeBundles(entryPoints, plugins) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints,
    external: ["node:*", "sirv"],
    plugins: [moduleScriptPlugin, ...plugins],
    define: { ALL_PARAMETER_NAMES: JSON.stringify(findParameterNames().join(" ")) },
    outdir: "dist",
    bundle: true,
    format: "esm",
    target: "es2022",
    minify: true,
    write: false,
  });
  // Minification drops the comments that tell other bundlers to leave an import of a URL alone.
  for (const { path, text } of outputFiles) {
    writeFileSync(
      path,
      text.replace(/\bimport\((?=[\w$]+\.href\))/g, "$&/*webpackIgnore:true*//*@vite-ignore*/"),
    );
  }
}

/** @param {string} name a threaded module, whose script is a separate file that its workers run */
export function copyThreadedScript(name) {
  writeFileSync(
    join(root, `dist/${name}.js`),
    readModuleScript(join(root, `build/modules/${name}.js`)),
  );
}

/** @returns {Promise<void>} */
async function writeStyleSheet() {
  const { createHeightCss } = await import(
    pathToFileURL(join(root, "web/element/height-css.ts")).href
  );
  // With `:where`, any rule of the page overrides these.
  const selector = ":where(pixel-step:not(:defined, [hidden]))";
  const css = `${createHeightCss(selector)} ${selector} { width: 100%; box-sizing: border-box }`;
  const { code } = await transform(css, { loader: "css", minify: true });
  writeFileSync(join(root, "dist/pixelstep.css"), code);
}

/** @returns {Promise<void>} */
export async function bundleScripts() {
  await writeBundles(entryPoints, [separateBundlesPlugin]);
  await writeBundles(workerEntryPoints, [omitEditorPlugin]);
  await writeStyleSheet();
  // Vite 7's development server moves a package's .js entry points away from their wasm files, but
  // leaves .jsx ones in place. package.json exports these to such servers.
  for (const name of ["pixelstep", "engine"])
    writeFileSync(join(root, `dist/${name}.jsx`), `export * from "./${name}.js";\n`);
}
