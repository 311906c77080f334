// Runs the examples in the documentation verbatim.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { getLaunchOptions } from "../../tools/browser.mjs";
import { root } from "../../tools/shell.mjs";
import { expect, openFigure, openPost, readMember, startServer, test } from "./fixtures.mjs";

const docPaths = readdirSync(join(root, "docs"), { recursive: true })
  .filter((file) => file.endsWith(".md"))
  .map((file) => `docs/${file}`)
  .concat("README.md", "CHANGELOG.md");
const readDoc = (docPath) => readFileSync(join(root, docPath), "utf8");
const findCaptures = (text, pattern) =>
  Array.from(text.matchAll(pattern), ([, capture]) => capture);
const getCodeBlocks = (docPath, language) =>
  findCaptures(readDoc(docPath), new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"));
const cliPath = join(root, "dist/cli.js");

test("every relative link in the docs resolves to a file", () => {
  const links = docPaths.flatMap((docPath) =>
    findCaptures(readDoc(docPath), /\]\((?!https?:|#)([^)#\s]+)[)#]/g).map((linkTarget) =>
      join(root, dirname(docPath), linkTarget),
    ),
  );
  expect(links.length).toBeGreaterThan(30);
  expect(links.filter((file) => !existsSync(file))).toEqual([]);
});

test("the parameter reference matches the parameter tables", () => {
  const tables = execFileSync(cliPath, ["parameters"], { encoding: "utf8" });
  const markdown = readDoc("docs/parameters.md");
  expect(markdown.slice(markdown.indexOf("\n## Every lesson"))).toBe(tables);
});

test("every state in the docs opens without an alert", async ({ page, site }) => {
  test.slow();
  const states = docPaths.flatMap((name) =>
    findCaptures(readDoc(name), /[`'#](lesson=[^`'"\s)]+)/g),
  );
  expect(states.length).toBeGreaterThan(15);
  const figure = await openFigure(page, `${site}embed.html`);
  for (const state of new Set(states)) {
    await figure.evaluate((element, state) => element.open(state), state);
    expect(await page.getByRole("alert").allTextContents(), state).toEqual([]);
  }
});

test("the CLI examples run", () => {
  const cwd = test.info().outputPath();
  const script = `pixelstep() { "${cliPath}" "$@"; }\n${getCodeBlocks("docs/cli.md", "sh").join("")}`;
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, "house.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  expect(spawnSync("bash", ["-e", "-c", script], { cwd, encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(readdirSync(cwd)).toEqual(expect.arrayContaining(findCaptures(script, /-o (\S+)/g)));
});

test("the element examples return their documented values", async ({ page, site }) => {
  const figure = await openPost(page, site, getCodeBlocks("docs/element.md", "html").join(""));
  await readMember(figure, "step");
  const code = getCodeBlocks("docs/element.md", "js")
    .join("")
    .replace(/^(\S.*); \/\/ → (.*)/gm, "pairs.push([$1, $2]);");
  const pairs = await page.evaluate(`(async (pairs) => { ${code}; return pairs; })([])`);
  expect(pairs.length).toBeGreaterThan(5);
  for (const [actual, expected] of pairs) expect(actual).toEqual(expected);
});

test("the embedding example works, and its screenshot test detects a change", async () => {
  test.slow();
  // The directory is inside the checkout, so that the example can resolve Playwright.
  const cwd = test.info().outputPath();
  execFileSync(cliPath, ["site", join(cwd, "pixelstep")]);
  const postHtml = getCodeBlocks("docs/embedding.md", "html")[0];
  const { url, close } = await startServer(cwd);
  const config = { outputDir: "results", use: { baseURL: url, launchOptions: getLaunchOptions() } };
  writeFileSync(join(cwd, "playwright.config.mjs"), `export default ${JSON.stringify(config)}`);
  writeFileSync(join(cwd, "post.spec.mjs"), getCodeBlocks("docs/testing.md", "js")[0]);

  const runPlaywright = (html, ...options) => {
    writeFileSync(join(cwd, "post.html"), `<!doctype html>${html}`);
    const args = [join(root, "node_modules/@playwright/test/cli.js"), "test", ...options];
    const env = { PATH: process.env.PATH, HOME: process.env.HOME };
    return new Promise((resolve) =>
      execFile(process.execPath, args, { cwd, env }, (error, stdout) => resolve(!error || stdout)),
    );
  };
  expect(await runPlaywright(postHtml, "--update-snapshots")).toBe(true);
  expect(await runPlaywright(postHtml)).toBe(true);
  expect(await runPlaywright(postHtml.replace('to="20,9"', 'to="20,10"'))).toMatch(
    /pixels.*are different/,
  );
  close();
});
