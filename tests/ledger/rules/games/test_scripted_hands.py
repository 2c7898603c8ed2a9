"""Each file in hands/ ends by paying what its comments reason out from the game's rules."""

import re
from pathlib import Path

import pytest

from ledger.rules.games import library
from replays.notation import read_hand, write_hand

SCRIPTS = sorted((Path(__file__).parent / "hands").glob("*.hand"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_the_referee_agrees_with_the_reasoned_payout(script):
    text = script.read_text("utf-8")
    assert re.search(r"(?m)^paid (nobody|\w+ \$?\d)", text), "a script must spell out who was paid"

    hand = read_hand(text)

    paid = hand.table.chips.ending
    assert hand.flags == []
    assert (hand.verdict.payouts, hand.verdict.carry) == (paid.payouts, paid.carry)
    assert read_hand(write_hand(hand)).verdict == hand.verdict


def test_every_game_has_a_script():
    assert library.games().keys() <= {script.stem for script in SCRIPTS}
