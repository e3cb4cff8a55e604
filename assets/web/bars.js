// The buttons and counters around the board.

import { ACTIONS } from "./players.js";
import { all, ask, byId, figure, notify } from "./dom.js";
import { attachLibrary, attachRules } from "./library.js";
import { catalog } from "./look.js";

const USES_TO_LEARN = 4; // then the first hint goes
const HINTS = {
  touch: {
    draw: "Drag to draw · Two fingers pan and zoom",
    stamp: "Drag or tap to move it, and then press Place",
    fly: "Lead it around cells to catch them",
    character: "Tap a cell in reach to cut it",
  },
  keys: {
    draw: "Drag to draw · Wheel to zoom · WASD to pan · L to fly · ? for more keys",
    stamp: "Click to place · < > to turn · X to flip · Esc to put away",
    fly: "Mouse or WASD to fly · Cross your wake to catch what is inside · Click or Space to dash · L to land",
    character: "WASD to move · Click or F to cut · Space to dash · Q to throw · E to pulse · C to lift out",
  },
};

export function attachBars(page) {
  const { session } = page;
  attachButtons(page);
  attachRules(page);
  attachDialogs();
  watchDevice(page);
  session.on("notice", notify);
  session.on("tool", () => showTool(page));
  session.on("update", ({ changed }) => showState(session, changed));
  session.on("lost", () => showLinkState("The connection was lost. Trying again…"));
  session.on("ended", (message) => {
    showLinkState("Not connected.", true);
    all("dialog[open]").forEach((dialog) => dialog.close());
    ask("Disconnected", message, { "Try again": () => byId("retry").click() });
  });
}

function attachButtons(page) {
  const [{ session, tools }, openLibrary] = [page, attachLibrary(page)];
  const { state } = session;
  const setSpeed = (speed) => speed && session.order("speed", { speed });
  const actions = {
    play: () => session.order("run", { running: !state.running }),
    step: () => session.order("step"),
    slower: () => setSpeed(catalog.speeds.findLast((speed) => speed < state.speed)),
    faster: () => setSpeed(catalog.speeds.find((speed) => speed > state.speed)),
    fit: () => page.fit(),
    retry() {
      showLinkState("Joining…");
      session.connect();
    },
    place: ({ timeStamp }) => tools.placeStamp(timeStamp),
    turn: () => tools.turn(),
    flip: () => tools.flip(),
    "put-down": () => tools.choose("draw"),
    clear: () =>
      ask("Clear the board?", "It is cleared for everyone. The host can go back for ten minutes.", {
        Cancel() {},
        "Clear it": () => session.order("clear"),
      }),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  for (const button of all("button[data-tool]")) {
    const { tool } = button.dataset;
    const isLeaving = () => ["character", "fly"].includes(tool) && tools.tool === tool;
    const isLocked = () => !session.isJoined || session.state.round;
    button.onclick = () => isLocked() || (tool === "stamp" ? openLibrary() : tools.choose(isLeaving() ? "draw" : tool));
  }
  // A button that is not allowed says why, which a disabled one could not.
  const guard = (event) => {
    const right = event.target.closest("[data-right]")?.dataset.right;
    if (!right || session.me?.rights.includes(right)) return;
    event.stopImmediatePropagation();
    byId("menu-toggle").setAttribute("aria-expanded", false);
    notify(`The host has not let you ${ACTIONS[right]}.`);
  };
  addEventListener("click", guard, true);
}

function attachDialogs() {
  const menu = byId("menu-toggle");
  for (const button of all("[data-opens]")) button.onclick = () => byId(button.dataset.opens).showModal();
  for (const button of all("[data-closes]")) button.onclick = () => button.closest("dialog").close();
  for (const dialog of all("dialog")) {
    dialog.onclose = () => document.querySelector("dialog[open]") || byId("board").focus();
    dialog.onclick = ({ target, clientX: x, clientY: y }) => {
      const { left, top, right, bottom } = dialog.getBoundingClientRect();
      const isOutside = target === dialog && (x < left || x > right || y < top || y > bottom);
      if (isOutside && !("stays" in dialog.dataset)) dialog.close();
    };
  }
  const closeMenu = (event) => {
    if (event.target !== byId("board") || menu.getAttribute("aria-expanded") === "false") return;
    menu.setAttribute("aria-expanded", false);
    event.preventDefault(); // so that it does not also draw
  };
  addEventListener("pointerdown", closeMenu, true);
  addEventListener("click", ({ target, detail }) => {
    menu.setAttribute("aria-expanded", target === menu && menu.getAttribute("aria-expanded") === "false");
    // After a click, Space and Enter are the board's again, unless it was to type.
    if (detail && !document.querySelector("dialog[open], input:focus")) byId("board").focus();
  });
}

function watchDevice(page) {
  const use = (isTouch) => {
    document.body.classList.toggle("touch", isTouch);
    showTool(page);
  };
  use(matchMedia("(pointer: coarse)").matches);
  byId("board").addEventListener("pointerdown", ({ pointerType }) => use(pointerType !== "mouse"));
}

function showTool({ tools: { tool, stamp, uses } }) {
  const hints = document.body.classList.contains("touch") ? HINTS.touch : HINTS.keys;
  document.body.dataset.tool = tool;
  for (const button of all("button[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  all("button[data-tool=character] span")[0].textContent = tool === "character" ? "Lift out" : "Jump in";
  all("button[data-tool=fly] span")[0].textContent = tool === "fly" ? "Land" : "Fly";
  byId("stamping").hidden = !stamp;
  byId("stamp-name").textContent = stamp?.name ?? "";
  byId("hint").textContent = tool === "draw" && uses >= USES_TO_LEARN ? "" : (hints[tool] ?? "");
}

function showLinkState(text, canRetry = false) {
  [byId("link-text").textContent, byId("link-state").hidden, byId("retry").hidden] = [text, !text, !canRetry];
  document.body.classList.toggle("joined", !text);
}

function showState({ state, me }, changed) {
  for (const key of ["generation", "population"]) if (key in changed) byId(key).textContent = figure(state[key]);
  if (changed.link) showLinkState("");
  if (changed.speed) byId("speed").textContent = `${figure(state.speed)} gen/s`;
  if ("running" in changed) {
    document.body.classList.toggle("running", state.running);
    byId("play").setAttribute("aria-label", state.running ? "Pause" : "Play");
  }
  if (changed.rule) byId("rule").textContent = `Rule: ${state.rule.name ?? state.rule.text}`;
  if (changed.tally) document.body.classList.toggle("has-caught", state.tally.some(({ id, cells }) => id === me.id && cells));
  if (changed.players) {
    for (const button of all("[data-right]")) button.setAttribute("aria-disabled", !me.rights.includes(button.dataset.right));
  }
}
