// The recorder: a bar, the table, and a dock for whatever is due next.

import { stayAwake } from "../app/awake.js";
import { fill, h, main } from "../common/dom.js";
import { ignoreDoubleTaps } from "../common/double-tap.js";
import { countInChips } from "../common/money.js";
import { trouble } from "../common/nav.js";
import { clockPage } from "../tournament/at-the-table.js";
import { argue, arguedDock, isArguing } from "./arguing.js";
import { asTapped } from "./as-tapped.js";
import { closedDock } from "./bank.js";
import { bar, drawAlerts } from "./bar.js";
import { withFistsClosed } from "./declares.js";
import { usualExtras } from "./extras.js";
import { follow } from "./follow.js";
import { listenForKnocks } from "./from-phones.js";
import { ownTurn } from "./own-turn.js";
import { loadGames, pickerDock } from "./picker.js";
import { currentPrompt, promptDock, whoseTurn } from "./prompt.js";
import { arrange, paint } from "./redraw.js";
import { inPlay } from "./seen.js";
import { open, session, watch } from "./session.js";
import { table } from "./table.js";
import { listenForTyping } from "./typing.js";
import { blindDock, echo, saidToBeOver } from "./unanswered.js";
import { verdict } from "./verdict.js";

const parts = {
  bar: h("header.bar"),
  alerts: h(".alerts", { role: "status" }),
  table: h(".seats"),
  dock: h("section.dock", { "aria-label": "What is due" }),
};
const pad = h(".pad");
const lastTap = echo();

ignoreDoubleTaps();
// A tapped button takes no focus, because removing one that has it forces an extra layout.
parts.dock.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});
// Making the dock `inert` instead would have all its buttons styled again, twice for each tap.
for (const type of ["click", "submit"]) {
  /** @param {Event} event */
  function holdBack(event) {
    if (!event.isTrusted || parts.dock.getAttribute("aria-disabled") !== "true") return;
    event.preventDefault();
    event.stopPropagation();
  }
  parts.dock.addEventListener(type, holdBack, { capture: true });
}

function draw(force = false) {
  const { night, hand, behind, blind, settled } = session;
  const arguing = isArguing();
  const playing = hand !== null && (arguing || (inPlay(hand) && !night.closed));
  const prompt = playing && !blind ? currentPrompt() : null;
  const turn = playing && !blind ? whoseTurn(prompt) : null;
  const redraw = () => draw(true);
  const state = [night.closed, hand?.hand, hand?.status, arguing, session.records];
  paint(
    parts.bar,
    [state, hand?.name, hand?.flags.length, night.hands.at(-1)?.starred, night.hands.length],
    () => bar(redraw),
  );
  drawAlerts(parts.alerts);
  const tapped = hand && { ...hand, table: withFistsClosed(hand, asTapped(hand)) };
  const about = hand && [hand.house, hand.in_force, hand.depth, hand.winners, hand.uncounted];
  paint(
    parts.table,
    [state, night.players, night.waiting_pots, tapped?.table, hand?.paid, turn, about],
    () => table(tapped, turn),
  );
  // Until the referee answers, the last prompt stays in view and takes no taps.
  const waiting = session.turning || (behind && !blind);
  parts.dock.setAttribute("aria-disabled", String(waiting));
  if (!waiting) {
    const shows = playing
      ? [prompt, hand.verdict, hand.table, hand.depth, arguing && hand.flags]
      : [night.players, night.waiting_pots, night.next_dealer, night.closed && night.seq];
    const unanswered = blind && session.unshown.map(({ key }) => key);
    paint(
      parts.dock,
      [state, shows, unanswered, hand?.extras, hand?.steps.length],
      () => dock(prompt, redraw),
      force,
    );
  }
  lastTap.draw();
  stayAwake(!night.closed && session.records);
  main.classList.toggle("watching", !session.records && !session.me);
  main.dataset.settled = String(settled);
}

/** @param {Night.Prompt | null} prompt @param {() => void} redraw */
function dock(prompt, redraw) {
  const { title, tools, above, body } = contents(prompt, redraw);
  const header = h("header", h("h2", title), h(".tools", usualExtras(), tools));
  return [header, above, body && arrange(pad, body)];
}

/** @param {Night.Prompt | null} prompt @param {() => void} redraw @returns {Night.Dock} */
function contents(prompt, redraw) {
  const { night, hand, records } = session;
  if (session.blind && records && !night.closed)
    return saidToBeOver() ? pickerDock(redraw) : blindDock(redraw);
  if (hand && isArguing()) return arguedDock(hand, prompt && promptDock(prompt, redraw));
  if (night.closed && night.tournament) return pickerDock(redraw);
  if (night.closed) return closedDock();
  if (!records) {
    const watching = { title: prompt?.text ?? "Between hands", body: hand && verdict(hand) };
    return ownTurn(prompt, redraw) ?? watching;
  }
  return prompt ? promptDock(prompt, redraw) : pickerDock(redraw);
}

try {
  const asked = new URLSearchParams(location.search);
  const id = Number(asked.get("id"));
  if (!Number.isInteger(id) || id < 1) throw new Error("This address names no night.");
  await Promise.all([open(id), loadGames(id)]);
  if (session.night.withdrawn) throw new Error("This night was discarded.");
  if (session.night.tournament) {
    countInChips();
    const wanted = asked.has("table") || asked.has("argue");
    if (!wanted && (session.night.closed || !session.night.hands.length)) {
      location.replace(clockPage());
    }
  }
  const felt = h(
    "section.table",
    { "aria-label": "The table" },
    h(".baize.felt"),
    parts.table,
    lastTap.element,
  );
  fill(main, parts.bar, felt, parts.alerts, parts.dock);
  watch(draw);
  draw();
  follow();
  if (!session.viewer) {
    listenForTyping();
    listenForKnocks();
  }
  const disputed = Number(asked.get("argue"));
  if (disputed && !session.viewer) {
    history.replaceState(null, "", `?id=${id}`);
    argue(disputed);
  }
} catch (error) {
  main.className = "page";
  fill(main, trouble(error));
}
