// The house rules, as a form that lists what it will change and saves only that.

import { asProblem, get, post } from "../common/api.js";
import { fill, h, toast } from "../common/dom.js";
import { live } from "../common/live.js";
import { setCurrency } from "../common/money.js";
import { control, titled } from "./rule-controls.js";

const STAKES = ["ante", "limit", "min_bet", "max_bet", "raise_cap", "bring_in", "chip", "currency"];
const LISTS = ["blinds", "chips"];

/** @typedef {keyof Api.House} RuleName */

/** @param {Partial<Api.House>} rules */
const namesIn = (rules) => /** @type {RuleName[]} */ (Object.keys(rules));

/** @param {unknown} one @param {unknown} other */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The reply leaves out `open_pair` while it is off. */
async function readRules() {
  const read = await get("/house");
  /** @type {Api.House} */
  const house = { ...read.house, open_pair: read.house.open_pair ?? false };
  return { ...read, house };
}

/** @param {HTMLElement} section @param {boolean} viewer */
export async function houseRules(section, viewer) {
  let saved = await readRules();
  /** @type {RuleName[]} */
  let fromPreset = [];
  const names = namesIn(saved.house);
  const controls = Object.fromEntries(
    names.map((name) => [name, control(name, saved.house[name], saved.about[name])]),
  );
  const pending = h(".pending", { role: "status" });
  const refusal = h("p.notice", { role: "alert", hidden: true });
  /** @param {string} textContent */
  const refuse = (textContent) => Object.assign(refusal, { textContent, hidden: !textContent });

  /**
   * A rule's `value` as it is typed, or else the `fault` in it.
   * @param {RuleName} name
   */
  function reading(name) {
    try {
      return { name, value: controls[name].read() };
    } catch (error) {
      return { name, fault: `${titled(name)}: ${asProblem(error).message}` };
    }
  }
  const edits = () =>
    names.map(reading).filter(({ name, value }) => !same(value, saved.house[name]));

  function listChanges() {
    const lines = edits()
      .filter(({ fault }) => !fault)
      .map(({ name }) => {
        const { read, say } = controls[name];
        return h("li", `${titled(name)}: ${say(saved.house[name])} → `, h("b", say(read())));
      });
    fill(pending, lines.length > 0 && [h("h3", "Saving will change"), h("ul", lines)]);
  }

  /** Takes in other devices' changes, but leaves what is being typed here. */
  async function refresh() {
    const latest = await readRules();
    const edited = edits().map(({ name }) => name);
    const moved = names.filter((name) => !same(latest.house[name], saved.house[name]));
    saved = latest;
    for (const name of moved) if (!edited.includes(name)) controls[name].show(saved.house[name]);
    setCurrency(saved.house.currency);
    listChanges();
    const clashes = edits().filter(({ name }) => moved.includes(name));
    if (clashes.length) {
      const which = clashes.map(({ name }) => titled(name)).join(", ");
      refuse(`Changed on another device just now: ${which}. Check the list before you save.`);
    }
  }

  /** @param {string} preset */
  function startFrom(preset) {
    const wanted = /** @type {Api.House} */ ({ ...saved.house, ...saved.preset_changes[preset] });
    for (const name of fromPreset) controls[name].show(saved.house[name]);
    fromPreset = namesIn(saved.preset_changes[preset]);
    for (const name of fromPreset) controls[name].show(wanted[name]);
    listChanges();
    if (!fromPreset.length) toast("Those are the rules already.");
  }

  async function save() {
    const shown = saved.house;
    const fault = edits().find((edit) => edit.fault)?.fault;
    if (fault) return refuse(fault);
    await refresh();
    if (edits().some(({ name }) => !same(shown[name], saved.house[name]))) return;
    const changes = Object.fromEntries(
      edits().map(({ name }) => [name, controls[name].read() ?? null]),
    );
    if (edits().length) await post("/club/events", { type: "set_house", changes });
    fromPreset = [];
    await refresh();
    toast("Saved. These rules apply from the next hand.");
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    refuse("");
    save().catch((error) => refuse(error.message));
  }

  /** @param {string[]} some */
  const elements = (some) => some.map((name) => controls[name].element);
  const rulings = names.filter((name) => ![...STAKES, ...LISTS].includes(name));
  const starts = Object.keys(saved.presets).map((preset) =>
    h("button.quiet", { onclick: () => startFrom(preset) }, titled(preset)),
  );
  for (const name of names) controls[name].show(saved.house[name]);
  fill(
    section,
    h(
      ".row.spread",
      h("h2", "House rules"),
      !viewer && h(".row", h("span.muted", "Start from"), starts),
    ),
    h(
      "form",
      { onsubmit, oninput: listChanges },
      h(
        "fieldset.stack",
        { disabled: viewer },
        h(".fields.short", elements(STAKES)),
        h(".columns", elements(LISTS)),
        h("details", h("summary", "Rulings"), h(".fields", elements(rulings))),
        pending,
        !viewer && h(".row", h("button.primary", { type: "submit" }, "Save the house rules")),
        refusal,
      ),
    ),
  );
  live(refresh);
}
