import re

import pytest

from ledger.errors import Malformed
from ledger.events.hand import Start
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.follow import follow
from replays.notation import read_hand, write_hand
from replays.notation.typed import read_typed
from tests.hurried import hurried_hand

BOOK = Rulebook()


def untagged(hand):
    """Without what the ledger adds by itself."""
    added = r'#\d+|,"hand":1|,"share_id":"[^"]*"'
    return [re.sub(added, "", event.stored()) for event in hand.recorded[1:]]


@pytest.mark.parametrize("depth", ["bets", "showdown", "result"])
@pytest.mark.parametrize("game", BOOK.games)
def test_a_hand_at_any_depth_reads_back_the_same(game, depth):
    hand = hurried_hand(game, depth, seed=1)

    again = read_hand(write_hand(hand))

    assert untagged(again) == untagged(hand)
    assert (again.start.depth, again.table.winners) == (depth, hand.table.winners)
    assert again.table.nets == hand.table.nets


@pytest.mark.parametrize(
    "written",
    [
        "depth: full since street 2\nargued: yes",
        "depth: bets since showdown",
        "depth: bets\n\nstreet 1\n$0.50 each Bob, Cy folded",
        "depth: bets\n\nstreet 1\nAnn bet $0.25\ndone Bob, Cy folded",
        "\nstreet 1\nAnn paid $1 for late as ante",
        "depth: showdown\n\nshowdown\nAnn, Cy stayed\nAnn won\npaid to Ann uncounted",
    ],
)
def test_it_is_written_as_a_player_would(written):
    text = f"game: five-draw\nplayers: Ann, Bob, Cy\n{written}\n"

    assert re.sub(r"(?m)^# .*\n", "", write_hand(read_hand(text))) == text


def typed(text, game="five-draw"):
    players = ("Ann Lee", "Annabel", "Chris Ames", "Chris Bell", "Dee")
    hand = follow([Start(game=game, players=players, hand=3)], BOOK)
    return [event.data() for event in read_typed(text, hand, BOOK)]


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("ann bets 25c", {"type": "bet", "player": "Ann Lee", "amount": 25}),
        ("anna folds", {"type": "fold", "player": "Annabel"}),
        ("chris b checks", {"type": "check", "player": "Chris Bell"}),
        ("sold to d for 0.40", {"type": "bid", "player": "Dee", "amount": 40, "final": True}),
        ("Chris Ames, d stay", {"type": "stayed", "players": ["Chris Ames", "Dee"]}),
        ("50c, all but d and ann", {"type": "done", "amount": 50, "out": ["Dee", "Ann Lee"]}),
    ],
)
def test_at_the_table_the_start_of_a_name_is_enough(text, event):
    assert typed(text) == [event | {"hand": 3}]


def test_a_typed_card_lies_the_way_that_the_game_deals_it():
    assert typed("dee gets As Ad", "texas-holdem")[0]["up"] is False
    assert "up" not in typed("ann gets As", "seven-stud")[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("chris folds", "could be Chris Ames or Chris Bell"),
        ("dee folds; ann bets lots", '"ann bets lots" was not understood: expected an amount'),
        (" ; ", "Type what happened"),
    ],
)
def test_what_was_not_understood_is_named(text, said):
    with pytest.raises(Malformed, match=said):
        typed(text)
