// Building elements. Text only ever enters as text nodes.
const SVG = "http://www.w3.org/2000/svg";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const scrollBehaviour = () => (reducedMotion.matches ? "auto" : "smooth");

// Sets attributes, and removes those that are false or missing. A name such as "onclick" adds a listener.
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === undefined || value === null || value === false) element.removeAttribute(name);
    else {
      // Setting the same value again would make the browser lay the element out again.
      const text = value === true ? "" : String(value);
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

function build(element, attributes, children) {
  set(element, attributes).append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);
export const div = (className, ...children) => html("div", { class: className }, ...children);
export const optionsOf = (pairs) => pairs.map(([value, text]) => html("option", { value }, text));

export function textButton(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

export function icon(path) {
  return svg("svg", { viewBox: "0 0 24 24", class: "ns-icon", "aria-hidden": "true" }, svg("path", { d: path }));
}

export function iconButton(name, path, onclick, attributes = {}) {
  return textButton(icon(path), onclick, { "aria-label": name, title: name, ...attributes });
}

/** @param {Payload.TextTable} content */
export function table({ title, columns, rows }) {
  const row = (tag, texts) => html("tr", {}, ...texts.map((text) => html(tag, {}, String(text))));
  const head = html("thead", {}, row("th", columns));
  const body = html("tbody", {}, ...rows.map((texts) => row("td", texts)));
  const content = html("table", {}, title && html("caption", {}, title), head, body);
  return html("div", { class: "ns-table", tabindex: 0 }, content); // a wide table is scrolled with the arrow keys
}

// Moving an element takes the focus from it, so one that is already in its place stays there.
export function placeAt(parent, index, child) {
  if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
}

// Like replaceChildren, but those that stay in the same order are not touched.
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

const lastValues = new WeakMap();

// True if the values differ from those of the last call for this element, which then needs drawing again.
export function isNew(element, ...values) {
  const before = lastValues.get(element);
  lastValues.set(element, JSON.stringify(values));
  return lastValues.get(element) !== before;
}

export const plainText = (label) => label?.$rich?.replace(/[_^]\{([^}]*)\}/g, "$1") ?? String(label ?? "");

// A label is plain text, or {$rich} with _{sub} and ^{super} scripts.
export function setLabel(element, label) {
  const text = label?.$rich ?? label ?? "";
  if (element.shownLabel === text) return element;
  element.shownLabel = text;
  if (label?.$rich === undefined) element.textContent = text;
  else element.replaceChildren(...withScripts(text, element.namespaceURI === SVG));
  return element;
}

function withScripts(richText, isSvg) {
  const pieces = richText.split(/([_^]\{[^}]*\})/).filter(Boolean);
  let shift = 0;
  return pieces.map((piece) => {
    const script = /^[_^]\{/.test(piece) ? piece[0] : "";
    const text = script ? piece.slice(2, -1) : piece;
    if (!isSvg) return script ? html(script === "_" ? "sub" : "sup", {}, text) : text;
    const scale = script ? 0.8 : 1;
    const before = shift;
    shift = { _: 0.26, "^": -0.36, "": 0 }[script];
    return svg("tspan", { dy: `${(shift - before) / scale}em`, "font-size": `${scale}em` }, text);
  });
}

const ruler = html("canvas").getContext("2d");

export function labelWidth(label, font) {
  ruler.font = font;
  return ruler.measureText(plainText(label)).width;
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
