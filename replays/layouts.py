"""What a game's showdown looks like, so that a screen can ask for the right cards."""

from collections import Counter
from dataclasses import dataclass

from ledger.events.hand import Announce, Start
from ledger.games.rulebook import Rulebook
from ledger.showdown import public_wilds
from ledger.simulator import Simulator, example_players

_TRIALS = 7


@dataclass(frozen=True, slots=True)
class ShowdownLayout:
    down: int
    up: int
    board: int
    """The usual counts. Play can leave a hand with more or fewer."""
    declare: str
    wild: list[str]
    made_by_play: list[str]
    """Which of wild and dead ranks play can add."""


def layout_of(book: Rulebook, game: str) -> ShowdownLayout:
    """Found by playing a few hands out, so it holds for a table's own games too."""
    recipe = book.recipe(game)
    simulator = Simulator(0, book, all_ins=0)
    simulator.folds = False
    start = Start(
        game=game, players=example_players(max(recipe.min_players, min(4, recipe.max_players)))
    )
    hands = [simulator.hand(start) for _ in range(_TRIALS)]
    shapes = Counter(
        (sum(not s.up for s in held), sum(s.up for s in held), len(hand.table.cards.at("board")))
        for hand in hands
        for held in map(hand.table.cards.of, hand.table.live)
    )
    down, up, board = max(shapes, key=shapes.__getitem__, default=(5, 0, 0))
    topics = {m.event.topic for h in hands for m in h.moments if isinstance(m.event, Announce)}
    wild = list(public_wilds(recipe.scoring, {}, down + up))
    return ShowdownLayout(down, up, board, recipe.declare, wild, sorted(topics & {"wild", "dead"}))
