// The club's seasons: each one's table, and naming, changing or dropping one.

import { address, all, post } from "../common/api.js";
import { agreed } from "../common/confirm.js";
import { counted, empty, field, fill, h, sheet, today } from "../common/dom.js";
import { action, ask } from "../common/forms.js";
import { keepDrawn } from "../common/live.js";
import { start } from "../common/nav.js";
import { pictureToShare } from "../common/share.js";
import { about, badges, choice, headings, isHost, playerLink, scrolls } from "./parts.js";

start(async (main) => {
  const host = await isHost();

  /** @param {Api.ListedSeason[]} seasons */
  function draw(seasons) {
    const names = seasons.map(({ season }) => season.name);
    /** @param {Api.SeasonTable} [season] */
    const edit = (season) => change(season, names, () => refresh());
    /** @param {Api.SeasonTable} season */
    async function drop({ name }) {
      await agreed(`Drop ${name}?`, "Its table goes. No night or result changes.", "Drop it");
      await post("/club/events", { type: "drop_season", name });
      await refresh();
    }
    /** @param {Api.ListedSeason} listed */
    const section = ({ season, picture }) =>
      h(
        "section.panel.stack",
        h(
          "div",
          h("h2", season.name),
          h("p.muted", season.about, " ", badges({ simulated: season.simulated })),
        ),
        season.rows.length ? table(season) : h("p", "No night has been finished in it yet."),
        h("small.muted", season.rules.join(" ")),
        h(
          ".row",
          season.rows.length > 0 && [
            h(
              "button.primary",
              { onclick: () => sheet(season.name, pictureToShare(picture)) },
              "Picture",
            ),
            h(
              "a.button",
              { href: address("/report", { from: season.since, to: season.until }) },
              "Report on these dates",
            ),
          ],
          host && h("button", { onclick: () => edit(season) }, "Change"),
          host && action("button.quiet.danger", "Drop", () => drop(season)),
        ),
      );
    const none =
      "A season is a named stretch of nights with a table of its own, by money or by points. The club has none yet.";
    fill(
      main,
      h(
        "header.row.spread",
        h("h1", "Seasons"),
        host && h("button.primary", { onclick: () => edit() }, "New season"),
      ),
      seasons.length ? seasons.map(section) : empty("cup", none),
    );
  }

  const refresh = await keepDrawn(() => all("/seasons"), draw);
});

/** @param {Api.SeasonTable} season */
function table({ name, rows, ranked_by }) {
  const byPoints = ranked_by === "points";
  /** @param {Api.SeasonRow} row */
  function line(row) {
    const net = about(row.net, row.estimate);
    const figures = byPoints ? [net, h("b", row.points)] : [h("b", net)];
    const aside = `${counted(row.nights, "night")}, ${counted(row.wins, "win")}`;
    return h(
      "tr",
      h(
        "th",
        { scope: "row" },
        h("span.muted", `${row.place}. `),
        playerLink(row),
        h("small.muted", aside),
      ),
      figures.map((figure) => h("td.number", figure)),
    );
  }
  const head = headings("Player", "Net", ...(byPoints ? ["Points"] : []));
  return scrolls(name, h("table.nets", head, h("tbody", rows.map(line))));
}

/** @param {Api.SeasonTable | undefined} was @param {string[]} names @param {() => unknown} refresh */
function change(was, names, refresh) {
  const name = h("input", { required: true, maxlength: 80, value: was?.name });
  const since = h("input", { type: "date", required: true, value: was?.since ?? today() });
  const until = h("input", { type: "date", value: was?.until });
  const points = h("input", { value: was?.points.join(", "), placeholder: "10, 7, 5, 3, 1" });
  const best = h("input", { type: "number", min: 1, value: was?.best });
  const scoring = h(
    ".stack",
    { hidden: was?.ranked_by !== "points" },
    field(
      "Points for each place",
      points,
      "Leave it empty for one point for playing, and one for each player beaten.",
    ),
    field("Best nights that score", best, "Leave it empty to count them all."),
  );
  const by = choice(
    [
      ["money", "Money"],
      ["points", "Points"],
    ],
    { value: was?.ranked_by },
  );
  by.onchange = () => {
    scoring.hidden = by.value !== "points";
  };
  const kinds = /** @type {const} */ (["all", "cash", "tournaments"]);
  const labels = ["Every night", "Cash nights only", "Tournaments only"];
  const nights = choice(
    kinds.map((kind, at) => [kind, labels[at]]),
    { value: was?.nights },
  );
  /** @param {string} other */
  const named = (other) => other.toLowerCase() === name.value.trim().toLowerCase();

  async function save() {
    if (names.some((other) => named(other) && other !== was?.name))
      throw new Error("Another season has that name.");
    const byPoints = by.value === "points";
    const scores = byPoints ? points.value.split(/[\s,;]+/).filter(Boolean) : [];
    if (!scores.every((score) => /^\d+$/.test(score)))
      throw new Error("Write the points as whole numbers, such as 10, 7, 5.");
    /** @type {Api.ClubEvent[]} */
    const events = [
      {
        type: "season",
        name: name.value,
        since: since.value,
        until: until.value || null,
        ranked_by: byPoints ? "points" : "money",
        points: scores.map(Number),
        best: (byPoints && Number(best.value)) || null,
        nights: kinds[nights.selectedIndex],
      },
    ];
    if (was && !named(was.name)) events.unshift({ type: "drop_season", name: was.name });
    await post("/club/batches", { events });
    await refresh();
  }
  const fields = [
    field("Name", name),
    h(".fields.short", field("First day", since), field("Last day", until, "It can be left open.")),
    h(".fields.short", field("Table by", by), field("Nights", nights)),
    scoring,
  ];
  ask(was ? `Change ${was.name}` : "New season", fields, "Save", save);
}
