// The house rules, as a form.

import { get, post } from "../common/api.js";
import { field, fill, h, toast } from "../common/dom.js";
import { parseMoney, setCurrency, typed } from "../common/money.js";

const STAKES = [
  "ante",
  "limit",
  "min_bet",
  "max_bet",
  "raise_cap",
  "blinds",
  "bring_in",
  "chip",
  "chips",
];
const COUNTS = ["small_rounds", "raise_cap"];
const CHOICES = {
  limit: ["spread", "fixed", "pot", "no"],
  order: ["home", "casino"],
  low: ["ace-to-six", "ace-to-five", "deuce-to-seven"],
  declare_chips: ["0/1/2", "1/2/3"],
};

const titled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const parts = (text) =>
  text
    .split(/[,;]\s+|;/)
    .map((part) => part.trim())
    .filter(Boolean);

function cents(text) {
  const amount = parseMoney(text);
  if (amount === null) throw new Error(`"${text}" is not an amount. Write it like 0.25.`);
  return amount;
}

function colour(text) {
  const match = /^(.+?)\s+(\S+)$/.exec(text);
  if (!match) throw new Error(`"${text}" needs a colour and an amount, like red 0.25.`);
  return [match[1], cents(match[2])];
}

/** A rule's control, and how to read it back. */
function control(name, value) {
  const input = (text, about) => h("input", { value: text, ...about });
  const select = (choices, chosen) =>
    h(
      "select",
      { value: chosen },
      choices.map((each) => h("option", each)),
    );
  if (name in CHOICES) return [select(CHOICES[name], value), String];
  if (typeof value === "boolean")
    return [select(["no", "yes"], value ? "yes" : "no"), (text) => text === "yes"];
  if (COUNTS.includes(name)) {
    return [
      input(value ?? "", { type: "number", min: 0 }),
      (text) => (text === "" ? null : Number(text)),
    ];
  }
  if (typeof value === "number") return [input(typed(value), { inputmode: "decimal" }), cents];
  if (Array.isArray(value)) {
    return [
      input(value.map(typed).join(", "), { placeholder: "None, or 0.25, 0.50" }),
      (text) => parts(text).map(cents),
    ];
  }
  if (name === "chips") {
    const text = Object.entries(value).map(([shade, worth]) => `${shade} ${typed(worth)}`);
    return [input(text.join(", ")), (written) => Object.fromEntries(parts(written).map(colour))];
  }
  return [input(value), String];
}

export async function houseRules(section, viewer) {
  const { house, presets, about } = await get("/house");
  function draw(values) {
    const controls = Object.entries(values).map(([name, value]) => [name, ...control(name, value)]);
    const refusal = h("p.notice", { role: "alert", hidden: true });
    async function onsubmit(event) {
      event.preventDefault();
      refusal.hidden = true;
      try {
        const changes = Object.fromEntries(
          controls.map(([name, input, read]) => [name, read(input.value)]),
        );
        await post("/club/events", { type: "set_house", changes });
        setCurrency(changes.currency);
        toast("Saved. The new rules apply from the next hand.");
      } catch (error) {
        Object.assign(refusal, { textContent: error.message, hidden: false });
      }
    }
    const fields = (names) =>
      h(
        ".fields",
        names.map((name) => {
          const drawn = field(
            titled(name),
            controls.find(([each]) => each === name)[1],
            about[name],
          );
          drawn.classList.toggle("double", name === "chips");
          return drawn;
        }),
      );
    const starts = Object.entries(presets).map(([name, preset]) =>
      h("button.quiet", { onclick: () => draw(preset) }, titled(name)),
    );
    fill(
      section,
      h(
        ".row.spread",
        h("h2", "House rules"),
        !viewer && h(".row", h("span.muted", "Start from"), starts),
      ),
      h(
        "form",
        { onsubmit },
        h(
          "fieldset.stack",
          { disabled: viewer },
          fields(STAKES),
          h(
            "details",
            h("summary", "Rulings"),
            fields(Object.keys(values).filter((name) => !STAKES.includes(name))),
          ),
          refusal,
          !viewer && h(".row", h("button.primary", { type: "submit" }, "Save the house rules")),
        ),
      ),
    );
  }
  draw(house);
}
