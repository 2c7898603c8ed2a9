// Taps on their way to the server. Each is saved with its idempotency key before it is sent.

import { newKey, Problem, post } from "../common/api.js";
import { isKept, recall, remember } from "./device.js";

const PATIENCE_MS = 8000;
// Any other answer is the server's last word on a tap.
const WORTH_RETRYING = [0, 401, 403, 408, 429, 502, 503, 504];

export class Outbox {
  /** `opened` tells this night from one with the same number in another ledger. */
  constructor(night, opened) {
    this.path = `/nights/${night}/events`;
    this.name = `outbox.${night}.${opened}`;
  }

  /** Each is {key, event}, and gains `tried`, then `seq` once stored or `refusal` if not. */
  get taps() {
    return recall(this.name, []);
  }

  get safe() {
    return isKept(this.name);
  }

  /** `undoes` is the key of an earlier tap whose `seq` is not known yet. */
  add(event, undoes) {
    remember(this.name, [...this.taps, { key: newKey(), event, undoes }]);
  }

  drop(unwanted) {
    remember(
      this.name,
      this.taps.filter((tap) => !unwanted(tap)),
    );
  }

  /** Sends what is waiting, in order. Throws, keeping the rest, if the server is out of reach. */
  async send() {
    for (;;) {
      const tap = this.taps.find(isWaiting);
      if (!tap) return;
      this.#mark(tap.key, { tried: true });
      try {
        const { seq } = await post(this.path, tap.event, tap.key, { patience: PATIENCE_MS });
        // A hotel's or a router's own page may answer in the server's place.
        if (!seq) throw new Problem(0, "Something other than pokerlog answered.");
        this.#mark(tap.key, { seq });
      } catch (error) {
        if (WORTH_RETRYING.includes(error.status)) throw error;
        this.#mark(tap.key, { refusal: error.message });
        this.drop((later) => later.undoes === tap.key);
      }
    }
  }

  #mark(key, changes) {
    const taps = this.taps;
    for (const tap of taps) {
      if (tap.key === key) Object.assign(tap, changes);
      if (tap.undoes === key && changes.seq) tap.event.target = changes.seq;
    }
    remember(this.name, taps);
  }
}

export const isWaiting = (tap) => !tap.seq && !tap.refusal;
