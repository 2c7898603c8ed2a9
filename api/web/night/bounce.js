// A tap changes what is on offer, so the second half of a double tap would land on something else.

const BOUNCE = { ms: 400, px: 20 };
let first;

function isBounce({ timeStamp, x, y, target }) {
  if (!first || timeStamp - first.timeStamp >= BOUNCE.ms) return false;
  if (Math.hypot(x - first.x, y - first.y) >= BOUNCE.px) return false;
  if (first.button.contains(document.elementFromPoint(first.x, first.y))) return false;
  // "Unknown" or "Undo" twice is meant. Closing two rounds at once is not.
  const again = target.closest("button")?.textContent === first.label;
  return !again || first.button.matches(".primary");
}

export function ignoreBounce(event) {
  // A click from the keyboard has no `detail`, and no place on the screen.
  if (!event.isTrusted || !event.detail) return;
  if (isBounce(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const { timeStamp, x, y, target } = event;
  const button = target.closest("button");
  first = button && { timeStamp, x, y, button, label: button.textContent };
}
