// What is still owed over all nights.

import { all, get } from "../common/api.js";
import { field, fill, h } from "../common/dom.js";
import { start } from "../common/nav.js";
import { address, amountBox, ask, cents, choice, isHost } from "./parts.js";
import { balances, paidSoFar, payments } from "./plan.js";

start(async (main) => {
  const page = { host: await isHost(), banker: "", refresh };

  async function refresh() {
    const plan = await get(address("/settlement", { banker: page.banker }));
    const looseEnd = ({ night, text }) =>
      h("p.notice", `${text} `, h("a.subtle", { href: `/recap?id=${night}` }, "See the night"));
    fill(
      main,
      h(
        ".row.spread",
        h("h1", "Settle up"),
        page.host && h("button", { onclick: another }, "Record another payment"),
      ),
      h(
        ".sides",
        h(
          ".stack",
          h(
            "section.panel.stack",
            h("h2", plan.payments.length ? "Still to pay" : "All square"),
            payments(plan, page),
            plan.loose_ends.map(looseEnd),
          ),
          plan.paid.length > 0 && h("section.panel", h("h2", "Paid lately"), paidSoFar(plan, page)),
        ),
        plan.balances.length > 0 && h("section.panel", h("h2", "Who is owed what"), balances(plan)),
      ),
    );
  }

  async function another() {
    const people = [
      ...(await all("/players")).map(({ name }) => [name, name]),
      ["", "The cash box"],
    ];
    const [from, to, amount] = [choice(people), choice(people), amountBox()];
    to.selectedIndex = 1;
    const fields = [field("Who paid", from), field("To whom", to), field("Amount", amount)];
    ask("Record a payment", fields, "Mark paid", async (send) => {
      const parties = { player: from.value || null, to: to.value || null };
      await send("/club/events", { type: "paid", ...parties, amount: cents(amount) });
      await refresh();
    });
  }

  await refresh();
});
