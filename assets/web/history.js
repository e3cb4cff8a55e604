// The dialog in which a host takes the board back to an earlier moment.

import { all, byId, element, figure, minutes } from "./dom.js";

export function attachHistory({ session }) {
  const { state } = session;
  const row = ({ id, time, generation, population, undoes }) => {
    const onclick = () => {
      byId("history").close();
      session.order("restore", { moment: id });
    };
    return element(
      "button",
      { className: undoes ? "undoes" : "", onclick },
      element("b", {}, `${minutes(state.time - time)} ago`),
      element("small", {}, undoes ? "Before going back" : `Generation ${figure(generation)}`),
      element("span", {}, `${figure(population)} ${population === 1 ? "cell" : "cells"}`),
    );
  };
  // The list is not renewed while it is open, so that no row moves under a finger.
  byId("go-back").onclick = () => {
    byId("moments").replaceChildren(...(state.history ?? []).map(row).reverse());
    all("#notices .passing").forEach((notice) => notice.remove()); // They would cover the newest rows.
    byId("history").showModal();
    byId("moments").scrollTop = 0;
  };
  session.on("update", ({ changed }) => {
    if (changed.players) byId("go-back").hidden = !session.me.host;
  });
}
