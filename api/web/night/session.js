// The night as this device sees it. The server says how it stands, and while taps are waiting or
// the server is out of reach, so does the referee on this device. Nothing else ever guesses.

import { asProblem, get, reach, seals } from "../common/api.js";
import { copyLedger, copyOf } from "../common/copies.js";
import { setCurrency } from "../common/money.js";
import { deviceId, homeOf, isLocal, isPayment, isWaiting, Outbox } from "../common/outbox.js";
import { canReferee, consult, findRuntime, referee, startReferee } from "../common/referee.js";
import { fromReferee, fromServer, fromShelf, shelveView } from "./reading.js";

const SLOW_MS = 2000;
const ASLEEP_MS = 2500;
const NO_FRAME_MS = 200;
const RETRY_MS = 1500;
const ABOUT_MONEY = [
  "already_paid",
  "debt_twice",
  "difference_changed",
  "hand_in_play",
  "late_ending",
  "no_money_moved",
  "paid_undecided",
];

/** @type {Night.View | undefined} */
let view;
/** @type {Api.House | undefined} */
let house;
/** @type {Outbox} */
let outbox;

/** For what the page cannot be without. @template T @param {T} value @param {string} what */
export function needed(value, what) {
  if (value === null || value === undefined) throw new Error(`There is no ${what}.`);
  return value;
}

export const session = {
  /** @returns {Api.NightView} */
  get night() {
    return needed(view, "night").night;
  },
  get hand() {
    return view?.hand ?? null;
  },
  /** Another hand has been asked for, and has not been read yet. @returns {boolean} */
  get turning() {
    const wanted = this.arguing ?? view?.night.hands.at(-1)?.hand;
    return (!this.trouble || hasReferee()) && wanted !== view?.hand?.hand;
  },
  get events() {
    return view?.events ?? [];
  },
  /** The last stored event that is on show. */
  get seq() {
    return view?.seq ?? 0;
  },
  get house() {
    return needed(house, "house");
  },
  get outbox() {
    return outbox;
  },
  /** @type {Api.Flag[]} */
  flags: [],
  /** @type {Tap[]} */
  refused: [],
  /** The taps that no referee has answered, and so are not in `night` and `hand`. @type {Tap[]} */
  unshown: [],
  /** @type {Failure | null} */
  trouble: null,
  /** The server is out of reach, or slow. */
  stale: false,
  /** Play has moved on from `hand`, so what is due is not known. */
  behind: false,
  /** It is behind, and no answer is on its way. */
  blind: false,
  /** Anyone but the host. */
  viewer: false,
  /** The player whose phone this is. @type {string | null} */
  me: null,
  /** This device may record any part of a hand. */
  records: true,
  /** The finished hand that is being argued, in place of the latest. @type {number | null} */
  arguing: null,
  /** The server has every tap. */
  settled: true,
  /** Someone else had just entered this device's last tap, so Undo must not reach past it. */
  twinned: false,
  safe: true,
  waiting: 0,
};

/** For code that only runs once a hand has been dealt. */
export const theHand = () => needed(session.hand, "hand");

/** @type {Set<() => unknown>} */
const listeners = new Set();
/** The keys of this page's taps whose flags are yet to be told. @type {Set<string>} */
const untold = new Set();
/** The keys of taps of play that the view takes in, but that have been taken back. @type {Set<string>} */
const withdrawn = new Set();
let readings = 0;
let shownReading = 0;
let refereeFailed = false;
let retry = 0;

/** @param {() => unknown} listener */
export function watch(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** @param {number} asked */
export async function open(asked) {
  const id = homeOf(asked) ?? asked;
  const reading = isLocal(id) ? undefined : fromServer(id, null);
  const [first] = await Promise.all([firstView(id, reading), readClub()]);
  const own = Outbox.all().find(({ night }) => night === id && isLocal(id));
  outbox = own ?? new Outbox(id, first.events[0].at);
  view = first;
  redraw();
  // A reload most often finds its taps taken at once, and is then drawn only once.
  const synced = sync();
  if (!session.settled && !reach.lost) await Promise.race([synced, pause(SLOW_MS)]);
  drawn().then(wakeReferee);
}

/** @param {number} id @param {Promise<Night.View> | undefined} reading */
async function firstView(id, reading) {
  try {
    const read = await Promise.race([reading, pause(ASLEEP_MS)]);
    if (read) return read;
  } catch (error) {
    if (!asProblem(error).outOfReach) throw error;
  }
  const kept = await fromShelf(id);
  if (kept) return kept;
  return reading && !(await canReferee(id)) ? reading : fromReferee(id, null);
}

/** Only the host's device has a referee, and the page never waits for it. */
async function wakeReferee() {
  if (session.viewer || referee.state === "absent") return;
  const started = startReferee();
  if (await findRuntime()) sync();
  if (await started) look();
  else setTimeout(wakeReferee, 10 * RETRY_MS);
}

/** The house rules, and what this device may do. */
export async function readClub() {
  const [rules, { role, player, anyone_records }] = await Promise.all([
    get("/house"),
    get("/access"),
  ]);
  house = rules.house;
  setCurrency(house.currency);
  session.viewer = role !== "host";
  session.me = player ?? null;
  session.records = role === "host" || Boolean(anyone_records);
}

/**
 * Records some events, all or none.
 * @param {...TappedEvent} events
 */
export const tap = (...events) => tapSeeing(session.seq, ...events);

/**
 * The same, for what was decided when the night stood at an earlier `seq`.
 * @param {number | null} seen @param {...TappedEvent} events
 */
export function tapSeeing(seen, ...events) {
  const { seal, keys } = needed(view, "night");
  untold.add(
    outbox.add(events, seen, { seal: seals.latest ?? seal, provisional: keys.length > 0 }),
  );
  redraw();
  // The tap itself is drawn first, since on a small device the referee would hold that up.
  const answered = drawn().then(look);
  // The tap is safe in the outbox, so an answer from here is drawn before the network has its turn.
  if (hasReferee()) Promise.race([answered.then(drawn), pause(NO_FRAME_MS)]).then(sync);
  else sync();
}

/** @param {number} ms @returns {Promise<undefined>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** After the next frame, or soon if the screen has gone off and none comes. */
const drawn = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, NO_FRAME_MS);
  });

/** Drops a tap that was never sent. @param {Tap} unsent */
export function withdraw({ key }) {
  outbox.discard(key);
  if (view?.keys.includes(key)) withdrawn.add(key);
  refresh();
}

/** Turns to a hand that is being argued, or with null, back to the table. @param {number | null} hand */
export function lookAt(hand) {
  session.arguing = hand;
  refresh();
}

export function dismissFlags() {
  redraw({ flags: [] });
}

/** @param {Tap} refused */
export function dismiss(refused) {
  outbox.drop(({ key }) => key === refused.key);
  refresh();
}

/** After the outbox has been changed. */
export function refresh() {
  look();
  redraw();
  sync();
}

/**
 * Runs `work` once at a time. Asked again meanwhile, it runs once more afterwards.
 * @param {() => Promise<void>} work
 */
function oneAtATime(work) {
  /** @type {Promise<void> | undefined} */
  let running;
  let again = false;
  async function run() {
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    again = true;
    running ??= run();
    return running;
  };
}

/** Whether the referee runs here, and its copy of the night is no older than what is on show. */
const hasReferee = () =>
  referee.state === "ready" &&
  copyOf().exists &&
  (outbox.local || copyOf(outbox.night).rows.length >= session.seq);

/** Asks the referee on this device. */
const look = oneAtATime(async () => {
  if (referee.state !== "ready" || !(await canReferee(outbox.night)) || !hasReferee()) return;
  const reading = ++readings;
  try {
    show(await fromReferee(outbox.night, session.arguing, view), reading);
    refereeFailed = false;
  } catch (error) {
    console.warn("The referee on this device did not answer.", error);
    refereeFailed = true;
  }
  for (const tap of outbox.taps) {
    if (tap.foreseen && untold.delete(tap.key)) tell(tap, tap.foreseen);
  }
  redraw();
});

/** Sends, then reads. Never both at once, or a tap could be drawn twice. */
export const sync = oneAtATime(async () => {
  clearTimeout(retry);
  const slow = setTimeout(() => outbox.taps.length && redraw({ stale: true }), SLOW_MS);
  let trouble = null;
  try {
    await outbox.send(() => startReferee().then(look));
    if (!outbox.local) await read();
  } catch (error) {
    trouble = asProblem(error);
    retry = setTimeout(sync, RETRY_MS);
  }
  clearTimeout(slow);
  // Another page of this device may have added taps, or the night may have come home.
  if (view && !isShown(view)) look();
  redraw({ stale: Boolean(trouble), trouble });
});

/** @param {Night.View} shown */
const isShown = ({ night, keys }) =>
  night.id === outbox.night &&
  keys.join() ===
    accepted()
      .map(({ key }) => key)
      .join();

async function read() {
  const reading = ++readings;
  const latest = await fromServer(outbox.night, session.arguing, view);
  const copying = !session.viewer && ["loading", "ready"].includes(referee.state);
  if (copying) await copyLedger(outbox.night);
  /** @param {Tap} tap */
  const isIn = (tap) => tap.seq !== undefined && (isPayment(tap) || tap.seq <= latest.seq);
  for (const tap of outbox.taps.filter(isIn)) {
    tell(tap, [...(untold.delete(tap.key) ? (tap.foreseen ?? []) : []), ...(tap.flags ?? [])]);
    const stored = isPayment(tap) ? null : latest.events[(tap.seq ?? 0) - 1];
    if (stored) session.twinned = Boolean(tap.events[0].event_id) && stored.device !== deviceId();
  }
  const refereeing = accepted().some((tap) => !isIn(tap)) && hasReferee() && !refereeFailed;
  outbox.drop(isIn);
  if (refereeing || reading < shownReading) await look();
  else {
    show(latest, reading);
    // The referee takes in what was stored now, and not while the next tap waits.
    if (hasReferee())
      consult(outbox.night, (ask) => ask(`/nights/${outbox.night}`)).catch(() => {});
  }
}

/** A reading that began earlier never takes the place of a later one. @param {Night.View} read @param {number} reading */
function show(read, reading) {
  if (reading < shownReading) return;
  [view, shownReading] = [read, reading];
  for (const key of withdrawn) if (!read.keys.includes(key)) withdrawn.delete(key);
  if (!session.viewer && session.arguing === null) shelveView(read);
}

/** @param {number} number */
export const readHand = (number) =>
  get(`/nights/${outbox.night}/hands/${number}`, { patience: 8000 });

/**
 * What is irregular in play is marked on the hand instead, where it does not interrupt.
 * @param {Tap} tap @param {Api.Flag[]} flags
 */
function tell(tap, flags) {
  session.flags.push(...flags.filter(({ code }) => ABOUT_MONEY.includes(code) || !isPlay(tap)));
}

const OF_PLAY = ["start", "retract", "award", "void"];

/** Whether a tap may change what is due. @param {{events: Night.Fields[]}} tap */
export function isPlay({ events: [first] }) {
  const event = first.event ?? first;
  const ofHand = "hand" in event || "hand_id" in event;
  return OF_PLAY.includes(event.type) || (ofHand && !["star", "note", "debt"].includes(event.type));
}

export const accepted = () => outbox.taps.filter(({ refusal }) => !refusal);

/** @param {Partial<typeof session>} changes */
export function redraw(changes = {}) {
  Object.assign(session, changes);
  if (!view) return;
  const { taps } = outbox;
  const [keys, { seq }] = [new Set(view.keys), view];
  session.refused = taps.filter(({ refusal }) => refusal);
  session.unshown = taps.filter(
    (tap) => !tap.refusal && !keys.has(tap.key) && (tap.seq ?? Infinity) > seq,
  );
  session.waiting = taps.filter(isWaiting).length;
  session.settled = taps.length === session.refused.length && !view.keys.length;
  session.behind = withdrawn.size > 0 || session.unshown.some(isPlay);
  const stuck = session.stale || session.refused.some(({ kind }) => kind === "stale");
  session.blind = session.behind && stuck && (!hasReferee() || refereeFailed);
  session.safe = outbox.safe;
  for (const listener of listeners) listener();
}
