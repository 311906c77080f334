// Parses the command line of `npm run bench`. It imports no package, so it can run before setup.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

const helpText = `Usage: npm run bench -- [WORD...] [options]

Times the engine against its peers in Chromium, and compares their images.

  WORD          only the rows whose names contain one of the words
  --seed N      other random triangles, lines, rectangles and rays (default 0)
  --size WxH    the image's size, each side from 64 to 8192 (default 1280x720)
  --model FILE  instead of the usual rows: draw, trace and read this OBJ file
  --wide        instead of the usual rows: odd scenes and sizes, each shader, single calls
  --json        print the results as JSON (run npm with --silent)
  --help        print this

It exits 1 if a row fails or its images disagree, and 2 for a bad option.`;

/**
 * @param {string} message
 * @returns {never}
 */
export function exitWithUsageError(message) {
  console.error(`bench: ${message}`);
  process.exit(2);
}

function parseCommandLine() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        seed: { type: "string", default: "0" },
        size: { type: "string", default: "1280x720" },
        model: { type: "string" },
        wide: { type: "boolean" },
        json: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    });
  } catch (error) {
    return exitWithUsageError(
      `${/** @type {Error} */ (error).message.split(/\.\s/)[0]}. See --help.`,
    );
  }
}

export function readOptions() {
  const { values, positionals } = parseCommandLine();
  if (values.help) {
    console.log(helpText);
    process.exit(0);
  }
  if (!/^\d{1,9}$/.test(values.seed)) {
    exitWithUsageError(`--seed must be a whole number from 0 to 999999999, not "${values.seed}".`);
  }
  const dimensions = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(values.size)?.slice(1).map(Number);
  if (!dimensions?.every((dimension) => dimension >= 64 && dimension <= 8192)) {
    exitWithUsageError(
      `--size must be like 1280x720, with sides from 64 to 8192, not "${values.size}".`,
    );
  }
  // npm runs scripts in the project root, so a relative path is resolved against INIT_CWD.
  const model =
    values.model === undefined ? undefined : resolve(process.env.INIT_CWD ?? "", values.model);
  if (model && !(/\.obj$/i.test(model) && statSync(model, { throwIfNoEntry: false })?.isFile())) {
    exitWithUsageError(`--model must name an OBJ file, and ${model} is none.`);
  }
  return {
    ...values,
    seed: Number(values.seed),
    size: dimensions.join("x"),
    model,
    filters: positionals,
  };
}
