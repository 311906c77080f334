// Argument validation. Each error names the function, the argument, and the expected and actual
// values.

export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "object" && value !== null) return value.constructor?.name ?? "an object";
  return String(value);
}

export function throwArgumentError(label: string, expected: string, value: unknown): never {
  throw new Error(`${label} must be ${expected}, not ${describeValue(value)}`);
}

export function checkInteger(label: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return throwArgumentError(label, `an integer from ${min} to ${max}`, value);
}

export function isCoordinate(value: unknown, limit: number): boolean {
  return typeof value === "number" && Math.abs(value) <= limit;
}

function isColor(value: unknown): boolean {
  return typeof value === "number" && (value & 0xffffff) === value;
}

export function checkCoordinate(label: string, value: number, limit: number): number {
  if (isCoordinate(value, limit)) return value;
  return throwArgumentError(label, `a number from -${limit} to ${limit}`, value);
}

export function checkColor(label: string, value: number): number {
  if (isColor(value)) return value;
  return throwArgumentError(label, "a number from 0x000000 to 0xFFFFFF", value);
}

export function checkArray(label: string, values: ArrayLike<number>): void {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values)) return;
  throwArgumentError(label, "an array or a typed array", values);
}

// These two functions are monomorphic and branchless, which makes them several times faster than
// the loops below that locate the invalid element.
function areWithinLimit(values: Int32Array, limit: number): boolean {
  let signBits = 0;
  for (let i = 0; i < values.length; i++) signBits |= (limit - values[i]) | (limit + values[i]);
  return signBits >= 0;
}

function areColors(values: Uint32Array): boolean {
  let bits = 0;
  for (let i = 0; i < values.length; i++) bits |= values[i];
  return isColor(bits);
}

export function checkCoordinates(
  functionName: string,
  values: ArrayLike<number>,
  limit: number,
): void {
  if (values instanceof Int32Array && areWithinLimit(values, limit)) return;
  for (let i = 0; i < values.length; i++) {
    if (!isCoordinate(values[i], limit))
      checkCoordinate(`${functionName}: coordinate ${i}`, values[i], limit);
  }
}

export function checkColors(functionName: string, values: ArrayLike<number>): void {
  if (values instanceof Uint32Array && areColors(values)) return;
  for (let i = 0; i < values.length; i++) {
    if (!isColor(values[i])) checkColor(`${functionName}: color ${i}`, values[i]);
  }
}

export function checkObject(label: string, value: object, expected: string): void {
  if (typeof value !== "object" || value === null) throwArgumentError(label, expected, value);
}

/** Rejects a misspelled option, which would otherwise be ignored. */
export function checkOptionNames(label: string, value: object, names: readonly string[]): void {
  checkObject(label, value, "an object");
  for (const name of Object.keys(value)) checkChoice(`${label}: each name`, name, names);
}

/** Returns the index of `choice` in `choices`. */
export function checkChoice(label: string, choice: string, choices: readonly string[]): number {
  if (choices.includes(choice)) return choices.indexOf(choice);
  return throwArgumentError(label, `one of ${choices.join(", ")}`, choice);
}
