"""How one player does at each game."""

from dataclasses import dataclass

from ledger.store.results import Records


@dataclass(frozen=True, slots=True)
class GameResult:
    game: str
    name: str
    """The game's name."""
    hands: int
    """How many hands with a counted pot they were dealt."""
    net: int


def by_game(records: Records, player: str) -> list[GameResult]:
    """The best first."""
    nights, figures = {mark.night for mark in records.marks(player)}, records.hands
    found = [
        GameResult(game, figures.game_name(game), own[player][1], own[player][0])
        for game, own in figures.nets(nights, figures.census(nights).games, [player]).items()
        if player in own
    ]
    return sorted(found, key=lambda result: (-result.net, result.name))
