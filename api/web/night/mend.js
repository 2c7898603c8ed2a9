// A hand step by step, where any step can be changed, removed or followed by a missed one.

import { asProblem, get, post } from "../common/api.js";
import { fill, h, sheet, timeOfDay, toast } from "../common/dom.js";
import { money } from "../common/money.js";
import { deviceId } from "../common/outbox.js";
import { streetName } from "../common/streets.js";
import { told } from "../common/telling.js";
import { isInTheFist } from "./declares.js";
import { addMissed, mendStep } from "./mend-step.js";
import { atShowdown, inPlay } from "./seen.js";
import { readHand, session, sync, tap, watch } from "./session.js";
import { payAmounts } from "./verdict.js";
import { button } from "./widgets.js";

const mendable = () => session.records && !session.night.closed;

/** @param {number} number */
export function handSheet(number) {
  const dialog = sheet(`Hand ${number}${mendable() ? ": tap a step to mend it" : ""}`);
  let drawnAt = 0;
  async function draw() {
    const { seq } = session.night;
    if (drawnAt === seq) return;
    const first = !drawnAt;
    drawnAt = seq;
    try {
      const hand = session.hand?.hand === number ? session.hand : await readHand(number);
      const owing = await toPutRight(hand);
      if (drawnAt !== seq) return;
      fill(dialog.body, steps(hand, owing));
      const offer = dialog.querySelector(".put-right");
      const news =
        offer ?? (first && (dialog.querySelector(".flagged") ?? dialog.body.lastElementChild));
      if (news) news.scrollIntoView({ block: "center" });
    } catch (error) {
      fill(dialog.body, h("p.notice", asProblem(error).message));
    }
  }
  dialog.addEventListener("close", watch(draw));
  draw();
}

/** @param {Night.Hand} hand @returns {`/nights/${number}/hands/${Night.Hand["hand"]}`} */
const pathOf = (hand) => `/nights/${session.night.id}/hands/${hand.hand}`;

/**
 * What has still to change hands. The steps are worth showing even if that cannot be read.
 * @param {Night.Hand} hand
 */
async function toPutRight(hand) {
  if (session.viewer || inPlay(hand)) return [];
  const replay = await get(`${pathOf(hand)}/replay`, { patience: 3000 }).catch(() => null);
  return replay?.transfers ?? [];
}

/** @param {Night.Hand} hand @param {Api.Handover[]} owing */
function putRight(hand, owing) {
  /** @param {string} wanted */
  const flagged = (wanted) => hand.flags.some(({ code }) => code === wanted);
  if (flagged("paid_undecided") && mendable()) {
    const last = hand.steps[hand.steps.findIndex(({ event }) => event.type === "award") - 1];
    return h(
      ".notice.stack.put-right",
      h("p", "The record no longer says who won, so the payout cannot be checked."),
      button("Give what is missing", () => addMissed(hand, last), "primary"),
    );
  }
  if (session.viewer || !(owing.length || flagged("paid_not_due"))) return null;
  /** @param {string | null} name */
  const gone = (name) => session.night.players.some((p) => p.name === name && p.net !== null);
  const left = owing.some(({ payer, payee }) => gone(payer) || gone(payee));
  const moves = owing.map(
    ({ payer, payee, amount }) =>
      `${money(amount)} from ${payer ?? "the pot"} to ${payee ?? "the pot"}`,
  );
  const record = () =>
    post(`${pathOf(hand)}/put-right`, {})
      .then(
        ({ text }) => toast(text),
        (error) => toast(error.message),
      )
      .then(sync);
  return h(
    ".notice.stack.put-right",
    left && h("p", "The chips were already cashed out, so no money has moved."),
    moves.length > 0 && h("p", `To put it right: ${moves.join(", ")}.`),
    button(left ? "Put it right with a debt" : "Pay as due", record, "primary"),
  );
}

/** @param {Night.Hand} hand @param {Api.Handover[]} owing */
function steps(hand, owing) {
  const onSteps = hand.steps.flatMap(({ flags }) => flags.map(({ text }) => text));
  const shown = hand.steps
    .filter(({ event }) => !isPrivate(event) || atShowdown(hand))
    .filter((step) => hasPlay(hand) || !isUnasked(step));
  const streets = [...new Set(shown.map(({ street }) => street))].map((street) => [
    street > 0 && h("h3.eyebrow.muted", streetName(street)),
    shown.filter((step) => step.street === street).map((step) => line(hand, step)),
  ]);
  return [
    hand.flags
      .filter(
        ({ code, text }) => !onSteps.includes(text) && !(mendable() && code === "paid_undecided"),
      )
      .map((flag) => h("p.notice.flagged", told(flag.text_parts))),
    h(".steps", streets),
    putRight(hand, owing),
    leftUnpaid(hand),
    h(
      "a.button",
      { href: `/replay?night=${session.night.id}&hand=${hand.hand}` },
      "Replay this hand",
    ),
  ];
}

/**
 * An earlier hand has no dock of its own in which to end it.
 * @param {Night.Hand} hand
 */
function leftUnpaid(hand) {
  if (!session.records || !inPlay(hand) || hand.hand === session.hand?.hand) return null;
  return h(
    ".row",
    button("Pay this hand", () => payAmounts(hand, hand.verdict?.payouts ?? {}, tap), "primary"),
    button("Void this hand", () => tap({ type: "void", hand: hand.hand })),
  );
}

/** @param {Night.Hand} hand */
const hasPlay = ({ depth }) => depth !== "showdown" && depth !== "result";

/** @param {Night.Step} step */
const isUnasked = ({ origin, event, flags }) =>
  origin !== "recorded" && !flags.length && event.cards?.every((ref) => ref.startsWith("??"));

/** @param {Night.Fields} event */
const isPrivate = ({ type, up }) => type === "deal" && up === false;

/** @param {Night.Hand} hand @param {Night.Step} step */
function line(hand, step) {
  if (isInTheFist(hand, step)) return h("div.step", h("span", `${step.event.player} has declared`));
  const kind = [step.origin !== "recorded" && "muted", step.flags.length && "flagged"];
  return h(
    mendable() ? "button.step" : "div.step",
    {
      class: kind.filter(Boolean).join(" "),
      onclick: mendable() ? () => mendStep(hand, step) : null,
    },
    h(
      "span",
      told(step.text_parts),
      tapped(step),
      step.flags.map((flag) => h("small.notice", told(flag.text_parts))),
    ),
    step.corrected && h("span.badge", "mended"),
    hasPlay(hand) && h("span.muted", money(step.pot)),
  );
}

/**
 * When a step was last tapped, and by whom unless it was here.
 * @param {Night.Step} step
 */
function tapped({ seq, origin }) {
  if (origin !== "recorded") return null;
  const entry = session.events.findLast(
    (each) => each.seq === seq || (each.type === "replace" && each.target === seq),
  );
  if (!entry) return null;
  const byHost = entry.by === "host";
  const author =
    !entry.by || (byHost && !session.viewer) ? "" : ` by ${byHost ? "the host" : entry.by}`;
  const elsewhere =
    !author && entry.device && entry.device !== deviceId() ? ", on another device" : "";
  const time = timeOfDay(entry.tapped_at ?? entry.at).replaceAll(" ", "\u00a0");
  return h("small.muted", ` ${time}${author}${elsewhere}`);
}
