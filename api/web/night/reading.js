// A view of a night: from the server, from the referee on this device, or as it was last shown.
import { consult } from "../common/referee.js";
import { getFromServer, seals } from "../common/server.js";
import { shelve, shelved } from "../common/shelf.js";

const PATIENCE_MS = 8000;
const SHELVE_MS = 300;

/** @typedef {import("../common/referee.js").Ask} Ask */

/** @type {Ask} */
const askServer = (path) => getFromServer(path, { patience: PATIENCE_MS });

/** @param {Ask} ask @param {number} id @param {Night.Stored[]} known */
async function eventsAfter(ask, id, known) {
  let events = known;
  for (let more = true; more; ) {
    const page = await ask(`/nights/${id}/events?after=${events.at(-1)?.seq ?? 0}&limit=5000`);
    events = [...events, ...page.items];
    more = page.more;
  }
  return events;
}

/** The events of an earlier view that are stored. @param {number} id @param {Night.View} [before] */
const storedIn = (id, before) =>
  before?.night.id === id && !before.shelved
    ? before.events.filter(({ seq }) => seq <= before.seq)
    : [];

/**
 * @param {Ask} ask @param {number} id @param {number | null} arguing
 * @param {Night.View | undefined} before @param {Night.Stored[]} known
 */
async function read(ask, id, arguing, before, known) {
  /** @param {number} number */
  const readHand = (number) => ask(`/nights/${id}/hands/${number}`);
  // Most taps leave the same hand in play, so it is asked for without waiting to be sure.
  const likely = arguing ?? before?.night.hands.at(-1)?.hand;
  let [night, events, hand] = await Promise.all([
    ask(`/nights/${id}`),
    eventsAfter(ask, id, known),
    likely ? readHand(likely).catch(() => null) : null,
  ]);
  const latest = arguing ?? night.hands.at(-1)?.hand;
  if (!hand || latest !== likely) hand = latest ? await readHand(latest) : null;
  return { night, hand, events };
}

/**
 * `arguing` is the hand to show in place of the latest.
 * @param {number} id @param {number | null} arguing @param {Night.View} [before]
 * @returns {Promise<Night.View>}
 */
export async function fromServer(id, arguing, before) {
  const found = await read(askServer, id, arguing, before, storedIn(id, before));
  const seq = Math.min(found.night.seq, found.hand?.seq ?? Infinity);
  return { ...found, seq, keys: [], seal: seals.latest };
}

/**
 * @param {number} id @param {number | null} arguing @param {Night.View} [before]
 * @returns {Promise<Night.View>}
 */
export const fromReferee = (id, arguing, before) =>
  consult(id, async (ask, keys, seq) => {
    const grown =
      before?.night.id === id &&
      before.seq === seq &&
      !before.shelved &&
      before.keys.length > 0 &&
      before.keys.every((key, at) => key === keys[at]);
    const found = await read(
      ask,
      id,
      arguing,
      before,
      grown ? before.events : storedIn(id, before),
    );
    return { ...found, seq, keys, seal: seals.latest ?? before?.seal ?? null };
  });

/** @param {number} id @returns {Promise<Night.View | undefined>} */
export async function fromShelf(id) {
  /** @type {Night.View | undefined} */
  const view = await shelved("view");
  return view?.night.id === id ? { ...view, shelved: true } : undefined;
}

let shelving = 0;

/** So that a reload has something to show while the referee starts. @param {Night.View} view */
export function shelveView(view) {
  clearTimeout(shelving);
  shelving = setTimeout(shelve, SHELVE_MS, "view", view);
}
