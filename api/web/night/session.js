// The night as this device sees it: what the server last said, with the unsent taps on top.

import { get } from "../common/api.js";
import { isWaiting, Outbox } from "./outbox.js";
import { predicted } from "./predict.js";
import { isUndo, lastUndoable, UNDO } from "./stored.js";

const SLOW_MS = 900;
const NO_FRAME_MS = 200;
const RETRY_MS = 1500;
const VIEWS_KEPT = 30;

/** `stale` means that the referee has not answered, so the prompt is this device's guess. */
export const session = { events: [], night: null, hand: null, stale: false, trouble: null };

const listeners = new Set();
const views = [];
let path, outbox, syncing, again, retry;

export function watch(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export async function open(id) {
  path = `/nights/${id}`;
  const [{ house }, { role }] = await Promise.all([get("/house"), get("/access"), readEvents()]);
  Object.assign(session, { house, viewer: role === "viewer" });
  outbox = new Outbox(id, session.events[0].at);
  await sync();
  if (!session.night) throw session.trouble;
}

export function tap(...events) {
  for (const event of events) outbox.add(event);
  redraw();
  // The tap is safe in the outbox, so it is drawn before the network is given any time.
  drawn().then(sync);
}

/** After the next frame, or soon if the screen has gone off and none comes. */
const drawn = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, NO_FRAME_MS);
  });

/** Takes back the latest tap, and returns its event. */
export function undo() {
  const undone = outbox.taps.filter(({ event }) => isUndo(event)).map(({ event }) => event.target);
  const last = unconfirmed().findLast(({ event }) => !isUndo(event));
  const event = last?.event ?? lastUndoable(session.events, undone);
  if (!event) return null;
  if (last && !last.tried) outbox.drop(({ key }) => key === last.key);
  else outbox.add({ type: "retract", target: (last ?? event).seq, reason: UNDO }, last?.key);
  redraw();
  sync();
  return event;
}

export function dismiss(refused) {
  outbox.drop(({ key }) => key === refused.key);
  redraw();
}

/** Sends, then reads. Never both at once, or a tap could be drawn twice. */
export async function sync() {
  again = true;
  if (syncing) return;
  syncing = true;
  clearTimeout(retry);
  while (again) {
    again = false;
    const slow = setTimeout(() => outbox.taps.length && redraw({ stale: true }), SLOW_MS);
    let trouble = null;
    try {
      await outbox.send();
      await read();
    } catch (error) {
      trouble = error;
      again = false;
      retry = setTimeout(sync, RETRY_MS);
    }
    clearTimeout(slow);
    syncing = again;
    redraw({ stale: Boolean(trouble), trouble });
  }
}

export const readHand = (number) => get(`${path}/hands/${number}`, { patience: 8000 });

async function read() {
  const latest = (night) => night?.hands.at(-1)?.hand;
  // Most taps leave the same hand in play, so it is asked for without waiting to be sure.
  const likely = latest(views.at(-1)?.night);
  let [night, hand] = await Promise.all([
    get(path, { patience: 8000 }),
    likely && readHand(likely).catch(() => null),
    readEvents(),
  ]);
  if (!hand || latest(night) !== likely) hand = latest(night) && (await readHand(latest(night)));
  if (views.at(-1)?.night.seq === night.seq) views.pop();
  views.push({ night, hand: hand ?? null });
  views.splice(0, views.length - VIEWS_KEPT);
  outbox.drop((sent) => sent.seq <= night.seq);
}

async function readEvents() {
  for (let more = true; more; ) {
    const last = () => session.events.at(-1)?.seq ?? 0;
    const page = await get(`${path}/events?after=${last()}&limit=5000`, { patience: 15_000 });
    // A read whose companion failed may still land, after a later one.
    session.events.push(...page.items.filter(({ seq }) => seq > last()));
    more = page.more;
  }
}

/** The taps that the last view does not show yet, less any that were undone. */
function unconfirmed() {
  const taps = outbox.taps.filter(({ refusal }) => !refusal);
  const keys = new Set(taps.map(({ key }) => key));
  const undone = new Set(taps.map(({ undoes }) => undoes));
  return taps.filter(({ key, undoes }) => !undone.has(key) && !keys.has(undoes));
}

function redraw(changes = {}) {
  Object.assign(session, changes);
  if (!views.length) return;
  let view = views.at(-1);
  const events = unconfirmed().map(({ event }) => event);
  while (events.length && isUndo(events[0])) {
    const before = views.find(({ night }) => night.seq === events[0].target - 1);
    if (!before) break;
    view = before;
    events.shift();
  }
  const taps = outbox.taps;
  Object.assign(session, predicted(view, events, session.house), {
    waiting: taps.filter(isWaiting).length,
    settled: taps.every(({ refusal }) => refusal),
    refused: taps.filter(({ refusal }) => refusal),
    safe: outbox.safe,
    seq: Math.min(view.night.seq, view.hand?.seq ?? Infinity),
  });
  for (const listener of listeners) listener();
}
