// Taking back this device's latest tap, whether it is stored or still waiting.

import { h, icon, toast } from "../common/dom.js";
import { deviceId, isPayment } from "../common/outbox.js";
import { inPlay } from "./seen.js";
import { accepted, isPlay, refresh, session, withdraw } from "./session.js";
import { isUndo, standing } from "./stored.js";
import { describe } from "./words.js";

/** @param {() => boolean} [first] Takes back something smaller, if there is any, and says so. */
export function undoButton(first) {
  function onclick() {
    if (first?.()) return;
    const event = undo();
    toast(event ? `Took back: ${describe(event)}` : "This device has nothing to take back.");
  }
  return h("button.undo", { onclick }, icon("undo", { "aria-hidden": true }), "Undo");
}

/** Returns the first event of the tap that it took back. */
function undo() {
  const last = unconfirmed().findLast((tap) => !isUndo(tap.events[0]) && !isPayment(tap));
  if (!last && session.twinned) return null;
  /** @type {Night.Fields[]} */
  const events = last ? [...last.events].reverse() : lastStored();
  if (!events.length || events.some(({ type }) => type === "open")) return null;
  if (session.viewer && !events.every(playerMayUndo)) return null;
  if (last && !last.tried) withdraw(last);
  else {
    session.outbox.add(
      events.map(({ event_id }) => ({
        type: "retract",
        target_id: event_id ?? undefined,
        undo: true,
      })),
      session.seq,
    );
    refresh();
  }
  return events.at(-1);
}

/** Unless they are recording, only in the hand that is being played. @param {Night.Fields} event */
function playerMayUndo(event) {
  const { hand, records } = session;
  return isPlay({ events: [event] }) && (records || (inPlay(hand) && event.hand === hand.hand));
}

/**
 * The ids of the events that a waiting Undo takes back.
 * @returns {Set<Night.Fields["event_id"]>}
 */
const undone = () =>
  new Set(accepted().flatMap(({ events }) => events.filter(isUndo).map((e) => e.target_id)));

/** The taps that are still in the outbox, less any that were undone, and their Undos. */
function unconfirmed() {
  const [taps, gone] = [accepted(), undone()];
  const ids = new Set(taps.flatMap(({ events }) => events.map(({ event_id }) => event_id)));
  return taps.filter(
    ({ events: [first] }) =>
      !gone.has(first.event_id) && !(isUndo(first) && ids.has(first.target_id)),
  );
}

/** The events of this device's latest stored tap, the last first. */
function lastStored() {
  const [device, gone] = [deviceId(), undone()];
  const own = standing(session.events).filter(
    (event) => event.device === device && !isUndo(event) && !gone.has(event.event_id),
  );
  return own.filter(({ event_id }) => tapOf(event_id) === tapOf(own[0].event_id));
}

/** @param {Night.Fields["event_id"]} id */
const tapOf = (id) => id?.split("-")[0];
