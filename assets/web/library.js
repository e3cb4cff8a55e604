// The patterns to stamp, and the rules to choose from.

import { ask, byId, element, onEnter } from "./dom.js";
import { HEXAGONAL, SQUARE, extremes } from "./lattice.js";
import { catalog, css, shape } from "./look.js";

const THUMBNAIL = 96; // pixels
const OUTSIDE_GRID = "The cells outside its grid are deleted for everyone. The host can go back for ten minutes.";

const caption = (name, fact) => element("span", {}, element("b", {}, name), element("small", {}, fact));

export function attachLibrary({ session, tools }) {
  const take = (pattern) => {
    byId("library").close();
    tools.choose("stamp", pattern);
  };
  const list = () => {
    const words = byId("search").value.toLowerCase().split(/\s+/);
    const has = (text) => words.every((word) => text.toLowerCase().includes(word));
    // Those that work under the board's rule come first, and then those found by name.
    const rank = ({ name, rule }) => 2 * (rule !== session.state.rule.text.split(":")[0]) + !has(name);
    const found = catalog.patterns.filter(({ name, fact }) => has(`${name} ${fact}`)).sort((a, b) => rank(a) - rank(b));
    const row = (pattern) => {
      const fact = rank(pattern) < 2 ? pattern.fact : `${pattern.fact}, in ${pattern.rule}`;
      return element("button", { onclick: () => take(pattern) }, thumbnail(pattern, tools), caption(pattern.name, fact));
    };
    byId("patterns").replaceChildren(...(found.length ? found.map(row) : [element("p", {}, "No pattern matches.")]));
  };
  byId("search").oninput = list;
  onEnter(byId("search"), () => byId("patterns").querySelector("button")?.click());
  return () => {
    byId("search").value = "";
    list();
    byId("library").showModal();
    // On a phone this would bring up a keyboard over the list.
    if (!document.body.classList.contains("touch")) byId("search").focus();
  };
}

function thumbnail(pattern, tools) {
  const canvas = element("canvas", { width: THUMBNAIL, height: THUMBNAIL });
  const [context, lattice] = [canvas.getContext("2d"), pattern.rule.endsWith("H") ? HEXAGONAL : SQUARE];
  const [centers, colors] = [pattern.cells.map((cell) => lattice.centerOf(cell)), tools.colorsOf(pattern)];
  const [left, top, right, bottom] = extremes(centers);
  const size = Math.min((0.82 * THUMBNAIL) / (Math.max(right - left, bottom - top) + 1), 18);
  centers.forEach(([x, y], i) => {
    const at = [x - (left + right) / 2, y - (top + bottom) / 2].map((value) => THUMBNAIL / 2 + value * size);
    shape(context, () => lattice.trace(context, ...at, Math.max(0.86 * size, 1.5)), { fill: css(colors[i]) });
  });
  return canvas;
}

export function attachRules({ session }) {
  const use = async (rule) => {
    const reply = await fetch(`page/rule.json?${new URLSearchParams({ text: rule })}`).catch(() => null);
    const { error = "", loses } = reply?.ok ? await reply.json() : {};
    byId("rule-error").textContent = error.replace(/^./, (letter) => letter.toUpperCase());
    if (error) return;
    const change = () => session.order("rule", { rule });
    byId("rules").close();
    if (loses) ask("Change the rule?", OUTSIDE_GRID, { Cancel() {}, "Change it": change });
    else change();
  };
  const row = ([name, text]) => element("button", { onclick: () => use(text) }, caption(name, text));
  byId("named-rules").replaceChildren(...Object.entries(catalog.rules).map(row));
  byId("rule").addEventListener("click", () => {
    [byId("rule-text").value, byId("rule-error").textContent] = [session.state.rule.text, ""];
  });
  byId("use-rule").onclick = () => use(byId("rule-text").value);
  onEnter(byId("rule-text"), () => byId("use-rule").click());
}
