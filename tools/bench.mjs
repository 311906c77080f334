// `npm run bench`: checks the options, sets up, builds, and runs tests/bench.
import { spawnSync } from "node:child_process";
import { readOptions } from "../tests/bench/options.mjs";
import { installBrowser } from "./browser.mjs";
import { root, runCommand } from "./shell.mjs";

readOptions();
// Standard output is reserved for the results.
runCommand(process.execPath, ["tools/build.mjs"], { stdio: ["ignore", 2, 2] });
await installBrowser();
const mainArgs = [`${root}/tests/bench/main.mjs`, ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, mainArgs, { stdio: "inherit" }).status ?? 1;
