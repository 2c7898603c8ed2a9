"""Another page on the same device, and text that would like to be a page."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from api.pages import WEB
from tests.support import KEY, night_with

TRY_EVERYTHING = """async (site) => {
  const api = `${site}/api/v1/nights`;
  const headers = { "Content-Type": "application/json" };
  const worked = (attempt) => attempt.then(() => true, () => false);
  const ask = (options) => worked(fetch(api, { credentials: "include", ...options }));
  const frame = document.body.appendChild(document.createElement("iframe"));
  await new Promise((onload) => Object.assign(frame, { onload, src: `${site}/history` }));
  await ask({ method: "POST", mode: "no-cors", body: "{}" });
  return {
    read: await ask({}),
    embed: await ask({ mode: "no-cors" }),
    write: await ask({ method: "POST", headers, body: "{}" }),
    cookie: document.cookie,
  };
}"""


@pytest.fixture
def neighbour():
    """The same host on another port, to which browsers do send a same-site cookie."""

    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>next door")

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://table.test:{server.server_port}"
        server.shutdown()


@pytest.mark.usefixtures("on_the_front_page")
def test_another_page_can_neither_read_nor_write_nor_frame(site, page, ledger, neighbour):
    assert KEY not in page.url
    page.goto(neighbour)

    managed = page.evaluate(TRY_EVERYTHING, site.url)

    assert managed == {"read": False, "embed": False, "write": False, "cookie": ""}
    assert page.frames[1].locator("main").count() == 0
    assert ledger.nights() == []


def test_names_and_notes_stay_text_on_every_page(site, page, ledger):
    name = "<img src=x id=planted>"
    night = night_with(ledger, name, "Bob")
    for event in (
        {"type": "start", "game": "five-draw", "depth": "result"},
        {"type": "award", "winners": [name], "pot": 100},
        {"type": "note", "text": name, "hand": 1},
        {"type": "cash_out", "player": name, "amount": 1500},
        {"type": "cash_out", "player": "Bob", "amount": 500},
    ):
        ledger.record(night, event)
    queries = {"player": f"id={ledger.roster.id(name)}", "report": "year=2026"}
    blocked = []
    page.on("console", lambda line: "Content Security" in line.text and blocked.append(line.text))

    for stem in sorted(path.stem for path in WEB.glob("*.html")):
        page.goto(f"{site.url}/{stem}?{queries.get(stem, 'id=1&night=1&hand=1')}")
        expect(page.locator("main > *").first).to_be_attached()
        if stem == "night":  # A seat has room for only the start of a name.
            page.get_by_role("button", name="Bank", exact=True).tap()
        if stem in ("night", "recap", "player", "report", "replay", "settle", "club"):
            expect(page.locator("body")).to_contain_text(name)
        assert page.locator("#planted").count() == 0, stem

    assert blocked == []
