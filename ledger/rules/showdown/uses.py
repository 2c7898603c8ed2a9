"""Which of a player's cards and the board's may be used together."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Struct
from pydantic import Field

from ledger.rules.showdown.layout import BoardLayout
from ledger.rules.showdown.which import Spread, Which
from ledger.values.blocks import Block
from ledger.values.cards import UNKNOWN, Card
from ledger.values.house import House
from ledger.values.offers import Offers, checked_by
from ledger.values.words import listed

HAND = 5


def own_counts(text: str) -> tuple[int, ...]:
    """Reads how many of a player's own cards may play: "2", "0-2" or "2+5"."""
    spans = [re.fullmatch(r"([0-5])(?:-([0-5]))?", part) for part in text.split("+")]
    counts = {n for s in spans if s for n in range(int(s[1]), int(s[2] or s[1]) + 1)}
    if not all(spans) or not any(counts):
        raise ValueError("expected a count from 1 to 5, a range such as 0-2, or some such as 2+5")
    return tuple(sorted(counts))


def own_words(text: str) -> str:
    """Such as "exactly 2" or "at most 3"."""
    least, *_ = counts = own_counts(text)
    if len(counts) > 1 and counts == tuple(range(len(counts))):
        return f"at most {counts[-1]}"
    if len(counts) > 1 and counts == tuple(range(least, HAND + 1)):
        return f"at least {least}"
    return f"exactly {listed(map(str, counts), 'or')}"


_USUAL_COUNTS = ("2", "1", "3", "4", "5", "0-1", "0-2", "0-3", "1-5", "2-5", "3-5", "2+3", "2+5")
OwnCount = Annotated[str, checked_by(own_counts), Offers({n: own_words(n) for n in _USUAL_COUNTS})]


class Cards(NamedTuple):
    """The cards that one hand is made from."""

    down: tuple[Card, ...] = ()
    up: tuple[Card, ...] = ()
    board: tuple[Card, ...] = ()

    @property
    def held(self) -> tuple[Card, ...]:
        return self.down + self.up


class Drawing(Struct, frozen=True):
    """One of some `lines` of the board, or all of it; and so many of one's `own` cards, or any."""

    lines: tuple[tuple[int, ...], ...] = ()
    own: tuple[int, ...] = ()
    only: Which | None = None
    """The cards that play, in place of any of that."""
    of_down: bool = False
    """`own` counts down cards alone, and up cards are as free as the board's."""

    @property
    def parts_down_from_up(self) -> bool:
        return self.of_down or self.only is not None

    def choices(self, cards: Cards) -> Sequence[tuple[Card, ...]]:
        """Each set of cards from which the best hand may be picked."""
        if self.only:
            return [tuple(self.only.among(Spread(cards.down, cards.up, cards.board)))]
        if not (self.lines or self.own):
            return [cards.held + cards.board]
        found = list(dict.fromkeys(self._choices(cards)))
        # A missing card is lower than any, so a hand that could be whole must be.
        whole = min(HAND, max(map(len, found)))
        return [choice for choice in found if len(choice) >= whole]

    def _choices(self, cards: Cards) -> Iterator[tuple[Card, ...]]:
        held, free = (cards.down, cards.up) if self.of_down else (cards.held, ())
        board = cards.board
        for line in self.lines or [tuple(range(len(board)))]:
            common = free + tuple([board[at] for at in line if at < len(board)])
            if not self.own:
                yield held + common
            for count in [n for n in self.own if n <= len(held)] or self.own[:1]:
                for own in combinations(held, min(count, len(held))):
                    for shared in combinations(common, min(HAND - count, len(common))):
                        yield own + shared


_PLAIN_ROW = BoardLayout()


class Use(Block):
    """How a hand draws on the board."""

    called: ClassVar[str] = "The board"
    """What to ask for, when all its cards are given at the end in the order dealt."""

    @property
    def layout(self) -> BoardLayout:
        return _PLAIN_ROW

    @property
    def own(self) -> str | None:
        """How many of a player's own cards must play, if that is fixed."""
        return None

    def arranged(self, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
        """The board by its places, from its cards in the order dealt."""
        order = self.layout.order
        if list(order) == sorted(order):
            return dealt
        lying = dict(zip(order, dealt, strict=False))
        return tuple(lying.get(place, UNKNOWN) for place in sorted(order))

    def coming(self, lying: int, count: int) -> str:
        """Where the next cards go, such as "top left and top right"; nothing on a plain board."""
        if not (layout := self.layout).places:
            return ""
        places = layout.as_turned[lying : lying + count]
        names = [re.sub(r"(?<=flop) \d", "", place.name) for place in places]
        return listed(dict.fromkeys(names)) if names else ""


class AnyCards(Use):
    """Any of a player's own cards and any of the board's."""

    word = "any"

    def told(self, house: House) -> str:
        return "A hand is made from any of a player's own cards and any of the board's."


class Hole(Use):
    """Exactly `count` of a player's own cards, and the rest of the five from the board.

    A `count` of `0-2` is at most two, `1-5` is at least one, and `2+5` is either.
    """

    word = "hole"
    count: OwnCount = Field("2", title="From the hand")

    @property
    def own(self) -> str:
        return self.count

    def told(self, house: House) -> str:
        return own_told(self.count)


def own_told(count: str) -> str:
    return f"A hand takes {own_words(count)} of a player's own cards, and the rest from the board."
