// Makes elements. A string only ever becomes text.

import type { Bytes } from "../../generated/typein";

type Attributes = Record<string, string>;
type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes = {}, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** A new notice takes the place of the last on its topic. Each is withdrawn when its cause goes. */
export type Topic = "failure" | "opening" | "reading" | "link" | "store" | "browser";

export function withdraw(...topics: Topic[]): void {
  topics.forEach((topic) => byId("notices").querySelector(`[data-topic=${topic}]`)?.remove());
}

export function inform(topic: Topic, ...parts: Child[]): HTMLElement {
  const close = button("×", () => withdraw(topic), { "aria-label": "Close the notice" });
  const notice = element("p", { "data-topic": topic }, element("span", {}, ...parts), close);
  close.addEventListener("mousedown", (event) => event.preventDefault());
  withdraw(topic);
  byId("notices").append(notice);
  return notice;
}

export function complain(topic: Topic, message: string): void {
  if (byId("notices").querySelector(`[data-topic=${topic}] span`)?.textContent !== message) {
    inform(topic, message).classList.add("trouble");
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whatever goes wrong is told to the person. */
export function guarded<Values extends unknown[]>(work: (...values: Values) => unknown): (...values: Values) => Promise<void> {
  return async (...values) => {
    try {
      await work(...values);
    } catch (error) {
      complain("failure", messageOf(error));
    }
  };
}

export function button(label: Child | Child[], work: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", guarded(work));
  return made;
}

export function picture(png: Bytes, alt = ""): HTMLImageElement {
  const image = element("img", { src: URL.createObjectURL(new Blob([png], { type: "image/png" })), alt });
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return image;
}

export function download(name: string, contents: Bytes | string): void {
  const TIME_TO_START = 60_000;
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_START);
}

/** A phone opens its camera for these. */
export const PICTURES = { accept: "image/*", capture: "environment" };

export function chooseFiles(take: (files: File[]) => unknown, kinds: Attributes = {}): void {
  const chooser = element("input", { type: "file", multiple: "", hidden: "", id: "chooser", ...kinds });
  chooser.addEventListener("change", guarded(() => take([...(chooser.files ?? [])])));
  // Safari forgets a chooser that is not in the page.
  byId("chooser")?.remove();
  document.body.append(chooser);
  chooser.click();
}

/** A box over the page. Esc, its button or a click outside closes it. */
export class Dialog {
  readonly frame: HTMLDialogElement;
  private readonly title = element("h2");
  private readonly body = element("div", { class: "body" });

  constructor(kind: string, private readonly onClose?: () => unknown) {
    const close = button("×", () => this.close(), { "aria-label": "Close" });
    this.frame = element("dialog", { class: kind }, element("header", {}, this.title, close), this.body);
    this.frame.addEventListener("click", ({ target }) => target === this.frame && this.close());
    document.body.append(this.frame);
  }

  /** The browser's own event comes a frame later, which may be after the next key. */
  close(): void {
    this.frame.close();
    this.onClose?.();
  }

  show(title: string, ...contents: Child[]): void {
    this.title.textContent = this.frame.ariaLabel = title;
    this.body.replaceChildren(...contents);
    if (!this.frame.open) {
      this.frame.showModal();
    }
  }
}
