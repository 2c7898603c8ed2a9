"""A double tap counts once, and nothing moves under a finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.tablet.recorder import EIGHT, Recorder

SCREENS = {"landscape": (1024, 768), "portrait": (768, 1024), "phone": (390, 844)}

_PLACES = """(selector) => [...document.querySelectorAll(selector)].map((e) => {
  const { x, y, width, height } = e.getBoundingClientRect();
  const reached = e.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  return [x, y, width, height, reached];
})"""


def on_screen(new_page, screen):
    width, height = SCREENS[screen]
    return new_page(viewport={"width": width, "height": height})


def double_tapped(table, ledger, *control, apart=0.2):
    before = len(ledger.events(table.night))
    table.double_tap(*control, apart=apart)
    table.settle()
    since = ledger.events(table.night)[before:]
    return [each.event.type for each in since if each.origin == "recorded"]


@pytest.mark.parametrize("apart", [0.12, 0.3])
def test_in_is_said_once(page, site, ledger, apart):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.deal("Regular Lay")
    table.act("Bob", "Not in")
    assert len(double_tapped(table, ledger, '[aria-label="Ann"] button', "In", apart=apart)) == 1


def test_the_last_check_does_not_check_round_the_next_street(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.deal("Razz")
    table.cards("2c 7d")
    for street in ("3c 8d", "4c 9d", "5c Td"):
        table.tap("Rest check")
        table.cards(street)
    assert double_tapped(table, ledger, '[aria-label="Bob"] button', "Check") == ["check"]


def test_a_rank_is_dealt_once_and_undone_once(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob", "Cy")
    table.deal("Razz")
    table.tap("Rank only")
    assert double_tapped(table, ledger, '[data-card="Kh"]') == ["deal"]
    assert double_tapped(table, ledger, ".undo") == ["retract"]


def test_on_a_phone_one_player_folds_and_every_row_stays(new_page, site, ledger):
    table = Recorder.seating(on_screen(new_page, "phone"), site, "Ann", "Bob", "Cy", "Di")
    table.deal("Five-card Draw")
    table.act("Ann", "Bet $0.25")
    rows = table.page.evaluate(_PLACES, ".lane, .close-round")
    assert double_tapped(table, ledger, '[aria-label="Cy"] button', "Fold") == ["fold"]
    assert table.page.evaluate(_PLACES, ".lane, .close-round") == rows


def test_a_sheet_stays_open_and_a_digit_may_be_pressed_twice(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.double_tap('[data-seat="Ann"]')
    table.double_tap("button", "Cash out")
    table.double_tap(".keys button", "1")
    table.expect("output").to_have_text("$11")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_strip_moves_and_covers_no_control(new_page, site, screen):
    page = on_screen(new_page, screen)
    table = Recorder.seating(page, site, *EIGHT[: 4 if screen == "phone" else 8])
    table.deal("Five-card Draw")
    controls = ".bar button, .plate, .lane, .close-round"
    before = page.evaluate(_PLACES, controls)

    page.context.set_offline(True)
    table.expect(".alerts").to_contain_text("No connection")
    table.tap("Skip…", "Something else happened")
    table.expect(".pads").to_be_visible()
    assert page.evaluate(_PLACES, controls) == before

    page.evaluate("""() => {
      const strip = document.querySelector(".alerts");
      for (let i = 0; i < 9; i++) strip.append(strip.firstChild.cloneNode(true));
    }""")
    assert page.evaluate(_PLACES, controls) == before
    assert all(reached for *_, reached in page.evaluate(_PLACES, ".pads button"))


def test_a_press_in_a_sheet_outlasts_news_from_another_device(page, site, ledger):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.tap("Bank")
    page.get_by_role("button", name="Cash out Ann").hover()
    page.mouse.down()
    ledger.record(table.night, {"type": "buy_in", "player": "Cy", "amount": 1000})
    table.expect('[data-seat="Cy"]').to_be_attached()
    page.mouse.up()
    table.expect(".keys").to_be_visible()
    table.expect(".bank").to_contain_text("Cy")


def test_undo_stays_under_the_finger_while_the_hand_ends(page, site):
    table = Recorder.seating(page, site, "Ann", "Bob")
    table.deal("Texas Hold'em")
    undo = page.get_by_role("button", name="Undo").element_handle()

    table.tap("Misdeal")
    table.tap("Return the antes")
    expect(page.get_by_role("button", name="Misdeal")).to_have_count(0)

    assert undo.evaluate("(button) => button.isConnected")
