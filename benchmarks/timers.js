// Clocks that run inside the page, so that the driver's own delays are not counted.
window.timers = {
  painted: () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))),

  // Milliseconds from the next `type` event to the first paint after `read()` changes.
  arm(type, read) {
    const before = read();
    this.result = new Promise((resolve) => {
      const measure = async ({ timeStamp }) => {
        do await this.painted();
        while (read() === before && performance.now() - timeStamp < 20000);
        resolve(performance.now() - timeStamp);
      };
      addEventListener(type, measure, { once: true, capture: true });
    });
  },

  // Counts the paints that show a new preview, from now on.
  async countPreviews() {
    const { dataset } = document.querySelector(".ns-player");
    const began = performance.now();
    this.previews = { count: 0, seconds: () => (performance.now() - began) / 1000 };
    for (let before = dataset.previews; ; before = dataset.previews) {
      await new Promise(requestAnimationFrame);
      if (dataset.previews !== before) this.previews.count++;
    }
  },

  // Paints per second, in playback at about a new step for each paint.
  async playback() {
    const control = (name) => document.querySelector(`.ns-transport [aria-label="${name}"]`);
    control("Speed").value = 40;
    let [paints, elapsed] = [0, 0];
    while (elapsed < 1200) {
      control("To the start").click();
      await this.painted();
      const began = performance.now();
      control("Play").click();
      for (; control("Pause") && performance.now() - began < 1200; paints++) await new Promise(requestAnimationFrame);
      elapsed += performance.now() - began;
    }
    control("To the start").click();
    return (1000 * paints) / elapsed;
  },
};
