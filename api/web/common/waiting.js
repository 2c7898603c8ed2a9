// Taps that were left on this device are sent from whichever page is open, or are said to wait.
import { outboxes, saveNight, summary } from "../app/away.js";
import { rivalSheet } from "../app/rivals.js";
import { asProblem } from "./api.js";
import { agreed } from "./confirm.js";
import { counted, day, fill, h } from "./dom.js";
import { action } from "./forms.js";
import { isWaiting } from "./outbox.js";
import { consult, referee } from "./referee.js";

/** @typedef {import("./outbox.js").Outbox} Outbox */

const RETRY_MS = 3000;

/**
 * Keeps `notices` up to date. `here` is the outbox that the page itself looks after, if any.
 * @param {HTMLElement} notices @param {Outbox} [here]
 */
export async function sendWaiting(notices, here) {
  const others = () => outboxes().filter(({ name }) => name !== here?.name);
  /** @type {Set<string>} */
  const strangers = new Set();
  for (const outbox of others()) {
    try {
      // A page may have closed before its referee had put ids in its last tap.
      const pin = () => consult(outbox.night, async () => {}).catch(() => {});
      if (await outbox.isInLedger()) await outbox.send(pin);
      else strangers.add(outbox.name);
    } catch (error) {
      // Later nights wait their turn.
      if (asProblem(error).worthRetrying) break;
    }
  }
  for (const outbox of others()) outbox.drop(({ seq, flags }) => seq && !flags?.length);
  const lines = others().map((each) =>
    strangers.has(each.name) ? stranger(each) : standing(each),
  );
  const shown = h("div", lines);
  if (shown.textContent !== notices.textContent) {
    fill(notices, lines);
    // The room is kept, or a page scrolled to its end would jump when they clear.
    notices.style.minHeight = `${notices.offsetHeight}px`;
  }
  setTimeout(sendWaiting, RETRY_MS, notices, here);
}

/** @param {string} text @param {...Child} more */
const notice = (text, ...more) => h("p.notice.waiting", `${text} `, more);

/** @param {Outbox} outbox */
const named = (outbox) => `the night of ${day(summary(outbox).date)}`;

/** @param {Outbox} outbox */
const saveButton = (outbox) => action("button.quiet", "Save as a file", () => saveNight(outbox));

/** @param {Outbox} outbox */
function stranger(outbox) {
  const taps = counted(outbox.taps.length, "tap");
  async function forget() {
    await agreed("Forget them?", `The ${taps} will be gone from this device.`, "Forget them");
    outbox.drop(() => true);
    shown.remove();
  }
  const text = `This device holds ${taps} for ${named(outbox)}, which is not in this ledger.`;
  const shown = notice(
    text,
    saveButton(outbox),
    " ",
    action("button.quiet", "Forget them", forget),
  );
  return shown;
}

/** A night's own recap comes from this device's referee, with its taps. @param {Outbox} outbox */
const isReckoned = ({ night }) =>
  referee.state === "ready" && location.pathname + location.search === `/recap?id=${night}`;

/** @param {Outbox} outbox */
function standing(outbox) {
  const night = named(outbox);
  if (outbox.conflict) {
    const choose = action("button", "Choose", () => rivalSheet(outbox, () => shown.remove()));
    const shown = notice(`Another device also wrote in ${night}.`, choose);
    return shown;
  }
  const waiting = outbox.taps.filter(isWaiting).length;
  const refusal = outbox.local && outbox.taps[0].refusal;
  if (refusal) return notice(`The server refused ${night}. ${refusal}`, saveButton(outbox));
  // The front page lists these itself.
  if (outbox.local) return location.pathname !== "/" && notice(`Not yet home: ${night}.`);
  if (waiting) {
    const text = `${counted(waiting, "tap")} waiting to be sent for ${night}.`;
    return notice(
      isReckoned(outbox) ? text : `${text} The money here lacks them.`,
      saveButton(outbox),
    );
  }
  const link = h("a", { href: `/night?id=${outbox.night}` }, "Look at the table");
  return notice(`${counted(outbox.taps.length, "tap")} for ${night} had a problem.`, link);
}
