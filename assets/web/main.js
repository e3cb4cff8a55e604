// The shared board in a browser: ties the connection, the input and the drawing together.

import { attachBars } from "./bars.js";
import { Camera } from "./camera.js";
import { CellPainter } from "./cells.js";
import { Character } from "./character.js";
import { PlayerList } from "./players.js";
import { all, byId, notify, uncovered } from "./dom.js";
import { Flight } from "./flight.js";
import { Sprites } from "./sprites.js";
import { Gestures } from "./gestures.js";
import { attachHistory } from "./history.js";
import { Keys } from "./keys.js";
import { HEXAGONAL, SQUARE } from "./lattice.js";
import { Session } from "./session.js";
import { attachScores } from "./scores.js";
import { DRAWING_ZOOM, Tools } from "./tools.js";
import { attachWelcome } from "./welcome.js";

const [CLOSEST_FIT, VISITING_ZOOM] = [18, 8];
const LONGEST_FRAME = 0.25;
const SEND_EVERY = 15; // milliseconds; a fast screen must not outrun the server's limit

class Page {
  session = new Session();
  camera = new Camera();
  tools = new Tools(this.session, this.camera, () => this.#comeClose());
  flight = new Flight(this.session, this.camera, this.tools);
  sprites = new Sprites();
  character = new Character(this.session, this.camera, this.tools, this.sprites);
  #canvas = byId("board");
  #context = this.#canvas.getContext("2d", { alpha: false });
  #cells = new CellPainter();
  #hasFitted = false;
  #bodyView = ""; // the camera, as Fit left it on the main body
  #viewBeforeRound = null;
  #drawn = "";
  #lastFrame = 0;
  #lastSent = 0;

  constructor() {
    this.gestures = new Gestures(this.#canvas, this);
    this.keys = new Keys(this);
    this.playerList = new PlayerList(this);
    attachBars(this);
    attachHistory(this);
    attachScores(this);
    attachWelcome(this);
    this.session.on("round", (isOn) => this.#onRound(isOn));
    this.session.on("update", (update) => this.#onUpdate(update));
    this.#fitCanvas();
    this.session.connect();
    requestAnimationFrame((now) => this.#frame(now));
  }

  // Shows the board's main body or, if that is what is shown, every live cell.
  fit() {
    const [{ camera }, { main_body: body, bounds }] = [this, this.session.state];
    const view = () => String([camera.center, camera.zoom]);
    if (!body || !bounds || this.#bodyView === view()) return this.#show(bounds);
    this.#show(body);
    this.#bodyView = view();
    notify("Fit again shows the cells farther out.");
  }

  #show(area) {
    const grid = this.session.state.rule?.area;
    this.camera.fit(area ?? (grid && Math.max(...grid) < 1e4 ? grid : [0, 0, 1, 1]), CLOSEST_FIT);
  }

  // Goes where the others or most of the life are, close enough to draw.
  #showMeeting() {
    const [{ camera }, { main_body: body, bounds, meeting }] = [this, this.session.state];
    this.#show(bounds && (body ?? bounds));
    if (camera.zoom < VISITING_ZOOM || !camera.shows(meeting)) [camera.center, camera.zoom] = [meeting, Math.max(camera.zoom, VISITING_ZOOM)];
  }

  // Zooms in from far out: on the thickest life if that is in view, and otherwise on the middle.
  #comeClose() {
    const [{ camera }, { busiest }] = [this, this.session.state];
    if (camera.zoom < DRAWING_ZOOM) [camera.center, camera.zoom] = [camera.shows(busiest) ? busiest : camera.center, VISITING_ZOOM];
  }

  // Everyone flies while a round is on, and has their view back when it ends.
  #onRound(isOn) {
    const { camera, tools } = this;
    const { center, zoom, lattice } = camera;
    all("dialog[open]").forEach((dialog) => dialog.close());
    if (isOn) {
      [this.#viewBeforeRound, this.#hasFitted] = [this.#hasFitted && { center, zoom, lattice }, true];
      [camera.center, camera.zoom, this.flight.flyer] = [[0, 0], VISITING_ZOOM, null];
    } else {
      Object.assign(camera, this.#viewBeforeRound);
      this.#hasFitted = Boolean(this.#viewBeforeRound);
    }
    tools.choose(isOn ? "fly" : "draw");
  }

  #onUpdate({ changed, effects }) {
    const { camera, session, tools } = this;
    if (changed.rule) {
      const coordinates = camera.lattice.coordinatesOf(camera.center);
      camera.lattice = changed.rule.hexagonal ? HEXAGONAL : SQUARE;
      camera.center = camera.lattice.placeOf(coordinates);
    }
    if (!this.#hasFitted || (changed.population === 0 && camera.zoom < VISITING_ZOOM && !tools.isSteering)) this.#showMeeting();
    // The server lifts a character out when its connection is lost.
    if (changed.link && !session.figure?.at) {
      if (tools.tool === "character") session.send("character", { at: this.character.place ?? camera.center });
      if (this.flight.flyer) this.flight.takeOff(this.flight.flyer.at);
    }
    this.sprites.react(effects);
    this.#hasFitted = true;
    if (Object.keys(changed).length) this.#drawn = "";
  }

  #frame(now) {
    requestAnimationFrame((next) => this.#frame(next));
    const [{ session, camera, tools }, seconds] = [this, Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME)];
    this.#lastFrame = now;
    this.#fitCanvas();
    camera.room = uncovered();
    if (!session.me) return;
    this.keys.update(seconds);
    this.gestures.update(now);
    this.character.update(seconds, now);
    this.flight.update(seconds);
    if (now - this.#lastSent >= SEND_EVERY) {
      this.#lastSent = now;
      session.look(camera.view);
      session.flush();
      this.character.flush();
    }
    const haveCellsChanged = this.#cells.update(session.picture, session.state, camera, seconds);
    const haveSpritesMoved = this.sprites.update(this, seconds);
    // A still board is not drawn again, which spares a phone's battery.
    const showing = JSON.stringify([camera.center, camera.zoom, tools.pointer, tools.tool, tools.stamp?.cells, tools.stampPlace]);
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
if (!isRecent) byId("link-text").textContent = "This board needs a browser from 2023 or later.";
export const page = isRecent ? new Page() : null;
