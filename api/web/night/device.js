// What this device remembers. It is read afresh each time, since another tab may have written.

const unsaved = new Map();

export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`pokerlog.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`pokerlog.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** False if storage is full or switched off, so that a reload would lose this. */
export const isKept = (name) => !unsaved.has(name);
