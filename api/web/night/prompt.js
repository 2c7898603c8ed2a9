// The dock during a hand. It draws any prompt from the shapes of its moves, and knows no game.

import { cardText } from "../common/cards.js";
import { h } from "../common/dom.js";
import { toldPlainly } from "../common/telling.js";
import { cardEntry, dropDraft } from "./card-entry.js";
import { changeDepth, mayChangeDepth } from "./depth-change.js";
import { ending, sayWhoWon, winnerOf } from "./endings.js";
import { filled } from "./filled.js";
import { goSwitch, inOneGo, TURNS } from "./in-one-go.js";
import { lanes, moveButtons } from "./lanes.js";
import { moveForm } from "./move-form.js";
import { shortName } from "./names.js";
import { arrange, kept } from "./redraw.js";
import { atShowdown, inPlay } from "./seen.js";
import { session, tap, theHand } from "./session.js";
import { button, choice, choose, dealtIn, hue, textForm, toggle } from "./widgets.js";

const MOST_IN_A_LANE = 4;
/** @type {[Night.Hand["depth"], string][]} */
const DEPTHS = [
  ["full", "Record everything"],
  ["bets", "Record only the bets"],
  ["showdown", "Skip to the showdown"],
];

/** @type {[Night.Aside, string][]} */
const PADS = [
  ["deal", "Cards"],
  ["roll", "Rolls"],
  ["bet", "Bets"],
  ["bid", "Bids"],
  ["declare", "Declare"],
  ["show", "Show"],
  ["result", "Pay"],
];

/** @type {Night.Chosen} */
let chosen = {};
let chosenFor = "";
/** The players marked in the dock. They outlast a redraw, but not the question. @type {Set<string>} */
const picked = new Set();
/** A round that began in lanes ends in them, so that its last player's buttons do not move. */
let roundInLanes = "";

/** The prompt to draw: what is due, unless the table has done something else. */
export function currentPrompt() {
  const hand = theHand();
  const { prompt } = hand;
  const id = JSON.stringify([hand.hand, hand.street, prompt?.step, prompt?.players]);
  if (id !== chosenFor) {
    chosen = {};
    picked.clear();
  }
  chosenFor = id;
  return (chosen.pad && hand.asides[chosen.pad]) || prompt;
}

/** @param {Night.Prompt | null} prompt */
export const whoseTurn = (prompt) => chosen.move?.player ?? chosen.player ?? prompt?.players[0];

/** @param {Night.Prompt} prompt @param {() => void} redraw @returns {Night.Dock} */
export function promptDock(prompt, redraw) {
  const player = whoseTurn(prompt) ?? null;
  /** @param {string | null} name */
  const movesOf = (name) => prompt.moves.filter((move) => move.player === name);
  const [own, shared] = [movesOf(player), player ? movesOf(null) : []];
  /** @param {Night.Chosen} changes */
  const set = (changes) => {
    chosen = { pad: chosen.pad, player: chosen.player, ...changes };
    redraw();
  };

  /** @param {Night.Move} move @param {Night.Values} values */
  function act(move, values) {
    if (move.blanks.some(({ field }) => !(field in values))) return set({ move, values });
    const around =
      prompt.step === "bet" && prompt.order === "implied" && TURNS.includes(move.event.type);
    chosen = {};
    picked.clear();
    dropDraft();
    tap(filled(move.event, around ? { ...values, around: true } : values));
  }

  const opensItself = own[0]?.blanks[0]?.shape === "cards" && prompt.step !== "award";
  const onlyMove = prompt.moves.length === 1 && !player && own[0].blanks.length > 0;
  const rivals = !chosen.player && challengers(prompt);
  const move = chosen.move ?? ((opensItself || onlyMove) && !rivals ? own[0] : null);
  const tabs = () => playerTabs(prompt, move ? move.player : player, set, act);
  /** @param {Night.Parts} body @param {...Child} tools */
  const dock = (body, ...tools) => ({
    title: title(prompt, move),
    tools: chosen.move
      ? [tools, button("Back", () => set({}))]
      : [tools, cameUp(prompt, act), elsewhere(prompt, set), goSwitch(prompt, redraw)],
    above: chosen.pad && pads(set),
    body,
  });
  const closers = closeRound(prompt, act);
  /** @param {Night.Dock} open */
  const closing = (open) => ({ ...open, tools: [open.tools, closers] });

  const end = !chosen.move && ending(prompt, picked, act);
  if (end) return { ...dock(end.body, end.tools, extras(end.rest ?? [], act)), title: end.title };
  const whole = !chosen.move && inOneGo(prompt, picked, act);
  if (whole) return { ...dock(whole.body, prompt.step === "bid" && closers), title: whole.title };
  const { won } = prompt.shortcuts;
  if (won && theHand().depth === "bets" && !chosen.player && !chosen.move) {
    const winners = won.map((each) => button(each.label, () => act(each, {})));
    const naming = [...own, ...shared].filter(({ blanks }) => blanks[0]?.shape === "players");
    const byCards = player
      ? button("Enter the cards", () => set({ player }))
      : button("Enter the cards", () => set({ move: own[0] }));
    const tie = button("A tie…", () => choose("A tie", choices(naming, act)));
    return { ...dock(h(".plain", winners), naming.length > 0 && tie, byCards), title: "Who won?" };
  }

  if (move) {
    const values = chosen.values ?? {};
    const blanks = move.blanks.filter(({ field }) => !(field in values));
    const others = chosen.move
      ? []
      : extras([...own.filter((each) => each !== move), ...shared], act);
    /** @param {Night.Values} more */
    const give = (more) => act(move, { ...values, ...more });
    const cards = blanks.find(({ shape }) => shape === "cards");
    if (cards) {
      const entry = cardEntry(move, cards, (refs) => give({ [cards.field]: refs }), redraw);
      return dock([tabs(), entry.pad], entry.tools, others, !chosen.move && closers);
    }
    const text = blanks.find(({ shape }) => !["players", "amount"].includes(shape));
    if (!text) return dock(moveForm(move.label, blanks, give), others);
    return dock(
      textForm(move.label, (words) => give({ [text.field]: words }), text.most ?? undefined),
      others,
    );
  }
  if (rivals) {
    const [win] = shared;
    /** @param {string} name */
    const won = (name) => button(`${name} won`, () => act(win, { [win.blanks[0].field]: [name] }));
    return dock(
      h(".plain", rivals.map(won)),
      button("A tie…", () => act(win, {})),
      button("Enter the cards", () => set({ player })),
    );
  }
  const fitsLanes = prompt.players.every((name) => movesOf(name).length <= MOST_IN_A_LANE);
  const round = [theHand().hand, theHand().street, prompt.step].join();
  if (fitsLanes && (prompt.players.length > 1 || (player && round === roundInLanes))) {
    roundInLanes = round;
    return closing(dock(lanes(prompt, act), extras(shared, act)));
  }
  const buttons = h(
    ".plain",
    { role: "group", "aria-label": player ?? "The table" },
    own.map((each) => moveButtons(each, act)),
  );
  return closing(dock([prompt.players.length > 1 && tabs(), buttons], extras(shared, act)));
}

/**
 * Only the challengers see their cards, so until one has shown, the question is who won.
 * @param {Night.Prompt} prompt
 */
function challengers({ step, players, moves }) {
  const rivals = step === "compare" && moves.find(({ player }) => !player)?.blanks[0].among;
  return rivals && rivals.length === players.length && rivals;
}

/** @param {Night.Prompt} prompt @param {Night.Move | null} move */
function title(prompt, move) {
  if (move && chosen.move) return [move.player, move.label].filter(Boolean).join(": ");
  const [first] = prompt.text_parts;
  if (!move?.player || (first?.kind === "player" && first.text === move.player)) return prompt.text;
  const held = theHand().table.players.find(({ player }) => player === move.player)?.cards ?? [];
  const mixed = [true, false].every((up) => held.some((c) => c.up === up && c.card === "??"));
  if (prompt.step === "show" && mixed) return `${move.player}: ${move.label}, down cards first`;
  return `${move.player}: ${prompt.step === "show" || move.event.pile ? move.label : prompt.text}`;
}

/**
 * Everyone dealt in, due or not, so that the cards beside them never move. At a showdown it is
 * those still in, each of whom can be said to have won with no cards entered.
 * @param {Night.Prompt} prompt
 * @param {string | null} player
 * @param {(changes: Night.Chosen) => void} set
 * @param {Night.Act} act
 */
function playerTabs(prompt, player, set, act) {
  if (!session.records) return null;
  const { won } = prompt.shortcuts;
  const seats = dealtIn().filter(({ folded }) => !(won && folded));
  const tabs = seats.map(({ player: name, cards }) => {
    // On a phone the dock covers the table, so the tab shows the card that was just entered.
    const last = cards.findLast(({ card }) => card !== "??")?.card;
    const about = {
      "aria-label": name,
      "aria-pressed": name === player,
      disabled: !prompt.players.includes(name),
      style: hue(name),
    };
    const label = shortName(name);
    const wins = won?.filter((move) => winnerOf(move) === name);
    const says = { "aria-label": `${name} won`, disabled: !wins?.length };
    return [
      kept(`tab ${name}`, [about, label, last], () =>
        h(
          "button",
          { ...about, onclick: () => set({ player: name }) },
          h("span.name", label),
          last && h("span.face", { "data-suit": last[1] }, cardText(last)),
        ),
      ),
      wins && h("button.won", { ...says, onclick: () => sayWhoWon(wins, act) }, "Won"),
    ];
  });
  const all = kept("tabs", null, () => h(".tabs", { role: "group", "aria-label": "For whom" }));
  all.classList.toggle("with-winners", Boolean(won));
  return arrange(all, tabs);
}

/**
 * Moves that have no room in the pad: a couple beside the prompt, or else all in a sheet.
 * @param {Night.Move[]} moves @param {Night.Act} act
 */
function extras(moves, act) {
  const all = choices(moves, act);
  if (all.length <= 2) return all.map(([label, action]) => button(label, action));
  return button("More…", () => choose("More", all));
}

/** @param {Night.Move[]} moves @param {Night.Act} act */
const choices = (moves, act) =>
  moves.map((move) => choice(toldPlainly(move.label_parts), () => act(move, {})));

/**
 * A button for each card that would set a rule off, where cards are not being asked for.
 * @param {Night.Prompt} prompt @param {Night.Act} act
 */
function cameUp({ shortcuts: { "came-up": moves = [] } }, act) {
  const labelOf = (/** @type {Night.Move} */ move) => toldPlainly(move.label_parts);
  return [...new Set(moves.map(labelOf))].map((label) => {
    const whose = moves
      .filter((move) => labelOf(move) === label)
      .map((move) => choice(move.player, () => act(move, {})));
    return button(`${label}…`, () => choose(`${label}: who was dealt one up?`, whose), "came-up");
  });
}

/**
 * Everyone answers at once, as in Guts, and most will say no.
 * @param {Night.Prompt} prompt
 */
const allMayPass = ({ order, players, moves }) =>
  order === "any" &&
  players.length > 1 &&
  players.every((name) => moves.some((m) => m.player === name && m.event.type === "decline"));

/** @param {Night.Prompt} prompt @param {Night.Act} act */
function closeRound(prompt, act) {
  const uncounted = prompt.shortcuts.unrecorded?.map((m) => button(m.label, () => act(m, {})));
  if (prompt.order !== "implied" && !allMayPass(prompt)) return uncounted;
  const { hand, street } = prompt.moves[0].event;
  const owing = theHand().table.to_match > 0;
  /** @type {Record<string, string>} */
  const labels = { bet: owing ? "Rest call" : "Rest check", bid: "No more bids" };
  /** @param {string[]} [out] */
  function close(out) {
    chosen = {};
    tap({ type: "done", hand, street, step: prompt.step, out });
  }
  // It is there before anyone has bet too, so that a bet moves no button.
  const fold = h("button", { disabled: !owing, onclick: () => close(prompt.players) }, "Rest fold");
  return [
    uncounted,
    prompt.step === "bet" && fold,
    button(labels[prompt.step] ?? "Rest pass", () => close(), "primary close-round"),
  ];
}

/** @param {Night.Prompt} prompt @param {(changes: Night.Chosen) => void} set */
function elsewhere(prompt, set) {
  const hand = theHand();
  if (!session.records || prompt.step === "free" || !inPlay(hand) || chosen.pad) return null;
  /** @param {Night.Hand["depth"]} depth */
  const isOffered = (depth) => depth !== hand.depth && mayChangeDepth(hand);
  const changes = DEPTHS.filter(([depth]) => isOffered(depth)).map(([depth, label]) =>
    choice(label, () => changeDepth(hand, depth), "big"),
  );
  if (["stayed", "result"].includes(prompt.step)) {
    const more = () => choose("How much of this hand?", changes);
    return changes.length > 0 && button("Record more…", more, "quiet");
  }
  if (prompt.step === "award" || atShowdown(hand)) return null;
  const skip = () => tap({ type: "skip", hand: hand.hand });
  const all = [
    ...(mayChangeDepth(hand) ? changes : [choice("Skip to the showdown", skip, "big")]),
    choice("Just say who won", () => set({ pad: "result" }), "big"),
    choice("Something else happened", () => set({ pad: "bet" }), "big"),
  ];
  const label = hand.depth === "full" ? "Skip…" : "More or less…";
  return button(label, () => choose("How much of this hand?", all), "quiet");
}

/** @param {(changes: Night.Chosen) => void} set */
function pads(set) {
  const switches = PADS.map(([pad, label]) =>
    toggle(label, chosen.pad === pad, () => set({ pad, player: undefined })),
  );
  const back = button("Back to the prompt", () => set({ pad: undefined, player: undefined }));
  return h(".pads", { role: "group", "aria-label": "What happened" }, switches, back);
}
