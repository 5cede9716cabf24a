import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/minruler.html", import.meta.url);
/** A test that waits for something gives up after this, which no busy machine comes near. */
export const PATIENCE = 300_000;
/** Chromium silently drops any download past the tenth in a second. */
const BETWEEN_DOWNLOADS = 150;
/** No machine proves this. */
export const ENDLESS = "1..300";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, timeout: PATIENCE });
const folder = mkdtempSync(join(tmpdir(), "minruler-"));
symlinkSync(process.env.MINRULER, join(folder, "minruler"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test with a tab of its own, which must raise no error and load nothing but the page. */
export function testPage(name, body, settings = {}) {
  test(name, { timeout: 2 * PATIENCE }, async () => {
    const context = await browser.newContext(settings);
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !request.url().startsWith("blob:")) {
        faults.push(`request for ${request.url()}`);
      }
    });
    try {
      await body(await context.newPage());
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export function address(task, input, flags = {}) {
  return `${PAGE}#${new URLSearchParams({ task, input, ...flags })}`;
}

/** Waits until the page has no more to do, and returns its phase. */
export async function settled(page) {
  const answer = page.locator("#answer[data-phase]:not([data-phase=outdated], [data-phase=searching])");
  return answer.getAttribute("data-phase");
}

/** Loads the page anew with a question, and returns the phase that it ends in. */
export async function ask(page, task, input, flags = {}) {
  await page.goto("about:blank");
  await page.goto(address(task, input, flags));
  return settled(page);
}

export function textOf(page, selector) {
  return page.locator(selector).innerText();
}

export async function download(page, name) {
  await page.waitForTimeout(BETWEEN_DOWNLOADS);
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name, exact: true }).click();
  return readFileSync(await (await started).path(), "utf8");
}

/** Runs the command line that the page shows in a shell, with more words, and with the input in its file. */
export async function runShown(page, more = "", bytes = undefined) {
  for (const file of await page.locator("#command-file code").allInnerTexts()) {
    writeFileSync(join(folder, file), bytes ?? (await page.locator("#input").inputValue()));
  }
  const line = `${await textOf(page, "#command-line")} ${more}`;
  const env = { PATH: folder };
  const run = spawnSync("/bin/sh", ["-c", line], { cwd: folder, env, encoding: "utf8", timeout: PATIENCE });
  assert.ok([0, 1].includes(run.status), `${line}: ${run.stderr}`);
  return run.stdout;
}

export async function drawnByShown(page, more = "") {
  await runShown(page, `--svg out.svg ${more}`);
  return readFileSync(join(folder, "out.svg"), "utf8");
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      transfer.items.add(new File([bytes], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("#input", "drop", { dataTransfer });
  return settled(page);
}
