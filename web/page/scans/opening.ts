// Makes a program of pictures, or adds them to the open one.

import type { Scan, ScannedLine } from "../../generated/reader";
import { inform, withdraw } from "../common/dom";
import { placed, shelve } from "../programs/catalogue";
import { listing } from "../store/records";
import * as store from "../store/store";
import type { Workbench } from "../workbench";
import { numberOf } from "./places";
import { readPictures } from "./reading";

/** The pages of one listing. If the person has gone on to other work meanwhile, it waits in Programs. */
export async function openPictures(workbench: Workbench, files: File[]): Promise<void> {
  const before = workbench.spectrum.program;
  const { text, scan } = await readPictures(files);
  const program = placed(listing(0, files[0]?.name.replace(/\.\w+$/, "") ?? "", text));
  void store.set("scan", program.id, scan);
  if (workbench.spectrum.program.id !== before.id || workbench.spectrum.program.changed !== before.changed) {
    shelve(program, "write");
    inform("opening", `${program.name} has been read, and is in Programs.`);
    return;
  }
  const opening = workbench.open(program, "write");
  if (/^#(doubt|unread|aside) /m.test(text)) {
    workbench.writing.editor.focus();
  }
  await opening;
  // A first reading often has errors, and the editor lists them.
  withdraw("failure");
}

/** The later scan's numbers for its pictures and shapes go on from the earlier one's. */
function joined(first: Scan, next: Scan): Scan {
  const shapes = first.lines.flatMap(({ cells }) => cells).reduce((most, cell) => Math.max(most, cell[7]), 0);
  const moved = ({ text, cells }: ScannedLine): ScannedLine => ({
    text,
    cells: cells.map(([from, to, picture, x, y, width, height, likeness]) => [from, to, picture + first.pictures.length, x, y, width, height, likeness && likeness + shapes]),
  });
  return { pictures: [...first.pictures, ...next.pictures], lines: [...first.lines, ...next.lines.map(moved)] };
}

/** A line whose number is in use is set aside, so that it replaces nothing. */
function withoutClashes(page: string, old: string): string {
  const [used, numbers] = [new Set(old.split("\n").map(numberOf)), page.split("\n").flatMap((row) => numberOf(row) ?? [])];
  if (2 * numbers.filter((number) => used.has(number)).length > numbers.length) {
    throw new Error("The page has not been added, since the listing has most of its line numbers already.");
  }
  return page.replace(/^(?:#doubt .*\n)*(\d+) (.*)/gm, (rows, number, rest) => (used.has(number) ? `#aside ${number} ${rest}` : rows));
}

/** They are read in the listing's dialect, and go after its last line. */
export async function addPages({ spectrum, writing }: Workbench, files: File[]): Promise<void> {
  const { id, name } = spectrum.program;
  const { text, scan } = await readPictures(files, /^#dialect (\w+)/m.exec(writing.text())?.[1] ?? "sinclair");
  const first = store.get("scan", id);
  if (spectrum.program.id !== id || !first) {
    throw new Error(`The page has not been added, since ${name} is no longer open.`);
  }
  const [directive = ""] = /^#(?:dialect|notation) .*\n/.exec(text) ?? [];
  const old = writing.text().replace(/\n?$/, "\n");
  const added = withoutClashes(text.slice(directive.length), old);
  const start = (old.includes(directive) ? "" : directive) + old;
  void store.set("scan", id, joined(first, scan));
  writing.editor.rewrite(start + added);
  writing.editor.goTo(start.length);
}
