// Draws each fire of a round as one bright body, as game/ui/render/flying/board.py does.

import { distance, eased } from "./lattice.js";
import { catalog, prefersStillness } from "./look.js";

const [RISE, FALL] = [9, 2.6]; // how quickly the body follows the cells, a second
const EDGE = 0.075; // the share of burning cells at which the body ends
const [BLUR, REACH] = [1.9, 5]; // cells
const MARGIN = REACH + 1; // around the arena, so that every outline closes
const FAINTEST = 0.001;
const SCROLLING_SPEED = 2; // cells a second, from which passing cells may flash
const [VEIL, AT_REST] = [0.72, 0.02];
const WEIGHTS = Array.from({ length: 2 * REACH + 1 }, (_, i) => Math.exp(-(((i - REACH) / BLUR) ** 2) / 2) / (BLUR * Math.sqrt(2 * Math.PI)));

// A blurred running average of an arena's burning cells, with a pixel for each cell.
export class FireBodies {
  #corner;
  #present; // for each pixel: red, green and blue times the share that is burning, and that share
  #average;
  #hues;
  #canvas = document.createElement("canvas");
  #outline = new Path2D();
  #seen = null;
  #center = null; // of the camera, a frame ago
  #unrest = 0; // from 0 while the cells keep still on screen, to 1

  constructor(arena) {
    const [x, y, width, height] = (this.arena = arena);
    this.#corner = [x - MARGIN, y - MARGIN];
    this.#hues = new ImageData(width + 2 * MARGIN, height + 2 * MARGIN);
    [this.#canvas.width, this.#canvas.height] = [this.#hues.width, this.#hues.height];
    [this.#present, this.#average] = [0, 1].map(() => new Float32Array(this.#hues.data.length));
  }

  // Takes the latest picture, and returns whether the bodies have changed.
  update(picture, camera, seconds) {
    if (picture !== this.#seen) this.#blur((this.#seen = picture));
    const isScrolling = distance(camera.center, this.#center ?? camera.center) > SCROLLING_SPEED * seconds;
    this.#center = camera.center;
    this.#unrest += (isScrolling - this.#unrest) * eased(isScrolling ? 6 : 1.5, seconds);
    return this.#follow(seconds) || this.#unrest > AT_REST;
  }

  #follow(seconds) {
    const [present, average, hues] = [this.#present, this.#average, this.#hues.data];
    const [rise, fall] = [eased(RISE, seconds), eased(prefersStillness.matches ? FALL / 3 : FALL, seconds)];
    let hasChanged = false;
    for (let at = 0; at < hues.length; at += 4) {
      const gap = present[at + 3] - average[at + 3];
      if (Math.abs(gap) < FAINTEST) continue;
      for (let i = at; i < at + 4; i++) average[i] += (present[i] - average[i]) * (gap > 0 ? rise : fall);
      for (let i = at; i < at + 3; i++) hues[i] = average[i] / average[at + 3];
      hues[at + 3] = 255;
      hasChanged = true;
    }
    if (!hasChanged) return false;
    this.#canvas.getContext("2d").putImageData(this.#hues, 0, 0);
    this.#outline = outlineOf(average, this.#hues.width);
    return true;
  }

  // Few cells burn, so spreading each one is quicker than blurring the whole arena.
  #blur({ view, bytes, size, layers }) {
    const [present, { width, height }] = [this.#present.fill(0), this.#hues];
    if (view.shift || layers < 2) return; // Such a picture does not tell fire from ash.
    for (let index = 0; index < size; index++) {
      if (!bytes[index] || bytes[size + index]) continue;
      const left = view.x + (index % view.width) - this.#corner[0] - REACH;
      const top = view.y + Math.floor(index / view.width) - this.#corner[1] - REACH;
      if (Math.min(left, top) < 1 || left + WEIGHTS.length >= width || top + WEIGHTS.length >= height) continue;
      const color = [...catalog.palette[bytes[index]], 1];
      for (let row = 0; row < WEIGHTS.length; row++) {
        for (let column = 0, at = 4 * ((top + row) * width + left); column < WEIGHTS.length; column++) {
          for (let i = 0; i < 4; i++) present[at++] += color[i] * WEIGHTS[row] * WEIGHTS[column];
        }
      }
    }
  }

  drawUnderCells(context, camera) {
    this.#paint(context, camera, { globalAlpha: 0.6 }, () => context.fill(this.#outline));
  }

  // Cells that scroll past would flash, so a brighter body then veils them.
  drawOverCells(context, camera) {
    if (this.#unrest > AT_REST) this.#paint(context, camera, { globalAlpha: VEIL * this.#unrest }, () => context.fill(this.#outline));
    const edge = { globalAlpha: 0.75 - 0.5 * this.#unrest, globalCompositeOperation: "lighter", lineJoin: "bevel", lineWidth: 2 / camera.zoom };
    this.#paint(context, camera, edge, () => context.stroke(this.#outline));
  }

  #paint(context, camera, settings, draw) {
    const hues = context.createPattern(this.#canvas, "no-repeat");
    context.save();
    context.transform(camera.zoom, 0, 0, camera.zoom, ...camera.toScreen(this.#corner));
    Object.assign(context, { fillStyle: hues, strokeStyle: hues }, settings);
    draw();
    context.restore();
  }
}

// The closed lines along which a field's fourth channel is at `EDGE`, by marching squares.
function outlineOf(field, width) {
  const [outline, passed] = [new Path2D(), new Set()];
  const depth = (pixel) => field[4 * pixel + 3] - EDGE;
  for (let start = 0; start < field.length / 4 - 1; start++) {
    if (depth(start) <= 0 || depth(start + 1) > 0 || passed.has(start)) continue;
    // It walks along the edge, with one foot inside and the other a step away outside.
    let [line, inside, dx, dy] = [new Path2D(), start, 1, 0];
    do {
      const [across, ahead] = [dx + dy * width, dx * width - dy];
      const share = depth(inside) / (depth(inside) - depth(inside + across));
      line.lineTo((inside % width) + 0.5 + share * dx, Math.floor(inside / width) + 0.5 + share * dy);
      if (dx === 1) passed.add(inside);
      if (depth(inside + ahead) <= 0) [dx, dy] = [-dy, dx];
      else if (depth(inside + ahead + across) <= 0) inside += ahead;
      else [inside, dx, dy] = [inside + ahead + across, dy, -dx];
    } while (inside !== start || dx !== 1);
    line.closePath();
    outline.addPath(line);
  }
  return outline;
}
