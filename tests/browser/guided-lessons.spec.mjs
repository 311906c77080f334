// The quiz, the author's labels, and the state that a lesson keeps, through the real controls.
import { expect, openFigure, openPost, readMember, test } from "./fixtures.mjs";

test("the line quiz is answered with its buttons", async ({ page, site }) => {
  const html = `<pixel-step lesson="line" from="0,0" to="8,3" grid="12x6" quiz></pixel-step>`;
  const figure = await openPost(page, site, html);
  await page.getByRole("button", { name: "(1, 0)" }).click();
  await expect(page.getByRole("status")).toContainText("Right.");
  await page.getByRole("button", { name: "(2, 0)" }).click();
  await expect(page.getByRole("status")).toContainText("No: (2, 1), not (2, 0).");
  await expect(page.getByText("1 of 2 right")).toBeAttached();
  expect((await readMember(figure, "state")).step).toBe("3");
});

test("a click outside the triangle's bounding box is answered", async ({ page, site }) => {
  await openFigure(page, `${site}embed.html#lesson=triangle&a=0,0&b=0,4&c=4,4`);
  await page.getByRole("application", { name: "Stage" }).click();
  await expect(page.getByRole("status")).toContainText("outside the bounding box");
});

test("a lesson keeps its state while another tab is open", async ({ page, site }) => {
  await page.setViewportSize({ width: 1920, height: 900 });
  const figure = await openFigure(page, `${site}index.html#lesson=line&from=1,2&to=9,4&step=3`);
  await page.getByRole("tab", { name: "Triangle" }).click();
  await expect.poll(async () => (await readMember(figure, "state")).lesson).toBe("triangle");
  await page.getByRole("tab", { name: "Line", exact: true }).click();
  await expect
    .poll(() => readMember(figure, "state"))
    .toMatchObject({ lesson: "line", from: "1,2", to: "9,4", step: "3" });
});
