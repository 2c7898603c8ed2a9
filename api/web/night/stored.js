// Which of the night's stored events still stand.

/** @param {Night.Fields} event @returns {event is Night.Sent<"retract"> & {undo: true}} */
export const isUndo = (event) => event.type === "retract" && event.undo === true;

/**
 * What people recorded and nobody retracted, the latest first.
 * @param {Night.Stored[]} events
 */
export function standing(events) {
  const retracted = new Set();
  return [...events].reverse().filter((event) => {
    if (retracted.has(event.seq)) return false;
    if (event.type === "retract") retracted.add(event.target);
    return event.origin === "recorded";
  });
}
