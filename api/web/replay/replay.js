// One hand: the verdict first, and the table at any step.

import { get, newKey, post } from "../common/api.js";
import { day, fill, h, toast } from "../common/dom.js";
import { money, setCurrency } from "../common/money.js";
import { start } from "../common/nav.js";
import { withCards } from "../common/telling.js";
import { actionList, changeList, kindBadge, kindOf, streetName } from "./actions.js";
import { proofOf, winners } from "./proof.js";
import { openSharing } from "./sharing.js";
import { stepper } from "./stepper.js";
import { tableAt } from "./table.js";
import { openWhatIf } from "./what-if.js";

const query = new URLSearchParams(location.search);
const pasted = new URLSearchParams(location.hash.slice(1)).get("text");
const [night, hand, at] = ["night", "hand", "at"].map((name) => Number(query.get(name)));
const path = pasted === null ? `/nights/${night}/hands/${hand}` : null;
const asOf = at ? `?at=${at}` : "";
const linkTo = (number, seq) => `/replay?night=${night}&hand=${number}${seq ? `&at=${seq}` : ""}`;
const failed = (error) => toast(error.message);

const askWhatIf = (change) =>
  path
    ? post(`${path}/what-if${asOf}`, change)
    : post("/replays/what-if", { text: pasted, change });

function starButton(stored) {
  const sign = () => (stored.starred ? "★" : "☆");
  const toggle = async () => {
    await post(`/nights/${night}/events`, { type: "star", hand, starred: !stored.starred });
    stored.starred = !stored.starred;
    button.setAttribute("aria-pressed", stored.starred);
    button.textContent = sign();
  };
  const about = { "aria-label": "Star", "aria-pressed": stored.starred };
  const button = h("button", { ...about, onclick: () => toggle().catch(failed) }, sign());
  return button;
}

function heading(replay, isHost, live) {
  const { stored } = replay;
  const neighbour = (number, label, sign) =>
    number && h("a.button.quiet", { href: linkTo(number), "aria-label": label }, sign);
  const home = stored?.imported ? `/hands?night=${night}` : `/recap?id=${night}`;
  return h(
    "header.row.spread",
    h(
      ".row.title",
      h("h1", replay.name),
      h(
        "span.muted",
        stored
          ? [`Hand ${hand} of `, h("a", { href: home }, day(stored.date))]
          : "Pasted, and not stored",
      ),
      stored?.simulated && h("span.badge", "Simulated"),
      stored?.imported && h("span.badge", "Imported"),
    ),
    h(
      ".row",
      live && h("a.button.primary", { href: `/night?id=${night}` }, "Back to the table"),
      h("button", { onclick: () => openWhatIf(replay, askWhatIf) }, "What if"),
      h("button", { onclick: () => openSharing(replay, !at && path) }, "Copy"),
      stored && isHost && starButton(stored),
      neighbour(stored?.earlier, "Earlier hand", "←"),
      neighbour(stored?.later, "Later hand", "→"),
    ),
  );
}

function wronglyPaid({ paid_beside_due: owed, transfers }, mayMend) {
  if (!transfers.length) return null;
  const key = newKey();
  const mend = () => post(`${path}/put-right`, {}, key).then(() => location.reload(), failed);
  const figures = (tag, ...cells) => cells.map((cell) => h(`${tag}.number`, cell));
  const rows = owed.map(({ player, paid, due }) =>
    h("tr", h("td", player), figures("td", money(paid), money(due))),
  );
  const moves = transfers.map(
    ({ payer, payee, amount }) => `${payer ?? "the pot"} → ${payee ?? "the pot"} ${money(amount)}`,
  );
  return h(
    ".notice.stack.wrongly-paid",
    h("table", h("tr", h("th", "Paid wrongly"), figures("th", "Paid", "Due")), rows),
    mayMend && h("button.primary", { onclick: mend }, `Record it: ${moves.join(", ")}`),
  );
}

/** A bet that nobody called goes back to its owner, who has not won it. */
function dues(verdict) {
  const due = { ...verdict?.payouts };
  const uncalled = verdict?.pots.find(({ name }) => name === "uncalled bet");
  const [owner] = uncalled?.players ?? [];
  return { due, onlyBack: uncalled && due[owner] === uncalled.amount ? owner : null };
}

function draw(main, replay, isHost, live) {
  const { frames, stored, verdict } = replay;
  const last = frames.length - 1;
  const { players } = frames[0].table;
  const asked = Number.parseInt(query.get("step"), 10);
  const view = {
    step: asked >= 0 ? Math.min(asked, last) : last,
    tab: asked >= 0 ? "Actions" : "Verdict",
    hindsight: query.has("hindsight"),
  };
  const show = (changes) => {
    Object.assign(view, changes);
    update();
  };
  const go = (step) => show({ step, tab: "Actions" });

  const felt = h("section.felt.table", { "aria-label": "The table" });
  const caption = h("p.caption", { "aria-live": "polite" });
  const controls = stepper(frames, go, felt);
  const actions = actionList(replay, go);
  const panes = {
    Verdict: h(
      ".stack",
      wronglyPaid(replay, stored && isHost && !at),
      proofOf(replay, players),
      stored?.notes.map((note) => h("p.muted.note", note)),
    ),
    Actions: actions,
  };
  if (stored?.corrections.length) {
    panes.Changes = h(
      ".stack",
      changeList(stored, players, (seq) => linkTo(hand, seq)),
    );
  }
  const tabs = Object.keys(panes).map((tab) =>
    h("button", { onclick: () => show(tab === "Verdict" ? { tab, step: last } : { tab }) }, tab),
  );
  const pane = h(".pane", { tabindex: 0, role: "group", "aria-label": "Details" });
  const hindsight = h(
    "button",
    {
      onclick: () => {
        show({ hindsight: !view.hindsight });
        if (view.hindsight)
          toast("Dashed cards were learnt later. Which came first may not be known.");
      },
    },
    "Hindsight",
  );
  let settling;

  function update() {
    const frame = frames[view.step];
    const ended = view.step === last ? verdict : null;
    fill(felt, tableAt(frame, { hindsight: view.hindsight, won: winners(ended), ...dues(ended) }));
    fill(
      caption,
      h("span.muted", `${streetName(frame.step.street)} · `),
      withCards(frame.step.text, players),
      " ",
      kindBadge(kindOf(frame.step)),
    );
    controls.show(view.step);
    hindsight.setAttribute("aria-pressed", view.hindsight);
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.textContent === view.tab);
    if (pane.firstChild !== panes[view.tab]) fill(pane, panes[view.tab]).scrollTop = 0;
    for (const [step, button] of actions.buttons.entries()) {
      button.setAttribute("aria-current", step === view.step ? "step" : "false");
    }
    if (view.tab === "Actions") {
      pane.scrollTop = actions.buttons[view.step].offsetTop - pane.clientHeight / 2;
    }
    // Safari refuses a flood of address changes, which scrubbing would make.
    clearTimeout(settling);
    settling = setTimeout(() => keepAddress(view), 120);
  }

  fill(
    main,
    heading(replay, isHost, live),
    at > 0 &&
      h(
        "p.notice",
        "This is the hand as it stood earlier. ",
        h("a", { href: linkTo(hand) }, "See it as it is now"),
      ),
    h("p.headline", replay.proof.headline),
    h(
      ".replay",
      h(".stage", felt, h(".now", caption, hindsight), controls),
      h("section.panel.side", h(".tabs", tabs), pane),
    ),
  );
  update();
}

function keepAddress({ tab, step, hindsight }) {
  const address = new URL(location.href);
  const wanted = { step: tab === "Verdict" ? null : step, hindsight: hindsight ? 1 : null };
  for (const [name, value] of Object.entries(wanted)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(null, "", address);
}

addEventListener("hashchange", () => location.reload());

start(async (main) => {
  if (path && !(night && hand)) return location.replace("/hands");
  const [replay, { role }, itsNight] = await Promise.all([
    path ? get(`${path}/replay${asOf}`) : post("/replays", { text: pasted }),
    get("/access"),
    path && get(`/nights/${night}`),
  ]);
  setCurrency(replay.house.currency);
  document.title = `${replay.name}${path ? `, hand ${hand}` : ""} · pokerlog`;
  const live = itsNight && !itsNight.closed && !replay.stored.imported;
  draw(main, replay, role === "host", live);
});
