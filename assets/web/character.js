// This player's commands, and the camera and aim that go with a walking character. The server moves it.

import { atMost, clamp, distance, nearest } from "./lattice.js";
import { catalog, circle, path, shape, theme } from "./look.js";
import { WALL, isSame } from "./picture.js";

const { RADIUS, REACH, SNAP, SPEED, ACCELERATION } = catalog.character;
const THROW_DISTANCE = 4;
const STILL_SHARE = 1 / 8; // of the screen to each side, which makes aiming easy

// A velocity after heading one way for a short time, as in game/sim/character.py.
export function walking(velocity, move, seconds) {
  const [now, wanted] = [atMost(velocity, SPEED), atMost(move, 1)];
  const change = atMost(now.map((value, axis) => wanted[axis] * SPEED - value), ACCELERATION * seconds);
  return now.map((value, axis) => value + change[axis]);
}

export class Character {
  keys = [0, 0];
  stick = [0, 0];
  isSweeping = false;
  lead = [0, 0]; // how far it has walked since the steps that the server has answered
  #velocity = [0, 0];
  #steps = [];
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
    return this.#liveNear(this.place, REACH) ?? this.#ahead;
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

  // Only the server has the physics, so the lead is an estimate, which stops at whatever is in the way.
  update(seconds, now) {
    const { place, session, camera } = this;
    if (!place) return void (this.lead = [0, 0]);
    session.measureDelay(now);
    this.#velocity = walking(this.#velocity, this.#held().move, seconds).map((value, axis) => {
      const ahead = place.with(axis, place[axis] + Math.sign(value) * RADIUS + value * seconds);
      return session.picture.colorAt(camera.lattice.cellAt(ahead)) ? 0 : value;
    });
    const since = now - Math.min(session.delay, 1000 * catalog.limits.LONGEST_LEAD);
    this.#steps = [...this.#steps, { now, way: this.#velocity.map((value) => value * seconds) }].filter((step) => step.now > since);
    this.lead = [0, 1].map((axis) => this.#steps.reduce((sum, { way }) => sum + way[axis], 0));
    camera.follow(place, STILL_SHARE, seconds);
  }

  reaches(cell, place) {
    return this.camera.lattice.gapTo(cell, place) <= REACH;
  }

  drawAim(context) {
    if (!this.place) return;
    const { camera } = this;
    circle(context, camera.toScreen(this.place), REACH * camera.zoom, { stroke: theme.accent, opacity: 0.25 });
    if (this.tools.pointer) circle(context, camera.toScreen(this.tools.pointer), 3, { stroke: theme.text });
    const target = this.#liveNear(this.aim, SNAP);
    if (!target) return;
    const [point, isInReach] = [camera.toScreen(target), this.reaches(camera.lattice.cellAt(target), this.place)];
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
