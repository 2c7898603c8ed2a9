// The referee on this device. It is given the copies of the stored events and the waiting taps,
// and answers as the server would once it had them all.
import { copyLedger, copyOf, hasCopy } from "./copies.js";
import { isLocal, Outbox } from "./outbox.js";
import { Problem, reach, unreachable } from "./server.js";

const MANIFEST_MS = 8000;
const ONLY_THE_SERVER = 501;

/** @typedef {{type: string, status: number, detail: string}} Refusal */
/** @typedef {Pick<Tap, "key" | "events" | "seen"> & {flags: Api.Flag[], refusal: Refusal | null}} Taken */
/** @typedef {<Path extends string>(path: Path, body?: unknown) => Promise<Route.Got<Path>>} Ask */

/** @type {{state: "idle" | "loading" | "ready" | "absent"}} */
export const referee = { state: "idle" };

/** @type {Promise<unknown> | undefined} */
let manifest;
/** @type {Promise<boolean> | undefined} */
let starting;
/** @type {Worker} */
let worker;
/** @type {{resolve: (text: string) => void, reject: (error: Error) => void}[]} */
const unanswered = [];
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
/** How many of each copy's rows the worker has. @type {Map<unknown, {rows: unknown, count: number}>} */
const learnt = new Map();
/** The keys of the taps that it was last given, by night. @type {Map<number, string[]>} */
const given = new Map();

/** What the runtime is made of, or null if there is none or the server cannot say just now. */
export function findRuntime() {
  async function look() {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), MANIFEST_MS);
    const response = await fetch("/referee/manifest.json", { signal: giveUp.signal });
    if (response.status !== 404) return response.json();
    referee.state = "absent";
    return null;
  }
  manifest ??= look().catch(() => {
    manifest = undefined;
    return null;
  });
  return manifest;
}

/** Resolves to whether the referee runs here. */
export function startReferee() {
  starting ??= start().then((started) => {
    // A download that was cut short is tried again when it is next wanted.
    if (referee.state === "idle") starting = undefined;
    return started;
  });
  return starting;
}

async function start() {
  const runtime = await findRuntime();
  if (!runtime) return false;
  referee.state = "loading";
  try {
    worker = newWorker();
    await call("start", runtime);
    referee.state = "ready";
  } catch (error) {
    console.warn("The referee did not start.", error);
    worker?.terminate();
    referee.state = ++failures < 3 || reach.lost ? "idle" : "absent";
  }
  return referee.state === "ready";
}

let failures = 0;

/** Makes this device able to open a night with no server, and says whether it is. */
export async function prepare() {
  if (!(await findRuntime())) return false;
  await copyLedger().catch(() => {});
  return (await hasCopy()) && startReferee();
}

/**
 * The worker answers in the order asked, so several questions may be on their way at once.
 * @param {string} method @param {unknown} [asked]
 */
const call = (method, asked) =>
  new Promise((resolve, reject) => {
    unanswered.push({ resolve, reject });
    worker.postMessage({ method, text: JSON.stringify(asked) });
  }).then((text) => JSON.parse(text));

function newWorker() {
  const made = new Worker("/web/common/referee-worker.js", { type: "module" });
  made.onmessage = ({ data: { answer, error } }) => {
    const first = unanswered.shift();
    if (error) first?.reject(new Error(error));
    else first?.resolve(answer);
  };
  made.onerror = () => {
    for (const { reject } of unanswered.splice(0)) reject(new Error("The worker has failed."));
  };
  return made;
}

/** A night that was opened here has nothing stored. @param {number | null} night */
const stored = (night) => (night && !isLocal(night) ? night : null);

/** Whether this device holds what the referee needs. @param {number | null} night */
export const canReferee = (night) => hasCopy(stored(night));

/** The outbox of a night that the referee can answer for. @param {number} night */
export function outboxOf(night) {
  const opened = stored(night) && copyOf(night).rows[0]?.at;
  return opened ? new Outbox(night, opened) : Outbox.all().find((box) => box.night === night);
}

/**
 * Brings the referee up to date with a night, and lends it to `work` until that is done.
 * `work` is also given the keys of the taps that the answers take in, and the last stored `seq`.
 * @template T
 * @param {number | null} night
 * @param {(ask: Ask, keys: string[], seq: number) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function consult(night, work) {
  if (!(await canReferee(night)) || !(await startReferee())) throw unreachable();
  const done = turn.then(async () => {
    const outbox = night ? outboxOf(night) : undefined;
    if (night && !outbox) throw new Problem(404, "This device does not hold that night.");
    if (outbox) await pin(outbox);
    const seq = await learn(stored(night));
    const taps = outbox?.taps.filter(({ refusal }) => !refusal) ?? [];
    // The questions follow the taps at once, so the worker is busy while the page draws.
    const [, answer] = await Promise.all([
      outbox && take(outbox, taps),
      work(ask, keysOf(taps), seq),
    ]);
    return answer;
  });
  turn = done.catch(() => {});
  return done;
}

/** @type {Ask} */
async function ask(path, body) {
  const { status, body: answer } = await call("answer", {
    method: body ? "POST" : "GET",
    path,
    body,
  });
  if (status === ONLY_THE_SERVER) throw unreachable();
  if (status >= 400) throw new Problem(status, answer.detail, answer.type);
  return answer;
}

/** Gives the night's last stored `seq`. @param {number | null} night */
async function learn(night) {
  const copies = night ? [copyOf(), copyOf(night)] : [copyOf()];
  if (copies.some((copy) => learnt.has(copy) && learnt.get(copy)?.rows !== copy.rows)) {
    await call("forget");
    learnt.clear();
    given.clear();
  }
  const counts = copies.map(({ rows }) => ({ rows, count: rows.length }));
  const [club, events = []] = copies.map((copy) => copy.rows.slice(learnt.get(copy)?.count));
  if (club.length || events.length) await call("learn", { club, night, events });
  for (const [at, copy] of copies.entries()) learnt.set(copy, counts[at]);
  return counts[1]?.count ?? 0;
}

/**
 * New taps name things by the numbers that were on show. More stored events would shift those, so
 * they are swapped for ids first.
 * @param {Outbox} outbox
 */
async function pin(outbox) {
  const { night } = outbox;
  const before = given.get(night);
  const isLearnt = [copyOf(), copyOf(stored(night))].every(
    (copy) => learnt.get(copy)?.count === copy.rows.length,
  );
  if (!before || isLearnt) return;
  const taps = outbox.taps.filter(({ key, provisional }) => provisional && !before.includes(key));
  if (!taps.length) return;
  const said = await give(night, before.length, taps);
  outbox.revise(({ key, tried }) => {
    const taken = said.get(key);
    return taken && !taken.refusal && !tried ? { events: taken.events, seen: taken.seen } : {};
  });
}

/** @param {Tap[]} taps */
const keysOf = (taps) => taps.map(({ key }) => key);

/** Sets the taps that follow the first `from`. @param {number} night @param {number} from @param {Tap[]} taps */
async function give(night, from, taps) {
  const kept = given.get(night)?.slice(0, from) ?? [];
  given.delete(night);
  /** @type {{taps: Taken[]}} */
  const reply = await call("take", { night, from, taps });
  given.set(night, [...kept, ...keysOf(taps)]);
  return new Map(reply.taps.map((taken) => [taken.key, taken]));
}

/**
 * Gives the referee those of the taps that it lacks, and keeps what it says of the new ones.
 * @param {Outbox} outbox @param {Tap[]} taps
 */
async function take(outbox, taps) {
  const { night } = outbox;
  const before = given.get(night);
  // A tap that was only pinned is given again, now that the referee has learnt the rest.
  const differs = taps.findIndex((tap, at) => tap.key !== before?.[at] || tap.provisional);
  if (differs < 0 && taps.length === before?.length) return;
  const from = differs < 0 ? taps.length : differs;
  const said = await give(night, from, taps.slice(from));
  outbox.revise((tap) => {
    const taken = said.get(tap.key);
    // The release's taps have no ids to be named by.
    if (!taken || tap.foreseen || tap.tried || !tap.events[0].event_id) return {};
    const { events, seen, flags, refusal } = taken;
    if (!refusal) return { events, seen, foreseen: flags, provisional: false };
    return { refusal: refusal.detail, kind: refusal.type.replace("urn:pokerlog:", "") };
  });
}
