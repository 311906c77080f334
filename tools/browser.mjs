// The browsers that tests and benchmarks drive. Chromium is the one on PATH, or else Playwright's own.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { exitWithError, findExecutable, root, runCommand } from "./shell.mjs";

/** @returns {import("@playwright/test").LaunchOptions} */
export function getLaunchOptions() {
  return { executablePath: findExecutable("chromium") };
}

/** @returns {string | undefined} */
export function findFirefox() {
  return findExecutable("firefox-esr") ?? findExecutable("firefox");
}

/** The Debian packages that drive WebKit without a display. */
const webKitPackages = ["webkit2gtk-driver", "xvfb", "xauth", "dbus-x11"];

/** @returns {boolean} */
export function hasWebKit() {
  return ["WebKitWebDriver", "xvfb-run"].every(findExecutable);
}

/**
 * @param {string[]} packages
 * @returns {boolean} false if this process may not install system packages
 */
function installDebianPackages(packages) {
  if (process.getuid?.() !== 0 || !existsSync("/etc/apt/sources.list.d/debian.sources"))
    return false;
  console.log(`Installing ${packages.join(", ")} ...`);
  runCommand("apt-get", ["update", "-qq"]);
  runCommand("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages]);
  return true;
}

/** Installs Firefox and WebKit where possible. Without them, their tests are skipped. */
export function installOtherBrowsers() {
  const packages = [
    ...(findFirefox() ? [] : ["firefox-esr"]),
    ...(hasWebKit() ? [] : webKitPackages),
  ];
  if (packages.length > 0 && !installDebianPackages(packages))
    console.log(`Some browsers' tests are skipped. On Debian they need: ${packages.join(" ")}`);
}

/** Installs GCC and gdb where possible: the debugger's tests compare its results with theirs. */
export function installNativeTools() {
  const packages = ["gcc", "g++", "gdb"].filter((name) => !findExecutable(name));
  if (packages.length > 0 && !installDebianPackages(packages))
    console.log(`The debugger's comparison with gdb is skipped. It needs: ${packages.join(" ")}`);
}

/** @returns {Promise<void>} */
export async function installBrowser() {
  if (findExecutable("chromium")) return;
  const { chromium } = await import("@playwright/test");
  if (existsSync(chromium.executablePath())) return;
  if (installDebianPackages(["chromium"])) return;
  console.log("Installing Chromium ...");
  const installArgs = ["node_modules/@playwright/test/cli.js", "install", "chromium"];
  if (spawnSync(process.execPath, installArgs, { cwd: root, stdio: "inherit" }).status !== 0) {
    exitWithError(
      "Chromium could not be downloaded. Install your system's `chromium` package instead.",
    );
  }
}
