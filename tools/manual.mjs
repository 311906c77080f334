// Converts the Markdown documentation to the HTML pages of dist/manual.
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { escapeHtml, fillTemplate } from "./html.mjs";
import { root } from "./shell.mjs";

const markdown = new Marked(gfmHeadingId());

/** @typedef {{ sourcePath: string, title: string, html: string }} Page */

/**
 * @param {string} sourcePath relative to the repository
 * @returns {string | undefined} the file's path in dist/, if the site has it
 */
function getSitePath(sourcePath) {
  if (sourcePath === "LICENSE") return sourcePath;
  if (sourcePath === "README.md") return "manual/index.html";
  if (!/^docs\/|^[^/]+\.md$/.test(sourcePath)) return undefined;
  return `manual/${sourcePath.replace(/^docs\//, "").replace(/\.md$/, ".html")}`;
}

/**
 * @param {string} sourcePath
 * @returns {Page}
 */
function readPage(sourcePath) {
  const text = readFileSync(join(root, sourcePath), "utf8");
  const title =
    sourcePath === "README.md" ? "Overview" : (text.match(/^# (.*)/m)?.[1] ?? sourcePath);
  return {
    sourcePath,
    title: title.replaceAll("`", ""),
    html: markdown.parse(text, { async: false }),
  };
}

/**
 * @param {Page} page
 * @param {[title: string, pages: Page[]][]} sections the table of contents
 */
function writePage({ sourcePath, title, html }, sections) {
  const sitePath = /** @type {string} */ (getSitePath(sourcePath));
  const toUrl = (/** @type {string} */ path) => relative(dirname(sitePath), path);
  const content = html
    .replace(/ (href|src)="(?![a-z]+:|#)([^"#]+)([^"]*)"/g, (_, attribute, path, fragment) => {
      const targetPath = getSitePath(join(dirname(sourcePath), path));
      // A link to source code becomes plain text.
      return targetPath ? ` ${attribute}="${toUrl(targetPath)}${fragment}"` : "";
    })
    // A state in the text opens in the playground.
    .replace(
      /(?<!<pre>|<a [^>]*>)<code>(lesson=[^\s<"]+)<\/code>/g,
      `<a href="${toUrl("index.html")}#$1">$&</a>`,
    )
    .replaceAll("<th></th>", "<td></td>")
    // These scroll horizontally, so the keyboard must reach them.
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const formatLink = (/** @type {Page} */ page) =>
    `<li><a href="${toUrl(getSitePath(page.sourcePath) ?? "")}"${page.sourcePath === sourcePath ? ' aria-current="page"' : ""}>${escapeHtml(page.title)}</a></li>`;
  const navigation = sections
    .map(([title, pages]) => `<h2>${title}</h2><ul>${pages.map(formatLink).join("")}</ul>`)
    .join("\n");
  const outputPath = join(root, "dist", sitePath);
  mkdirSync(dirname(outputPath), { recursive: true });
  writeFileSync(
    outputPath,
    fillTemplate("manual.template.html", {
      title: escapeHtml(title),
      navigation,
      content,
    }).replaceAll("SITE_ROOT", toUrl(".")),
  );
}

/** @param {string[]} lessonNames in course order */
export function writeManual(lessonNames) {
  const docPaths = globSync("docs/**/*.md", { cwd: root }).sort();
  const lessonPaths = lessonNames
    .map((name) => `docs/lessons/${name}.md`)
    .filter((path) => docPaths.includes(path));
  // The other pages are in the order of the README's table of contents.
  const readme = readFileSync(join(root, "README.md"), "utf8");
  const otherPaths = docPaths
    .filter((path) => !lessonPaths.includes(path))
    .sort((a, b) => readme.lastIndexOf(`(${a})`) - readme.lastIndexOf(`(${b})`));
  /** @type {[string, Page[]][]} */
  const sections = [
    ["Pixelstep", ["README.md", "CHANGELOG.md", "THIRD_PARTY_NOTICES.md"].map(readPage)],
    ["Lessons", lessonPaths.map(readPage)],
    ["Guides", otherPaths.map(readPage)],
  ];
  for (const [, pages] of sections) for (const page of pages) writePage(page, sections);
  cpSync(join(root, "docs/figures"), join(root, "dist/manual/figures"), { recursive: true });
}
