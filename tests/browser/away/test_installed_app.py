"""Keeping the app on the host's device, and on no other."""

import socket

import pytest
from playwright.sync_api import expect

from api.access import viewer_key
from tests.browser.tablet.recorder import Recorder
from tests.support import KEY, night_with

_KEPT = """async () => {
  const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(all.map((cache) => cache.keys()))).flat().map(({ url }) => url);
}"""
_WAKE_LOCKS = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  const lock = { released: false, release() { lock.released = true; } };
  return locks.push(lock) && lock;
} } })"""


def test_nights_are_opened_while_the_server_hangs_and_come_home_in_order(traveller, site, ledger):
    night_with(ledger, "Ann", "Bob")
    page = traveller.pack()
    devtools = traveller.context.new_cdp_session(page)
    assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    assert not [url for url in page.evaluate(_KEPT) if "/api/" in url or KEY in url]
    site.stop()

    with socket.create_server(("127.0.0.1", site.port)):  # It listens, and never answers.
        traveller.open().get_by_role("button", name="Same as last time").tap()
        page.wait_for_url("**/night?id=*")
    traveller.open().get_by_role("button", name="New night").tap()
    page.get_by_label("Add names").fill("Ann, Cy")
    page.get_by_role("button", name="Start the night").tap()
    page.wait_for_url("**/night?id=*")
    expect(traveller.open().locator(".away .panel")).to_have_count(2)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a file").first.tap()
    expect(traveller.open("/history").locator(".notices .waiting")).to_have_count(2)
    site.start()

    expect(page.locator(".notices")).to_be_empty()
    seated = [[seat.name for seat in ledger.night(night).players] for night in (2, 3)]
    assert seated == [["Ann", "Bob"], ["Ann", "Cy"]]
    traveller.open("/import").locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.locator(".work")).to_contain_text("Nothing new to import")
    assert len(ledger.nights()) == 3


def test_an_opening_whose_answer_is_lost_is_one_night(traveller, ledger):
    night_with(ledger, "Ann", "Bob")
    page = traveller.pack()
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (path, options) => {
        const answer = await real(path, options);
        if (options?.method === "POST") throw new TypeError("lost");
        return answer;
      };
    }""")

    page.get_by_role("button", name="Same as last time").tap()

    page.wait_for_url("**/night?id=2")
    assert (len(ledger.nights()), ledger.night(2).bank) == (2, 2000)


def test_an_app_with_no_cookie_is_signed_in_by_pasting_and_a_watcher_keeps_nothing(traveller):
    page = traveller.open()
    for pasted in ("wrong", f"{traveller.url}/night?id=1&key={viewer_key()}"):
        page.get_by_label("paste the link").fill(pasted)
        page.keyboard.press("Enter")
        if pasted == "wrong":
            expect(page.locator("main")).to_contain_text("not this table's link")

    expect(page.locator(".hero")).to_be_visible()
    expect(page.locator(".travel")).to_be_hidden()
    assert page.locator("link[rel=manifest]").count() == 0
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert page.evaluate(_KEPT) == []


@pytest.mark.usefixtures("on_the_front_page")
def test_the_front_page_says_the_one_thing_to_do(page, site):
    line = page.locator(".travel")
    expect(line).to_contain_text("Not ready to travel. To play away from the laptop, start it with")

    page.goto(f"http://127.0.0.1:{site.port}/?key={KEY}")
    expect(line).to_have_text("Not ready to travel. Keep pokerlog on this device")
    assert page.evaluate(_KEPT) == []
    line.get_by_role("button").tap()
    expect(line).to_contain_text("has no referee for tablets")


def test_the_screen_stays_on_until_the_night_is_closed(page, site, ledger):
    page.context.add_init_script(_WAKE_LOCKS)
    table = Recorder.seating(page, site, "Ann", "Bob")
    assert page.evaluate("locks.map((lock) => lock.released)") == [False]

    for player in ("Ann", "Bob"):
        ledger.record(table.night, {"type": "cash_out", "player": player, "amount": 1000})
    ledger.record(table.night, {"type": "close"})

    page.wait_for_function("() => locks.every((lock) => lock.released)")
