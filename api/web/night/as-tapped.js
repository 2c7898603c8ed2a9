// The table with the taps that the referee has yet to answer, so that a tap shows at once.
// Only what a tap itself says is drawn. Whatever follows from it waits for the referee.

import { session } from "./session.js";

const WAGERS = ["post", "bet", "raise", "call"];

/** @param {Night.Fields} event */
export const showsOnTheTable = ({ type, amount, run }) =>
  (type === "deal" && !run) || type === "fold" || (WAGERS.includes(type) && Boolean(amount));

/** @param {Night.Hand} hand @returns {Api.TableView} */
export function asTapped({ hand, table }) {
  /** @type {Night.Fields[]} */
  const waiting = session.blind ? [] : session.unshown.flatMap(({ events }) => events);
  // A tap whose answer was lost is still waiting, though the table has it already.
  const isNew = (/** @type {Night.Fields} */ { event_id }) =>
    !session.events.some((stored) => stored.event_id === event_id);
  return waiting
    .filter((event) => event.hand === hand && showsOnTheTable(event) && isNew(event))
    .reduce(withTap, table);
}

/** @param {Api.TableView} table @param {Night.Fields} event @returns {Api.TableView} */
function withTap(table, event) {
  const { type, player, place, amount } = event;
  if (type === "deal" && place) {
    const lying = [...(table.places[place] ?? []), ...dealt(event)];
    return { ...table, places: { ...table.places, [place]: lying } };
  }
  /** @param {Api.PlayerView} seat @returns {Api.PlayerView} */
  const changed = (seat) => ({
    ...seat,
    cards: type === "deal" ? [...seat.cards, ...dealt(event)] : seat.cards,
    bet: (WAGERS.includes(type) && amount) || seat.bet,
    folded: seat.folded || type === "fold",
  });
  const players = table.players.map((seat) => (seat.player === player ? changed(seat) : seat));
  return { ...table, players };
}

/** @param {Night.Fields} deal @returns {Api.CardView[]} */
const dealt = ({ cards = [], up, pile = null }) =>
  cards.map((ref) => ({
    card: ref.slice(0, 2),
    ref,
    up: up ?? true,
    shown: false,
    pile,
    maybe: [],
    seq: null,
  }));
