// Making elements. Text only ever becomes text nodes, so no name can turn into markup.

import { css } from "./look.js";

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

export const figure = (number) => number.toLocaleString("en-US");
export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function dot(color) {
  const made = element("i", { className: "dot" });
  made.style.background = css(color);
  return made;
}

export function toggle(isOn, properties, ...children) {
  const made = element("button", properties, ...children);
  made.setAttribute("aria-pressed", isOn);
  return made;
}

export function onEnter(field, action) {
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault(); // The action may close the dialog, and the key must not go on to the board.
    field.blur();
    action();
  };
}

// Runs now or, if a button is being pressed, just after its click, which would be lost if it were replaced.
let afterPress = null;
addEventListener("pointerdown", () => (afterPress ??= new Set()), true);
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () =>
    setTimeout(() => {
      const actions = afterPress ?? [];
      afterPress = null;
      for (const action of actions) action();
    }),
  );
}
export const betweenPresses = (action) => (afterPress ? afterPress.add(action) : action());

// Whether a press is the second half of a double tap that began with another.
const [DOUBLE_TAP_TIME, DOUBLE_TAP_REACH] = [500, 24];
export const repeats = (press, first) =>
  press.timeStamp - first?.timeStamp < DOUBLE_TAP_TIME &&
  Math.hypot(press.clientX - first.clientX, press.clientY - first.clientY) < DOUBLE_TAP_REACH;

// The largest part of the screen, or nearly, that no control covers: left, top, right and bottom.
export function uncovered() {
  const size = ([left, top, right, bottom]) => Math.max(right - left, 0) * Math.max(bottom - top, 0);
  let room = [0, 0, innerWidth, innerHeight];
  for (const control of all("#menu-toggle, #status, #tools, #transport, #stamping, #hint, #stick, #verbs")) {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    if (right <= room[0] || bottom <= room[1] || left >= room[2] || top >= room[3]) continue;
    room = [right, bottom, left, top].map((edge, side) => room.with(side, edge)).sort((a, b) => size(b) - size(a))[0];
  }
  return room;
}

// Nothing shows above an open dialog but what is inside it.
new MutationObserver(() => (all("dialog[open]").at(-1) ?? document.body).append(byId("notices"))).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});

export function notify(text) {
  all("#notices .passing").find((old) => old.textContent === text)?.remove();
  const notice = element("p", { className: "notice passing" }, text);
  byId("notices").append(notice);
  setTimeout(() => notice.remove(), 2500 + 60 * text.length);
}

// The answers are labels, each with what it does. The first has the focus.
export function ask(title, text, answers) {
  const dialog = byId("question");
  const answer = (action) => () => {
    dialog.close();
    action();
  };
  byId("question-title").textContent = title;
  byId("question-text").textContent = text;
  byId("answers").replaceChildren(
    ...Object.entries(answers).map(([label, action]) => element("button", { onclick: answer(action) }, label)),
  );
  if (!dialog.open) dialog.showModal();
}
