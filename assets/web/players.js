// The player list and its dialogs: names, colors, guests' rights and the invitation link.

import { ask, betweenPresses, byId, dot, element, onEnter, toggle } from "./dom.js";
import { catalog, css } from "./look.js";

export const ACTIONS = { pause: "pause the board", speed: "change the speed", clear: "clear the board", rule: "change the rule" };

const isLoopback = (link) => /^(127\.|localhost$|\[::1\]$)/.test(new URL(link).hostname);

export class PlayerList {
  constructor({ session, camera, tools }) {
    Object.assign(this, { session, camera, tools });
    const showPlayers = () => this.#showPlayers();
    session.on("update", ({ changed }) => {
      if (changed.players || changed.rights) betweenPresses(showPlayers);
      if (changed.link || changed.players) this.#showLink();
    });
    byId("players").addEventListener("close", () => (byId("name").value = session.me?.name ?? ""));
    byId("name").onchange = ({ target }) => session.rename(target.value);
    for (const id of ["name", "first-name"]) byId(id).maxLength = catalog.limits.LONGEST_NAME;
    onEnter(byId("name"), () => byId("players").close());
    byId("copy").onclick = () => {
      // The newer clipboard API is withheld from pages that are not encrypted.
      byId("link").select();
      if (document.execCommand("copy")) byId("copy").textContent = "Copied";
    };
    byId("relink").onclick = () =>
      ask("Change the link?", "Those who are here stay. The old link stops working for everyone else.", {
        Cancel() {},
        "Change it": () => session.order("relink"),
      });
  }

  #showLink() {
    const { state, me } = this.session;
    // The page's own address is the one that works behind a proxy.
    const link = isLoopback(location.href) ? state.link : location.origin + location.pathname;
    byId("relink").hidden = !me.host;
    if (byId("link").value === link) return;
    [byId("link").value, byId("copy").textContent] = [link, "Copy"];
    Object.assign(byId("qr"), { loading: "lazy", src: `page/qr.svg?${new URLSearchParams({ link })}` });
    byId("reach").textContent = isLoopback(link)
      ? "This link works only on this computer. The host can share on the local network instead."
      : "Anyone who has this link can see and change the board.";
  }

  #showPlayers() {
    const { state: { players, rights }, me } = this.session;
    const focused = document.activeElement.id;
    byId("headcount").textContent = `${players.length} ${players.length === 1 ? "player" : "players"}`;
    byId("roll").replaceChildren(...players.map((player) => element("li", {}, this.#person(player))));
    byId("color").firstElementChild.style.background = css(me.color);
    if (focused !== "name") byId("name").value = me.name;
    byId("swatches").replaceChildren(
      ...Object.entries(catalog.colors).map(([name, color]) => {
        const onclick = () => this.session.order("profile", { color });
        return toggle(color === me.color, { id: `swatch-${name}`, title: name, onclick }, dot(color));
      }),
    );
    const everyone = element("b", { className: "person" }, "Every guest may");
    byId("members").replaceChildren(
      ...(me.host ? [element("li", {}, everyone, this.#rights({ id: null, rights }))] : []),
      ...players.map((player) => element("li", {}, this.#person(player), me.host && !player.host ? this.#rights(player) : "")),
    );
    if (focused) byId(focused)?.focus();
  }

  #person({ id, name, color, host }) {
    const isMe = id === this.session.player;
    const role = [isMe && "you", host && "host"].filter(Boolean).join(", ");
    const onclick = () => (isMe ? byId("color").click() : this.#goTo(id));
    const title = isMe ? "Change your name or color" : "See where they are";
    const label = element("span", { className: "who" }, name);
    return element("button", { className: "person", title, onclick }, dot(color), label, element("small", {}, role));
  }

  #goTo(player) {
    const [, ...place] = this.session.state.places.find(([id]) => id === player) ?? [];
    if (!place.length || this.tools.tool === "fly") return;
    [this.camera.center, this.camera.zoom] = [place, Math.max(this.camera.zoom, 8)];
    if (this.tools.tool === "character") this.tools.choose("character");
    byId("players").close();
  }

  #rights({ id: player, name, rights }) {
    const toggles = Object.entries(ACTIONS).map(([right, action]) => {
      const onclick = () => this.session.order("allow", { player, right, allowed: !rights.includes(right) });
      const label = right[0].toUpperCase() + right.slice(1);
      return toggle(rights.includes(right), { id: `may-${player ?? "all"}-${right}`, title: `May ${action}`, onclick }, label);
    });
    const remove = { id: `remove-${player}`, className: player ? "remove" : "unseen", onclick: () => this.#remove(player, name) };
    return element("div", { className: "rights" }, ...toggles, element("button", remove, "Remove"));
  }

  #remove(player, name) {
    const remove = () => this.session.order("remove", { player });
    ask(`Remove ${name}?`, "While the link works, they could come back as someone new.", {
      Cancel() {},
      Remove: remove,
      "Remove and change the link": () => {
        remove();
        this.session.order("relink");
      },
    });
  }
}
