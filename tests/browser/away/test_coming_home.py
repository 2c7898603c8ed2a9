"""Taps that waited while another device wrote: the host sees both, and chooses."""

import pytest
from playwright.sync_api import expect

from tests.browser.away.conftest import ALL_SENT
from tests.browser.money.faults import losing
from tests.browser.tablet.recorder import Recorder

THEIR_REBUY = {"type": "buy_in", "player": "Ann", "amount": 2000, "device": "a-phone"}


@pytest.fixture
def fate():
    return ["request"]


@pytest.fixture
def table(page, site, ledger, fate):
    """Rebuys of $10 for Ann and then Bob wait here, and a phone has entered $20 for Ann."""
    table = Recorder.seating(losing(page, lambda: fate[0]), site, "Ann", "Bob")
    table.patient = False
    for player in ("Ann", "Bob"):
        table.seat(player)
        table.tap("Rebuy $10")
    table.expect(".alerts").to_contain_text("2 taps waiting")
    ledger.record(table.night, THEIR_REBUY)
    return table


def buy_ins(ledger):
    return [list(seat.buy_ins) for seat in ledger.night(1).players]


@pytest.mark.parametrize(
    ("choice", "anns"),
    [
        ("Keep both", [1000, 2000, 1000]),
        ("Keep only the ledger's", [1000, 2000]),
        ("Keep only this device's", [1000, 1000]),
    ],
)
def test_the_same_rebuy_on_two_devices_is_shown_side_by_side(
    table, page, site, ledger, fate, choice, anns
):
    fate[0] = ""
    table.expect(".refused").to_be_visible()
    if choice == "Keep both":
        table.touch(".refused")
    else:
        page.goto(f"{site.url}/settle")
        table.tap("Choose")
    table.expect(".rival strong").to_have_text(["Ann buys in for $10", "Ann buys in for $20"])
    assert buy_ins(ledger) == [[1000, 2000], [1000]]

    table.tap(choice)

    page.wait_for_function(ALL_SENT)
    assert buy_ins(ledger) == [anns, [1000, 1000]]


def test_a_saved_night_asks_the_same_and_counts_once(table, page, new_page, site, ledger, fate):
    page.goto(f"{site.url}/settle")
    with page.expect_download() as saved:
        table.tap("Save as a file")
    laptop = new_page()
    laptop.goto(f"{site.url}/import")

    laptop.locator("input[type=file]").set_input_files(saved.value.path())
    expect(laptop.locator(".rival strong")).to_have_text(
        ["Ann buys in for $10", "Ann buys in for $20"]
    )
    laptop.get_by_role("button", name="Keep both").tap()
    expect(laptop.locator(".work")).to_contain_text("2 new taps")
    assert buy_ins(ledger) == [[1000, 2000], [1000]]
    laptop.wait_for_timeout(400)  # Any sooner could be a double tap.
    laptop.get_by_role("button", name="Take it in").tap()
    expect(laptop.locator(".work")).to_contain_text("is home")

    laptop.locator("input[type=file]").set_input_files(saved.value.path())
    expect(laptop.locator(".work")).to_contain_text("Nothing new to import. 2 taps already")
    fate[0] = ""
    table.expect(".notices").to_be_empty()
    assert buy_ins(ledger) == [[1000, 2000, 1000], [1000, 1000]]


@pytest.mark.usefixtures("runtime")
def test_dropping_a_deal_says_first_that_its_hand_goes_too(page, site, ledger, fate):
    table = Recorder.seating(losing(page, lambda: fate[0]), site, "Ann", "Bob")
    table.with_referee().alone = True
    table.deal("Razz")
    table.cards("2h 9c")
    table.expect(".alerts").to_contain_text("3 taps waiting")
    ledger.record(1, {"type": "start", "game": "five-draw", "device": "a-phone"})
    before = ledger.last_seq(1)
    fate[0] = ""

    table.touch(".refused")
    table.expect(".rival strong").to_have_text(["Dealing Razz", "Dealing Five-card Draw"])
    table.tap("Keep only the ledger's")
    table.expect("dialog:last-of-type").to_contain_text("also drops the 2 later taps")
    table.tap("Drop 3 taps")

    table.settle().expect(".bar h1").to_contain_text("Five-card Draw")
    table.expect(".refused").to_have_count(0)
    assert ledger.last_seq(1) == before
