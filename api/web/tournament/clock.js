// The clock's face, to be read across the room, and the buttons that work it.

import { counted, h, icon } from "../common/dom.js";
import { chips, money } from "../common/money.js";
import { ordinal } from "../common/ordinal.js";
import { kept } from "../night/redraw.js";
import { session, tap } from "../night/session.js";
import { button } from "../night/widgets.js";
import { changeSchedule } from "./changes.js";
import {
  blinds,
  levelName,
  minutesAndSeconds,
  reading,
  stillIn,
  tapTime,
  tournament,
} from "./reading.js";

/** @param {string} label @param {Child} value @param {Child} [aside] */
const figure = (label, value, aside) =>
  h(".stat", h("span.eyebrow", label), h("strong", value), aside && h("small", aside));

/** All that the face shows. It is drawn again only when this changes. */
export function faceShows() {
  const now = reading();
  return [session.night.seq, session.seq, now?.at, now && Math.ceil(now.left / 1000)];
}

export function face() {
  const { clock, players, average } = tournament();
  const now = reading();
  const later = now ? clock.levels.slice(now.at + 1) : [];
  const next = later.find(({ number }) => number);
  const inForce = now?.level.number ? now.level : next;
  const rest = later.find(({ number }) => !number);
  const state = !clock.started ? "Not started" : !clock.running && "Paused";
  /** @param {Api.LevelView} level */
  const ante = (level) => level.ante > 0 && ` ante ${chips(level.ante)}`;
  const time = now && (later.length || now.left ? minutesAndSeconds(now.left) : "Last level");
  return [
    now &&
      h(
        ".dial",
        { class: state ? "stopped" : now.left <= 60_000 && "nearly" },
        h("p.level", levelName(now.level), state && h("span.state", state)),
        h("p.time", { role: "timer", class: time && time.length > 5 && "long" }, time),
        h("progress", {
          "aria-label": "How much of the level has gone",
          max: now.level.minutes * 60_000,
          value: now.level.minutes * 60_000 - now.left,
        }),
        now.level.number &&
          h(
            "p.blinds",
            {
              style: { "--letters": blinds(now.level).length + (ante(now.level) || "").length / 2 },
            },
            blinds(now.level),
            h("small", ante(now.level)),
          ),
        next && h("p.next", "Next: ", blinds(next), ante(next)),
      ),
    h(
      ".stats",
      figure("Players left", `${stillIn().length} of ${players.length}`),
      average > 0 &&
        figure(
          "Average stack",
          chips(Math.round(average / 100) * 100),
          inForce && counted(Math.round(average / inForce.big), "big blind"),
        ),
      now &&
        rest &&
        figure("Break in", minutesAndSeconds(rest.ends - rest.minutes * 60_000 - now.gone)),
    ),
    prizeList(),
  ];
}

function prizeList() {
  const { prizes, pool, terms } = tournament();
  const listed = pool ? prizes.map((prize, at) => [ordinal(at + 1), money(prize)]) : [];
  if (terms.bounty) listed.push(["Bounty", money(terms.bounty)]);
  return h(
    "p.prize-list",
    listed.map(([name, amount]) => h("span", `${name} `, h("b", amount))),
  );
}

/** @param {Omit<Night.Sent<"clock">, "type">} what */
const work = (what) => tap({ type: "clock", ...what, time: tapTime() });

/** @param {number} by */
function stepLevel(by) {
  const level = (reading()?.at ?? 0) + by + 1;
  if (tournament().clock.levels[level - 1]) work({ action: "go", level });
}

/** @param {number} seconds */
function addTime(seconds) {
  const now = reading();
  if (!now) return;
  const played = Math.max(now.level.minutes * 60 - Math.ceil(now.left / 1000) - seconds, 0);
  work({ action: "go", level: now.at + 1, played: Math.min(played, now.level.minutes * 60) });
}

export function controls() {
  const { started, running, levels } = tournament().clock;
  if (!levels.length) return button("Set the blinds", changeSchedule, "big lead");
  /**
   * Kept, so that a press on one survives the answer to the tap before it.
   * @param {string} name @param {Child} sign @param {() => void} onclick
   */
  const small = (name, sign, onclick) =>
    kept(name, null, () => h("button", { "aria-label": name, onclick }, sign));
  const action = running ? "pause" : started ? "resume" : "start";
  const label = { start: "Start", pause: "Pause", resume: "Resume" }[action];
  return [
    small("Previous level", [icon("back"), h("span", "Level")], () => stepLevel(-1)),
    small("A minute less", "−1:00", () => addTime(-60)),
    button(label, () => work({ action }), "big lead"),
    small("A minute more", "+1:00", () => addTime(60)),
    small("Next level", [h("span", "Level"), icon("next")], () => stepLevel(1)),
  ];
}
