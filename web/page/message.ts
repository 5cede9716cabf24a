// The library's messages name flags. The page shows each as the label of its control, and leads there.

import { type Control, controlOf, isOffered, labelOf, reveal } from "./controls";
import { make } from "./dom";

/** A quotation, which may hold anything that the user wrote, or a flag. */
const SPECIAL = /(`[^`]*`|--[a-z]+(?:-[a-z]+)*)/;

/** Every second piece is special. */
function pieces(message: string): { text: string; isSpecial: boolean }[] {
  return message.split(SPECIAL).map((text, index) => ({ text, isSpecial: index % 2 === 1 }));
}

function controlNamedBy(piece: string): Control | undefined {
  return piece.startsWith("--") ? controlOf(piece.slice("--".length)) : undefined;
}

/** The controls that the message names and the task takes, in its order. */
export function controlsIn(message: string): Control[] {
  const controls: Control[] = [];
  for (const { text, isSpecial } of pieces(message)) {
    const control = isSpecial ? controlNamedBy(text) : undefined;
    if (control && isOffered(control)) {
      controls.push(control);
    }
  }
  return controls;
}

export function spell(message: string): (Node | string)[] {
  const sentence = message.charAt(0).toUpperCase() + message.slice(1);
  return pieces(sentence).map(({ text, isSpecial }) => (isSpecial ? spellSpecial(text) : text));
}

function spellSpecial(text: string): Node | string {
  const control = controlNamedBy(text);
  if (!control) {
    return make("code", text.replaceAll("`", ""));
  }
  const label = `“${labelOf(control)}”`;
  if (!isOffered(control)) {
    return label;
  }
  const link = make("a", label);
  link.href = `#${control.id}`;
  link.onclick = (event) => {
    // The address holds the question, and must keep it.
    event.preventDefault();
    reveal(control);
    control.focus();
  };
  return link;
}
