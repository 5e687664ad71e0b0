// Colours follow Streamlit's theme through CSS. Plotly and canvases need them as numbers.
import { html } from "./dom.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const host = document.querySelector(".stApp") ?? document.documentElement;

// Streamlit states its theme as a color-scheme. An offline file allows both, and follows the system.
function followHost() {
  const { colorScheme } = getComputedStyle(host);
  const isDark = colorScheme === "dark" || (colorScheme === "light dark" && prefersDark.matches);
  document.documentElement.classList.toggle("ns-dark", isDark);
}

followHost();
prefersDark.addEventListener("change", followHost);
new MutationObserver(followHost).observe(host, { attributeFilter: ["class"] });

export class Theme {
  #known = new Map();

  constructor(root) {
    this.probe = root.appendChild(html("span", { hidden: true }));
  }

  // True if the theme has changed since the last call.
  refresh() {
    const isDark = document.documentElement.classList.contains("ns-dark");
    if (isDark === this.isDark) return false;
    this.isDark = isDark;
    this.#known.clear();
    return true;
  }

  colour = (value) => {
    if (!/^var\(--ns-[a-z-]+\)$/.test(value)) return value;
    if (!this.#known.has(value)) {
      this.probe.style.color = value;
      this.#known.set(value, getComputedStyle(this.probe).color);
    }
    return this.#known.get(value);
  };

  // Red, green, blue and alpha for each of 255 levels through the given colours.
  ramp(colours) {
    const key = colours.join();
    if (!this.#known.has(key)) {
      const context = html("canvas", { width: 255, height: 1 }).getContext("2d", { willReadFrequently: true });
      const gradient = context.createLinearGradient(0.5, 0, 254.5, 0);
      for (const [i, colour] of colours.entries()) gradient.addColorStop(i / (colours.length - 1), this.colour(colour));
      context.fillStyle = gradient;
      context.fillRect(0, 0, 255, 1);
      this.#known.set(key, new Uint32Array(context.getImageData(0, 0, 255, 1).data.buffer));
    }
    return this.#known.get(key);
  }
}
