// The end: prizes by the table or by a deal, shown before they are stored.

import { post } from "../common/api.js";
import { fill, h, sheet, toast } from "../common/dom.js";
import { said } from "../common/forms.js";
import { chips, money, net, sum, typed } from "../common/money.js";
import { ordinal } from "../common/ordinal.js";
import { paying } from "../night/paying.js";
import { session, tapSeeing, watch } from "../night/session.js";
import { toggle } from "../night/widgets.js";
import { amountInput } from "./forms.js";
import { stillIn, tournament } from "./reading.js";

const DEALS = {
  icm: ["ICM", "Each stack is paid what it would win on average, if chips alone decided."],
  chips: ["By chips", "Each takes the least that they could now win, and the rest goes by chips."],
  agreed: ["Agreed", "Any amounts that add up."],
};

/** @param {Api.EntrantView[]} players */
export function resultsTable(players) {
  /** What is in a net besides the tournament's own money. @param {Api.EntrantView} player */
  function besides({ name }) {
    const seat = session.night.players.find((each) => each.name === name);
    return seat ? seat.adjustment + seat.from_funds : 0;
  }
  const row = (/** @type {Api.EntrantView} */ player) =>
    h(
      "tr",
      h("td", player.place && ordinal(player.place)),
      h(
        "th",
        { scope: "row" },
        h("span.name", player.name),
        player.bounties > 0 && h("small.muted", `${money(player.bounties)} in bounties`),
      ),
      h("td.number", player.prize ? money(player.prize) : "–"),
      h("td.number", net(player.prize + player.bounties - player.bought + besides(player))),
    );
  const heads = ["Prize", "Net"].map((name) => h("th.number", name));
  return h(
    "table.finish",
    h("thead", h("tr", h("th", { colspan: 2 }, "Player"), heads)),
    h("tbody", players.map(row)),
  );
}

export function prizesSheet() {
  const { night } = session;
  const names = () => stillIn().map(({ name }) => name);
  const left = names();
  /** @type {NonNullable<Api.Prizes["how"]>} */
  let how = left.length > 1 ? "icm" : "table";
  const stacks = left.map((name) => amountInput(`${name}'s chips`, null));
  const amounts = left.map((name) => amountInput(`${name} takes`, null));
  const way = paying();
  const [asking, count, shown] = [h(".stack"), h("p.muted"), h(".stack", { role: "status" })];
  const pay = h("button.primary.big", "Pay these prizes");
  let asked = 0;

  /** @param {typeof stacks} inputs */
  const byPlayer = (inputs) =>
    Object.fromEntries(left.map((name, at) => [name, inputs[at].read() ?? 0]));

  /** Null until all of it is filled in. @returns {Api.Prizes | null} */
  function deal() {
    if (how === "table") return { type: "prizes" };
    const { chips: inPlay, prizes } = tournament();
    const counted = byPlayer(stacks);
    const [total, whole] = [sum(Object.values(counted)), Object.values(counted).every(Boolean)];
    if (how === "agreed") {
      fill(count, `${money(sum(prizes.slice(0, left.length)))} is left to share.`);
      const filled = amounts.every((each) => each.read() !== undefined);
      const payouts = byPlayer(amounts);
      return filled ? { type: "prizes", how, payouts, stacks: whole ? counted : {} } : null;
    }
    fill(count, `${chips(total)} counted, of the ${chips(inPlay)} chips that were bought.`);
    count.className = whole && total !== inPlay ? "notice" : "muted";
    return whole ? { type: "prizes", how, stacks: counted } : null;
  }

  async function propose() {
    const [mine, { seq }] = [++asked, session];
    pay.disabled = true;
    try {
      const event = deal();
      const proposal = event && (await post(`/nights/${night.id}/proposal`, event));
      if (mine !== asked) return;
      fill(shown, proposal && resultsTable(proposal.players));
      if (!proposal) return;
      const { payouts } = proposal;
      // A table that goes on to round the figures starts from these.
      for (const [at, name] of how === "agreed" ? [] : left.entries()) {
        amounts[at].input.value = typed(payouts[name] ?? 0);
      }
      pay.disabled = false;
      pay.onclick = () => {
        dialog.close();
        tapSeeing(seq, { ...event, payouts, cash: way.cash });
      };
    } catch (error) {
      if (mine === asked) fill(shown, h("p.notice", said(error)));
    }
  }

  function draw() {
    const ways = /** @type {(keyof typeof DEALS)[]} */ (Object.keys(DEALS)).map((each) =>
      toggle(DEALS[each][0], how === each, () => {
        how = each;
        draw();
      }),
    );
    const fields = (how === "agreed" ? amounts : stacks).map(({ field }) => field);
    count.className = "muted";
    if (how !== "table") {
      fill(
        asking,
        h(".thirds", ways),
        h("p.muted", DEALS[how][1]),
        h(".fields.terms", fields),
        count,
      );
    }
    propose();
  }
  asking.addEventListener("input", propose);
  const title = how === "table" ? `${left[0]} wins` : "A deal";
  const dialog = sheet(title, asking, shown, way.control, pay);
  dialog.holdsWork = () => stacks.some(({ input }) => input.value);

  // Another device may add to the pool, or knock someone out, while the table talks it over.
  let drawnAt = session.seq;
  function keepUp() {
    if (drawnAt === session.seq) return;
    drawnAt = session.seq;
    if (JSON.stringify(names()) === JSON.stringify(left) && !tournament().paid) return propose();
    dialog.close();
    toast("The tournament has changed on another device.");
  }
  dialog.addEventListener("close", watch(keepUp));
  draw();
}
