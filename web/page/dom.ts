// Makes elements. A string only ever becomes text.

import type { Bytes } from "./protocol";

type Attributes = Record<string, string>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** Whatever goes wrong is told to the person. */
export function guarded<Values extends unknown[]>(work: (...values: Values) => unknown): (...values: Values) => Promise<void> {
  return async (...values) => {
    try {
      await work(...values);
    } catch (error) {
      complain(error instanceof Error ? error.message : String(error));
    }
  };
}

export function button(label: string, work: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", guarded(work));
  return made;
}

function showNotice(kind: string, ...parts: (Node | string)[]): void {
  const notice = element("p", { class: kind }, element("span", {}, ...parts));
  notice.append(button("Close", () => notice.remove()));
  const shown = byId("notices").querySelector(`.${kind}`);
  if (shown?.textContent !== notice.textContent || parts.length > 1) {
    shown?.remove();
    byId("notices").append(notice);
  }
}

/** It stays until it is closed, or another takes its place. */
export function complain(message: string): void {
  showNotice("trouble", message);
}

export function inform(...parts: (Node | string)[]): void {
  showNotice("note", ...parts);
}

export function linkTo(name: string, contents: Bytes | string, ...children: (Node | string)[]): HTMLAnchorElement {
  const type = name.endsWith(".png") ? "image/png" : "application/octet-stream";
  return element("a", { href: URL.createObjectURL(new Blob([contents], { type })), download: name }, ...children);
}

export function download(name: string, contents: Bytes | string): void {
  const TIME_TO_START = 60_000;
  const link = linkTo(name, contents);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_START);
}
