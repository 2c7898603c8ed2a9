// Asking the server itself. Paths are given without /api/v1, and the sign-in cookie carries the key.

const PATIENCE_MS = 60_000;
const SEAL = "Pokerlog-Seal";
// The host's own phone may hold both keys.
const OWN_PAGE =
  /^\/(me|join)$/.test(location.pathname) || new URLSearchParams(location.search).has("mine");
const AS_PLAYER = OWN_PAGE && { "Pokerlog-As-Player": "1" };
// Nothing answered, or only a proxy whose server is gone.
const OUT_OF_REACH = [0, 502, 503, 504];
// After any other answer, the server has had its last word on a request.
const WORTH_RETRYING = [...OUT_OF_REACH, 401, 403, 408, 429];

/** @typedef {RequestInit & {patience?: number, seal?: string | null}} Options */

/** A refusal, with the server's own words. Status 0 means that the server was not reached. */
export class Problem extends Error {
  /** @param {number} status @param {string} detail @param {Partial<Api.Problem>} more */
  constructor(status, detail, type = "", more = {}) {
    super(detail);
    this.status = status;
    this.kind = type.replace("urn:pokerlog:", "");
    this.rival = more.rival;
    this.mayReplace = more.may_replace;
    this.worthRetrying = WORTH_RETRYING.includes(status) && this.kind !== "forbidden";
    this.outOfReach = OUT_OF_REACH.includes(status);
  }
}

export const unreachable = () => new Problem(0, "The server cannot be reached.");

/** Whatever was caught, as an error. @param {unknown} caught @returns {Failure} */
export const asProblem = (caught) => (caught instanceof Error ? caught : new Error(String(caught)));

/** Whether the latest request found the server out of reach. */
export const reach = { lost: false };

/**
 * How far the ledger had got at this page's first request, and at its latest.
 * @type {{first: string | null, latest: string | null}}
 */
export const seals = { first: null, latest: null };

/** @param {string | null} seal */
function learn(seal) {
  if (!seal || Number.parseInt(seal, 10) < Number.parseInt(seals.latest ?? "0", 10)) return;
  seals.first ??= seal;
  seals.latest = seal;
}

/**
 * Takes fetch's options, `patience` in milliseconds, and the `seal` of an earlier moment if the
 * request was decided then. Gives JSON or text, as was sent.
 * @param {string} path @param {Options} options
 */
export async function askServer(path, { patience = PATIENCE_MS, seal, ...options } = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const headers = { ...AS_PLAYER, ...options.headers, [SEAL]: seal ?? seals.latest ?? "none" };
  const sent = performance.now();
  /** @type {Response} */
  let response;
  let body;
  try {
    response = await fetch(`/api/v1${path}`, { signal: giveUp.signal, ...options, headers });
    const isJson = response.headers.get("content-type")?.includes("json");
    body = await (isJson ? response.json() : response.text());
  } catch {
    // A request that hung says nothing new if a later one has been answered.
    if (sent > answered) reach.lost = true;
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
  answered = Math.max(answered, sent);
  reach.lost = OUT_OF_REACH.includes(response.status);
  learn(response.headers.get(SEAL));
  if (response.ok) return body;
  const { detail = response.statusText, type } = body;
  const problem = new Problem(response.status, detail, type, body);
  // A backup was restored, so nothing that this page shows can be trusted.
  if (problem.kind === "rewound" && !seal) location.reload();
  throw problem;
}

/** When the latest request to be answered was sent. */
let answered = -1;

/** @type {<Path extends string>(path: Path, options?: Options) => Promise<Route.Got<Path>>} */
export const getFromServer = askServer;

/** The options of a write. @param {unknown} body @param {string} key @returns {Options} */
export const writing = (body, key) => ({
  method: "POST",
  headers: { "Content-Type": "application/json", "Idempotency-Key": key },
  body: JSON.stringify(body),
});

/**
 * A path with whichever of these values are set.
 * @template {string} Path
 * @param {Path} path
 * @param {Query} values
 * @returns {Path | `${Path}?${string}`}
 */
export function address(path, values) {
  const set = Object.entries(values).flatMap(([name, value]) =>
    value ? [[name, `${value}`]] : [],
  );
  const query = String(new URLSearchParams(set));
  return query ? `${path}?${query}` : path;
}

// crypto.randomUUID is missing on plain http://.
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
