// Keeping a page up with the ledger, whoever changes it.
import { get, Problem, reach, seals } from "./api.js";
import { unreachable } from "./server.js";

const POLL_MS = 2500;

/**
 * Calls `refresh` whenever the ledger has changed. It asks, as a stream would use up a connection.
 * Each time, `report` is given whatever kept it from the ledger, or null.
 * @param {() => unknown} refresh @param {(trouble: Problem | null) => void} [report]
 */
export function live(refresh, everyMs = POLL_MS, report = undefined) {
  let drawn = seals.first;
  let busy = false;
  async function look() {
    if (busy || document.hidden) return;
    busy = true;
    try {
      await get("/access", { patience: 8000 });
      // What was drawn with the server out of reach is read again once it is back.
      const latest = reach.lost ? null : seals.latest;
      if (latest !== drawn) await refresh();
      drawn = latest;
      report?.(reach.lost ? unreachable() : null);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      drawn = null;
      report?.(error);
    } finally {
      busy = false;
    }
  }
  setInterval(look, everyMs);
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  addEventListener("pageshow", look);
}

/**
 * Reads and draws, now and whenever what is read has changed, so that a page is otherwise left
 * alone. Gives the function that does it again.
 * @template T @param {() => Promise<T>} read @param {(found: T) => void} draw
 * @param {(trouble: Problem | null) => void} [report]
 */
export async function keepDrawn(read, draw, everyMs = POLL_MS, report = undefined) {
  let shown = "";
  let turn = 0;
  async function refresh() {
    const mine = ++turn;
    const found = await read();
    const id = JSON.stringify(found);
    if (mine !== turn || id === shown) return;
    shown = id;
    draw(found);
  }
  await refresh();
  live(refresh, everyMs, report);
  return refresh;
}
