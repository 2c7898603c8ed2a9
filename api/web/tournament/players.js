// Who is in and who is out, and what each of them can buy.

import { all } from "../common/api.js";
import { counted, field, fill, h, sheet, toast } from "../common/dom.js";
import { money } from "../common/money.js";
import { LONGEST_NAME, meant } from "../common/names.js";
import { ordinal } from "../common/ordinal.js";
import { paying } from "../night/paying.js";
import { kept } from "../night/redraw.js";
import { session, tapSeeing } from "../night/session.js";
import { button } from "../night/widgets.js";
import { describe } from "../night/words.js";
import { knockOutButtons } from "./knockouts.js";
import { rebuysAreOver, tournament } from "./reading.js";

/** @param {Api.EntrantView} player */
const doings = ({ rebuys, add_ons, knockouts }) =>
  Object.entries({ rebuy: rebuys, "add-on": add_ons, knockout: knockouts })
    .filter(([, count]) => count)
    .map(([noun, count]) => counted(count, noun))
    .join(" · ");

/** @param {boolean} recording */
export const playerList = (recording) =>
  tournament().players.map((player) =>
    kept(`entrant ${player.name}`, [player, recording, session.house.currency], () =>
      entrant(player, recording),
    ),
  );

/** @param {Api.EntrantView} player @param {boolean} recording */
const entrant = (player, recording) =>
  h(
    recording ? "button.entrant" : "div.entrant",
    {
      class: player.out && "out",
      "data-player": player.name,
      onclick: recording ? () => playerSheet(player) : null,
    },
    h("span.named", h("span.name", player.name), h("small.muted", doings(player))),
    player.place && h("b", ordinal(player.place), player.prize > 0 && ` · ${money(player.prize)}`),
  );

/** @param {Api.EntrantView} entrant */
function playerSheet({ name: player, out, bought, rebuy_cost }) {
  const { seq } = session;
  const { terms, history } = tournament();
  const way = paying();
  const close = () => dialog.close();
  /** @param {"rebuy" | "add-on"} kind @param {string} label @param {number} [amount] */
  function offer(kind, label, amount) {
    if (amount === undefined) return null;
    const price = (kind === "rebuy" && rebuy_cost) || amount;
    function buy() {
      close();
      /** @type {NightEvent} */
      const event = { type: "enter", kind, player, amount, cash: way.cash };
      tapSeeing(seq, event);
      toast(`${describe(event)} for ${money(price)}.`);
    }
    return button(`${label} ${money(price)}`, buy, out && !rebuysAreOver() ? "primary big" : "");
  }
  const fell = history.findLast((each) => each.kind === "knockout" && each.player === player);
  /** @param {number} target */
  const bringBack = (target) => () => {
    close();
    tapSeeing(seq, { type: "retract", target });
  };
  const offers = [
    offer("rebuy", "Rebuy", terms.rebuy),
    !out && offer("add-on", "Add-on", terms.add_on),
  ].filter(Boolean);
  const dialog = sheet(
    player,
    h("p.muted", `In for ${money(bought)}.`),
    knockOutButtons(player, close),
    terms.rebuy !== undefined &&
      rebuysAreOver() &&
      h("p.notice", `Rebuys ended with level ${terms.rebuy_levels}.`),
    offers.length > 0 && [way.control, h(".choices", offers)],
    out && fell && button("Not out after all", bringBack(fell.seq)),
  );
}

export function lateEntry() {
  const { seq } = session;
  const { players, entry_cost } = tournament();
  const way = paying();
  /** @type {Api.PlayerSummary[]} */
  let club = [];
  /** @param {string} typed */
  function enter(typed) {
    const player = meant(typed, [...session.night.players, ...club]) ?? typed;
    if (players.some(({ name }) => name === player)) {
      return toast(`${player} has already entered. A newcomer needs a name of their own.`);
    }
    dialog.close();
    tapSeeing(seq, { type: "enter", player, cash: way.cash });
  }
  const input = h("input", { required: true, maxlength: LONGEST_NAME, autocomplete: "off" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (input.value.trim()) enter(input.value.trim());
  }
  const regulars = h(".choices.people");
  const submit = h("button.primary", { type: "submit" }, "Enter");
  const dialog = sheet(
    `Who enters, for ${money(entry_cost)}?`,
    way.control,
    h("form.row.entry", { onsubmit }, field("Name", input), submit),
    regulars,
  );
  all("/players").then(
    (found) => {
      club = found;
      const absent = club
        .filter(({ name }) => !players.some((each) => each.name === name))
        .sort((a, b) => b.nights - a.nights);
      fill(
        regulars,
        absent.map(({ name }) => button(h("span.name", name), () => enter(name))),
      );
    },
    () => fill(regulars, h("p.muted", "The club's list is out of reach. Type the name.")),
  );
}
