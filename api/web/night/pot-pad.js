// Any likely pot in two taps: first roughly, and then to the chip.
import { fill, h } from "../common/dom.js";
import { money } from "../common/money.js";
import { session } from "./session.js";
import { takesAmount } from "./typing.js";
import { askAmount, button } from "./widgets.js";

const KEYS = 20;
const FINEST = 5;

/** Less than was `recorded` going in is played down, but taken. @param {(cents: number) => void} onPot */
export function potPad(onPot, recorded = 0) {
  const step = Math.max((session.hand ?? session).house.chip, FINEST);
  const pad = h("fieldset.pot-pad", { "aria-label": "The pot" });
  /** @template T @param {number} count @param {(at: number) => T} key */
  const keys = (count, key) => Array.from({ length: count }, (_, at) => key(at));
  const look = (/** @type {number} */ most) => (most < recorded ? "too-little" : "");

  /** @param {number} from */
  function exactly(from) {
    const key = (/** @type {number} */ at) =>
      button(money(from + at * step), () => onPot(from + at * step), look(from + at * step));
    fill(pad, keys(KEYS, key), button("Back", roughly, "quiet"));
  }

  function roughly() {
    const span = KEYS * step;
    const key = (/** @type {number} */ at) =>
      button(`${money(at * span)}…`, () => exactly(at * span), look((at + 1) * span - step));
    const other = () => askAmount("The pot", onPot, { least: 0 });
    fill(pad, keys(KEYS, key), button("Other", other, "quiet"));
  }

  roughly();
  return takesAmount(pad, onPot);
}
