// Cashing out, by amount or by counting chips.

import { h, sheet } from "../common/dom.js";
import { money } from "../common/money.js";
import { session, tap } from "./session.js";
import { askAmount, button } from "./widgets.js";

export function cashOut(player) {
  const record = (amount) => tap({ type: "cash_out", player, amount });
  const dialog = askAmount(`${player} cashes out`, record, {
    presets: [0],
    least: 0,
    label: "Cash out",
  });
  function count() {
    dialog.close();
    countChips(player, record);
  }
  dialog.body.append(button("Count chips by colour", count));
}

function countChips(player, record) {
  const colours = Object.entries(session.house.chips).map(([colour, worth]) => {
    const input = h("input", {
      type: "number",
      inputmode: "numeric",
      min: 0,
      max: 99_999,
      step: 1,
      placeholder: 0,
      "aria-label": `${colour} chips`,
    });
    const add = (step) =>
      h(
        "button",
        {
          "aria-label": `${step} more ${colour}`,
          onclick() {
            input.value = Number(input.value) + step;
            oninput();
          },
        },
        `+${step}`,
      );
    const chip = h("span.chip", {
      style: { "--chip": CSS.supports("color", colour) ? colour : "grey" },
    });
    const row = h(
      ".count",
      chip,
      h("span", `${colour} `, h("span.muted", money(worth))),
      input,
      [1, 5, 20].map(add),
    );
    return { row, value: () => Math.trunc(Number(input.value)) * worth };
  });
  const total = () => colours.reduce((sum, { value }) => sum + value(), 0);
  const ok = h("button.primary.big", { type: "submit" });
  function oninput() {
    ok.textContent = `Cash out ${money(total())}`;
  }
  function onsubmit(event) {
    event.preventDefault();
    dialog.close();
    record(total());
  }
  const dialog = sheet(
    `${player}'s chips`,
    h(
      "form.stack",
      { oninput, onsubmit },
      colours.map(({ row }) => row),
      ok,
    ),
  );
  oninput();
}
