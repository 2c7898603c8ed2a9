"""Which of a player's cards and the board's may be used together."""

from collections.abc import Iterator
from itertools import combinations
from typing import ClassVar, NamedTuple

from pydantic import Field

from ledger.blocks import Block
from ledger.cards import Card


class Cards(NamedTuple):
    """The cards that one hand is made from."""

    down: tuple[Card, ...] = ()
    up: tuple[Card, ...] = ()
    board: tuple[Card, ...] = ()

    @property
    def held(self) -> tuple[Card, ...]:
        return self.down + self.up


class Use(Block):
    """How a hand draws on the board."""

    positions: ClassVar[tuple[str, ...]] = ()
    """Where each board card lies, in the order dealt, if that matters."""

    def choices(self, cards: Cards) -> Iterator[tuple[Card, ...]]:
        """Each set of cards from which the best hand may be picked."""
        raise NotImplementedError


class AnyCards(Use):
    """Any of a player's own cards and any of the board's."""

    word = "any"

    def choices(self, cards: Cards) -> Iterator[tuple[Card, ...]]:
        yield cards.held + cards.board


class Hole(Use):
    """Exactly `count` of a player's own cards, and the rest of the five from the board."""

    word = "hole"
    count: int = Field(2, ge=1, le=4)

    def choices(self, cards: Cards) -> Iterator[tuple[Card, ...]]:
        held, board = cards.held, cards.board
        for own in combinations(held, min(self.count, len(held))):
            for shared in combinations(board, min(5 - self.count, len(board))):
                yield own + shared


class Floors(Use):
    """A player's own cards and one floor: a left card, the right card beside it, and the middle.

    The board is the left column from the top, the right column from the top, then the middle.
    """

    word = "floors"
    positions = (
        *(f"{row} {side}" for side in ("left", "right") for row in ("top", "second", "bottom")),
        "middle",
    )

    def choices(self, cards: Cards) -> Iterator[tuple[Card, ...]]:
        for floor in range(3):
            yield cards.held + cards.board[floor:6:3] + cards.board[6:7]


class Cross(Use):
    """A player's own cards and one arm of a cross, dealt top, bottom, left, right, middle."""

    word = "cross"
    positions = ("top", "bottom", "left", "right", "middle")

    def choices(self, cards: Cards) -> Iterator[tuple[Card, ...]]:
        for ends in (cards.board[0:2], cards.board[2:4]):
            yield cards.held + ends + cards.board[4:5]
