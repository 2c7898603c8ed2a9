// The table: seats round the felt, and in the middle what must be read from across the room.

import { placeName } from "../common/boards.js";
import { rankText, suitName } from "../common/cards.js";
import { capital, h } from "../common/dom.js";
import { money, sum } from "../common/money.js";
import { stakesInWords } from "../common/stakes.js";
import { held } from "./held.js";
import { arrange, kept } from "./redraw.js";
import { seat } from "./seat.js";
import { inPlay } from "./seen.js";
import { session } from "./session.js";

/** @param {string} player */
const isOut = (player) => session.night.tournament?.players.find((p) => p.name === player)?.out;

/** @param {Night.Hand | null} hand @param {string | null} [turn] */
export function table(hand, turn) {
  const { night } = session;
  /** @param {string} name */
  const dealtIn = (name) =>
    night.closed ? undefined : hand?.table.players.find(({ player }) => player === name);
  /** @param {Api.SeatView} seat */
  const present = ({ name, net }) =>
    (night.tournament ? !isOut(name) : net === null) || (inPlay(hand) && dealtIn(name));
  const anyone = night.players.some(present);
  const seats = night.players
    .filter((player) => !anyone || present(player))
    .map((player) => seat(player, dealtIn(player.name), player.name === turn));
  const ends = seats.length > 4 ? 1 : 0;
  const top = seats.splice(0, Math.ceil(seats.length / 2) - ends);
  const right = seats.splice(0, ends);
  const left = seats.splice(seats.length - ends);
  const centre = hand && !night.closed ? middle(hand) : bank(night);
  const parts = Object.entries({
    "side.top": top,
    "side.right": right,
    "side.bottom": seats,
    "side.left": left,
    middle: centre,
    called: inPlay(hand) && !night.closed && called(hand),
  });
  return parts.map(([kind, children]) => arrange(holder(kind), children));
}

/** @param {string} kind */
const holder = (kind) => kept(kind, null, () => h(`.${kind}`));

/** @param {Night.Hand} hand */
function middle(hand) {
  const { to_match, wild, facts, places } = hand.table;
  const playing = inPlay(hand);
  const shown = Object.entries(places).filter(([place, slots]) => place !== "muck" && slots.length);
  /** @param {string} text */
  const ranks = (text) => text.split(" ").map(rankText).join(" ");
  const [figures, lying] = [holder("figures"), holder("places")];
  figures.classList.toggle("full", shown.flatMap(([, slots]) => slots).length > 2);
  lying.classList.toggle("runs", "run 2" in places);
  const rows = shown.map(([place, slots]) => {
    const name = placeName(place, hand.table);
    const label = kept(`label ${place}`, name, () => h("span.eyebrow", name));
    const element = kept(`place ${place}`, null, () => h(".place"));
    return arrange(element, label, held(slots, { place }));
  });
  return [
    arrange(
      figures,
      potFigure(hand),
      playing && to_match > 0 && figure("To match", money(to_match), "price"),
      arrange(lying, rows),
    ),
    kept("facts", [wild, facts], () =>
      h(
        ".facts",
        wild.length > 0 &&
          h(
            "span.fact.wilds",
            { class: wild.join().length > 24 && "long" },
            `Wild: ${wild.join(", ")}`,
          ),
        facts.dead && h("span.fact", `Dead: ${ranks(facts.dead)}`),
        facts.direction && h("span.fact", `${capital(facts.direction)} wins`),
        facts.suit && h("span.fact", capital(suitName(facts.suit))),
      ),
    ),
  ];
}

/** The stakes, and any twist in force. @param {Night.Hand} hand */
function called({ house, in_force }) {
  const [stakes, twists] = [stakesInWords(house), in_force].map((words) => words.join(" · "));
  return [
    kept("stakes", stakes, () => h("span.stakes", stakes)),
    twists && kept("twists", twists, () => h("span.twisted", twists)),
  ];
}

/** @param {Night.Hand} hand */
function potFigure(hand) {
  const { pot } = hand.table;
  if (inPlay(hand)) {
    const betsUnasked = hand.depth === "result" || hand.depth === "showdown";
    if (!betsUnasked || hand.prompt?.step === "award") return figure("Pot", money(pot), "pot");
    return pot > 0 && figure("Pot, at least", money(pot), "pot");
  }
  const waiting = sum(session.night.waiting_pots.map(({ amount }) => amount));
  if (waiting) return figure("On the table", money(waiting), "pot");
  if (hand.status === "void") return figure("Last hand", "Misdeal", "pot uncounted");
  if (hand.uncounted) return figure("Last pot", "Not counted", "pot uncounted");
  const summary = session.night.hands.find((each) => each.hand === hand.hand);
  return figure("Last pot", money(pot || (summary?.pot ?? 0)), "pot");
}

/** @param {Night.Night} night */
function bank(night) {
  if (night.tournament) return h(".figures", figure("Chips", money(night.tournament.chips), "pot"));
  const bought = sum(night.players.flatMap(({ buy_ins }) => buy_ins));
  return h(".figures", figure("Bought in", money(bought), "pot"));
}

/** @param {string} label @param {string} text @param {string} kind */
const figure = (label, text, kind) =>
  kept(`figure ${kind}`, [label, text], () =>
    h(".figure", { class: kind }, h("span.eyebrow", label), h("strong", text)),
  );
