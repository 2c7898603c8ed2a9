// The dock on the phone of a player who enters only their own moves.

import { allIn } from "./all-in.js";
import { promptDock } from "./prompt.js";
import { session, theHand } from "./session.js";
import { button } from "./widgets.js";

/**
 * Nothing, unless it is their turn.
 * @param {Night.Prompt | null} prompt @param {() => void} redraw @returns {Night.Dock | null}
 */
export function ownTurn(prompt, redraw) {
  const { me, night } = session;
  const due = prompt?.order === "any" ? prompt.players : prompt?.players.slice(0, 1);
  const moves = prompt?.moves.filter(({ player }) => player === me) ?? [];
  if (!prompt || !me || !due?.includes(me) || !moves.length) return null;
  const text = due.length === 1 ? prompt.text : "Your turn";
  /** @type {Night.Prompt} */
  const mine = { ...prompt, text, players: [me], moves, shortcuts: {}, order: "turn" };
  const dock = promptDock(mine, redraw);
  const hand = theHand();
  const seat = hand.table.players.find(({ player }) => player === me);
  const stack = night.players.find(({ name }) => name === me)?.stack ?? 0;
  const shove = prompt.step === "bet" && seat && button("All in…", () => allIn(hand, seat, stack));
  // Cards that are compared may be seen by the challengers alone, and stay in play.
  const title = prompt.step === "compare" ? "Your cards, if everyone may see them" : dock.title;
  return { ...dock, title, tools: [dock.tools, shove] };
}
