// A file's question, and the form that tells the reader how to take a file.

import { capital, field, h, toast } from "../common/dom.js";
import { parseMoney } from "../common/money.js";

/** @typedef {Omit<Api.Upload, "name" | "content">} Answers */

/** @type {Record<string, string>} */
const HYPHENED = { buy_in: "Buy-in", "cash-outs": "Cash-outs" };
/** @param {string} value */
const spoken = (value) => HYPHENED[value] ?? capital(value.replace("-", " "));

/** @param {Api.Asked} question @param {(value: string | number) => void} answer */
export function questionPanel(question, answer) {
  const choices = Object.entries(question.choices).map(([value, means]) =>
    h(
      "button.big.choice",
      { onclick: () => answer(value) },
      h("span", spoken(value)),
      h("small", means),
    ),
  );
  const input = h("input", { type: question.field === "date" ? "date" : "text", required: true });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const value = question.field === "buy_in" ? parseMoney(input.value) : input.value;
    if (value) answer(value);
    else toast("That is not an amount.");
  };
  const typed = h(
    "form.row.entry",
    { onsubmit },
    field(spoken(question.field), input),
    h("button.primary", { type: "submit" }, "Carry on"),
  );
  return h(
    "section.panel.stack",
    h("h3.asked", question.text),
    choices.length ? h(".row", choices) : typed,
  );
}

const CHOICES = {
  unit: ["Amounts are in", "dollars", "cents"],
  order: ["Dates are", "day-first", "month-first", "year-first"],
  decimal: ["Decimal mark", "point", "comma"],
  zeros: ["A result of 0 means", "absent", "even"],
  chips: ["A hand log's chips are", "money", "tournament"],
  changed: ["A night that has changed", "replace", "keep", "add"],
};
const TYPED = {
  date: "Date of the first night",
  player: "Whose log it is",
  currency: "Only this currency",
  encoding: "Encoding",
};

/** @param {Answers} answers @param {(more: Answers) => void} reread */
export function answersForm(answers, reread) {
  const before = new Map(Object.entries(answers));
  /** @param {[string, string[]]} choice */
  const select = ([name, [label, ...values]]) =>
    field(
      label,
      h(
        "select",
        { name, value: before.get(name) ?? "" },
        h("option", { value: "" }, "Work it out"),
        values.map((value) => h("option", { value }, spoken(value))),
      ),
    );
  /** @param {[string, string]} typed */
  const input = ([name, label]) =>
    field(
      label,
      h("input", { name, type: name === "date" ? "date" : "text", value: before.get(name) }),
    );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)];
    reread(Object.fromEntries(typed.map(([name, value]) => [name, String(value).trim() || null])));
  };
  const form = h(
    "form.stack",
    { onsubmit },
    h(".fields", Object.entries(CHOICES).map(select), Object.entries(TYPED).map(input)),
    h(".row", h("button", { type: "submit" }, "Read it again")),
  );
  return h("details.panel.answers", h("summary", "Read it another way"), form);
}
