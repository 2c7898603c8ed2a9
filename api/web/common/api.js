// The REST API. Paths are given without /api/v1, and the sign-in cookie carries the key.

const PATIENCE_MS = 60_000;

/** A refusal, with the server's own words. Status 0 means that the server was not reached. */
export class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** Takes fetch's options, and `patience` in milliseconds. Gives JSON or text, as was sent. */
export async function request(path, { patience = PATIENCE_MS, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  let response, body;
  try {
    response = await fetch(`/api/v1${path}`, { signal: giveUp.signal, ...options });
    const isJson = response.headers.get("content-type")?.includes("json");
    body = await (isJson ? response.json() : response.text());
  } catch {
    throw new Problem(0, "The server cannot be reached.");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Problem(response.status, body.detail ?? response.statusText);
  return body;
}

export const get = request;

export function post(path, body, key = newKey(), options = {}) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), ...options });
}

/** Every item of a list that is paged by offset. */
export async function all(path) {
  const items = [];
  for (let more = true; more; ) {
    const page = await get(
      `${path}${path.includes("?") ? "&" : "?"}limit=1000&offset=${items.length}`,
    );
    items.push(...page.items);
    more = page.more;
  }
  return items;
}

// crypto.randomUUID is missing on plain http://.
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
