"""In a browser: a tap drawn on a slow tablet, and what a second visit fetches."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from statistics import median, quantiles

import httpx
from playwright.sync_api import CDPSession, Page, sync_playwright

from ledger.rules.simulator import example_players
from ledger.values.cards import DECK
from scripts.benchmarks.bench import KEY, POKERLOG, Bench, Row, missed
from scripts.chromium import chromium

PLAYERS = 8
FOLLOWERS = 10
SLOWDOWN = 4
STREETS = 4
APART_MS = 250
PRESS_SECONDS = 0.06
SETTLE_SECONDS = 0.3
_TIMES = "{:.0f} ms, 95th percentile {:.0f}"

# From the finger lifting to the end of the first frame in which the table shows the tap,
# and of the first in which the dock takes the next tap.
_STOPWATCH = """() => {
  const [table, dock] = [".table", ".dock"].map((part) => document.querySelector(part));
  const until = (since, part, holds) => new Promise((resolve) => {
    const painted = new MessageChannel();
    painted.port1.onmessage = () => resolve(performance.now() - since);
    const watcher = new MutationObserver(() => {
      if (!holds()) return;
      watcher.disconnect();
      requestAnimationFrame(() => painted.port2.postMessage(null));
    });
    watcher.observe(part, { childList: true, subtree: true });
  });
  let before;
  addEventListener("pointerdown", () => { before = table.textContent; }, true);
  addEventListener("pointerup", ({ timeStamp }) => {
    window.drawn = Promise.all([
      until(timeStamp, table, () => table.textContent !== before),
      until(timeStamp, dock, () => dock.getAttribute("aria-disabled") === "false"),
    ]);
  }, true);
}"""
_STARTED = """async () =>
  (await import(new URL("../common/referee.js", document.scripts[0].src))).startReferee()"""
_FILES = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => name.includes("/web/")).map(({ transferSize }) => transferSize)"""


def taps(bench: Bench) -> Iterator[Row]:
    """Times each card and bet of four streets of stud."""
    with _at_a_table(bench, FOLLOWERS) as page:
        page.evaluate(_STARTED)
        page.evaluate(_STOPWATCH)
        device = page.context.new_cdp_session(page)
        device.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        deck, controls = iter(DECK), []
        for _ in range(STREETS):
            controls += [f'[data-card="{next(deck)}"]' for _ in range(PLAYERS)]
            controls += [".lane.turn .priced", '.lane.turn [data-type="call"]', ".close-round"]
        times = [_timed(page, device, selector) for selector in controls]
    (usual, slow), answered = map(_usual_and_slow, zip(*times, strict=True))
    yield Row(
        "a tap drawn, 4× CPU throttle, 10 followers",
        _TIMES.format(usual, slow),
        target=f"within 50 ms and 100{missed(usual <= 50 and slow <= 100)}",
    )
    yield Row("the referee's answer to it drawn", _TIMES.format(*answered))


def _usual_and_slow(times: Sequence[float]) -> tuple[float, float]:
    return median(times), quantiles(times, n=20, method="inclusive")[-1]


def second_visit(bench: Bench) -> Iterator[Row]:
    with _at_a_table(bench, followers=0) as page:
        again = page.context.new_page()
        again.goto(page.url)
        again.wait_for_selector(".card-grid")
        sizes = again.evaluate(_FILES)
    fetched = sum(size > 0 for size in sizes)
    work = "scripts and styles fetched on a second visit"
    yield Row(work, f"{fetched} of {len(sizes)}", target=f"none{missed(not fetched)}")


@contextmanager
def _at_a_table(bench: Bench, followers: int) -> Iterator[Page]:
    command = [POKERLOG, "serve", "--port", "0", "--db", str(bench.scratch / "table.db")]
    signed = {"Authorization": f"Bearer {KEY}"}
    with ExitStack() as opened:
        url = opened.enter_context(bench.serving(command)).url
        api = opened.enter_context(
            httpx.Client(base_url=f"{url}/api/v1", headers=signed, trust_env=False, timeout=30)
        )
        night = api.post("/nights", json={"simulated": True}).raise_for_status().json()["id"]
        seats = [{"type": "buy_in", "player": p, "amount": 2000} for p in example_players(PLAYERS)]
        for event in [*seats, {"type": "start", "game": "six-stud"}]:
            api.post(f"/nights/{night}/events", json=event).raise_for_status()
        for _ in range(followers):
            opened.enter_context(api.stream("GET", f"/nights/{night}/live")).raise_for_status()

        browser = opened.enter_context(sync_playwright()).chromium.launch(
            executable_path=chromium(), args=["--no-proxy-server"]
        )
        opened.callback(browser.close)
        context = browser.new_context(viewport={"width": 1024, "height": 768}, has_touch=True)
        page = context.new_page()
        page.goto(f"{url}/night?id={night}&key={KEY}")
        page.wait_for_selector(".card-grid")
        yield page


def _timed(page: Page, device: CDPSession, selector: str) -> list[float]:
    # Not the locator's own tap, whose checks would still be running in the page.
    box = page.locator(f'[data-settled="true"] {selector}').first.bounding_box()
    assert box
    page.wait_for_timeout(APART_MS)
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    time.sleep(PRESS_SECONDS)
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    # Asking the page at once would itself be work for it to do in the middle of the tap.
    time.sleep(SETTLE_SECONDS)
    return list(map(float, page.evaluate("() => window.drawn")))
