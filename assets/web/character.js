// This player's commands, and the camera and aim that go with a character. The server moves it.

import { clamp, distance, eased, nearest } from "./lattice.js";
import { catalog, circle, path, shape, theme } from "./look.js";
import { WALL, isSame } from "./picture.js";

const THROW_DISTANCE = 4;
const SNAP = 1.6;

export class Character {
  keys = [0, 0];
  stick = [0, 0];
  isSweeping = false;
  #facing = [1, 0];
  #sent = null;

  constructor(session, camera, tools, sprites) {
    Object.assign(this, { session, camera, tools, sprites });
  }

  get place() {
    return this.tools.tool === "character" ? this.sprites.placeOf(this.session.player) : null;
  }

  // Where the player points, or else the nearest live cell, or else ahead.
  get aim() {
    if (this.tools.pointer || !this.place) return this.tools.pointer;
    return this.#liveNear(this.place, catalog.character.reach) ?? this.#ahead;
  }

  get #ahead() {
    return this.place?.map((value, axis) => value + THROW_DISTANCE * this.#facing[axis]);
  }

  // The verb is cut, dash, throw or pulse.
  press(verb) {
    const aim = verb === "throw" ? (this.tools.pointer ?? this.#ahead) : this.aim;
    this.session.send("command", { ...this.#held(), aim, [verb]: true });
    this.#sent = null;
  }

  flush() {
    const held = this.session.isJoined ? this.#held() : null;
    if (!isSame(held, this.#sent)) this.session.send("command", (this.#sent = held));
  }

  #held() {
    const move = this.keys.map((value, axis) => (this.place ? clamp(value + this.stick[axis], -1, 1) : 0));
    if (Math.hypot(...move)) this.#facing = move.map((value) => value / Math.hypot(...move));
    return { move, aim: this.aim, sweep: this.isSweeping };
  }

  // The view keeps still until the character nears its edge, which makes aiming easy.
  follow(seconds) {
    if (!this.place) return;
    const { camera } = this;
    const overshoot = camera.toScreen(this.place).map((value, axis) => {
      const [middle, slack] = [camera.size[axis] * [0.5, 0.44][axis], camera.size[axis] / 8];
      return value - clamp(value, middle - slack, middle + slack);
    });
    if (Math.hypot(...overshoot) > 0.5) camera.pan(overshoot.map((value) => value * eased(8, seconds)));
  }

  drawAim(context) {
    if (!this.place) return;
    const [{ camera }, { reach }] = [this, catalog.character];
    circle(context, camera.toScreen(this.place), reach * camera.zoom, { stroke: theme.accent, opacity: 0.25 });
    if (this.tools.pointer) circle(context, camera.toScreen(this.tools.pointer), 3, { stroke: theme.text });
    const target = this.#liveNear(this.aim, SNAP);
    if (!target) return;
    const [point, isInReach] = [camera.toScreen(target), distance(target, this.place) <= reach + 0.5];
    if (isInReach) path(context, [camera.toScreen(this.place), point], { stroke: theme.accent, opacity: 0.5, width: 1 });
    const paint = isInReach ? { stroke: theme.accent, width: 2.5 } : { stroke: theme.dim };
    shape(context, () => camera.lattice.trace(context, ...point, camera.zoom + 3), paint);
  }

  // The center of the nearest live cell within a distance of a place.
  #liveNear(place, most) {
    const [{ lattice }, { picture }, centers] = [this.camera, this.session, []];
    const [[x, y], span] = [lattice.cellAt(place), Math.ceil(most / lattice.rowHeight)];
    for (let dy = -span; dy <= span; dy++) {
      for (let dx = -span; dx <= span; dx++) {
        if (![0, WALL].includes(picture.colorAt([x + dx, y + dy]))) centers.push(lattice.centerOf([x + dx, y + dy]));
      }
    }
    return nearest(centers.filter((center) => distance(center, place) <= most), (center) => distance(center, place));
  }
}
