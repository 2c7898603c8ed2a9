// What the referee says is due, and the table's last word on it.

import { cards } from "../common/cards.js";
import { field, h, sheet } from "../common/dom.js";
import { money, parseMoney, sum, typed } from "../common/money.js";
import { told } from "../common/telling.js";
import { roomyName } from "./names.js";
import { tap, theHand } from "./session.js";
import { button, choice, choose } from "./widgets.js";

/**
 * Who won and the one reason, with the rest a tap away. `amounts` are left out of an uncounted pot.
 * @param {Night.Hand} hand
 */
export function verdict({ verdict: due, uncounted }, { amounts = !uncounted } = {}) {
  if (!due) return null;
  const { payouts, pots, carry, reason_parts, reasons_parts } = due;
  const portions = pots.flatMap((pot) => pot.portions);
  const split = pots.some((pot) => pot.portions.length > 1);
  /** A share that nobody contested has no hands, and is named all the same. @param {Api.Portion} portion */
  const isPartOfAPot = (portion) =>
    portion.hands.length > 0 ||
    pots.some((pot) => pot.portions.length > 1 && pot.portions.includes(portion));
  const paid = amounts ? [payouts] : [payouts, ...portions.map((portion) => portion.payouts)];
  const paidTo = [...new Set(paid.flatMap(Object.keys))];
  const winners = paidTo.map((player) => {
    const won = portions.filter((portion) => Object.hasOwn(portion.payouts, player));
    const made = won.flatMap(({ hands }) => hands).find((hand) => hand.player === player);
    const shares = new Set(won.filter(isPartOfAPot).map(({ share }) => share));
    const what = split && shares.size > 0 && h("small.muted", ` for ${[...shares].join(" and ")}`);
    return h(
      ".payout",
      h(
        "h3",
        `${paidTo.length > 1 ? roomyName(player) : player} `,
        h("span.win", amounts ? money(payouts[player]) : "won"),
        what,
      ),
      made && [cards(made.cards), h("span.muted", made.name)],
    );
  });
  const why = [
    ...pots.flatMap((pot) => pot.reasons_parts),
    ...portions.flatMap((p) => p.reasons_parts),
    ...reasons_parts,
  ];
  return h(
    ".verdict",
    { tabindex: 0, role: "group", "aria-label": "The verdict" },
    h(".payouts", winners, amounts && carry > 0 && h(".payout", h("h3", `${money(carry)} stays`))),
    h(
      ".why",
      h("p", told(reason_parts)),
      amounts &&
        button(
          "Why…",
          () =>
            sheet(
              "Why",
              why.map((each) => h("p", told(each))),
            ),
          "quiet",
        ),
    ),
  );
}

/** @param {Night.Move[]} moves @param {Night.Act} act */
export function overrule(moves, act) {
  const hand = theHand();
  choose("The table has the last word", [
    ...moves.map((move) => choice(move.label, () => act(move, {}), "big")),
    ["Pay other amounts", () => payAmounts(hand, hand.verdict?.payouts ?? {}, tap), "big"],
  ]);
}

/**
 * Asks what each player took, and gives `onAward` the event. In a pot that lasts, the rest stays.
 * @param {Night.Hand} hand
 * @param {Record<string, number>} amounts
 * @param {(award: Night.HandEvent) => void} onAward
 */
export function payAmounts(hand, amounts, onAward, carried = 0) {
  const lasts = carried > 0 || Boolean(hand.verdict?.carry);
  /** @param {number[]} paid */
  const rest = (paid) => (lasts ? Math.max(pot - sum(paid), 0) : 0);
  const pot = hand.table.pot || sum(Object.values(amounts));
  const inputs = hand.table.players.map(({ player }) => ({
    player,
    input: h("input", { inputmode: "decimal", value: typed(amounts[player] ?? 0) }),
  }));
  const read = () =>
    inputs.map(({ player, input }) => ({ player, cents: parseMoney(input.value || "0") }));
  const total = h("p", { role: "status" });
  const pay = h("button.primary.big", { type: "submit" }, "Pay");
  function oninput() {
    const paid = read().flatMap(({ cents }) => cents ?? []);
    pay.disabled = paid.length < inputs.length;
    total.textContent = pay.disabled
      ? "Write each amount like 12.50."
      : `${money(sum(paid))} of a ${money(pot)} pot.${rest(paid) ? ` ${money(rest(paid))} stays.` : ""}`;
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    dialog.close();
    const payouts = Object.fromEntries(
      read().flatMap(({ player, cents }) => (cents ? [[player, cents]] : [])),
    );
    onAward({
      type: "award",
      hand: hand.hand ?? undefined,
      payouts,
      carry: rest(Object.values(payouts)),
    });
  }
  const fields = h(
    ".fields",
    inputs.map(({ player, input }) => field(player, input)),
  );
  const dialog = sheet("Who took what", h("form.stack", { oninput, onsubmit }, fields, total, pay));
  oninput();
}
