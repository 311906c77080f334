// Runs each row in a new page and prints the tables. options.mjs parses the command line.
import { spawnSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { createServer } from "node:http";
import { availableParallelism, cpus } from "node:os";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { getLaunchOptions } from "../../tools/browser.mjs";
import { findExecutable, root } from "../../tools/shell.mjs";
import { budgets } from "./budgets.mjs";
import { exitWithUsageError, readOptions } from "./options.mjs";
import { programBudgets } from "./programs.mjs";
import { formatBudgetTable, formatPeerTable } from "./report.mjs";
import { defaultRows, modelRows, wideRows } from "./rows.mjs";

const { filters, seed, size, model, wide, json } = readOptions();
const isSelected = ({ name }) =>
  filters.length === 0 ||
  filters.some((filter) => name.toLowerCase().includes(filter.toLowerCase()));
const isDefaultSuite = !model && !wide;
const rows = [isDefaultSuite && defaultRows, model && modelRows, wide && wideRows]
  .filter(Boolean)
  .flat();
const activeBudgets = isDefaultSuite ? [...budgets, ...programBudgets] : [];
if (![...rows, ...activeBudgets].some(isSelected)) {
  const names = [...rows, ...activeBudgets].map(({ name }) => `\n  ${name}`).join("");
  exitWithUsageError(`no row's name contains "${filters.join('" or "')}". The rows are:${names}`);
}

/** Serves the checkout and the model on the loopback interface, and returns the origin. */
async function startServer(headers) {
  const serveFile = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(headers));
    if (model && request.url === "/model.obj") createReadStream(model).pipe(response);
    else serveFile(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  return `http://127.0.0.1:${server.address().port}`;
}

// Cross-origin isolation enables threads and a higher-resolution timer. The budgets assume a host
// without it.
const defaultOrigin = await startServer([]);
const isolatedOrigin = await startServer([
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Embedder-Policy", "require-corp"],
]);

const machine = { processor: cpus()[0]?.model, cores: availableParallelism(), pinned: true };

/**
 * Calls `callback` with a browser pinned to `coreCount` cores. The browser inherits this process's
 * CPU affinity.
 */
async function withPinnedBrowser(coreCount, args, callback) {
  const tasksetArgs = ["-apc", `0-${coreCount - 1}`, `${process.pid}`];
  machine.pinned &&=
    Boolean(findExecutable("taskset")) && spawnSync("taskset", tasksetArgs).status === 0;
  const browser = await chromium.launch({ ...getLaunchOptions(), args });
  machine.chromium = browser.version();
  await callback(browser);
  await browser.close();
}

/**
 * Returns the result of `measure`, or `{ error }` if it throws, so that the other rows still run.
 */
async function runMeasurement(name, measure) {
  if (process.stderr.isTTY) process.stderr.write(`${name} ...\x1b[K\r`);
  const result = await measure().catch((error) => ({ error: error.message.split("\n")[0] }));
  if (process.stderr.isTTY) process.stderr.write("\x1b[K");
  if (result.error || result.agree === false) process.exitCode = 1;
  return result;
}

async function runRow(browser, { entryPoint, args, target, ...row }) {
  const page = await browser.newPage();
  try {
    await page.goto(
      `${isolatedOrigin}/tests/bench/page.html?seed=${seed}&size=${row.size ?? size}`,
    );
    const { candidate, baseline, differing, agree } = await page.evaluate(
      async ([[file, name], args]) => (await import(`./${file}.mjs`))[name](...args),
      [entryPoint.split("."), args],
    );
    const ratio = baseline / candidate;
    const met = target === null ? null : agree && ratio >= target;
    return { peerMs: baseline, ourMs: candidate, ratio, differing, agree, met };
  } finally {
    await page.close();
  }
}

const swiftShaderArgs = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const results = { machine, seed, size, model, peers: [], budgets: [] };
for (const cores of [1, 2]) {
  const selectedRows = rows.filter((row) => isSelected(row) && (row.cores ?? 1) === cores);
  if (selectedRows.length === 0) continue;
  if (cores > machine.cores) {
    console.error(`The rows for ${cores} threads are left out: this machine has fewer cores.`);
    continue;
  }
  await withPinnedBrowser(cores, swiftShaderArgs, async (browser) => {
    for (const row of selectedRows) {
      const { name, peer, target } = row;
      results.peers.push({
        name,
        peer,
        target,
        ...(await runMeasurement(name, () => runRow(browser, row))),
      });
    }
  });
}
if (activeBudgets.some(isSelected)) {
  // No SwiftShader flags here: with them, SwiftShader would composite each frame of the page.
  await withPinnedBrowser(Math.min(2, machine.cores), [], async (browser) => {
    for (const { name, unit, budget, measure } of activeBudgets.filter(isSelected)) {
      const result = await runMeasurement(name, async () => {
        const measured = await measure(browser, `${defaultOrigin}/dist/`);
        return { measured, met: measured <= budget };
      });
      results.budgets.push({ name, unit, budget, ...result });
    }
  });
}

if (json) {
  console.log(JSON.stringify(results, null, 2));
} else {
  const note = machine.pinned ? "" : "\nWithout taskset, the peers could use every core.";
  const heading = `${machine.processor}, Chromium ${machine.chromium}, ${size}, seed ${seed}${note}`;
  const sections = [heading, formatPeerTable(results.peers), formatBudgetTable(results.budgets)];
  console.log(sections.filter(Boolean).join("\n\n"));
}
