// Opening a tournament: its terms, and a schedule suggested from them.

import { recall, remember } from "../common/device.js";
import { counted, field, fill, h } from "../common/dom.js";
import { ask, said } from "../common/forms.js";
import { chips } from "../common/money.js";
import { hoursInput, scheduleForm, suggest, termsForm } from "./forms.js";
import { ledgerTime } from "./time.js";

const USUAL_STACK = 5000_00;

/**
 * An `entry` that was typed takes the place of last time's. `open` is given the tournament's first events.
 * @param {string[]} players @param {{entry: number, typed: boolean}} price @param {(events: NightEvent[]) => unknown} open
 */
export function newTournament(players, { entry, typed }, open) {
  const hours = hoursInput();
  /** @type {import("./forms.js").Agreed} */
  const usual = recall("tournament", { entry, stack: USUAL_STACK });
  const terms = termsForm(typed ? { ...usual, entry } : usual, field("Hours", hours));
  const schedule = scheduleForm([]);
  const summary = h("summary", "Blinds");
  // The same each time, so that trying again after a lost answer opens one tournament.
  const time = ledgerTime();
  let edited = false;
  let asked = "";
  let latest = Promise.resolve();

  /** Follows the terms until the schedule is edited by hand. */
  function resuggest() {
    const { stack, rebuy } = terms.read();
    // About half of a table rebuys.
    const stacks = Math.round(players.length * (rebuy === undefined ? 1 : 1.5));
    const question = JSON.stringify([stacks, stack, hours.value]);
    if (edited || question === asked) return latest;
    asked = question;
    latest = suggest(stacks, stack, hours).then(
      (levels) => {
        if (edited || asked !== question) return;
        schedule.show(levels);
        const [{ small = 0, big = 0, minutes }] = levels;
        fill(summary, `Blinds: ${chips(small)} / ${chips(big)}, up every ${minutes} minutes`);
      },
      (error) => {
        asked = "";
        throw error;
      },
    );
    return latest;
  }
  async function preview() {
    try {
      terms.read();
    } catch {
      return; // That is no fault of the blinds, and is told on opening.
    }
    try {
      await resuggest();
    } catch (error) {
      fill(summary, `Blinds: ${said(error)}`);
    }
  }
  terms.element.addEventListener("change", preview);
  schedule.element.addEventListener("input", () => {
    edited = true;
    fill(summary, "Blinds: your own");
  });
  preview();

  const fields = [
    h("p.muted", `${counted(players.length, "player")}: ${players.join(", ")}.`),
    terms.element,
    h("details", summary, schedule.element),
  ];
  ask("New tournament", fields, "Open the tournament", async () => {
    await resuggest();
    const [agreed, levels] = [terms.read(), schedule.read()];
    remember("tournament", agreed);
    /** @type {NightEvent[]} */
    const entries = players.map((player) => ({ type: "enter", player }));
    await open([{ type: "terms", ...agreed }, { type: "schedule", levels, time }, ...entries]);
  });
}
