// Asks for files. Python reads them, and says what it found, before anything is replaced.
const MAX_BYTES = 20 * 2 ** 20;
const NEEDS_SERVER =
  "Reading a data file needs pandas, which runs only on the NeuroStep server. Here, type or paste your data into the page's own boxes.";

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: String(reader.result).split(",").at(-1) });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export class FileDialog {
  title = element("h2", { id: "site-dialog-title" });
  input = element("input", { type: "file", ariaLabel: "Choose a file", onchange: () => this.#read() });
  said = element("div", { role: "status" });
  accept = element("button", { className: "ns-primary", onclick: () => this.#end("accept") });
  cancel = element("button", { onclick: () => this.#end("cancel") }, "Cancel");
  buttons = element("div", { className: "ns-tools" }, this.accept, this.cancel);
  root = element("dialog", { className: "ns site-dialog" }, this.title, this.input, this.said, this.buttons);

  constructor(tell) {
    this.tell = tell;
    this.root.setAttribute("role", "dialog"); // the player leaves the keys to an element with this role
    this.root.setAttribute("aria-labelledby", this.title.id);
    this.root.addEventListener("cancel", () => this.#end("cancel"));
    document.body.append(this.root);
  }

  #end(end) {
    this.accept.hidden = true;
    this.tell({ end });
  }

  async #read() {
    const files = [...this.input.files];
    this.#say({
      errors: files
        .filter(({ size }) => size > MAX_BYTES)
        .map(({ name }) => `${name} is larger than the limit of 20 MB.`),
    });
    if (files.every(({ size }) => size <= MAX_BYTES)) this.tell({ files: await Promise.all(files.map(encoded)) });
  }

  #say({ notes = [], errors = [], can_accept: canAccept = false }) {
    const alerts = errors.map((text) => element("p", { className: "ns-alert" }, text));
    this.said.replaceChildren(...alerts, ...notes.map((text) => element("p", {}, text)));
    this.accept.hidden = !canAccept;
  }

  show(dialog) {
    if (!dialog) return this.root.close();
    if (dialog.notes) this.#say(dialog);
    if (this.root.open) return;
    this.title.textContent = dialog.title;
    this.accept.textContent = dialog.button;
    Object.assign(this.input, { value: "", multiple: dialog.several, hidden: dialog.is_data });
    this.#say({ notes: dialog.is_data ? [NEEDS_SERVER] : [] });
    this.root.showModal();
  }
}
