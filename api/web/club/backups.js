// For the host: downloading a copy of the ledger, bringing one back, and checking the ledger.

import { askServer, asProblem, get, newKey, Problem, post } from "../common/api.js";
import { WentBack } from "../common/confirm.js";
import { counted, dateOf, day, fill, h, sheet } from "../common/dom.js";
import { action } from "../common/forms.js";
import { keepDrawn } from "../common/live.js";
import { unreachable, writing } from "../common/server.js";

// Ten years take minutes to check on a slow computer.
const patience = 30 * 60_000;
const MOST_LISTED = 8;
const RESTORED = "pokerlog.restored";

/** @param {Api.Copies} copies */
export function lastCopy({ downloaded, here, nights_since }) {
  if (!downloaded) return "No copy of the ledger has been downloaded yet.";
  const when = dateOf(downloaded);
  const went = here
    ? `A copy was last downloaded on ${when}, to this same computer.`
    : `A copy last left this computer on ${when}.`;
  return `${went} It ${nights_since ? `lacks ${counted(nights_since, "night")}` : "has every night"}.`;
}

/** @param {HTMLElement} section */
export async function backups(section) {
  const status = h("p");
  const outcome = h(".stack", { role: "status" }, justRestored());
  /** @type {string | null} */
  let cannotRestore = null;
  const refresh = await keepDrawn(
    () => get("/copies"),
    (found) => {
      cannotRestore = found.cannot_restore;
      fill(status, h("b", lastCopy(found)));
    },
  );

  /** @param {string} doing @param {() => Promise<Child>} work */
  async function saying(doing, work) {
    fill(outcome, h("p.muted", doing));
    try {
      fill(outcome, await work());
    } catch (error) {
      fill(outcome, !(error instanceof WentBack) && h("p.notice", asProblem(error).message));
    }
  }

  const picker = h("input", { type: "file", hidden: true, "aria-label": "A copy to restore" });
  const choose = h("button", "Restore a copy…");
  choose.onclick = () =>
    cannotRestore ? fill(outcome, h("p.notice", cannotRestore)) : picker.click();
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    choose.disabled = true;
    await saying(`Checking ${file.name}. Nothing changes until you say so.`, () => restore(file));
    choose.disabled = false;
    picker.value = "";
  };
  const copy = () => saying("Making a copy…", () => download().finally(refresh));
  fill(
    section,
    h("h2", "Backups"),
    status,
    h(
      "p.muted",
      "pokerlog backs itself up after each night, but that will not help if this computer is lost. ",
      "Keep a copy somewhere else. It holds everyone’s private notes and unshown cards, so do not share it.",
    ),
    h(
      ".row",
      action("button.primary", "Download a copy", copy),
      choose,
      action("button", "Check the ledger", () => saying("Checking every night…", check)),
      picker,
    ),
    outcome,
  );
}

async function download() {
  const lost = () => Promise.reject(unreachable());
  const answer = await fetch("/api/v1/copies", writing({}, newKey())).catch(lost);
  if (!answer.ok) {
    const { detail = answer.statusText } = await answer.json().catch(() => ({}));
    throw new Problem(answer.status, detail);
  }
  const name = answer.headers.get("content-disposition")?.split('"')[1] ?? "pokerlog.db";
  const href = URL.createObjectURL(await answer.blob().catch(lost));
  // A browser may hold back a download that starts long after the tap, so the link stays.
  const link = h("a", { href, download: name }, name);
  link.click();
  return h(
    "p",
    "Your copy is ",
    link,
    ". Put it on another device, a drive or your cloud storage.",
  );
}

async function check() {
  const { ok, events, seal, problems } = await post("/checks", {}, undefined, { patience });
  if (!ok) return [h("p.loss", h("b", "The ledger has a fault.")), problems.map(notice)];
  return h(
    "p",
    h("b.win", "All is well."),
    ` Its ${events.toLocaleString()} events are whole and in order, and the money adds up. The seal is `,
    h("code", seal),
    ".",
  );
}

/** @param {string} text */
const notice = (text) => h("p.notice", text);

/** @param {File} file */
async function restore(file) {
  const headers = { "Content-Type": "application/octet-stream" };
  /** @type {Api.CheckedCopy} */
  const copy = await askServer("/restores", { method: "POST", headers, body: file, patience });
  await agreedToRestore(file.name, copy);
  // With no seal, so that asking again after a lost answer is not refused for the restore itself.
  const asking = () => post(`/restores/${copy.id}`, {}, undefined, { patience, seal: "none" });
  const { kept } = await asking().catch((error) =>
    asProblem(error).status === 0 ? asking() : Promise.reject(error),
  );
  try {
    sessionStorage.setItem(RESTORED, kept ? ` The old ledger is kept as ${kept}.` : "");
  } catch {
    // Storage is switched off, and the page will show the restored ledger without a word.
  }
  location.hash = "backups";
  location.reload();
  return null;
}

function justRestored() {
  try {
    const kept = sessionStorage.getItem(RESTORED);
    sessionStorage.removeItem(RESTORED);
    return kept !== null && h("p", h("b.win", "The copy is restored."), kept);
  } catch {
    return null;
  }
}

/** @param {string} name @param {Api.CheckedCopy} copy @returns {Promise<void>} */
function agreedToRestore(name, copy) {
  const { nights, latest, related, lost_nights, lost_club_events, withdrawn_nights, phones } = copy;
  const unlisted = lost_nights.length - MOST_LISTED;
  const losses = [
    ...lost_nights
      .slice(0, MOST_LISTED)
      .map(
        ({ date, title, whole }) =>
          `${whole ? "The" : "Later entries in the"} night of ${day(date)}${title ? `, ${title}` : ""}`,
      ),
    unlisted > 0 && counted(unlisted, "more night"),
    withdrawn_nights > 0 &&
      `The withdrawal of ${counted(withdrawn_nights, "night")}, which will count again`,
    lost_club_events > 0 &&
      `${counted(lost_club_events, "change")} to the club’s payments, players, rules or games`,
  ].filter(Boolean);
  return new Promise((resolve, reject) => {
    const yes = () => {
      resolve();
      dialog.close();
    };
    const dialog = sheet(
      "Restore this copy?",
      h(
        "p.restoring",
        h("b", name),
        ` passed its check. It holds ${counted(nights, "night")}${latest ? `, up to ${day(latest)}` : ""}.`,
      ),
      !related && notice("It has nothing in common with this ledger, and may be another club’s."),
      losses.length
        ? h(
            ".pending",
            h("b", "This will be lost:"),
            h(
              "ul",
              losses.map((loss) => h("li", loss)),
            ),
          )
        : h("p", "It has everything that this ledger has, so nothing will be lost."),
      h(
        "p.muted",
        losses.length > 0 && "The present ledger is kept among the backups on this computer. ",
        phones > 0 &&
          `${counted(phones, "phone")} will be signed out, and must scan the code again.`,
      ),
      h(
        ".row.spread",
        h("button.primary", { onclick: () => dialog.close() }, "Go back"),
        h("button.danger", { onclick: yes }, "Restore it"),
      ),
    );
    dialog.addEventListener("close", () => reject(new WentBack()));
  });
}
