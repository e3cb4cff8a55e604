// The mouse and fingers: on the board, and on the stick and buttons that steer a character.

import { byId, repeats } from "./dom.js";
import { distance, toward } from "./lattice.js";

const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];
// A pinch's first finger lands a little before its second, and must not leave a mark.
const [SECOND_FINGER_TIME, SLOP] = [90, 6];

const pointOf = (event) => [event.clientX, event.clientY];

export class Gestures {
  #fingers = new Map();
  #mode = null; // waiting, tool, stamp, cut, fly, pan or pinch
  #first = null; // the event that began it
  #mouse = null;
  #offBoard = null; // the last press on something else
  #grip = null; // from a finger to the stamp that it drags

  constructor(canvas, { camera, tools, character, flight }) {
    Object.assign(this, { camera, tools, character, flight });
    addEventListener("pointerdown", (event) => event.target === canvas || (this.#offBoard = event), true);
    canvas.onpointerdown = (event) => {
      // The press has closed something, or is the rest of a double tap on something that has gone.
      if (event.defaultPrevented || repeats(event, this.#offBoard)) return;
      canvas.setPointerCapture(event.pointerId);
      this.#down(event);
    };
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = (event) => this.#up(event, true);
    canvas.onpointercancel = (event) => this.#up(event, false);
    canvas.onpointerleave = () => this.forgetMouse();
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // Otherwise a browser takes a flick for a scroll, and spends the next tap on stopping it.
    for (const each of [canvas, byId("stick")]) each.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    attachPad(character, flight);
  }

  // The board can move under a mouse that keeps still, and a finger can rest without moving.
  update(now) {
    this.flight.target = this.#fingers.values().next().value ?? this.#mouse;
    if (this.#mouse) this.tools.moveTo(this.camera.toBoard(this.#mouse));
    else if (this.#mode !== "tool") this.tools.keepInSight();
    const isHeld = this.#mode === "waiting" && now - this.#first.timeStamp > SECOND_FINGER_TIME;
    if (isHeld && this.tools.tool === "character") this.#begin();
  }

  get hasMouse() {
    return this.#mouse !== null;
  }

  forgetMouse() {
    if (this.#mouse) this.#mouse = this.tools.pointer = null;
  }

  #down(event) {
    this.#fingers.set(event.pointerId, pointOf(event));
    if (event.pointerType === "touch") this.forgetMouse();
    if (this.tools.tool === "fly") {
      if (event.pointerType !== "touch" || this.#fingers.size > 1) this.flight.dash();
      this.#mode = "fly";
    } else if (this.#fingers.size > 1) {
      this.#end();
      this.#mode = "pinch";
    } else {
      [this.#mode, this.#first] = ["waiting", event];
      if (event.pointerType !== "touch") this.#begin();
    }
  }

  #begin() {
    const [{ tools, character }, { button }] = [this, this.#first];
    const place = this.camera.toBoard(pointOf(this.#first));
    this.#mode = null;
    if (button === MIDDLE || (tools.tool === "pan" && button === LEFT)) {
      this.#mode = "pan";
    } else if (tools.tool === "character") {
      [this.#mode, tools.pointer, character.isSweeping] = ["cut", place, button === LEFT];
      character.press(button === RIGHT ? "throw" : "cut");
    } else if (tools.stamp && button === RIGHT) {
      tools.choose("draw");
    } else if (tools.stamp && this.#first.pointerType === "touch") {
      // A finger hides what is under it, so a drag that begins anywhere carries the stamp along.
      this.#mode = "stamp";
      this.#grip = tools.stampPlace.map((value, axis) => value - place[axis]);
    } else {
      this.#mode = "tool";
      tools.press(place, button === RIGHT || tools.tool === "erase");
    }
  }

  #move(event) {
    const [point, before] = [pointOf(event), [...this.#fingers.values()]];
    if (event.pointerType !== "touch") this.#mouse = point;
    if (!this.#fingers.has(event.pointerId)) return;
    this.#fingers.set(event.pointerId, point);
    if (this.#mode === "waiting") {
      const isLate = event.timeStamp - this.#first.timeStamp > SECOND_FINGER_TIME;
      if (this.tools.tool === "pan" || (isLate && distance(point, pointOf(this.#first)) > SLOP)) this.#begin();
    }
    if (this.#mode === "pan" || this.#mode === "pinch") this.#carry(before, [...this.#fingers.values()]);
    else if (this.#mode === "tool" || this.#mode === "cut") this.tools.moveTo(this.camera.toBoard(point));
    else if (this.#mode === "stamp") this.#dragStamp(point);
  }

  #dragStamp(point) {
    const isTap = distance(point, pointOf(this.#first)) <= SLOP;
    this.tools.stampPlace = this.camera.toBoard(point).map((value, axis) => value + this.#grip[axis] * !isTap);
  }

  // Keeps the board under the first two fingers.
  #carry([a, b = a], [c, d = c]) {
    const [from, to] = [toward(a, b, 0.5), toward(c, d, 0.5)];
    this.camera.pan([from[0] - to[0], from[1] - to[1]]);
    if (distance(a, b) > SLOP && distance(c, d) > SLOP) this.camera.zoomBy(distance(c, d) / distance(a, b), to);
  }

  #up(event, isMeant) {
    if (!this.#fingers.delete(event.pointerId) || this.#fingers.size) return;
    if (this.#mode === "waiting" && isMeant) {
      this.#begin();
      if (this.#mode === "stamp") this.#dragStamp(pointOf(event));
      else if (distance(pointOf(event), pointOf(this.#first)) > SLOP) this.tools.moveTo(this.camera.toBoard(pointOf(event)));
    }
    this.#end(isMeant && event);
  }

  // With no event of release, the gesture is given up.
  #end(release) {
    this.#mode === "tool" && release ? this.tools.release(release.timeStamp) : this.tools.cancel();
    if (!this.#mouse) this.tools.pointer = null;
    [this.#mode, this.character.isSweeping] = [null, false];
  }

  // A pinch on a trackpad comes as small turns of the wheel with Ctrl held.
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.camera.zoomBy(2 ** (-pixels / (event.ctrlKey && Math.abs(pixels) < 40 ? 70 : 300)), pointOf(event));
  }
}

function attachPad(character, flight) {
  const stick = byId("stick");
  const tilt = (lean) => {
    character.stick = lean.map((value) => Math.round(20 * value) / 20);
    stick.firstElementChild.style.translate = lean.map((value) => `${36 * value}px`).join(" ");
  };
  const steer = (event) => {
    const { x, y, width } = stick.getBoundingClientRect();
    const offset = [event.clientX - x - width / 2, event.clientY - y - width / 2];
    tilt(offset.map((value) => value / Math.max(Math.hypot(...offset), 0.4 * width)));
  };
  stick.onpointerdown = (event) => {
    stick.setPointerCapture(event.pointerId);
    steer(event);
  };
  stick.onpointermove = (event) => stick.hasPointerCapture(event.pointerId) && steer(event);
  stick.onlostpointercapture = () => tilt([0, 0]);

  // Not clicks, which a browser withholds while another finger is down on the stick.
  for (const button of document.querySelectorAll("[data-verb]")) {
    button.onpointerdown = (event) => {
      button.setPointerCapture(event.pointerId);
      if (flight.flyer) return flight.dash();
      character.isSweeping = button.dataset.verb === "cut";
      character.press(button.dataset.verb);
    };
    button.onlostpointercapture = () => (character.isSweeping = false);
    button.oncontextmenu = (event) => event.preventDefault();
  }
}
