// A newcomer's first minute: what this is, a name, and something that lasts.

import { byId, notify, onEnter } from "./dom.js";
import { distance, nearest } from "./lattice.js";
import { catalog } from "./look.js";
import { remembered } from "./session.js";

const CLEARANCE = 13; // cells around a pulsar's middle
const FARTHEST_SPREAD = 60;
const [SEARCH_REACH, SEARCH_STEP] = [48, 4];

export function attachWelcome({ session, camera, tools }) {
  const card = byId("welcome");
  const close = () => {
    if (card.hidden) return;
    session.rename(byId("first-name").value);
    remembered("localStorage", "welcomed", "yes");
    [card.hidden, isDue] = [true, false];
  };
  let isDue = !remembered("localStorage", "welcomed");
  // It steps aside for a round, and waits behind its ranking.
  session.on("update", () => {
    byId("plant").hidden = !session.isLife;
    card.hidden = !isDue || Boolean(session.state.round);
  });
  byId("first-name").value = remembered("localStorage", "name");
  byId("start").onclick = close;
  byId("plant").onclick = () => {
    close();
    camera.center = camera.lattice.centerOf(openGround(session, camera.lattice.cellAt(camera.center)));
    tools.place(catalog.patterns.find(({ name }) => name === "Pulsar"), camera.center);
    notify("That one is yours. Fit shows the rest.");
  };
  onEnter(byId("first-name"), () => byId(session.isLife ? "plant" : "start").click());
  // Whoever just begins to play has read enough. Whoever was typing only means to put the keyboard away.
  const isPlaying = ({ target }) => !card.contains(target) && !document.querySelector("dialog[open]");
  const onPress = (event) => {
    if (!isPlaying(event)) return;
    if (event.target === byId("board") && document.activeElement === byId("first-name")) event.preventDefault();
    close();
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("keydown", (event) => isPlaying(event) && !["Tab", "Shift"].includes(event.key) && close(), true);
}

// The nearest cell with nothing around it, out of the way of the board's main body.
function openGround({ picture, state }, cell) {
  const square = (reach, step) => {
    const offsets = Array.from({ length: (2 * reach) / step + 1 }, (_, index) => index * step - reach);
    return offsets.flatMap((dx) => offsets.map((dy) => [dx, dy]));
  };
  const [around, { area }] = [square(CLEARANCE, 1), state.rule];
  const isOnGrid = (cell) => cell.every((value, axis) => !area || (value >= area[axis] && value < area[axis] + area[axis + 2]));
  const isFree = (cell) => !picture.colorAt(cell) && isOnGrid(cell);
  // The more that lives, the farther it may yet spread.
  const margin = CLEARANCE + Math.min(Math.floor(state.population / 4), FARTHEST_SPREAD);
  const beside = state.bounds ? outside(state.main_body ?? state.bounds, margin, cell) : cell;
  const [x, y] = isOnGrid(beside) ? beside : cell;
  const near = square(SEARCH_REACH, SEARCH_STEP).sort((a, b) => distance(a, [0, 0]) - distance(b, [0, 0]));
  return near.map(([dx, dy]) => [x + dx, y + dy]).find(([u, v]) => around.every(([dx, dy]) => isFree([u + dx, v + dy]))) ?? [x, y];
}

// The nearest cell that is at least a margin outside an area. Escaping gliders leave by the corners.
function outside([left, top, width, height], margin, [x, y]) {
  const [x0, y0, x1, y1] = [left - margin, top - margin, left + width + margin, top + height + margin];
  if (x < x0 || x > x1 || y < y0 || y > y1) return [x, y];
  const [across, down] = [left + Math.floor(width / 2), top + Math.floor(height / 2)];
  return nearest([[x0, down], [x1, down], [across, y0], [across, y1]], (cell) => distance(cell, [x, y]));
}
