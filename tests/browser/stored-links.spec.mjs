// Links copied from released versions. As a link and as an element, each must always restore all
// its parameters and draw the same pixels: append to stored-links.json, and never change an
// existing entry.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, openFigure, openPost, readMember, test } from "./fixtures.mjs";

const storedLinks = JSON.parse(readFileSync(new URL("stored-links.json", import.meta.url), "utf8"));

for (const [index, { link, sha256 }] of storedLinks.entries()) {
  test(`stored link ${index} restores its state: ${link.split("&")[0]}`, async ({ page, site }) => {
    const parameters = [...new URLSearchParams(link)];
    const attributes = parameters.map(([name, value]) => `${name}="${value}"`).join(" ");
    for (const open of [
      () => openFigure(page, `${site}index.html#${link}`),
      () => openPost(page, site, `<pixel-step ${attributes}></pixel-step>`),
    ]) {
      const figure = await open();
      expect(await readMember(figure, "state")).toMatchObject(Object.fromEntries(parameters));
      await expect(page.getByRole("alert")).toHaveCount(0);
      const data = await figure.evaluate((element) => new Uint8Array(element.pixels().data));
      expect(createHash("sha256").update(data).digest("hex")).toBe(sha256);
    }
  });
}
