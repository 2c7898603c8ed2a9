// A player's own page, for a phone: tonight, what is owed, their results and their diary.

import { all, asProblem, get } from "../common/api.js";
import { forget, remember } from "../common/device.js";
import { fill, h, main, toast } from "../common/dom.js";
import { ignoreDoubleTaps } from "../common/double-tap.js";
import { keepDrawn } from "../common/live.js";
import { setCurrency } from "../common/money.js";
import { trouble } from "../common/nav.js";
import { payAtPanel } from "../common/pay-at.js";
import { diary } from "./diary.js";
import { debts, toDo } from "./paying.js";
import { results } from "./results.js";
import { readTonight, tonight } from "./tonight.js";

const TABS = { tonight: "Tonight", money: "Money", results: "Results", diary: "Diary" };
const HANDS = 20;
// Oftener than other pages, since this one says whose turn it is.
const POLL_MS = 1000;

const OUT_OF_REACH =
  "The host’s computer is out of reach, so this may be out of date. Keep this page open, and it will catch up.";

const notice = h("p.notice", { role: "alert", hidden: true });

/** @param {Failure | null} failure */
function report(failure) {
  // The host has taken this phone's key back.
  if (failure?.status === 401) return location.reload();
  const text = failure?.outOfReach ? OUT_OF_REACH : (failure?.message ?? "");
  if (text !== notice.textContent) Object.assign(notice, { textContent: text, hidden: !text });
}

/** @typedef {keyof typeof TABS} Tab */

/** Each tab reads only what it shows. @param {Api.House} house */
async function read(house) {
  const me = await get("/me");
  const playing = await readTonight(me);
  const asked = /** @type {Tab} */ (location.hash.slice(1));
  const tab = asked in TABS ? asked : playing ? "tonight" : "money";
  const path = /** @type {const} */ (`/players/${encodeURIComponent(me.id)}`);
  const [history, games, hands, notes] = await Promise.all([
    tab === "results" || tab === "diary" ? get(`${path}?limit=1000`) : null,
    tab === "results" ? get(`${path}/games`) : null,
    tab === "results" ? get(`/hands?player=${encodeURIComponent(me.name)}&limit=${HANDS}`) : null,
    tab === "diary" ? all("/me/diary") : null,
  ]);
  return { me, house, tab, playing: tab === "tonight" && playing, history, games, hands, notes };
}

/** @param {Awaited<ReturnType<typeof read>>} found @param {HTMLElement} paidAt @param {() => Promise<void>} refresh */
function draw({ me, house, tab, playing, history, games, hands, notes }, paidAt, refresh) {
  const tabs = Object.entries(TABS).map(([id, name]) =>
    h(
      "a",
      { href: `#${id}`, "aria-current": id === tab ? "page" : null },
      name,
      id === "money" && toDo(me) > 0 && h("span.badge", toDo(me)),
    ),
  );
  fill(
    main,
    h("header.felt.greeting", h("h1", me.name), h("a.button.quiet", { href: "/" }, "The club")),
    notice,
    tab === "tonight" && tonight(me, playing || null, house, refresh),
    tab === "money" && [debts(me, refresh), paidAt],
    history && games && hands && results(history, games.items, hands.items),
    history && notes && diary(history, notes, refresh),
    h("nav.foot", { "aria-label": "My page" }, tabs),
  );
}

ignoreDoubleTaps();
try {
  const [{ house }, { id }] = await Promise.all([get("/house"), get("/me")]);
  setCurrency(house.currency);
  remember("plays", true);
  const paidAt = await payAtPanel(id, "me");
  /** @type {() => Promise<void>} */
  const refresh = await keepDrawn(
    async () => (await Promise.all([read(house), paidAt.refresh()]))[0],
    (found) => draw(found, paidAt.element, () => refresh()),
    POLL_MS,
    report,
  );
  addEventListener("hashchange", () =>
    refresh().then(
      () => scrollTo(0, 0),
      (error) => toast(asProblem(error).message),
    ),
  );
} catch (error) {
  const needsKey = asProblem(error).status === 403;
  if (needsKey) forget("plays");
  const how = "This page is a player's own. Scan the code on the host's tablet to get yours.";
  fill(main, trouble(needsKey ? new Error(how) : error));
}
