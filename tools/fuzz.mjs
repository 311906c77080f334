// `npm run fuzz -- [target] [seconds]`: fuzzes the parsers with libFuzzer under AddressSanitizer
// and UBSan. Without a target, it runs all of them in sequence. A file given instead of the seconds
// is run once.
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { installCondaPackages, prependToPath, setUp } from "./setup.mjs";
import { exitWithError, root, runCommand, runIfChanged } from "./shell.mjs";

const seedDirectory = join(root, "tests/fuzz/seeds");
const buildDirectory = join(root, "build/fuzz");
const allTargets = readdirSync(seedDirectory).filter((name) => !name.startsWith("."));

const args = process.argv.slice(2);
const targets = allTargets.includes(args[0]) ? args.splice(0, 1) : allTargets;
const [secondsOrFile = "600"] = args;
const isTimed = /^[1-9]\d*$/.test(secondsOrFile);
if (args.length > 1 || !(isTimed || existsSync(secondsOrFile))) {
  exitWithError(
    `Usage: npm run fuzz -- [${allTargets.join("|")}] [seconds for each, or a file to run once]`,
  );
}

const options = await setUp();
const compilerPrefix = await installCondaPackages("fuzzer", ["clangxx=23", "compiler-rt=23"]);
prependToPath(join(compilerPrefix, "bin"));
const configureArgs = [
  ...["-S", "tests/fuzz", "-B", buildDirectory, "-G", "Ninja", "--fresh", ...options],
  `-DCMAKE_C_COMPILER=${join(compilerPrefix, "bin/clang")}`,
  `-DCMAKE_CXX_COMPILER=${join(compilerPrefix, "bin/clang++")}`,
  `-DCMAKE_BUILD_RPATH=${join(compilerPrefix, "lib")}`,
];
await runIfChanged(join(buildDirectory, ".configured"), configureArgs.join(" "), () =>
  runCommand("cmake", configureArgs),
);
runCommand("cmake", ["--build", buildDirectory, "--target", "fuzz"]);

for (const target of targets) {
  // The corpus persists across runs.
  const corpus = join(buildDirectory, "corpus", target);
  mkdirSync(corpus, { recursive: true });
  console.log(`\nFuzzing ${target} ...`);
  const inputs = isTimed
    ? [`-max_total_time=${secondsOrFile}`, "-max_len=4096", corpus, join(seedDirectory, target)]
    : [resolve(secondsOrFile)];
  const limitFlags = ["-timeout=60", "-rss_limit_mb=4096"];
  const reportFlags = [
    "-verbosity=0",
    "-print_funcs=0",
    "-print_final_stats=1",
    `-artifact_prefix=${buildDirectory}/${target}-`,
  ];
  const env = { ...process.env, FUZZ_TARGET: target, UBSAN_OPTIONS: "print_stacktrace=1" };
  runCommand(join(buildDirectory, "fuzz"), [...limitFlags, ...reportFlags, ...inputs], { env });
}
console.log("\nThe fuzzer found nothing.");
