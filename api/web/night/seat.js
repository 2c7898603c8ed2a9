// One seat: its cards, its name plate, and what it has bet or said.

import { capital, counted, h } from "../common/dom.js";
import { money, signed } from "../common/money.js";
import { held } from "./held.js";
import { initials, roomyName } from "./names.js";
import { playerSheet } from "./player.js";
import { arrange, kept } from "./redraw.js";
import { inPlay } from "./seen.js";
import { session, theHand } from "./session.js";
import { hue } from "./widgets.js";

/**
 * @param {Api.SeatView} player @param {Api.PlayerView | undefined} inHand @param {boolean} onTurn
 */
export function seat(player, inHand, onTurn) {
  const { hand, night } = session;
  const { name } = player;
  const won = (night.closed ? player.net : hand?.status === "paid" && hand.paid?.[name]) || 0;
  const wonUncounted = hand?.status === "paid" && hand.uncounted && hand.winners.includes(name);
  const winner = night.closed ? won > 0 : won > 0 || wonUncounted;
  const out = !player.sitting_in && player.net === null;
  /** @type {([kind: string, text: string] | Night.Nothing)[]} */
  const tags = [
    inPlay(hand) && inHand && inHand.bet > 0 && ["bet", money(inHand.bet)],
    winner && ["won", wonUncounted ? "Won" : `Won ${money(won)}`],
    inHand?.folded && ["", "Folded"],
    inHand?.all_in && ["loud", "All in"],
    inHand?.declare && ["loud", capital(inHand.declare)],
    inHand && inHand.lays > 0 && ["loud", counted(inHand.lays, "lay")],
    out && ["", "Sitting out"],
  ];
  const said = night.closed ? [] : tags.filter((tag) => !!tag);
  const deals = Boolean(inHand) && name === hand?.table.players.at(-1)?.player;
  const element = kept(`seat ${name}`, hue(name), () => h(".seat", { style: hue(name) }));
  element.classList.toggle("turn", onTurn);
  element.classList.toggle("out", Boolean(inHand?.folded || out));
  element.classList.toggle("winner", Boolean(winner));
  return arrange(
    element,
    inHand
      ? held(inHand.cards.filter(worthShowing), { player: name })
      : kept(`no cards ${name}`, null, () => h(".held")),
    plate(player, deals && !hand?.table.facts.button),
    kept(`tags ${name}`, said, () =>
      h(
        ".tags",
        said.map(([kind, text]) => h("span.tag", { class: kind }, text)),
      ),
    ),
  );
}

/** @param {Api.SeatView} player @param {boolean} deals */
function plate({ name, net, stack }, deals) {
  const { night, viewer } = session;
  const opens = !viewer && !night.closed;
  const chips = net === null ? money(stack) : !night.tournament && signed(net);
  const everyone = night.players.map((each) => each.name);
  return kept(`plate ${name}`, [everyone, chips, deals, opens], () =>
    h(
      opens ? "button.plate" : "div.plate",
      { onclick: opens ? () => playerSheet(name) : null, "data-seat": name },
      h("span.avatar", { "aria-hidden": true }, initials(name)),
      h("span.name", { title: name }, roomyName(name)),
      h("span.stack-size", chips),
      deals && h("span.dealer", { title: "Dealer" }, "D"),
    ),
  );
}

/** Where cards are not asked for, an up card that nobody named says nothing. @param {Api.CardView} slot */
const worthShowing = ({ up, card }) =>
  !up || card !== "??" || !["result", "showdown", "bets"].includes(theHand().depth);
