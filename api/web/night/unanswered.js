// Taps that no referee has answered. They are shown as waiting, and nothing is guessed from them.
import { rivalSheet } from "../app/rivals.js";
import { capital, counted, fill, h, sheet } from "../common/dom.js";
import { showsOnTheTable } from "./as-tapped.js";
import { roomyName } from "./names.js";
import { potPad } from "./pot-pad.js";
import { inPlay } from "./seen.js";
import { isPlay, refresh, session, tap } from "./session.js";
import { who } from "./who.js";
import { button } from "./widgets.js";
import { describe } from "./words.js";

const LISTED = 4;
const SLOW_MS = 300;
// Words that went as soon as they had come would only flicker.
const LINGER_MS = 600;

/** @param {{events: Night.Fields[]}} waiting */
const inWords = ({ events }) => capital(events.map(describe).join(", "));

/** @param {Tap[]} taps */
const list = (taps) =>
  h(
    "ul.plain.unanswered",
    taps.map((each) => h("li", inWords(each))),
  );

/** Says that a tap was taken, if the table cannot show it or its answer is slow. */
export function echo() {
  const element = h(".echo", { "aria-hidden": true });
  /** @type {string | undefined} */
  let said;
  let timer = 0;
  function draw() {
    const last = session.unshown.at(-1);
    if (last?.key === said) return;
    said = last?.key;
    clearTimeout(timer);
    // A long name would lie across the nearest seat.
    const events = last?.events.map((event) =>
      "player" in event && event.player ? { ...event, player: roomyName(event.player) } : event,
    );
    const say = () => events && fill(element, h("span", `${inWords({ events })}…`));
    if (!last) timer = setTimeout(fill, LINGER_MS, element);
    else if (!last.events.some(showsOnTheTable)) say();
    else {
      fill(element);
      timer = setTimeout(say, SLOW_MS);
    }
  }
  return { element, draw };
}

/** The money that the figures lack. */
export function moneyWaiting() {
  const taps = session.stale ? session.unshown.filter((each) => !isPlay(each)) : [];
  return taps.length > 0 && h(".notice", "Waiting, and not in these figures:", list(taps));
}

export const chooseNow = () => rivalSheet(session.outbox, refresh);

/** Every tap after a clash waits for it to be settled, though this device shows them all as done. */
export const heldUp = () =>
  session.outbox.conflict &&
  h(
    ".notice.row.spread",
    "Your latest taps are not in the ledger yet, because another device entered the same thing.",
    button("Choose which is right", chooseNow, "primary"),
  );

export const waitingSheet = () => sheet("Waiting to be sent", list(session.unshown));

/** The latest deal or payout that is waiting. @returns {Night.Fields | undefined} */
const lastDealOrEnd = () =>
  session.unshown
    .flatMap(({ events }) => events)
    .findLast(({ type }) => ["start", "award", "void"].includes(type));

/** Whether the last thing said of a hand is that it ended. */
export function saidToBeOver() {
  const said = lastDealOrEnd();
  return said ? said.type !== "start" : !inPlay(session.hand);
}

/** Everyone at the table, with those whose buy-in is waiting. */
function present() {
  /** @type {Night.Fields[]} */
  const waiting = session.unshown.flatMap(({ events }) => events);
  const seated = session.night.players.filter((seat) => seat.sitting_in).map(({ name }) => name);
  const arrived = waiting.filter(({ type }) => type === "buy_in" || type === "seat");
  return [...new Set([...seated, ...arrived.flatMap(({ player }) => player ?? [])])];
}

/** The tap after which the recorder asked to say who won. @type {string | undefined} */
let payingAfter;
/** @type {Set<string>} */
const winners = new Set();

/** The dock during a hand while nobody can say what is due. @param {() => void} redraw @returns {Night.Dock} */
export function blindDock(redraw) {
  const played = session.unshown.filter(isPlay);
  const last = played.at(-1)?.key ?? "";
  if (payingAfter !== last && lastDealOrEnd()?.depth !== "result") {
    function pay() {
      payingAfter = last;
      winners.clear();
      redraw();
    }
    const earlier = played.length - LISTED;
    return {
      title: "Waiting for the referee",
      tools: button("Just say who won", pay, "primary"),
      body: h(
        ".stack",
        h("p", "Play on. Buy-ins, cash-outs and who won are kept until it answers."),
        earlier > 0 && h("p.muted", counted(earlier, "earlier tap")),
        list(played.slice(-LISTED)),
      ),
    };
  }
  const pad = potPad((pot) => {
    const won = [...winners];
    winners.clear();
    tap({ type: "award", winners: won, pot });
  });
  function enable() {
    pad.disabled = !winners.size;
  }
  enable();
  const everyone = present();
  return {
    title: "Who won, and how much?",
    body: [who(everyone, winners, enable, { everyone }), pad],
  };
}
