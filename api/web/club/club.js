// The club: its players, house rules and games.

import { all, get, post } from "../common/api.js";
import { counted, field, fill, h, sheet } from "../common/dom.js";
import { net } from "../common/money.js";
import { start } from "../common/nav.js";
import { buildGame, gameList, rules } from "./games.js";
import { houseRules } from "./house.js";

start(async (main) => {
  const viewer = (await get("/access")).role === "viewer";
  const sections = [players, houseRules, games].map((draw) => [draw, h("section.panel.stack")]);
  await Promise.all(sections.map(([draw, section]) => draw(section, viewer)));
  fill(
    main,
    h("h1", "The club"),
    sections.map(([, section]) => section),
  );
});

function nameForm(label, action, event, onSaved, value) {
  const input = h("input", { required: true, maxlength: 80, value });
  const refusal = h("p.notice", { role: "alert", hidden: true });
  async function onsubmit(submitted) {
    submitted.preventDefault();
    try {
      await post("/club/events", { ...event, name: input.value });
      await onSaved();
    } catch (error) {
      Object.assign(refusal, { textContent: error.message, hidden: false });
    }
  }
  return [
    h(
      "form.row.entry",
      { onsubmit },
      field(label, input),
      h("button.primary", { type: "submit" }, action),
    ),
    refusal,
  ];
}

async function players(section, viewer) {
  const redraw = () => players(section, viewer);
  function rename({ name }) {
    const saved = () => redraw().then(() => dialog.close());
    const dialog = sheet(
      `Rename ${name}`,
      nameForm("New name", "Rename", { type: "rename", player: name }, saved, name),
    );
  }
  const members = (await all("/players")).map((player) =>
    h(
      ".member",
      h(
        "a",
        { href: `/player?id=${encodeURIComponent(player.id)}` },
        h("strong", player.name),
        h("small.muted", `${counted(player.nights, "night")} · `, net(player.net)),
      ),
      !viewer &&
        h(
          "button.quiet",
          { "aria-label": `Rename ${player.name}`, onclick: () => rename(player) },
          "Rename",
        ),
    ),
  );
  fill(
    section,
    h("h2", "Players"),
    h(".members", members),
    !viewer && nameForm("New player", "Add", { type: "join" }, redraw),
  );
}

async function games(section, viewer) {
  const found = await all("/games");
  const read = (game) => sheet(game.name, rules(game));
  const built = (game) => games(section, viewer).then(() => read(game));
  fill(
    section,
    h(
      ".row.spread",
      h("h2", counted(found.length, "game")),
      !viewer &&
        h("button", { onclick: () => buildGame(found, built) }, "Build a game from twists"),
    ),
    gameList(found, read),
  );
}
