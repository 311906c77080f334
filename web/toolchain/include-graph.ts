// Finds the files that each source includes, without a build script.
import { countCommonPrefix, countCommonSuffix, getDirectory, normalizePath } from "./paths.js";
import type { SourceFile } from "./types.js";

export function stripComments(text: string): string {
  return text.replace(
    /\/\/.*|\/\*[\s\S]*?\*\/|("(?:\\.|[^"\\\n])*")/g,
    (_, string) => string ?? " ",
  );
}

export interface Includes {
  /** The file itself, and the project's files that it may include, directly or not. */
  paths: Set<string>;
  /** The names that are not the project's, such as "vector". */
  systemNames: Set<string>;
  /** The project's file for each name that is not relative to its includer, or differs in case. */
  aliases: Map<string, string>;
}

export class IncludeGraph {
  readonly #texts: Map<string, string>;
  readonly #isSystemHeader: (name: string) => boolean;
  readonly #directives = new Map<string, RegExpExecArray[]>();

  constructor(sources: SourceFile[], isSystemHeader: (name: string) => boolean) {
    this.#texts = new Map(sources.map(({ path, text }) => [path, text]));
    this.#isSystemHeader = isSystemHeader;
  }

  #getDirectives(path: string): RegExpExecArray[] {
    let directives = this.#directives.get(path);
    if (!directives) {
      const code = stripComments(this.#texts.get(path) ?? "");
      directives = [...code.matchAll(/^[ \t]*#[ \t]*include[ \t]*(?:([<"])([^>"\n]+)|\w)/gm)];
      this.#directives.set(path, directives);
    }
    return directives;
  }

  /** The file whose path ends in `name` and that is nearest to `includer`. */
  #findNearest(name: string, includer: string): string | undefined {
    const suffix = normalizePath(name);
    return [...this.#texts.keys()]
      .filter((path) => countCommonSuffix(path, suffix) === suffix.split("/").length)
      .sort((a, b) => countCommonPrefix(b, includer) - countCommonPrefix(a, includer))[0];
  }

  /** Conditions are not evaluated, so the result can have more than the compiler reads. */
  findIncludes(unitPath: string): Includes {
    const includes: Includes = {
      paths: new Set([unitPath]),
      systemNames: new Set(),
      aliases: new Map(),
    };
    for (const includer of includes.paths) {
      for (const [, delimiter, name] of this.#getDirectives(includer)) {
        if (name === undefined) {
          // The name is a macro, and can be that of any header.
          for (const path of this.#texts.keys())
            if (/\.(h|i)\w*$/.test(path)) includes.paths.add(path);
          continue;
        }
        const sibling = normalizePath(`${getDirectory(includer)}/${name}`);
        const isSibling = delimiter === '"' && this.#texts.has(sibling);
        const isSystem = delimiter === "<" && this.#isSystemHeader(name);
        const path = isSibling ? sibling : isSystem ? undefined : this.#findNearest(name, includer);
        if (path === undefined) {
          includes.systemNames.add(name);
          continue;
        }
        includes.paths.add(path);
        if (!isSibling || name.includes("\\")) includes.aliases.set(delimiter + name, path);
      }
    }
    return includes;
  }
}
