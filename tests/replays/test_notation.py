import json
import re

import pytest

from ledger.errors import Malformed
from ledger.events import KINDS
from ledger.events.hand import Award, Bet, Fold, HandEvent, Start
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.follow import follow
from replays.examples import example, names
from replays.notation import read_hand, write_hand
from replays.notation.forms import FORMS
from replays.notation.tokens import read_amount

HEAD = "game: seven-stud\nplayers: Ann, Bob\n"


@pytest.mark.parametrize("name", names())
def test_an_example_written_out_reads_back_the_same(name):
    hand = read_hand(example(name))

    again = read_hand(write_hand(hand))

    def untagged(read):
        return [json.loads(re.sub(r"#\d+", "", event.stored())) for event in read.recorded]

    assert (untagged(again), again.flags, again.verdict) == (
        untagged(hand),
        hand.flags,
        hand.verdict,
    )


def test_every_event_of_a_hand_has_a_form():
    in_a_hand = {kind for kind in KINDS.values() if issubclass(kind, HandEvent)}

    assert {form.kind for form in FORMS} == in_a_hand - {Start}


@pytest.mark.parametrize(
    "name",
    [
        "Mary Ann",
        "board",
        "paid",
        "to",
        "and",
        "5",
        "As",
        "O'Neil",
        'The "Kid"',
        "a;b #c",
        "=1+1",
        "玲",
        "game:",
        "1,000",
        "pat",
        "street",
        "a\\b",
    ],
)
def test_any_name_survives(name):
    events = [
        Start(game="five-draw", players=(name, "Bob"), stacks={"Bob": 500, name: 500}, chip=5),
        Bet(player=name, amount=25),
        Fold(player="Bob"),
        Award(payouts={"Bob": 0, name: 35}, reason=f"{name}\nsaid so"),
    ]
    hand = follow(events, Rulebook())

    assert read_hand(write_hand(hand)).recorded == hand.recorded


def test_a_mended_automatic_event_stays_mended():
    text = """game: pain-lay\nplayers: Ann, Bob
        street 1; Ann chose in; Bob passed; Bob earned a lay instead of lay by Ann"""

    hand = read_hand(text)

    assert hand.table.lays == read_hand(write_hand(hand)).table.lays == {"Bob": 1}


def test_people_may_type_it_their_own_way():
    typed = """\ufeffGame: Seven Stud\r
        Players: Ann Bob\r
        Street 1:   # the door cards\r
        ann gets 10♥; BOB gets a♠\r
        Bob bets .25; Ann raises to 50c; Bob folds\r
        paid"""

    assert read_hand(typed).table.chips.payouts == {"Ann": 85}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD + "Ann got Zz", 'Line 3: expected a card (such as As, Td, A? or ??), but found "Zz"'),
        (
            HEAD + "\nAnn bet",
            "Line 4: expected an amount (such as $2, 0.25 or 25c), but found the end",
        ),
        (HEAD + "Ann bet 0.125", "Line 3: expected an amount"),
        (HEAD + "Cy checked", "Line 3: expected a player (Ann, Bob)"),
        (HEAD + "Ann raised 5", 'Line 3: expected "to", but found "5"'),
        (HEAD + "Ann danced", 'Line 3: expected "anted", "posted"'),
        (HEAD + "street one", "Line 3: expected the street's number"),
        (HEAD + 'Ann chose "in', 'Line 3: Expected a closing "'),
        (HEAD + "house: antee=1", 'Line 3: No house rule is called "antee". Did you mean "ante"?'),
        (HEAD + "twists: duces-wild", 'Did you mean "deuces-wild"?'),
        (HEAD + "paid", "Line 3: There is no verdict to pay yet"),
        ("game: stood\nplayers: Ann, Bob", 'Line 1: No game is called "stood"'),
        ("game: seven-stud\nAnn checked", 'Line 2: expected "players: Ann, Bob, Cy"'),
        ("", 'Line 1: expected "game: seven-stud"'),
    ],
)
def test_an_error_gives_the_line_and_what_was_expected(text, said):
    with pytest.raises(Malformed) as refusal:
        read_hand(text)

    assert said in str(refusal.value)


def test_a_comma_may_group_thousands_and_is_never_taken_for_a_decimal_mark():
    assert read_amount("$1,250.50") == 125050
    with pytest.raises(Malformed, match="12,50"):
        read_amount("12,50")
