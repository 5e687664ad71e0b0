// Events for Python. Each is sent again with every later one until Python acknowledges its number.
let lastNumber = 0;

export class Channel {
  #pending = [];
  #orphans = [];

  connect(setStateValue, { visit, heard }) {
    this.setStateValue = setStateValue;
    this.visit = visit;
    this.heard = heard;
    this.#orphans.push(...this.#pending.filter((event) => event.visit !== visit));
    this.#pending = this.#pending.filter((event) => event.visit === visit && event.number > heard);
  }

  get waiting() {
    return this.#pending.length > 0;
  }

  // What was sent to a visit that ended before it could answer.
  takeOrphans() {
    return this.#orphans.splice(0);
  }

  send(event) {
    lastNumber = Math.max(lastNumber + 1, Date.now());
    this.#pending = [...this.#pending, { ...event, visit: this.visit, number: lastNumber }];
    this.setStateValue("events", this.#pending);
  }
}

// Streamlit reconnects without a rerun, so nothing would resend an edit, or restore work on a new server.
export function onReconnect(action) {
  const name = "data-test-connection-state";
  const watcher = new MutationObserver(([{ target }]) => target.getAttribute(name) === "CONNECTED" && action());
  watcher.observe(document.body, { subtree: true, attributeFilter: [name] });
}
