// Opening a night and buying everyone in.

import { newKey, post } from "../common/api.js";
import { field, fill, h, sheet } from "../common/dom.js";
import { parseMoney, typed } from "../common/money.js";

const keys = new Map();

/** Safe to call again after a failure or a double tap: the same plan opens only one night. */
export async function openNight(details, seats) {
  const plan = JSON.stringify([details, seats]);
  if (!keys.has(plan)) keys.set(plan, newKey());
  const { id } = await post("/nights", details, keys.get(plan));
  for (const [at, { name: player, amount }] of seats.entries()) {
    const event = amount ? { type: "buy_in", player, amount } : { type: "seat", player };
    await post(`/nights/${id}/events`, event, `${keys.get(plan)}-${at}`);
  }
  location.assign(`/night?id=${id}`);
}

// Coming back to this page is a new visit, and may mean a new night.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

export function newNight(players, usual) {
  const names = [...players].sort((a, b) => b.nights - a.nights).map(({ name }) => name);
  const seated = new Set();
  const list = h(".row", { role: "group", "aria-label": "Players" });
  const newcomer = h("input", { maxlength: 80, autocomplete: "off" });
  const buyIn = h("input", { inputmode: "decimal", value: typed(usual || 1000) });
  const date = h("input", { type: "date" });
  const title = h("input", { maxlength: 80 });
  const partial = h("select", h("option", "Everyone's"), h("option", "Only some"));
  const refusal = h("p.notice", { role: "alert", hidden: true });

  function draw() {
    const buttons = names.map((name) => {
      function onclick() {
        if (!seated.delete(name)) seated.add(name);
        draw();
      }
      const place = [...seated].indexOf(name) + 1;
      return h(
        "button",
        { "aria-pressed": place > 0, onclick },
        place > 0 && h("small", { "aria-hidden": true }, place),
        name,
      );
    });
    fill(list, buttons);
  }
  function add(event) {
    event?.preventDefault();
    for (const written of newcomer.value
      .split(",")
      .map((name) => name.trim())
      .filter(Boolean)) {
      const known = names.find((name) => name.toLowerCase() === written.toLowerCase());
      if (!known) names.push(written);
      seated.add(known ?? written);
    }
    newcomer.value = "";
    draw();
  }
  async function begin() {
    add();
    try {
      const amount = parseMoney(buyIn.value);
      if (amount === null) throw new Error("Write the buy-in as an amount, such as 10 or 7.50.");
      if (!seated.size) throw new Error("Seat at least one player.");
      const details = {
        date: date.value || undefined,
        title: title.value.trim() || undefined,
        partial: partial.selectedIndex > 0,
      };
      await openNight(
        details,
        [...seated].map((name) => ({ name, amount })),
      );
    } catch (error) {
      Object.assign(refusal, { textContent: error.message, hidden: false });
    }
  }
  draw();
  sheet(
    "New night",
    h("p.muted", "Seat the players clockwise. The last one deals first."),
    list,
    h(
      "form.row.entry",
      { onsubmit: add },
      field("Add names, with commas between", newcomer),
      h("button", { type: "submit" }, "Add"),
    ),
    h(
      ".fields",
      field("Buy-in", buyIn),
      field("Title, if any", title),
      field("Date, if not today", date),
      field("Results known", partial),
    ),
    refusal,
    h("button.primary.big", { onclick: begin }, "Start the night"),
  );
}
