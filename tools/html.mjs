// Shared by the generators of the site's pages.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

/**
 * @param {string} text
 * @returns {string} `text` as the content of an element or of a quoted attribute
 */
export function escapeHtml(text) {
  return text.replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/**
 * Replaces each `<!-- name -->` in a file of web/site with the HTML of that name.
 * @param {string} fileName
 * @param {Record<string, string>} htmlByName
 * @returns {string}
 */
export function fillTemplate(fileName, htmlByName) {
  const template = readFileSync(join(root, "web/site", fileName), "utf8");
  return template.replace(/<!-- (\w+) -->/g, (_, name) => htmlByName[name]);
}
