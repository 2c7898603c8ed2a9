// A column of buttons for each player, so that any seat's move is one tap.

import { cards } from "../common/cards.js";
import { h, icon } from "../common/dom.js";
import { money } from "../common/money.js";
import { toldPlainly } from "../common/telling.js";
import { allIn, goAllIn } from "./all-in.js";
import { ladder, wagers } from "./amounts.js";
import { shortName } from "./names.js";
import { arrange, kept } from "./redraw.js";
import { session, theHand } from "./session.js";
import { takesAmount } from "./typing.js";
import { dealtIn, hue } from "./widgets.js";

const QUICK_WAGERS = 2;
const QUICK_PRICES = 4;

/**
 * Everyone keeps their column for the whole hand, so that a fold moves nothing under a finger.
 * @param {Night.Prompt} prompt @param {Night.Act} act
 */
export function lanes(prompt, act) {
  const seats = dealtIn();
  const style = {
    "--lanes": seats.length,
    "--half": seats.length > 5 ? Math.ceil(seats.length / 2) : seats.length,
  };
  const priced = prompt.moves.find(({ blanks }) => blanks[0]?.shape === "amount");
  const all = kept("lanes", [style, Boolean(priced)], () => h(".lanes", { style }));
  arrange(
    all,
    seats.map((seat) => lane(seat, prompt, act)),
  );
  return priced ? takesAmount(all, (amount) => act(priced, { amount })) : all;
}

/**
 * A call changes only the caller's lane, so the others are kept.
 * @param {Api.PlayerView} seat @param {Night.Prompt} prompt @param {Night.Act} act
 */
function lane(seat, prompt, act) {
  const { player: name } = seat;
  const { step, order, players } = prompt;
  const names = [hue(name), shortName(name), session.house.currency];
  const { hand, table } = theHand();
  const moves = prompt.moves.filter(({ player }) => player === name);
  const amounts = moves.map((move) => isPriced(move) && likelyAmounts(move, move.blanks[0]));
  const shows = [seat, moves, amounts, step, order, hand, table.to_match, stackOf(name), names];
  const element = kept(`lane ${name}`, shows, () => {
    const buttons = moves.map((move) => moveButtons(move, act));
    const betting = step === "bet" && moves.length > 0;
    const crowded = betting || buttons.flat().length > 4;
    if (crowded) buttons.sort((a, b) => a.length - b.length);
    if (betting) buttons.push([allInButton(seat, moves)]);
    return h(
      ".lane",
      { role: "group", "aria-label": name, style: hue(name) },
      h("span.name", shortName(name)),
      buttons.length
        ? h(".moves", { class: crowded && "crowded" }, buttons)
        : h("span.idle", standing(seat, prompt)),
    );
  });
  element.classList.toggle("turn", name === players[0] && order !== "any");
  return element;
}

/** @param {Api.PlayerView} seat @param {Night.Prompt} prompt */
function standing({ folded, all_in, bet }, { step }) {
  if (folded || all_in) return folded ? "Folded" : "All in";
  if (step === "bet") return bet ? `In for ${money(bet)}` : "Checked";
  return icon("check");
}

/**
 * `act(move, values)` is given whatever the button itself settles.
 * @param {Night.Move} move @param {Night.Act} act
 */
export function moveButtons(move, act) {
  const label = toldPlainly(move.label_parts);
  const [blank] = move.blanks;
  if (!isPriced(move)) {
    const about = { "data-type": move.event.type, onclick: () => act(move, {}) };
    const faces = (move.event.cards ?? [])
      .map((ref) => ref.slice(0, 2))
      .filter((face) => move.label.includes(face) && face[0] !== "?");
    const pictures = faces.length > 0 && h("span.pictures", { "aria-hidden": true }, cards(faces));
    return [h("button.move", about, pictures, blank ? `${label}…` : label)];
  }
  /** @param {string} text @param {Night.Values} values */
  const priced = (text, values) =>
    h(
      "button.move.priced",
      { onclick: () => act(move, values) },
      h("small", label),
      " ",
      h("b", text),
    );
  return [
    ...likelyAmounts(move, blank).map((cents) => priced(money(cents), { [blank.field]: cents })),
    ...(blank.least === blank.most ? [] : [priced("…", {})]),
  ];
}

/** One player's move that lacks only its amount. @param {Night.Move} move */
const isPriced = ({ blanks, player }) =>
  Boolean(player) && blanks.length === 1 && blanks[0].shape === "amount";

/** @param {Night.Move} move @param {Api.Blank} blank */
const likelyAmounts = ({ event }, blank) =>
  ["bet", "raise"].includes(event.type) ? wagers(blank, QUICK_WAGERS) : ladder(blank, QUICK_PRICES);

/** @param {string} player */
const stackOf = (player) => session.night.players.find(({ name }) => name === player)?.stack ?? 0;

/**
 * One tap where their stack, as far as it is known, is within the limit. Otherwise it asks.
 * @param {Api.PlayerView} seat @param {Night.Move[]} moves
 */
function allInButton(seat, moves) {
  const hand = theHand();
  const stack = stackOf(seat.player);
  const wager = moves.find(({ event }) => ["bet", "raise"].includes(event.type));
  const most = wager ? (wager.blanks[0].most ?? Infinity) : hand.table.to_match;
  const sure = stack > 0 && stack + seat.bet <= most;
  const onclick = () =>
    sure ? goAllIn(hand, seat.player, stack + seat.bet) : allIn(hand, seat, stack);
  return h("button.move.all-in", { onclick }, sure ? `All in ${money(stack)}` : "All in…");
}
