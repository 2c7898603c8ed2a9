// The same hand under another house rule, declare or card.

import { placeName, placesOf } from "../common/boards.js";
import { card, cardGrid, cardText } from "../common/cards.js";
import { field, fill, h, sheet } from "../common/dom.js";
import { parseMoney, typed } from "../common/money.js";
import { proofOf } from "./proof.js";

const LOWS = ["ace-to-six", "ace-to-five", "deuce-to-seven"];
const SWITCHES = /** @type {const} */ ([
  ["both_may_tie", "A tie is enough for “both”"],
  ["backing_in", "A hand beaten by a failed “both” may still win"],
  ["natural_wins", "A natural hand beats the same hand with wilds"],
  ["double_ace_flush", "A wild may repeat a card in a flush"],
  ["lowest_ace_high", "An ace is high when finding the lowest card"],
]);

/** @param {string[]} values @param {string} value @param {(value: string) => void} onPick */
export function choice(values, value, onPick) {
  const options = values.map((each) => h("option", { value: each }, each));
  const box = h("select", { value, onchange: () => onPick(box.value) }, options);
  return box;
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} set */
export function onOff(label, checked, set) {
  const box = h("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return h("label.tick", box, label);
}

/**
 * Controls for the house rules that can change a verdict.
 * @param {Api.House} house @param {(name: string, value: string | number | boolean) => void} set
 * @param {string[]} [only] Those to offer besides the chip, if not all.
 */
export function ruleControls(house, set, only) {
  /** @param {string} name */
  const counts = (name) => !only || only.includes(name);
  const chip = h("input", { inputmode: "decimal", size: 6, value: typed(house.chip) });
  chip.onchange = () => set("chip", parseMoney(chip.value) || house.chip);
  return [
    h(
      ".row",
      counts("low") &&
        field(
          "Low",
          choice(LOWS, house.low, (low) => set("low", low)),
        ),
      field("Smallest chip", chip),
    ),
    SWITCHES.map(
      ([name, label]) => counts(name) && onOff(label, house[name], (on) => set(name, on)),
    ),
  ];
}

/** @param {Api.Replay} replay @param {(change: Api.Change) => Promise<Api.WhatIf>} ask */
export function openWhatIf(replay, ask) {
  /** @type {Required<Api.Change>} */
  const change = { house: {}, declares: {}, cards: {} };
  const [answer, proof] = [h(".answer"), h(".stack")];
  const result = h(".stack.result", { "aria-live": "polite" }, answer, proof);
  const swappable = h(".stack");
  const { table } = replay.frames[replay.frames.length - 1];
  const live = table.players.filter((player) => !player.folded);
  const seen = [...table.players.map(({ cards }) => cards), ...Object.values(table.places)]
    .flat()
    .map((slot) => slot.card);
  let asked = 0;

  /** @param {keyof Api.Change} part @param {string} name @param {unknown} value */
  async function set(part, name, value) {
    Object.assign(change[part], { [name]: value });
    drawCards();
    const mine = ++asked;
    const [said, why] = await ask(change).then(
      (other) => [[h("p.headline", other.outcome), h("p", other.proof.headline)], proofOf(other)],
      (error) => [h("p.notice", { role: "alert" }, error.message)],
    );
    if (mine !== asked) return;
    fill(answer, said);
    fill(proof, why);
  }

  /** @param {Api.CardView} slot */
  function swapButton({ card: face }) {
    const now = change.cards[face] ?? face;
    const pick = () => {
      const grid = cardGrid((other) => {
        picker.close();
        // Whichever card is now the one picked takes this one's place.
        const holder = seen.find((each) => (change.cards[each] ?? each) === other);
        if (holder) change.cards[holder] = now;
        set("cards", face, other);
      });
      grid.withJokers(table.wild_cards);
      const hint = h("p.muted", "If that card was also seen, the two trade places.");
      const picker = sheet(`In place of ${cardText(face)}`, grid, hint);
    };
    return h("button.swap", { "aria-pressed": now !== face, onclick: pick }, card(now));
  }

  /** @param {string} name @param {Api.CardView[]} slots @param {Api.BoardPlace[]} places */
  function row(name, slots, places = []) {
    const buttons = slots.map((slot, at) => {
      if (slot.card[1] === "?") return null;
      const button = swapButton(slot);
      return places[at] ? h("span.placed", button, h("small.muted", places[at].name)) : button;
    });
    return buttons.some(Boolean) && h("div", h("strong", name), h(".swaps", buttons));
  }

  function drawCards() {
    const places = Object.entries(table.places).filter(([place]) => place !== "muck");
    fill(
      swappable,
      live.map(({ player, cards }) => row(player, cards)),
      places.map(([place, slots]) =>
        row(placeName(place, table), slots, placesOf(place, table, slots.length)),
      ),
    );
  }

  const ways = ["high", "low", "both"].slice(0, replay.declare === "both" ? 3 : 2);
  const declares = live.map(({ player, declare }) =>
    field(
      `${player} declares`,
      choice(ways, declare ?? "", (way) => set("declares", player, way)),
    ),
  );
  drawCards();
  fill(
    answer,
    h("p.headline", `Change ${replay.declare === "no" ? "" : "a declare, "}a card or a rule.`),
    h("p.muted", "The betting stays as it was, and nothing is stored."),
  );
  const controls = h(
    ".stack",
    replay.declare !== "no" && h(".row", declares),
    swappable,
    ruleControls(replay.house, (name, value) => set("house", name, value), replay.rules_that_count),
  );
  sheet("What if", h(".columns", controls, result)).classList.add("what-if");
}
