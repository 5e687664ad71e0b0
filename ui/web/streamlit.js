// What the player needs from its host's own page. Most of it concerns only Streamlit.
const CONNECTION = "data-test-connection-state";

// The static site always says for itself why an answer is late.
export const showsProgress = () => Boolean(document.querySelector(".st-key-progress .stProgress, .site-work"));

// An event reruns only a fragment of the page, which waits for long work, and which a new server does not know.
export function rerunPage() {
  /** @type {HTMLElement} */
  const button = document.querySelector(".st-key-rerun button");
  setTimeout(() => button?.click()); // Streamlit would join it to an event of this same moment, and rerun the fragment
}

export function onReconnect(action) {
  const watcher = new MutationObserver(() => document.querySelector(`[${CONNECTION}="CONNECTED"]`) && action());
  watcher.observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });
}

export const scrollingPart = () => document.querySelector('[data-testid="stMain"]') ?? document.scrollingElement;
