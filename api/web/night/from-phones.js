// What players' phones are waiting for, each as one tap on the host's tablet.

import { isInviting, letIn, takeBack, watchPhones } from "../club/phones.js";
import { h } from "../common/dom.js";
import { action } from "../common/forms.js";
import { money } from "../common/money.js";
import { shortName } from "./names.js";
import { redraw, session, tap } from "./session.js";
import { liveSheet } from "./widgets.js";

/** @type {Api.Phone[]} */
let knocking = [];
let look = async () => {};

export function listenForKnocks() {
  ({ look } = watchPhones(isInviting, ({ items }) => {
    knocking = items.filter(({ standing }) => standing === "waiting");
    redraw();
  }));
}

/** @param {string} text @param {() => unknown} yes @param {() => unknown} no @param {string} id */
const request = (text, yes, no, id) =>
  h(
    ".request",
    { "data-id": id },
    action("button.primary", text, yes),
    action("button", "No", no, { "aria-label": `No: ${text.replace(": OK", "")}` }),
  );

/** An answer that is still on its way counts, or it could be given twice. @param {Api.AskView} asked */
const isAnswered = ({ seq, wants, player }) =>
  session.unshown
    .flatMap(({ events }) => /** @type {Night.Fields[]} */ (events))
    .some(
      (event) =>
        event.target === seq || ([wants, "enter"].includes(event.type) && event.player === player),
    );

/** @param {Api.AskView} asked */
function asking({ seq, wants, player, amount }) {
  const { tournament } = session.night;
  const kind = tournament?.players.some(({ name }) => name === player) ? "rebuy" : "entry";
  const what = tournament
    ? `asks for ${kind === "rebuy" ? "a rebuy" : "an entry"}`
    : `${wants === "buy_in" ? "asks for" : "counts"} ${money(amount)}`;
  return request(
    `${shortName(player)} ${what}: OK`,
    () => tap(tournament ? { type: "enter", kind, player } : { type: wants, player, amount }),
    () => tap({ type: "retract", target: seq }),
    `${seq}`,
  );
}

/** @param {Api.Phone} phone */
const knock = (phone) =>
  request(
    `Let in ${shortName(phone.player)}’s phone (${phone.mark})`,
    () => letIn(phone).finally(look),
    () => takeBack(phone).finally(look),
    phone.id,
  );

const requests = () => [
  ...session.night.asks.filter((each) => !isAnswered(each)).map(asking),
  ...knocking.map(knock),
];

function everyRequest() {
  liveSheet("From the phones", (dialog) => {
    const waiting = requests();
    if (!waiting.length) dialog.close();
    return waiting;
  });
}

/** The rest are a tap away, so that a tableful of counts cannot crowd trouble off the strip. */
export function firstRequest() {
  const [first, ...rest] = session.viewer ? [] : requests();
  const more = { onclick: everyRequest, "aria-label": `${rest.length} more from the phones` };
  return [first, rest.length > 0 && h("button.more-requests", more, `+${rest.length}`)];
}
