// Radio buttons that each show a small picture of dots above their name.
import { isNew, set, svg } from "./dom.js";
import { dotPath } from "./shapes.js";
import { Segments } from "./widgets.js";

const RADIUS = 3.4;

/** @param {Payload.Picture} picture */
function thumbnail({ dots, symbol }) {
  const paths = dots.map(({ colour, shape, places }) => {
    let d = "";
    for (let at = 0; at < places.length; at += 2) d += dotPath(shape, places.slice(at, at + 2), RADIUS);
    return svg("path", { d, style: `fill: ${colour}` });
  });
  const text = symbol && svg("text", { x: 50, y: 50 }, symbol);
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ...paths, text);
}

export class Pictures extends Segments {
  /** @param {Payload.Choice & Pick<Payload.Pictures, "pictures">} spec */
  show(spec) {
    super.show(spec);
    set(this.group, { class: "ns-pictures" });
    for (const input of this.inputs) {
      const picture = spec.pictures[input.value];
      if (!isNew(input, picture)) continue;
      input.parentElement.querySelector("svg")?.remove();
      input.after(thumbnail(picture));
    }
  }
}
