// The bar above the table: where things stand, and everything that is not the next move.

import { $, capital, counted, day, h, icon } from "../common/dom.js";
import { clockLink } from "../tournament/at-the-table.js";
import { argue, isArguing } from "./arguing.js";
import { bankSheet } from "./bank.js";
import { unpick } from "./card-entry.js";
import { firstRequest } from "./from-phones.js";
import { handSheet } from "./mend.js";
import { handsSheet, menu, starButton } from "./menus.js";
import { gameNamed, rulesSheet } from "./picker.js";
import { arrange, elements, kept, paint } from "./redraw.js";
import { inPlay } from "./seen.js";
import { dismiss, dismissFlags, session, tap, theHand } from "./session.js";
import { chooseNow, waitingSheet } from "./unanswered.js";
import { undoButton } from "./undo.js";
import { button, choose, liveSheet } from "./widgets.js";
import { describe } from "./words.js";

const actions = h(".actions");

/** Undo is kept, since it is often pressed just as a slip is answered. @param {() => void} redraw */
export function bar(redraw) {
  const { night, hand, viewer, me, records } = session;
  const recording = records && !night.closed;
  const summary = night.hands.find((each) => each.hand === hand?.hand);
  const playing = inPlay(hand);
  const name = playing && (hand.name || (gameNamed(hand.game)?.name ?? hand.game));
  const heading = [
    h("span.name", name || night.title || day(night.date)),
    playing && hand.hand && h("small", `Hand ${hand.hand}`),
  ];
  function lastCard() {
    const picked = Boolean($(".dock .slots .card")) && unpick();
    if (picked) redraw();
    return picked;
  }
  // Flags are a dot during play, and a count only once the hand is over.
  const flags =
    hand &&
    hand.flags.length > 0 &&
    h(
      "span.badge",
      { class: playing && "dot" },
      playing ? h("span.unseen", "flagged") : hand.flags.length,
    );
  return [
    h("button", { "aria-label": "Menu", onclick: menu }, icon("menu")),
    h("h1", playing ? button(heading, () => rulesSheet(hand)) : heading),
    night.simulated && h("span.badge", "Simulated"),
    viewer && !me && h("span.badge", "Watching"),
    arrange(
      actions,
      recording && summary && starButton(summary),
      recording && playing && button("Misdeal", misdeal),
      recording &&
        !viewer &&
        summary?.status === "paid" &&
        !isArguing() &&
        button("Argue it", () => argue(summary.hand)),
      summary && button([recording ? "Mend" : "Steps", flags], () => handSheet(summary.hand)),
      button("Hands", handsSheet),
      me
        ? button("My page", () => location.assign("/me"))
        : night.tournament
          ? clockLink()
          : button("Bank", bankSheet),
      (recording || (me && !night.closed)) && kept("undo", null, () => undoButton(lastCard)),
    ),
  ];
}

let refusedBefore = 0;

/** @param {HTMLElement} strip */
export function drawAlerts(strip) {
  // A toast says that a tap was taken before the ledger has had its say.
  if (session.refused.length > refusedBefore) $(".toast")?.remove();
  refusedBefore = session.refused.length;
  const notices = elements(alerts());
  const shows = notices.map(({ outerHTML }) => outerHTML);
  paint(strip, shows, () => notices);
}

/** Whatever stands between the taps and the ledger. */
function alerts() {
  const { stale, waiting, unshown, refused, flags, trouble, safe, outbox } = session;
  const { conflict } = outbox;
  const why = [401, 403].includes(trouble?.status ?? 0)
    ? "Signed out: scan the code again"
    : trouble
      ? "No connection"
      : "Slow connection";
  const status = waiting ? `${why} · ${counted(waiting, "tap")} waiting` : why;
  return [
    firstRequest(),
    stale && (unshown.length ? button(status, waitingSheet, "alert") : h("span.alert", status)),
    stale && !safe && h("span.alert", "This browser cannot save taps: do not reload"),
    conflict &&
      button(twoLines(`Choose to go on: ${conflict.refusal}`), chooseNow, "alert refused"),
    !conflict &&
      refused.length > 0 &&
      button(
        twoLines(`${counted(refused.length, "tap")} refused: ${refused[0].refusal}`),
        refusals,
        "alert refused",
      ),
    flags.length > 0 && button(twoLines(flags.at(-1)?.text), flagged, "alert flagged"),
  ];
}

/** The strip shows how a long message begins, and a tap shows the rest. @param {Child} text */
const twoLines = (text) => h("span.two-lines", text);

function flagged() {
  const lines = session.flags.map(({ text }) => h("p", text));
  dismissFlags();
  choose(
    "Recorded, but take a look",
    [!session.night.tournament && ["Open the bank", bankSheet], ["OK", () => {}, "primary"]],
    lines,
  );
}

function refusals() {
  liveSheet("Refused, and not recorded", (dialog) => {
    if (!session.refused.length) dialog.close();
    return session.refused.map((refused) => {
      function again() {
        tap(...refused.events);
        dismiss(refused);
      }
      return h(
        ".panel.stack",
        h("strong", capital(refused.events.map(describe).join(", "))),
        h("p", refused.refusal),
        h(
          ".row",
          !pointsAmiss(refused) && button("Try again", again),
          button("Dismiss", () => dismiss(refused)),
        ),
      );
    });
  });
}

/**
 * After a restore, the `seq` that a correction names may be another event's.
 * @param {Tap} tap
 */
const pointsAmiss = ({ kind, events }) =>
  kind === "rewound" && events.some((event) => "target" in event && event.target);

function misdeal() {
  // With no referee, the hand on show may not be the latest.
  const hand = session.behind ? undefined : theHand().hand;
  /** @param {boolean} keep_antes */
  const voided = (keep_antes) => () => tap({ type: "void", hand, keep_antes });
  choose("Misdeal", [
    ["Keep the antes in", voided(true), "big"],
    ["Return the antes", voided(false), "big"],
  ]);
}
