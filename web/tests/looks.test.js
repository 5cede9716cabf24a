// The picture, the keyboard, small screens and the dark.

import assert from "node:assert/strict";

import { ask, PAGE, settled, testPage, textOf } from "./common.js";

/** The labels of the marks that lie closest to the ends of the one light that is on. */
async function litMarks(page) {
  const ends = await page.locator("#wide-picture .light:visible circle").all();
  const labels = await page.locator("#wide-picture svg > text").all();
  const marks = (await page.locator("#facts dd").first().innerText()).split(" ");
  const centre = async (element) => {
    const { x, y, width, height } = await element.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const found = [];
  for (const end of ends) {
    const [x, y] = await centre(end);
    const distances = [];
    for (const label of labels.slice(0, marks.length)) {
      const [labelX, labelY] = await centre(label);
      distances.push([Math.hypot(labelX - x, labelY - y), await label.textContent()]);
    }
    found.push(distances.sort(([left], [right]) => left - right)[0][1]);
  }
  return found;
}

testPage("pointing at a length or its span lights up its pair", async (page) => {
  await ask(page, "check", "0 5 25 40", { lengths: "5,15,20,25,35,40" });
  assert.deepEqual(await litMarks(page), []);
  await page.locator("#length-list button", { hasText: "20" }).hover();
  assert.deepEqual(await litMarks(page), ["5", "25"]);
  assert.equal(await textOf(page, "#length-row"), "length: 20 · pairs: 1 · between: 5 and 25");
  await page.locator("#wide-picture .span text", { hasText: "15" }).hover();
  assert.deepEqual(await litMarks(page), ["25", "40"]);
  await page.locator("h1").hover();
  assert.deepEqual(await litMarks(page), []);

  await ask(page, "check", "0 1 3", { modulo: "7" });
  await page.locator("#length-list button", { hasText: "2" }).hover();
  assert.deepEqual(await litMarks(page), ["1", "3"]);

  await ask(page, "check", "0 10.1 30", { lengths: "10,20", tolerance: "0.2" });
  await page.locator("#length-list button", { hasText: "20" }).hover();
  assert.deepEqual(await litMarks(page), ["10.1", "30"]);
});

async function tabTo(page, selector) {
  for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
    assert.ok(presses < 20, `Tab does not reach ${selector}`);
    await page.keyboard.press("Tab");
  }
}

testPage("the keyboard reaches a task, its input and its lengths", async (page) => {
  await page.goto(PAGE.href);
  await settled(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await tabTo(page, "#input");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("3");
  await settled(page);
  assert.equal(await textOf(page, "#headline"), "Optimal: 3 marks measure 1..3");
  await tabTo(page, "#length-list button");
  await page.keyboard.press("End");
  assert.deepEqual(await litMarks(page), ["0", "3"]);
  await page.keyboard.press("ArrowLeft");
  assert.match(await textOf(page, "#length-row"), /^length: 2 /);
});

testPage(
  "fits a phone",
  async (page) => {
    const questions = [
      ["solve", "1..36", { all: "", keep: "0,1" }],
      ["longest", "9", { compare: "" }],
      ["cover", "57", {}],
      ["solve", "5", { tolerance: "x".repeat(80) }],
    ];
    for (const [task, input, flags] of questions) {
      const phase = await ask(page, task, input, flags);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
      assert.equal(await page.locator("#narrow-picture svg").isVisible(), phase === "done");
    }
  },
  { viewport: { width: 320, height: 640 } },
);

testPage("follows the choice of light or dark", async (page) => {
  await ask(page, "solve", "1 2 3");
  const isLight = () =>
    page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128);
  assert.ok(await isLight());
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok(!(await isLight()));
});
