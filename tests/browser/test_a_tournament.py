"""A tournament from its opening to the report."""

import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pokerkit import calculate_icm

from api.access import viewer_key
from tests.browser.tablet.recorder import Recorder
from tests.support import KEY
from tests.tournaments import Played

LONG = "Maximiliana Featherstonehaugh-Cholmondeley"
PHONE = {"width": 390, "height": 844}
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
"""


def press(page, *names):
    """By the keyboard, which the guard against double taps leaves alone."""
    for name in names:
        within = page.locator("dialog[open]").last if page.locator("dialog[open]").count() else page
        button = within.get_by_role("button", name=name, exact=True)
        expect(button).to_be_enabled()
        button.press("Enter")


def pick(page, player):
    page.locator(f'[data-player="{player}"]').press("Enter")


def open_one(page, players, terms):
    page.get_by_role("button", name="New night").press("Enter")
    page.get_by_label("Add names").fill(players)
    press(page, "Make it a tournament…")
    for label, value in terms.items():
        page.get_by_label(label, exact=True).fill(value)
    expect(page.locator("dialog summary")).to_contain_text("25 / 50, up every 15 minutes")
    press(page, "Open the tournament")
    expect(page.get_by_role("timer")).to_have_text("15:00")


def seconds(page):
    minutes, rest = page.get_by_role("timer").inner_text().split(":")
    return int(minutes) * 60 + int(rest)


@pytest.mark.usefixtures("on_the_front_page")
def test_a_rebuy_and_a_three_way_deal_reconcile_in_the_report(page, new_page, site, ledger):
    page.add_init_script(COUNT_NOTES)
    terms = {"Entry": "20", "Bounty, on top": "5", "Rebuy": "20", "Prizes, in %": "50/30/20"}
    open_one(page, f"Ann, Bob, Cy, {LONG}", terms)
    press(page, "Late entry")
    page.get_by_label("Name").fill("Ed")
    press(page, "Enter", "Blinds")
    page.get_by_label("Ante").nth(1).fill("25")
    press(page, "Save", "Start", "Next level")
    expect(page.locator(".blinds")).to_have_text("50 / 100 ante 25")
    page.wait_for_function("() => window.notes >= 4")

    # A phone whose own clock is an hour fast shows what the tablet does.
    phone = new_page(viewer_key(), viewport=PHONE)
    phone.clock.install(time=time.time() + 3600)
    phone.goto(f"{site.url}/night?id=1")
    expect(phone.locator(".blinds")).to_have_text("50 / 100 ante 25")
    expect(phone.locator(".controls button, button.entrant")).to_have_count(0)
    press(page, "Pause")
    expect(phone.locator(".state")).to_have_text("Paused")
    page.reload()
    expect(page.locator(".state")).to_have_text("Paused")
    assert 13 * 60 < seconds(page) == seconds(phone) <= 15 * 60
    phone.close()

    page.get_by_role("link", name="Hands").press("Enter")
    table = Recorder(page, 1).settle()
    table.deal("Texas Hold'em")
    expect(page.locator(".figure.pot strong")).to_have_text("275")
    expect(page.locator("main")).not_to_contain_text("$")
    press(page, "Misdeal", "Return the antes")
    page.locator('[data-seat="Ed"]').press("Enter")
    press(page, "Knock out", "Ann")
    expect(page.locator("[data-seat]")).to_have_count(4)
    page.get_by_role("link", name="clock").press("Enter")

    pick(page, "Ed")
    press(page, "Rebuy $25")
    expect(page.locator(".prize-list")).to_have_text("1st $602nd $363rd $24Bounty $5")
    pick(page, "Cy")
    press(page, "Bob")
    expect(page.locator(".entrant.out")).to_have_count(1)
    press(page, "Undo")
    expect(page.locator(".entrant.out")).to_have_count(0)
    pick(page, "Ed")
    press(page, "Several out, or a split pot…")
    page.get_by_role("group", name="Out").get_by_role("button", name=LONG).press("Enter")
    page.get_by_role("group", name="Won").get_by_role("button", name="Bob").press("Enter")
    press(page, "Knock out")
    expect(page.locator(".entrant.out b")).to_have_text(["4th", "5th"])
    expect(page.locator(".stats")).to_contain_text("3 of 5")
    expect(page.locator(".stats")).to_contain_text("10,000")
    assert Axe().run(page).response["violations"] == []
    press(page, "Mend", f"{LONG} is knocked out by Bob", "Someone else went out", "Ed")
    expect(page.locator('[data-player="Ed"] b')).to_have_text("4th")

    keys = f"http://127.0.0.1:{site.port}/api/v1/players/Ed/keys"
    own = page.request.post(keys, data={}, headers={"Authorization": f"Bearer {KEY}"})
    phone = new_page(own.json()["key"], viewport=PHONE)
    phone.goto(f"{site.url}/me")
    expect(phone.locator("main")).to_contain_text("You are out3 of 5 are left.")

    press(page, "Make a deal")
    stacks = {"Ann": 15_000, "Bob": 9_000, "Cy": 6_000}
    for player, chips in stacks.items():
        page.get_by_label(f"{player}'s chips").fill(str(chips))
    prizes = [round(cents) for cents in calculate_icm([6000, 3600, 2400], stacks.values())]
    expect(page.locator(".finish")).to_contain_text(f"${prizes[0] / 100:.2f}")
    assert ledger.night(1).tournament.paid is None
    press(page, "Pay these prizes")
    press(page, "Close the night")
    expect(page.locator(".payment").first).to_be_visible()

    bounties = {"Ann": 1000, "Bob": 1500, "Cy": 500}
    nets = {p: prize + bounties[p] - 2500 for p, prize in zip(stacks, prizes, strict=True)}
    report = ledger.report()
    assert {each.name: each.net for each in report.players} == nets | {LONG: -2500, "Ed": -5000}
    assert (report.reconciliation.remainder, report.reconciliation.items) == (0, [])
    assert (report.hands.biggest_pots, ledger.verify().problems) == ([], [])
    page.goto(f"{site.url}/report")
    expect(page.locator("main")).to_contain_text(f"+${nets['Ann'] / 100:.2f}")


@pytest.mark.usefixtures("on_the_front_page")
def test_a_button_is_not_drawn_afresh_when_another_tap_is_answered(page):
    open_one(page, "Ann, Bob, Cy", {"Entry": "20"})
    names = ("Next level", "A minute more", "Blinds", "Ann")
    before = [page.get_by_role("button", name=name, exact=True).element_handle() for name in names]
    press(page, "Start", "Late entry")
    page.get_by_label("Name").fill("Di")
    press(page, "Enter")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.locator(".entrant")).to_have_count(4)
    assert [button.evaluate("(button) => button.isConnected") for button in before] == [True] * 4


def test_a_deal_keeps_up_with_another_device(page, site, ledger):
    played = Played(ledger, "Ann Bob Cy", add_on=1000, percents=[100])
    page.goto(f"{site.url}/tournament?id={played.id}")
    press(page, "Make a deal")
    played.out("Cy")
    expect(page.get_by_text("changed on another device")).to_be_visible()

    press(page, "Make a deal")
    for player in ("Ann", "Bob"):
        page.get_by_label(f"{player}'s chips").fill("7500")
    expect(page.locator(".finish")).to_contain_text("$30")
    played.enter(player="Ann", kind="add-on")
    expect(page.locator(".finish")).to_contain_text("$35")
    press(page, "Pay these prizes")

    expect(page.locator(".podium")).to_contain_text("Prize pool $70")
    expect(page.locator("main")).to_have_attribute("data-settled", "true")
    assert played.nets == {"Ann": 500, "Bob": 1500, "Cy": -2000}
