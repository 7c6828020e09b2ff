// A listing's options are its directives, so that they go wherever it does.

import type { Switch } from "../../generated/typein";
import { element } from "../common/dom";
import type { Editor } from "./editor";

/** Each directive's label, and what it means to have none. */
const LABELS: Record<string, [string, string]> = {
  "#dialect": ["Dialect", "automatic"],
  "#model": ["Model", "automatic"],
  "#caps": ["CAPS LOCK", "automatic"],
  "#notation": ["Notation", "automatic"],
  "#edition": ["Edition", "automatic"],
  "#columns": ["Columns", "usual (32)"],
};

function lineOf(directive: string): RegExp {
  return new RegExp(`^[ \\t]*${directive}[ \\t]+(\\S+)[ \\t]*(?:#.*)?(?:\\n|$)`, "im");
}

/** With no value, the directive is taken out. */
export function withDirective(text: string, directive: string, value: string): string {
  const line = value && `${directive} ${value}\n`;
  return lineOf(directive).test(text) ? text.replace(lineOf(directive), line) : line + text;
}

export class Options {
  private readonly choices: [Switch, HTMLSelectElement, HTMLElement][];

  constructor(place: HTMLElement, switches: Switch[], private readonly editor: Editor) {
    this.choices = switches.map((each) => {
      const [label = each.directive, none = ""] = LABELS[each.directive] ?? [];
      const select = element("select", { "aria-label": label }, element("option", { value: "" }, none), ...each.values.map(([name = ""]) => element("option", {}, name)));
      select.addEventListener("change", () => editor.rewrite(withDirective(editor.text(), each.directive, select.value)));
      return [each, select, element("label", {}, label, select)];
    });
    place.append(...this.choices.map(([, , label]) => label));
    this.follow();
  }

  follow(): void {
    const text = this.editor.text();
    let chosenDialect = "sinclair";
    for (const [{ directive, values, dialect }, select, label] of this.choices) {
      const written = lineOf(directive).exec(text)?.[1]?.toLowerCase() ?? "";
      select.value = values.find((names) => names.includes(written))?.[0] ?? "";
      chosenDialect = (directive === "#dialect" && select.value) || chosenDialect;
      // Timex BASIC is written as Sinclair's is.
      label.hidden = dialect !== undefined && dialect !== chosenDialect.replace("timex", "sinclair");
    }
  }
}
