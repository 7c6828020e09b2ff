// Usage: node manual.js SITE
//
// Writes each page of the manual into the site, as HTML.

import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { Marked } from "marked";

const DOCS = new URL("../docs/", import.meta.url);
const FIRST = ["web", "games", "writing-basic", "notation", "checking", "microsoft-basic"];
const folder = `${process.argv[2]}/manual`;

const names = readdirSync(DOCS).filter((file) => file.endsWith(".md")).map((file) => file.slice(0, -".md".length));
const pages = [...new Set([...FIRST, ...names])].map((name) => {
  const text = readFileSync(new URL(`${name}.md`, DOCS), "utf8");
  return { name, text, title: /^# (.*)/.exec(text)[1] };
});

const markdown = new Marked({
  renderer: {
    // A heading has the anchor that GitHub would give it.
    heading({ tokens, depth, text }) {
      const id = text.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    // The rest of the repository is not in the site.
    link({ href, tokens }) {
      const words = this.parser.parseInline(tokens);
      return href.startsWith("../") ? words : `<a href="${href.replace(/^([\w-]+)\.md/, "$1.html")}">${words}</a>`;
    },
  },
});

mkdirSync(folder, { recursive: true });
cpSync(new URL("pictures", DOCS), `${folder}/pictures`, { recursive: true });
for (const { name, text, title } of pages) {
  const links = pages.map((page) => `<a href="${page.name}.html"${page.name === name ? ' aria-current="page"' : ""}>${page.title}</a>`);
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} - typein</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="../manual.css">
<header id="top"><h1><a href="..">typein</a></h1>Manual</header>
<div class="manual"><nav>${links.join("")}</nav><main>${markdown.parse(text)}</main></div>
`;
  writeFileSync(`${folder}/${name}.html`, html);
}
