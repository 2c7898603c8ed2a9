// A tournament's page: the clock, and beside it the players. Its hands are on the table's page.

import { stayAwake } from "../app/awake.js";
import { cashBox } from "../common/cash-box.js";
import { day, fill, h, icon, main } from "../common/dom.js";
import { ignoreDoubleTaps } from "../common/double-tap.js";
import { money } from "../common/money.js";
import { trouble } from "../common/nav.js";
import { hasFunds } from "../money/funds.js";
import { closedDock } from "../night/bank.js";
import { drawAlerts } from "../night/bar.js";
import { follow } from "../night/follow.js";
import { fundsSheet, kitty, readFunds } from "../night/kitty.js";
import { menu } from "../night/menus.js";
import { arrange, kept, paint } from "../night/redraw.js";
import { open, session, tap, watch } from "../night/session.js";
import { undoButton } from "../night/undo.js";
import { button, toggle } from "../night/widgets.js";
import { changeSchedule, changeTerms, mendSheet } from "./changes.js";
import { keepTime, setSound, soundIsOn } from "./chime.js";
import { controls, face, faceShows } from "./clock.js";
import { lateEntry, playerList } from "./players.js";
import { prizesSheet, resultsTable } from "./prizes.js";
import { stillIn, tournament } from "./reading.js";

/** @type {Record<string, string>} */
const ENDINGS = { icm: "A deal by ICM", chips: "A deal by chips", agreed: "A deal" };

const parts = {
  bar: h("header.bar"),
  actions: h(".actions"),
  alerts: h(".alerts", { role: "status" }),
  face: h(".clock-face"),
  controls: h(".controls"),
  side: h("section.field-of-play", { "aria-label": "Players" }),
  entrants: h(".entrants"),
};

const recording = () => !session.viewer && !session.night.closed;

function drawFace() {
  const { paid, players, pool } = tournament();
  if (paid) paint(parts.face, [paid, players, pool], podium);
  else paint(parts.face, [faceShows(), tournament().clock.running, players, pool], face);
}

function draw() {
  const { night } = session;
  const { paid, players, clock } = tournament();
  const wide = main.classList.contains("clock-only");
  main.classList.toggle("over", Boolean(paid));
  paint(parts.bar, [night.id, night.title, night.closed, paid, soundIsOn(), wide], bar);
  drawAlerts(parts.alerts);
  const working = recording() && !paid;
  const state = [working, clock.started, clock.running, clock.levels.length];
  paint(parts.controls, state, () => working && controls());
  const ending = paid && [night.flags, night.players, night.closed && session.seq];
  paint(parts.side, [players, night.closed, ending, hasFunds(kitty())], paid ? results : field);
  drawFace();
  stayAwake(!paid && !night.closed);
  main.dataset.settled = String(session.settled);
}

function bar() {
  const { night, viewer, me } = session;
  const playing = !tournament().paid;
  /** @param {string} label @param {boolean} on @param {() => unknown} flip */
  const flips = (label, on, flip) =>
    toggle(label, on, () => {
      flip();
      draw();
    });
  const wide = main.classList.contains("clock-only");
  return [
    h("button", { "aria-label": "Menu", onclick: menu }, icon("menu")),
    h("h1", h("span.name", night.title ?? `Tournament, ${day(night.date)}`)),
    viewer && !me && h("span.badge", "Watching"),
    arrange(
      parts.actions,
      playing && flips("Chime", soundIsOn(), () => setSound(!soundIsOn())),
      playing && flips("Clock only", wide, () => main.classList.toggle("clock-only")),
      (playing || night.hands.length > 0) &&
        h("a.button", { href: `/night?id=${night.id}&table` }, "Hands"),
      me && h("a.button", { href: "/me" }, "My page"),
      recording() && kept("undo", null, undoButton),
    ),
  ];
}

/** What has not changed stays as it is, so that a press survives the answer to an earlier tap. */
function field() {
  const left = stillIn().length;
  return [
    arrange(parts.entrants, playerList(recording())),
    recording() && kept("chores", [Math.min(left, 2), hasFunds(kitty())], () => chores(left)),
  ];
}

/** @param {number} left */
const chores = (left) =>
  h(
    ".chores",
    left === 1 && button("Pay the prizes", prizesSheet, "primary big"),
    button("Late entry", lateEntry),
    left > 1 && button("Make a deal", prizesSheet),
    h(
      ".thirds",
      button("Blinds", changeSchedule, "quiet"),
      button("Terms", changeTerms, "quiet"),
      button("Mend", mendSheet, "quiet"),
      hasFunds(kitty()) && button("Funds", fundsSheet, "quiet"),
    ),
  );

function podium() {
  const { players, paid, pool } = tournament();
  const winners = players.filter(({ place }) => place === 1).map(({ name }) => name);
  const prizes = pool > 0 && `Prize pool ${money(pool)}`;
  return h(
    ".podium",
    h("p.level", winners.length > 1 ? "Winners" : "Winner"),
    h("h2", new Intl.ListFormat("en-GB").format(winners)),
    h("p.next", [ENDINGS[paid ?? ""], prizes].filter(Boolean).join(" · ")),
  );
}

function results() {
  const { night } = session;
  const { players, history } = tournament();
  const target = history.findLast(({ kind }) => kind === "prizes")?.seq;
  const dock = night.closed && closedDock();
  return [
    h(
      ".stack.outcome",
      night.flags.map(({ text }) => h("p.notice", text)),
      resultsTable(players),
      night.funds.map(({ text }) => h("p", text)),
      cashBox(night),
      dock && [h("h2", dock.title), dock.body],
    ),
    dock && h(".row", dock.tools),
    recording() &&
      h(
        ".chores",
        button("Close the night", () => tap({ type: "close" }), "primary big"),
        button("Take the prizes back", () => tap({ type: "retract", target }), "half"),
        button("Mend", mendSheet),
      ),
  ];
}

ignoreDoubleTaps();
try {
  const id = Number(new URLSearchParams(location.search).get("id"));
  if (!Number.isInteger(id) || id < 1) throw new Error("This address names no tournament.");
  await open(id);
  if (session.night.withdrawn) throw new Error("This night was discarded.");
  if (!session.night.tournament) location.replace(`/night?id=${id}`);
  else {
    const clock = h(
      "section.clock.felt",
      { "aria-label": "The clock" },
      parts.face,
      parts.controls,
    );
    fill(main, parts.bar, clock, parts.side, parts.alerts);
    // Another device may discard it.
    watch(() => (session.night.withdrawn ? location.reload() : draw()));
    draw();
    follow();
    readFunds().then(draw);
    keepTime(drawFace);
  }
} catch (error) {
  main.className = "page";
  fill(main, trouble(error));
}
