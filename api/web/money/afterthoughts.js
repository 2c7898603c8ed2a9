// What a night still takes once it is over: loans, shared costs and notes.

import { field, h } from "../common/dom.js";
import { action, ask } from "../common/forms.js";
import { money } from "../common/money.js";
import { remark, writeNote } from "../common/notes.js";
import { amountBox, cents, choice, tick } from "./parts.js";

/** @param {Api.NightView} night */
const seated = (night) => choice(night.players.map(({ name }) => [name, name]));
/** @param {string} placeholder */
const reasonBox = (placeholder) => h("input", { maxlength: 80, placeholder });

/** @param {RecapPage} page @param {number} target */
const remove = (page, target) =>
  page.editable &&
  action("button.quiet", "Remove", () =>
    page.record({ type: "retract", target, reason: "Removed from the recap" }, "Remove it anyway"),
  );

/** @param {Api.NightView} night @param {RecapPage} page */
export function debts(night, page) {
  if (!night.debts.length && !(page.editable && night.players.length > 1)) return null;
  /** @param {Api.DebtView} debt */
  function line({ seq, player, to, amount, reason, players }) {
    const [what, aside] = to
      ? [`${player} owes ${to} ${money(amount)}`, reason]
      : [
          `${player} paid ${money(amount)} for ${reason ?? "a cost"}`,
          `Shared by ${players.join(", ") || "everyone"}`,
        ];
    return h("li", h("span", what, h("small.muted", aside)), remove(page, seq));
  }
  return h(
    "section.panel.stack",
    h("h2", "Loans and costs"),
    h("p.muted", "These change what is owed, never what was won."),
    night.debts.length > 0 && h("ul.plain.lines", night.debts.map(line)),
    page.editable &&
      h(
        ".row",
        h("button", { onclick: () => addDebt(night, page) }, "Add a loan"),
        h("button", { onclick: () => addCost(night, page) }, "Add a shared cost"),
      ),
  );
}

/** @param {Api.NightView} night @param {RecapPage} page */
function addDebt(night, page) {
  const [player, to, amount] = [seated(night), seated(night), amountBox()];
  const reason = reasonBox("a loan, playing light");
  to.selectedIndex = 1;
  const fields = [
    field("Who owes", player),
    field("To whom", to),
    field("Amount", amount),
    field("For", reason),
  ];
  ask("Add a loan", fields, "Add", () => {
    const debt = { player: player.value, to: to.value, amount: cents(amount) };
    return page.record({ type: "debt", ...debt, reason: reason.value.trim() || null });
  });
}

/** @param {Api.NightView} night @param {RecapPage} page */
function addCost(night, page) {
  const [player, amount, reason] = [seated(night), amountBox(), reasonBox("pizza")];
  const boxes = night.players.map(({ name }) =>
    h("input", { type: "checkbox", checked: true, value: name }),
  );
  const sharing = h(
    ".field",
    { role: "group", "aria-label": "Shared by" },
    h("span", "Shared by"),
    h(
      ".fields.short.sharers",
      boxes.map((box) => tick(box, box.value)),
    ),
  );
  const fields = [
    field("Who paid", player),
    field("Amount", amount),
    field("For", reason),
    sharing,
  ];
  ask("Add a shared cost", fields, "Add", () => {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    if (!ticked.length) throw new Error("Tick at least one player to share it.");
    const cost = { player: player.value, amount: cents(amount) };
    const players = ticked.length < boxes.length ? ticked : [];
    return page.record({ type: "cost", ...cost, players, reason: reason.value.trim() || null });
  });
}

/** @param {Api.NightView} night @param {RecapPage} page */
export function notes(night, page) {
  if (!night.notes.length && !page.editable) return null;
  const add = () => writeNote("Add a note", {}, (note) => page.record({ type: "note", ...note }));
  /** @param {Api.NoteView} note */
  function edit(note) {
    const kept = { hand: note.hand ?? undefined, player: note.player ?? undefined };
    const mend = { target: note.seq, reason: "Edited by its author" };
    writeNote("Edit the note", note, (now) =>
      page.record({ type: "replace", ...mend, event: { type: "note", ...kept, ...now } }),
    );
  }
  /** @param {Api.NoteView} note */
  const line = (note) =>
    h(
      "li",
      remark(note),
      h(
        ".row",
        page.editable && !note.author && h("button.quiet", { onclick: () => edit(note) }, "Edit"),
        remove(page, note.seq),
      ),
    );
  return h(
    "section.panel.stack",
    h(
      ".row.spread",
      h("h2", "Notes"),
      page.editable && h("button", { onclick: add }, "Add a note"),
    ),
    night.notes.length > 0 && h("ul.plain.lines", night.notes.map(line)),
  );
}
