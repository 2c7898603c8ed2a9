// A player's running total, how they do at each game, and their latest hands.

import { address } from "../common/api.js";
import { day, h } from "../common/dom.js";
import { money, net } from "../common/money.js";
import { facts, trail } from "../money/form.js";
import { headings } from "../money/parts.js";

/** @param {Api.PlayerHistory} player @param {Api.GameResult[]} games @param {Api.FoundHand[]} hands */
export const results = (player, games, hands) => [
  h("dl.facts", facts(player)),
  trail(player),
  player.nights > 0 &&
    h("a.button.big", { href: address("/year", { player: player.id }) }, "My year in pictures"),
  games.length > 0 && byGame(games),
  hands.length > 0 && latest(player, hands),
];

/** A long list shows this many of the best games and of the worst, until it is asked for whole. */
const AT_EACH_END = 5;
let whole = false;

/** @param {Api.GameResult[]} games */
function byGame(games) {
  /** @param {Api.GameResult} game */
  const row = ({ name, hands, net: won }) =>
    h("tr", h("th", { scope: "row" }, name), h("td.number", hands), h("td.number", net(won)));
  const rows = games.map(row);
  const middle =
    !whole && rows.length > 3 * AT_EACH_END ? rows.slice(AT_EACH_END, -AT_EACH_END) : [];
  if (middle.length) {
    const onclick = () => {
      whole = true;
      gap.replaceWith(...middle);
    };
    const more = h("button.quiet", { onclick }, `Show the ${middle.length} games between`);
    const gap = h("tr", h("td.between", { colspan: 3 }, more));
    rows.splice(AT_EACH_END, middle.length, gap);
  }
  return h(
    "section.panel.stack",
    h("h2", "By game"),
    h("table", headings("Game", "Hands", "Net"), h("tbody", rows)),
    h(
      "small.muted",
      "From the hands whose pots were counted, so it need not add up to your total.",
    ),
  );
}

/** @param {Api.PlayerHistory} player @param {Api.FoundHand[]} hands */
function latest({ name: me }, hands) {
  /** @param {Api.FoundHand} found */
  function line({ night, hand, name, date, winners, took, void: misdeal }) {
    const won = winners.includes(me) && (took[me] ? `Took ${money(took[me])}` : "Won");
    return h(
      "li",
      h(
        "a.subtle",
        { href: address("/replay", { night, hand, mine: 1 }) },
        name,
        h("small.muted", day(date)),
      ),
      won ? h("span.win", won) : h("span.muted", misdeal ? "Misdeal" : ""),
    );
  }
  return h(
    "section.panel.stack",
    h(
      ".row.spread",
      h("h2", "My hands"),
      h("a.button.quiet", { href: address("/hands", { player: me }) }, "All"),
    ),
    h("ul.plain.lines", hands.map(line)),
  );
}
