// Writes the start page's list of lessons, and renders a thumbnail of each.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { escapeHtml, fillTemplate } from "./html.mjs";
import { root } from "./shell.mjs";

/**
 * See engine/bindings/catalog_bindings.cpp.
 * @typedef {{ name: string, title: string, group: number, introduction: string, tourQuery: string | null }} Lesson
 */

/** In the order of `LessonGroup` in engine/lessons/framework/lesson.hpp. */
const groupTitles = ["2D", "3D", "Rays", "Your own work"];

const thumbnailSize = { width: 576, height: 360, scale: 1.5 };

/**
 * The state of a thumbnail, where it is not the lesson's default.
 * @type {Record<string, string>}
 */
const thumbnailQueries = {
  rays: "view=scene&grid=640x400",
  model: "grid=640x400",
  program: "example=sphere&grid=64x48&step=end",
};

/** @typedef {{ name: string, title: string, group: number, summary: string, query: string, thumbnailQuery: string }} Card */

/** @type {Card} */
const galleryCard = {
  name: "mistakes",
  title: "Mistakes",
  group: groupTitles.length - 1,
  summary: "Find the common bug that looks like yours.",
  query: "lesson=line&gallery=all",
  thumbnailQuery:
    "lesson=triangle&grid=16x9&a=2.5,1.5&b=4.5,7.5&c=10.5,1.5&d=13.5,7.5&pair=on&mistake=cracks",
};

/**
 * @param {Lesson} lesson
 * @returns {Card}
 */
function createCard({ name, title, group, introduction, tourQuery }) {
  return {
    name,
    title,
    group,
    summary: introduction.split(/(?<=[.?!]) /)[0],
    query: tourQuery === null ? `lesson=${name}` : `lesson=${name}&step=end&${tourQuery}`,
    thumbnailQuery: `lesson=${name}&${thumbnailQueries[name] ?? ""}`,
  };
}

/**
 * @param {Card} card
 * @param {WebAssembly.Module} compiledModule
 * @returns {Promise<void>}
 */
async function writeThumbnails({ name, thumbnailQuery }, compiledModule) {
  const siteUrl = pathToFileURL(join(root, "dist/")).href;
  const { exportBlob } = await import(`${siteUrl}export.js`);
  for (const theme of ["light", "dark"]) {
    const hide = "narration,transport,legend,rulers,labels,tools,detail";
    const parameters = [...new URLSearchParams(`${thumbnailQuery}&theme=${theme}&hide=${hide}`)];
    const blob = await exportBlob(
      { parameters, siteUrl, compiledModule },
      "image/png",
      thumbnailSize,
    );
    writeFileSync(join(root, `dist/thumbnails/${name}-${theme}.png`), await blob.bytes());
  }
}

/**
 * @param {Card} card
 * @returns {string}
 */
function formatCard({ name, title, summary, query }) {
  const { width, height } = thumbnailSize;
  return `<li><a href="#${escapeHtml(query)}">
<picture><source media="(prefers-color-scheme: dark)" srcset="thumbnails/${name}-dark.png">
<img src="thumbnails/${name}-light.png" alt="" width="${width}" height="${height}" loading="lazy"></picture>
<div><h3>${escapeHtml(title)}</h3><p>${escapeHtml(summary)}</p></div></a></li>`;
}

/**
 * @param {Lesson[]} lessons
 * @param {WebAssembly.Module} compiledModule the full module
 * @returns {Promise<void>}
 */
export async function writeStartPage(lessons, compiledModule) {
  const cards = [...lessons.map(createCard), galleryCard];
  mkdirSync(join(root, "dist/thumbnails"), { recursive: true });
  for (const card of cards) await writeThumbnails(card, compiledModule);
  const sections = groupTitles.map((title, index) => {
    const items = cards.filter(({ group }) => group === index).map(formatCard);
    return `<section><h2>${title}</h2><ol>${items.join("\n")}</ol></section>`;
  });
  writeFileSync(
    join(root, "dist/index.html"),
    fillTemplate("index.html", { lessons: sections.join("\n") }),
  );
}
