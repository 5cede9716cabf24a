// A button for each length. Pointing at one, focusing it or pointing at its span lights up its pair in the picture.

import { button, byId, counted, fill, make } from "./dom";
import type { Lengths } from "./protocol";

const figure = byId("figure");
const list = byId("length-list");
let table: Lengths | null = null;
let buttons: HTMLButtonElement[] = [];

export function showLengths(lengths: Lengths | null): void {
  // A better ruler may come in while the user goes through the lengths.
  const focused = indexOf(document.activeElement);
  table = lengths;
  buttons = [];
  for (const [index, { cells, missing }] of (lengths?.rows.items ?? []).entries()) {
    const element = button(cells[0] ?? "", () => {
      element.focus();
    });
    element.dataset.length = String(index);
    element.classList.toggle("missing", missing);
    element.setAttribute("aria-label", describe(index));
    // The list is one stop for the Tab key, and the arrow keys move within it.
    element.tabIndex = index === 0 ? 0 : -1;
    buttons.push(element);
  }
  const omitted = lengths?.rows.omitted ?? 0;
  const rest = omitted === 0 ? [] : [make("span", `and ${counted(omitted, "more length")}`)];
  fill("length-list", [...buttons, ...rest]);
  byId("length-row").hidden = buttons.length === 0;
  light(null);
  if (focused !== null) {
    buttons[focused]?.focus();
  }
}

/** Its row of the table, as in "length: 5 · pairs: 1 · between: 0 and 5". */
function describe(index: number): string {
  const parts: string[] = [];
  for (const [column, cell] of (table?.rows.items[index]?.cells ?? []).entries()) {
    if (cell !== "") {
      parts.push(`${table?.headings[column] ?? ""}: ${cell}`);
    }
  }
  return parts.join(" · ");
}

/** The length that a button or a part of the picture belongs to. */
function indexOf(target: EventTarget | null): number | null {
  const index =
    target instanceof Element ? target.closest("[data-length]")?.getAttribute("data-length") : null;
  return typeof index === "string" ? Number(index) : null;
}

function light(index: number | null): void {
  for (const element of figure.querySelectorAll("[data-length]")) {
    element.classList.toggle("lit", indexOf(element) === index);
  }
  const text = index === null ? "Point at a length to see which marks measure it." : describe(index);
  byId("length-row").textContent = text;
}

figure.addEventListener("pointerover", ({ target }) => {
  light(indexOf(target) ?? indexOf(document.activeElement));
});
figure.addEventListener("pointerleave", () => {
  light(indexOf(document.activeElement));
});
list.addEventListener("focusin", ({ target }) => {
  for (const element of buttons) {
    element.tabIndex = element === target ? 0 : -1;
  }
  light(indexOf(target));
});
list.addEventListener("focusout", () => {
  light(null);
});
list.addEventListener("keydown", (event) => {
  const index = indexOf(event.target) ?? 0;
  const targets: Partial<Record<string, number>> = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    Home: 0,
    End: buttons.length - 1,
  };
  const next = targets[event.key];
  if (next !== undefined) {
    event.preventDefault();
    buttons[next]?.focus();
  }
});
