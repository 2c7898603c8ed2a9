// Choosing files, answering what they leave unsaid, and storing them one after another.

import { all, asProblem, get, post } from "../common/api.js";
import { counted, day, empty, fill, h, toast } from "../common/dom.js";
import { action, ask, said } from "../common/forms.js";
import { live } from "../common/live.js";
import { start } from "../common/nav.js";
import { answersForm, questionPanel } from "./answers.js";
import { foundPanels, lookalikePanel, remarks } from "./found.js";
import { gridEditor } from "./grid.js";
import { isNightFile, previewNight } from "./night-file.js";
import { isHandLog, owedPanel, whoIsWho } from "./online.js";

const MOST_BYTES = 20_000_000;
const PATIENT = { patience: 300_000 };
const AFRESH = { cells: null, totals: null, unbalanced: null };
// Questions that may only mean that the columns were misread.
const OF_THE_LAYOUT = ["cells", "totals", "unbalanced", "player"];

/** @typedef {import("./answers.js").Answers} Answers */
/** @typedef {{name: string, above: Child}} Chosen A file, and what is said of the one before. */

const work = h(".stack.work", { "aria-live": "polite" });
const past = h(".stack");
/** @type {File[]} */
let waiting = [];
// Only the latest request may draw, however slowly an earlier one comes back.
let turn = 0;

start(async (main) => {
  const title = h("h1", "Bring in history");
  if ((await get("/access")).role !== "host") {
    const history = h("a.button", { href: "/history" }, "See the nights");
    return fill(main, title, empty("nights", "Only the host can bring in old nights.", history));
  }
  fill(main, title, chooser(), work, past);
  await drawPast();
  live(drawPast);
});

function chooser() {
  const input = h("input.unseen", {
    type: "file",
    multiple: true,
    onchange: () => {
      take(input.files);
      input.value = "";
    },
  });
  const zone = h(
    "label.drop",
    input,
    h("span.button.primary.big", "Choose files"),
    h(
      "span.stack",
      h(
        "strong",
        "A spreadsheet as you keep it, Poker Now logs and ledgers, or a tablet's saved night",
      ),
      h("span.muted", "CSV, TSV, Excel or ODS. You see what was understood before it is stored."),
    ),
  );
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", name === "dragover");
      if (name === "drop") take(event.dataTransfer?.files);
    });
  }
  return zone;
}

/** @param {FileList | null | undefined} files */
function take(files) {
  if (!files?.length) return;
  waiting = [...files].sort((a, b) => a.name.localeCompare(b.name));
  next();
}

/** @param {...Child} above */
async function next(...above) {
  const file = waiting.shift();
  turn += 1;
  if (!file) return fill(work, above);
  const upload = { name: file.name, above };
  if (/\.phhs?$/i.test(file.name)) {
    return draw(
      upload,
      refusal("This file holds hands. ", h("a", { href: "/hands" }, "Import it under Hands.")),
    );
  }
  if (file.size > MOST_BYTES)
    return draw(upload, refusal("The file is over the limit of 20 MB. Import it in parts."));
  const mine = turn;
  const [content, text] = await Promise.all([base64(file), file.text()]).catch(() => []);
  if (mine !== turn) return;
  if (content === undefined) return draw(upload, refusal("The file cannot be opened."));
  if (isNightFile(text)) await takeNight(upload, text);
  else await preview(upload, content);
}

/** @param {Chosen} upload @param {string} text */
async function takeNight(upload, text) {
  const mine = turn;
  /** @param {Child} panel */
  const ask = (panel) => mine === turn && draw(upload, panel);
  ask(h("p.muted", "Reading…"));
  await previewNight(text, { ask, done: (panel) => mine === turn && next(panel) }).catch((error) =>
    ask(refusal(asProblem(error).message)),
  );
}

/** @param {File} file @returns {Promise<string>} */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^data:(.*base64,)?/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

/** @param {...Child} text */
const refusal = (...text) => h("p.notice", { role: "alert" }, text);

/** @param {Chosen} upload @param {...Child} panels */
function draw(upload, ...panels) {
  const skip = h(
    "button.quiet",
    { onclick: () => next() },
    waiting.length ? "Skip this file" : "Cancel",
  );
  const more = waiting.length
    ? h("span.muted", `${counted(waiting.length, "more file")} waiting`)
    : null;
  fill(work, upload.above, h(".row.spread", h("h2", upload.name), h(".row", more, skip)), panels);
}

/** Reads a sheet again after each answer, until it is stored. @param {Chosen} upload @param {string} content */
async function preview(upload, content) {
  /** @type {Api.Upload} */
  let body = { name: upload.name, content };
  const [head, rest] = [h(".stack.work", h("p.muted", "Reading…")), h(".stack.work")];
  const editor = gridEditor(
    (more) => post("/imports/grid", { ...body, ...more }, undefined, PATIENT),
    // What was said of the figures as they were read before may not hold now.
    (more) => read({ ...AFRESH, ...more }),
  );
  editor.element.hidden = true;
  /** It stays through a refusal, which may be of the very names in it. @type {Child} */
  let who = null;

  /** @param {Answers} more */
  async function answer(more) {
    const outcome = await read(more);
    if (outcome) editor.refresh({ open: outcome === "doubt" });
  }

  /** @param {Answers} more @returns {Promise<"doubt" | "sure" | undefined>} */
  async function read(more) {
    if (!head.isConnected) return;
    const mine = ++turn;
    body = { ...body, ...more };
    // What is shown is no longer what would be stored.
    for (const part of [head, rest]) Object.assign(part, { inert: true, ariaBusy: "true" });
    const got = await post("/imports/preview", body, undefined, PATIENT).catch(asProblem);
    if (mine !== turn) return;
    for (const part of [head, rest]) Object.assign(part, { inert: false, ariaBusy: "false" });
    const { question, found } = got instanceof Error ? {} : got;
    const [first, ...others] = found ? panels(found) : [];
    const asked = question && questionPanel(question, (to) => answer({ [question.field]: to }));
    fill(head, got instanceof Error ? refusal(got.message) : (asked ?? first));
    fill(rest, got instanceof Error ? who : others, answersForm(body, answer));
    if (got instanceof Error) head.scrollIntoView({ block: "nearest" });
    editor.element.hidden = isHandLog(content) || Boolean(found?.online?.length);
    return found || (question && !OF_THE_LAYOUT.includes(question.field)) ? "sure" : "doubt";
  }

  /** @param {Api.SheetImport} found */
  function panels(found) {
    const button = h("button.primary.big", `Import ${counted(found.nights, "night")}`);
    button.addEventListener("click", () => store(body, button));
    const owed = owedPanel(found.read.length, Boolean(body.owed), (owed) => {
      body.owed = owed;
      // A night that is here already is stored again only if this changes it.
      if (found.known || found.read[0].outcome === "replaces") read({});
    });
    /** @param {string} id @param {string} name */
    const rename = (id, name) => {
      body.who = { ...body.who, [id]: name };
    };
    who = whoIsWho(found.online ?? [], rename, () => read({}));
    const hasMoney = found.players.some((player) => player.net) || found.read.length > 1;
    const go = found.nights ? button : h("strong", "Nothing new to import");
    return foundPanels(found, go, [hasMoney && owed, who]);
  }

  draw(upload, head, editor.element, rest);
  await answer({});
}

/** @param {Api.Upload} body @param {HTMLButtonElement} button */
async function store(body, button) {
  const mine = turn;
  button.disabled = true;
  try {
    const done = await post("/imports", body, undefined, PATIENT);
    const imported = h(
      "section.panel.row.spread",
      h("h2", `Imported ${counted(done.nights, "night")} from ${body.name}`),
      h(
        ".row",
        body.owed && h("a.button.primary", { href: "/settle" }, "Settle up"),
        Boolean(done.hands) &&
          h("a.button", { href: `/hands?night=${done.read[0].night}` }, "See the hands"),
        h("a.button", { href: "/history" }, "See the nights"),
        h("a.button", { href: "/report?year=all" }, "See the report"),
      ),
    );
    const alike = done.lookalikes.length ? lookalikePanel(done.lookalikes) : null;
    if (mine === turn) next(imported, alike);
    redrawPast();
  } catch (problem) {
    button.disabled = false;
    toast(said(problem));
  }
}

// Apart from the write before it, which must not be offered again if only this fails.
const redrawPast = () => drawPast().catch((problem) => toast(problem.message));

async function drawPast() {
  const imports = await all("/imports");
  /** @param {Api.PastImport} each */
  const row = (each) =>
    h(
      "tr",
      h("th", { scope: "row" }, each.file),
      h(
        "td",
        each.since === each.until ? day(each.since) : `${day(each.since)} to ${day(each.until)}`,
      ),
      h(
        "td.number",
        each.nights === each.stored ? each.nights : `${each.nights} of ${each.stored}`,
      ),
      h(
        "td.number",
        each.nights
          ? action("button.danger", "Undo", () => confirmUndo(each), {
              "aria-label": `Undo ${each.file}`,
            })
          : h("span.muted", "Undone or replaced"),
      ),
    );
  const head = h("tr", h("th", "File"), h("th", "Dates"), h("th.number", "Nights"), h("td"));
  const table = h("table.past", h("thead", head), h("tbody", imports.map(row)));
  fill(past, imports.length > 0 && h("section.panel.stack", h("h2", "Imported so far"), table));
}

/** @param {Api.PastImport} each */
async function confirmUndo(each) {
  const path = /** @type {const} */ (`/imports/${each.id}/undo`);
  const { withdrawn, restored, changes } = await get(path, PATIENT);
  const back = restored ? `, and brings back ${counted(restored, "night")} from before it` : "";
  const effect = `This takes ${counted(withdrawn, "night")} out of every report${back}.`;
  const told = [
    h("p", effect, " You can import the file again."),
    remarks("section.notice", "What will change", changes),
  ];
  ask(`Undo ${each.file}?`, told, "Undo the import", async () => {
    const undone = await post(path, {}, undefined, PATIENT);
    waiting = [];
    next(h("p.panel", `Withdrew ${counted(undone.withdrawn, "night")} of ${each.file}.`));
    redrawPast();
  });
}
