// bench.ts BASELINE CHROMIUM: see benches/page.

import { execFileSync } from "node:child_process";

import { chromium, type Page } from "playwright-core";

interface Case {
  name: string;
  /** The question as the page's address has it, and the same for the baseline. */
  fields: Record<string, string>;
  words: string[];
  /** The most that the page may take, as a multiple of the baseline's time. */
  target: number;
}

const RUNS = 9;
const PAGE = new URL("dist/minruler.html", import.meta.url);
/** The lists of 26 lengths in the kind `unrelated` of benches/run. */
const UNRELATED = [
  "36283 61553 90847 146473 157050 237593 256287 295094 304400 340959 388297 391649 396576 504795 562306 581363 611366 620298 620925 636193 654036 660534 829710 836192 854886 856193",
  "7775 21381 46980 59923 107869 118350 122046 141132 211373 247794 264225 310712 494217 500979 540481 560810 562467 598309 735755 792321 807692 836948 868748 874325 946454 969043",
  "4949 68700 149474 176866 226890 252206 308734 309513 409857 425190 449127 456861 460992 473901 490574 564488 616883 665326 681861 709862 750502 762383 778463 782279 785667 912590",
];
const CASES: Case[] = [
  {
    name: "1..102 --max-marks 17",
    fields: { task: "solve", input: "1..102", "max-marks": "17" },
    words: ["solve", "17", ...Array.from({ length: 102 }, (_, index) => String(index + 1))],
    target: 5,
  },
  { name: "cover 100", fields: { task: "cover", input: "100" }, words: ["cover", "100"], target: 2 },
  ...UNRELATED.map((input, index) => ({
    name: `26 lengths, list ${index + 1}`,
    fields: { task: "solve", input },
    words: ["solve", "0", ...input.split(" ")],
    target: 1.5,
  })),
];
/** Logs the seconds from a worker's first news, which comes before its search, to its last. */
const STOPWATCH = `window.Worker = class extends Worker {
  constructor(source) {
    super(source);
    let start;
    this.addEventListener("message", ({ data, timeStamp }) => {
      start ??= timeStamp;
      if (data === '{"kind":"done"}') console.log((timeStamp - start) / 1000);
    });
  }
}`;

async function timeOnPage(page: Page, address: string): Promise<number> {
  const logged = page.waitForEvent("console");
  await page.goto(address);
  return Number((await logged).text());
}

function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)] ?? NaN;
}

const [baseline = "", executablePath] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const rows: Record<string, Record<string, number | boolean>> = {};
for (const { name, fields, words, target } of CASES) {
  const page = await browser.newPage();
  await page.addInitScript(STOPWATCH);
  const native: number[] = [];
  const web: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    native.push(Number(execFileSync(baseline, words, { encoding: "utf8" })));
    // A new address asks again, without a reload.
    const hash = new URLSearchParams({ ...fields, run: String(run) });
    web.push(await timeOnPage(page, `${PAGE.href}#${hash.toString()}`));
  }
  await page.close();
  const ratio = median(web) / median(native);
  const rounded = (value: number): number => Number(value.toPrecision(3));
  rows[name] = {
    "AVX2 (s)": rounded(median(native)),
    "page (s)": rounded(median(web)),
    "first run (s)": rounded(web[0] ?? NaN),
    ratio: rounded(ratio),
    target,
    met: ratio <= target,
  };
}
await browser.close();
console.table(rows);
