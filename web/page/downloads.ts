// The files that the answer can be saved as. Each is what the command would write.

import type { Answer } from "./answer";
import { byId, fill, make } from "./dom";
import { spell } from "./message";
import type { Result } from "./protocol";
import { textOf } from "./solver";

const SVG = "image/svg+xml";
/** Some browsers read a download only after the user has chosen where to save it. */
const KEEP_DOWNLOAD_MILLISECONDS = 60_000;

const templateUnit = byId("template-unit", HTMLSelectElement);
let current: Answer | null = null;

export function showDownloads(answer: Answer): void {
  current = answer;
  const { task, result, cases } = answer;
  const isContest = task === "judge";
  byId("downloads").hidden = isContest ? cases.text === "" : result === null;
  byId("save-output").hidden = !isContest;
  byId("result-downloads").hidden = isContest;
  byId("template").hidden = !result?.outline.pictures;
  // Numbers must not be labelled with one unit, and drawn in another.
  templateUnit.disabled = Boolean(result?.unit);
  templateUnit.value = result?.unit ?? templateUnit.value;
  fill("download-error", []);
}

function save(name: string, type: string, text: string): void {
  const link = make("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, KEEP_DOWNLOAD_MILLISECONDS);
}

function offer(
  id: string,
  name: string,
  type: string,
  write: (result: Result) => string | Promise<string>,
): void {
  byId(id).onclick = async () => {
    try {
      if (current?.result) {
        save(name, type, await write(current.result));
      }
    } catch (error) {
      fill("download-error", spell(error instanceof Error ? error.message : String(error)));
    }
  };
}

function draw({ picture }: Result, unit: string | null, isPlain: boolean): Promise<string> {
  return textOf({ kind: "draw", picture, unit, isPlain });
}

offer("save-svg", "ruler.svg", SVG, (result) => draw(result, null, false));
offer("save-plain", "figure.svg", SVG, (result) => draw(result, null, true));
offer("save-template", "template.svg", SVG, (result) => draw(result, templateUnit.value, false));
offer("save-csv", "ruler.csv", "text/csv", (result) => result.csv);
offer("save-json", "ruler.json", "application/json", (result) => result.json);
offer("save-output", "output.txt", "text/plain", () => current?.cases.text ?? "");
