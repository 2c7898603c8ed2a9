// What is still owed over all nights.

import { address, all, get } from "../common/api.js";
import { claimLine } from "../common/claims.js";
import { field, fill, h } from "../common/dom.js";
import { ask } from "../common/forms.js";
import { keepDrawn } from "../common/live.js";
import { start } from "../common/nav.js";
import { amountBox, cents, choice, isHost } from "./parts.js";
import { balances, paidSoFar, payments, recordTyped } from "./plan.js";

start(async (main) => {
  /** @type {PlanPage} */
  const page = { host: await isHost(), banker: "", payThrough, refresh: () => refresh() };

  /** @param {string} banker */
  function payThrough(banker) {
    page.banker = banker;
    page.refresh();
  }

  /** @param {Api.Settlement & {claims: Api.Claimed[]}} plan */
  function draw(plan) {
    /** @param {Api.LooseEnd} end */
    const looseEnd = ({ night, text }) =>
      h("p.notice", `${text} `, h("a", { href: `/recap?id=${night}` }, "See the night"));
    fill(
      main,
      h(
        "header.row.spread",
        h("h1", "Settle up"),
        page.host && h("button", { onclick: () => another(plan) }, "Record another payment"),
      ),
      h(
        ".sides",
        h(
          ".stack",
          plan.claims.length > 0 &&
            h(
              "section.panel.stack",
              h("h2", "To confirm"),
              plan.claims.map((claim) => claimLine(claim, claim.to, page.refresh)),
            ),
          h(
            "section.panel.stack",
            h("h2", plan.payments.length ? "Still to pay" : "All square"),
            payments(plan, page),
            plan.loose_ends.map(looseEnd),
          ),
          plan.paid.length > 0 && h("section.panel", h("h2", "Paid lately"), paidSoFar(plan, page)),
        ),
        plan.balances.length > 0 &&
          h("section.panel.stack", h("h2", "Who is owed what"), balances(plan)),
      ),
    );
  }

  /** @param {Api.Settlement} plan */
  async function another(plan) {
    const people = [
      ...(await all("/players")).map(({ name }) => [name, name]),
      ["", "The cash box"],
    ];
    const [from, to, amount] = [choice(people), choice(people), amountBox()];
    to.selectedIndex = 1;
    const fields = [field("Who paid", from), field("To whom", to), field("Amount", amount)];
    ask("Record a payment", fields, "Mark paid", () => {
      const parties = { player: from.value || null, to: to.value || null };
      return recordTyped({ type: "paid", ...parties, amount: cents(amount) }, plan, page);
    });
  }

  async function read() {
    const [plan, { items: claims }] = await Promise.all([
      get(address("/settlement", { banker: page.banker })),
      page.host ? get("/claims") : { items: [] },
    ]);
    return { ...plan, claims, banker: page.banker };
  }

  const refresh = await keepDrawn(read, draw);
});
