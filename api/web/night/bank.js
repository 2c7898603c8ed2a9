// The bank: who is in for what, whether it balances, and the close of the night.

import { get } from "../common/api.js";
import { fill, h, toast } from "../common/dom.js";
import { money, net } from "../common/money.js";
import { cashOut } from "./cash-out.js";
import { arrival, playerSheet } from "./player.js";
import { inPlay } from "./seen.js";
import { readHand, session, tap } from "./session.js";
import { bankEntries, standing } from "./stored.js";
import { askAmount, askText, button, choose, liveSheet } from "./widgets.js";
import { describe } from "./words.js";

const holding = (night) => night.players.filter((seat) => seat.net === null && seat.buy_ins.length);

export function bankSheet() {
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
    const ready = counted && !playing && !left.length;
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
      balance(night),
      open && latePot(night),
      !session.viewer && night.unassigned !== 0 && button("Say who bears the difference", assign),
      open &&
        counted &&
        playing &&
        h("p.notice", "A hand is still in play. Pay it or call a misdeal before closing."),
      open && left.map((pot) => leftOver(pot, dialog)),
      open &&
        h(
          ".row.spread",
          h(".row", button("Add a player", arrival), button("Mend an entry", entries)),
          h("button.primary", { disabled: !ready, onclick: close }, "Close the night"),
        ),
    ];
  });
}

/** The pot goes to someone who played for it, even if they have since cashed out. */
function leftOver({ hand: follows, game, amount }, dialog) {
  const { name } = session.night.hands.find(({ hand }) => hand === follows) ?? { name: game };
  function stop({ table }) {
    dialog.close();
    const players = table.players.map(({ player }) => player);
    tap({ type: "start", game, follows, players, last: true, depth: "result" });
  }
  return h(
    ".notice.row.spread",
    `${name} left ${money(amount)} on the table.`,
    button("Say who takes it", () => readHand(follows).then(stop, ({ message }) => toast(message))),
  );
}

/** A pot that was paid after its winners cashed out is missing from their counts. */
function latePot({ hands, unassigned }) {
  const payouts = Object.entries(hands.at(-1)?.payouts ?? {});
  const pot = payouts.reduce((sum, [, amount]) => sum + amount, 0);
  if (!session.settled || !pot || pot !== unassigned) return null;
  const paidAt = standing(session.events).find(({ type }) => type === "award")?.seq;
  const counts = bankEntries(session.events).filter(({ event }) => event.type === "cash_out");
  const mends = payouts.map(([player, won]) => {
    const { seq: target, event } = counts.find(({ event }) => event.player === player) ?? {};
    const early = target < paidAt;
    return early && { type: "replace", target, event: { ...event, amount: event.amount + won } };
  });
  if (!mends.every(Boolean)) return null;
  const whose = payouts.map(([player]) => `${player}'s`).join(" and ");
  return button(`Add the last pot to ${whose} cash-out`, () => tap(...mends), "primary");
}

function account(seat, open) {
  const { name } = seat;
  const out =
    seat.net === null && open
      ? h("button", { "aria-label": `Cash out ${name}`, onclick: () => cashOut(name) }, "Cash out")
      : seat.cash_out !== null && money(seat.cash_out);
  return h(
    "tr",
    h("th", { scope: "row" }, open ? button(name, () => playerSheet(name), "quiet") : name),
    h("td.number", money(seat.buy_ins.reduce((a, b) => a + b, 0))),
    h("td.number", out),
    h("td.number", seat.net !== null && net(seat.net)),
  );
}

function balance(night) {
  const said = (kind, text) => h("p.balance", { class: kind, role: "status" }, text);
  const { bank } = night;
  if (night.partial) return said("muted", "Only some results are known, so nothing must balance.");
  if (holding(night).length && bank >= 0) return said("", `${money(bank)} in chips is still out.`);
  const off = session.settled && night.counts ? night.unassigned : bank;
  if (!off && bank && night.assigned) {
    const was = `${money(Math.abs(bank))} ${bank > 0 ? "over" : "short"}`;
    return said("win", `✓ The bank was ${was}. The nets take that in.`);
  }
  if (!off) return said("win", "✓ The bank balances.");
  const hint = off > 0 ? "over: some chips were not counted" : "short: is a buy-in missing?";
  return said("notice", `The bank is ${money(Math.abs(off))} ${hint}`);
}

function assign() {
  const bear = (how) => () => tap({ type: "assign", ...how });
  choose("Who bears the difference?", [
    ["Everyone, evenly", bear({ how: "evenly" })],
    ["The winners, by winnings", bear({ how: "winnings" })],
    ...session.night.players.map(({ name }) => [name, bear({ player: name })]),
  ]);
}

function entries() {
  const mend =
    ({ seq: target, event }) =>
    () => {
      const change = (amount) => tap({ type: "replace", target, event: { ...event, amount } });
      choose(describe(event), [
        [
          "Change the amount",
          () => askAmount("The right amount", change, { least: event.type === "buy_in" ? 1 : 0 }),
        ],
        ["Remove", () => tap({ type: "retract", target }), "danger"],
      ]);
    };
  choose(
    "Which entry?",
    bankEntries(session.events).map((entry) => [describe(entry.event), mend(entry)]),
  );
}

/** The dock once the night is closed. */
export function closedDock() {
  const { night, viewer } = session;
  const payments = h(".payments", { tabindex: 0, role: "group", "aria-label": "Payments" });
  const payment = ({ from, to, amount }) =>
    h(".payment", h("span", `${from} pays ${to} `), h("strong", money(amount)));
  get(`/nights/${night.id}/settlement`).then(
    (owed) =>
      fill(
        payments,
        owed.payments.length ? owed.payments.map(payment) : h("p", "Nobody owes anything."),
      ),
    (error) => fill(payments, h("p.notice", error.message)),
  );
  function reopen(reason) {
    tap({
      type: "retract",
      target: standing(session.events).find(({ type }) => type === "close").seq,
      reason,
    });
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
      h("a.button", { href: "/settle" }, "Settle up"),
      h("a.button.primary", { href: `/recap?id=${night.id}` }, "Read the night back"),
    ],
    above: balance(night),
    body: payments,
  };
}
