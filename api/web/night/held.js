// A row of cards on the table: a player's, or those at a place.

import { laid, placesOf } from "../common/boards.js";
import { card, isWild } from "../common/cards.js";
import { h } from "../common/dom.js";
import { mendCard } from "./mend-card.js";
import { kept, paint } from "./redraw.js";
import { atShowdown, faceOf } from "./seen.js";
import { session, theHand } from "./session.js";

/**
 * The row is one control, because a long hand's cards are each too narrow for a finger.
 * @param {Api.CardView[]} slots @param {Night.Owner} owner
 */
export function held(slots, owner) {
  const hand = theHand();
  const { wild_ranks, wild_cards, board_places } = hand.table;
  const mends = session.records && !slots.every(isBack);
  const row = kept(`row ${nameOf(owner)}`, mends, () => h(mends ? "button.held" : ".held"));
  const shows = [slots, wild_ranks, wild_cards, board_places, atShowdown(hand)];
  paint(row, shows, () => layOut(row, slots, owner, mends));
  return row;
}

/** @param {Night.Owner} owner */
const nameOf = ({ player, place }) => (player ? `of ${player}` : `at ${place}`);

/** @param {Api.CardView} slot */
const isBack = (slot) => !slot.up && faceOf(slot, theHand()) === "??";

/** @param {Api.CardView} slot */
const pileOf = ({ pile }) => pile ?? 1;

/**
 * @param {HTMLElement} row @param {Api.CardView[]} slots @param {Night.Owner} owner
 * @param {boolean} mends
 */
function layOut(row, slots, owner, mends) {
  const hand = theHand();
  const sorted = [...slots].sort((a, b) => pileOf(a) - pileOf(b) || Number(a.up) - Number(b.up));
  const drawn = sorted.map((slot, at) => {
    const face = faceOf(slot, hand);
    const wild = isWild(face, hand.table);
    const [before, after] = [sorted[at - 1], sorted[at + 1]];
    const element = kept(`card ${at} ${nameOf(owner)}`, [face, wild], () => card(face, { wild }));
    element.classList.toggle("down", !slot.up);
    element.classList.toggle("apart", Boolean(before) && pileOf(before) !== pileOf(slot));
    element.classList.toggle("covered", Boolean(after) && pileOf(after) === pileOf(slot));
    return element;
  });
  const faces = sorted.filter((slot) => !isBack(slot));
  const backs = slots.length - faces.length;
  row.style.setProperty("--wide", `${faces.length + backs * 0.34 + (backs ? 0.7 : 0.2)}`);
  /** @param {MouseEvent} event */
  function mend({ target }) {
    const slot = sorted.find((_, at) => target instanceof Node && drawn[at].contains(target));
    mendCard(owner, slot && faces.includes(slot) ? slot : faces[faces.length - 1], faces);
  }
  row.onclick = mends ? mend : null;
  const whose = `Mend a card, ${owner.player ?? owner.place}:`;
  return [
    mends && kept(`whose ${nameOf(owner)}`, null, () => h("span.unseen", whose)),
    laid(placesOf(owner.place, hand.table, drawn.length), drawn),
  ];
}
