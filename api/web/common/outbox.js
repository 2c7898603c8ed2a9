// Taps on their way to the server. Each is saved with its idempotency key before it is sent.
import { copyLedger, copyOf, freshenCopies } from "./copies.js";
import { forget, isKept, recall, remember, remembered } from "./device.js";
import {
  address,
  askServer,
  asProblem,
  getFromServer,
  newKey,
  Problem,
  seals,
  writing,
} from "./server.js";

const PATIENCE_MS = 8000;
const FIRST_LOCAL = 1e12;
const LONGEST_RUN = 128;

/** What the log knows this browser by. */
export function deviceId() {
  if (!recall("device", "")) remember("device", newKey().slice(0, 12));
  return recall("device", "");
}

/** A tap of these events, each with an id of its own. @param {TappedEvent[]} events @returns {Tap} */
export function stamped(events) {
  const key = newKey();
  const stamp = { device: deviceId(), tapped_at: new Date().toISOString() };
  const withIds = events.map((event, at) => ({ ...event, ...stamp, event_id: `${key}-${at}` }));
  return { key, events: withIds, seal: seals.latest };
}

/** @param {Tap} tap */
export const isWaiting = (tap) => !tap.seq && !tap.refusal;

/** @param {Tap} tap */
export const isPayment = ({ events: [{ type }] }) => type === "paid" || type === "unpaid";

/** A night that was opened on this device is numbered by the moment. @param {number} night */
export const isLocal = (night) => night >= FIRST_LOCAL;

/** @param {number} night @returns {{night: number, opened: string} | null} */
const home = (night) => (isLocal(night) ? recall(`home.${night}`, null) : null);

/** The number that the server gave a night that was opened here. @param {number} night */
export const homeOf = (night) => home(night)?.night ?? null;

export class Outbox {
  #began;

  /**
   * `opened` tells this night from one with the same number in another ledger.
   * @param {number} night @param {string} opened
   */
  constructor(night, opened) {
    this.#began = { night, opened };
  }

  /**
   * Opens a night on this device.
   * @param {Tap} first The opening, with the first events.
   */
  static begin(first) {
    const now = new Date();
    const outbox = new Outbox(now.getTime(), now.toISOString());
    outbox.#save([first]);
    return outbox;
  }

  /** Those of every night that this device has taps for. */
  static all() {
    return remembered("outbox.")
      .map((name) => name.match(/^outbox\.(\d+)\.(.+)$/))
      .filter((match) => match !== null)
      .map(([, night, opened]) => new Outbox(Number(night), opened))
      .filter(({ taps }) => taps.length)
      .sort((a, b) => a.night - b.night);
  }

  get night() {
    return homeOf(this.#began.night) ?? this.#began.night;
  }

  get opened() {
    return (home(this.#began.night) ?? this.#began).opened;
  }

  get name() {
    return `outbox.${this.night}.${this.opened}`;
  }

  /** The server has yet to hear of this night. */
  get local() {
    return isLocal(this.night);
  }

  /** @returns {Tap[]} */
  get taps() {
    // The first release kept one `event` to a tap.
    /** @type {(Tap & {event?: NightEvent})[]} */
    const kept = recall(this.name, []);
    return kept.map(({ event, ...tap }) => (event ? { ...tap, events: [event] } : tap));
  }

  get safe() {
    return isKept(this.name);
  }

  /** The tap that another device's entry stands in the way of. Nothing is sent until it is settled. */
  get conflict() {
    return this.taps.find(({ kind }) => kind === "stale");
  }

  /**
   * The events are stored together or not at all. `seen` is the night's last stored `seq` on show.
   * @param {TappedEvent[]} events @param {number | null} [seen] @param {Partial<Tap>} [about]
   */
  add(events, seen, about) {
    const tap = { ...stamped(events), seen, ...about };
    this.#save([...this.taps, tap]);
    return tap.key;
  }

  /** @param {(tap: Tap) => unknown} unwanted */
  drop(unwanted) {
    this.#save(this.taps.filter((tap) => !unwanted(tap)));
  }

  /** @param {(tap: Tap) => Partial<Tap>} changes */
  revise(changes) {
    this.#save(this.taps.map((tap) => ({ ...tap, ...changes(tap) })));
  }

  /** The later taps that name a tap's events or its hand, or name those that do. @param {string} key */
  dependents(key) {
    const keys = new Set([key]);
    /** @param {[string, unknown]} field @returns {boolean} */
    const names = ([name, value]) =>
      name === "event"
        ? Object.entries(value ?? {}).some(names)
        : name !== "event_id" && name.endsWith("_id") && keys.has(String(value).split("-")[0]);
    return this.taps.filter(
      (tap) =>
        (keys.has(tap.undoes ?? "") || tap.events.flatMap(Object.entries).some(names)) &&
        keys.add(tap.key),
    );
  }

  /** A refused tap is to be sent again in its place, whatever its rival says. @param {string} key */
  keep(key) {
    this.revise((tap) => {
      if (tap.key !== key) return {};
      const seen = tap.kind === "stale" ? tap.rival?.seq : tap.seen;
      return { seen, seal: null, refusal: undefined, kind: undefined, rival: undefined };
    });
  }

  /** Drops a tap, and with it those that mean nothing without it. @param {string} key */
  discard(key) {
    const keys = new Set([key, ...this.dependents(key).map((tap) => tap.key)]);
    this.drop((tap) => keys.has(tap.key));
  }

  /** Whether the server's night of this number is the one that these taps were made in. */
  async isInLedger() {
    if (this.local) return true;
    try {
      const { items } = await getFromServer(`/nights/${this.night}/events?limit=1`);
      return items[0].at === this.opened;
    } catch (error) {
      if (asProblem(error).status === 404) return false;
      throw error;
    }
  }

  /**
   * Sends what is waiting, in order, as far as any conflict. Throws, keeping the rest, if the
   * server is out of reach. `pin` lets the referee put ids in place of provisional numbers.
   * @param {() => Promise<unknown>} [pin]
   */
  async send(pin) {
    // Nights are numbered in the order that they arrive.
    const earlier = Outbox.all().findLast(({ local, night }) => local && night < this.night);
    await earlier?.send();
    let sent = false;
    // Saving the outbox costs more the more it holds, so it is saved once for a run of taps. Runs
    // grow only while the server answers, since a tap that was tried can no longer be discarded.
    for (let most = 1, run = this.#next(most); run.length; run = this.#next(most)) {
      if (run[0].provisional && pin) {
        await pin();
        this.#mark(run[0].key, { provisional: false });
        continue;
      }
      sent = (await this.#sendRun(run)) || sent;
      most = Math.min(2 * most, LONGEST_RUN);
    }
    if (sent) await freshenCopies(this.night);
  }

  /** The first waiting tap, and those after it that need nothing done first. @param {number} most */
  #next(most) {
    const { taps, local } = this;
    if (taps.some(({ kind }) => kind === "stale") || (local && taps[0]?.refusal)) return [];
    const run = taps.filter(isWaiting).slice(0, local ? 1 : most);
    const unready = run.findIndex((tap, at) => at > 0 && (tap.provisional || tap.undoes));
    return unready < 0 ? run : run.slice(0, unready);
  }

  /** Stops at a refusal. Says whether anything was stored. @param {Tap[]} run */
  async #sendRun(run) {
    const untried = new Set(run.filter(({ tried }) => !tried).map(({ key }) => key));
    this.revise(({ key }) => (untried.has(key) ? { tried: true } : {}));
    /** @type {Map<string, Api.Taken[]>} */
    const answers = new Map();
    let sent = false;
    try {
      for (const tap of run) {
        untried.delete(tap.key);
        try {
          if (this.local) await this.#bringHome(tap);
          else answers.set(tap.key, await this.#post(tap));
          sent = true;
        } catch (error) {
          const { worthRetrying, message, kind, rival, mayReplace } = asProblem(error);
          if (worthRetrying) throw error;
          this.#mark(tap.key, { refusal: message, kind, rival, mayReplace });
          if (kind !== "stale") this.drop((later) => isUndoOf(later, tap.key));
          break;
        }
      }
    } finally {
      if (answers.size) this.#stored(answers);
      if (untried.size) this.revise(({ key }) => (untried.has(key) ? { tried: false } : {}));
    }
    return sent;
  }

  /** @param {Tap} tap @returns {Promise<Api.Taken[]>} */
  async #post(tap) {
    const { key, events, seen, seal } = tap;
    const log = isPayment(tap) ? "/club" : `/nights/${this.night}`;
    const [route, body] = events.length > 1 ? ["batches", { events }] : ["events", events[0]];
    const options = { ...writing(body, key), patience: PATIENCE_MS, seal };
    const answer = await askServer(address(`${log}/${route}`, { seen }), options);
    const taken = answer.items ?? [answer];
    if (!taken[0].seq) throw impostor();
    return taken;
  }

  /** @param {Map<string, Api.Taken[]>} answers By their taps' keys. */
  #stored(answers) {
    this.revise((tap) => {
      // The first release left an Undo without its target until that had been stored.
      const target = answers.get(tap.undoes ?? "")?.at(-1)?.seq;
      if (target) return { events: [{ ...tap.events[0], type: "retract", target }] };
      const taken = answers.get(tap.key);
      if (!taken) return {};
      const told = tap.foreseen?.map(({ code }) => code) ?? [];
      const flags = taken.flatMap(({ flags }) => flags).filter(({ code }) => !told.includes(code));
      return { seq: taken.at(-1)?.seq, flags };
    });
  }

  /** Has the server open the night, and files the other taps under its number. @param {Tap} tap */
  async #bringHome({ key, events: [{ type: _, ...opening }, ...events] }) {
    const options = { ...writing({ ...opening, events }, key), patience: PATIENCE_MS };
    const { id: night } = await askServer("/nights", options);
    if (!night) throw impostor();
    // Were the connection lost again, the referee would need the stored opening to go on from.
    await copyLedger(night);
    if (!this.local) return;
    const [name, rest] = [this.name, this.taps.slice(1)];
    const opened = copyOf(night).rows[0].at;
    const others = new Outbox(night, opened).taps;
    forget(name);
    remember(`home.${this.night}`, { night, opened });
    this.#save([
      ...rest.map((tap) => ({ ...tap, seen: tap.seen === 0 ? 1 : tap.seen })),
      ...others,
    ]);
  }

  /** @param {string} key @param {Partial<Tap>} changes */
  #mark(key, changes) {
    this.revise((tap) => (tap.key === key ? changes : {}));
  }

  /** @param {Tap[]} taps */
  #save(taps) {
    if (taps.length) remember(this.name, taps);
    else forget(this.name);
  }
}

/** @param {Tap} tap @param {string} key */
const isUndoOf = ({ events: [first], undoes }, key) =>
  undoes === key || (first.type === "retract" && String(first.target_id).startsWith(key));

// A hotel's or a router's own page may answer in the server's place.
const impostor = () => new Problem(0, "Something other than pokerlog answered.");
