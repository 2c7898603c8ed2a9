// Keeping what has not changed on the page. Laying it out again is most of what a tap costs.

/** Like `fill`, but children that are there already are not touched. */
export function arrange(parent, ...children) {
  const wanted = children.flat(Infinity).filter(Boolean);
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
  return parent;
}

const made = new Map();

/** The same element as last time under this name, unless what it `shows` has changed. */
export function kept(name, shows, make) {
  const id = JSON.stringify(shows);
  if (made.get(name)?.id !== id) made.set(name, { id, element: make() });
  return made.get(name).element;
}
