// The keyboard, which can do all that the pointer can. Most keys press the button that does the same.

import { catalog } from "./look.js";

// These keys are matched by position, so that they make a cross on any layout.
const MOVES = { KeyW: [0, -1], KeyA: [-1, 0], KeyS: [0, 1], KeyD: [1, 0] };
const ARROWS = { ArrowUp: [0, -1], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowRight: [1, 0] };
const VERBS = { " ": "dash", f: "cut", q: "throw", e: "pulse" };
const BUTTONS = {
  b: "[data-tool=draw]",
  e: "[data-tool=erase]",
  h: "[data-tool=pan]",
  p: "[data-tool=stamp]",
  l: "[data-tool=fly]",
  c: "[data-tool=character]",
  enter: "#play",
  n: "#step",
  "-": "#slower",
  "+": "#faster",
  "=": "#faster",
  f: "#fit",
  "?": "[data-opens=help]",
};
const PAN_SPEED = 900; // pixels a second

export class Keys {
  #held = new Set();
  #isUsingTool = false;

  constructor({ session, camera, tools, character, flight, gestures }) {
    Object.assign(this, { session, camera, tools, character, flight, gestures });
    addEventListener("keydown", (event) => this.#down(event) && event.preventDefault());
    addEventListener("keyup", (event) => this.#up(event));
    // Releases go to the other window from now on, so nothing may stay held.
    addEventListener("blur", () => {
      this.#held.clear();
      [character.keys, character.isSweeping] = [[0, 0], false];
      character.flush();
    });
  }

  update(seconds) {
    const direction = [0, 1].map((axis) => [...this.#held].reduce((sum, code) => sum + (MOVES[code] ?? ARROWS[code])[axis], 0));
    this.character.keys = this.flight.keys = direction.map(Math.sign);
    if (!this.tools.isSteering) this.camera.pan(direction.map((value) => value * PAN_SPEED * seconds));
  }

  // Whether the key was used.
  #down(event) {
    const [key, { tools, character }] = [event.key.toLowerCase(), this];
    const isForButton = event.target.matches("button") && [" ", "enter"].includes(key);
    const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // Both together are AltGr.
    const isForDialog = event.defaultPrevented || event.target.matches("input") || document.querySelector("dialog[open]");
    if (isShortcut || isForButton || isForDialog || !this.session.isJoined) return false;

    if (tools.tool === "fly" && (event.code in MOVES || event.code in ARROWS)) {
      this.#held.add(event.code);
      this.gestures.forgetMouse();
    } else if (tools.tool === "fly" && key === " ") {
      this.flight.dash();
    } else if (event.code in MOVES) {
      this.#held.add(event.code);
      if (tools.tool === "character" && !this.gestures.hasMouse) tools.pointer = null;
    } else if (event.key in ARROWS) {
      this.#moveCursor(ARROWS[event.key]);
    } else if (tools.tool === "character" && key in VERBS) {
      character.isSweeping ||= key === "f";
      if (!event.repeat) character.press(VERBS[key]);
    } else if (key === " ") {
      if (!event.repeat && tools.tool !== "pan") tools.press(tools.pointer ?? tools.stampPlace ?? this.camera.center);
      this.#isUsingTool = tools.tool !== "pan";
    } else if (key in BUTTONS) {
      if (!event.repeat || key === "n") document.querySelector(`button${BUTTONS[key]}`).click();
    } else {
      return this.#other(key);
    }
    return true;
  }

  #other(key) {
    const [{ tools, camera }, color] = [this, Object.values(catalog.colors)[Number(key) - 1]];
    if (color) this.session.order("profile", { color });
    else if ("[]".includes(key)) camera.zoomBy(key === "]" ? 2 : 0.5);
    else if (",<.>".includes(key)) tools.turn(",<".includes(key) ? -1 : 1);
    else if (key === "x") tools.flip();
    else if (key === "escape" && !this.session.state.round) tools.choose("draw");
    else return false;
    return true;
  }

  #up(event) {
    this.#held.delete(event.code);
    if (event.key.toLowerCase() === "f") this.character.isSweeping = false;
    if (event.key === " " && this.#isUsingTool) {
      this.#isUsingTool = false;
      this.tools.release(event.timeStamp);
    }
  }

  #moveCursor([dx, dy]) {
    const { camera, tools } = this;
    const [x, y] = camera.lattice.cellAt(this.character.aim ?? tools.stampPlace ?? camera.center);
    this.gestures.forgetMouse();
    tools.moveTo(camera.lattice.centerOf([x + dx, y + dy]));
    camera.pan(camera.overshoot(tools.pointer));
  }
}
