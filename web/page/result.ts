// The body of the answer: the claim, the picture, the facts and the command line.

import type { Answer } from "./answer";
import { byId, counted, fill, make, picture } from "./dom";
import { showLengths } from "./lengths";
import { spell } from "./message";
import type { Comparison, Fact, Listed, Result } from "./protocol";

/** The download has the rest. */
const MAX_OUTPUT_CHARACTERS = 20_000;

/** Progress comes ten times a second, and most often without a new result. */
let shown: Result | null | undefined;

export function showResult({ task, phase, result, cases, command }: Answer): void {
  const isAnswered = phase !== "refused" && phase !== "empty";
  byId("result").hidden = !isAnswered;
  const output =
    cases.text.slice(0, MAX_OUTPUT_CHARACTERS) + (cases.text.length > MAX_OUTPUT_CHARACTERS ? "…" : "");
  fill("output", output === "" ? [] : [output]);
  fill("first-case", task === "judge" && result ? [`Case 1 · ${result.outline.headline}`] : []);

  byId("report").hidden = result === null || task === "judge";
  byId("command").hidden = command === null;
  // Writing it again would undo the user's selection.
  if (byId("command-line").textContent !== command?.line) {
    byId("command-line").textContent = command?.line ?? "";
  }
  fill(
    "command-file",
    command?.file ? ["It reads the input from the file ", make("code", command.file), "."] : [],
  );
  if (result !== shown) {
    shown = result;
    showOutline(result);
  }
  // An interim result says that the search has stopped, which is true only once it has.
  byId("sentences").hidden = phase === "searching" || !result?.outline.sentences.length;
}

function showOutline(result: Result | null): void {
  const outline = result?.outline;
  const pictures = outline?.pictures;
  fill("claim", outline?.claim ? [outline.claim] : []);
  fill("rules", items(outline?.rules ?? []));
  fill(
    "sentences",
    (outline?.sentences ?? []).map((sentence) => make("p", ...spell(sentence))),
  );
  byId("figure").hidden = !pictures;
  fill("wide-picture", pictures ? [picture(pictures.wide)] : []);
  fill("narrow-picture", pictures ? [picture(pictures.narrow)] : []);
  showLengths(outline?.lengths ?? null);
  fill("facts", definitions(outline?.facts ?? []));
  fill("comparison", outline?.comparison ? comparison(outline.comparison) : []);
  fill("rulers", outline ? rulers(outline.rulers) : []);
  byId("report-text").textContent = result?.text ?? "";
}

function items(texts: string[]): Node[] {
  return texts.map((text) => make("li", text));
}

function definitions(facts: Fact[]): Node[] {
  return facts.flatMap(([label, value]) => [make("dt", label), make("dd", value)]);
}

function rulers({ items: listed, omitted }: Listed<string>): Node[] {
  if (listed.length === 0) {
    return [];
  }
  const rest = omitted === 0 ? [] : [make("p", `The downloads have ${counted(omitted, "more ruler")}.`)];
  return [make("h3", "Optimal rulers"), make("ol", ...items(listed)), ...rest];
}

function comparison(arrays: Comparison): Node[] {
  const table = make("table");
  for (const [index, cells] of arrays.table.entries()) {
    table.append(make("tr", ...cells.map((cell) => make(index === 0 ? "th" : "td", cell))));
  }
  const wide = make("div", picture(arrays.picture), table);
  wide.className = "scrolls";
  const heading = make("h3", "Beside the standard arrays");
  return [heading, wide, make("dl", ...definitions(arrays.definitions)), make("p", arrays.legend)];
}
