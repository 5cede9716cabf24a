// The page answers as the command does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

import { ask, download, drawnByShown, PAGE, runShown, settled, testPage, textOf } from "./common.js";

const TASKS = ["Ruler for my lengths", "Array of sensors", "Difference cover", "Check my ruler"];

testPage("opens on a solved example", async (page) => {
  await page.goto(PAGE.href);
  await settled(page);
  assert.equal(await textOf(page, "#badge"), "Proved");
  assert.equal(await textOf(page, "#headline"), "Optimal: 4 marks, length 40");
  assert.equal(await textOf(page, "#read"), "Read 6 lengths: 5, 15, 20, 25, 35, 40");
  assert.equal(await textOf(page, "#command-line"), "minruler solve 5 15 20 25 35 40");
  assert.ok(await page.locator("#wide-picture svg").isVisible());
});

testPage("works from a static host, and asks it for nothing more", async (page) => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/some/folder/#task=cover&input=13`);
    await settled(page);
    assert.equal(await textOf(page, "#headline"), "Optimal: 4 marks modulo 13");
    assert.deepEqual(asked, ["/some/folder/"]);
  } finally {
    server.close();
    server.closeAllConnections();
  }
});

for (const task of TASKS) {
  testPage(`each example of “${task}” has the files and the text of its command line`, async (page) => {
    await page.goto(PAGE.href);
    await page.getByText(task).click();
    const examples = await page.locator("#examples button", { hasNotText: "A long search" }).all();
    assert.ok(examples.length >= 3);
    for (const example of examples) {
      await example.click();
      assert.equal(await settled(page), "done");
      assert.equal(await page.locator("#report-text").textContent(), await runShown(page));
      assert.equal(await download(page, "JSON"), await runShown(page, "--format json"));
      assert.equal(await download(page, "CSV"), await runShown(page, "--format csv"));
      assert.equal(await download(page, "Picture (SVG)"), await drawnByShown(page));
    }
  });
}

testPage("the template and the plain figure are those of the command", async (page) => {
  await ask(page, "solve", "Part,Size\nPin,1/4\nBolt,3/4\nSleeve,1\n");
  await page.getByLabel("Unit of the template").selectOption("in");
  const template = await download(page, "1:1 template");
  assert.match(template, /Sleeve/);
  assert.equal(template, await drawnByShown(page, "--true-scale in"));
  assert.equal(await download(page, "Plain figure (SVG)"), await drawnByShown(page, "--plain"));

  await page.getByLabel("Unit", { exact: true }).selectOption("cm");
  await settled(page);
  assert.ok(await page.getByLabel("Unit of the template").isDisabled());
  assert.equal(await download(page, "1:1 template"), await drawnByShown(page, "--true-scale cm"));
});

testPage("a contest file gets the output of the command", async (page) => {
  await page.goto(PAGE.href);
  await page.getByText("Contest file", { exact: true }).click();
  await page.locator("#input").fill("6\n5 15 20 25 35 40\n2\n999999999999 4294967297\n0\n");
  await settled(page);
  assert.equal(await textOf(page, "#headline"), "2 cases solved");
  const output = await download(page, "Output");
  assert.equal(output, "Case 1:\n4\n0 5 25 40\nCase 2:\n3\n0 4294967297 999999999999\n");
  assert.equal(output, await runShown(page));
});

testPage("what is impossible or fails says so", async (page) => {
  await ask(page, "solve", "1..13", { "max-marks": "5" });
  assert.equal(await textOf(page, "#badge"), "Proved impossible");
  assert.match(await textOf(page, "#sentences"), /raise “Most marks”/);
  await ask(page, "check", "0 1 4");
  assert.equal(await textOf(page, "#badge"), "Failed");
  assert.deepEqual(await page.locator("#length-list .missing").allInnerTexts(), ["2"]);
});

testPage("positions above 2^53 keep their digits", async (page) => {
  await ask(page, "check", "0 1 9007199254740993", { lengths: "1" });
  assert.match(await textOf(page, "#facts"), /0 1 9007199254740993/);
  assert.equal(await download(page, "JSON"), await runShown(page, "--format json"));
});

testPage("a ruler whose marks squared overflow 32 bits is drawn as by the command", async (page) => {
  await ask(page, "check", "0..65535");
  const picture = await download(page, "Picture (SVG)");
  assert.match(picture, /an even sample/);
  assert.equal(picture, await drawnByShown(page));
});

/** Seeded whole numbers below a limit. */
function randomNumbers(seed) {
  let state = BigInt(seed);
  return (limit) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number((state >> 16n) % BigInt(limit));
  };
}

testPage("values above 2^32 get the answers of the command", async (page) => {
  const random = randomNumbers(1377);
  const span = 10 ** 12;
  await ask(page, "solve", "1");
  for (let round = 0; round < 4; round++) {
    // In odd rounds the marks are all but equal in their low 32 bits.
    const mark = () => (round % 2 === 0 ? random(span) : (1 + random(200)) * 2 ** 32 + random(3));
    const marks = [...new Set([0, ...Array.from({ length: 5 }, mark)])].sort((left, right) => left - right);
    const all = marks.flatMap((left, index) => marks.slice(index + 1).map((right) => right - left));
    const lengths = all.filter(() => random(3) > 0).join(" ");
    const questions = [
      ["solve", lengths, {}],
      ["solve", lengths, { longer: "", repeats: "" }],
      ["solve", all.join(" "), { all: "" }],
      ["solve", lengths, { keep: `0,${marks[1]}`, avoid: `${marks[2] + 5}..${marks[2] + 2 ** 32 - 9}` }],
      ["solve", lengths, { "min-gap": "4294967000", longer: "" }],
      ["solve", lengths, { tolerance: "1000" }],
      ["solve", lengths, { modulo: String(span) }],
      ["check", marks.join(" "), { lengths: `${all.join(",")},4294967296`, robust: "" }],
      ["check", marks.join(" "), { lengths: all.join(","), modulo: String(span) }],
    ];
    for (const [task, input, flags] of questions) {
      assert.equal(await ask(page, task, input, flags), "done", JSON.stringify([task, input, flags]));
      assert.equal(await page.locator("#report-text").textContent(), await runShown(page));
    }
  }
});

testPage("the vector engines count as those of the command do", async (page) => {
  const questions = [
    ["solve", "1..58", { count: "" }],
    ["solve", "14 24 26 32 47 48 50 53 59 66 89 97 99 103 115 127 137 150", { count: "" }],
    ["cover", "64", { count: "" }],
    ["longest", "12", { all: "" }],
  ];
  for (const [task, input, flags] of questions) {
    assert.equal(await ask(page, task, input, flags), "done");
    assert.equal(await download(page, "JSON"), await runShown(page, "--format json"));
  }
});
