// The shared board in a browser: ties the connection, the input and the drawing together.

import { attachBars } from "./bars.js";
import { Camera } from "./camera.js";
import { CellPainter } from "./cells.js";
import { Character } from "./character.js";
import { PlayerList } from "./players.js";
import { byId } from "./dom.js";
import { Sprites } from "./sprites.js";
import { Gestures } from "./gestures.js";
import { Keys } from "./keys.js";
import { HEXAGONAL, SQUARE } from "./lattice.js";
import { Session } from "./session.js";
import { Tools } from "./tools.js";

const CLOSEST_FIT = 18;
const LONGEST_FRAME = 0.25;
const SEND_EVERY = 15; // milliseconds; a fast screen must not outrun the server's limit

class Page {
  session = new Session();
  camera = new Camera();
  tools = new Tools(this.session, this.camera);
  sprites = new Sprites();
  character = new Character(this.session, this.camera, this.tools, this.sprites);
  #canvas = byId("board");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #cells = new CellPainter();
  #hasFitted = false;
  #drawn = "";
  #lastFrame = 0;
  #lastSent = 0;

  constructor() {
    this.gestures = new Gestures(this.#canvas, this);
    this.keys = new Keys(this);
    this.playerList = new PlayerList(this);
    attachBars(this);
    this.session.on("update", (update) => this.#onUpdate(update));
    this.#fitCanvas();
    this.session.connect();
    requestAnimationFrame((now) => this.#frame(now));
  }

  fit() {
    const { bounds, rule } = this.session.state;
    const isSmallGrid = rule?.area && Math.max(...rule.area) < 1e4;
    this.camera.fit(bounds ?? (isSmallGrid ? rule.area : [0, 0, 1, 1]), CLOSEST_FIT);
  }

  #onUpdate({ changed, effects }) {
    const { camera, session, tools } = this;
    if (changed.rule) {
      const coordinates = camera.lattice.coordinatesOf(camera.center);
      camera.lattice = changed.rule.hexagonal ? HEXAGONAL : SQUARE;
      camera.center = camera.lattice.placeOf(coordinates);
    }
    if (!this.#hasFitted) this.fit();
    // The server lifts a character out when its connection is lost.
    const isMissing = tools.tool === "character" && !session.state.figures.some(({ id }) => id === session.player);
    if (changed.link && isMissing) session.send("character", { at: this.character.place ?? camera.center });
    this.sprites.react(effects);
    this.#hasFitted = true;
    if (Object.keys(changed).length) this.#drawn = "";
  }

  #frame(now) {
    requestAnimationFrame((next) => this.#frame(next));
    const [{ session, camera, tools }, seconds] = [this, Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME)];
    this.#lastFrame = now;
    this.#fitCanvas();
    if (!session.me) return;
    this.keys.update(seconds);
    this.character.follow(seconds);
    this.gestures.update(now);
    if (now - this.#lastSent >= SEND_EVERY) {
      this.#lastSent = now;
      session.look(camera.view);
      session.flush();
      this.character.flush();
    }
    const haveCellsChanged = this.#cells.update(session.picture, session.state, seconds);
    const haveSpritesMoved = this.sprites.update(session.state.figures, seconds);
    // A still board is not drawn again, which spares a phone's battery.
    const showing = JSON.stringify([camera.center, camera.zoom, tools.pointer, tools.tool, tools.stamp?.cells]);
    if (haveCellsChanged || haveSpritesMoved || showing !== this.#drawn) this.#draw();
    this.#drawn = haveSpritesMoved ? "" : showing;
  }

  #fitCanvas() {
    const [canvas, ratio] = [this.#canvas, Math.min(devicePixelRatio, 2)];
    this.camera.size = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const [width, height] = this.camera.size.map((side) => Math.round(side * ratio));
    if (canvas.width === width && canvas.height === height) return;
    [canvas.width, canvas.height, this.#drawn] = [width, height, ""];
    this.#context.scale(ratio, ratio);
  }

  #draw() {
    const [context, { camera, session }] = [this.#context, this];
    this.#cells.draw(context, camera, session.state.rule.area);
    this.tools.drawPreview(context);
    this.character.drawAim(context);
    this.sprites.draw(context, camera, session);
  }
}

const isRecent = "DecompressionStream" in window;
if (!isRecent) byId("link-state").textContent = "This board needs a browser from 2023 or later.";
export const page = isRecent ? new Page() : null;
