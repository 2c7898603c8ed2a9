"""The dealer calls the game, its stakes and its twists, and the club remembers."""

import pytest
from playwright.sync_api import expect

from ledger.rules.games.catalogue import describe
from tests.browser.tablet.recorder import Recorder
from tests.support import night_with

PRESSED = '.depths [aria-pressed="true"]'


@pytest.fixture
def table(page, site):
    return Recorder.seating(page, site, "Ann", "Bob", "Cy")


def start(table, ledger, number):
    return ledger.hand(table.night, number).hand.start


def call_off(table, ledger):
    ledger.record(table.night, {"type": "void"})
    table.expect(".tiles").to_be_visible()


def fill_in(page, **fields):
    for label, text in fields.items():
        page.get_by_role("textbox", name=label.replace("_", " ")).fill(text)


def sent(page):
    page.wait_for_function("() => !localStorage.getItem('pokerlog.preferences')")


def test_a_night_remembers_its_depth_and_the_next_begins_there(table, ledger, site, page):
    table.expect(".depths button").to_have_text(["Result", "Showdown", "Bets", "Everything"])
    table.expect(PRESSED).to_have_text("Bets")
    table.deal("Razz", "Showdown")
    assert (start(table, ledger, 1).depth, table.taps) == ("showdown", 2)
    call_off(table, ledger)
    page.evaluate("localStorage.clear()")
    Recorder.at(page, site, table.night).expect(PRESSED).to_have_text("Showdown")
    Recorder.seating(page, site, "Di", "Ed").expect(PRESSED).to_have_text("Showdown")


def test_stakes_are_called_shown_dealt_again_and_remembered(table, ledger, site, page, new_page):
    table.tap("All games", "About Jackdaw")
    page.get_by_role("combobox", name="Limit").select_option("fixed")
    page.get_by_role("combobox", name="Cards").select_option("7")
    fill_in(page, Ante="", Small_blind="0.25", Big_blind=".5", Small_bet="0.50", Big_bet="1")
    table.touch("summary", "Twists for this hand")
    table.tap("nines wild", "★ Favourite", "Deal")
    house = {"ante": 0, "blinds": (25, 50), "limit": "fixed", "min_bet": 50, "max_bet": 100}
    called = "No ante · Blinds $0.25/$0.50 · Fixed limit $0.50/$1"
    page.set_viewport_size({"width": 320, "height": 568})
    table.expect(".table .stakes").to_have_text(called)
    table.expect(".table .twisted").to_have_text("Nines are wild · Cards: 7")
    table.expect(".table .twisted").to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1024, "height": 768})

    call_off(table, ledger)
    table.expect(".tiles button >> nth=0").to_have_text("Jackdaw again")
    table.tap("Jackdaw again")
    for hand in (start(table, ledger, 1), start(table, ledger, 2)):
        assert (hand.house, hand.options, hand.twists) == (house, {"cards": "7"}, ("nines-wild",))

    sent(page)
    other = Recorder.seating(new_page(), site, "Di", "Ed")
    other.expect(".tiles button >> nth=0").to_have_text("★Jackdaw")
    other.touch(".tiles button")
    hand = start(other, ledger, 1)
    assert (hand.house, hand.options, hand.twists) == (house, {"cards": "7"}, ())


def test_stakes_that_make_no_sense_are_said_so_and_the_usual_are_not_sent(table, ledger, page):
    table.tap("All games", "About Razz")
    for fields, words in [
        ({"Ante": "lots"}, "Write the ante as an amount"),
        ({"Ante": "0.05", "Least_bet": "2"}, "The most bet must be at least $2."),
        ({"Least_bet": "0.05", "Small_blind": "1", "Big_blind": ".5"}, "The big blind must be"),
    ]:
        fill_in(page, **fields)
        table.tap("Deal")
        table.expect("dialog .notice:visible").to_contain_text(words)
    fill_in(page, Small_blind="", Big_blind="")
    table.tap("Deal")
    assert start(table, ledger, 1).house == {}


def test_a_pot_is_played_for_again_at_its_stakes_and_they_can_be_mended(table, ledger, page):
    called = {"type": "start", "game": "razz", "house": {"ante": 25}}
    ledger.record(table.night, called)
    ledger.record(table.night, {"type": "void", "keep_antes": True})
    table.tap("Razz again, for $0.75")
    table.expect(".table .pot strong").to_have_text("$1.50")
    table.tap("Mend")
    page.get_by_role("button", name="dealt Razz").click()
    table.tap("Change the game", "About Razz")
    expect(page.get_by_role("textbox", name="Ante")).to_have_value("0.25")
    fill_in(page, Ante="0.05")
    table.tap("Deal")
    table.expect(".table .pot strong").to_have_text("$0.90")


def test_a_deal_does_not_wait_for_the_club_which_hears_later(table, ledger, page):
    page.route("**/club/events", lambda route: route.abort())
    table.tap("All games", "About Razz")
    fill_in(page, Ante="0.10")
    table.tap("★ Favourite", "Deal")
    assert start(table, ledger, 1).house == {"ante": 10}
    assert not ledger.rulebook.preferred
    page.unroute("**/club/events")
    page.reload()
    sent(page)
    razz = describe(ledger.rulebook, "razz")
    assert (razz.favourite, razz.preferred_house) == (True, {"ante": 10})


@pytest.mark.usefixtures("on_the_front_page")
def test_what_a_browser_kept_is_taken_over_once(page, site, ledger):
    ledger.record_for_club({"type": "prefer", "game": "three-card-guts", "options": {"cap": 200}})
    page.evaluate("""() => Object.assign(localStorage, {
      "pokerlog.favourites": '["razz", "long-gone"]',
      "pokerlog.setup.jackdaw": '{"options": {"cards": "7"}}',
      "pokerlog.setup.three-card-guts": '{"options": {"cap": 100}}',
    })""")
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.expect(".tiles button >> nth=0").to_have_text("★Razz")
    sent(page)
    assert describe(ledger.rulebook, "jackdaw").preferred_options == {"cards": "7"}
    assert describe(ledger.rulebook, "three-card-guts").preferred_options == {"cap": 200}

    ledger.record_for_club({"type": "prefer", "game": "razz", "favourite": False})
    table.expect(".tiles").not_to_contain_text("★")
    Recorder.at(page, site, table.night).expect(".tiles").not_to_contain_text("★")


def test_wild_ranks_are_one_row_and_a_clash_is_said_before_dealing(table, ledger, page):
    table.tap("All games", "About Seven-card Stud")
    table.touch("summary", "Twists for this hand")
    table.expect(".wild-ranks button").to_have_text([*"23456789", "10", *"JQKA"])
    assert len({key.bounding_box()["y"] for key in page.locator(".wild-ranks button").all()}) == 1
    table.expect(".twists").not_to_contain_text("Deuces")
    for twist in ("lowball", "flushes only"):
        page.get_by_role("button", name=twist).first.press("Enter")
    table.expect(".clash").to_contain_text("“lowball” and “flushes only” cannot both hold")
    table.tap("Deal")
    assert ledger.night(table.night).hands == []
    page.get_by_role("button", name="lowball").first.press("Enter")
    table.tap("Deal")
    assert start(table, ledger, 1).twists == ("flushes-only",)


def test_search_forgives_a_slip_but_does_not_guess(table, page):
    table.tap("All games")
    for typed, found in [
        ("tournament", "No game matches."),
        ("no peak", "No Peek"),
        ("bingo", "No game matches."),
        ("holdem", "Texas Hold"),
        ("7 stud", "Seven-card Stud"),
        ("basbeall", "Baseball"),
    ]:
        page.get_by_label("Search games").fill(typed)
        table.expect(".game-list").to_contain_text(found)


@pytest.mark.usefixtures("on_the_front_page")
def test_a_new_night_shows_the_stakes(page, ledger):
    ledger.record_for_club({"type": "set_house", "preset": "weekly"})
    night_with(ledger, "Ann", "Bob")
    page.get_by_role("button", name="New night").click()
    expect(page.locator("dialog .stakes")).to_contain_text("Ante $0.25 · Bets $0.25 to $1")
