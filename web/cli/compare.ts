// `pixelstep compare` diagnoses a user's image.
import { basename, extname } from "node:path";
import { parseArgs } from "node:util";
import { withPlayer } from "../export/export.js";
import type { OpenedFiles } from "../runtime/file-kinds.js";
import { parseLink } from "../runtime/query-string.js";
import { booleanOption, stringOption } from "./options.js";
import {
  createExportSource,
  getParameterValue,
  openFile,
  openPaths,
  writeFileAtomically,
} from "./render.js";

const exitCodes: Record<string, number> = { right: 0, different: 1, unverified: 3 };

/** Prints the diagnosis, and returns the exit code. */
export async function runCompareCommand(args: string[]): Promise<number> {
  const options = { json: booleanOption, diff: stringOption };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [image, state, ...model] = positionals;
  if (state === undefined) {
    throw new Error(
      "compare takes your image and a state that describes the expected image; see --help.",
    );
  }
  const diffFormat = extname(values.diff ?? "")
    .slice(1)
    .toLowerCase();
  if (values.diff !== undefined && !["png", "bmp"].includes(diffFormat))
    throw new Error(`The file of --diff must end in .png or .bmp, not "${values.diff}".`);
  const openedFiles: OpenedFiles = { image: await openFile(image, basename(image)) };
  if (model.length > 0) openedFiles.model = await openPaths(model);
  const parameters = parseLink(state);
  if ((getParameterValue(parameters, "lesson") ?? "compare") !== "compare") {
    throw new Error(
      "compare takes a state of the compare lesson: see pixelstep parameters compare.",
    );
  }
  const source = createExportSource(
    [...parameters, ["step", "end"], ["picture", "file"], ["view", "difference"]],
    openedFiles,
    "compare",
  );
  const { narration, variables } = await withPlayer(source, {}, async (player) => {
    const inspection = player.inspect();
    if (typeof inspection.variables.verdict !== "string") throw new Error(inspection.narration);
    if (values.diff) writeFileAtomically(values.diff, player.encodeImage(diffFormat, true));
    return inspection;
  });
  const splitNames = (names: unknown, separator: string, emptyName: string) =>
    names === emptyName ? [] : String(names).split(separator);
  const report = {
    verdict: String(variables.verdict),
    causes: splitNames(variables.cause, "+", "none"),
    conventions: splitNames(variables.conventions, "&", "ours"),
    differingPixels: variables.differing,
    message: narration,
  };
  console.log(values.json ? JSON.stringify(report) : narration);
  return exitCodes[report.verdict];
}
