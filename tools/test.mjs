// `npm test`: sets up, builds, and runs the engine's tests, then those of the package and the page.
// Arguments go to Playwright: `npm test -- line.spec`.
import { installBrowser, installNativeTools, installOtherBrowsers } from "./browser.mjs";
import { buildSite } from "./build.mjs";
import { runNode } from "./shell.mjs";

await buildSite(["engine_tests"]);
await installBrowser();
installOtherBrowsers();
installNativeTools();
runNode("build/engine_tests.cjs", []);
runNode("node_modules/@playwright/test/cli.js", ["test", ...process.argv.slice(2)]);
