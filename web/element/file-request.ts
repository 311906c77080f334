// A link whose files are not open yet.
import { type FileKind, type FileNames, listKinds } from "../runtime/file-kinds.js";
import type { QueryParameters } from "../runtime/query-string.js";
import type { State } from "../runtime/types.js";

/** The parameters whose values refer to the content of a file. */
const contentParameterPattern =
  /^\s*(step|statement|zoom|pan|triangle|pixel|target|eye|look-at|matrix)\s*$/i;

const refersToContent = ([name]: QueryParameters[0]) => contentParameterPattern.test(name);

/** Returns the parameters that also suit the placeholder that is shown for a missing file. */
export function omitContentParameters(parameters: QueryParameters): QueryParameters {
  return parameters.filter((parameter) => !refersToContent(parameter));
}

interface FileRequestOptions {
  urls: string[];
  missingNames: FileNames;
  /** The link's parameters. */
  parameters: QueryParameters;
  /** The state with the placeholder. */
  initialState: State;
  applyParameters(parameters: QueryParameters): void;
}

/** Withholds a link's step, view and selection until the files that they refer to are open. */
export class FileRequest {
  readonly urls: string[];
  /** The local files that are still missing. The name is "" if the link has none. */
  readonly missingNames: FileNames;
  readonly #options: FileRequestOptions;
  #edits: QueryParameters = [];

  constructor(options: FileRequestOptions) {
    this.#options = options;
    this.urls = options.urls;
    this.missingNames = options.missingNames;
  }

  /** Records what the user has changed while the placeholder was shown, so that it is kept. */
  recordEdits(state: State): void {
    const { initialState } = this.#options;
    this.#edits = omitContentParameters(
      Object.entries(state).filter(([name, value]) => initialState[name] !== value),
    );
  }

  /** Adds values that a script has set during the load, and that override the link's. */
  addParameters(parameters: QueryParameters): void {
    if (!parameters.some(([name]) => name === "lesson"))
      this.#options.parameters = [...this.#options.parameters, ...parameters];
  }

  /** Whether the file `name` is a missing one, and the link's lesson is still selected. */
  acceptsFile(kind: FileKind, name: string | undefined): boolean {
    const missingName = this.missingNames[kind];
    const hasLeftLesson = this.#edits.some(([name]) => name === "lesson");
    return !hasLeftLesson && (missingName === "" || missingName === name);
  }

  /** Marks `kinds` as open, and applies the link again over the defaults that opening has set. */
  resolveKinds(kinds: FileKind[]): void {
    const { parameters, applyParameters } = this.#options;
    // A file that the link does not name keeps its defaults, such as an image's size.
    const isUnnamed = kinds.some((kind) => this.missingNames[kind] === "");
    for (const kind of kinds) delete this.missingNames[kind];
    const isComplete = listKinds(this.missingNames).length === 0;
    applyParameters([
      ...(isUnnamed ? [] : [...omitContentParameters(parameters), ...this.#edits]),
      ...(isComplete ? parameters.filter(refersToContent) : []),
    ]);
  }

  /** Returns "" if no named file is missing. */
  formatMissingFileMessage(): string {
    const names = Object.values(this.missingNames).filter(Boolean);
    const nameList = names.map((name) => JSON.stringify(name)).join(" and ");
    return (
      nameList &&
      `This link needs ${nameList}, of which this browser has no copy. Open ${names.length > 1 ? "them" : "it"} to restore the link's step and view.`
    );
  }
}
