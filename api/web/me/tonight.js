// Tonight, on a player's phone: what they are in for, the hand in play, a rebuy and their count.

import { rules } from "../club/games.js";
import { get, post } from "../common/api.js";
import { countChips } from "../common/chip-count.js";
import { counted, day, field, h, sheet } from "../common/dom.js";
import { action, ask } from "../common/forms.js";
import { chips, money, net, parseMoney, sum, typed } from "../common/money.js";
import { ordinal } from "../common/ordinal.js";
import { amountBox, cents } from "../money/parts.js";

const LATELY = 5;
/** Their money as it stood while a request waited. If it stays so, the answer was no. @type {string | null} */
let awaited = null;

/** The latest open night, preferring one that they sit in, with its latest hand. @param {Api.Me} me */
export async function readTonight(me) {
  const { items } = await get(`/nights?limit=${LATELY}`);
  const open = items.filter(({ closed, counts }, at) => !closed && (!counts || at === 0));
  const found = open.find(({ players }) => players.some(({ id }) => id === me.id)) ?? open[0];
  if (!found) return null;
  const [night, access] = await Promise.all([get(`/nights/${found.id}`), get("/access")]);
  const latest = night.hands.at(-1);
  const hand = latest ? await get(`/nights/${night.id}/hands/${latest.hand}`) : null;
  return { night, hand, records: Boolean(access.anyone_records) };
}

/** @typedef {NonNullable<Awaited<ReturnType<typeof readTonight>>>} Playing */

/** @param {Api.Me} me @param {Playing | null} playing @param {Api.House} house @param {() => Promise<void>} refresh */
export function tonight(me, playing, house, refresh) {
  if (!playing) {
    const words = "When the host opens a night, your buy-ins and the hand in play show here.";
    return h("section.panel.stack", h("h2", "No game just now"), h("p.muted", words));
  }
  const { night, hand } = playing;
  const out = night.tournament?.players.some(({ name, out }) => out && name === me.name);
  const watching = night.tournament && (!hand || out || night.counts);
  const game = watching ? inTheTournament(me, playing) : inPlay(me, playing);
  return [game, myChips(me, night, house, refresh)];
}

/** In place of the hand, when they have none to play. @param {Api.Me} me @param {Playing} playing */
function inTheTournament(me, { night, hand, records }) {
  const { players = [], paid } = night.tournament ?? {};
  const own = players.find(({ name }) => name === me.name);
  const left = `${players.filter(({ out }) => !out).length} of ${players.length} are left.`;
  const ended = own?.place ? `You finished ${ordinal(own.place)}` : "The tournament is over";
  const going = !own ? "A tournament is on" : own.out ? "You are out" : "You are still in";
  return h(
    "section.panel.stack",
    h("span.eyebrow.muted", night.title ?? day(night.date)),
    h("h2", paid ? ended : going),
    !paid && h("p", left),
    h("a.button.big", { href: `/tournament?id=${night.id}` }, "The clock and the prizes"),
    !paid &&
      (records || hand) &&
      h("a.button", { href: `/night?id=${night.id}&table` }, watch(records)),
  );
}

/** @param {Api.Me} me @param {Playing} playing */
function inPlay(me, { night, hand, records }) {
  const live = hand?.status === "playing" || hand?.status === "showdown" ? hand : null;
  const { players: due = [], order } = live?.prompt ?? {};
  const mine = order === "any" ? due.includes(me.name) : due[0] === me.name;
  const turn = mine ? "Your turn" : order !== "any" && due[0] ? `${due[0]}’s turn` : null;
  const dealt = hand?.table.players.some(({ player }) => player === me.name);
  const go = mine ? "Make my move" : watch(records);
  const wild = live?.table.wild ?? [];
  return h(
    "section.panel.stack",
    { class: mine && "my-turn" },
    h("span.eyebrow.muted", night.title ?? day(night.date), live && ` · hand ${live.hand}`),
    h(
      ".row.spread",
      h("h2", live ? live.name : night.counts ? "The game is over" : "Between hands"),
      live?.has_rules && action("button.quiet", "Rules", () => showRules(live)),
    ),
    live
      ? h(
          "dl.glance",
          glance("Now", turn ?? live.prompt?.text),
          glance("Wild", wild.join(", ") || "Nothing"),
          glance("Pot", live.table.pot > 0 && (night.tournament ? chips : money)(live.table.pot)),
          glance("Also", live.in_force.join("; ")),
        )
      : !night.counts && night.next_dealer && h("p", `${night.next_dealer} deals next.`),
    h("a.button.big", { class: mine && "primary", href: `/night?id=${night.id}&table` }, go),
    night.tournament &&
      h("a.button", { href: `/tournament?id=${night.id}` }, "The clock and the prizes"),
    !live &&
      dealt &&
      h(
        "a.button.quiet",
        { href: `/replay?night=${night.id}&hand=${hand?.hand}&mine=1` },
        "Replay the last hand, or add my cards",
      ),
  );
}

/** @param {boolean} records */
const watch = (records) => (records ? "Take over the tapping" : "Watch the table");

/** @param {string} name @param {Child} value */
const glance = (name, value) => value && h("div", h("dt.muted", name), h("dd", value));

/** @param {Api.HandView} hand */
async function showRules({ game, name, in_force }) {
  const twists = in_force.map((text) => h("p.notice", text));
  sheet(name, rules(await get(`/games/${encodeURIComponent(game)}`)), twists);
}

/**
 * What an entry or a rebuy would cost them, or 0 if there is none to be had.
 * @param {NonNullable<Api.NightView["tournament"]>} tournament @param {string} me
 */
function priceOf({ entry_cost, players, paid }, me) {
  if (paid) return 0;
  const entered = players.find(({ name }) => name === me);
  return entered ? (entered.rebuy_cost ?? 0) : entry_cost;
}

/** @param {Api.Me} me @param {Api.NightView} night @param {Api.House} house @param {() => Promise<void>} refresh */
function myChips(me, night, house, refresh) {
  const seat = night.players.find(({ id }) => id === me.id);
  const buyIns = seat?.buy_ins ?? [];
  const usual = buyIns.at(-1) ?? night.players.flatMap(({ buy_ins }) => buy_ins)[0];
  /** @param {NightEvent} event */
  function send(event) {
    awaited = null;
    return post(`/nights/${night.id}/events`, event).then(refresh);
  }
  const asks = night.asks.filter(({ player }) => player === me.name);
  const standing = JSON.stringify([night.id, buyIns, seat?.cash_out]);
  if (asks.length) awaited = standing;
  const refused = !asks.length && awaited === standing;
  /** @param {Api.AskView["wants"]} wants @param {number} amount */
  const request = (wants, amount) => send({ type: "ask", player: me.name, wants, amount });
  const buy = buyIns.length ? "Ask for a rebuy" : "Ask to buy in";
  const terms = night.tournament?.terms;
  const price = night.tournament && priceOf(night.tournament, me.name);
  function rebuy() {
    if (price) return request("buy_in", price);
    const box = amountBox(usual ? typed(usual) : "");
    ask(buy, field("Amount", box), "Ask the host", () => request("buy_in", cents(box)));
    box.select();
  }
  function count() {
    const box = amountBox();
    const offer = (/** @type {number} */ amount) => request("cash_out", amount);
    const byColour = h("button", { onclick: () => countChips(counting) }, "Count by colour");
    const counting = {
      title: "My chips",
      chips: house.chips,
      label: "They come to",
      onTotal(/** @type {number} */ total) {
        box.value = typed(total);
      },
    };
    ask("Offer my chip count", [field("My chips come to", box), byColour], "Tell the host", () =>
      offer(parseMoney(box.value) === 0 ? 0 : cents(box)),
    );
  }
  /** @param {Api.AskView} asked */
  const waiting = ({ seq, wants, amount }) =>
    h(
      ".notice.row.spread",
      { role: "status" },
      `Waiting for the host: ${wants === "buy_in" ? "chips for" : "your count of"} ${money(amount)}`,
      action("button.quiet", "Cancel", () => send({ type: "retract", target: seq })),
    );
  const done = typeof seat?.net === "number" ? seat.net : null;
  return h(
    "section.panel.stack",
    h("span.eyebrow.muted", done === null ? "I am in for" : "My night"),
    h(
      "p.figure",
      done === null ? money(sum(buyIns)) : net(done),
      h(
        "small.muted",
        done === null
          ? buyIns.length > 0 && counted(buyIns.length, "buy-in")
          : `In for ${money(sum(buyIns))}, out with ${money(seat?.cash_out ?? 0)}`,
      ),
    ),
    asks.map(waiting),
    refused && h("p.notice", { role: "status" }, "The host did not take your last request."),
    h(
      ".pair",
      (!terms || Boolean(price)) &&
        action("button", price ? `${buy}, ${money(price)}` : buy, rebuy),
      !terms &&
        buyIns.length > 0 &&
        done === null &&
        h("button", { onclick: count }, "Offer my count"),
    ),
  );
}
