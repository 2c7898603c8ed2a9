// Finding a hand, pasting one, and bringing in a PHH file.

import { all, asProblem, get, post } from "../common/api.js";
import { counted, day, empty, field, fill, h, icon, sheet } from "../common/dom.js";
import { foldedFilters, said } from "../common/forms.js";
import { aligned, chips, money, parseMoney, typed } from "../common/money.js";
import { start } from "../common/nav.js";

const PAGE = 50;
const POTS = ["min_pot", "max_pot"];

/** @param {Api.FoundHand} hand */
function found(hand) {
  const won = hand.winners.join(", ");
  // An imported pot is in its file's own units.
  const size = hand.imported ? (hand.pot / 100).toLocaleString("en") : money(hand.pot);
  const pot = hand.tournament ? `${chips(hand.pot)} chips` : size;
  const badges = [hand.simulated && "Simulated", hand.imported && "Imported"];
  return h(
    "a.found",
    { href: `/replay?night=${hand.night}&hand=${hand.hand}` },
    h(
      "span",
      h("strong", hand.name),
      hand.starred && [" ", icon("starred", { role: "img", "aria-label": "starred" })],
      badges.filter(Boolean).map((badge) => [" ", h("span.badge", badge)]),
    ),
    h(
      "small.muted.when",
      `${day(hand.date)} · hand ${hand.hand} · ${counted(hand.players.length, "player")}`,
    ),
    h("span.won", hand.void ? "Void" : won ? `Won by ${won}` : "Pot carried"),
    hand.uncounted
      ? h("small.number.muted", "not counted")
      : h("strong.number", !hand.void && aligned(hand.pot, pot)),
  );
}

/** @param {Named[]} players @param {Named[]} games @param {() => void} onChange */
function filters(players, games, onChange) {
  const given = new URLSearchParams(location.search);
  /** @param {string} name @param {string} any @param {string[][]} options */
  const select = (name, any, options) => {
    const value = given.get(name) ?? "";
    const listed = !value || options.some(([id]) => id === value);
    const each = [["", any], ...options, ...(listed ? [] : [[value, value]])];
    return h(
      "select",
      { name, value },
      each.map(([id, label]) => h("option", { value: id }, label)),
    );
  };
  /** @param {string} name */
  const date = (name) => h("input", { name, type: "date", value: given.get(name) });
  /** @param {string} name */
  const pot = (name) =>
    h("input", {
      name,
      inputmode: "decimal",
      value: given.has(name) ? typed(Number(given.get(name))) : "",
    });
  /** @param {Named[]} items */
  const named = (items) =>
    items.map(({ id, name }) => [id, name]).sort((a, b) => a[1].localeCompare(b[1]));
  /** @param {string} name @param {string | null} value @param {string} label */
  const tick = (name, value, label) =>
    h("label.tick", h("input", { name, value, type: "checkbox", checked: given.has(name) }), label);
  return h(
    "form.filters",
    { onchange: onChange, onsubmit: (event) => event.preventDefault(), role: "search" },
    field("Player", select("player", "Anyone", named(players))),
    field("Game", select("game", "Any game", named(games))),
    field("From", date("from")),
    field("To", date("to")),
    field("Pot at least", pot("min_pot")),
    field("Pot at most", pot("max_pot")),
    field("Order", select("order", "Latest first", [["biggest", "Biggest pot first"]])),
    h(
      ".ticks",
      tick("starred", "true", "Starred only"),
      given.get("imported") === "true"
        ? tick("imported", "true", "PHH files only")
        : tick("imported", "false", "Leave out PHH files"),
      given.has("night") && tick("night", given.get("night"), `Night ${given.get("night")} only`),
    ),
  );
}

/** @param {HTMLFormElement} form */
function asked(form) {
  const query = new URLSearchParams();
  for (const [name, text] of new FormData(form)) {
    const value = POTS.includes(name) && text ? parseMoney(`${text}`) : text;
    if (value === null) throw new Error(`“${text}” is not an amount.`);
    if (value !== "") query.set(name, `${value}`);
  }
  return query;
}

function paste() {
  const box = h("textarea.written", { rows: 14, spellcheck: "false", autocapitalize: "off" });
  const fault = h("p.notice", { role: "alert", hidden: true });
  const replay = () =>
    post("/replays", { text: box.value }).then(
      () => location.assign(`/replay#${new URLSearchParams({ text: box.value })}`),
      (error) => Object.assign(fill(fault, error.message), { hidden: false }),
    );
  sheet(
    "Paste a hand",
    field("The hand, as copied from a replay or in PHH", box, "Nothing is stored."),
    fault,
    h("button.primary", { onclick: replay }, "Replay"),
  );
  box.focus();
}

/**
 * The list is by date, so old hands arrive far down it.
 * @param {number[]} nights
 */
const shelf = (nights) => `/hands?${nights.length > 1 ? "imported=true" : `night=${nights[0]}`}`;

/** @param {HTMLElement} report @param {() => void} onStored */
function importButton(report, onStored) {
  const onchange = async () => {
    const lines = [];
    for (const file of picker.files ?? []) {
      fill(report, h("p.notice", `Reading ${file.name}…`));
      const sent = { name: file.name, text: await file.text() };
      const outcome = await post("/hand-files", sent, undefined, { patience: 600_000 }).then(
        ({ nights }) =>
          nights.length
            ? ["stored. Its hands are in no report. ", h("a", { href: shelf(nights) }, "See them")]
            : "was here already.",
        (error) => `${error.status === 0 ? "had no answer" : "was not stored"}. ${said(error)}`,
      );
      lines.push(h("p.notice", `${file.name} `, outcome));
    }
    picker.value = "";
    fill(report, lines);
    onStored();
  };
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange });
  return [picker, h("button", { onclick: () => picker.click() }, "Import PHH")];
}

start(async (main) => {
  const [players, games, { role }] = await Promise.all([
    all("/players"),
    all("/games"),
    get("/access"),
  ]);
  const list = h(".found-hands.panel.column");
  const foot = h("div", { role: "status" });
  const report = h(".stack.report", { role: "status" });
  const form = filters(players, games, () => search());
  const filtering = foldedFilters(form, Boolean(location.search));
  let latest = 0;

  async function search(offset = 0) {
    const mine = ++latest;
    try {
      const query = asked(form);
      history.replaceState(null, "", `/hands?${query}`.replace(/\?$/, ""));
      const { items, more } = await get(`/hands?${query}&offset=${offset}&limit=${PAGE}`);
      if (mine !== latest) return;
      fill(list, offset ? [...list.children] : [], items.map(found));
      filtering.hidden = !String(query) && !list.children.length;
      const none = String(query)
        ? "No hand fits all of that."
        : "Hands appear here once they are paid, or come in with a Poker Now log.";
      const further = h("button", { onclick: () => search(offset + PAGE) }, "More");
      const ofAFile = role === "host" && query.has("night") && items[0]?.imported;
      fill(
        foot,
        more ? further : !list.children.length && empty("cards", none),
        ofAFile && h("p", h("a", { href: `/recap?id=${items[0].night}` }, "Withdraw these hands…")),
      );
    } catch (error) {
      fill(list);
      fill(foot, h("p.notice", asProblem(error).message));
    }
  }

  fill(
    main,
    h(
      "header.row.spread",
      h("h1", "Hands"),
      h(
        ".row",
        h("button", { onclick: paste }, "Paste a hand"),
        role === "host" && importButton(report, search),
      ),
    ),
    report,
    filtering,
    list,
    foot,
  );
  await search();
});
