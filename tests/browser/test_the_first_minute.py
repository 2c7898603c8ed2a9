"""The front page for a new host and for everyone later, the look round, and the Club's backups."""

import datetime as dt
from pathlib import Path

import pytest
from playwright.sync_api import expect

from api.access import viewer_key
from api.server import look_round
from ledger.store import clock
from tests.support import KEY, night_with


@pytest.mark.usefixtures("on_the_front_page")
def test_a_new_host_looks_round_and_the_real_ledger_stays_empty(page, site, ledger, monkeypatch):
    monkeypatch.setattr("ledger.demo.NIGHTS_A_YEAR", 0)
    demo = site.server.config.app.state.look_round = look_round(ledger, KEY, site.port, lan=False)
    expect(page.get_by_role("link", name="Bring in an old sheet")).to_have_attribute(
        "href", "/import"
    )
    try:
        page.get_by_role("button", name="Look round").tap()
        expect(page.get_by_label("Demo")).to_contain_text("This is a demo.")
        expect(page.get_by_label("The hand in play")).to_contain_text("Follow the Queens")
        expect(page.get_by_label("Still to pay")).to_contain_text("Ann pays Bob$13.50")
        expect(page.get_by_role("button", name="New night")).to_have_count(0)
        page.get_by_role("link", name="Play the hand").tap()
        with page.expect_response(lambda answer: answer.status == 201):
            page.get_by_role("button", name="Fold").first.tap()
        page.go_back()
        page.get_by_role("link", name="Replay an argument").tap()
        expect(page.locator("h1")).to_contain_text("Baseball")
        page.get_by_role("link", name="Back to your own club").tap()
        expect(page.locator("h1")).to_have_text("Shuffle up and deal")
    finally:
        demo.stop()
    assert ledger.verify().events == 0


def test_each_sees_how_things_stand_and_the_host_backs_up(new_page, site, ledger, monkeypatch):
    night = night_with(ledger, "Ann", "Bob", "Cy", date=clock.today())
    for player, amount in {"Ann": 2200, "Bob": 300, "Cy": 500}.items():
        ledger.record(night, {"type": "cash_out", "player": player, "amount": amount})
    ledger.record(night, {"type": "close"})
    ledger.record_for_club({"type": "claim", "player": "Bob", "to": "Ann", "amount": 700})
    later = clock.now() + dt.timedelta(days=40)
    monkeypatch.setattr(clock, "now", lambda: later)

    page = new_page(viewer_key())
    owed = page.get_by_label("Still to pay")
    expect(owed.get_by_role("listitem")).to_have_text(["Bob pays Ann$7", "Cy pays Ann$5"])
    expect(page.get_by_label("Standings").get_by_role("listitem")).to_have_text(
        ["1Ann+$12", "2Cy−$5", "3Bob−$7"]
    )
    expect(page.locator("main").get_by_role("button")).to_have_count(0)

    host = {"Authorization": f"Bearer {KEY}"}
    keys = f"http://127.0.0.1:{site.port}/api/v1/players/Cy/keys"
    page.goto(f"{site.url}/?key={page.request.post(keys, data={}, headers=host).json()['key']}")
    expect(owed.get_by_role("listitem")).to_have_text(["You pay Ann$5"])
    expect(page.locator("main").get_by_role("button")).to_have_count(0)

    page.goto(f"{site.url}/?key={KEY}")
    page.get_by_role("button", name="It arrived").tap()
    expect(owed.get_by_role("listitem")).to_have_text(["Cy pays Ann$5"])
    page.get_by_role("link", name="Back up the ledger").tap()
    backups = page.locator("#backups")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download a copy").tap()
    expect(backups).to_contain_text("to this same computer. It has every night.")

    night_with(ledger, "Ann", "Bob")
    page.get_by_label("A copy to restore").set_input_files(Path(saved.value.path()))
    expect(page.get_by_role("dialog")).to_contain_text("The night of Sat, Mar 14, 2026")
    expect(page.get_by_role("dialog")).to_contain_text("1 phone will be signed out")
    assert len(ledger.nights()) == 2
    page.get_by_role("button", name="Restore it").tap()
    expect(backups).to_contain_text("The copy is restored. The old ledger is kept as")
    assert len(ledger.nights()) == 1
    page.get_by_role("button", name="Check the ledger").tap()
    expect(backups).to_contain_text("All is well.")
