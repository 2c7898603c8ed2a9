"""How few taps things take."""

from tests.browser.tablet.recorder import Recorder
from tests.support import night_with


def test_same_as_last_time_is_one_tap(page, site, ledger):
    last = night_with(ledger, "Cy", "Ann", buy_in=2000)
    ledger.record(last, {"type": "seat", "player": "Bob", "beside": "Cy"})
    ledger.record(last, {"type": "buy_in", "player": "Bob", "amount": 500})
    ledger.record(last, {"type": "buy_in", "player": "Bob", "amount": 700})
    page.goto(site.url)
    page.get_by_role("button", name="Same as last time").tap()
    page.wait_for_url(f"**/night?id={last + 1}")

    seats = [(seat.name, seat.buy_ins) for seat in ledger.night(last + 1).players]
    assert seats == [("Cy", [2000]), ("Bob", [500]), ("Ann", [2000])]


def test_a_rebuy_is_two_taps_and_undo_is_one(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.seat("Bob")
    table.tap("Rebuy $10")
    assert (ledger.night(table.night).bank, table.taps) == (3000, 2)
    table.touch(".undo")
    assert ledger.night(table.night).bank == 2000
    table.touch(".undo")
    table.expect(".toast").to_have_text("This device has nothing to take back.")
    assert ledger.night(table.night).bank == 2000


def test_a_misdeal_is_two_taps_and_keeps_or_returns_the_antes(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob", "Cy")
    table.deal("Razz")
    table.tap("Misdeal", "Return the antes")
    table.expect(".pot strong").to_have_text("Misdeal")
    assert ledger.night(table.night).waiting_pots == []
    table.prompts("Cy deals")
    table.deal("Razz")
    table.tap("Misdeal", "Keep the antes in")
    assert [pot.amount for pot in ledger.night(table.night).waiting_pots] == [15]
    table.tap("Razz again, for $0.15")
    table.expect(".pot strong").to_have_text("$0.30")


def test_a_replay_is_two_taps_away(page, site):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.deal("Razz")
    table.tap("Hands")
    page.get_by_role("link", name="Replay").tap()
    page.wait_for_url(f"**/replay?night={table.night}&hand=1*")


def test_in_guts_only_those_who_are_in_are_tapped(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob", "Cy", "Dee", "Eli")

    table.deal("Three-card Guts")
    table.act("Cy", "In")
    table.tap("Rest pass")
    table.tap("Pay the pot")

    assert ledger.night(table.night).hands[0].payouts == {"Cy": 25}
