// The bar of links at the top of a page, and the strip under it that marks the demo.

import { recall } from "./device.js";
import { h } from "./dom.js";

const PAGES = {
  "/me": "My page",
  "/": "Play",
  "/history": "History",
  "/hands": "Hands",
  "/who-wins": "Who wins?",
  "/settle": "Settle up",
  "/report": "Report",
  "/club": "Club",
  "/import": "Import",
};

/** Pages with no link of their own, and the one that they come under. @type {Record<string, string>} */
const UNDER = {
  "/recap": "/history",
  "/player": "/history",
  "/replay": "/hands",
  "/year": "/report",
  "/seasons": "/report",
};

/** @param {string} href */
const current = (href) =>
  href === location.pathname ? "page" : href === UNDER[location.pathname] ? "true" : null;

/** @typedef {Api.Access["role"]} Role */

/** @type {Record<string, Role>} */
const ONLY = { "/me": "player", "/import": "host" };

/** The host's own phone may hold a player's key too. */
const hostPlays = () => recall("plays", false);

/** What fits on a phone beside More. @param {Role} role */
const firstFor = (role) => [role === "player" ? "/me" : "/settle", "/", "/history", "/report"];

/** Unless told, as this device was last time. @param {Role} role */
export const links = (role = recall("role", "host")) =>
  Object.entries(PAGES)
    .filter(([href]) => (ONLY[href] ?? role) === role || (href === "/me" && hostPlays()))
    .map(([href, name]) => h("a", { href, "aria-current": current(href) }, name));

/** A wide screen shows every link, and a narrow one keeps some under More. @param {Role} role */
export function siteBar(role = recall("role", "host")) {
  /** @param {HTMLAnchorElement} link */
  const folds = (link) => !firstFor(role).includes(link.pathname);
  const inRow = links(role);
  for (const link of inRow) link.classList.toggle("folds", folds(link));
  const icon = h("img", { src: "/web/favicon.svg", alt: "", width: 28, height: 28 });
  return h(
    "nav.site",
    { "aria-label": "Pages" },
    h("a.brand", { href: "/" }, icon, "pokerlog"),
    inRow,
    h("details.more-pages", h("summary", "More"), h("div", links(role).filter(folds))),
  );
}

/** @param {Event} event */
function closeMore(event) {
  const more = document.querySelector(".more-pages[open]");
  const leaving =
    event instanceof KeyboardEvent
      ? event.key === "Escape"
      : !(event.target instanceof Node && more?.contains(event.target));
  if (leaving) more?.removeAttribute("open");
}

for (const type of ["pointerdown", "keydown", "pagehide"]) addEventListener(type, closeMore);

/** The front page of another port of this computer. @param {number} port */
export const frontPageAt = (port) => `${location.protocol}//${location.hostname}:${port}/`;

/** @param {Api.Access} access */
export const demoStrip = ({ club_port }) =>
  h(
    "aside.demo-strip",
    { "aria-label": "Demo" },
    h("span", h("b", "This is a demo."), " Its nights are made up."),
    club_port ? h("a", { href: frontPageAt(club_port) }, "Back to your own club") : null,
  );
