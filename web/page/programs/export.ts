// One HTML file that has the player, the Spectrum and a program in it.

import { toBase64, toJson } from "../common/bytes";
import { element } from "../common/dom";
import type { StoredProgram } from "../store/records";

/** The attributes of an exported page's body. */
export type Cargo = Record<"module" | "program", string>;

async function fetched(file: string): Promise<Response> {
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok) {
    throw new Error(`${file} cannot be fetched, so nothing can be exported.`);
  }
  return response;
}

export async function exported(program: StoredProgram, permission: Node): Promise<string> {
  const [script, style, module] = await Promise.all([fetched("player.js"), fetched("style.css"), fetched("typein.wasm.xz")]);
  const page = document.implementation.createHTMLDocument(program.name);
  page.documentElement.lang = "en";
  page.head.prepend(element("meta", { charset: "utf-8" }));
  page.head.append(element("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }), element("style", {}, await style.text()));
  page.body.append(element("main", {}, element("section", { id: "spectrum" })), element("div", { id: "notices", role: "alert" }), permission.cloneNode(true));
  const cargo: Cargo = {
    module: toBase64(new Uint8Array(await module.arrayBuffer())),
    program: toJson({ ...program, changed: undefined }),
  };
  Object.assign(page.body.dataset, cargo, { view: "play" });
  page.body.append(element("script", {}, await script.text()));
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}
