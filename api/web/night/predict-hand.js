// One tap's likely effect on a hand. Where the next prompt cannot be guessed, there is none.

import { loosePrompt, stillIn } from "./loose.js";

const PAD_OF = {
  check: "bet",
  call: "bet",
  bet: "bet",
  raise: "bet",
  deal: "deal",
  roll: "roll",
  bid: "bid",
  declare: "declare",
  show: "show",
};
const LIKELY_AFTER = { deal: "bet", roll: "bet", declare: "bet", skip: "show", show: "result" };

export function predictHand(hand, event) {
  if (event.type === "replace") return mendFaces(hand, event);
  if (event.type === "insert" || (event.hand && event.hand !== hand.hand)) return;
  if (event.type === "award" || event.type === "void") {
    const paid = event.payouts ?? (event.winners ? {} : hand.verdict?.payouts);
    const ending = event.type === "void" ? { status: "void" } : { status: "paid", paid };
    return Object.assign(hand, ending, { prompt: null });
  }
  const prompt = promptAnswered(hand, event);
  const due = prompt?.players ?? [];
  const skipped =
    prompt?.order === "implied" ? due.slice(0, Math.max(due.indexOf(event.player), 0)) : [];
  const rest =
    event.type === "done" ? [] : due.filter((p) => p !== event.player && !skipped.includes(p));
  if (prompt?.step === "bet") {
    for (const player of event.type === "done" ? due : skipped) stake(hand, player);
  }
  apply(hand, event);
  hand.prompt = prompt && nextPrompt(hand, event, prompt, rest);
  if (!hand.prompt && prompt?.step === "bid") hand.prompt = sold(hand, event);
  if (hand.prompt) return;
  hand.rolling ||= [event, ...hand.steps.map((step) => step.event)].some(
    ({ type }) => type === "roll",
  );
  hand.likely = LIKELY_AFTER[event.type] ?? (hand.rolling ? "roll" : "deal");
  if (stillIn(hand).length < 2) hand.likely = "result";

  if (prompt?.step !== "bet") return;
  hand.table.to_match = 0;
  for (const seat of hand.table.players) seat.bet = 0;
}

/** The prompt that was up, or else the pad that this event must have been tapped on. */
function promptAnswered(hand, event) {
  const { prompt } = hand;
  const offered = ({ event: move }) => move.type === event.type && move.player === event.player;
  if (prompt?.moves.some(offered) || (prompt && prompt.step === event.step)) return prompt;
  const step = event.step ?? (event.around ? "bet" : PAD_OF[event.type]);
  if (!step || event.place) return null;
  const others = after(hand, event.player);
  return loosePrompt(step, hand, event.player ? [event.player, ...others] : others);
}

function nextPrompt(hand, event, prompt, rest) {
  if (prompt.step === "free") return prompt;
  if (stillIn(hand).length < 2 || !event.player) return null;
  const reopened = ["bet", "raise", "bid"].includes(event.type) && prompt.order === "implied";
  if (reopened) {
    const due = after(hand, event.player).filter((player) => !seatOf(hand, player).all_in);
    return due.length ? loosePrompt(prompt.step, hand, due, event.street) : null;
  }
  if (!rest.length) return null;
  const moves = prompt.moves.filter(({ player }) => !player || rest.includes(player));
  const text = prompt.step === "bet" ? `${rest[0]} to act` : prompt.text;
  return prompt.loose
    ? loosePrompt(prompt.step, hand, rest, prompt.street)
    : { ...prompt, text, players: rest, moves };
}

/** The one card in the centre goes to the best bidder, and the others are then dealt theirs. */
function sold(hand, { street }) {
  const { table, steps } = hand;
  const bids = steps.filter((step) => step.street === street && step.event.type === "bid");
  const { player = stillIn(hand)[0], amount = 0 } = hand.bid ?? bids.at(-1)?.event ?? {};
  hand.bid = null;
  if (table.places.centre?.length !== 1) return null;
  seatOf(hand, player).cards.push(table.places.centre.pop());
  table.pot += amount;
  return loosePrompt(
    "deal",
    hand,
    stillIn(hand).filter((other) => other !== player),
    street,
  );
}

function apply(hand, event) {
  const { table } = hand;
  const seat = seatOf(hand, event.player);
  if (event.cards) return moveCards(table, seat, event);
  if (!seat) return;
  if (event.all_in) seat.all_in = true;
  if (event.type === "fold") seat.folded = true;
  else if (event.type === "declare") seat.declare = event.way;
  else if (event.type === "bid") hand.bid = event;
  else if (event.type === "pay" && !event.to) table.pot += event.amount ?? 0;
  else if (["call", "bet", "raise"].includes(event.type)) stake(hand, event.player, event.amount);
}

function moveCards(table, seat, { type, cards, place, up = true }) {
  if (!["deal", "roll", "show"].includes(type)) return;
  if (!seat) table.places[place] ??= [];
  const held = seat?.cards ?? table.places[place];
  for (const ref of cards) {
    const face = { card: ref.slice(0, 2), ref, ...(type === "show" ? { shown: true } : { up }) };
    const hidden = type !== "deal" && held.find(({ card, up }) => !up && card === "??");
    if (hidden) Object.assign(hidden, face);
    else held.push(face);
  }
}

function mendFaces({ table, steps }, { target, event }) {
  const before = steps.find(({ seq }) => seq === target)?.event.cards ?? [];
  for (const held of [...table.players.map(({ cards }) => cards), ...Object.values(table.places)]) {
    for (const slot of held.filter(({ seq }) => seq === target)) {
      const mended = event.cards?.[before.findIndex((ref) => ref.startsWith(slot.card))];
      if (mended) slot.card = mended.slice(0, 2);
    }
  }
}

function stake(hand, player, total = hand.table.to_match) {
  const seat = seatOf(hand, player);
  hand.table.pot += Math.max(total - seat.bet, 0);
  seat.bet = Math.max(total, seat.bet);
  hand.table.to_match = Math.max(total, hand.table.to_match);
}

const seatOf = (hand, name) => hand.table.players.find(({ player }) => player === name);

/** The others still in, clockwise from a player's left. */
function after(hand, name) {
  const ring = stillIn(hand);
  const at = ring.indexOf(name);
  return [...ring.slice(at + 1), ...ring.slice(0, Math.max(at, 0))];
}
