// A hand that nobody recorded: pick the game, tap the cards, get the verdict.

import { twistPicker } from "../club/twists.js";
import { all, asProblem, post } from "../common/api.js";
import { cardGrid } from "../common/cards.js";
import { field, fill, h, sheet, toast } from "../common/dom.js";
import { start } from "../common/nav.js";
import { Changes } from "./changes.js";
import { amountBox, Entry } from "./entry.js";
import { proofOf } from "./proof.js";
import { choice, onOff, ruleControls } from "./what-if.js";

const FIRST_GAME = "seven-stud";

start(async (main, house) => {
  const games = (await all("/games")).sort((a, b) => a.name.localeCompare(b.name));
  const named = new URLSearchParams(location.search).get("game");
  const first = games.find(({ id }) => id === named)?.id ?? FIRST_GAME;
  const chosen = () => games[games.findIndex(({ id }) => id === rules.game)];
  /** @type {Required<Pick<Api.Case, "game" | "options" | "twists" | "house" | "dead_money">>} */
  const rules = { game: first, options: {}, twists: [], house: {}, dead_money: 1000 };
  const changes = new Changes(changed);
  // What was tapped is kept with this visit, so that a reload or Back finds it again.
  const kept = games.some(({ id }) => id === history.state?.rules?.game) ? history.state : null;
  Object.assign(rules, kept?.rules);
  /** On a small screen, the verdict and the picker take turns at the foot. @param {boolean} is */
  const answered = (is) => main.classList.toggle("answered", is);
  const laidOut = await layoutNow();
  const entry = new Entry(laidOut, changed, () => answered(false));
  const verdict = h("section.panel.stack.verdict", {
    "aria-live": "polite",
    "aria-label": "Verdict",
  });
  const grid = cardGrid((face) => entry.place(face));
  let asked = 0;

  async function judge() {
    const mine = ++asked;
    const sent = { ...rules, ...changes.sent(), ...entry.sent() };
    const judged = await post("/showdowns", sent).catch(asProblem);
    if (mine !== asked) return;
    answered(true);
    if (judged instanceof Error) {
      changes.show();
      const again = judged.worthRetrying && h("button.primary", { onclick: judge }, "Try again");
      return fill(verdict, h("p.notice", judged.message), again);
    }
    changes.show(judged.facts);
    const needed = judged.facts.filter(({ basis }) => basis === "needed").map(({ why }) => why);
    // A winner named on a guess would be believed, so the question comes first.
    if (needed.length > 0) {
      const why = needed.map((sentence) => h("p.notice", sentence));
      return fill(verdict, h("p.headline", "It depends on what play changed."), why);
    }
    fill(verdict, h("p.headline", judged.proof.headline), proofOf(judged));
  }

  function changed() {
    const { players, board, ghost, sidePots } = entry;
    const tapped = { players, board, ghost, sidePots };
    history.replaceState({ rules, set: changes.set, tapped }, "");
    grid.dim(entry.faces());
    if (entry.isFull()) return judge();
    asked++;
    answered(false);
    changes.show();
    fill(
      verdict,
      h("p.headline", "Tap each player’s cards."),
      h("p.muted", chosen().about),
      entry.layout.two_hands && h("p.notice", "Enter each of a player’s two hands as a player."),
      entry.layout.up > 0 &&
        entry.layout.changes.length > 0 &&
        h("p.notice", "Go round from the dealer’s left, with up cards in the order dealt."),
      h("p.muted", "Tap a card to change it. A card left blank counts as unknown."),
      entry.faces().length > 0 &&
        h("button.primary", { onclick: judge }, "Judge with what is known"),
    );
  }

  function layoutNow() {
    const { game, options, twists } = rules;
    return post("/showdowns/layout", { game, options, twists });
  }

  async function lay() {
    const { game, twists } = rules;
    const layout = await layoutNow();
    if (game === rules.game && twists === rules.twists) layOut(layout);
  }

  /** @param {Api.ShowdownLayout} layout */
  function layOut(layout) {
    grid.withJokers(layout.jokers);
    changes.lay(layout.changes);
    entry.lay(layout);
  }

  /** @param {Error} error */
  const failed = (error) => toast(error.message);
  /** @param {string} game */
  function pickGame(game) {
    Object.assign(rules, { game, options: {}, twists: [] });
    changes.clear();
    history.replaceState(null, "", `/who-wins?game=${encodeURIComponent(game)}`);
    return lay();
  }

  function openRules() {
    const controls = chosen()
      .options.filter(({ kind }) => kind !== "price")
      .map(({ name, kind, choices, default: usual }) => {
        /** @param {string | boolean} value */
        const set = (value) => {
          rules.options[name] = value;
          lay().catch(failed);
        };
        const [value, label] = [rules.options[name] ?? usual, name.replaceAll("_", " ")];
        return kind === "choice"
          ? field(label, choice(choices, String(value), set))
          : onOff(label, Boolean(value), set);
      });
    /** @param {string} name @param {string | number | boolean} value */
    const setRule = (name, value) => {
      rules.house[name] = value;
      changed();
    };
    const wilds = !entry.layout.changes.includes("wild") && changes.control("wild");
    const twists = twistPicker(rules.twists);
    twists.element.addEventListener("click", () => {
      if (!twists.clash.hidden) return;
      rules.twists = twists.chosen();
      lay().catch(failed);
    });
    sheet(
      "Rules for this hand",
      controls,
      ruleControls({ ...house, ...rules.house }, setRule),
      wilds,
      h("details", { open: rules.twists.length > 0 }, h("summary", "Twists"), twists.element),
      twists.clash,
    );
  }

  const gameBox = h(
    "select",
    { value: first, onchange: () => pickGame(gameBox.value).catch(failed) },
    games.map(({ id, name }) => h("option", { value: id }, name)),
  );
  /** @param {number} cents */
  const setPot = (cents) => {
    rules.dead_money = cents;
    changed();
  };
  const clear = () => {
    changes.clear();
    entry.clear();
  };
  changes.set = kept?.set ?? {};
  layOut(entry.layout);
  if (kept) Object.assign(entry, kept.tapped).advance();
  fill(
    main,
    h(
      "header.row",
      h("h1", "Who wins?"),
      h(
        ".row.what-for",
        h("label.row", "Game", gameBox),
        h("label.row", "Pot", amountBox(rules.dead_money, setPot)),
      ),
      h("button", { onclick: openRules }, "Rules"),
      h("button", { onclick: clear }, "Clear"),
    ),
    h(".asking", h(".stack.entering", entry.element, changes.element), verdict),
    h(".picker", grid),
  );
  entry.showCursor();
});
