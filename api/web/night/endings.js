// The docks that end a hand. Who won comes first, and cards are for when they are wanted.
import { h } from "../common/dom.js";
import { money } from "../common/money.js";
import { potPad } from "./pot-pad.js";
import { theHand } from "./session.js";
import { overrule, verdict } from "./verdict.js";
import { who } from "./who.js";
import { button, choice, choose } from "./widgets.js";

/**
 * `rest` are the prompt's moves that the dock has no button for.
 * @typedef {Night.Dock & {rest?: Night.Move[]}} Ending
 */

/**
 * @param {Night.Prompt} prompt @param {Set<string>} picked @param {Night.Act} act
 * @returns {Ending | null}
 */
export function ending(prompt, picked, act) {
  const [first, ...others] = prompt.moves;
  const hand = theHand();
  if (prompt.step === "result") return result(first, others, picked, act);
  if (prompt.step === "stayed") return stayed(prompt, picked, act);
  if (prompt.step === "announce") {
    const keys = prompt.moves.map((move) => button(move.label, () => act(move, {})));
    return { title: prompt.text, tools: justSay(prompt, act), body: h(".ranks", keys) };
  }
  if (prompt.step === "count") {
    const pad = potPad((amount) => act(first, { amount }), hand.table.pot);
    return { title: prompt.text, body: [verdict(hand, { amounts: false }), pad], rest: others };
  }
  if (prompt.step !== "award" || !hand.verdict) return null;
  return {
    title: prompt.text,
    tools: button("Overrule…", () => overrule(others, act)),
    body: [verdict(hand), button(first.label, () => act(first, {}), "primary big confirm")],
  };
}

/**
 * @param {Night.Move} pay @param {Night.Move[]} others
 * @param {Set<string>} winners @param {Night.Act} act
 * @returns {Ending}
 */
function result(pay, others, winners, act) {
  const { among } = pay.blanks[0];
  if (among.length === 1) winners.add(among[0]);
  const { pot: recorded } = theHand().table;
  const uncounted = others.find(({ event }) => event.uncounted);
  const pad = potPad((pot) => act(pay, { winners: [...winners], pot }), recorded);
  const instead = h(
    "fieldset.row",
    recorded > 0 &&
      button(
        `Pay ${money(recorded)}`,
        () => act(pay, { winners: [...winners], pot: null }),
        "primary",
      ),
    uncounted && button(uncounted.label, () => act(uncounted, { winners: [...winners] })),
  );
  function enable() {
    for (const part of [pad, instead]) part.disabled = !winners.size;
  }
  enable();
  return {
    title: "Who won, and how much?",
    tools: instead,
    body: [who(among, winners, enable), pad],
    rest: others.filter((move) => move !== uncounted),
  };
}

/** @param {Night.Prompt} prompt @param {Set<string>} players @param {Night.Act} act */
function stayed(prompt, players, act) {
  const [move] = prompt.moves;
  const next = button("", () => act(move, { players: [...players] }), "primary big confirm");
  function label() {
    next.disabled = !players.size;
    next.textContent = players.size === 1 ? `Only ${[...players][0]}` : "Enter their cards";
  }
  label();
  return {
    title: "Who stayed to the end?",
    tools: justSay(prompt, act),
    body: [who(move.blanks[0].among, players, label), next],
  };
}

/** @param {Night.Prompt} prompt @param {Night.Act} act */
function justSay({ shortcuts: { won } }, act) {
  return won && button("Just say who won", () => sayWhoWon(won, act));
}

/** @param {Night.Move[]} moves @param {Night.Act} act */
export function sayWhoWon(moves, act) {
  if (moves.length === 1) return act(moves[0], {});
  choose(
    "Who won?",
    moves.map((move) => choice(move.label, () => act(move, {}), "big")),
  );
}

/** The player that a "won" move is for. @param {Night.Move} move */
export const winnerOf = ({ event }) => (event.winners ?? event.players)?.[0];
