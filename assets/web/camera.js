// Which part of the board is on screen. Points on screen are in CSS pixels.

import { SQUARE, clamp, eased, extremes } from "./lattice.js";
import { catalog } from "./look.js";

const CLOSEST = 96;
const FARTHEST = 2 ** -33;
const { FARTHEST_BIRTH: EDGE, LONGEST_SIDE } = catalog.limits;
const SMALLEST_BLOCK = 1.5;
const LARGEST_VIEW = catalog.limits.LARGEST_VIEW / 2; // blocks; less than is allowed, to spare a phone
const MARGIN = 40; // between the controls and whatever is kept in sight
const SNAP = 16; // A view is asked for in steps of this many blocks, with as many to spare for panning.

export class Camera {
  center = [0, 0];
  zoom = 16; // pixels for each cell
  size = [1, 1];
  room = [0, 0, 1, 1]; // the part of the screen that no control covers: left, top, right and bottom
  lattice = SQUARE;

  get middle() {
    return this.size.map((side) => side / 2);
  }

  toScreen(place) {
    return place.map((value, axis) => this.size[axis] / 2 + (value - this.center[axis]) * this.zoom);
  }

  toBoard(point) {
    return point.map((value, axis) => this.center[axis] + (value - this.size[axis] / 2) / this.zoom);
  }

  pan(shift) {
    this.center = this.center.map((value, axis) => clamp(value + shift[axis] / this.zoom, -EDGE, EDGE));
  }

  // Keeps the same place under the anchor.
  zoomBy(factor, anchor = this.middle) {
    const place = this.toBoard(anchor);
    this.zoom = clamp(this.zoom * factor, FARTHEST, CLOSEST);
    this.pan(this.toScreen(place).map((value, axis) => value - anchor[axis]));
  }

  fit(area, closest) {
    const [left, top, right, bottom] = extremes(this.lattice.cornersOf(area));
    const room = [0.85 * this.size[0], 0.65 * this.size[1]];
    this.center = [(left + right) / 2, (top + bottom) / 2];
    this.zoom = clamp(Math.min(room[0] / (right - left), room[1] / (bottom - top)), FARTHEST, closest);
  }

  shows(place) {
    return this.toScreen(place).every((value, axis) => Math.abs(value / this.size[axis] - 0.5) < 0.45);
  }

  // How far on screen a place is from being clear of the controls, and within a share of the screen from their midst.
  overshoot(place, share = 1, margin = MARGIN) {
    return this.toScreen(place).map((value, axis) => {
      const [start, end] = [this.room[axis], this.room[axis + 2]];
      const [middle, slack] = [(start + end) / 2, clamp((end - start) / 2 - margin, 0, this.size[axis] * share)];
      return value - clamp(value, middle - slack, middle + slack);
    });
  }

  // The nearest place that is in plain sight.
  inSight(place, margin = MARGIN) {
    return this.overshoot(place, 1, margin).map((value, axis) => place[axis] - value / this.zoom);
  }

  // Keeps a place within a share of the screen from the middle, and otherwise keeps still.
  follow(place, share, seconds) {
    const overshoot = this.overshoot(place, share);
    if (Math.hypot(...overshoot) > 0.5) this.pan(overshoot.map((value) => value * eased(8, seconds)));
  }

  // The first and last coordinates on screen: left, top, right and bottom.
  get reach() {
    const [width, height] = this.size;
    const corners = [[0, 0], [width, 0], [0, height], [width, height]];
    return extremes(corners.map((point) => this.lattice.coordinatesOf(this.toBoard(point))));
  }

  // The view to ask the server for.
  get view() {
    for (let shift = Math.max(Math.ceil(Math.log2(SMALLEST_BLOCK / this.zoom)), 0); ; shift++) {
      const [left, top, right, bottom] = this.reach.map((value) => Math.floor(value / 2 ** shift / SNAP));
      const [width, height] = [(right - left + 3) * SNAP, (bottom - top + 3) * SNAP];
      if (width * height <= LARGEST_VIEW && Math.max(width, height) <= LONGEST_SIDE) {
        return { x: (left - 1) * SNAP, y: (top - 1) * SNAP, width, height, shift };
      }
    }
  }
}
