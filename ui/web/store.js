// A JSON value in the browser's storage, which a frame may be denied or may have filled.
export class Store {
  constructor(area, key) {
    Object.assign(this, { area, key });
  }

  read() {
    try {
      return JSON.parse(window[this.area].getItem(this.key));
    } catch {
      return null;
    }
  }

  write(value) {
    try {
      window[this.area].setItem(this.key, JSON.stringify(value));
    } catch {
      // Nothing is remembered, and all else works.
    }
  }
}
