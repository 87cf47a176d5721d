// A grid of cells over the editor's picture, which turns drags and keys into strokes.

import { element } from "./dom.js";
import { ARROWS, minus, plus, same, WAYS } from "./paths.js";
import { UNIT } from "./stage.js";

export class Canvas {
  #stroke = null;
  #cursor = [0, 0];

  /** `preview` gives the cells to light up for a stroke so far; `finish` takes the whole stroke. */
  constructor(node, preview, finish) {
    Object.assign(this, { node, preview, finish });
    node.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      node.setPointerCapture(event.pointerId);
      this.#stroke = null;
      this.#goTo(this.#cellAt(event));
      this.#toggle();
    };
    node.onpointermove = (event) => node.hasPointerCapture(event.pointerId) && this.#goTo(this.#cellAt(event));
    node.onpointerup = (event) => event.isPrimary && this.#stroke && this.#toggle();
    node.onpointercancel = node.onblur = () => this.#cancel();
    node.onkeydown = (event) => {
      if (event.key in ARROWS) this.#goTo(plus(this.#cursor, WAYS[ARROWS[event.key]]));
      else if (event.key === " " || event.key === "Enter") this.#toggle();
      else if (event.key === "Escape") this.#cancel();
      else return;
      event.preventDefault();
    };
  }

  cover(svg, height, width) {
    if (height === this.height && width === this.width) return;
    Object.assign(this, { height, width });
    const box = svg.viewBox.baseVal;
    const margin = (cells, whole) => `${50 - (50 * cells * UNIT) / whole}%`;
    this.node.style.inset = `${margin(height, box.height)} ${margin(width, box.width)}`;
    this.node.style.gridTemplateColumns = `repeat(${width}, 1fr)`;
    this.node.replaceChildren(...Array.from({ length: height * width }, () => element("div")));
    this.#cursor = [0, 0];
    this.#cancel();
  }

  #cellAt({ clientX, clientY }) {
    const { top, left, height, width } = this.node.getBoundingClientRect();
    return [((clientY - top) / height) * this.height, ((clientX - left) / width) * this.width].map(Math.floor);
  }

  // Cell by cell, so that a quick drag still makes one connected stroke.
  #goTo([row, col]) {
    const within = (value, size) => Math.max(0, Math.min(size - 1, value));
    const target = [within(row, this.height), within(col, this.width)];
    while (!same(this.#cursor, target)) {
      const [down, right] = minus(target, this.#cursor);
      const way = Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)];
      this.#cursor = plus(this.#cursor, way);
      this.#stroke?.push(this.#cursor);
    }
    this.node.ariaLabel = `Row ${target[0] + 1}, column ${target[1] + 1}`;
    this.#paint();
  }

  #toggle() {
    if (this.#stroke) this.finish(this.#stroke);
    this.#stroke = this.#stroke ? null : [this.#cursor];
    this.#paint();
  }

  #cancel() {
    this.#stroke = null;
    this.#paint();
  }

  #paint() {
    const mark = ([row, col], name) => this.node.children[row * this.width + col]?.classList.add(name);
    for (const cell of this.node.querySelectorAll(".stroked, .cursor")) cell.className = "";
    for (const cell of this.#stroke ? this.preview(this.#stroke) : []) mark(cell, "stroked");
    mark(this.#cursor, "cursor");
  }
}
