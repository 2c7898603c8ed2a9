"""Each argument that the verdict must end by itself."""

import json

import pytest

from ledger.errors import Impossible, Malformed
from ledger.rules.games.rulebook import Rulebook
from replays.notation import read_hand
from replays.proof import prove
from replays.what_if import Change, read_change, rules_that_count, what_if
from tests.replays import arguments
from tests.support import night_with, tap_in


def said(text, *topics):
    proof = prove(read_hand(text))
    return " ".join(line for s in proof.sections if s.topic in topics for line in s.lines)


def in_order(text, *phrases):
    places = [text.index(phrase) for phrase in phrases]
    return places == sorted(places)


def test_who_won_with_which_cards_what_the_wild_stood_for_and_the_deciding_card():
    pot = said(arguments.QUEENS, "pot")

    assert prove(read_hand(arguments.QUEENS)).headline == "Ann won $0.60 with three kings."
    assert in_order(pot, "4d as a king, Qh, Tc", "Bob with three queens", "kings against queens")


def test_what_was_wild_and_since_which_card():
    assert said(arguments.QUEENS, "wild") == (
        "Street 1: Bob got 9c. Play made 9s wild. "
        "Street 2: Bob got Qs. Play left no rank wild. "
        "Street 3: Ann got 4d. Play made 4s wild."
    )
    assert said("game: baseball\nplayers: Ann, Bob", "wild") == "Wild since the deal: 3s and 9s."


def test_the_low_rule_quoted_is_the_one_in_force_that_night(ledger):
    night = night_with(ledger, "Ann", "Bob", "Cy")
    number = tap_in(ledger, night, arguments.WHEEL)

    ledger.record_for_club({"type": "set_house", "changes": {"low": "ace-to-five"}})

    text = prove(ledger.hand(night, number).hand).text()
    assert "Low was ace-to-six, by the house rule" in text
    assert "A-2-3-4-5 plays as ace-high" in text


def test_a_failed_both_is_followed_step_by_step_and_the_chips_are_explained():
    pot = said(arguments.WHEEL, "pot")

    assert in_order(pot, "win outright", "Cy beat it", "Ann out", "high to Bob", "low to Cy")
    assert "Ann declared both, which took 2 chips." in said(arguments.WHEEL, "declare")
    assert "0 chips meant low, 1 chip meant high" in said(arguments.WHEEL, "rules")


def test_a_both_that_only_tied_fails_unless_the_house_allows_a_tie():
    text = arguments.WHEEL.replace("ante=$1", "ante=$1 low=ace-to-five")
    tied = read_hand(text.replace("8d", "Ad").replace("7c", "5h").replace("6h", "4d"))

    allowed = what_if(tied, Change(house={"both_may_tie": True}), Rulebook())

    assert tied.verdict.payouts == {"Bob": 150, "Cy": 150}
    assert in_order(prove(tied).text(), "Cy matched it", "Ann out", "high to Bob")
    assert allowed.payouts == {"Ann": 225, "Cy": 75}


def test_a_short_pot_is_traced_to_the_call_that_was_only_inferred():
    assert in_order(
        said(arguments.SHORT_POT, "money"),
        "Cy $0.55 ($0.05 ante, $0.50 inferred). The pot stood at $1.65.",
        "Street 2: Bob $0.25 and Cy $0.25. The pot stood at $2.15.",
        "counted at $1.65, which is $0.50 short",
        "one inferred call: Cy's in street 1",
    )


def test_side_pots_quarters_and_the_odd_chip():
    assert in_order(
        prove(read_hand(arguments.QUARTERS)).text(),
        "The main pot: $0.45",
        "The odd $0.05 went to high",
        "a quarter of the pot each: $0.10 to Ann and $0.10 to Bob",
        "Side pot 1: $0.80",
        "Cy went all-in for $0.15",
    )


def test_paid_is_set_beside_due():
    assert said(arguments.WRONGLY_PAID, "paid") == (
        "Ann: paid $1.10, due $0. Bob: paid $0, due $1.10. To put it right: $1.10 from Ann to Bob."
    )
    assert said(arguments.QUEENS, "paid") == ""


def test_whose_turn_it_was_and_who_passed_what():
    jumped = arguments.QUEENS.replace(
        "Qs\nAnn checked; Bob checked", "Qs\nBob checked; Ann checked"
    )
    passes = said(arguments.TRASH, "passes")

    assert "In street 2, Bob acted out of turn: it was Ann's turn." in said(jumped, "turns")
    assert "Ann passed 2c 7d 9h to Bob." in passes
    assert "Bob passed 3 unrecorded cards to Cy." in passes


@pytest.mark.parametrize(
    ("text", "settings", "payouts"),
    [
        (arguments.WHEEL, ["low=ace-to-five"], {"Ann": 300}),
        (arguments.WHEEL, ["ann=high"], {"Ann": 150, "Cy": 150}),
        (arguments.WHEEL, ["2c=Ks", "Ann=low"], {"Bob": 150, "Cy": 150}),
        (arguments.WRONGLY_PAID, ["2h=3h"], {"Ann": 110}),
        (arguments.QUEENS, ["7h=4s"], {"Bob": 60}),
    ],
)
def test_what_if(text, settings, payouts):
    hand = read_hand(text)

    assert what_if(hand, read_change(settings, hand), Rulebook()).payouts == payouts


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("Zed=low", "Zed was not in this hand"),
        ("Ann=low", "has no declare"),
        ("Kc=As", "Kc was not seen"),
        ("As=Zz", "not a card"),
        ("lo=ace-to-five", 'Did you mean "low"'),
        ("nonsense", "Expected low=ace-to-five"),
    ],
)
def test_a_what_if_that_makes_no_sense_is_refused(setting, cause):
    hand = read_hand(arguments.WRONGLY_PAID)

    with pytest.raises((Impossible, Malformed), match=cause):
        what_if(hand, read_change([setting], hand), Rulebook())


def test_the_api_and_the_command_line_give_the_same_proof(ledger, client, pokerlog):
    night = night_with(ledger, "Ann", "Bob", "Cy")
    tap_in(ledger, night, arguments.WHEEL)
    command = ("replay", "--night", night, "--hand", 1)

    proof = client.get(f"/nights/{night}/hands/1/proof").json()

    assert json.loads(pokerlog(*command, "--json").stdout)["proof"] == proof
    assert client.get(f"/nights/{night}/hands/1/replay").json()["proof"] == proof
    lines = [line for section in proof["sections"] for line in section["lines"]]
    assert all(line in pokerlog(*command).stdout for line in (lines[0], lines[-1]))
    assert pokerlog(*command, "--what-if", "low=ace-to-five").stdout.startswith(
        "It would have paid Ann $3 instead of $0"
    )


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ({"Kh": "2s", "Qd": "2s"}, "2s cannot take the place of both Kh and Qd"),
        # Bob's ace, of which only the rank is known, is the fourth.
        ({"Kh": "As"}, "more than four As"),
    ],
)
def test_a_what_if_cannot_put_one_card_in_two_hands(cards, cause):
    hand = read_hand("""
        game: five-draw
        players: Ann, Bob
        showdown; Ann showed Ah Ad Ac Kh 9c; Bob showed A? Qd 7s 5c 3h
    """)

    with pytest.raises(Impossible, match=cause):
        what_if(hand, Change(cards=cards), Rulebook())


@pytest.mark.parametrize(
    ("game", "offered", "left_out"),
    [
        ("texas-holdem", set(), {"low", "both_may_tie", "natural_wins"}),
        ("baseball", {"natural_wins", "double_ace_flush"}, {"low", "backing_in"}),
        ("follow-the-queens", {"natural_wins"}, set()),
        ("jackdaw", {"low"}, {"both_may_tie"}),
        ("ding-a-ling", {"low", "both_may_tie", "backing_in"}, set()),
    ],
)
def test_what_if_offers_only_the_house_rules_that_bear_on_the_game(game, offered, left_out):
    rules = set(rules_that_count(Rulebook().recipe(game)))

    assert rules >= offered
    assert rules.isdisjoint(left_out)
