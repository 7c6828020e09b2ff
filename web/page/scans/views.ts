// Parts of a scan's pictures, as elements.

import type { Scan } from "../../generated/reader";
import { element } from "../common/dom";
import type { Area } from "./places";

function percent(part: number, whole: number): string {
  return `${(100 * part) / whole}%`;
}

function within(area: Area, frame: Area): string {
  return `left: ${percent(area.x - frame.x, frame.width)}; top: ${percent(area.y - frame.y, frame.height)}; width: ${percent(area.width, frame.width)}; height: ${percent(area.height, frame.height)}`;
}

export class Views {
  private readonly addresses: string[];

  constructor(private readonly scan: Scan) {
    this.addresses = scan.pictures.map(({ png }) => URL.createObjectURL(new Blob([png], { type: "image/png" })));
  }

  release(): void {
    this.addresses.forEach((address) => URL.revokeObjectURL(address));
  }

  whole(picture: number): Area {
    const { width = 1, height = 1 } = this.scan.pictures[picture] ?? {};
    return { picture, x: 0, y: 0, width, height };
  }

  /** It takes the width that it is given, and keeps the frame's shape. */
  of(frame: Area, marks: Area[], label: string): HTMLElement {
    const image = element("i", { style: `${within(this.whole(frame.picture), frame)}; background-image: url(${this.addresses[frame.picture]})` });
    const attributes = { class: "scanned", role: "img", "aria-label": label, style: `aspect-ratio: ${frame.width} / ${frame.height}` };
    return element("span", attributes, image, ...marks.map((mark) => element("mark", { style: within(mark, frame) })));
  }
}
