// The controls of the form. Each stands for the flag of the command whose name it has.

import type { TaskName } from "./protocol";

export type Control = HTMLInputElement | HTMLSelectElement;

export const CONTROLS = [...document.querySelectorAll<Control>("#options [name]")];

export function controlOf(flag: string): Control | undefined {
  return CONTROLS.find((control) => control.name === flag);
}

export function isSwitch(control: Control): control is HTMLInputElement & { type: "checkbox" } {
  return control.type === "checkbox";
}

/** Whether the current task takes it. */
export function isOffered(control: Control): boolean {
  return control.closest("[hidden]") === null;
}

export function offerControlsOf(task: TaskName): void {
  for (const part of document.querySelectorAll<HTMLElement>("[data-tasks]")) {
    part.hidden = !part.dataset.tasks?.split(" ").includes(task);
  }
}

/** Opens the fold that it is in, if any. */
export function reveal(control: Control): void {
  const fold = control.closest("details");
  if (fold) {
    fold.open = true;
  }
}

export function labelOf(control: Control): string {
  return control.labels?.[0]?.textContent.trim() ?? control.name;
}

/** Those that the task takes, and that are ticked or filled in. */
export function controlsInUse(): Control[] {
  const isSet = (control: Control): boolean =>
    isSwitch(control) ? control.checked : control.value.trim() !== "";
  return CONTROLS.filter((control) => isOffered(control) && isSet(control));
}

/** What is set changes the answer, so even a closed fold says it. */
export function summariseFolds(): void {
  for (const summary of document.querySelectorAll("#options summary small")) {
    const settings: string[] = [];
    for (const control of controlsInUse()) {
      if (summary.closest("details")?.contains(control)) {
        settings.push(isSwitch(control) ? labelOf(control) : `${labelOf(control)}: ${control.value}`);
      }
    }
    summary.textContent = settings.join(" · ");
  }
}
