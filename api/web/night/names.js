// Names that are short, and still tell tonight's players apart.

import { session } from "./session.js";

const FITS = 9;
const ROOMY = 12;

/** @param {string} text */
const letters = (text) => [...text.normalize()];

/**
 * How many letters a name shares with the start of the one most like it.
 * @param {string} name @returns {number}
 */
function partsAt(name) {
  const own = letters(name.toLowerCase());
  const others = session.night.players.filter((seat) => seat.name !== name);
  const shared = others.map((seat) => {
    const theirs = letters(seat.name.toLowerCase());
    const at = own.findIndex((letter, index) => letter !== theirs[index]);
    return at < 0 ? own.length : at;
  });
  return Math.max(0, ...shared);
}

/** @param {string} name */
function cut(name) {
  const all = letters(name);
  if (all.length <= FITS) return name;
  const at = partsAt(name);
  if (at < 5 || at >= all.length) return `${all.slice(0, FITS - 1).join("")}…`;
  const word = all.lastIndexOf(" ", at) + 1;
  const from = word > 0 && at - word < 3 ? word : at;
  const tail = all.slice(from, from + 3).join("");
  return `${all.slice(0, 5).join("").trim()}…${tail.trim()}`;
}

/**
 * Adds a number where two players would still look the same, skipping any that another's ends in.
 * @param {string} name @param {(name: string) => string} shorten @param {number} keep
 */
function distinct(name, shorten, keep) {
  const short = shorten(name);
  const names = session.night.players.map((seat) => seat.name);
  const shorts = names.map(shorten);
  const shared = (/** @type {string} */ text) => shorts.indexOf(text) < shorts.lastIndexOf(text);
  if (!shared(short) || !names.includes(name)) return short;
  const stem = (/** @type {string} */ text) => letters(text).slice(0, keep).join("");
  const numbered = names.filter((_, at) => shared(shorts[at]) && stem(shorts[at]) === stem(short));
  const free = names
    .map((_, at) => `${stem(short)}${at + 1}`)
    .filter((text) => shared(text) || !shorts.includes(text));
  return free[numbered.indexOf(name)];
}

/** At most nine letters: "Chris…Lee" and "Chris…Wal". @param {string} name */
export const shortName = (name) => distinct(name, cut, FITS - 1);

/**
 * Where there is more room: whole or else its long first word, if that fits and begins like no other.
 * @param {string} name
 */
export function roomyName(name) {
  const [first] = name.split(" ");
  const wanted = letters(first).length >= FITS ? [name, first] : [name];
  const fitting = partsAt(name) < 4 && wanted.find((text) => letters(text).length <= ROOMY);
  return fitting || shortName(name);
}

/** @param {string} name */
function initialsOf(name) {
  const all = letters(name);
  const at = partsAt(name);
  const number = at && /\d{1,2}$/.exec(name);
  if (number) return [all[0], ...number[0]].slice(-2).join("");
  const next = at ? all.slice(at).find((letter) => letter !== " ") : "";
  return all[0] + (next ?? "");
}

/** One letter, or two where it is shared: "P2" and "12" for Player 2 and Player 12. @param {string} name */
export const initials = (name) => distinct(name, initialsOf, 1);
