// Draws the board: grid lines, and cells that glow, fade out and leave a wake. In a round, ash is hollow.

import { FireBodies } from "./fire.js";
import { catalog, css, path, prefersStillness, shape, theme } from "./look.js";
import { Picture, WALL, isSame } from "./picture.js";

const SHAPED_ZOOM = 5; // From here in, each cell is drawn in its shape.
const [FADE_TIME, SLOW_FADE_TIME, WAKE_TIME] = [0.12, 0.3, 1.5];
const FLICKER_PACE = 6; // Above it a slow fade bridges the gaps, so that oscillators do not strobe.
const [FULL, ASH, WAKE] = [255, 125, 30];
const [PLAIN, FLAME, HOLLOW] = [0, 1, 2]; // the styles of a cell

export class CellPainter {
  #memory = new Picture(undefined, 3); // each block's last color, its light and its style
  #fire = null; // in a round
  #image = null;
  #flat = document.createElement("canvas");
  #blurred = document.createElement("canvas");
  #sprites = new Map();
  #spriteKey = "";
  #drawn = null;
  #owed = 0;
  #isFading = false;

  // Takes the latest picture, and returns whether there is anything new to draw.
  update(picture, state, camera, seconds) {
    const arena = state.round ? state.rule.area : undefined;
    if (!isSame(arena, this.#fire?.arena)) this.#fire = arena && new FireBodies(arena);
    const hasFireChanged = Boolean(this.#fire?.update(picture, camera, seconds));
    if (picture === this.#drawn && !this.#isFading) return hasFireChanged;
    this.#drawn = picture;
    if (!isSame(picture.view, this.#memory.view)) this.#reframe(picture.view);
    const isFast = state.running && state.speed > FLICKER_PACE;
    const fadeTime = isFast ? Math.max(SLOW_FADE_TIME, 4 / state.speed) * (prefersStillness.matches ? 3 : 1) : FADE_TIME;
    const fade = Math.ceil((FULL * seconds) / fadeTime);
    this.#owed += (WAKE * seconds) / WAKE_TIME;
    if (picture.size) this.#shade(picture, state.rule.states, fade, Math.floor(this.#owed));
    this.#owed %= 1;
    return true;
  }

  #reframe(view) {
    this.#memory = this.#memory.reframed(view);
    [this.#flat.width, this.#flat.height] = [view.width, view.height];
    [this.#blurred.width, this.#blurred.height] = [view.width / 2, view.height / 2];
    this.#image = this.#memory.size ? new ImageData(view.width, view.height) : null;
  }

  #shade({ bytes, size, layers }, states, fade, wakeFade) {
    const [memory, pixels] = [this.#memory.bytes, this.#image.data];
    this.#isFading = false;
    for (let index = 0; index < size; index++) {
      let [color, light] = [bytes[index], memory[size + index]];
      if (!color && !light) continue;
      if (color) {
        const decay = layers > 1 ? bytes[size + index] : 0;
        light = !decay ? FULL : states === 2 ? ASH : 150 - (100 * decay) / (states - 1);
        memory[2 * size + index] = !this.#fire ? PLAIN : decay ? HOLLOW : FLAME;
      } else {
        color = memory[index];
        light = light > WAKE ? Math.max(light - fade, WAKE) : Math.max(light - wakeFade, 0);
        this.#isFading = true;
      }
      memory[index] = color;
      memory[size + index] = pixels[4 * index + 3] = light;
      const rgb = catalog.palette[color] ?? [71, 86, 138];
      pixels[4 * index] = rgb[0];
      pixels[4 * index + 1] = rgb[1];
      pixels[4 * index + 2] = rgb[2];
    }
    this.#flat.getContext("2d").putImageData(this.#image, 0, 0);
  }

  draw(context, camera, area) {
    context.fillStyle = theme.background;
    context.fillRect(0, 0, ...camera.size);
    drawLines(context, camera);
    if (this.#image) {
      const isShaped = camera.zoom >= SHAPED_ZOOM && !this.#memory.view.shift;
      if (camera.zoom >= 3) this.#drawGlow(context, camera);
      this.#fire?.drawUnderCells(context, camera);
      isShaped ? this.#drawShapes(context, camera) : this.#drawImage(context, camera, this.#flat, 1, false);
      this.#fire?.drawOverCells(context, camera);
    }
    if (area) drawEdge(context, camera, area);
  }

  #drawGlow(context, camera) {
    const { width, height } = this.#blurred;
    const small = this.#blurred.getContext("2d");
    small.clearRect(0, 0, width, height);
    small.drawImage(this.#flat, 0, 0, width, height);
    this.#drawImage(context, camera, this.#blurred, 0.14, true);
    this.#drawImage(context, camera, this.#flat, 0.24, true);
  }

  #drawImage(context, camera, image, opacity, isSmooth) {
    const [{ x, y, width, height, shift }, { lattice }] = [this.#memory.view, camera];
    const size = camera.zoom * 2 ** shift;
    const corner = camera.toScreen(lattice.placeOf([x * 2 ** shift, y * 2 ** shift]));
    context.save();
    context.transform(size, 0, -lattice.shear * size, lattice.rowHeight * size, ...corner);
    Object.assign(context, { globalAlpha: opacity, imageSmoothingEnabled: isSmooth });
    context.drawImage(image, 0, 0, width, height);
    context.restore();
  }

  #drawShapes(context, camera) {
    const [{ view, bytes, size }, { lattice, zoom }] = [this.#memory, camera];
    const [left, top] = camera.toScreen(lattice.centerOf([view.x, view.y]));
    const [screenWidth, screenHeight] = camera.size;
    for (let row = 0; row < view.height; row++) {
      const y = top + row * lattice.rowHeight * zoom;
      if (y < -zoom || y > screenHeight + zoom) continue;
      for (let column = 0, index = row * view.width; column < view.width; column++, index++) {
        const x = left + (column - row * lattice.shear) * zoom;
        // Where cells are small, the glow alone shows the wake.
        if (bytes[size + index] <= (zoom < 14 ? WAKE : 4) || x < -zoom || x > screenWidth + zoom) continue;
        context.globalAlpha = bytes[size + index] / FULL;
        const sprite = this.#sprite(bytes[index], bytes[2 * size + index], camera);
        context.drawImage(sprite, x - 0.6 * zoom, y - 0.6 * zoom, 1.2 * zoom, 1.2 * zoom);
      }
    }
    context.globalAlpha = 1;
  }

  // One cell, in a square 1.2 cells wide.
  #sprite(color, style, { lattice, zoom }) {
    const side = Math.ceil(1.2 * zoom * devicePixelRatio);
    if (this.#spriteKey !== side * lattice.sides) [this.#spriteKey, this.#sprites] = [side * lattice.sides, new Map()];
    const key = 256 * style + color;
    if (!this.#sprites.has(key)) {
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const context = canvas.getContext("2d");
      const draw = (size, paint) => shape(context, () => lattice.trace(context, side / 2, side / 2, (size * side) / 1.2), paint);
      if (color === WALL) draw(0.96, { fill: theme.wall, stroke: theme["wall-edge"], width: side / 16 });
      else if (style === HOLLOW) draw(0.74, { stroke: css(color), width: side / 6 });
      else draw(0.86, { fill: css(color) });
      if (style === FLAME) draw(0.86, { fill: "#fff", opacity: 0.3 });
      this.#sprites.set(key, canvas);
    }
    return this.#sprites.get(key);
  }
}

function drawLines(context, camera) {
  const [{ zoom, lattice }, [width, height], [left, top]] = [camera, camera.size, camera.toBoard([0, 0])];
  const lines = (spacing) => () => {
    for (let x = (Math.ceil(left / spacing) * spacing - left) * zoom; x < width; x += spacing * zoom) {
      context.rect(Math.round(x), 0, 1, height);
    }
    for (let y = (Math.ceil(top / spacing) * spacing - top) * zoom; y < height; y += spacing * zoom) {
      context.rect(0, Math.round(y), width, 1);
    }
  };
  const paint = { fill: theme["grid-line"] };
  const fine = { ...paint, opacity: Math.min((zoom - 10) / 14, 0.55) };
  if (lattice.shear) {
    if (zoom > 10) shape(context, () => traceDots(context, camera), { ...paint, opacity: fine.opacity / 0.55 });
    return;
  }
  if (zoom > 10) shape(context, lines(1), fine);
  shape(context, lines(8 ** Math.max(Math.ceil(Math.log2(24 / zoom) / 3), 1)), paint);
}

// A dot for each hexagon, which is far quicker to draw than its sides.
function traceDots(context, camera) {
  const [left, top, right, bottom] = camera.reach.map(Math.floor);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const [across, down] = camera.toScreen(camera.lattice.centerOf([x, y]));
      context.rect(across - 1.5, down - 1.5, 3, 3);
    }
  }
}

// Dims what lies outside a bounded grid. An edge far off screen is brought near, where floats can hold it.
function drawEdge(context, camera, [x, y, width, height]) {
  const [left, top, right, bottom] = camera.reach.map((value, i) => value + (i < 2 ? -8 : 8) / camera.zoom);
  const [x0, y0, x1, y1] = [Math.max(x, left), Math.max(y, top), Math.min(x + width, right), Math.min(y + height, bottom)];
  const area = [x0, y0, Math.max(x1 - x0, 0), Math.max(y1 - y0, 0)];
  const corners = camera.lattice.cornersOf(area).map((place) => camera.toScreen(place));
  const outside = () => {
    corners.toReversed().forEach((point) => context.lineTo(...point));
    context.rect(0, 0, ...camera.size);
  };
  shape(context, outside, { fill: "#000", opacity: 0.45 });
  path(context, [...corners, corners[0]], { stroke: theme["wall-edge"], width: 2 });
}
