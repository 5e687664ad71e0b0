// The browser's half of ui/host/navigation.py. It is a component of its own, so it can import nothing.
const PATIENCE_MS = 5000;
const REPEAT_MS = 500;

// The page and the parameters of a plain click on a link to another page of the app, or null.
export function destination(click, pages, within = ".ns-page") {
  const link = click.target.closest?.(`${within} a[href]:not([target], [download])`);
  const isPlain = !(click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey);
  // A frame keeps its work under the address that it was loaded with, so there a link loads the app again.
  if (!link || !isPlain || new URLSearchParams(location.search).has("embed")) return null;
  const { href, pathname, searchParams, hash } = new URL(link.href);
  const page = pathname.split("/").at(-1);
  if (!pages.includes(page) || href.split("?")[0] !== new URL(`./${page}`, location.href).href) return null;
  return hash || href === location.href ? null : { href, page, query: Object.fromEntries(searchParams) };
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 10));

// `from` is the page that holds the link, and `state.report` tells Python.
// If no answer comes, the browser follows the link in the usual way.
async function follow({ href, page, query }, from, state) {
  const number = Date.now();
  state.latest = number;
  for (let reportAt = 0; Date.now() - number < PATIENCE_MS; ) {
    await pause();
    if (state.latest !== number || !from.isConnected) return;
    /** @type {HTMLElement} */
    const drawn = document.querySelector(`.st-key-link-${number} a`);
    if (drawn) return drawn.click();
    if (Date.now() < reportAt) continue;
    // Streamlit drops a report that comes at the same moment as an edit.
    reportAt = Date.now() + REPEAT_MS;
    state.report("clicked", { number, page, query });
  }
  location.assign(href);
}

// Streamlit calls this after each run, and may load the script again. The window has one listener.
export default function followLinks({ data: pages, setTriggerValue }) {
  const state = Reflect.get(window, "neurostepLinks") ?? {};
  Reflect.set(window, "neurostepLinks", state);
  state.report = setTriggerValue;
  state.onClick ??= (click) => {
    const link = destination(click, pages);
    if (!link) return;
    click.preventDefault();
    follow(link, click.target.closest(".ns-page"), state);
  };
  addEventListener("click", state.onClick);
}
