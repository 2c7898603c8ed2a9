// A hand step by step, where any step can be changed, removed or followed by a missed one.

import { cardText } from "../common/cards.js";
import { fill, h, sheet } from "../common/dom.js";
import { money } from "../common/money.js";
import { withCards } from "../common/telling.js";
import { atShowdown, inPlay, seenFaces } from "./seen.js";
import { readHand, session, tap, watch } from "./session.js";
import { payAmounts } from "./verdict.js";
import { askAmount, askCard, button, choose, faceText } from "./widgets.js";
import { capital } from "./words.js";

const TURNS = ["check", "call", "bet", "raise", "fold"];
const PRICED = ["bet", "raise", "bid", "pay"];

const mendable = () => !session.viewer && !session.night.closed;

export function handSheet(number) {
  const dialog = sheet(`Hand ${number}${mendable() ? ": tap a step to mend it" : ""}`);
  let drawnAt;
  async function draw() {
    const { seq } = session.night;
    if (drawnAt === seq) return;
    const first = drawnAt === undefined;
    drawnAt = seq;
    try {
      const hand = session.hand?.hand === number ? session.hand : await readHand(number);
      fill(dialog.body, steps(hand));
      if (first)
        (dialog.querySelector(".flagged") ?? dialog.body.lastChild).scrollIntoView({
          block: "center",
        });
    } catch (error) {
      fill(dialog.body, h("p.notice", error.message));
    }
  }
  dialog.addEventListener("close", watch(draw));
  draw();
}

function steps(hand) {
  const onSteps = hand.steps.flatMap(({ flags }) => flags.map(({ text }) => text));
  const shown = hand.steps.filter(({ event }) => !isPrivate(event) || atShowdown(hand));
  const streets = [...new Set(shown.map(({ street }) => street))].map((street) => [
    street > 0 && h("h3.eyebrow.muted", street === 99 ? "Showdown" : `Street ${street}`),
    shown.filter((step) => step.street === street).map((step) => line(hand, step)),
  ]);
  return [
    hand.flags
      .filter(({ text }) => !onSteps.includes(text))
      .map(({ text }) => h("p.notice.flagged", withCards(text, hand.table.players))),
    h(".steps", streets),
    leftUnpaid(hand),
    h(
      "a.button",
      { href: `/replay?night=${session.night.id}&hand=${hand.hand}` },
      "Replay this hand",
    ),
  ];
}

/** An earlier hand has no dock of its own in which to end it. */
function leftUnpaid(hand) {
  if (session.viewer || !inPlay(hand) || hand.hand === session.hand.hand) return null;
  return h(
    ".row",
    button("Pay this hand", () => payAmounts(hand, hand.verdict?.payouts ?? {}, tap), "primary"),
    button("Void this hand", () => tap({ type: "void", hand: hand.hand })),
  );
}

const isPrivate = ({ type, up }) => type === "deal" && up === false;

function line(hand, step) {
  const kind = [step.origin !== "recorded" && "muted", step.flags.length && "flagged"];
  return h(
    mendable() ? "button.step" : "div.step",
    {
      class: kind.filter(Boolean).join(" "),
      onclick: mendable() ? () => mendStep(hand, step) : null,
    },
    h(
      "span",
      withCards(step.text, hand.table.players),
      step.flags.map(({ text }) => h("small.notice", withCards(text, hand.table.players))),
    ),
    step.corrected && h("span.badge", "mended"),
    h("span.muted", money(step.pot)),
  );
}

function mendStep(hand, { seq: target, event, text, origin }) {
  const replace = (mended) => tap({ type: "replace", target, event: mended });
  const change = (changes) => replace({ ...event, ...changes });
  const base = { hand: hand.hand, street: event.street || 1 };
  const amount = () =>
    askAmount("The right amount", (cents) => change({ amount: cents }), { least: 0 });
  const recard = (ref, at) => () =>
    askCard(`${capital(faceText(ref))} was really…`, seenFaces(hand), (face) =>
      change({ cards: event.cards.map((old, i) => (i === at ? face + old.slice(2) : old)) }),
    );
  const become = (type) => () => complete(hand, { ...base, type, player: event.player }, replace);
  const insert = (added) => tap({ type: "insert", target, event: added });
  const others = (all, but) => all.filter((each) => each !== but);
  const paid = (award) => replace({ ...award, carry: event.carry });
  const kinds = TURNS.includes(event.type)
    ? TURNS
    : ["bid", "decline"].includes(event.type)
      ? ["bid"]
      : [];
  const title = h("span", withCards(text, hand.table.players)).textContent;
  choose(title, [
    ...(event.cards ?? []).map((ref, at) => [
      ref[0] === "?" ? `Name card ${at + 1}` : `Change ${cardText(ref)}`,
      recard(ref, at),
    ]),
    "amount" in event && ["Change the amount", amount],
    event.player && ["Change who", () => who(hand, (player) => change({ player }))],
    event.type === "start" && [
      "Change the dealer",
      () => who(hand, (dealer) => change({ dealer })),
    ],
    event.type === "award" && [
      "Change who took what",
      () => payAmounts(hand, event.payouts ?? {}, paid),
    ],
    ...others(kinds, event.type).map((type) => [`Make it a ${type}`, become(type)]),
    ...others(event.way ? ["high", "low", "both"] : [], event.way).map((way) => [
      `Make it ${way}`,
      () => change({ way }),
    ]),
    ["Add a missed step after", () => missed(hand, base, insert)],
    origin === "recorded" && ["Remove", () => tap({ type: "retract", target }), "danger"],
  ]);
}

function who(hand, onPlayer) {
  choose(
    "Who?",
    hand.table.players.map(({ player }) => [player, () => onPlayer(player)]),
  );
}

function missed(hand, base, onEvent) {
  const kinds = [...TURNS, "bid", "pay", "deal"];
  const label = (type) => ({ pay: "Pay the pot", deal: "Up card" })[type] ?? capital(type);
  who(hand, (player) =>
    choose(
      `What did ${player} do?`,
      kinds.map((type) => [label(type), () => complete(hand, { ...base, type, player }, onEvent)]),
    ),
  );
}

/** Asks for whatever else an event of this kind needs. */
function complete(hand, event, onEvent) {
  if (event.type === "deal") {
    askCard("Which card?", seenFaces(hand), (face) => onEvent({ ...event, cards: [face] }));
  } else if (PRICED.includes(event.type)) {
    const title = event.type === "raise" ? "Raise to" : capital(event.type);
    askAmount(title, (amount) => onEvent({ ...event, amount }));
  } else onEvent(event);
}
