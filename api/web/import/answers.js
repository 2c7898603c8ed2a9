// A file's question, and the form that tells the reader how to take a file.

import { field, h } from "../common/dom.js";

const spoken = (value) => value[0].toUpperCase() + value.slice(1).replace("-", " ");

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
  const onsubmit = (event) => {
    event.preventDefault();
    answer(input.value);
  };
  const typed = h(
    "form.row.typed",
    { onsubmit },
    field(spoken(question.field), input),
    h("button.primary", { type: "submit" }, "Carry on"),
  );
  return h(
    "section.panel.stack",
    h("h3", question.text),
    choices.length ? h(".row", choices) : typed,
  );
}

const CHOICES = {
  unit: ["Amounts are in", "dollars", "cents"],
  order: ["Dates are", "day-first", "month-first", "year-first"],
  decimal: ["Decimal mark", "point", "comma"],
  cells: ["A grid holds", "results", "running"],
  rebuys: ["Rebuys are given as", "count", "amount"],
  changed: ["A night that has changed", "replace", "keep", "add"],
};
const TYPED = {
  date: "Date of the first night",
  player: "Whose log it is",
  sheet: "Only this tab",
  encoding: "Encoding",
};
const ROLES = ["date", "player", "night", "buy-in", "rebuy", "cash-out", "net"];

export function answersForm(answers, reread, { open }) {
  const select = ([name, [label, ...values]]) =>
    field(
      label,
      h(
        "select",
        { name, value: answers[name] ?? "" },
        h("option", { value: "" }, "Work it out"),
        values.map((value) => h("option", { value }, spoken(value))),
      ),
    );
  const input = ([name, label]) =>
    field(
      label,
      h("input", { name, type: name === "date" ? "date" : "text", value: answers[name] }),
    );
  const column = (role) =>
    field(
      `${role[0].toUpperCase()}${role.slice(1)} column`,
      h("input", { name: `column ${role}`, value: answers.column?.[role] }),
    );
  const onsubmit = (event) => {
    event.preventDefault();
    const given = { column: {} };
    for (const [name, typed] of new FormData(event.target)) {
      const value = typed.trim();
      if (!value) continue;
      if (name.startsWith("column ")) given.column[name.split(" ")[1]] = value;
      else given[name] = name === "ignore" ? value.split(/\s*,\s*/).filter(Boolean) : value;
    }
    reread(given);
  };
  return h(
    "details.panel.answers",
    { open },
    h("summary", "Read it another way"),
    h(
      "form.stack",
      { onsubmit },
      h(".fields", Object.entries(CHOICES).map(select), Object.entries(TYPED).map(input)),
      h("p.muted", "Name a column by its heading or its letter."),
      h(
        ".fields",
        ROLES.map(column),
        field("Leave out", h("input", { name: "ignore", value: answers.ignore?.join(", ") })),
      ),
      h(".row", h("button", { type: "submit" }, "Read it again")),
    ),
  );
}
