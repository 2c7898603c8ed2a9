// Events in words, for the taps that the referee has not put into words itself.

import { cardText } from "../common/cards.js";
import { money } from "../common/money.js";

/** @param {number | null | undefined} cents @param {string} [before] */
const sum = (cents, before = "") => typeof cents === "number" && before + money(cents);

/** @param {Night.Fields} event */
const cards = (event) =>
  event.cards?.map((ref) => (ref[0] === "?" ? "a card" : cardText(ref))).join(" ");

/** @param {readonly string[] | null | undefined} players */
const names = (players) => new Intl.ListFormat("en-GB").format(players ?? []);

/** @param {Night.Fields} event */
const owner = ({ player, place }) =>
  player ?? (place === "turned" ? "the turned cards" : `the ${place}`);

/** @type {Record<string, string>} */
const BUYS = { entry: "enters", rebuy: "rebuys", "add-on": "takes an add-on" };
const CLOCK = { start: "starting", pause: "pausing", resume: "resuming", go: "moving" };

/**
 * Every kind of event that can be tapped must be here, or the types do not check. Parts that are absent are left out.
 * @type {Record<TappedEvent["type"], (event: Night.Fields) => (string | Night.Nothing)[]>}
 */
const WORDS = {
  open: () => ["the night's date and title"],
  seat: (e) => [e.player, "sits down"],
  sit_out: (e) => [e.player, "sits out"],
  buy_in: (e) => [e.player, "buys in", sum(e.amount, "for "), e.cash && "in cash"],
  cash_out: (e) => [e.player, "cashes out", sum(e.amount), e.cash && "in cash"],
  result: (e) => [e.player, (e.net ?? 0) < 0 ? "lost" : "won", sum(Math.abs(e.net ?? 0))],
  terms: () => ["the tournament's terms"],
  schedule: () => ["the schedule of blinds"],
  enter: (e) => [e.player, BUYS[e.kind ?? "entry"]],
  knockout: (e) => [e.player, "is knocked out", e.winners?.length && `by ${names(e.winners)}`],
  prizes: () => ["paying the prizes"],
  clock: (e) => [CLOCK[e.action ?? "go"], "the clock"],
  assign: (e) => [e.player ? `${e.player} bears` : "who bears", "the bank's difference"],
  debt: (e) => [e.player, "owes", e.to, sum(e.amount)],
  cost: (e) => [e.player, "paid", sum(e.amount), "for", e.reason ?? "something shared"],
  note: (e) => [`the note “${e.text}”`],
  held: (e) => [e.player, "adds their down cards"],
  ask: (e) => [e.player, e.wants === "buy_in" ? "asks to buy in for" : "counts", sum(e.amount)],
  fund_in: (e) => [sum(e.amount), "into", e.fund],
  fund_out: (e) => [sum(e.amount), "out of", e.fund],
  star: (e) => [e.starred === false ? "taking the star off" : "the star on", `hand ${e.hand}`],
  paid: (e) => [e.player ?? "the cash box", "paid", e.to ?? "the cash box", sum(e.amount)],
  unpaid: () => ["taking a payment back"],
  close: () => ["closing the night"],
  start: () => ["the new hand"],
  ante: (e) => [e.player, "antes", sum(e.amount)],
  pay: (e) => [e.player, "pays", e.to, sum(e.amount)],
  check: (e) => [e.player, "checks"],
  fold: (e) => [e.player, "folds"],
  post: (e) => [
    e.player,
    e.blind === "straddle" ? "straddles" : "posts",
    sum((e.amount ?? 0) + (e.dead ?? 0)),
  ],
  bounty: (e) => [e.player, "collects a bounty of", sum(e.amount), "each"],
  runs: (e) => [(e.times ?? 2) === 2 ? "running it twice" : `running it ${e.times} times`],
  bet: (e) => [e.player, "bets", sum(e.amount)],
  raise: (e) => [e.player, "raises", sum(e.amount, "to ")],
  call: (e) => [e.player, "calls", sum(e.amount)],
  bid: (e) => [e.player, e.final ? "buys it for" : "bids", sum(e.amount)],
  decline: (e) => [e.player, "passes"],
  choose: (e) => [e.player, "chooses", e.choice],
  switch: (e) => [e.player, "changes the game"],
  declare: (e) => [e.player, "declares", e.way],
  lay: (e) => [e.player, "earns a lay"],
  add_rule: (e) => [e.player, `adds the rule “${e.rule}”`],
  deal: (e) => [cards(e), "to", e.run ? `run ${e.run}` : owner(e)],
  roll: (e) => (e.player ? [e.player, "turns up", cards(e)] : [cards(e), "turned up"]),
  show: (e) => [owner(e), "shows", cards(e)],
  discard: (e) => [owner(e), "discards", cards(e)],
  pass: (e) => [e.player, "passes", cards(e), "to", e.to],
  take: (e) => [e.player, "takes", cards(e), e.source && `from ${e.source}`],
  shuffle: () => ["the shuffle"],
  announce: (e) => [
    e.topic === "wild" || e.topic === "dead" ? `what is ${e.topic}` : `the change of ${e.topic}`,
  ],
  done: (e) => (e.amount ? ["the round at", sum(e.amount)] : ["the end of the round"]),
  skip: () => ["skipping ahead"],
  stayed: (e) => [names(e.players), "stayed"],
  count: (e) => ["the pot of", sum(e.amount)],
  win: (e) => [names(e.players), "won", e.share, e.run && `run ${e.run}`],
  award(e) {
    const paid = e.winners?.length ? e.winners : Object.keys(e.payouts ?? {});
    return ["paying", sum(e.pot) || "the pot", paid.length > 0 && `to ${names(paid)}`];
  },
  void: () => ["the misdeal"],
  retract: (e) => [e.undo ? "taking a tap back" : "a removal"],
  replace: (e) =>
    e.event?.type === "start"
      ? ["a change to the hand"]
      : ["a mend", e.event && `(${describe(e.event)})`],
  insert: (e) => ["a missed step", e.event && `(${describe(e.event)})`],
};

/** @param {Night.Fields} event @returns {string} */
export const describe = (event) =>
  WORDS[/** @type {TappedEvent["type"]} */ (event.type)](event).filter(Boolean).join(" ");
