// The table at one step: as it was seen then, or with hindsight.

import { laid, placeName, placesOf } from "../common/boards.js";
import { card, cardText, isWild } from "../common/cards.js";
import { counted, h } from "../common/dom.js";
import { money } from "../common/money.js";

/** @typedef {{hindsight: boolean, played: ReturnType<typeof playedIn>, table: Api.TableView}} Seen */
/** @typedef {{hindsight: boolean, won: Api.Made[], due: Record<string, number>, back: number, onlyBack: string | null}} Showing */

/** @param {Api.CardView} slot @param {string} learnt @param {Seen} view */
function cardAt(slot, learnt, { hindsight, played, table }) {
  const seen = slot.up || slot.shown;
  const face = hindsight ? learnt : seen ? slot.card : "??";
  const missing = slot.up && face === "??";
  const drawn = missing
    ? h("span.card.missing", { role: "img", "aria-label": "card not recorded" }, "?")
    : card(face, { wild: played.wilds.has(face) || isWild(face, table) });
  drawn.classList.toggle("down", !slot.up);
  drawn.classList.toggle("later", face !== "??" && (!seen || face !== slot.card));
  drawn.classList.toggle("plays", played.cards.has(face));
  if (face === "??" && slot.maybe.length) {
    drawn.title = `Could be ${slot.maybe.map(cardText).join(" ")}`;
  }
  return drawn;
}

/**
 * @param {Api.CardView[]} slots
 * @param {string[]} learnt
 * @param {Seen} view
 * @param {Api.BoardPlace[]} places
 */
function row(slots, learnt, view, places = []) {
  const drawn = slots.map((slot, at) => cardAt(slot, learnt[at], view));
  const piles = [1, 2].map((pile) => drawn.filter((_, at) => (slots[at].pile ?? 1) === pile));
  return piles.filter((pile) => pile.length).map((pile) => h(".cards", laid(places, pile)));
}

/** @param {Api.Made[]} hands */
function playedIn(hands) {
  return {
    cards: new Set(hands.flatMap((hand) => hand.cards)),
    wilds: new Set(hands.flatMap((hand) => hand.wilds.map(([held]) => held))),
  };
}

/** @param {Api.PlayerView} player @param {Api.Frame} frame @param {Showing} view */
function seat(player, frame, { hindsight, won, due, onlyBack }) {
  const { event } = frame.step;
  const name = player.player;
  const dealer = frame.table.players.at(-1) === player && !frame.table.facts.button;
  const tags = [
    player.folded && "folded",
    player.all_in && "all-in",
    player.declare,
    name === onlyBack && `${money(due[name])} back`,
    player.lays > 0 && counted(player.lays, "lay"),
  ];
  const played = playedIn(won.filter((hand) => hand.player === name));
  const wins = Object.hasOwn(due, name) && name !== onlyBack;
  const acting = "player" in event && event.player === name;
  const state = [player.folded && "folded", acting && "acting", wins && "wins"];
  return h(
    "li.seat",
    { class: state.filter(Boolean).join(" ") },
    h(
      ".who",
      h("strong", name),
      dealer && h("span.dealer", { role: "img", "aria-label": "dealer" }, "D"),
      tags.filter(Boolean).map((tag) => h("span.tag", tag)),
      wins
        ? h("span.chips.due", frame.pot_known ? `due ${money(due[name])}` : "won")
        : name !== onlyBack && player.bet > 0 && h("span.chips", money(player.bet)),
    ),
    h(
      ".held",
      row(player.cards, frame.hindsight.players[name], { hindsight, played, table: frame.table }),
    ),
  );
}

/**
 * `won`, `due` and `back` are the verdict's hands, payouts and uncalled bet, once the replay has reached it.
 * @param {Api.Frame} frame @param {Showing} view
 */
export function tableAt(frame, view) {
  const { table, hindsight } = frame;
  const { dead, direction, suit } = table.facts;
  const facts = [
    table.wild.length > 0 && `Wild: ${table.wild.join(", ")}`,
    table.facts.button && "Dead button",
    dead && `Dead: ${dead}`,
    direction && `Going ${direction}`,
    suit && `Suit: ${cardText(`?${suit}`).slice(1)}`,
  ];
  const shared = { hindsight: view.hindsight, played: playedIn(view.won), table };
  const places = Object.keys(table.places)
    .filter((place) => place !== "muck" && table.places[place].length)
    .sort()
    .map((place) =>
      h(
        ".place",
        h("span.eyebrow", placeName(place, table)),
        row(
          table.places[place],
          hindsight.places[place],
          shared,
          placesOf(place, table, table.places[place].length),
        ),
      ),
    );
  return [
    h(
      ".middle",
      h(
        ".pot",
        h("span.eyebrow", "Pot"),
        frame.pot_known ? h("strong", money(table.pot - view.back)) : h("span", "not known"),
      ),
      places,
      facts.filter(Boolean).map((fact) => h("span.tag", fact)),
    ),
    h(
      "ul.seats",
      table.players.map((player) => seat(player, frame, view)),
    ),
  ];
}
