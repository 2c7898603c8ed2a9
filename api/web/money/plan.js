// A plan of payments, for one night or for them all: marking them paid, and why they are due.

import { asProblem } from "../common/api.js";
import { agreed, postOnceAgreed } from "../common/confirm.js";
import { dateOf, empty, field, h, icon, timeOfDay } from "../common/dom.js";
import { action, ask } from "../common/forms.js";
import { aligned, money, net, signed, typed } from "../common/money.js";
import { payButton } from "../common/pay-at.js";
import { amountBox, cents, choice, playerLink } from "./parts.js";

const LATELY_MS = 30 * 60_000;

/** The payments as last drawn, each with the latest mark made before it was. @type {Line[]} */
let lines = [];
/** @typedef {{payment: Api.Payment, after: number, paid: boolean}} Line */

/** @param {Api.Payment} one @param {Api.Payment} other */
const samePeople = (one, other) => one.from === other.from && one.to === other.to;

/**
 * One that was paid while the page was open keeps its place, so that no other slides under a finger.
 * @param {Api.Settlement} plan
 */
function inPlace({ payments, paid }) {
  const after = Math.max(0, ...paid.map(({ seq }) => seq));
  const now = payments.map((payment) => ({ payment, after, paid: false }));
  for (const [at, line] of lines.entries()) {
    const { payment } = line;
    const made = paid.some(
      (each) => each.seq > line.after && samePeople(each, payment) && each.amount >= payment.amount,
    );
    if (made && !payments.some((each) => samePeople(each, payment)))
      now.splice(at, 0, { ...line, paid: true });
  }
  lines = now;
  return now;
}

/**
 * An amount that was typed may be one whose answer was lost, so the same again is asked about.
 * @param {Api.SentPaid} event @param {Api.Settlement} plan @param {PlanPage} page
 */
export async function recordTyped(event, plan, page) {
  const twin = plan.paid.find(
    (made) =>
      (made.from_id && made.from) === event.player &&
      (made.to_id && made.to) === event.to &&
      made.amount === event.amount &&
      Date.now() - Date.parse(made.at) < LATELY_MS,
  );
  if (twin) {
    const text = `${inWords(twin)}. That was recorded at ${timeOfDay(twin.at)}.`;
    await agreed("The same again?", text, "Record another");
  }
  await record([event], plan, page);
}

/** @param {Api.PaymentMade} made */
const inWords = (made) => `${made.from} paid ${made.to} ${money(made.amount)}`;

/**
 * All or none, and only if what is owed is still as `plan` shows it.
 * @param {Api.ClubEvent[]} events @param {Api.Settlement} plan @param {PlanPage} page
 */
async function record(events, plan, page) {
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
      recordTyped(event(payment, cents(box)), plan, page),
    );
    box.select();
  }
  /** @param {Api.Payment} payment */
  const marks = (payment) => [
    h("button.quiet", { onclick: () => part(payment) }, "Part"),
    action("button.primary", "Paid", () => pay([payment])),
  ];
  /** @param {Line} line */
  const line = ({ payment, paid }) =>
    h(
      paid ? "li.paid" : "li",
      h("span", h("b", payment.from), " pays ", h("b", payment.to), " "),
      h(
        ".row.due",
        h("b", aligned(payment.amount)),
        markable && (paid ? [h("span.button", "Part"), h("span.button", "Paid")] : marks(payment)),
        paid && h("span.win", icon("check"), " Paid"),
      ),
      !plan.pooled && payButton(payment.pay),
    );
  return [
    h("ul.plain.lines.payments.column", inPlace(plan).map(line)),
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
        ` ${inWords(made)}`,
        h("small.muted", dateOf(made.at)),
      ),
      page.host && action("button.quiet", "Undo", () => undo(made.seq)),
    );
  return h("ul.plain.lines", plan.paid.map(line));
}
