// What the page sees of the board: layers of bytes over a view, as in game/net/protocol/updates.py.

export const WALL = 255;
const LONG_GAP = 255;

export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Picture {
  constructor(view = { x: 0, y: 0, width: 0, height: 0, shift: 0 }, layers = 1) {
    this.view = view;
    this.layers = layers;
    this.size = view.width * view.height;
    this.bytes = new Uint8Array(this.size * layers);
  }

  // A copy with what carries over to a view: the overlap, if the scale and the layers are the same.
  reframed(view = this.view, layers = this.layers) {
    const [old, next] = [this.view, new Picture(view, layers)];
    const [left, right] = [Math.max(old.x, view.x), Math.min(old.x + old.width, view.x + view.width)];
    const [top, bottom] = [Math.max(old.y, view.y), Math.min(old.y + old.height, view.y + view.height)];
    if (view.shift !== old.shift || layers !== this.layers || left >= right) return next;
    for (let layer = 0; layer < layers; layer++) {
      for (let y = top; y < bottom; y++) {
        const from = layer * this.size + (y - old.y) * old.width + (left - old.x);
        const to = layer * next.size + (y - view.y) * view.width + (left - view.x);
        next.bytes.set(this.bytes.subarray(from, from + right - left), to);
      }
    }
    return next;
  }

  // The data has the gaps between the changed bytes, and then their values.
  change(count, data) {
    const firstValue = data.length - count;
    for (let index = 0, place = 0, value = firstValue; index < firstValue; index++) {
      place += data[index];
      if (data[index] !== LONG_GAP) this.bytes[place++] = data[value++];
    }
  }

  paint({ cells, colors, decay }) {
    colors.forEach((color, i) => {
      const index = this.indexOf([cells[2 * i], cells[2 * i + 1]]);
      // Far out, only the server knows whether an erased block is empty.
      if (index < 0 || this.bytes[index] === WALL || (!color && this.view.shift)) return;
      this.bytes[index] = color;
      if (this.layers > 1) this.bytes[this.size + index] = decay?.[i] ?? 0;
    });
  }

  // A cell's index in a layer, or -1 outside the view.
  indexOf(cell) {
    const { x, y, width, height, shift } = this.view;
    const [column, row] = [Math.floor(cell[0] / 2 ** shift) - x, Math.floor(cell[1] / 2 ** shift) - y];
    return column >= 0 && column < width && row >= 0 && row < height ? row * width + column : -1;
  }

  colorAt(cell) {
    return this.bytes[this.indexOf(cell)] ?? 0;
  }
}
