// Every night, the latest first, beside the players' totals.

import { address, all, get } from "../common/api.js";
import { counted, empty, field, fill, h } from "../common/dom.js";
import { action, foldedFilters } from "../common/forms.js";
import { keepDrawn } from "../common/live.js";
import { start } from "../common/nav.js";
import { remark } from "../common/notes.js";
import { about, asked, badges, choice, handLink, isHost, playerLink, when } from "./parts.js";
import { addPastNight } from "./past-night.js";

const PAGE = 30;

start(async (main) => {
  const filters = Object.fromEntries(["player", "from", "to"].map((key) => [key, asked.get(key)]));
  const [host, everyone] = await Promise.all([isHost(), all("/players")]);
  const filtered = Object.values(filters).some(Boolean);
  const sides = h(".sides");
  let limit = PAGE;

  const read = () =>
    Promise.all([
      get(address("/nights", { ...filters, limit })),
      all("/players"),
      host ? get(`/withdrawn-nights?limit=${PAGE}`) : { items: [] },
    ]);

  function earlier() {
    limit += PAGE;
    return refresh();
  }

  /** @param {Awaited<ReturnType<typeof read>>} found */
  function draw([{ items, more }, players, gone]) {
    const nights = items.map((night) => card(night, filters.player));
    fill(
      sides,
      h(
        ".stack",
        nights.length ? nights : nothing(filtered, host),
        more && action("button", "Earlier nights", earlier),
        withdrawn(gone.items),
      ),
      totals(players),
    );
  }

  const refresh = await keepDrawn(read, draw);
  fill(
    main,
    h(
      "header.row.spread",
      h("h1", "History"),
      host && h("button", { onclick: () => addPastNight(everyone) }, "Add a past night"),
    ),
    (filtered || everyone.length > 0) &&
      foldedFilters(filterBar(filters, everyone, filtered), filtered),
    sides,
  );
});

/** @param {boolean} filtered @param {boolean} host */
function nothing(filtered, host) {
  if (filtered) return empty("nights", "No nights match.");
  if (!host) return empty("nights", "No nights yet. Each is listed here once the host opens it.");
  return empty(
    "nights",
    "No nights yet. Play one, add a past one, or import a spreadsheet.",
    h("a.button.primary", { href: "/" }, "Start a night"),
    h("a.button", { href: "/import" }, "Bring in a sheet"),
  );
}

/** @param {Api.Withdrawn[]} nights */
function withdrawn(nights) {
  /** @param {Api.Withdrawn} night */
  const line = (night) =>
    h(
      "li",
      h(
        "span",
        h("a", { href: `/recap?id=${night.id}` }, when(night)),
        h("small.muted", [night.players.join(", "), night.reason].filter(Boolean).join(" · ")),
      ),
    );
  return (
    nights.length > 0 &&
    h("details.panel", h("summary", "Withdrawn nights"), h("ul.plain.lines", nights.map(line)))
  );
}

/** @param {Query} filters @param {Named[]} players @param {boolean} filtered */
function filterBar(filters, players, filtered) {
  const people = [["", "Everyone"], ...players.map(({ id, name }) => [id, name])];
  /** @param {string} name */
  const date = (name) => h("input", { type: "date", name, value: filters[name] });
  return h(
    "form.filters",
    { action: "/history" },
    field("Player", choice(people, { name: "player", value: filters.player ?? "" })),
    field("From", date("from")),
    field("To", date("to")),
    h(
      ".row",
      h("button", { type: "submit" }, "Show"),
      filtered && h("a.button.quiet", { href: "/history" }, "Clear"),
    ),
  );
}

/** @param {Api.NightResults} night @param {string | null} chosen */
function card(night, chosen) {
  /** @param {Api.PlayerResult} player */
  const result = (player) =>
    h(
      player.id === chosen ? "b" : "span",
      playerLink(player),
      " ",
      player.net === null ? h("span.muted", "?") : about(player.net, player.estimate),
    );
  return h(
    "article.panel.stack",
    h(
      ".row",
      h("h2", h("a.subtle", { href: `/recap?id=${night.id}` }, when(night))),
      night.title && h("span.muted", night.title),
      badges(night),
    ),
    night.players.some(({ net }) => net !== null)
      ? h("p.results.column", night.players.map(result))
      : h(
          "p",
          night.players.map((player, at) => [at > 0 && ", ", playerLink(player)]),
        ),
    night.notes.map(remark),
    night.starred.map((hand) => handLink(night.id, hand)),
  );
}

/** @param {Api.PlayerSummary[]} players */
function totals(players) {
  if (!players.length) return null;
  /** @param {Api.PlayerSummary} player */
  const line = (player) =>
    h(
      "li",
      h("span", playerLink(player), h("small.muted", counted(player.nights, "night"))),
      about(player.net, player.estimate),
    );
  const ranked = [...players].sort((a, b) => b.net - a.net);
  return h(
    "section.panel.stack",
    h("h2", "All time"),
    h("ul.plain.lines.column", ranked.map(line)),
  );
}
