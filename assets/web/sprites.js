// Draws all but the cells: characters, pointers, names, beads, crates and effects.

import { distance, eased, toward } from "./lattice.js";
import { catalog, circle, css, font, path, prefersStillness, shape, theme } from "./look.js";

const SMOOTHING = 28; // Updates come less often than frames.
const LIFETIMES = { cut: 0.4, chip: 0.2, pulse: 0.45, land: 0.35, dash: 0.25, collapse: 0.5, hurt: 0.6, loop: 1.1 };
const RINGS = { pulse: 1.5 * catalog.character.PULSE_RADIUS, land: 1.5, dash: 1.3, collapse: 3, hurt: 9 };
const MOST_EFFECTS = 200;
const LEAP = 24; // A character this far from its place did not go there.
const FLYER_SIZE = 1.4; // times its radius

export class Sprites {
  #shown = new Map(); // by player
  #effects = [];

  placeOf(player) {
    return this.#shown.get(player)?.at ?? null;
  }

  react(effects) {
    const known = effects.filter(({ kind }) => kind in LIFETIMES && !(prefersStillness.matches && kind in RINGS));
    this.#effects = [...this.#effects, ...known.map((effect) => ({ ...effect, left: 1 }))].slice(-MOST_EFFECTS);
  }

  // Eases each sprite toward its player's latest state, and returns whether anything is moving.
  // This player's is ahead of that, by the character's lead or by the flight since.
  update({ session, character, flight }, seconds) {
    let isMoving = this.#effects.length > 0 || Boolean(flight.flyer);
    const own = session.figure;
    const players = session.state.figures.filter((each) => each !== own);
    if (own && !own.flight) players.push({ ...own, at: own.at?.map((value, axis) => value + character.lead[axis]) });
    if (flight.flyer) players.push({ ...own, ...flight.flyer, id: session.player, flight: own?.flight ?? {} });
    const approach = (from, to) => {
      if (!from || !to || distance(from, to) < 0.01 || distance(from, to) > LEAP) return to;
      isMoving = true;
      return toward(from, to, eased(SMOOTHING, seconds));
    };
    const follow = (sprite) => {
      const old = this.#shown.get(sprite.id) ?? { gaze: [1, 0] };
      const speed = Math.hypot(...(sprite.velocity ?? [0, 0]));
      const gaze = approach(old.gaze, speed > 1 ? sprite.velocity.map((value) => value / speed) : old.gaze);
      const isOwnFlyer = sprite.flight && sprite.id === session.player;
      const at = isOwnFlyer ? sprite.at : approach(old.at, sprite.at);
      const wake = sprite.flight && [...wakeOf(isOwnFlyer ? own : sprite), ...(isOwnFlyer && !sprite.flight.hurt_for ? flight.trail : [])];
      return { ...sprite, gaze, at, wake, pointer: approach(old.pointer, sprite.pointer) };
    };
    this.#shown = new Map(players.map((sprite) => [sprite.id, follow(sprite)]));
    for (const effect of this.#effects) effect.left -= seconds / LIFETIMES[effect.kind];
    this.#effects = this.#effects.filter((effect) => effect.left > 0);
    return isMoving;
  }

  draw(context, camera, { state, player }) {
    for (const crate of state.crates) drawCrate(context, camera, crate);
    for (const bead of state.beads) drawBead(context, camera, bead);
    for (const { id, name, color } of state.players) {
      const sprite = this.#shown.get(id);
      if (sprite?.wake) drawWake(context, camera, sprite, color);
      if (sprite?.at) drawCharacter(context, camera, sprite, color, id === player ? "" : name);
      else if (sprite?.pointer && id !== player) drawPointer(context, camera.toScreen(sprite.pointer), color, name);
    }
    for (const effect of this.#effects) drawEffect(context, camera, effect);
  }
}

// The places of a figure's wake, from the oldest.
function wakeOf(figure) {
  const [places, steps] = [[], figure?.flight?.wake ?? []];
  for (let index = 0, place = figure?.at; index < steps.length; index += 2) {
    places.unshift((place = place.map((value, axis) => value + steps[index + axis] / 10)));
  }
  return places;
}

function drawWake(context, camera, { at, wake, flight }, color) {
  const points = [...wake, at].map((place) => camera.toScreen(place));
  Object.assign(context, { lineJoin: "round", lineCap: "round" });
  path(context, points, { stroke: css(color), width: 1.6 * camera.zoom, opacity: 0.16 });
  path(context, points, { stroke: css(color), width: 0.6 * camera.zoom });
  path(context, points, { stroke: "#fff", width: 0.2 * camera.zoom, opacity: 0.8 });
  for (const index of flight.burning ?? []) {
    const point = points[flight.wake.length / 2 - 1 - index];
    circle(context, point, camera.zoom, { fill: "#fff", stroke: theme.warning, width: 0.8 * camera.zoom });
  }
}

function drawCharacter(context, camera, { at, gaze, beads = [], flight }, color, name) {
  const size = flight ? FLYER_SIZE * catalog.flight.RADIUS : catalog.character.RADIUS;
  const [[x, y], radius] = [camera.toScreen(at), Math.max(size * camera.zoom, 5)];
  const string = [at, ...beads.map((bead) => bead.slice(0, 2))].map((place) => camera.toScreen(place));
  path(context, string, { stroke: theme.dim, width: 1, opacity: 0.6 });
  for (const bead of beads) drawBead(context, camera, bead);
  const glow = context.createRadialGradient(x, y, radius, x, y, 3.2 * radius);
  glow.addColorStop(0, css(color, 0.45));
  glow.addColorStop(1, css(color, 0));
  circle(context, [x, y], 3.2 * radius, { fill: glow });
  circle(context, [x, y], 1.1 * radius, { fill: flight?.hurt_for ? theme.dim : "#fff", stroke: css(color), width: 0.25 * radius });
  for (const side of [-0.36, 0.36]) {
    const eye = [x + (0.42 * gaze[0] - side * gaze[1]) * radius, y + (0.42 * gaze[1] + side * gaze[0]) * radius];
    circle(context, eye, 0.22 * radius, { fill: theme.background });
  }
  if (name) drawName(context, [x, y - radius - 18], color, name, 0.5);
}

function drawPointer(context, [x, y], color, name) {
  const arrow = [[x, y], [x + 13, y + 9], [x + 6, y + 10.5], [x + 2.5, y + 16], [x, y]];
  path(context, arrow, { fill: css(color), stroke: theme.background, width: 1 });
  drawName(context, [x + 12, y + 24], color, name, 0);
}

function drawName(context, [x, y], color, name, align) {
  Object.assign(context, { font: `bold 12px ${font}`, textBaseline: "middle", fillStyle: theme.background });
  const width = context.measureText(name).width + 14;
  shape(context, () => context.roundRect(x - align * width, y - 10, width, 20, 7), { fill: css(color) });
  context.fillText(name, x - align * width + 7, y + 1);
}

function drawBead(context, camera, [x, y, color]) {
  circle(context, camera.toScreen([x, y]), 0.26 * camera.zoom + 1, { fill: css(color), stroke: theme.background });
}

function drawCrate(context, camera, [x, y, width, height]) {
  const offsets = camera.lattice.cornersOf([-width / 2, -height / 2, width, height]);
  const [a, b, c, d] = offsets.map(([dx, dy]) => camera.toScreen([x + dx, y + dy]));
  path(context, [a, b, c, d, a], { fill: theme.crate, stroke: theme["crate-edge"], width: 2 });
  for (const brace of [[a, c], [b, d]]) path(context, brace, { stroke: theme["crate-edge"], opacity: 0.6 });
}

// A loop pulls tight, and leaves its points behind.
function drawLoop(context, camera, { at, path: places, points, color, left }) {
  const size = Math.max(3 * left - 2, 0);
  const outline = places.map((place) => camera.toScreen(toward(at, place, prefersStillness.matches ? 1 : 1 - (1 - size) ** 2.5)));
  path(context, [...outline, outline[0]], { fill: css(color, 0.2), stroke: "#fff", width: 0.7 * camera.zoom, opacity: size });
  if (!points) return;
  const [x, y] = camera.toScreen(at);
  context.save();
  Object.assign(context, { font: `bold 22px ${font}`, textAlign: "center", fillStyle: css(color), globalAlpha: Math.min(3 * left, 1) });
  context.fillText(`+${points.toLocaleString("en-US")}`, x, y - 20 * (1 - left));
  context.restore();
}

function drawEffect(context, camera, effect) {
  const { kind, at, origin, color, left } = effect;
  const [point, tint] = [camera.toScreen(at), color ? css(color) : theme.accent];
  if (kind === "loop") return drawLoop(context, camera, effect);
  if (kind in RINGS) {
    const radius = RINGS[kind] * camera.zoom * (1 - 0.8 * left ** 3);
    return circle(context, point, radius, { stroke: tint, width: 1 + 3 * left, opacity: left });
  }
  const [beam, width] = [[camera.toScreen(origin), point], camera.zoom * left ** 2];
  path(context, beam, { stroke: tint, width: 0.4 * width, opacity: 0.4 });
  path(context, beam, { stroke: theme.text, width: 0.12 * width });
  for (let spark = 0; spark < 6; spark++) {
    const [angle, flown] = [spark + 7 * (at[0] % 9) + 3 * (at[1] % 9), 1.6 * camera.zoom * (1 - left ** 3)];
    const place = [point[0] + flown * Math.cos(angle), point[1] + flown * Math.sin(angle)];
    circle(context, place, 0.14 * camera.zoom * left, { fill: tint });
  }
}
