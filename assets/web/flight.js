// This player's flyer. It flies here at once, as in game/sim/flight.py, and the server's answers correct it.

import { atMost, clamp, withLength } from "./lattice.js";
import { catalog } from "./look.js";

const { tick: TICK, limits } = catalog;
const { SPEED, GRIP, DASH_SPEED, DASH_TIME, DASH_REST, FULL_SPEED_GAP } = catalog.flight;
const CELLS_ACROSS = 76; // the screen's shorter side
const [LEAST_ZOOM, MOST_ZOOM] = [5, 9];
const STILL_SHARE = 0.22; // of the screen to each side, which leaves room to draw a loop with a finger

// A flyer after the ticks of one `fly` message, kept within an area if there is one.
export function flown({ at, velocity, facing, sinceDash }, { move, ticks, dash }, area) {
  for (let tick = 0; tick < ticks; tick++) {
    sinceDash += TICK;
    if (move.some(Boolean) && sinceDash >= DASH_TIME) facing = withLength(move, 1);
    if (dash && !tick && sinceDash > DASH_TIME + DASH_REST) sinceDash = 0;
    const wanted = atMost(move, 1);
    const steered = atMost(velocity, SPEED).map((value, axis) => value + (wanted[axis] * SPEED - value) * GRIP * TICK);
    velocity = sinceDash < DASH_TIME ? withLength(facing, DASH_SPEED) : steered;
    at = at.map((value, axis) => value + velocity[axis] * TICK);
    if (area) at = at.map((value, axis) => clamp(value, area[axis], area[axis] + area[axis + 2]));
  }
  return { at, velocity, facing, sinceDash };
}

export class Flight {
  flyer = null;
  trail = []; // its places since the server's
  keys = [0, 0];
  target = null; // the point on screen that it follows
  #unanswered = [];
  #number = 0;
  #first = 0;
  #owed = 0;
  #wantsDash = false;

  constructor(session, camera, tools) {
    Object.assign(this, { session, camera });
    session.on("tool", () => {
      if (tools.tool !== "fly") this.flyer = null;
      else if (!this.flyer) this.takeOff(camera.center);
    });
    session.on("update", ({ changed }) => changed.figures && this.#correct());
  }

  get #arena() {
    return this.session.state.round && this.session.state.rule.area;
  }

  takeOff(at) {
    this.flyer = { at, velocity: [0, 0], facing: [1, 0], sinceDash: 1 };
    [this.#unanswered, this.trail, this.#first] = [[], [], this.#number + 1];
    this.camera.zoom = clamp(Math.min(...this.camera.size) / CELLS_ACROSS, LEAST_ZOOM, MOST_ZOOM);
    this.session.send("character", { at, flies: true });
  }

  dash() {
    this.#wantsDash = true;
  }

  update(seconds) {
    if (!this.flyer || !this.session.isJoined) return;
    this.#owed = Math.min(this.#owed + seconds / TICK, limits.MOST_FLOWN);
    if (this.#owed >= 1) {
      const flight = { number: ++this.#number, ticks: Math.floor(this.#owed), move: this.#move, dash: this.#wantsDash };
      [this.#owed, this.#wantsDash] = [this.#owed % 1, false];
      this.#unanswered.push(flight);
      this.#fly(flight);
      this.session.send("fly", flight);
    }
    this.camera.follow(this.flyer.at, STILL_SHARE, seconds);
  }

  get #move() {
    if (this.keys.some(Boolean) || !this.target) return atMost(this.keys, 1);
    const gap = this.camera.toBoard(this.target).map((value, axis) => (value - this.flyer.at[axis]) / FULL_SPEED_GAP);
    return atMost(gap, 1).map((value) => Math.round(1000 * value) / 1000);
  }

  #fly(flight) {
    this.flyer = flown(this.flyer, flight, this.#arena);
    this.trail.push(this.flyer.at);
  }

  #correct() {
    const { at, velocity, flight } = this.session.figure ?? {};
    if (!this.flyer || !(flight?.done >= this.#first)) return;
    [this.flyer, this.trail] = [{ at, velocity, facing: flight.facing, sinceDash: flight.since_dash }, []];
    this.#unanswered = this.#unanswered.filter(({ number }) => number > flight.done);
    for (const each of this.#unanswered) this.#fly(each);
  }
}
