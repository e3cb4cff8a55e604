// How cells are laid out, as in game/life/geometry/lattice.py. A place is where something is drawn.

class Lattice {
  placeOf([x, y]) {
    return [x - this.shear * y, y * this.rowHeight];
  }

  coordinatesOf([x, y]) {
    return [x + (this.shear * y) / this.rowHeight, y / this.rowHeight];
  }

  centerOf([x, y]) {
    return this.placeOf([x + 0.5, y + 0.5]);
  }

  // The nearest center, which finds a square as well as a hexagon.
  cellAt(place) {
    const [left, top] = this.coordinatesOf(place).map((value) => Math.floor(value - 0.5));
    const cells = [[left, top], [left + 1, top], [left, top + 1], [left + 1, top + 1]];
    return nearest(cells, (cell) => distance(this.centerOf(cell), place));
  }

  // An unbroken line of cells with both ends.
  line(start, end) {
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const steps = Math.max(Math.abs(dx), Math.abs(dy), this.shear ? Math.abs(dx - dy) : 0, 1);
    return Array.from({ length: steps + 1 }, (_, i) => {
      // The nudge keeps a line that runs along edges to one side of them.
      const [x, y] = this.cellAt(this.centerOf([(dx * i) / steps + 1e-7, (dy * i) / steps + 3e-7]));
      return [start[0] + x, start[1] + y];
    });
  }

  // The distance from a place to the nearest part of a cell; 0 inside it.
  gapTo(cell, place) {
    const offset = this.centerOf(cell).map((value, axis) => place[axis] - value);
    const turn = (2 * Math.PI) / this.sides;
    const angle = Math.atan2(offset[1], offset[0]);
    const fromSide = angle - turn * Math.round(angle / turn);
    const [beyond, along] = [Math.cos(fromSide), Math.sin(fromSide)].map((share) => share * Math.hypot(...offset));
    return beyond > 0.5 ? Math.hypot(beyond - 0.5, Math.max(Math.abs(along) - Math.tan(turn / 2) / 2, 0)) : 0;
  }

  cornersOf([x, y, width, height]) {
    return [[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map((at) => this.placeOf(at));
  }
}

class Squares extends Lattice {
  shear = 0;
  rowHeight = 1;
  sides = 4;
  turned = ([x, y]) => [-y, x];
  flipped = ([x, y]) => [-x, y];

  // Adds the outline of a cell this wide to the path.
  trace(context, x, y, size) {
    context.roundRect(x - size / 2, y - size / 2, size, size, 0.23 * size);
  }
}

class Hexagons extends Lattice {
  shear = 0.5;
  rowHeight = Math.sqrt(3) / 2;
  sides = 6;
  turned = ([x, y]) => [x - y, x];
  flipped = ([x, y]) => [y - x, y];

  trace(context, x, y, size) {
    const radius = size / Math.sqrt(3);
    context.moveTo(x, y + radius);
    for (let corner = 1; corner < 6; corner++) {
      const angle = (corner * Math.PI) / 3;
      context.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
    }
    context.closePath();
  }
}

export const SQUARE = new Squares();
export const HEXAGONAL = new Hexagons();

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const toward = (from, to, share) => from.map((value, axis) => value + (to[axis] - value) * share);
export const withLength = (vector, length) => vector.map((value) => value && (value * length) / Math.hypot(...vector));
export const atMost = (vector, length) => (Math.hypot(...vector) > length ? withLength(vector, length) : vector);
// The share of the remaining way that a smooth approach covers in this time.
export const eased = (rate, seconds) => 1 - Math.exp(-rate * seconds);

export function nearest(items, gapTo) {
  return items.reduce((best, item) => (gapTo(item) < gapTo(best) ? item : best), items[0]);
}

// The left, top, right and bottom of some points.
export function extremes(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}
