// Asks for files. Python reads them, and says what it found, before anything is replaced.
const MAX_BYTES = 20 * 2 ** 20;
const PAUSE_MS = 400;
const NEEDS_SERVER =
  "A table of rows and columns can be read here only on the NeuroStep server. Paste numbers into the page's own boxes instead, and write a graph as A -> B.";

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
  input = element("input", {
    type: "file",
    ariaLabel: "Choose a file",
    onchange: () => this.#read([...this.input.files]),
  });
  pasted = element("textarea", { rows: 6, ariaLabel: "Or paste here", oninput: () => this.#readPasted() });
  said = element("div", { role: "status" });
  accept = element("button", { className: "ns-primary", onclick: () => this.#end("accept") });
  cancel = element("button", { onclick: () => this.#end("cancel") }, "Cancel");
  buttons = element("div", { className: "ns-tools" }, this.accept, this.cancel);
  root = element(
    "dialog",
    { className: "ns site-dialog" },
    this.title,
    this.input,
    this.pasted,
    this.said,
    this.buttons,
  );

  constructor(tell) {
    this.tell = tell;
    this.root.setAttribute("role", "dialog"); // the player leaves the keys to an element with this role
    this.root.setAttribute("aria-labelledby", this.title.id);
    this.root.addEventListener("cancel", () => this.#end("cancel"));
    document.body.append(this.root);
  }

  #end(end) {
    this.accept.hidden = true;
    clearTimeout(this.timer);
    this.tell({ end });
  }

  // The old text can no longer be accepted. The new one is read when typing pauses.
  #readPasted() {
    this.accept.hidden = true;
    this.input.value = "";
    clearTimeout(this.timer);
    const read = () => this.pasted.value.trim() && this.#read([new File([this.pasted.value], "pasted text")]);
    this.timer = setTimeout(read, PAUSE_MS);
  }

  async #read(files) {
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
    Object.assign(this.input, { value: "", multiple: dialog.several });
    Object.assign(this.pasted, { value: "", placeholder: dialog.example ?? "", hidden: !dialog.example });
    this.#say({ notes: dialog.example ? [NEEDS_SERVER] : [] });
    this.root.showModal();
  }
}
