// `npm run test:checked`: runs the engine's tests in a separate build with assertions, bounds checks
// and UBSan. Arguments go to doctest.
import { compileTargets } from "./build.mjs";
import { runNode } from "./shell.mjs";

await compileTargets(["engine_tests"], "build/checked", true);
runNode("build/checked/engine_tests.cjs", process.argv.slice(2));
