// The question in the address, as in #task=solve&input=1..36&longer=. What follows a # is sent to no server.

import type { Question } from "./protocol";
import { isTaskName, questionOf } from "./tasks";

/** Browsers differ in how long an address may be, and all take this. */
const MAX_CHARACTERS = 60_000;

export function questionInAddress(): Question {
  const fields = new URLSearchParams(location.hash.slice(1));
  const task = fields.get("task");
  if (!isTaskName(task)) {
    return questionOf("solve");
  }
  const input = fields.get("input") ?? "";
  fields.delete("task");
  fields.delete("input");
  return { task, input, flags: [...fields] };
}

/** Returns false for a question that is too long, of which the address then holds only the task. */
export function putInAddress({ task, input, flags }: Question, isNewEntry: boolean): boolean {
  const fields = new URLSearchParams({ task, input });
  for (const [name, value] of flags) {
    fields.append(name, value ?? "");
  }
  const whole = `#${fields.toString()}`;
  const fits = whole.length <= MAX_CHARACTERS;
  const hash = fits ? whole : `#task=${task}`;
  if (isNewEntry && hash !== location.hash) {
    history.pushState(null, "", hash);
  } else {
    history.replaceState(null, "", hash);
  }
  return fits;
}
