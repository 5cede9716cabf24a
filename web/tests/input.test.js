// Reading, notes and errors.

import assert from "node:assert/strict";

import { ask, download, drop, PAGE, runShown, settled, testPage, textOf } from "./common.js";

/** The field that is marked, provided that the message stands with it. */
function fieldOfError(page) {
  return page.locator(".field:has(#error) [aria-invalid]").getAttribute("id");
}

testPage("answers as one types", async (page) => {
  await page.goto(PAGE.href);
  await page.locator("#input").fill("");
  assert.equal(await settled(page), "empty");
  await page.locator("#input").pressSequentially("1..13");
  assert.equal(await settled(page), "done");
  assert.equal(await textOf(page, "#headline"), "Optimal: 6 marks, length 13");
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("Survive a lost mark").check();
  await settled(page);
  assert.equal(await textOf(page, "#command-line"), "minruler solve 1..13 --robust");
});

testPage("an error stands at its field, and names controls in place of flags", async (page) => {
  const errors = [
    ["solve", "5 fünf", {}, "input", /fünf/],
    ["solve", "1..100001", {}, "input", /limit/],
    ["solve", "1000000000001", {}, "input", /10\^12/],
    ["solve", "6mm 9mm", {}, "input", /“Unit”/],
    ["solve", "5 9", { tolerance: "much" }, "tolerance", /much/],
    ["solve", "5 9", { "max-marks": "many" }, "max-marks", /^Give a whole number$/],
    ["solve", "5 9", { keep: "-3" }, "keep", /negative/],
    ["solve", "5 9", { unit: "ell" }, "unit", /./],
    ["solve", "5 9", { modulo: "20", longer: "" }, "modulo", /“Circle size”.*“Allow a longer ruler”/],
    ["longest", "501", {}, "input", /500/],
    ["longest", "8", { compare: "", all: "" }, "compare", /cannot be combined/],
    ["cover", "2..9", {}, "input", /whole number/],
    ["cover", "4294967309", {}, "input", /too large/],
    ["check", "0 1 3", { lengths: "x" }, "lengths", /x/],
    ["judge", "2\n5 0\n", {}, "input", /Line 2, case 1/],
    ["judge", "1 5 0", { "time-limit": "soon" }, "time-limit", /seconds/],
  ];
  for (const [task, input, flags, field, message] of errors) {
    assert.equal(await ask(page, task, input, flags), "refused", input);
    assert.equal(await fieldOfError(page), field);
    assert.ok(await page.locator("#error").isVisible());
    assert.match(await textOf(page, "#error"), message);
    assert.doesNotMatch(await textOf(page, "#error"), /--/);
    assert.ok(await page.locator("#result").isHidden());
  }
});

testPage("a dropped spreadsheet is read once its controls are set", async (page) => {
  const table = "Teil;Breite;Länge\r\nStift;3;1,5\r\nHülse;7;4\r\nBolzen;2;5,5\r\n";
  const encodings = [Buffer.from(table, "latin1"), Buffer.from(`\ufeff${table}`, "utf16le")];
  for (const bytes of encodings) {
    await ask(page, "solve", "1");
    assert.equal(await drop(page, "my parts.csv", bytes), "refused");
    await page.locator("#error").getByText("“Column”").first().click();
    assert.equal(await page.locator(":focus").getAttribute("id"), "column");
    await page.getByLabel("Column").selectOption({ label: "3: Länge" });
    await page.getByLabel("Decimal comma").check();
    assert.equal(await settled(page), "done");
    assert.equal(await textOf(page, "#read"), "Read 3 lengths: 1.5, 4, 5.5");
    assert.match(await textOf(page, "#notes"), /Skipped line 1/);
    assert.match(await textOf(page, "#command-line"), /--file 'my parts.csv' --column 3 --decimal-comma$/);
    assert.equal(await download(page, "JSON"), await runShown(page, "--format json", bytes));
  }
});

testPage("a file can be chosen, and one that cannot be read leaves the page usable", async (page) => {
  await ask(page, "solve", "1");
  const files = [
    ["book.xlsx", Buffer.from("PK\x03\x04"), /book.xlsx: this is a workbook/],
    ["huge.txt", Buffer.alloc(17 << 20, "1 "), /16 MiB/],
  ];
  for (const [name, buffer, message] of files) {
    await page.locator("#file").setInputFiles({ name, buffer, mimeType: "text/plain" });
    assert.equal(await settled(page), "refused");
    assert.match(await textOf(page, "#error"), message);
  }
  await page.locator("#input").fill("1 2 3");
  assert.equal(await settled(page), "done");
});

testPage("a file that is too long to show or to link to is still solved", async (page) => {
  await ask(page, "solve", "1", { "time-limit": "0" });
  const lengths = Array.from({ length: 100_000 }, (_, index) => index + 1);
  assert.equal(await drop(page, "long.txt", lengths.join("\n")), "done");
  assert.match(await textOf(page, "#read"), /^Read 100000 lengths: 1, 2, 3, /);
  assert.equal(await textOf(page, "#badge"), "Not proved");
  assert.match(await page.locator("#input").getAttribute("placeholder"), /^long.txt is in use/);
  assert.ok(await page.locator("#no-link").isVisible());
});

testPage("users' text stays text", async (page) => {
  const markup = "<b id=bold>&amp;</b>";
  await ask(page, "solve", `Part,${markup},Width\n${markup},5,1\nPin,9,2\n`, { column: "2" });
  assert.ok((await textOf(page, "#notes")).includes(markup));
  assert.ok((await page.locator("#column").textContent()).includes(markup));
  assert.ok((await download(page, "1:1 template")).includes("&lt;b id=bold&gt;&amp;amp;"));
  assert.equal(await page.locator("#bold").count(), 0);

  await ask(page, "solve", "5 9", { keep: "<i>--longer" });
  assert.ok((await textOf(page, "#error")).includes("<i>--longer"));
  assert.equal(await page.locator("#error :is(i, a)").count(), 0);
});

testPage("the address restores the question", async (page) => {
  await page.goto(PAGE.href);
  await page.getByText("DNA digest").click();
  await page.locator("#input").fill("0.60 0.85 # & = + %\n1.46±0.1");
  await settled(page);
  const command = await textOf(page, "#command-line");
  await page.reload();
  await settled(page);
  assert.equal(await page.locator("#input").inputValue(), "0.60 0.85 # & = + %\n1.46±0.1");
  assert.equal(await textOf(page, "#command-line"), command);
  assert.ok(await page.getByLabel("A pair for each repeat").isChecked());
  assert.ok(await page.locator("summary", { hasText: "A pair for each repeat" }).isVisible());

  await page.getByText("Difference cover").click();
  await settled(page);
  await page.goBack();
  await page.locator("#command-line", { hasText: command }).waitFor();
});

testPage("a setting in the address that the task lacks is named", async (page) => {
  await ask(page, "cover", "13", { max_marks: "3", robust: "" });
  assert.match(await textOf(page, "#notes"), /Left out max_marks from.*\nLeft out robust from/);
});
