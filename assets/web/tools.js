// What the pointer does to the board: draw, erase or stamp. Gestures and keys both end up here.

import { extremes } from "./lattice.js";
import { catalog, css, shape, theme } from "./look.js";

// Farther out a stroke would cross thousands of cells, none of which can be seen.
const DRAWING_ZOOM = 1.5;

export class Tools {
  tool = "draw"; // or erase, pan, stamp or character
  stamp = null;
  pointer = null; // a place
  uses = 0;
  #last = null; // the cell that a stroke has reached
  #isErasing = false;

  constructor(session, camera) {
    this.session = session;
    this.camera = camera;
  }

  choose(tool, stamp = null) {
    const wasIn = this.tool === "character";
    if (tool === "character") {
      this.camera.zoomBy(Math.max(20 / this.camera.zoom, 1));
      this.session.send("character", { at: this.camera.center });
    } else if (wasIn) {
      this.session.send("character", { at: null });
    }
    [this.tool, this.stamp, this.#last] = [tool, stamp, null];
    this.session.tell("tool");
  }

  turn(turns = 1) {
    const { lattice } = this.camera;
    for (let turn = 0; this.stamp && turn < (turns + lattice.sides) % lattice.sides; turn++) {
      this.stamp = { ...this.stamp, cells: this.stamp.cells.map(lattice.turned) };
    }
  }

  flip() {
    this.stamp &&= { ...this.stamp, cells: this.stamp.cells.map(this.camera.lattice.flipped) };
  }

  press(place, isErasing = this.tool === "erase") {
    this.pointer = place;
    if (this.stamp) return;
    if (this.camera.zoom < DRAWING_ZOOM) return this.session.tell("notice", "Zoom in to draw or erase.");
    [this.#last, this.#isErasing] = [this.camera.lattice.cellAt(place), isErasing];
    this.#paint([this.#last]);
  }

  moveTo(place) {
    const cell = this.camera.lattice.cellAt((this.pointer = place));
    if (this.#last && String(cell) !== String(this.#last)) {
      this.#paint(this.camera.lattice.line(this.#last, cell));
      this.#last = cell;
    }
  }

  // A stamp lands when it is let go, so that a finger can first slide it into place.
  release() {
    if (this.stamp) this.session.edit(this.#stamped(), this.colorsOf(this.stamp), this.stamp.decay);
    this.uses += 1;
    this.cancel();
    this.session.tell("tool");
  }

  cancel() {
    this.#last = null;
  }

  // A pattern with no colors of its own takes the player's.
  colorsOf({ colors }) {
    const isPlain = colors.every((color) => color === catalog.colors.white);
    return isPlain ? colors.map(() => this.session.me.color) : colors;
  }

  drawPreview(context) {
    if (!this.pointer || ["pan", "character"].includes(this.tool)) return;
    const { camera } = this;
    const trace = (cell, size) => () =>
      camera.lattice.trace(context, ...camera.toScreen(camera.lattice.centerOf(cell)), Math.max(size * camera.zoom, 2));
    if (this.stamp) {
      const colors = this.colorsOf(this.stamp);
      this.#stamped().forEach((cell, i) => shape(context, trace(cell, 0.86), { fill: css(colors[i], 0.55) }));
    } else {
      const stroke = this.tool === "erase" ? theme.dim : css(this.session.me.color);
      shape(context, trace(camera.lattice.cellAt(this.pointer), 1.05), { stroke });
    }
  }

  #paint(cells) {
    this.session.edit(cells, cells.map(() => (this.#isErasing ? 0 : this.session.me.color)));
  }

  #stamped() {
    const [[left, top, right, bottom], [x, y]] = [extremes(this.stamp.cells), this.camera.lattice.cellAt(this.pointer)];
    const [dx, dy] = [x - Math.ceil((left + right) / 2), y - Math.ceil((top + bottom) / 2)];
    return this.stamp.cells.map((cell) => [cell[0] + dx, cell[1] + dy]);
  }
}
