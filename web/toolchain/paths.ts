// Relative paths with "/" between their components.

/** Resolves "." and "..", accepts backslashes, and drops what would lead above the root. */
export function normalizePath(path: string): string {
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

export function getDirectory(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

function countEqualNames(first: string[], second: string[]): number {
  const index = first.findIndex((name, i) => name.toLowerCase() !== second[i]?.toLowerCase());
  return index < 0 ? first.length : index;
}

/** The number of leading components that are equal, ignoring case. */
export function countCommonPrefix(first: string, second: string): number {
  return countEqualNames(first.split("/"), second.split("/"));
}

/** The number of trailing components that are equal, ignoring case. */
export function countCommonSuffix(first: string, second: string): number {
  return countEqualNames(first.split("/").reverse(), second.split("/").reverse());
}
