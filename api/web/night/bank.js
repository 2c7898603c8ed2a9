// The bank: who is in for what, whether it balances, and the close of the night.

import { get } from "../common/api.js";
import { cashBox, usesCash } from "../common/cash-box.js";
import { fill, h, icon, timeOfDay, toast } from "../common/dom.js";
import { aligned, money, net, overOrShort, signed, sum } from "../common/money.js";
import { deviceId } from "../common/outbox.js";
import { fundEntries, hasFunds, heldBack } from "../money/funds.js";
import { cashOut } from "./cash-out.js";
import { fundsSheet, kitty, readFunds } from "./kitty.js";
import { cashOrCredit, mended, paying } from "./paying.js";
import { arrival, missedBuyIn, playerSheet } from "./player.js";
import { inPlay } from "./seen.js";
import { needed, readHand, refresh, session, tap, tapSeeing } from "./session.js";
import { standing } from "./stored.js";
import { heldUp, moneyWaiting } from "./unanswered.js";
import { askAmount, askText, button, choice, choose, liveSheet } from "./widgets.js";
import { describe } from "./words.js";

/** @param {Night.Night} night */
const holding = (night) => night.players.filter((seat) => seat.net === null && seat.buy_ins.length);

export function bankSheet() {
  const before = hasFunds(kitty());
  readFunds().then(() => hasFunds(kitty()) !== before && refresh());
  liveSheet("The bank", (dialog) => {
    const { night } = session;
    const open = !session.viewer && !night.closed;
    function close() {
      dialog.close();
      tap({ type: "close" });
    }
    const playing = inPlay(session.hand);
    const left = playing ? [] : night.waiting_pots.filter(({ amount }) => amount);
    const counted = night.partial || !holding(night).length;
    const ready = counted && !playing && !left.length && !session.outbox.conflict;
    const funds = hasFunds(kitty()) && button("Funds", fundsSheet);
    const columns = ["In", "Out", "Net"].map((name) => h("th.number", name));
    return [
      h(
        "table.bank",
        h("thead", h("tr", h("th", "Player"), columns)),
        h(
          "tbody",
          night.players.map((seat) => account(seat, open)),
        ),
      ),
      fundEntries(kitty()),
      moneyWaiting() || balance(night),
      cashBox(night),
      open && latePot(night),
      open && night.unassigned < 0 && button("Add a buy-in that was missed", whoseBuyIn),
      !session.viewer &&
        night.difference !== 0 &&
        button(`${night.unassigned ? "Say" : "Change"} who bears the difference`, assign),
      heldBack(kitty()),
      !open && funds,
      open &&
        counted &&
        playing &&
        h("p.notice", "A hand is still in play. Pay it or call a misdeal before closing."),
      open && left.map((pot) => leftOver(pot, dialog)),
      heldUp(),
      open &&
        h(
          ".row.spread",
          h(
            ".row",
            button("Add a player", arrival),
            button("Mend an entry", entries),
            funds,
            button("Cash or credit", cashOrCredit, "quiet"),
          ),
          h("button.primary", { disabled: !ready, onclick: close }, "Close the night"),
        ),
    ];
  });
}

/**
 * The pot goes to someone who played for it, even if they have since cashed out.
 * @param {Night.Pot} pot @param {Sheet} dialog
 */
function leftOver({ hand: follows, game, amount }, dialog) {
  const { name } = session.night.hands.find(({ hand }) => hand === follows) ?? { name: game };
  async function stop() {
    const { table } = await readHand(follows);
    dialog.close();
    const players = table.players.map(({ player }) => player);
    tap({ type: "start", game, follows, players, last: true, depth: "result" });
  }
  return h(
    ".notice.row.spread",
    `${name} left ${money(amount)} on the table.`,
    button("Say who takes it", () => stop().catch(({ message }) => toast(message))),
  );
}

/**
 * A pot that was paid after its winners cashed out is missing from their counts.
 * @param {Night.Night} night
 */
function latePot({ hands, unassigned, entries }) {
  const payouts = Object.entries(hands.at(-1)?.payouts ?? {});
  const pot = sum(payouts.map(([, amount]) => amount));
  if (session.unshown.length || !pot || pot !== unassigned) return null;
  const paidAt = standing(session.events).find(({ type }) => type === "award")?.seq;
  const mends = payouts.map(([player, won]) => {
    const count = entries.findLast((each) => each.type === "cash_out" && each.player === player);
    return count && paidAt && count.seq < paidAt
      ? mended(count, { amount: count.amount + won })
      : null;
  });
  if (!mends.every((mend) => mend !== null)) return null;
  const whose = payouts.map(([player]) => `${player}'s`).join(" and ");
  return button(`Add the last pot to ${whose} cash-out`, () => tap(...mends), "primary");
}

/** @param {Api.SeatView} seat @param {boolean} open */
function account(seat, open) {
  const { name } = seat;
  const out =
    seat.net === null && open
      ? [
          seat.cash_out !== null && h("small.muted", `${money(seat.cash_out)} so far `),
          h(
            "button",
            { "aria-label": `Cash out ${name}`, onclick: () => cashOut(name) },
            "Cash out",
          ),
        ]
      : seat.cash_out !== null && aligned(seat.cash_out);
  return h(
    "tr",
    h("th", { scope: "row" }, open ? button(name, () => playerSheet(name), "quiet") : name),
    h("td.number", aligned(sum(seat.buy_ins))),
    h("td.number", { colspan: seat.net === null && open ? 2 : 1 }, out),
    h("td.number", { hidden: seat.net === null && open }, seat.net !== null && net(seat.net)),
  );
}

/** @param {Night.Night} night */
function balance(night) {
  /** @param {string} kind @param {Child} text */
  const said = (kind, text) => h("p.balance", { class: kind, role: "status" }, text);
  const bank = night.bank - night.held_back;
  if (night.partial) return said("muted", "Only some results are known, so nothing must balance.");
  if (holding(night).length && bank >= 0) return said("", `${money(bank)} in chips is still out.`);
  const off = night.counts ? night.unassigned : bank;
  const bearing = night.players.filter(({ adjustment }) => adjustment);
  if (!off && bearing.length) {
    const shares = bearing.map(({ name, adjustment }) => `${name} ${signed(adjustment)}`);
    return said("notice", `The bank is ${overOrShort(night.difference)}: ${shares.join(", ")}.`);
  }
  if (!off) return said("win", [icon("check"), " The bank balances."]);
  const hint = off > 0 ? "some chips were not counted." : "is a buy-in missing?";
  const lapsed = night.assigned_amount
    ? ` What was agreed when it was ${overOrShort(night.assigned_amount)} no longer holds.`
    : "";
  return said("notice", `The bank is ${overOrShort(off)}: ${hint}${lapsed}`);
}

function assign() {
  const { night, seq } = session;
  const amount = night.difference;
  /** @param {Pick<Night.Sent<"assign">, "how" | "player">} how */
  const bear = (how) => () => tapSeeing(seq, { type: "assign", ...how, amount });
  choose(`Who bears the ${money(Math.abs(amount))}?`, [
    ["Everyone, evenly", bear({ how: "evenly" })],
    ["The winners, by winnings", bear({ how: "winnings" })],
    ...night.players.map(({ name }) => choice(name, bear({ player: name }))),
    !night.unassigned && ["Nobody, for now", bear({ how: "leave" })],
  ]);
}

function whoseBuyIn() {
  const { players, unassigned } = session.night;
  /** @param {string} name */
  const ask = (name) => () => {
    const way = paying();
    const options = { presets: [-unassigned], above: way.control };
    askAmount(`${name}'s missed buy-in`, missedBuyIn(name, way), options);
  };
  choose(
    "Whose buy-in was missed?",
    players.map(({ name }) => [name, ask(name)]),
  );
}

function entries() {
  const { night, seq: seen } = session;
  /** @param {Api.BankEntry} entry */
  const mend = (entry) => () => {
    /** @param {number} amount */
    const change = (amount) => tapSeeing(seen, mended(entry, { amount }));
    choose(describe(entry), [
      [
        "Change the amount",
        () => askAmount("The right amount", change, { least: entry.type === "buy_in" ? 1 : 0 }),
      ],
      [
        entry.cash ? "It was on credit" : "It was paid in cash",
        () => tapSeeing(seen, mended(entry, { cash: !entry.cash })),
      ],
      ["Remove", () => tapSeeing(seen, { type: "retract", target: entry.seq }), "danger"],
    ]);
  };
  /** @param {Api.BankEntry} entry */
  const label = (entry) => {
    const elsewhere = entry.device && entry.device !== deviceId() ? ", on another device" : "";
    const author = entry.by ? ` by ${entry.by === "host" ? "the host" : entry.by}` : "";
    const how = usesCash(night) ? (entry.cash ? "Cash, " : "On credit, ") : "";
    const aside = how + timeOfDay(entry.at) + author + elsewhere;
    return [describe(entry), " ", h("small.muted", aside)];
  };
  choose(
    "Which entry?",
    [...night.entries].reverse().map((entry) => [label(entry), mend(entry), "entry"]),
  );
}

/**
 * The dock once the night is closed.
 * @returns {Night.Dock}
 */
export function closedDock() {
  const { night, viewer } = session;
  const recap = `/recap?id=${night.id}`;
  const payments = h(".payments.column", { tabindex: 0, role: "group", "aria-label": "Payments" });
  /** @param {Api.Payment} payment */
  const payment = ({ from, to, amount }) =>
    h(".payment", h("span", `${from} pays ${to} `), h("strong", aligned(amount)));
  get(`/nights/${night.id}/settlement`).then(
    (owed) =>
      fill(
        payments,
        owed.payments.length ? owed.payments.map(payment) : h("p", "Nobody owes anything."),
      ),
    (error) => fill(payments, h("p.notice", error.message)),
  );
  /** @param {string} reason */
  function reopen(reason) {
    tap({ type: "retract", target: needed(night.close_seq, "close to take back"), reason });
  }
  return {
    title: "Who pays whom",
    tools: [
      !viewer &&
        button(
          "Reopen",
          () => askText("Why reopen the night?", reopen, { label: "Reopen" }),
          "quiet",
        ),
      // Earlier debts need the server, but this night's own can be marked paid on its recap.
      button("Settle up", () => location.assign(session.stale ? recap : "/settle")),
      h("a.button.primary", { href: recap }, "Read the night back"),
    ],
    above: [heldUp(), balance(night), cashBox(night)],
    body: payments,
  };
}
