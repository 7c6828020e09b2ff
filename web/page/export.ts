// One HTML file that has the player, the Spectrum and a program in it.

import { packed, toBase64 } from "./bytes";
import { element } from "./dom";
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
  page.documentElement.lang = "en";
  page.head.prepend(element("meta", { charset: "utf-8" }));
  page.head.append(element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }), element("style", {}, await style.text()));
  page.body.append(element("div", { id: "notices", role: "alert" }), element("main", { id: "spectrum", class: "alone" }), notice.cloneNode(true));
  const cargo: Cargo = {
    module: toBase64(await packed(new Uint8Array(await module.arrayBuffer()))),
    name: program.name,
    program: toBase64(program.bytes),
    dialect: program.isMicrosoft ? "microsoft" : "sinclair",
    caps: String(program.hasCapsLock),
  };
  Object.assign(page.body.dataset, cargo);
  page.body.append(element("script", {}, await script.text()));
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}
