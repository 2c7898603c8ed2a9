// Prompts made up on the device: for when the referee is out of reach, or the table strays.
// Their events name no street, so the referee places them.

import { money } from "../common/money.js";

export const PADS = {
  deal: "Cards",
  roll: "Rolls",
  bet: "Bets",
  bid: "Bids",
  declare: "Declare",
  show: "Show",
  result: "Pay",
};

export const stillIn = (hand) =>
  hand.table.players.filter(({ folded }) => !folded).map(({ player }) => player);

const cards = (most) => [
  { field: "cards", shape: "cards", least: 1, most, among: Array(most).fill("??") },
];
const amount = (least, most = null) => [{ field: "amount", shape: "amount", least, most }];

/** `due` is who has yet to act, the next first. `street` is given only if the referee gave it. */
export function loosePrompt(step, hand, due = stillIn(hand), street = undefined) {
  const move = (label, player, event, blanks = []) => ({
    label,
    player,
    event: { hand: hand.hand, street, player: player ?? undefined, ...event },
    blanks,
  });
  const prompt = (text, order, movesOf, ...others) => {
    const moves = [...due.flatMap(movesOf), ...others];
    return { step, text, players: due, order, moves, street, loose: true };
  };
  switch (step) {
    case "deal":
      return prompt(
        "Deal a card up",
        "turn",
        (player) => [move("Up card", player, { type: "deal" }, cards(1))],
        move("Board", null, { type: "deal", place: "board" }, cards(5)),
        move("Centre", null, { type: "deal", place: "centre" }, cards(1)),
      );
    case "roll":
      return prompt("Roll a card", "any", (player) => [
        move("Roll", player, { type: "roll" }, cards(1)),
      ]);
    case "bet":
      return prompt("Betting", "implied", (player) => bets(hand, player, move));
    case "bid":
      return prompt("Bidding", "implied", (player) => [
        move("Pass", player, { type: "decline" }),
        move("Bid", player, { type: "bid" }, amount((hand.bid?.amount ?? 0) + hand.house.chip)),
      ]);
    case "declare":
      return prompt("Declare", "any", (player) =>
        ["Low", "High", "Both"].map((way) =>
          move(way, player, { type: "declare", way: way.toLowerCase() }),
        ),
      );
    case "show":
      return prompt("Show cards", "any", (player) => [
        move("Show", player, { type: "show" }, cards(7)),
        move("Muck", player, { type: "fold" }),
      ]);
    default: {
      const among = stillIn(hand);
      const blanks = [{ field: "winners", shape: "players", least: 1, most: among.length, among }];
      if (hand.resultOnly) blanks.push({ ...amount(0)[0], field: "pot" });
      const moves = [move("Pay the winners", null, { type: "award" }, blanks)];
      return { step, text: "Who won?", players: [], order: "any", moves, loose: true };
    }
  }
}

function bets({ table, house }, player, move) {
  const level = table.to_match;
  const owed = level - table.players.find((seat) => seat.player === player).bet;
  const most = ["spread", "fixed"].includes(house.limit) ? level + house.max_bet : null;
  const [label, type] = level ? ["Raise to", "raise"] : ["Bet", "bet"];
  return [
    owed > 0
      ? move(`Call ${money(owed)}`, player, { type: "call" })
      : move("Check", player, { type: "check" }),
    move(label, player, { type }, amount(level + house.min_bet, most)),
    move("Fold", player, { type: "fold" }),
  ];
}
