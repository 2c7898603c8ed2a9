// Everyone declares at once, so a way that came from a player's phone waits for the others.
// This is the pages' good manners and no secret: the API and a replay give every way.

import { session } from "./session.js";

/** @param {Night.Hand} hand @param {Night.Step} step */
export function isInTheFist({ prompt }, { event, seq }) {
  if (prompt?.step !== "declare" || event.type !== "declare") return false;
  const by = session.events.find((stored) => stored.seq === seq)?.by;
  return Boolean(by) && by !== "host" && by !== session.me && event.player !== session.me;
}

/** @param {Night.Hand} hand @param {Api.TableView} table @returns {Api.TableView} */
export function withFistsClosed(hand, table) {
  const closed = hand.steps.filter((step) => isInTheFist(hand, step));
  const players = table.players.map((seat) =>
    closed.some(({ event }) => event.player === seat.player)
      ? { ...seat, declare: "Declared" }
      : seat,
  );
  return { ...table, players };
}
