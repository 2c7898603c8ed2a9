"""Going deeper and shallower, arguing, cards that set a rule off, and typing."""

from tests.browser.tablet.recorder import Recorder
from tests.support import flag_codes

PLAYERS = ("Ann", "Bob", "Cy")


def test_a_result_is_argued_and_put_right_during_a_later_hand(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Five-card Draw", "Result")
    table.tap("Bob", "$3…", "$3")
    table.touch(".tiles button")
    table.tap("Hands", "Argue it", "Ann", "Bob", "Enter their cards")
    table.cards("Kh Kd 7c 4s 2d")
    table.cards("Qh Qd 9c 5s 3d")
    table.expect(".dock").to_contain_text("Ann was paid $0 and was due $3")

    table.tap("Put it right…", "Pay as due", "Close")
    table.expect(".dock").to_contain_text("It was paid rightly")
    table.tap("Back to the table")
    table.prompts("Who won, and how much?")
    assert ledger.night(table.night).hands[0].payouts == {"Ann": 300}


def test_a_link_argues_a_hand_of_a_closed_night(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    events = [
        {"type": "start", "game": "An example with no rules", "depth": "free"},
        {"type": "award", "winners": ["Cy"]},
        *({"type": "cash_out", "player": player, "amount": 1000} for player in PLAYERS),
        {"type": "close"},
    ]
    for event in events:
        ledger.record(table.night, event)
    page.goto(f"{site.url}/night?id={table.night}&argue=1")
    table.tap("Five-card Draw", "Ann", "Cy", "Enter their cards")
    table.cards("Qh Qd 9c 5s 3d")
    table.cards("Kh Kd 7c 4s 2d")

    table.expect(".dock").to_contain_text("It was paid rightly")
    assert ledger.hand(table.night, 1).hand.verdict.payouts == {"Cy": 15}


def test_a_hand_changes_depth_in_the_middle(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Baseball", "Bets")
    table.tap("3s…", "Cy", "Match $0.15", "$0.25 each", "More or less…", "Record everything")
    table.cards("Kh 2c 5d")
    table.tap("Skip…", "Just say who won", "Bob", "$2…", "$2.50")

    hand = ledger.hand(table.night, 1).hand
    assert (hand.table.chips.payouts, flag_codes(hand)) == ({"Bob": 250}, ["gap"])
    table.touch(".tiles button")
    table.prompts("Tap who folded")


def test_cards_bets_and_the_notation_are_typed(page, site, ledger):
    table = Recorder.seating(page, site, *PLAYERS)
    table.deal("Razz")
    for line in ("2h 9c 10d", "25c", "c", "Cy folds"):
        page.keyboard.type(f"{line}\n")
    # The first prompt has the same words, so the pot shows that the lines have been taken.
    table.expect(".figure.pot strong").to_have_text("$0.65")
    table.prompts("Ann: Deal a card up")
    table.settle()

    hand = ledger.hand(table.night, 1).hand
    assert [hand.table.cards.of(player)[-1].face for player in PLAYERS] == ["2h", "9c", "Td"]
    assert (hand.table.chips.put_in, hand.flags) == ({"Ann": 30, "Bob": 30, "Cy": 5}, [])
