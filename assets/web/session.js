// The connection to the server, which docs/protocol.md describes. It reconnects by itself.

import { catalog } from "./look.js";
import { Picture, isSame } from "./picture.js";

const PROTOCOL = 1;
const [FIRST_WAIT, LONGEST_WAIT, PATIENCE] = [200, 3000, 10000]; // milliseconds
const MOST_BATCHED = 2000; // cells
const PROBE_EVERY = 1000; // milliseconds
const NOT_CONNECTED = "There is no connection to the board just now.";

// A browser may be set to keep nothing, and then even naming its storage throws.
export function remembered(storage, key, value) {
  try {
    if (value !== undefined) window[storage].setItem(key, value);
    return window[storage].getItem(key) ?? "";
  } catch {
    return value ?? "";
  }
}

async function inflated(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// The host's key leaves the address bar, from where it might be passed on by mistake.
function takeHostKey() {
  const key = location.hash.match(/^#host=(\w+)/)?.[1];
  history.replaceState(null, "", location.pathname);
  return key;
}

function device() {
  const random = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
  return remembered("localStorage", "device") || remembered("localStorage", "device", random());
}

// The session's events are "update" (with the keys that changed), "round", "notice", "lost" and "ended".
export class Session extends EventTarget {
  state = {};
  player = 0;
  isJoined = false;
  pending = []; // edits that the server has not answered yet
  delay = 0; // until an answer comes, in milliseconds
  #probedAt = 0;
  #told = new Picture();
  #shown = null;
  #socket = null;
  #unsent = null;
  #edits = 0;
  #view = null;
  #wait = FIRST_WAIT;
  #watchdog = 0;
  #seat = remembered("sessionStorage", "seat");
  // Each tab keeps its own name. Only a new one starts from the last that was given.
  #name = remembered(this.#seat ? "sessionStorage" : "localStorage", "name");
  #hostKey = remembered("localStorage", `host ${location.pathname}`);
  #untriedKey = takeHostKey();

  constructor() {
    super();
    remembered("sessionStorage", "name", this.#name);
    addEventListener("hashchange", () => {
      if ((this.#untriedKey = takeHostKey())) this.connect();
    });
  }

  get me() {
    return this.state.players?.find((player) => player.id === this.player);
  }

  get figure() {
    return this.state.figures?.find(({ id }) => id === this.player);
  }

  get isLife() {
    return this.state.rule?.text.split(":")[0] === "B3/S23";
  }

  // The server's cells, with this player's latest strokes on top.
  get picture() {
    if (!this.#shown) {
      this.#shown = this.pending.length ? this.#told.reframed() : this.#told;
      for (const edit of this.pending) this.#shown.paint(edit);
    }
    return this.#shown;
  }

  on(name, react) {
    this.addEventListener(name, (event) => react(event.detail));
  }

  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  send(type, fields = {}) {
    if (this.isJoined) this.#socket.send(JSON.stringify({ type, ...fields }));
  }

  // Sends what the player has asked for, or says why not. The empty edit's answer shows that it arrived.
  order(type, fields) {
    if (!this.isJoined) return this.tell("notice", NOT_CONNECTED);
    this.flush();
    this.send(type, fields);
    this.edit([], []);
    this.flush();
  }

  // With no connection, the name goes with the next hello.
  rename(name) {
    if (!name.trim()) return;
    this.#name = name.toWellFormed?.() ?? name;
    for (const storage of ["sessionStorage", "localStorage"]) remembered(storage, "name", this.#name);
    this.send("profile", { name: this.#name });
  }

  measureDelay(now) {
    if (!this.isJoined || this.pending.length || now < this.#probedAt + PROBE_EVERY) return;
    this.edit([], []);
    this.#unsent.probedAt = this.#probedAt = performance.now();
    this.flush();
  }

  look(view) {
    if (this.isJoined && !isSame(view, this.#view)) this.send("look", { view: (this.#view = view) });
  }

  // An edit is shown at once, and sent at the next flush.
  edit(cells, colors, decay = null) {
    if (!this.isJoined) return this.tell("notice", NOT_CONNECTED);
    if (cells.flat().some((value) => Math.abs(value) > catalog.limits.FARTHEST_BIRTH)) return this.tell("notice", "That is too near the board's edge.");
    if (decay || this.#unsent?.colors.length + colors.length > MOST_BATCHED) this.flush();
    if (!this.#unsent) this.pending.push((this.#unsent = { number: ++this.#edits, cells: [], colors: [], decay }));
    this.#unsent.cells.push(...cells.flat());
    this.#unsent.colors.push(...colors);
    this.#shown = null;
    if (decay) this.flush();
  }

  flush() {
    if (this.#unsent) this.send("edit", this.#unsent);
    this.#unsent = null;
  }

  connect() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws"))));
    // Unpacking takes a turn of the event loop, and what follows an update must wait for it.
    let queue = Promise.resolve();
    const inOrder = (work) => (event) => {
      queue = queue
        .then(() => socket === this.#socket && work(event))
        .catch((error) => {
          console.error(error);
          this.#lose();
        });
    };
    const keys = { seat: this.#seat, host: this.#untriedKey ?? this.#hostKey, device: device() };
    const hello = { type: "hello", protocol: PROTOCOL, name: this.#name, resume: true, ...keys };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = inOrder(({ data }) => (typeof data === "string" ? this.#hear(JSON.parse(data)) : this.#see(data)));
    socket.onclose = inOrder(() => this.#lose());
    this.#expectNews();
  }

  #hear(message) {
    if (message.type === "welcome") {
      this.player = message.player;
      this.#seat = remembered("sessionStorage", "seat", message.seat);
      [this.#hostKey, this.#untriedKey] = [this.#untriedKey ?? this.#hostKey, undefined];
    } else if (message.type === "goodbye" && this.#untriedKey && !message.retry) {
      this.#untriedKey = undefined; // The link still lets a guest in.
      this.tell("notice", message.message);
      this.connect();
    } else if (message.type === "goodbye") {
      message.retry ? this.#lose() : this.#end(message.message);
    }
  }

  async #see(data) {
    const [socket, end] = [this.#socket, 4 + new DataView(data).getUint32(0, true)];
    const header = JSON.parse(new TextDecoder().decode(data.slice(4, end)));
    const { changes = 0, effects = [], notices = [], ...changed } = header;
    const cells = changes ? await inflated(data.slice(end)) : [];
    if (socket !== this.#socket) return;

    const wasRound = Boolean(this.state.round);
    Object.assign(this.state, changed);
    const probe = this.pending.find((edit) => edit.probedAt && edit.number <= changed.done);
    if (probe) this.delay = performance.now() - probe.probedAt;
    if (changes || changed.view || changed.layers || changed.done) {
      this.#told = (this.isJoined ? this.#told : new Picture()).reframed(this.state.view, this.state.layers);
      this.#told.change(changes, cells);
      this.pending = this.pending.filter((edit) => edit.number > this.state.done);
      this.#shown = null;
    }
    if (changed.link) this.#followLink();
    if (changed.players) this.#name = remembered("sessionStorage", "name", this.me.name); // The server may have refused one.
    [this.isJoined, this.#wait] = [true, FIRST_WAIT];
    this.send("seen");
    this.#expectNews();
    if (wasRound !== Boolean(this.state.round)) this.tell("round", !wasRound);
    this.tell("update", { changed, effects });
    for (const notice of notices) this.tell("notice", notice);
  }

  // The host can change the token, and a reload or a new tab must still find the board.
  #followLink() {
    history.replaceState(null, "", `../${this.state.link.split("/").at(-2)}/`);
    if (this.#hostKey) remembered("localStorage", `host ${location.pathname}`, this.#hostKey);
  }

  #expectNews() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), PATIENCE);
  }

  #hangUp() {
    clearTimeout(this.#watchdog);
    if (this.pending.some((edit) => !edit.probedAt)) this.tell("notice", "Your last changes may not have reached the board.");
    this.#socket?.close();
    this.#socket = this.#unsent = this.#view = this.#shown = null;
    [this.isJoined, this.pending] = [false, []];
  }

  #end(message) {
    this.#hangUp();
    this.tell("ended", message);
  }

  async #lose() {
    if (!this.#socket) return;
    this.#hangUp();
    this.tell("lost");
    // A refused WebSocket does not say why, but the page's own address does.
    const answer = await fetch("./", { signal: AbortSignal.timeout(LONGEST_WAIT) }).catch(() => null);
    if (answer?.status === 403) return this.#end(await answer.text());
    setTimeout(() => this.#socket || this.connect(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }
}
