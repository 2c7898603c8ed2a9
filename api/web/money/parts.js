// What the money pages share.

import { get, newKey, post } from "../common/api.js";
import { day, fill, h, sheet, toast } from "../common/dom.js";
import { money, net, parseMoney } from "../common/money.js";

export const asked = new URLSearchParams(location.search);

/** A path with whichever of these values are set. */
export function address(path, values) {
  const query = String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
  return query ? `${path}?${query}` : path;
}

export const isHost = async () => (await get("/access")).role === "host";

export const about = (cents, estimate) => h("span", estimate && "about ", net(cents));

export const playerLink = ({ id, name }) =>
  h("a.subtle", { href: address("/player", { id }) }, name);

export function when({ date, month }) {
  const options = { month: "long", year: "numeric" };
  return month ? new Date(`${date}T12:00`).toLocaleDateString(undefined, options) : day(date);
}

export function badges(night) {
  const off = night.unassigned;
  return [
    night.simulated && "Simulated",
    night.withdrawn && "Withdrawn",
    night.imported && "Imported",
    night.month ? "Whole month" : night.partial && "Some results only",
    night.counts === false && !night.hands_only && "Unfinished",
    off && `Bank ${money(Math.abs(off))} ${off > 0 ? "over" : "short"}`,
  ]
    .filter(Boolean)
    .map((text) => h("span.badge", text));
}

export const remark = ({ text, player }) => h("p.remark", player && h("b", `${player}: `), text);

export function handLink(night, { hand, name, pot, payouts }, mark = "★") {
  const took = Object.keys(payouts).join(" and ");
  const text = `${mark} ${name}, ${money(pot)}${took && ` to ${took}`}`;
  return h("p", h("a", { href: address("/replay", { night, hand }) }, text));
}

export const choice = (options, properties = {}) =>
  h(
    "select",
    properties,
    options.map(([value, text]) => h("option", { value }, text)),
  );

export const tick = (box, text) => h("label.tick", box, text);

export const amountBox = (value = "") =>
  h("input", { inputmode: "decimal", required: true, autocomplete: "off", value });

export function cents(box) {
  const amount = parseMoney(box.value);
  if (!amount) throw new Error(`“${box.value}” is not an amount. Write one such as 12.50.`);
  return amount;
}

/** A button that is off while it works, so that a double tap does nothing twice. */
export function action(spec, label, work, properties = {}) {
  async function onclick() {
    button.disabled = true;
    try {
      await work();
    } catch (error) {
      toast(error.message);
    }
    button.disabled = false;
  }
  const button = h(spec, { ...properties, onclick }, label);
  return button;
}

/**
 * A dialog with a form. `save(send)` stores it, and a refusal is shown in place.
 * `send` is `post`, but trying again after a lost answer stores nothing twice.
 */
export function ask(title, fields, label, save) {
  const problem = h("p.notice", { role: "alert", hidden: true });
  const submit = h("button.primary", { type: "submit" }, label);
  const keys = new Map();
  function send(path, body) {
    const request = path + JSON.stringify(body);
    if (!keys.has(request)) keys.set(request, newKey());
    return post(path, body, keys.get(request));
  }
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    try {
      await save(send);
      dialog.close();
    } catch (error) {
      fill(problem, error.message).hidden = false;
      submit.disabled = false;
    }
  }
  const dialog = sheet(title, h("form.stack", { onsubmit }, fields, problem, submit));
  dialog.querySelector("input, select, textarea")?.focus();
}

export const headings = (first, ...figures) =>
  h(
    "thead",
    h(
      "tr",
      h("th", { scope: "col" }, first),
      figures.map((text) => h("th.number", { scope: "col" }, text)),
    ),
  );

export const scrolls = (label, table) =>
  h(".scrolls", { role: "group", tabindex: 0, "aria-label": label }, table);
