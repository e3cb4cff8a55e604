// A newcomer's first minute: what this is, a name, and something that lasts.

import { byId, notify, onEnter } from "./dom.js";
import { distance } from "./lattice.js";
import { catalog } from "./look.js";
import { remembered } from "./session.js";

const CLEARANCE = 13; // cells around a pulsar's middle
const [SEARCH_REACH, SEARCH_STEP] = [48, 4];

export function attachWelcome({ session, camera, tools }) {
  const card = byId("welcome");
  const close = () => {
    if (card.hidden) return;
    session.rename(byId("first-name").value);
    card.hidden = Boolean(remembered("localStorage", "welcomed", "yes"));
  };
  let isDue = !remembered("localStorage", "welcomed");
  session.on("update", () => {
    byId("plant").hidden = !session.isLife;
    if (isDue && !session.state.round) [card.hidden, isDue] = [false, false];
  });
  byId("first-name").value = remembered("localStorage", "name");
  byId("start").onclick = close;
  byId("plant").onclick = () => {
    close();
    camera.center = camera.lattice.centerOf(openGround(session, camera.lattice.cellAt(camera.center)));
    tools.place(catalog.patterns.find(({ name }) => name === "Pulsar"), camera.center);
    notify("That one is yours. Patterns has more, and Fly catches them.");
  };
  onEnter(byId("first-name"), () => byId(session.isLife ? "plant" : "start").click());
  // Whoever just begins to play has read enough.
  addEventListener("pointerdown", ({ target }) => card.contains(target) || close());
  addEventListener("keydown", ({ target, key }) => card.contains(target) || key === "Tab" || close());
  session.on("round", close);
}

// The nearest cell with nothing around it, or else one beside all that lives.
function openGround({ picture, state }, [x, y]) {
  const square = (reach, step) => {
    const offsets = Array.from({ length: (2 * reach) / step + 1 }, (_, index) => index * step - reach);
    return offsets.flatMap((dx) => offsets.map((dy) => [dx, dy]));
  };
  const [around, { area }] = [square(CLEARANCE, 1), state.rule];
  const isOnGrid = (cell) => cell.every((value, axis) => !area || (value >= area[axis] && value < area[axis] + area[axis + 2]));
  const isFree = (cell) => picture.indexOf(cell) >= 0 && !picture.colorAt(cell) && isOnGrid(cell);
  const [left, , width] = state.main_body ?? state.bounds ?? [x, y, 0];
  const near = square(SEARCH_REACH, SEARCH_STEP).sort((a, b) => distance(a, [0, 0]) - distance(b, [0, 0]));
  const found = near.map(([dx, dy]) => [x + dx, y + dy]).find(([u, v]) => around.every(([dx, dy]) => isFree([u + dx, v + dy])));
  const beside = [left + width + 3 * CLEARANCE, y];
  return found ?? (isOnGrid(beside) ? beside : [x, y]);
}
