"""One hand of every game, through the page."""

import pytest

from ledger.games import library
from tests.browser.tablet.recorder import EIGHT, Recorder

GAMES = sorted(library.games())
NIGHTS = 10


@pytest.mark.parametrize("night", range(NIGHTS))
def test_a_hand_of_every_game_is_played_to_its_end(page, site, ledger, night):
    table = Recorder.seating(page, site, *EIGHT[:3])
    for number, game in enumerate(GAMES[night::NIGHTS], 1):
        table.deal(ledger.rulebook.game(game).name)
        table.wander(seed=number)
        hand = ledger.hand(table.night, number).hand
        assert (hand.start.game, hand.status, hand.flags) == (game, "paid", [])
