// Extracts the code panel's listings from the source: each function in a header that has a doc
// comment and calls a probe, is named in a call of `listing`, or is called by such a function.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lessonModules, readEngineSources } from "./engine-sources.mjs";
import { hideProbes, maskComments } from "./hide-probes.mjs";
import { exitWithError, root } from "./shell.mjs";

/** @typedef {{ name: string, file: string, firstLine: number, text: string, callsProbe: boolean }} Excerpt */

/**
 * Extracts the functions of a header that have a doc comment, at the top level or directly in a
 * struct.
 * @param {string} file
 * @param {string} source
 * @returns {Excerpt[]}
 */
function extractFunctions(file, source) {
  const lines = source.split("\n");
  const excerpts = [];
  let enclosingType = "";
  for (let lineIndex = 0; lineIndex < lines.length; lineIndex++) {
    enclosingType = lines[lineIndex].match(/^(?:struct|class) (\w+)/)?.[1] ?? enclosingType;
    const indent = lines[lineIndex].match(/^( {2})?\/\/\/ /)?.[0].slice(0, -4);
    if (indent === undefined || lines[lineIndex - 1].startsWith(`${indent}///`)) continue;
    const remainingLines = lines.slice(lineIndex);
    const openIndex = remainingLines.findIndex((line) => /[{;]/.test(line.replace(/\/\/.*/, "")));
    const signature = remainingLines
      .slice(0, openIndex + 1)
      .join("\n")
      .replace(/\/\/.*|\[\[.*?\]\]/g, "");
    const name = signature.match(/^[^{;]*?(operator\(\)|\w+)\([^;]*\{/)?.[1];
    if (!name) continue;
    const closeIndex = remainingLines[openIndex].endsWith("}")
      ? openIndex
      : remainingLines.indexOf(`${indent}}`);
    const text = remainingLines
      .slice(0, closeIndex + 1)
      .map((line) => line.slice(indent.length))
      .join("\n");
    const callsProbe = /\bprobe\(/.test(maskComments(text));
    excerpts.push({
      name: indent ? `${enclosingType}::${name}` : name,
      file,
      firstLine: lineIndex + 1,
      text: hideProbes(text),
      callsProbe,
    });
  }
  return excerpts;
}

/** The documented functions of the engine's headers, and the calls between them. */
class SourceIndex {
  sources = readEngineSources();
  excerpts = this.sources.flatMap(({ file, text }) =>
    file.endsWith(".hpp") ? extractFunctions(file, text) : [],
  );
  #codeByFile = new Map(this.sources.map(({ file, text }) => [file, maskComments(text)]));

  /**
   * @param {string} file
   * @returns {Set<string>} `file` and the headers that it includes, directly or not
   */
  #listIncludedFiles(file) {
    const files = new Set([file]);
    for (const includer of files) {
      const text = this.sources.find((source) => source.file === includer)?.text ?? "";
      for (const [, path] of text.matchAll(/^#include "(.+)"/gm))
        files.add(this.#codeByFile.has(path) ? path : `engine/${path}`);
    }
    return files;
  }

  /**
   * Returns the documented functions that `caller` calls, outside engine/core. A name counts only if
   * it is unambiguous: qualified with its class, or declared once in the visible headers.
   * @param {Excerpt} caller
   * @returns {Excerpt[]}
   */
  listCallees(caller) {
    const files = [...this.#listIncludedFiles(caller.file)];
    const visibleExcerpts = this.excerpts.filter(({ file }) => files.includes(file));
    const visibleCode = files.map((file) => this.#codeByFile.get(file)).join("");
    const callees = new Set();
    const calls = maskComments(caller.text).matchAll(/(?:(\w+)::)?(\w+)(?:<[\w:, ]+>)?\(/g);
    for (const [, qualifier, name] of calls) {
      const declaration = new RegExp(
        `^ {0,2}(?!return|else)[A-Za-z[][^=(\\n]*[ &*]${name}\\(`,
        "gm",
      );
      const isUnique = qualifier !== "std" && (visibleCode.match(declaration)?.length ?? 0) <= 1;
      const matches = visibleExcerpts.filter(
        (excerpt) =>
          excerpt.name === `${qualifier}::${name}` ||
          (isUnique && excerpt.name.split("::").at(-1) === name),
      );
      if (matches.length === 1) callees.add(matches[0]);
    }
    return [...callees].filter(
      (callee) => callee !== caller && !callee.file.startsWith("engine/core/"),
    );
  }

  /**
   * Returns the listings that the source files matching `filePattern` step through or request.
   * @param {RegExp} filePattern
   * @returns {Set<Excerpt>}
   */
  selectListings(filePattern) {
    const selected = new Set(
      this.excerpts.filter((excerpt) => excerpt.callsProbe && filePattern.test(excerpt.file)),
    );
    for (const { file, text } of this.sources.filter(({ file }) => filePattern.test(file))) {
      for (const [, name] of text.matchAll(/\blisting\(\s*"(.+?)"\)/g)) {
        const matches = this.excerpts.filter((excerpt) => excerpt.name === name);
        if (matches.length !== 1) {
          exitWithError(
            `${file} requests a listing of ${name}. Expected 1 header function with that name and a doc comment, found ${matches.length}.`,
          );
        }
        selected.add(matches[0]);
      }
    }
    return selected;
  }
}

/**
 * @param {SourceIndex} index
 * @param {RegExp} filePattern
 * @returns {string}
 */
function generateListingSource(index, filePattern) {
  const excerpts = [...index.selectListings(filePattern)];
  const calleeArrays = [];
  const rows = [];
  // The loop also visits the callees that it appends.
  for (const [row, excerpt] of excerpts.entries()) {
    const calleeIndices = index
      .listCallees(excerpt)
      .map((callee) =>
        excerpts.includes(callee) ? excerpts.indexOf(callee) : excerpts.push(callee) - 1,
      );
    const { name, file, firstLine, text } = excerpt;
    const fields = [name, file, firstLine, firstLine + text.split("\n").length - 1, text];
    const hasCallees = calleeIndices.length > 0;
    if (hasCallees) calleeArrays.push(`constexpr uint16_t callees${row}[] = {${calleeIndices}};\n`);
    rows.push(
      `{${fields.map((field) => JSON.stringify(field))}, {${hasCallees ? `callees${row}` : ""}}}`,
    );
  }
  return `#include "player/listings.hpp"
namespace pixelstep {
${calleeArrays.join("")}std::span<const Listing> get_all_listings() {
  static constexpr Listing listings[] = {${rows.join(",\n")}};
  return listings;
}
}`;
}

/** @returns {Set<string>} the headers that the lessons show, which are formatted to the panel's width */
export function findListedFiles() {
  return new Set([...new SourceIndex().selectListings(/./)].map((excerpt) => excerpt.file));
}

/** @returns {void} */
export function writeListings() {
  const index = new SourceIndex();
  for (const [module, filePattern] of Object.entries(lessonModules)) {
    const path = join(root, `build/generated/${module}_listings.cpp`);
    const text = generateListingSource(index, filePattern);
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
  }
}
