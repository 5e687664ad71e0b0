// While something is dragged, asks Python what letting go would give. One request is under way, and the newest wins.
const PENDING_AFTER_MS = 250;
const MAX_SLOW_ANSWERS = 2; // one may be chance

export class Previews {
  #drag = null;
  #isAsking = false;
  #pendingTimer;

  // `ask(event)` resolves to Python's answer, or to null. `show(answer)` resolves to whether it was drawn.
  constructor({ ask, show, setPending }) {
    this.ask = ask;
    this.show = show;
    this.setPending = setPending;
  }

  get isDragging() {
    return Boolean(this.#drag);
  }

  offer(event) {
    const text = JSON.stringify(event);
    this.#drag ??= { newest: null, next: null, slowAnswers: 0 };
    if (text === this.#drag.newest) return;
    Object.assign(this.#drag, { newest: text, next: event });
    this.#expectPicture();
    this.#askNext();
  }

  // The hand has let go. The picture is pending until `settle`.
  end() {
    if (!this.#drag) return;
    this.#drag = null;
    this.#expectPicture();
  }

  settle() {
    this.#pendingTimer = clearTimeout(this.#pendingTimer);
    this.setPending(false);
  }

  #expectPicture() {
    this.#pendingTimer ??= setTimeout(() => this.setPending(true), PENDING_AFTER_MS);
  }

  async #askNext() {
    const drag = this.#drag;
    if (this.#isAsking || !drag?.next || drag.slowAnswers >= MAX_SLOW_ANSWERS) return;
    this.#isAsking = true;
    // The request may have to wait, so it takes the newest event only when it leaves.
    const answer = await this.ask(() => {
      const event = drag === this.#drag && drag.next;
      drag.next = null;
      return event;
    });
    this.#isAsking = false;
    if (answer?.header.is_slow) drag.slowAnswers += 1;
    this.#askNext(); // the server works on the next while this one is drawn
    if (!answer?.body.length || !(await this.show(answer.body, () => drag === this.#drag))) return;
    this.settle();
    if (drag.next || this.#isAsking) this.#expectPicture();
  }
}
