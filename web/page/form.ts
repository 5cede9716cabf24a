// The question as the form holds it.

import { CONTROLS, type Control, controlsInUse, isSwitch, offerControlsOf } from "./controls";
import { byId } from "./dom";
import type { Flag, Question, TaskName } from "./protocol";
import { isTaskName, TASKS } from "./tasks";

/** A longer text would make the field, and with it the page, slow. */
const MAX_SHOWN_CHARACTERS = 200_000;
const MIN_ROWS = 3;
const MAX_ROWS = 10;

export const form = byId("question", HTMLFormElement);
export const input = byId("input", HTMLTextAreaElement);
const tasks = form.elements.namedItem("task") as RadioNodeList;
const column = byId("column", HTMLSelectElement);
/** Those that every input has. */
const FIXED_COLUMN_CHOICES = column.length;

/** The file that the input came from, until it is edited. Its text is here only if it is too long for the field. */
let opened: { name: string | null; unshown: string | null } | null = null;

export function currentTask(): TaskName {
  return isTaskName(tasks.value) ? tasks.value : "solve";
}

export function currentQuestion(): Question {
  const flags: Flag[] = [];
  for (const control of controlsInUse()) {
    flags.push([control.name, isSwitch(control) ? null : control.value.trim()]);
  }
  return { task: currentTask(), input: opened?.unshown ?? input.value, flags };
}

/** The name under which the command line expects the input. */
export function currentFile(): string {
  const name = opened?.name ?? TASKS[currentTask()].file ?? "";
  return name.startsWith("-") ? `./${name}` : name;
}

export function showQuestion(question: Question): void {
  const task = TASKS[question.task];
  tasks.value = question.task;
  offerControlsOf(question.task);
  byId("input-label").textContent = task.label;
  byId("input-hint").textContent = task.hint;
  input.inputMode = task.file === null ? "numeric" : "text";
  showInput(question.input, null);
  const values = new Map(question.flags);
  for (const control of CONTROLS) {
    showValue(control, values.get(control.name));
  }
}

function showValue(control: Control, value: string | null | undefined): void {
  if (isSwitch(control)) {
    control.checked = value !== undefined;
  } else if (control instanceof HTMLSelectElement) {
    choose(control, value ?? "");
  } else {
    control.value = value ?? "";
  }
}

/** A choice that is not on offer is added, so that it is refused by name and not dropped. */
function choose(select: HTMLSelectElement, value: string): void {
  if (![...select.options].some((option) => option.value === value)) {
    select.add(new Option(value, value));
  }
  select.value = value;
}

export function showFile(text: string, name: string): void {
  showInput(text, name);
  // The same column of another table may hold something else.
  column.value = "";
}

function showInput(text: string, name: string | null): void {
  const isShown = text.length <= MAX_SHOWN_CHARACTERS;
  opened = { name, unshown: isShown ? null : text };
  input.value = isShown ? text : "";
  input.placeholder = isShown
    ? ""
    : `${name ?? "The text"} is in use, but too long to show. Type to replace it.`;
  fitInput();
}

export function noteEdit(): void {
  opened = null;
  input.placeholder = "";
  fitInput();
}

function fitInput(): void {
  const lines = input.value.split("\n", MAX_ROWS).length;
  input.rows = TASKS[currentTask()].file === null ? 1 : Math.max(MIN_ROWS, lines);
}

/** Offers the columns of a table, by their numbers. */
export function offerColumns(headings: string[]): void {
  const chosen = column.value;
  column.length = FIXED_COLUMN_CHOICES;
  for (const [index, heading] of headings.entries()) {
    const number = String(index + 1);
    column.add(new Option(heading === "" ? number : `${number}: ${heading}`, number));
  }
  choose(column, chosen);
}
