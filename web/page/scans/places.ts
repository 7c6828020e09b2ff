// Finds where the listing's text, as it is now, was read from.

import { diff } from "@codemirror/merge";
import { ChangeSet, type Line, type Text } from "@codemirror/state";
import type { Scan, ScannedLine } from "../../generated/reader";

export interface Area {
  picture: number;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Cell extends Area {
  /** What it was read as. */
  read: string;
  likeness: number;
  /** Its place in the document, and what is there now. */
  from: number;
  to: number;
  now: string;
}

export interface Correction {
  likeness: number;
  read: string;
  now: string;
}

/** One character, or the escape for one. */
const SYMBOL = /^(?:[^\\]|\\[a-u\\]|\\[ '.:]{2})$/iu;
/** A line that was not read is shown the place after the nearest one that was, within so many rows. */
const REACH = 10;

export function numberOf(text: string): string | undefined {
  return /^\s*(\d+)/.exec(text)?.[1];
}

export function areasOf({ cells }: ScannedLine): Area[] {
  return cells.map(([, , picture, x, y, width, height]) => ({ picture, x, y, width, height }));
}

/** All of them must be in one picture. */
export function around(areas: Area[]): Area {
  const [x, y] = [Math.min(...areas.map((area) => area.x)), Math.min(...areas.map((area) => area.y))];
  const [right, bottom] = [Math.max(...areas.map((area) => area.x + area.width)), Math.max(...areas.map((area) => area.y + area.height))];
  return { picture: areas[0]?.picture ?? 0, x, y, width: right - x, height: bottom - y };
}

function cellsOf(line: ScannedLine, row: Line): Cell[] {
  const edits = diff(line.text, row.text).map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: row.text.slice(fromB, toB) }));
  const changes = ChangeSet.of(edits, line.text.length);
  return line.cells.map(([start, end, picture, x, y, width, height, likeness]) => {
    const from = changes.mapPos(start, 1);
    const to = Math.max(from, changes.mapPos(end, -1));
    return { picture, x, y, width, height, likeness, read: line.text.slice(start, end), from: row.from + from, to: row.from + to, now: row.text.slice(from, to) };
  });
}

export class Places {
  private readonly indexes = new Map<string | undefined, number>();

  constructor(readonly scan: Scan) {
    scan.lines.forEach(({ text }, index) => this.indexes.set(text, index).set(numberOf(text) ?? text, index));
  }

  private indexOf({ text }: Line): number | undefined {
    return this.indexes.get(text) ?? this.indexes.get(`#aside ${text}`) ?? this.indexes.get(text.replace(/^#aside /, "")) ?? this.indexes.get(numberOf(text));
  }

  private lineOf(doc: Text, row: Line): ScannedLine | undefined {
    for (let above = 0; above < Math.min(REACH, row.number); above += 1) {
      const index = this.indexOf(doc.line(row.number - above));
      if (index !== undefined) {
        return this.scan.lines[index + Math.sign(above)];
      }
    }
    return row.number <= REACH ? this.scan.lines[0] : undefined;
  }

  /** Of the row that has this place. A `#doubt` stands for the line below it. */
  cellsAt(doc: Text, place: number): Cell[] {
    let row = doc.lineAt(place);
    while (row.text.startsWith("#doubt ") && row.number < doc.lines) {
      row = doc.line(row.number + 1);
    }
    const line = row.text.startsWith("#") && this.indexOf(row) === undefined ? undefined : this.lineOf(doc, row);
    return line ? cellsOf(line, row) : [];
  }

  /** If a character that ends here has taken the place of the one that was read. */
  correctionAt(doc: Text, place: number): Correction | undefined {
    return this.cellsAt(doc, place).find(({ to, likeness, read, now }) => to === place && likeness > 0 && now !== read && SYMBOL.test(now));
  }

  /** Those that look the same, and still say what was read. */
  alike(doc: Text, { likeness, read }: Correction): Cell[] {
    const rows = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
    return rows.flatMap((row) => {
      const line = this.scan.lines[this.indexOf(row) ?? -1];
      const cells = line?.cells.some((cell) => cell.at(-1) === likeness) ? cellsOf(line, row) : [];
      return cells.filter((cell) => cell.likeness === likeness && cell.now === read);
    });
  }
}
