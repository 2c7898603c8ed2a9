// Straddles, missed and dead blinds, bomb pots, second runs and bounties. They are in the menu,
// and one that this device has used also gets a button in the dock.

import { recall, remember } from "../common/device.js";
import { h, sheet, toast } from "../common/dom.js";
import { money } from "../common/money.js";
import { dealtAgain } from "./depth-change.js";
import { filled } from "./filled.js";
import { fillIn } from "./mend-moves.js";
import { inPlay } from "./seen.js";
import { session, tap } from "./session.js";
import { askAmount, button, choice, choose } from "./widgets.js";

/** The last amount of each kind that was used, or 0 if it has none. @returns {Record<string, number>} */
const used = () => recall("extras", {});
/** @param {string} kind */
const use = (kind, amount = 0) => remember("extras", { ...used(), [kind]: amount });

/** @param {Night.Hand} hand @param {string} kind @param {Night.Move} move */
function make(hand, kind, move) {
  fillIn(hand, move, (event) => {
    use(kind);
    tap(event);
  });
}

/** @param {Night.Hand} hand @param {string} kind @param {Night.Move[]} moves */
const choices = (hand, kind, moves) =>
  moves.map((move) => choice(move.label, () => make(hand, kind, move), "big"));

/** The likeliest move, and a way to the others. @param {Night.Hand} hand @param {"straddle" | "runs"} kind @param {string} others */
function likeliest(hand, kind, others) {
  const [first, ...rest] = choices(hand, kind, hand.extras[kind] ?? []);
  const more = choice(`${others}…`, () => choose(others, rest));
  return [first, rest.length > 1 ? more : rest[0]];
}

/** @param {Night.Hand} hand */
function missedSheet(hand) {
  const moves = hand.extras.missed ?? [];
  const rows = [...new Set(moves.map(({ player }) => player))].map((player) =>
    h(
      ".row.spread",
      { role: "group", "aria-label": player },
      h("strong", player),
      h(
        ".row",
        moves
          .filter((move) => move.player === player)
          .map((move) =>
            button(move.label, () => {
              dialog.close();
              make(hand, "missed", move);
            }),
          ),
      ),
    ),
  );
  const note = h("p.muted", "A missed big blind is live, and a missed small blind is dead.");
  const dialog = sheet("Who missed which blinds?", note, rows);
}

/** @param {Night.Move} move @param {number} amount */
function collect({ event, player }, amount) {
  use("bounty", amount);
  tap(filled(event, { amount }));
  toast(`${player} collects ${money(amount)} from each of the others.`);
}

/** @param {Night.Move} move */
const askBounty = (move) =>
  askAmount(`Everyone else pays ${move.player}`, (amount) => collect(move, amount), {
    presets: [used().bounty ?? 0],
  });

/** @param {Night.Hand} hand @param {(changes: Night.Values) => void} change */
const askBomb = (hand, change) =>
  askAmount(
    "For the bomb pot, everyone puts in",
    (bomb) => {
      use("bomb", bomb);
      change({ bomb });
    },
    { presets: [used().bomb ?? 0, ...[2, 5].map((times) => times * bigBlind(hand))] },
  );

/** @param {Night.Hand} hand */
const bigBlind = ({ house }) => Math.max(...house.blinds, 0);

/** Nothing has been recorded but the hand's start. @param {Night.Hand} hand */
const justDealt = (hand) =>
  inPlay(hand) && hand.steps.filter(({ origin }) => origin === "recorded").length === 1;

/**
 * The ways that a hand may have begun otherwise than with its blinds.
 * @param {Night.Hand} hand @param {(changes: Night.Values) => void} change
 * @returns {(Night.Choice | Night.Nothing)[]}
 */
export function openings(hand, change) {
  const { bomb, dead_small_blind: small, dead_button: empty } = hand.steps[0].event;
  if (bomb) return [["Not a bomb pot", () => change({ bomb: 0 })]];
  if (!hand.has_rules || hand.depth === "result") return [];
  const { blinds } = hand.house;
  return [
    ["Bomb pot…", () => askBomb(hand, change)],
    blinds.length > 1 && [
      small ? "The small blind is live" : "Dead small blind",
      () => change({ dead_small_blind: !small }),
    ],
    blinds.length > 0 && [
      empty ? "The button is live" : "Dead button",
      () => change({ dead_button: !empty }),
    ],
  ];
}

/** The hand on show, if this device may add to it now. */
function open() {
  const { hand, night, records, behind } = session;
  return records && !night.closed && !behind && hand;
}

/** A straddle or a missed blind is a move of the player's own. */
function ownBlinds() {
  const { hand, night, me, behind } = session;
  if (!hand || !me || night.closed || behind) return [];
  const [straddle, missed] = [hand.extras.straddle, hand.extras.missed].map((moves = []) =>
    moves.filter(({ player }) => player === me),
  );
  const own = { ...hand, extras: { straddle, missed } };
  return [
    ...likeliest(own, "straddle", "Another straddle"),
    missed.length > 0 && choice("Missed blinds…", () => missedSheet(own)),
  ];
}

/** For the menu. @returns {(Night.Choice | Night.Nothing)[]} */
export function extraChoices() {
  const hand = open();
  if (!hand) return ownBlinds();
  const { straddle, missed, bounty = [] } = hand.extras;
  return [
    ...likeliest(hand, "straddle", "Another straddle"),
    missed && ["Missed blinds…", () => missedSheet(hand)],
    ...(straddle || justDealt(hand) ? openings(hand, (changes) => dealtAgain(hand, changes)) : []),
    ...likeliest(hand, "runs", "Run it another way"),
    ...bounty.map((move) => choice(`${move.label}…`, () => askBounty(move))),
  ];
}

/** For the dock. */
export function usualExtras() {
  const [hand, habits] = [open(), used()];
  if (!hand) return null;
  const { straddle: [straddle] = [], runs: [runs] = [], missed, bounty = [] } = hand.extras;
  const { bomb } = habits;
  const mayBomb = justDealt(hand) && hand.has_rules && hand.depth !== "result";
  // It changes nothing in a bare result, and a showdown's cards need the room. The menu has it.
  const mayRun = inPlay(hand) && hand.depth !== "result" && hand.prompt?.step !== "show";
  const unpaid = bounty.length === 1 && !hand.steps.some(({ event }) => event.type === "bounty");
  /** @type {Record<string, Night.Choice | Night.Nothing>} */
  const offers = {
    straddle: straddle && [
      `Straddle ${money(straddle.event.amount ?? 0)}`,
      () => make(hand, "straddle", straddle),
    ],
    missed: missed && ["Missed…", () => missedSheet(hand)],
    bomb: mayBomb &&
      !hand.steps[0].event.bomb && [`Bomb ${money(bomb ?? 0)}`, () => dealtAgain(hand, { bomb })],
    runs: runs && mayRun && [runs.label, () => make(hand, "runs", runs)],
    bounty: unpaid && [
      `Bounty ${money(habits.bounty ?? 0)}`,
      () => collect(bounty[0], habits.bounty),
    ],
  };
  return Object.entries(offers).map(
    ([kind, offer]) => offer && kind in habits && button(offer[0], offer[1], "quiet extra"),
  );
}
