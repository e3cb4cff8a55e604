// Making elements. Text only ever becomes text nodes, so no name can turn into markup.

import { css } from "./look.js";

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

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

export function notify(text) {
  all("#notices .passing").find((old) => old.textContent === text)?.remove();
  const notice = element("p", { className: "notice passing" }, text);
  byId("notices").append(notice);
  setTimeout(() => notice.remove(), 2500 + 60 * text.length);
}

// The answers are labels, each with what it does. The first has the focus.
export function ask(title, text, answers, canBeIgnored = true) {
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
  dialog.oncancel = () => canBeIgnored;
  if (!dialog.open) dialog.showModal();
}
