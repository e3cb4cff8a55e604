// The tally of catches, and a round's clock and ranking.

import { ask, byId, dot, element, figure, minutes } from "./dom.js";

const MOST_IN_TALLY = 4;
const ABOUT = "Everyone has three minutes on a new field to loop fire. Then the board comes back.";
const RESTARTED = "It has no ranking, because the server was restarted. The board is back as it was.";

export function attachScores({ session }) {
  const { state } = session;
  const rows = (scores, most) => {
    const isShown = ({ id }, rank) => rank < most || id === session.player;
    return scores.flatMap((score, rank) => (isShown(score, rank) ? [row(score, rank, score.id === session.player)] : []));
  };
  byId("round").onclick = () => {
    const change = () => session.order("round", { running: !state.round });
    if (state.round) ask("End the round?", "It ends for everyone, as it stands.", { Cancel() {}, "End it": change });
    else ask("Start a round?", ABOUT, { Cancel() {}, "Start it": change });
  };
  const showRanking = () => {
    byId("ranks").replaceChildren(...rows(state.ranking, Infinity));
    byId("no-ranks").hidden = state.ranking.length > 0;
    byId("ranking").showModal();
  };
  byId("last-round").onclick = showRanking;
  let hasEnded = false;
  session.on("round", (isOn) => (hasEnded = !isOn));
  session.on("update", ({ changed }) => {
    if (changed.ranking) byId("last-round").hidden = !state.ranking.length;
    if (changed.players) byId("round").hidden = !session.me.host;
    if (changed.tally) byId("tally").replaceChildren(...rows(state.tally, MOST_IN_TALLY));
    if ("round" in changed) showClock(state.round);
    // The link comes with a new connection, and a server keeps no ranking over a restart.
    if (hasEnded && changed.link && !state.ranking.length) ask("The round was cut short", RESTARTED, { Close() {} });
    else if (hasEnded) showRanking();
    hasEnded = false;
  });
}

function row({ name, color, points, cells, finds }, rank, isMe) {
  const caught = `${figure(cells)} cells${finds && `: ${finds}`}`;
  return element(
    "li",
    { className: isMe ? "me" : "" },
    element("span", {}, rank + 1),
    dot(color),
    element("span", { className: "who" }, name),
    element("b", {}, figure(points)),
    element("small", { className: "who" }, caught),
  );
}

function showClock(round) {
  document.body.classList.toggle("round", Boolean(round));
  byId("round").textContent = round ? "End the round" : "Start a round";
  byId("countdown").textContent = round?.countdown || "";
  if (round) byId("clock").textContent = minutes(round.seconds);
}
