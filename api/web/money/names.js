// Changing a player: their names, merges, and where their counter starts.

import { all, post } from "../common/api.js";
import { field, h, toast } from "../common/dom.js";
import { action, ask, choice } from "./parts.js";

export function names(player, refresh) {
  async function store(event, send = post) {
    await send("/club/events", event);
    await refresh();
  }
  function naming(type, title, hint) {
    const name = h("input", { required: true, maxlength: 80 });
    const save = (send) => store({ type, player: player.name, name: name.value }, send);
    return h(
      "button",
      { onclick: () => ask(title, field("Name", name, hint), "Save", save) },
      title,
    );
  }
  function afresh() {
    const date = h("input", { type: "date", value: player.counter?.since });
    const hint =
      "Earlier nights stay in the history and the reports. Leave it empty to count them all.";
    ask("Start the counter afresh", field("Count from", date, hint), "Save", (send) =>
      store({ type: "fresh_start", player: player.name, date: date.value || null }, send),
    );
  }
  return h(
    "section.panel.stack",
    h("h2", "Names and counter"),
    h(
      ".row",
      naming("rename", "Rename", "The old name still finds them."),
      naming("alias", "Add another name", "Such as the one in an old spreadsheet."),
      action("button", "Merge someone in", () => merge(player, refresh)),
      player.merged.map((name) =>
        action("button", `Un-merge ${name}`, () => store({ type: "unmerge", name })),
      ),
      h("button", { onclick: afresh }, "Start the counter afresh"),
    ),
  );
}

export async function merge(player, refresh, suggested) {
  const others = (await all("/players?everyone=true")).filter(({ id }) => id !== player.id);
  if (!others.length) return toast("There is nobody else to merge.");
  const who = choice(
    others.map(({ name }) => [name, name]),
    { value: others.find(({ id }) => id === suggested)?.name },
  );
  const hint = `Their nights and debts become ${player.name}’s. You can un-merge them later.`;
  ask(`Merge into ${player.name}`, field("The same person", who, hint), "Merge", async (send) => {
    await send("/club/events", { type: "merge", player: who.value, to: player.name });
    await refresh();
  });
}
