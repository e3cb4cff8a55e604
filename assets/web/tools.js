// What the pointer does to the board: draw, erase or stamp. Gestures and keys both end up here.

import { distance, extremes } from "./lattice.js";
import { catalog, css, shape, theme } from "./look.js";

// Farther out a stroke would cross thousands of cells, none of which can be seen.
export const DRAWING_ZOOM = 1.5;
const LONE_CELL = "A lone cell dies at once, so a tap plants a block. Pause to set single cells.";
// A second stamp so soon and so near is a double tap, and would land on what the first has become.
const [RESTAMP_TIME, RESTAMP_REACH] = [800, 8];
const BLOCK = [[0, 0], [1, 0], [0, 1], [1, 1]];

export class Tools {
  tool = "draw"; // or erase, pan, stamp, fly or character
  stamp = null;
  stampPlace = null;
  pointer = null; // a place
  uses = 0;
  #last = null; // the cell that a stroke has reached
  #isErasing = false;
  #isLoneTap = false;
  #hasExplained = false;
  #view = ""; // the camera, when the stamp or the cursor was last kept in sight
  #stamped = null; // the last stamp, and where and when it was placed

  // `comeClose` zooms in a view that is too far out.
  constructor(session, camera, comeClose) {
    Object.assign(this, { session, camera, comeClose });
  }

  get isSteering() {
    return ["character", "fly"].includes(this.tool);
  }

  choose(tool, stamp = null) {
    if (this.isSteering && tool !== this.tool) this.session.send("character", { at: null });
    [this.tool, this.stamp, this.#last] = [tool, stamp, null];
    if (this.isSteering || stamp) this.comeClose();
    if (tool === "character") {
      this.camera.zoomBy(Math.max(20 / this.camera.zoom, 1));
      this.session.send("character", { at: this.camera.center });
    }
    this.stampPlace = stamp && (this.pointer ?? this.camera.center);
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
    this.moveTo(place);
    if (this.stamp) return;
    if (this.camera.zoom < DRAWING_ZOOM) return this.session.tell("notice", "Zoom in to draw or erase.");
    [this.#last, this.#isErasing] = [this.camera.lattice.cellAt(place), isErasing];
    this.#isLoneTap = !isErasing && this.session.state.running && this.session.isLife && this.#isAlone(this.#last);
    this.#paint([this.#last]);
  }

  moveTo(place) {
    const cell = this.camera.lattice.cellAt((this.pointer = place));
    if (this.stamp) this.stampPlace = place;
    if (this.#last && String(cell) !== String(this.#last)) {
      this.#paint(this.camera.lattice.line(this.#last, cell));
      [this.#last, this.#isLoneTap] = [cell, false];
    }
  }

  release(time) {
    if (this.stamp) this.placeStamp(time);
    if (this.#last && this.#isLoneTap) {
      this.#paint(BLOCK.map((offset) => offset.map((value, axis) => value + this.#last[axis])));
      if (!this.#hasExplained) this.session.tell("notice", LONE_CELL);
      this.#hasExplained = true;
    }
    this.uses += 1;
    this.cancel();
    this.session.tell("tool");
  }

  // The time is that of the tap or the key.
  placeStamp(time) {
    const [{ stamp, stampPlace: at, camera }, last] = [this, this.#stamped];
    if (last?.stamp === stamp && time - last.time < RESTAMP_TIME && distance(at, last.at) * camera.zoom < RESTAMP_REACH) return;
    this.#stamped = { stamp, at, time };
    this.place(stamp, at);
  }

  // A stamp or the keyboard's cursor comes along when the view leaves it, so that nothing is put out of sight.
  keepInSight() {
    const { camera } = this;
    const view = String([camera.center, camera.zoom, camera.size]);
    // The player may put it right up to the controls, but a moving view leaves a margin.
    const inSight = (place) => (view === this.#view ? camera.inSight(place, 0) : camera.inSight(place));
    if (this.stamp) this.stampPlace = inSight(this.stampPlace);
    if (this.pointer && !this.isSteering) this.moveTo(this.stamp ? this.stampPlace : inSight(this.pointer));
    this.#view = view;
  }

  place(pattern, at) {
    this.session.edit(this.#centered(pattern, at), this.colorsOf(pattern), pattern.decay);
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
    if (!(this.pointer || this.stamp) || this.tool === "pan" || this.isSteering) return;
    const { camera } = this;
    const trace = (cell, size) => () =>
      camera.lattice.trace(context, ...camera.toScreen(camera.lattice.centerOf(cell)), Math.max(size * camera.zoom, 2));
    if (this.stamp) {
      const colors = this.colorsOf(this.stamp);
      const paint = (index) => ({ fill: css(colors[index], 0.5), stroke: camera.zoom > 6 && theme.text, width: 1 });
      this.#centered(this.stamp, this.stampPlace).forEach((cell, index) => shape(context, trace(cell, 0.86), paint(index)));
    } else {
      const stroke = this.tool === "erase" ? theme.dim : css(this.session.me.color);
      shape(context, trace(camera.lattice.cellAt(this.pointer), 1.05), { stroke });
    }
  }

  #paint(cells) {
    this.session.edit(cells, cells.map(() => (this.#isErasing ? 0 : this.session.me.color)));
  }

  #isAlone([x, y]) {
    const offsets = [-2, -1, 0, 1, 2, 3];
    return !offsets.some((dx) => offsets.some((dy) => this.session.picture.colorAt([x + dx, y + dy])));
  }

  #centered({ cells }, place) {
    const [[left, top, right, bottom], [x, y]] = [extremes(cells), this.camera.lattice.cellAt(place)];
    const [dx, dy] = [x - Math.ceil((left + right) / 2), y - Math.ceil((top + bottom) / 2)];
    return cells.map((cell) => [cell[0] + dx, cell[1] + dy]);
  }
}
