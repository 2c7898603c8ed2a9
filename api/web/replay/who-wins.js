// A hand that nobody recorded: pick the game, tap the cards, get the verdict.

import { all, post } from "../common/api.js";
import { cardGrid, RANKS, rankText } from "../common/cards.js";
import { field, fill, h, sheet, toast } from "../common/dom.js";
import { start } from "../common/nav.js";
import { amountBox, Entry } from "./entry.js";
import { proofOf } from "./proof.js";
import { choice, ruleControls } from "./what-if.js";

const FIRST_GAME = "seven-stud";

start(async (main, house) => {
  const games = (await all("/games")).sort((a, b) => a.name.localeCompare(b.name));
  const named = new URLSearchParams(location.search).get("game");
  const rules = { game: null, options: {}, house: {}, dead_money: 1000, wild: [], dead: [] };
  const entry = new Entry(changed);
  const verdict = h("section.panel.stack.verdict", {
    "aria-live": "polite",
    "aria-label": "Verdict",
  });
  const grid = cardGrid((face) => entry.place(face));
  const extras = h(".stack");
  let asked = 0;

  async function judge() {
    const mine = ++asked;
    const sent = {
      ...rules,
      wild: rules.wild.join(" "),
      dead: rules.dead.join(" "),
      ...entry.sent(),
    };
    const players = sent.players.map(({ name }) => ({ player: name }));
    const shown = await post("/showdowns", sent).then(
      (judged) => [h("p.headline", judged.proof.headline), proofOf(judged, players)],
      (error) => h("p.notice", error.message),
    );
    if (mine === asked) fill(verdict, shown);
  }

  function changed() {
    grid.dim(entry.faces());
    if (entry.isFull()) return judge();
    asked++;
    const { about } = games.find((game) => game.id === rules.game);
    fill(
      verdict,
      h("p.headline", "Tap each player’s cards."),
      h("p.muted", about),
      entry.layout.two_hands && h("p.notice", "Enter each of a player’s two hands as a player."),
      h("p.muted", "Tap a card to change it. A card left blank counts as unknown."),
      entry.faces().length > 0 &&
        h("button.primary", { onclick: judge }, "Judge with what is known"),
    );
  }

  function ranks(topic) {
    const buttons = RANKS.map((rank) => {
      const onclick = ({ currentTarget }) => {
        const on = !rules[topic].includes(rank);
        rules[topic] = on ? [...rules[topic], rank] : rules[topic].filter((each) => each !== rank);
        currentTarget.setAttribute("aria-pressed", on);
        changed();
      };
      return h("button", { "aria-pressed": rules[topic].includes(rank), onclick }, rankText(rank));
    });
    const label = `Ranks that play made ${topic}`;
    return h(
      "div",
      { role: "group", "aria-label": label },
      h("strong", label),
      h(".ranks", buttons),
    );
  }

  async function lay() {
    const { game, options } = rules;
    const layout = await post("/showdowns/layout", { game, options });
    if (game !== rules.game) return;
    fill(extras, layout.made_by_play.map(ranks));
    entry.lay(layout);
  }

  const failed = (error) => toast(error.message);
  function pickGame(game) {
    Object.assign(rules, { game, options: {}, wild: [], dead: [] });
    history.replaceState(null, "", `/who-wins?game=${encodeURIComponent(game)}`);
    return lay();
  }

  function openRules() {
    const { options } = games.find((game) => game.id === rules.game);
    const controls = options
      .filter(({ kind }) => kind !== "price")
      .map(({ name, kind, choices, default: usual }) => {
        const set = (value) => {
          rules.options[name] = value;
          lay().catch(failed);
        };
        const [value, label] = [rules.options[name] ?? usual, name.replaceAll("_", " ")];
        const onchange = ({ target }) => set(target.checked);
        return kind === "choice"
          ? field(label, choice(choices, value, set))
          : h("label.switch", h("input", { type: "checkbox", checked: value, onchange }), label);
      });
    const setRule = (name, value) => {
      rules.house[name] = value;
      changed();
    };
    const layout = entry.layout;
    const wilds = layout.made_by_play.includes("wild") ? null : ranks("wild");
    sheet(
      "Rules for this hand",
      controls,
      ruleControls({ ...house, ...rules.house }, setRule),
      wilds,
    );
  }

  const first = games.some((game) => game.id === named) ? named : FIRST_GAME;
  const gameBox = h(
    "select",
    { value: first, onchange: () => pickGame(gameBox.value).catch(failed) },
    games.map(({ id, name }) => h("option", { value: id }, name)),
  );
  const setPot = (cents) => {
    rules.dead_money = cents;
    changed();
  };
  await pickGame(first);
  fill(
    main,
    h(
      "header.row",
      h("h1", "Who wins?"),
      h("label.row", "Game", gameBox),
      h("label.row", "Pot", amountBox(rules.dead_money, setPot)),
      h("button", { onclick: openRules }, "Rules"),
      h("button", { onclick: () => entry.clear() }, "Clear"),
    ),
    h(".asking", h(".stack.entering", entry.element, extras), verdict),
    h(".picker", grid),
  );
});
