// Rewrites a function's source as it runs without a probe, for the code panel.

/** Replaces each hidden line, so that the other lines keep their numbers. */
export const hiddenLine = "@";

/**
 * Blanks comments and string literals, keeping all offsets, so that only code is matched.
 * @param {string} source
 * @returns {string}
 */
export function maskComments(source) {
  return source.replace(/\/\/.*|\/\*.*?\*\/|"(?:\\.|[^"\n])*"/g, (text) => " ".repeat(text.length));
}

/**
 * @param {string} code
 * @param {number} openIndex the index of an opening parenthesis
 * @returns {number} the index after the matching closing parenthesis
 */
function skipParentheses(code, openIndex) {
  let depth = 0;
  for (let index = openIndex; index < code.length; index++) {
    if (code[index] === "(") depth++;
    if (code[index] === ")" && --depth === 0) return index + 1;
  }
  return code.length;
}

/**
 * Returns the next edit of `source`, as a range and its replacement.
 * @param {string} source
 * @returns {[start: number, end: number, replacement: string] | undefined}
 */
function findEdit(source) {
  const code = maskComments(source);
  // A statement that only reports to the probe, or that stops when the probe requests it.
  for (const match of code.matchAll(/^ *(if |WATCH|probe(?:\.\w+)?)\(/gm)) {
    const end = skipParentheses(code, match.index + match[0].length - 1);
    const rest = code
      .slice(end)
      .match(/^(?:[^;{}]|\{[^;{}]*\})*;|^ \{\s*(?:return|break)\b[^;]*;\s*\}/)?.[0];
    if (rest === undefined) continue;
    const statement = code.slice(match.index, end + rest.length);
    const isProbeCondition =
      /\bprobe[.(]/.test(code.slice(match.index, end)) && !/\|\|\s*probe/.test(statement);
    if (match[1] !== "if " || isProbeCondition || /^\s*(probe|WATCH)\(/.test(rest))
      return [match.index, end + rest.length, ""];
  }
  // Any other call has the value that `NoProbe` returns.
  const call = /(\s*\|\|\s*)?\bprobe(\.limit_steps)?\(/.exec(code);
  if (call) {
    const argumentStart = call.index + call[0].length;
    const end = skipParentheses(code, argumentStart - 1);
    if (call[2]) return [call.index, end, source.slice(argumentStart, end - 1)];
    return [call.index, end, call[1] ? "" : "false"];
  }
  const match =
    /,\s*(auto&& )?probe(?=\s*[,)])|(?<=\()(auto&& )?probe(,\s*|(?=\)))/.exec(code) ??
    /\s*&&\s*!probe\.stopped\(\)/.exec(code) ??
    /(?<=\.)(\s*\/\/\/?)? [A-Z][^.;]*`probe`[^.;]*\./.exec(source);
  return match ? [match.index, match.index + match[0].length, ""] : undefined;
}

/**
 * Removes the probe calls, parameters and arguments. The result has as many lines as `source`: those
 * that were removed, or joined to the previous line, become `hiddenLine`.
 * @param {string} source
 * @returns {string}
 */
export function hideProbes(source) {
  let text = source;
  const countLineBreaks = (/** @type {string} */ part) => part.split("\n").length - 1;
  const removedLineCounts = source.split("\n").map(() => 0);
  for (let edit = findEdit(text); edit; edit = findEdit(text)) {
    const [start, end, replacement] = edit;
    const lineIndex = countLineBreaks(text.slice(0, start));
    const joinedCount = countLineBreaks(text.slice(start, end)) - countLineBreaks(replacement);
    const joinedCounts = removedLineCounts.splice(lineIndex + 1, joinedCount);
    for (const count of joinedCounts) removedLineCounts[lineIndex] += count + 1;
    text = text.slice(0, start) + replacement + text.slice(end);
    if (!text.split("\n")[lineIndex])
      text = text.split("\n").with(lineIndex, hiddenLine).join("\n");
  }
  return text
    .split("\n")
    .map((line, index) => line + `\n${hiddenLine}`.repeat(removedLineCounts[index]))
    .join("\n");
}
