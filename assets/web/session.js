// The connection to the server, which docs/shared-board.md describes. It reconnects by itself.

import { Picture, isSame } from "./picture.js";

const PROTOCOL = 1;
const [FIRST_WAIT, LONGEST_WAIT, PATIENCE] = [200, 3000, 10000]; // milliseconds
const MOST_BATCHED = 2000; // cells
const EDGE = 1e12;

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

// The session's events are "update" (with the keys that changed), "notice", "lost" and "ended".
export class Session extends EventTarget {
  state = {};
  player = 0;
  isJoined = false;
  pending = []; // edits that the server has not answered yet
  #told = new Picture();
  #shown = null;
  #socket = null;
  #unsent = null;
  #edits = 0;
  #view = null;
  #wait = FIRST_WAIT;
  #watchdog = 0;
  #seat = remembered("sessionStorage", "seat");
  // The host's key leaves the address bar, from where it might be passed on by mistake.
  #hostKey = remembered("sessionStorage", `host ${location.pathname}`, location.hash.match(/^#host=(\w+)/)?.[1]);

  constructor() {
    super();
    history.replaceState(null, "", location.pathname);
  }

  get me() {
    return this.state.players?.find((player) => player.id === this.player);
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

  look(view) {
    if (this.isJoined && !isSame(view, this.#view)) this.send("look", { view: (this.#view = view) });
  }

  // An edit is shown at once, and sent at the next flush.
  edit(cells, colors, decay = null) {
    if (!this.isJoined) return;
    if (cells.flat().some((value) => Math.abs(value) > EDGE)) return this.tell("notice", "That is past the board's edge.");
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
    const name = this.me?.name ?? remembered("localStorage", "name");
    const hello = { type: "hello", protocol: PROTOCOL, name, seat: this.#seat, host: this.#hostKey };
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

    Object.assign(this.state, changed);
    if (changes || changed.view || changed.layers || changed.done) {
      this.#told = (this.isJoined ? this.#told : new Picture()).reframed(this.state.view, this.state.layers);
      this.#told.change(changes, cells);
      this.pending = this.pending.filter((edit) => edit.number > this.state.done);
      this.#shown = null;
    }
    if (changed.link) this.#followLink();
    [this.isJoined, this.#wait] = [true, FIRST_WAIT];
    this.send("seen");
    this.#expectNews();
    this.tell("update", { changed, effects });
    for (const notice of notices) this.tell("notice", notice);
  }

  // The host can change the token, and a reload must still find the board.
  #followLink() {
    history.replaceState(null, "", `../${this.state.link.split("/").at(-2)}/`);
    remembered("sessionStorage", `host ${location.pathname}`, this.#hostKey);
  }

  #expectNews() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), PATIENCE);
  }

  #hangUp() {
    clearTimeout(this.#watchdog);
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
    setTimeout(() => this.connect(), this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }
}
