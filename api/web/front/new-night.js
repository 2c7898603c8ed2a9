// Opening a night and buying everyone in.

import { isReady } from "../app/travel.js";
import { asProblem, get, reach } from "../common/api.js";
import { postOnceAgreed, WentBack } from "../common/confirm.js";
import { forget, recall, remember } from "../common/device.js";
import { field, fill, h, sheet, today } from "../common/dom.js";
import { said } from "../common/forms.js";
import { parseMoney, typed } from "../common/money.js";
import { LONGEST_NAME, meant } from "../common/names.js";
import { Outbox, stamped } from "../common/outbox.js";
import { stakesInWords } from "../common/stakes.js";

const PATIENCE_MS = 4000;

/** @typedef {{name: string, amount: number}} Seat */

/** @param {{id: number, tournament?: boolean}} night */
export const pageOf = ({ id, tournament }) => `/${tournament ? "tournament" : "night"}?id=${id}`;

/** @param {Api.NightToOpen} details @param {Seat[]} seats */
export function openNight(details, seats) {
  /** @type {NightEvent[]} */
  const events = seats.map(({ name: player, amount }) =>
    amount ? { type: "buy_in", player, amount } : { type: "seat", player },
  );
  return openWith(details, events);
}

/** @param {Api.NightToOpen} details @param {NightEvent[]} events */
async function openWith(details, events) {
  const id = (await isReady())
    ? await openAnywhere(details, events)
    : await ask({ ...details, events });
  location.assign(pageOf({ ...details, id }));
  // The button stays busy until the page has gone.
  await new Promise(() => {});
}

/** @param {Api.NightToOpen} night @param {number} [patience] */
const ask = async (night, patience) =>
  (await postOnceAgreed("/nights", night, {}, "Open it anyway", { patience })).id;

/**
 * On the server if it answers, and otherwise on this device. The ids are the same either way, so
 * a night whose answer was lost is still one night.
 * @param {Api.NightToOpen} details @param {NightEvent[]} seating
 */
async function openAnywhere(details, seating) {
  const tap = stamped([{ type: "open", ...details, date: details.date ?? today() }, ...seating]);
  const [{ type: _, ...opening }, ...events] = /** @type {[Opening, ...NightEvent[]]} */ (
    tap.events
  );
  // Nights come home in order, so this one does not overtake any that wait.
  if (!reach.lost && !Outbox.all().some(({ local }) => local)) {
    try {
      return await ask({ ...opening, events }, PATIENCE_MS);
    } catch (error) {
      if (!asProblem(error).worthRetrying) throw error;
    }
  }
  return Outbox.begin(tap).night;
}

// Coming back to this page is a new visit, and may mean a new night.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** @param {() => void} onclick */
function houseStakes(onclick) {
  const words = h("span");
  get("/house").then(
    ({ house }) => fill(words, `${stakesInWords(house).join(" · ")}.`),
    (error) => fill(words, said(error)),
  );
  const change = h("a", { href: "/club", onclick }, "Change the house rules");
  return h("p.stakes", h("b", "Stakes: "), words, " ", change);
}

/**
 * `away` are those seated in nights that the server has not heard of.
 * @param {Api.PlayerSummary[]} players @param {string[]} away @param {number} [usual]
 */
export function newNight(players, away, usual, cash = false) {
  const names = [...players].sort((a, b) => b.nights - a.nights).map(({ name }) => name);
  names.push(...new Set(away.filter((name) => !meant(name, players))));
  // Whoever went to change the house rules finds the names as they left them.
  /** @type {{seated: string[], typed: string}} */
  const left = recall("seating", { seated: [], typed: "" });
  forget("seating");
  const seated = new Set(left.seated);
  names.push(...left.seated.filter((name) => !names.includes(name)));
  const list = h(".row", { role: "group", "aria-label": "Players" });
  const newcomer = h("input", { autocomplete: "off", value: left.typed });
  const buyIn = h("input", { inputmode: "decimal", value: typed(usual || 1000) });
  const settled = h("select", h("option", "Settled at the time"), h("option", "Still to be paid"));
  const past = field("Its money", settled);
  const date = h("input", { type: "date", oninput: draw });
  const title = h("input", { maxlength: 80 });
  const partial = h("select", h("option", "Everyone's"), h("option", "Only some"));
  const paying = h("select", h("option", "On credit"), h("option", "In cash"));
  paying.selectedIndex = cash ? 1 : 0;
  const refusal = h("p.notice", { role: "alert", hidden: true });
  const button = h("button.primary.big", { onclick: () => begin(false) }, "Start the night");
  const instead = h("button.quiet", { onclick: () => begin(true) }, "Make it a tournament…");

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
    past.hidden = !date.value || date.value >= today();
  }
  /** @param {unknown} error */
  function say(error) {
    if (error instanceof WentBack) return;
    Object.assign(refusal, { textContent: said(error), hidden: false });
  }

  /** A name that cannot be seated stays in the box, with those after it. */
  function add() {
    refusal.hidden = true;
    const written = newcomer.value.split(",").map((name) => name.trim());
    for (; written.length; written.shift()) {
      newcomer.value = written.join(", ");
      const [name] = written;
      if (!name) continue;
      if (name.length > LONGEST_NAME) {
        throw new Error(`A name has at most ${LONGEST_NAME} letters. Put commas between names.`);
      }
      const known = meant(name, [...players, ...names.map((name) => ({ name }))]);
      if (known && seated.has(known)) {
        throw new Error(`“${name}” means ${known}, who is seated. Give two people two names.`);
      }
      if (!known) names.push(name);
      seated.add(known ?? name);
      draw();
    }
    newcomer.value = "";
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    try {
      add();
    } catch (error) {
      say(error);
    }
  }

  /** @param {boolean} tournament */
  async function begin(tournament) {
    button.disabled = true;
    try {
      add();
      const amount = parseMoney(buyIn.value);
      if (amount === null) throw new Error("Write the buy-in as an amount, such as 10 or 7.50.");
      if (!seated.size) throw new Error("Seat at least one player.");
      const details = {
        date: date.value || undefined,
        title: title.value.trim() || undefined,
        cash: paying.selectedIndex === 1,
        partial: partial.selectedIndex > 0,
        settled: !past.hidden && settled.selectedIndex === 0,
      };
      if (tournament) {
        const { newTournament } = await import("../tournament/opening.js");
        newTournament([...seated], { entry: amount, typed: amount !== (usual || 1000) }, (events) =>
          openWith({ ...details, tournament }, events),
        );
      } else {
        await openNight(
          details,
          [...seated].map((name) => ({ name, amount })),
        );
      }
    } catch (error) {
      say(error);
    }
    button.disabled = false;
  }
  draw();
  const dialog = sheet(
    "New night",
    h("p.muted", "Seat the players clockwise. The last one deals first."),
    list,
    h(
      "form.row.entry",
      { onsubmit },
      field("Add names, with commas between", newcomer),
      h("button", { type: "submit" }, "Add"),
    ),
    houseStakes(() => remember("seating", { seated: [...seated], typed: newcomer.value })),
    h(
      ".fields.short",
      field("Buy-in", buyIn),
      field("Chips are bought", paying),
      field("Title, if any", title),
      field("Date, if not today", date),
      past,
      field("Results known", partial),
    ),
    refusal,
    button,
    instead,
  );
  dialog.holdsWork = () => seated.size > 0;
}
