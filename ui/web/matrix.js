// The matrix editor: a grid of text boxes. Python reads the numbers.
import { html, plainText, setLabel } from "./dom.js";

const MOVES = { ArrowUp: -1, ArrowDown: 1, Enter: 1 };

export class MatrixEditor {
  root = html("div", { class: "ns ns-matrix" });

  constructor(channel) {
    this.channel = channel;
  }

  update({ label, cells, rows, columns, grow, refused, locked }) {
    const shape = JSON.stringify([label, cells.map((row) => row.length), rows, columns, grow]);
    if (shape !== this.shape) this.#build(label, cells, rows, columns, grow);
    this.shape = shape;
    for (const control of this.root.querySelectorAll("input, button")) control.disabled = locked;
    if (this.channel.waiting) return;
    this.inputs.forEach((row, i) => row.forEach((input, j) => {
      // Refused text stays to be corrected, and so does text that is being typed.
      const invalid = refused && input === this.lastEdited;
      input.setAttribute("aria-invalid", invalid);
      if (invalid || input.typing || input.value === cells[i][j]) return;
      input.value = cells[i][j];
      if (input === document.activeElement) input.select();
    }));
  }

  #build(label, cells, rows, columns, grow) {
    const focused = this.root.contains(document.activeElement) && document.activeElement.getAttribute("aria-label");
    const name = (headings, index, word) => plainText(headings[index]) || `${word} ${index + 1}`;
    this.inputs = cells.map((row, i) => row.map((text, j) =>
      this.#input(text, i, j, [label, cells.length > 1 && name(rows, i, "row"), name(columns, j, "column")].filter(Boolean).join(", "))));
    const heading = (text, scope) => setLabel(html("th", { scope }), text);
    const table = html("table", {},
      columns.length && html("tr", {}, rows.length && html("td"), ...columns.map((text) => heading(text, "col"))),
      ...this.inputs.map((row, i) => html("tr", {}, rows.length && heading(rows[i], "row"), ...row.map((input) => html("td", {}, input)))));
    const resizers = grow.flatMap((axis) => [["Add", "+", 1], ["Remove", "−", -1]].map(([verb, sign, change]) =>
      html("button", { type: "button", "aria-label": `${verb} a ${axis}: ${label}`, onclick: () => this.channel.send({ action: "resize", [axis]: change }) }, `${sign} ${axis}`)));
    this.root.replaceChildren(html("p", {}, label), html("div", { class: "ns-cells" }, table), html("div", { class: "ns-tools" }, ...resizers));
    [...this.root.querySelectorAll("[aria-label]")].find((element) => element.getAttribute("aria-label") === focused)?.focus();
  }

  #input(value, row, column, name) {
    const commit = (texts) => {
      input.typing = false;
      this.lastEdited = input;
      this.channel.send({ action: "set", row, column, texts });
    };
    const input = html("input", {
      value, "aria-label": name, autocomplete: "off", spellcheck: "false",
      onfocus: () => input.select(),
      oninput: () => (input.typing = true),
      onblur: () => input.typing && commit([[input.value]]),
      onkeydown: (event) => {
        if (!MOVES[event.key]) return;
        event.preventDefault();
        if (input.typing) commit([[input.value]]);
        this.inputs[row + MOVES[event.key]]?.[column].focus();
      },
      onpaste: (event) => {
        const lines = event.clipboardData.getData("text").split(/[\r\n]+/).filter((line) => line.trim());
        const texts = lines.map((line) => (line.includes("\t") ? line.split("\t") : line.trim().split(/\s*;\s*|,?\s+/)));
        if (texts.flat().length < 2) return;
        event.preventDefault();
        commit(texts);
      },
    });
    return input;
  }
}
