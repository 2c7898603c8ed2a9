// Playing a hand back: the table at any step, beside the verdict and the actions.
// It asks the server nothing, since a hand that is saved as one file runs it too.

import { cards } from "../common/cards.js";
import { fill, h, toast } from "../common/dom.js";
import { money } from "../common/money.js";
import { streetName } from "../common/streets.js";
import { told } from "../common/telling.js";
import { actionList, changeList, kindBadge, kindOf } from "./actions.js";
import { proofOf, winners } from "./proof.js";
import { stepper } from "./stepper.js";
import { tableAt } from "./table.js";

/**
 * What the page around it may add.
 * @typedef {object} Around
 * @property {number} [step] Where to start. Without one, it opens on the verdict.
 * @property {boolean} [hindsight]
 * @property {(() => unknown) | null} [mend] Records what puts a wrong payout right.
 * @property {(seq: number) => string} [linkTo] The address of the hand as it stood earlier.
 * @property {(view: {tab: string, step: number, hindsight: boolean}) => void} [onShow]
 */

/** @param {Api.Replay} replay @param {Around["mend"]} mend */
function wronglyPaid({ paid_beside_due: owed, transfers }, mend) {
  if (!transfers.length) return null;
  /** @param {string} tag @param {...string} cells */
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
    mend && h("button.primary", { onclick: mend }, `Record it: ${moves.join(", ")}`),
  );
}

/**
 * A bet that nobody called goes back to its owner, who has not won it.
 * @param {Api.Verdict | null} verdict
 */
function dues(verdict) {
  const shares = verdict?.uncounted ? verdict.pots.flatMap((pot) => pot.portions) : [];
  // With no chip recorded, only the shares say who won.
  const due = Object.fromEntries(
    [...shares, verdict].flatMap((each) => Object.entries(each?.payouts ?? {})),
  );
  const uncalled = verdict?.pots.find(({ name }) => name === "uncalled bet");
  const [owner] = uncalled?.players ?? [];
  const back = uncalled?.amount ?? 0;
  return { due, back, onlyBack: uncalled && due[owner] === uncalled.amount ? owner : null };
}

/**
 * Call `update` once the `parts` are on the page.
 * @param {Api.Replay} replay @param {Around} around
 */
export function playback(replay, around) {
  const { frames, stored, verdict } = replay;
  const last = frames.length - 1;
  const asked = around.step ?? -1;
  const view = {
    step: asked >= 0 ? Math.min(asked, last) : last,
    tab: asked >= 0 ? "Actions" : "Verdict",
    hindsight: Boolean(around.hindsight),
  };
  /** @param {Partial<typeof view>} changes */
  const show = (changes) => {
    Object.assign(view, changes);
    update();
  };
  /** @param {number} step */
  const go = (step) => show({ step, tab: "Actions" });

  const held = frames.flatMap(({ table }) => table.players.map((player) => player.cards.length));
  const most = Math.max(...held, 0);
  const sized = { class: most <= 2 && "two-cards", style: { "--held": most } };
  const felt = h("section.felt.table", { "aria-label": "The table", ...sized });
  const caption = h("p.caption", { "aria-live": "polite" });
  const controls = stepper(frames, go, felt);
  const actions = actionList(replay, go);
  /** @type {Record<string, HTMLElement>} */
  const panes = {
    Verdict: h(
      ".stack",
      wronglyPaid(replay, around.mend),
      proofOf(replay),
      stored?.held.map(({ player, cards: faces, shared }) =>
        h("p.row", `${player} says they held`, cards(faces), !shared && h("span.badge", "Private")),
      ),
      stored?.notes.map((note) => h("p.muted.note", note)),
    ),
    Actions: actions,
  };
  if (stored?.corrections.length) {
    panes.Changes = h(".stack", changeList(stored, around.linkTo));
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

  function update() {
    const frame = frames[view.step];
    const ended = view.step === last ? verdict : null;
    fill(felt, tableAt(frame, { hindsight: view.hindsight, won: winners(ended), ...dues(ended) }));
    fill(
      caption,
      h("span.muted", `${streetName(frame.step.street)} · `),
      told(frame.step.text_parts),
      " ",
      kindBadge(kindOf(frame.step)),
    );
    controls.show(view.step);
    hindsight.setAttribute("aria-pressed", `${view.hindsight}`);
    for (const tab of tabs) tab.setAttribute("aria-pressed", `${tab.textContent === view.tab}`);
    if (pane.firstChild !== panes[view.tab]) fill(pane, panes[view.tab]).scrollTop = 0;
    for (const [step, button] of actions.buttons.entries()) {
      button.setAttribute("aria-current", step === view.step ? "step" : "false");
    }
    if (view.tab === "Actions") {
      pane.scrollTop = actions.rowOf(view.step).offsetTop - pane.clientHeight / 2;
    }
    around.onShow?.(view);
  }

  const parts = [
    h("p.headline", replay.proof.headline),
    replay.unknown.length > 0 && h("p.muted.unknown", replay.unknown.join(" ")),
    h(
      ".replay",
      h(".stage", felt, h(".stepping", h(".now", caption, hindsight), controls)),
      h("section.panel.side", h(".tabs", tabs), pane),
    ),
  ];
  return { parts, update };
}
