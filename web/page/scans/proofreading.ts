// All that the editor shows of the pictures that its listing was read from.

import type { Extension } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import type { Scan } from "../../generated/reader";
import { Dialog, button, byId, element, guarded } from "../common/dom";
import { doubts, nextDoubt, selectedDoubt, settle } from "../writing/doubts";
import { type Cell, type Correction, Places, areasOf, around } from "./places";
import { catchUp, stripOf, underCaret } from "./strip";
import { Views } from "./views";

/** On each side of a character, in the list of those that are alike. */
const NEIGHBOURS = 3;

function named(text: string): Node | string {
  return text.trim() ? element("code", {}, text) : text ? "a space" : "nothing";
}

export class Proofreading {
  private readonly strip = element("div", { class: "strip" });
  private readonly dialog = new Dialog("scan", () => this.view?.focus());
  private readonly opener = byId("scan-tools");
  private scan?: { places: Places; views: Views };
  private view?: EditorView;
  private offer?: Correction;
  readonly extension: Extension = [underCaret(this.strip, () => !byId("doubts").hidden), EditorView.updateListener.of((update) => this.follow(update))];

  constructor() {
    [this.strip, byId("doubts")].forEach((each) => each.addEventListener("mousedown", (event) => event.preventDefault()));
    // The drawer opens or shuts after this.
    this.opener.addEventListener("click", () => requestAnimationFrame(() => this.view?.dispatch({ effects: catchUp.of(null) })));
    byId("next-doubt").addEventListener("click", () => this.view && nextDoubt(this.view));
    byId("whole-scan").addEventListener("click", guarded(() => this.showWhole()));
  }

  show(scan?: Scan): void {
    if (scan !== this.scan?.places.scan) {
      this.scan?.views.release();
      this.scan = scan && { places: new Places(scan), views: new Views(scan) };
      this.opener.hidden = byId("doubts").hidden = !scan;
      this.opener.ariaExpanded = String(Boolean(scan));
    }
    this.offer = undefined;
    this.view?.dispatch({ effects: catchUp.of(null) });
  }

  private follow({ view, state, changes, transactions, geometryChanged, heightChanged }: ViewUpdate): void {
    this.view = view;
    const ends: number[] = [];
    changes.iterChanges((_from, _to, _start, end, text) => text.length > 0 && ends.push(end));
    // The offer stands while the person goes on to other doubts.
    if (ends.length > 0) {
      this.offer = ends.length === 1 ? this.scan?.places.correctionAt(state.doc, ends[0]!) : undefined;
    }
    if (transactions.length > 0 || (geometryChanged && !heightChanged)) {
      this.draw();
    }
  }

  private draw(): void {
    const { scan, view } = this;
    if (!scan || !view || byId("doubts").hidden) {
      return;
    }
    const { state } = view;
    const [count, { head }] = [state.field(doubts).length, state.selection.main];
    byId("doubt-count").textContent = count === 1 ? "1 doubt" : `${count || "No"} doubts`;
    byId("next-doubt").hidden = count === 0;
    const strip = stripOf(scan.places.cellsAt(state.doc, head), head, view.contentDOM.clientWidth);
    if (!strip) {
      this.strip.replaceChildren("This row is not in the picture.");
    } else {
      const picture = button(scan.views.of(strip.frame, [strip.cell], "This line in the picture"), () => this.showWhole(strip.cell), { title: "Show the whole picture" });
      this.strip.replaceChildren(picture, element("p", {}, ...this.choices(view), ...this.offerButton(view, scan.places)));
    }
  }

  private choices(view: EditorView): HTMLElement[] {
    const doubt = selectedDoubt(view.state);
    if (!doubt) {
      return [];
    }
    const { range, mark, other } = doubt;
    const read = range.from === mark?.to && range.to === range.from ? "right" : named(view.state.sliceDoc(range.from, range.to));
    const choices = [button(["It is ", read, element("kbd", {}, "Enter")], () => settle(view, doubt))];
    return other === undefined ? choices : [...choices, button(["It is ", named(other)], () => settle(view, doubt, other))];
  }

  private offerButton(view: EditorView, places: Places): HTMLElement[] {
    const { offer } = this;
    const cells = offer ? places.alike(view.state.doc, offer) : [];
    const label = offer ? [`Change ${cells.length} more like `, named(offer.read), " to ", named(offer.now)] : [];
    return offer && cells.length > 0 ? [button(label, () => this.showAlike(view, offer, cells), { class: "primary" })] : [];
  }

  /** Nothing is changed until the person has seen each place. */
  private showAlike(view: EditorView, { read, now }: Correction, cells: Cell[]): void {
    const { doc } = view.state;
    const ticks = cells.map(() => element("input", { type: "checkbox", checked: "" }));
    const entry = (cell: Cell, index: number): HTMLElement => {
      const frame = { ...cell, x: cell.x - NEIGHBOURS * cell.width, y: cell.y - cell.height / 4, width: (2 * NEIGHBOURS + 1) * cell.width, height: 1.5 * cell.height };
      return element("label", {}, this.scan!.views.of(frame, [cell], ""), ticks[index]!, `Line ${/\d+/.exec(doc.lineAt(cell.from).text)?.[0] ?? ""}`);
    };
    const change = (): void => {
      this.offer = undefined;
      this.dialog.close();
      // Another tab may have changed the text meanwhile.
      if (view.state.doc === doc) {
        view.dispatch({ changes: cells.filter((_, index) => ticks[index]?.checked).map(({ from, to }) => ({ from, to, insert: now })) });
      }
    };
    const confirm = button(["Change them to ", named(now)], change, { class: "primary", autofocus: "" });
    this.dialog.show(`More like this ${read}`, element("p", {}, "Untick any that are right. ", confirm), element("div", { class: "alike" }, ...cells.map(entry)));
  }

  private showWhole(cell?: Cell): void {
    const { places, views } = this.scan!;
    const areas = places.scan.lines.map(areasOf);
    const pictures = places.scan.pictures.map((_, picture) => {
      const lines = areas.map((line) => line.filter((area) => area.picture === picture)).filter((line) => line.length > 0);
      return views.of(views.whole(picture), lines.map(around), `Picture ${picture + 1}`);
    });
    this.dialog.show("The whole picture", element("p", {}, "What has been read is tinted. See that no line is left out."), ...pictures);
    pictures[cell?.picture ?? 0]?.scrollIntoView({ block: "nearest" });
  }
}
