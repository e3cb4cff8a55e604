// The game's colors and facts, which come from the style sheet and the server.

const style = getComputedStyle(document.documentElement);
const names = ["background", "grid-line", "wall", "wall-edge", "crate", "crate-edge", "text", "dim", "accent", "warning"];

export const theme = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
export const catalog = await (await fetch("page/catalog.json")).json();
export const font = getComputedStyle(document.body).fontFamily;
export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export const css = (code, opacity = 1) => `rgb(${catalog.palette[code].join(" ")} / ${opacity})`;

// Fills, strokes or both, whatever `trace` adds to a new path.
export function shape(context, trace, { fill, stroke, width = 1.5, opacity = 1 }) {
  context.save();
  Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, globalAlpha: opacity });
  context.beginPath();
  trace();
  if (fill) context.fill();
  if (stroke) context.stroke();
  context.restore();
}

export function circle(context, [x, y], radius, paint) {
  shape(context, () => context.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI), paint);
}

export function path(context, points, paint) {
  shape(context, () => points.forEach((point) => context.lineTo(...point)), paint);
}
