// One HTML file that has the player, the Spectrum and a program in it.

import { packed, toBase64 } from "./bytes";
import { withoutExtension } from "./listing";
import type { Program } from "./protocol";

/** The attributes of an exported page's body. */
export type Cargo = Record<"module" | "name" | "program" | "dialect" | "caps", string>;

async function fetched(file: string): Promise<Response> {
  const response = await fetch(file);
  if (!response.ok) {
    throw new Error(`${file} cannot be fetched, so nothing can be exported.`);
  }
  return response;
}

export async function exported(program: Program, notice: Node): Promise<string> {
  const [script, style, module] = await Promise.all([fetched("player.js"), fetched("style.css"), fetched("typein_bg.wasm")]);
  const page = document.implementation.createHTMLDocument(withoutExtension(program.name));
  const add = (parent: Element, tag: string, attributes: Record<string, string>, text = ""): Element => {
    const added = parent.appendChild(page.createElement(tag));
    Object.entries(attributes).forEach(([name, value]) => added.setAttribute(name, value));
    added.textContent = text;
    return added;
  };
  page.documentElement.lang = "en";
  page.head.prepend(add(page.head, "meta", { charset: "utf-8" }));
  add(page.head, "meta", { name: "viewport", content: "width=device-width, initial-scale=1" });
  add(page.head, "style", {}, await style.text());
  add(page.body, "div", { id: "notices", role: "alert" });
  add(page.body, "main", { id: "spectrum", class: "alone" });
  page.body.append(notice.cloneNode(true));
  const cargo: Cargo = {
    module: toBase64(await packed(new Uint8Array(await module.arrayBuffer()))),
    name: program.name,
    program: toBase64(program.bytes),
    dialect: program.isMicrosoft ? "microsoft" : "sinclair",
    caps: String(program.hasCapsLock),
  };
  Object.assign(page.body.dataset, cargo);
  add(page.body, "script", {}, await script.text());
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}
