// Parses the compiler's and the linker's messages, and says what to do about what is missing.
import { normalizePath } from "./paths.js";
import type { Diagnostic } from "./types.js";

const writeImageAdvice = "Write the image to a BMP, TGA, PNG or PPM file, or present it with SDL2.";

/** By the name of a missing header: the library, and what to do. */
const libraryAdvice: [RegExp, string][] = [
  [/^SDL3\//, "SDL3 is not available. Use SDL2's calls, or write the image to a file."],
  [/SDL_image/, "SDL_image is not available. Add stb_image.h to the files, or use SDL_LoadBMP."],
  [/SDL_(ttf|mixer|net)|SDL2_/, "SDL's add-on libraries are not available. Remove their calls."],
  [
    /^(GL|GLFW|GLUT|OpenGL|glad|vulkan)\/|glad|glut|SDL_opengl|d3d|cuda/i,
    `OpenGL and the other GPU interfaces are not available. ${writeImageAdvice}`,
  ],
  [
    /^(windows|conio|direct|tchar|graphics|raylib|MiniFB|mlx)\.h|^(X11|SFML|gtk|Q[A-Z]\w+)\b/i,
    `That platform or window library is not available. ${writeImageAdvice}`,
  ],
  [/^opencv/, `OpenCV is not available. ${writeImageAdvice}`],
  [/^(png|jpeglib|zlib)\.h/, "That library is not available. Add stb_image_write.h to the files."],
  [/^(glm|Eigen|eigen3)\/|stb_/, "It is a header-only library: add its files to the program's."],
];

/** By a message: the unsupported feature, and what to do. */
const featureAdvice: [RegExp, string][] = [
  [
    /\bSDL_\w+/,
    "Pixelstep's SDL2 has only the calls that software renderers use. Remove this one.",
  ],
  [
    /x86|intrin|__m128|__m256/,
    "x86 intrinsics are not supported. Use the scalar form of this code.",
  ],
  [/setjmp|longjmp/i, "setjmp and longjmp are not supported. Return an error code instead."],
  [/\basm\b|inline assembly/, "Inline assembly is not supported. Write this in C."],
  [/'(fork|popen|execv?\w*|socket)'/, "A program cannot start processes or use the network here."],
];

function addAdvice(message: string): string {
  const header = message.match(/^'(.+)' file not found/)?.[1];
  if (header !== undefined) {
    const advice =
      libraryAdvice.find(([pattern]) => pattern.test(header))?.[1] ??
      "Add it to the program's files; a library must be there as source.";
    return `The header ${header} was not found. ${advice}`;
  }
  const isMissing = /undeclared|unknown type|undefined|only meant|support|invalid .*asm/i.test(
    message,
  );
  const advice = featureAdvice.find(([pattern]) => isMissing && pattern.test(message))?.[1];
  return advice ? `${message}. ${advice}` : message;
}

function toProjectPath(path: string): string | undefined {
  const normalized = normalizePath(path);
  return normalized.startsWith("project/") ? normalized.slice("project/".length) : undefined;
}

/** A message from inside a system header is placed on the project's line that led to it. */
export function parseCompilerLog(log: string): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  let includer = { file: "", line: 0, column: 0 };
  let unplaced: Diagnostic | undefined;
  for (const text of log.split("\n")) {
    const inclusion = text.match(/^In file included from (.+):(\d+):$/);
    const includerFile = inclusion && toProjectPath(inclusion[1]);
    if (includerFile) includer = { file: includerFile, line: Number(inclusion[2]), column: 1 };
    const match = text.match(/^(?:(.+?):(\d+):(\d+): )?(?:fatal )?(error|warning|note): (.*)$/);
    if (!match) continue;
    const severity = match[4] as Diagnostic["severity"];
    const file = toProjectPath(match[1] ?? "");
    const place = file && { file, line: Number(match[2]), column: Number(match[3]) };
    if (severity === "note" && place && unplaced) Object.assign(unplaced, place);
    if (severity !== "note" || place) unplaced = undefined;
    if (!place && severity !== "error") continue;
    const message = severity === "error" ? addAdvice(match[5]) : match[5];
    diagnostics.push({ severity, ...(place || includer), message });
    if (!place) unplaced = diagnostics.at(-1);
  }
  return diagnostics;
}

/** `findUse` places a symbol, given the index of the unit that refers to it. */
export function parseLinkerLog(
  log: string,
  findUse: (unit: number, name: string) => { file: string; line: number },
): Diagnostic[] {
  const diagnostics = new Map<string, Diagnostic>();
  for (const [, text] of log.matchAll(/error: (.*(?:\n>>> .*)*)/g)) {
    const units = [...text.matchAll(/unit(\d+)\.o/g)].map((match) => Number(match[1]));
    const [, kind, symbol] = text.match(/(undefined|duplicate) symbol: (.*)/) ?? [];
    const places = units.map((unit) => findUse(unit, symbol?.match(/(\w+)(\(|$)/)?.[1] ?? ""));
    let message = text;
    if (kind === "undefined") {
      message = addAdvice(`${symbol} is undefined: no given source file defines it`);
    } else if (kind === "duplicate") {
      message = `${symbol} is defined in both ${places.map(({ file }) => file).join(" and ")}`;
    }
    const place = places[0] ?? { file: "", line: 0 };
    if (!diagnostics.has(message)) {
      diagnostics.set(message, { severity: "error", ...place, column: 1, message });
    }
  }
  return [...diagnostics.values()];
}

export function formatDiagnostic({ file, line, column, severity, message }: Diagnostic): string {
  return `${file ? `${file}:${line}:${column}: ` : ""}${severity}: ${message}`;
}
