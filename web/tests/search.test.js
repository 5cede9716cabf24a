// Long searches, and workers that fail.

import assert from "node:assert/strict";

import { address, ask, download, ENDLESS, settled, testPage, textOf } from "./common.js";

async function startEndless(page, task = "solve", input = ENDLESS, flags = {}) {
  await page.goto("about:blank");
  await page.goto(address(task, input, flags));
  await page.locator("#answer[data-phase=searching] #wide-picture svg").waitFor();
}

testPage("Stop keeps the best ruler and the bound of each kind of search, as unproved", async (page) => {
  const unrelated = Array.from({ length: 70 }, (_, index) => 1000 + ((index ** 3 * 7919) % 98_999)).join(" ");
  const searches = [
    ["solve", ENDLESS, {}],
    ["solve", unrelated, { tolerance: "0.01%" }],
    ["solve", unrelated, { modulo: "250000" }],
    ["longest", "40", {}],
    ["cover", "250", {}],
  ];
  for (const [task, input, flags] of searches) {
    await startEndless(page, task, input, flags);
    assert.equal(await textOf(page, "#badge"), "Searching");
    assert.doesNotMatch(await textOf(page, "#answer"), /Stopped/);
    await page.getByRole("button", { name: "Stop" }).click();
    assert.equal(await settled(page), "stopped");
    assert.equal(await textOf(page, "#badge"), "Not proved");
    assert.match(await textOf(page, "#sentences"), /^Stopped: /);
    assert.match(await textOf(page, "#claim"), /^Proved so far/);
    const result = JSON.parse(await download(page, "JSON"));
    assert.equal(result.status, "feasible");
    assert.ok((await textOf(page, "#facts")).includes(result.marks.join(" ")));
  }
});

testPage("a long search shows its progress and a rising bound", async (page) => {
  await startEndless(page, "solve", "1..139");
  await page.locator("#claim", { hasText: /at least 20 marks/ }).waitFor();
  await page.locator("#progress-line", { hasText: /lower bound.*%/ }).waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByRole("button", { name: "Search again" }).click();
  await page.locator("#badge", { hasText: "Searching" }).waitFor();
});

testPage("a new question ends the old search", async (page) => {
  await startEndless(page);
  const [worker] = page.workers();
  const ended = new Promise((resolve) => worker.once("close", resolve));
  await page.locator("#input").fill("1 2 3");
  await ended;
  assert.equal(await settled(page), "done");
  assert.equal(await textOf(page, "#headline"), "Optimal: 3 marks, length 3");
});

testPage("a contest case that is not proved ends the file", async (page) => {
  const hard = Array.from({ length: 300 }, (_, index) => index + 1).join(" ");
  await ask(page, "judge", `300\n${hard}\n1\n5\n0\n`, { "time-limit": "0" });
  assert.equal(await textOf(page, "#badge"), "Unfinished");
  assert.match(await textOf(page, "#why-ended"), /^Case 1 is not proved.*“Time limit”/);
});

testPage("a worker that dies gets a message, and the next one works", async (page) => {
  await page.addInitScript(() => {
    // The first worker meets a trap, as a lack of memory makes, once it has posted a result.
    const RealBlob = Blob;
    const trap = `const post = postMessage;
      postMessage = (news) => {
        post(news);
        if (name === "first" && news.includes('"kind":"result"')) throw new WebAssembly.RuntimeError("unreachable");
      };`;
    window.Blob = function (parts, options) {
      return new RealBlob(options?.type === "text/javascript" ? [trap, ...parts] : parts, options);
    };
    const RealWorker = Worker;
    let started = 0;
    window.Worker = function (source) {
      return new RealWorker(source, { name: started++ === 0 ? "first" : "later" });
    };
  });
  assert.equal(await ask(page, "solve", ENDLESS), "died");
  assert.match(await textOf(page, "#why-ended"), /The solver broke off.*unreachable/);
  assert.equal(await textOf(page, "#badge"), "Not proved");
  await page.locator("#input").fill("1 2 3");
  assert.equal(await settled(page), "done");
});

testPage("a browser without WebAssembly is told so", async (page) => {
  await page.addInitScript(() => delete window.WebAssembly);
  assert.equal(await ask(page, "solve", "1 2 3"), "died");
  assert.match(await textOf(page, "#why-ended"), /needs WebAssembly/);
});
