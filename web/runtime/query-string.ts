// Converts between a state and the query string in a link.
import type { State } from "./types.js";

/** Unvalidated names and values from the user. A null value selects the default. */
export type QueryParameters = (readonly [name: string, value: string | null])[];

/** Parses a query string such as `lesson=line&step=5`, alone or as the fragment of a URL. */
export function parseLink(text: string): QueryParameters {
  const state = text.includes("#") || /^\w+:\/\//.test(text) ? text.replace(/^[^#]*#?/, "") : text;
  return [...new URLSearchParams(state)];
}

/** Serializes `state`. The separators of lists stay readable. */
export function toQueryString(state: State): string {
  const encodeValue = (value: string) =>
    encodeURIComponent(value.toWellFormed()).replace(/%(2C|3A|3B)/g, decodeURIComponent);
  return Object.entries(state)
    .map(([name, value]) => `${name}=${encodeValue(value)}`)
    .join("&");
}
