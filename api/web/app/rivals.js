// A tap that another device got ahead of: the two side by side, and the host's choice.
import { post } from "../common/api.js";
import { agreed } from "../common/confirm.js";
import { capital, counted, day, h, isoDate, sheet, timeOfDay } from "../common/dom.js";
import { action } from "../common/forms.js";
import { deviceId } from "../common/outbox.js";
import { gameNamed } from "../night/club-games.js";
import { describe } from "../night/words.js";

/** @typedef {import("../common/outbox.js").Outbox} Outbox */
/** @typedef {Night.Fields & {at?: string, by?: string | null}} Entry */

/** @param {Entry} event */
function inWords(event) {
  const { type, game, name } = event;
  try {
    if (type !== "start") return describe(event);
    return `dealing ${name ?? gameNamed(game ?? "")?.name ?? game?.replaceAll("-", " ")}`;
  } catch {
    // A file may hold anything.
    return "an entry that cannot be read";
  }
}

/** @param {string} whose @param {Entry[]} events @param {string} [who] */
function side(whose, events, who) {
  const moment = events[0].tapped_at ?? events[0].at;
  const when = moment && `${timeOfDay(moment)}, ${day(isoDate(moment))}`;
  return h(
    "section.rival",
    { "aria-label": whose },
    h("p.eyebrow", whose),
    h("strong", capital(events.map(inWords).join(", "))),
    h("p.muted", when),
    who && h("p.muted", who),
  );
}

/** @param {string} whose @param {Entry[]} mine @param {Entry | null | undefined} rival */
export function sideBySide(whose, mine, rival) {
  const elsewhere = rival?.by && rival.by !== "host" ? `${rival.by}’s phone` : "another device";
  const other = `From ${rival?.device === deviceId() ? "this device" : elsewhere}`;
  return h(".rivals", side(whose, mine), rival && side("In the ledger", [rival], other));
}

/** @param {Entry[]} events @param {number} others The taps that would go with it. */
export async function agreeToDrop(events, others) {
  if (!others) return;
  const taps = counted(others, "later tap");
  const text = events.some(({ type }) => type === "start")
    ? `Dropping this deal also drops the ${taps} that depend on its hand.`
    : `Dropping this also drops the ${taps} made about it.`;
  await agreed("Drop them all?", text, `Drop ${counted(others + 1, "tap")}`);
}

/**
 * Asks about the tap that holds up an outbox. `chosen` is called once it may go on.
 * @param {Outbox} outbox @param {() => unknown} chosen
 */
export function rivalSheet(outbox, chosen) {
  const tap = outbox.conflict;
  if (!tap) return;
  const { key, events, rival, mayReplace, refusal } = tap;
  /** @param {string} label @param {() => unknown} work */
  const choice = (label, work) =>
    action("button.big", label, async () => {
      // Another tab may have answered already.
      if (outbox.conflict?.key === key) await work();
      dialog.close();
      chosen();
    });
  async function theirs() {
    await agreeToDrop(events, outbox.dependents(key).length);
    outbox.discard(key);
  }
  async function mine() {
    const stamp = { device: deviceId(), event_id: `${key}.instead.${rival?.seq}` };
    const reason = "Entered on two devices";
    const path = /** @type {const} */ (`/nights/${outbox.night}/events`);
    await post(path, { type: "retract", target: rival?.seq, reason, ...stamp });
    outbox.keep(key);
  }
  const behind = outbox.taps.length - outbox.taps.findIndex((each) => each.key === key) - 1;
  const dialog = sheet(
    "Which is right?",
    h("p", refusal),
    sideBySide("On this device", events, rival),
    h(
      ".ways",
      mayReplace && choice("Keep only this device's", mine),
      choice("Keep both", () => outbox.keep(key)),
      choice("Keep only the ledger's", theirs),
    ),
    behind > 0 && h("p.muted", `${counted(behind, "later tap")} will be sent once you choose.`),
  );
}
