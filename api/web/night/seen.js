// Which cards the table may see. A down card stays a back until it is shown.

const SHOWDOWN = 99;

export const inPlay = (hand) => ["playing", "showdown"].includes(hand?.status);

export const atShowdown = (hand) => hand.street === SHOWDOWN || hand.status === "paid";

export const faceOf = (slot, hand) =>
  slot.up || slot.shown || atShowdown(hand) ? slot.card : "??";

/** Every card whose face is in view, with whose it is. */
export function seenCards(hand) {
  const { players, places } = hand.table;
  return [
    ...players.map(({ player, cards }) => [{ player }, cards]),
    ...Object.entries(places).map(([place, cards]) => [{ place }, cards]),
  ].flatMap(([owner, cards]) =>
    cards.filter((slot) => !faceOf(slot, hand).includes("?")).map((slot) => ({ owner, slot })),
  );
}

export const seenFaces = (hand) => seenCards(hand).map(({ slot }) => slot.card);
