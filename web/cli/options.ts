// Argument parsing shared by the commands.
export const stringOption = { type: "string" } as const;
export const booleanOption = { type: "boolean" } as const;

/**
 * Parses the capture groups of `pattern` in `value` as numbers. Returns [] if `value` is undefined.
 */
export function parseNumberOption(
  name: string,
  value: string | undefined,
  pattern: RegExp,
  example: string,
): number[] {
  if (value === undefined) return [];
  const match = value.replaceAll(" ", "").match(pattern);
  if (!match) throw new Error(`--${name} must be like ${example}, not "${value}".`);
  return match.slice(1).map((part) => (part.toLowerCase() === "end" ? 2 ** 53 : Number(part)));
}
