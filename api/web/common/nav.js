// What every page starts with: the bar of links, the house's currency, and a place for errors.

import { holdVersion } from "../app/versions.js";
import { asProblem, get, Problem } from "./api.js";
import { recall, remember } from "./device.js";
import { fill, h, main } from "./dom.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { setCurrency } from "./money.js";
import { signIn } from "./sign-in.js";
import { demoStrip, siteBar } from "./site-bar.js";
import { sendWaiting } from "./waiting.js";

const MOMENT_MS = 500;

holdVersion();

/**
 * Adds the bar, then calls `draw(main, house)`. If that fails, the page says why.
 * @param {(main: HTMLElement, house: Api.HouseRules["house"]) => unknown} draw
 */
export async function start(draw) {
  ignoreDoubleTaps();
  const bar = siteBar();
  document.body.prepend(bar);
  const notices = h(".notices", { role: "status" });
  main.after(notices);
  try {
    // Most often the taps are in at once. If not, the page is drawn and catches up with them.
    await Promise.race([sendWaiting(notices), new Promise((go) => setTimeout(go, MOMENT_MS))]);
    const [{ house }, access] = await Promise.all([get("/house"), get("/access")]);
    const { role } = access;
    if (access.demo) bar.after(demoStrip(access));
    if (role !== recall("role", /** @type {string} */ ("host"))) bar.replaceWith(siteBar(role));
    remember("role", role);
    setCurrency(house.currency ?? "$");
    await draw(main, house);
  } catch (error) {
    fill(main, trouble(error));
    if (!(error instanceof Problem)) throw error;
  }
}

/** @param {unknown} error */
export function trouble(error) {
  const { status, message, outOfReach } = asProblem(error);
  if (status === 401) return signIn();
  const wayOut =
    location.pathname !== "/" && h(".row", h("a.button", { href: "/" }, "Go to the front page"));
  return h(
    "section.panel.stack",
    { role: "alert" },
    h("h1", outOfReach ? "This page needs the host’s computer" : "That did not work"),
    h("p", message, outOfReach && " Open the page again once it is back in reach."),
    wayOut,
  );
}
