// A list of controls as Python described it. A control keeps its element, and so its focus, for as long as it exists.
import { Checking } from "./checking.js";
import { div, html, placeAt } from "./dom.js";
import { Grid } from "./grid.js";
import { Pictures } from "./pictures.js";
import { Share, StorageNote } from "./share.js";
import { SymbolChoice } from "./symbol_choice.js";
import { isMultiline, WIDGETS, Widget } from "./widgets.js";

const FOCUS_ORDER = ['[aria-invalid="true"]', ":checked:not(option)", "input, textarea, select, button, summary, a"];

// The part of a control that should get the focus.
export const focusTarget = (root) => FOCUS_ORDER.map((selector) => root?.querySelector(selector)).find(Boolean);

export class ControlList {
  widgets = new Map();

  constructor(page, className = "ns-column") {
    this.page = page;
    this.root = div(className);
  }

  /** @param {Payload.Control[]} specs */
  show(specs = []) {
    const keys = specs.map((spec) => `${spec.type} ${isMultiline(spec)} ${spec.name}`);
    const before = [...this.root.children];
    const focused = before.findIndex((child) => child.contains(document.activeElement));
    for (const [key, widget] of this.widgets) if (!keys.includes(key) && this.widgets.delete(key)) widget.root.remove();
    for (const [index, spec] of specs.entries()) {
      const widget = this.widgets.get(keys[index]) ?? new TYPES[spec.type](this.page, spec);
      this.widgets.set(keys[index], widget);
      placeAt(this.root, index, widget.root);
      widget.update(spec);
    }
    if (focused < 0 || before[focused].isConnected) return;
    // The focus goes to the control that took the place of the one that had it.
    focusTarget(this.root.children[focused] ?? this.root.lastChild)?.focus({ preventScroll: true });
  }

  find(name) {
    for (const widget of this.widgets.values()) {
      const found = widget.name === name ? widget : widget.list?.find(name);
      if (found) return found;
    }
    return null;
  }
}

class Group extends Widget {
  list = new ControlList(this.page, this.spec.type === "row" ? "ns-side-by-side" : "ns-column");
  root = this.list.root;

  /** @param {Payload.Group} spec */
  show({ children }) {
    this.list.show(children);
  }
}

class Fold extends Widget {
  list = new ControlList(this.page);
  label = html("summary", {
    onclick: (event) => {
      event.preventDefault();
      this.setOpen(!this.root.open);
    },
  });
  root = html("details", { class: "ns-fold", "data-control": this.name }, this.label, this.list.root);

  setOpen(open) {
    if (open !== this.root.open) this.send({ open });
    this.root.open = open;
  }

  /** @param {Payload.Fold} spec */
  show({ open, children }) {
    if (!this.isWaiting) this.root.open = open;
    this.list.show(children);
  }
}

/** @type {Record<Payload.Control["type"], typeof Widget>} */
const TYPES = {
  ...WIDGETS,
  grid: Grid,
  pictures: Pictures,
  symbols: SymbolChoice,
  row: Group,
  column: Group,
  fold: Fold,
  checking: Checking,
  share: Share,
  storage: StorageNote,
};
