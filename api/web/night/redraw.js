// Keeping what has not changed on the page. Laying it out again is most of what a tap costs.

import { session } from "./session.js";

/** @param {Night.Parts} parts @returns {Element[]} */
export const elements = (parts) =>
  Array.isArray(parts) ? parts.flatMap(elements) : parts ? [parts] : [];

/**
 * Like `fill`, but children that are there already are not touched.
 * @param {HTMLElement} parent @param {...Night.Parts} children
 */
export function arrange(parent, ...children) {
  const wanted = elements(children);
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
  return parent;
}

/** @type {Map<string, {id: string, element: HTMLElement}>} */
const made = new Map();

/**
 * The same element as last time under this name, unless what it `shows` has changed.
 * @param {string} name @param {unknown} shows @param {() => HTMLElement} make
 */
export function kept(name, shows, make) {
  const id = JSON.stringify(shows);
  const last = made.get(name);
  const element = last?.id === id ? last.element : make();
  made.set(name, { id, element });
  return element;
}

/** @type {WeakMap<HTMLElement, string>} */
const painted = new WeakMap();

/**
 * Leaves a part alone unless what it shows has changed, so that a press in progress survives.
 * @param {HTMLElement} part @param {unknown} shows @param {() => Night.Parts} children
 */
export function paint(part, shows, children, force = false) {
  const id = JSON.stringify([shows, session.house.currency]);
  if (force || painted.get(part) !== id) arrange(part, children());
  painted.set(part, id);
}
