// Finding and making elements. Text goes in as text, never as markup.

export function byId(id: string): HTMLElement;
export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new Error(`the page has no ${kind.name} #${id}`);
  }
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const element = make("button", text);
  element.type = "button";
  element.onclick = onClick;
  return element;
}

/** Fills an element, and hides it if there is nothing to show. */
export function fill(id: string, children: (Node | string)[]): void {
  const element = byId(id);
  element.replaceChildren(...children);
  element.hidden = children.length === 0;
}

/** The library escapes all text in its pictures. */
export function picture(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
