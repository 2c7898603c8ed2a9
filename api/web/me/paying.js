// What a player owes and is owed: paying, saying so, and confirming. pokerlog moves no money.

import { address, asProblem, post } from "../common/api.js";
import { answerClaim, claimLine } from "../common/claims.js";
import { postOnceAgreed } from "../common/confirm.js";
import { field, h } from "../common/dom.js";
import { action, ask } from "../common/forms.js";
import { money, typed } from "../common/money.js";
import { payButton } from "../common/pay-at.js";
import { amountBox, cents } from "../money/parts.js";

/** @typedef {{from_id: string | null, to_id: string | null}} Pair */
/** @param {Pair} one */
const between = (one) => (/** @type {Pair} */ other) =>
  one.from_id === other.from_id && one.to_id === other.to_id;

/** The payments that nobody has yet said were made. @param {Api.Me} me */
const unclaimed = (me) => me.payments.filter((payment) => !me.claims.some(between(payment)));

/** How many payments wait on this player, to be made or confirmed. @param {Api.Me} me */
export const toDo = (me) =>
  unclaimed(me).filter(({ from_id }) => from_id === me.id).length +
  me.claims.filter(({ to_id }) => to_id === me.id).length;

/** @param {Api.Me} me @param {() => Promise<void>} refresh */
export function debts(me, refresh) {
  const looking = { owed: me.version };
  /** @param {Promise<unknown>} sending */
  const then = (sending) =>
    sending.then(refresh, async (error) => {
      if (asProblem(error).kind === "stale") await refresh();
      throw error;
    });

  /** @param {Api.Payment} payment */
  function toPay({ to, to_id, amount, pay }) {
    const whom = to_id ? to : "the cash box";
    /** @param {number} paid */
    const claim = (paid) =>
      then(post(address("/me/paid", looking), { player: to_id && to, amount: paid }));
    return h(
      "section.panel.stack",
      h("h2", `You owe ${whom} `, h("span.loss.number", money(amount))),
      payButton(pay) ?? (to_id && h("p.muted", `${to} has not said where to be paid.`)),
      h(
        ".pair",
        action("button.primary", "I paid", () => claim(amount)),
        h("button.quiet", { onclick: () => part(`I paid ${whom}`, amount, claim) }, "I paid part"),
      ),
    );
  }

  /** @param {Api.Payment} payment */
  function toGet({ from, from_id, amount }) {
    /** @param {number} got */
    const mark = (got) =>
      then(postOnceAgreed("/me/received", { player: from_id && from, amount: got }, looking));
    return h(
      "section.panel.stack",
      h("h2", `${from} owes you `, h("span.win.number", money(amount))),
      h("button.quiet", { onclick: () => part(`${from} paid me`, amount, mark) }, "I was paid"),
    );
  }

  /** @param {Api.Claimed} claim */
  function theRest(claim) {
    const rest = (me.payments.find(between(claim))?.amount ?? 0) - claim.amount;
    return rest > 0 && h("p", `That leaves ${money(rest)} to pay.`);
  }

  /** @param {Api.Claimed} claim */
  const awaited = (claim) =>
    h(
      "section.panel.stack",
      h("h2", `You paid ${claim.to_id ? claim.to : "the cash box"} ${money(claim.amount)}`),
      h("p.muted", `It counts once ${claim.to_id ? `${claim.to} or ` : ""}the host confirms it.`),
      theRest(claim),
      action("button.quiet", "I have not paid yet", () => answerClaim(claim, false, refresh)),
    );

  const lines = [
    ...me.claims.map((claim) =>
      claim.to_id === me.id
        ? h("section.panel.stack.my-turn", claimLine(claim, "you", refresh), theRest(claim))
        : awaited(claim),
    ),
    ...unclaimed(me).map((payment) =>
      payment.from_id === me.id ? toPay(payment) : toGet(payment),
    ),
  ];
  const square = [h("h2", "All square"), h("p.muted", "You owe nobody, and nobody owes you.")];
  return lines.length ? lines : h("section.panel.stack", square);
}

/** @param {string} title @param {number} amount @param {(cents: number) => unknown} save */
function part(title, amount, save) {
  const box = amountBox(typed(amount));
  ask(title, field("Amount", box), "Save", () => save(cents(box)));
  box.select();
}
