// What stands at the fields of the form: what was read, the notes, and an error.

import type { Answer } from "./answer";
import { reveal } from "./controls";
import { byId, fill, make } from "./dom";
import { input, offerColumns } from "./form";
import { controlsIn, spell } from "./message";
import type { Refusal } from "./protocol";

const error = byId("error");
/** A list that is open would close if its choices were replaced, and a link would lose the focus. */
let shown = "";

export function showFeedback({ headings, read, notes, refusal }: Answer): void {
  const feedback = JSON.stringify([headings, read, notes, refusal]);
  if (feedback === shown) {
    return;
  }
  shown = feedback;
  offerColumns(headings);
  fill("read", read === null ? [] : [read]);
  fill(
    "notes",
    notes.map((note) => make("li", ...spell(note))),
  );
  showRefusal(refusal);
}

/** The error stands at the input if it arose there, and otherwise at the first control that it names. */
function showRefusal(refusal: Refusal | null): void {
  for (const field of document.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
  if (refusal === null) {
    fill("error", []);
    return;
  }
  const named = controlsIn(refusal.message);
  named.forEach(reveal);
  const field = refusal.isInInput ? input : (named[0] ?? input);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", error.id);
  field.closest(".field")?.append(error);
  // At its own field, a message need not start with that field's name.
  fill("error", spell(refusal.message.replace(new RegExp(`^--${field.name}: `), "")));
}
