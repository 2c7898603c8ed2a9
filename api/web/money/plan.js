// A plan of payments, for one night or for them all: marking them paid, and why they are due.

import { asProblem } from "../common/api.js";
import { postOnceAgreed } from "../common/confirm.js";
import { dateOf, empty, field, h, icon } from "../common/dom.js";
import { action, ask } from "../common/forms.js";
import { aligned, money, net, signed, typed } from "../common/money.js";
import { payButton } from "../common/pay-at.js";
import { amountBox, cents, choice, playerLink } from "./parts.js";

/**
 * All or none, and only if what is owed is still as `plan` shows it.
 * @param {Api.ClubEvent[]} events @param {Api.Settlement} plan @param {PlanPage} page
 */
export async function record(events, plan, page) {
  try {
    await postOnceAgreed("/club/batches", { events }, { owed: plan.version });
  } catch (error) {
    if (asProblem(error).kind === "stale") await page.refresh();
    throw error;
  }
  await page.refresh();
}

/** @param {Api.Settlement} plan @param {PlanPage} page */
export function payments(plan, page) {
  const markable = page.host && !plan.pooled;
  /** @param {Api.Payment} payment @returns {Api.SentPaid} */
  const event = (payment, amount = payment.amount) => ({
    type: "paid",
    player: payment.from_id && payment.from,
    to: payment.to_id && payment.to,
    amount,
    night: page.night,
    banker: plan.balances.find(({ id }) => id && id === page.banker)?.name,
  });
  /** @param {Api.Payment[]} some */
  const pay = (some) =>
    record(
      some.map((payment) => event(payment)),
      plan,
      page,
    );
  /** @param {Api.Payment} payment */
  function part(payment) {
    const box = amountBox(typed(payment.amount));
    ask(`${payment.from} paid ${payment.to}`, field("Amount", box), "Mark paid", () =>
      record([event(payment, cents(box))], plan, page),
    );
    box.select();
  }
  /** @param {Api.Payment} payment */
  const line = (payment) =>
    h(
      "li",
      h("span", h("b", payment.from), " pays ", h("b", payment.to), " "),
      h(
        ".row.due",
        h("b", aligned(payment.amount)),
        markable && [
          h("button.quiet", { onclick: () => part(payment) }, "Part"),
          action("button.primary", "Paid", () => pay([payment])),
        ],
      ),
      !plan.pooled && payButton(payment.pay),
    );
  return [
    h("ul.plain.lines.payments.column", plan.payments.map(line)),
    plan.payments.length || page.night
      ? h("p.muted", plan.explanation.join(" "))
      : empty("check", plan.explanation.join(" ")),
    plan.payments.length > 0 &&
      h(
        ".row.entry",
        bankerChoice(plan, page),
        markable &&
          plan.payments.length > 1 &&
          action("button", "All paid", () => pay(plan.payments)),
      ),
  ];
}

/** @param {Api.Settlement} plan @param {PlanPage} page */
function bankerChoice(plan, page) {
  const people = plan.balances.flatMap(({ id, name }) => (id ? [[id, `Through ${name}`]] : []));
  const box = choice([["", "Fewest payments"], ...people], { value: page.banker });
  box.onchange = () => page.payThrough(box.value);
  return field("How to pay", box);
}

/** @param {Api.Settlement} plan */
export function balances(plan) {
  /** @param {Api.Balance} balance */
  const line = (balance) =>
    h(
      "li",
      h(
        "span",
        balance.id ? playerLink({ ...balance, id: balance.id }) : balance.name,
        h(
          "small.muted",
          // An amount does not wrap away from its reason.
          balance.parts.map(({ why, amount }) => `${why}\u00a0${signed(amount)}`).join(" · "),
        ),
      ),
      net(balance.amount),
    );
  return h("ul.plain.lines.column", plan.balances.map(line));
}

/** @param {Api.Settlement} plan @param {PlanPage} page */
export function paidSoFar(plan, page) {
  /** @param {number} target */
  const undo = (target) => record([{ type: "unpaid", target }], plan, page);
  /** @param {Api.PaymentMade} made */
  const line = (made) =>
    h(
      "li",
      h(
        "span",
        icon("check", { class: "win" }),
        ` ${made.from} paid ${made.to} ${money(made.amount)}`,
        h("small.muted", dateOf(made.at)),
      ),
      page.host && action("button.quiet", "Undo", () => undo(made.seq)),
    );
  return h("ul.plain.lines", plan.paid.map(line));
}
