"""The installed app with the server stopped, and what happens when it is back."""

import shutil
from urllib.parse import urljoin

from playwright.sync_api import expect

from api import pages
from ledger.app import Ledger
from tests.browser.away.conftest import ALL_SENT
from tests.browser.conftest import Site
from tests.browser.tablet.recorder import Recorder
from tests.browser.tablet.test_whole_night import anaconda, baseball, regular_lay
from tests.support import KEY, night_with

COUNTS = {"Ann": "10.80", "Di": "9.60", "Bob": "9.80", "Cy": "9.80"}


def first_half(page):
    page.get_by_role("button", name="New night").tap()
    page.get_by_label("Add names").fill("Ann, Bob, Cy")
    page.get_by_role("button", name="Start the night").tap()
    table = seated(page)
    baseball(table)
    table.tap("Menu", "Add a player")
    page.get_by_label("Name").fill("Di")
    table.tap("Seat", "Between Ann and Bob", "$10")
    anaconda(table)
    table.deal("Secret Squirrel")
    table.cards("5h Ac")


def second_half(page):
    page.get_by_role("link", name="Carry on").tap()
    table = seated(page)
    table.cards("8d Jc")
    table.act("Cy", "Bet $0.25")
    for player in ("Ann", "Di", "Bob"):
        table.act(player, "Fold")
    table.tap("Pay the pot")
    regular_lay(table)
    table.deal("Five-card Draw", "Result")
    table.tap("Bob", "$3…", "$3", "Bank")
    for player, amount in COUNTS.items():
        table.tap(f"Cash out {player}")
        table.key(amount)
        table.tap("Cash out")
    table.tap("Close the night")
    table.expect(".payment").to_have_count(3)
    return sorted(page.locator(".payment").all_text_contents())


def seated(page):
    page.wait_for_url("**/night?id=*")
    page.locator("[data-seat]").first.wait_for(timeout=60_000)
    table = Recorder(page, None)
    table.alone = True
    return table.settle()


def settle_arguments(page, night_address):
    page.goto(night_address.replace("/night?id=", "/replay?hand=1&night="))
    expect(page.locator(".headline")).to_contain_text("five queens", timeout=60_000)
    page.goto(urljoin(night_address, "/who-wins?game=five-draw"))
    for card in ["Kh", "Kd", "Kc", "4s", "2d", "Qh", "Qd", "9c", "5s", "3d"]:
        page.locator(f'[data-card="{card}"]').tap()
    expect(page.locator(".headline")).to_contain_text("Player 1 won", timeout=60_000)


def stored(ledger):
    return [(entry.seq, entry.hand, entry.origin, entry.event) for entry in ledger.events(1)]


def test_a_night_played_with_no_server_comes_home_as_if_played_online(
    traveller, site, ledger, browser, tmp_path
):
    traveller.pack()
    site.stop()
    first_half(traveller.restart())
    page = traveller.restart()
    expect(page.locator(".away")).to_contain_text("4 players · in play")
    payments = second_half(page)
    local_address = page.url
    assert payments == ["Bob pays Ann $0.20", "Cy pays Ann $0.20", "Di pays Ann $0.40"]
    page.get_by_role("button", name="Settle up").tap()
    expect(page.locator(".payments li:not(.paid)")).to_have_count(3, timeout=60_000)
    page.locator(".payments li", has_text="Di").get_by_role("button", name="Paid").tap()
    expect(page.locator(".payments li:not(.paid)")).to_have_count(2)
    settle_arguments(page, local_address)
    assert ledger.nights() == []

    traveller.open()
    expect(page.locator(".away")).to_contain_text("4 players · closed")
    site.start()
    expect(page.locator(".recent")).to_contain_text("Ann +$0.80", timeout=60_000)
    expect(page.locator(".away")).to_have_count(0)
    page.wait_for_function(ALL_SENT)
    page.goto(local_address)
    page.wait_for_url("**/night?id=1")
    page.goto("about:blank")

    with Ledger(tmp_path / "online.db") as online:
        at_home = Site(online)
        at_home.start()
        try:
            page = browser.new_page(viewport=page.viewport_size, has_touch=True)
            page.goto(f"{at_home.url}/?key={KEY}")
            first_half(page)
            page.goto(at_home.url)
            assert second_half(page) == payments
            page.close()
        finally:
            at_home.stop()
        assert stored(ledger) == stored(online)
    nets = {player.name: player.net for player in ledger.report().players}
    assert nets == {"Ann": 80, "Di": -40, "Bob": -20, "Cy": -20}
    assert len({hand.game for hand in ledger.night(1).hands}) == 5
    paid = [(each["from"], each["to"], each["amount"]) for each in ledger.settle(1).paid]
    assert paid == [("Di", "Ann", 40)]
    assert ledger.verify().ok


def test_an_older_app_sends_its_taps_and_updates_only_after_the_night(
    traveller, site, ledger, tmp_path, monkeypatch
):
    night = night_with(ledger, "Ann", "Bob")
    table = Recorder(traveller.pack(), night)
    traveller.open(f"/night?id={night}")
    table.settle()
    site.stop()
    table.patient = False
    table.seat("Ann")
    table.tap("Rebuy $10")
    table.expect(".alerts").to_contain_text("1 tap waiting")
    traveller.context.close()

    monkeypatch.setattr(pages, "WEB", shutil.copytree(pages.WEB, tmp_path / "newer"))
    for name in ("index.html", "night.html"):
        file = pages.WEB / name
        file.write_text(file.read_text().replace("<title>", "<title>Newer "))
    site.start()
    traveller.start()
    page = traveller.open()
    expect(page.locator(".travel")).to_contain_text("A new version will be taken after this night")
    page.wait_for_function(ALL_SENT)
    assert ledger.night(night).bank == 3000

    page = traveller.restart()
    assert not page.title().startswith("Newer")
    assert not traveller.open(f"/night?id={night}").title().startswith("Newer")
    for player in ("Ann", "Bob"):
        ledger.record(night, {"type": "cash_out", "player": player, "amount": 1500})
    ledger.record(night, {"type": "close"})
    expect(traveller.open()).to_have_title("Newer pokerlog", timeout=60_000)
    site.stop()
    assert traveller.open(f"/night?id={night}").title().startswith("Newer")
    assert len(page.evaluate("caches.keys()")) == 2  # The one version, and the note of which.
