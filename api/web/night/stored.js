// Reading the night's stored events: which still stand, and which one Undo would take back.

/** The reason on a retraction made by Undo, which the next Undo steps over. */
export const UNDO = "Undo";

export const isUndo = (event) => event.type === "retract" && event.reason === UNDO;

/** What people recorded and nobody retracted, the latest first. */
export function standing(events) {
  const retracted = new Set();
  return [...events].reverse().filter((event) => {
    if (retracted.has(event.seq)) return false;
    if (event.type === "retract") retracted.add(event.target);
    return event.origin === "recorded";
  });
}

export const lastUndoable = (events, undone) =>
  standing(events).find((e) => e.type !== "open" && !isUndo(e) && !undone.includes(e.seq));

/** Buy-ins and cash-outs as they now stand, the latest first. */
export function bankEntries(events) {
  const live = standing(events);
  return live
    .filter((event) => ["buy_in", "cash_out"].includes(event.type))
    .map(({ seq, type, player, amount, cash }) => {
      const mended = live.find((later) => later.type === "replace" && later.target === seq);
      return { seq, event: mended?.event ?? { type, player, amount, cash } };
    });
}
