"""The three families of block through which a recipe drives the referee."""

from typing import TYPE_CHECKING, ClassVar

from ledger.blocks import Block
from ledger.cards import Card
from ledger.events.hand import Award, HandEvent
from ledger.showdown import Undecided, Verdict

if TYPE_CHECKING:
    from ledger.referee.play import Play


class Step(Block):
    """One part of a street."""

    takes: ClassVar[tuple[type[HandEvent], ...]] = ()
    """The kinds of event it asks for. One of them closes any step before it."""

    def play(self, play: "Play") -> None:
        raise NotImplementedError


class Trigger(Block):
    """A rule that interrupts whatever step is under way."""

    takes: ClassVar[tuple[type[HandEvent], ...]] = ()

    def on_up(self, play: "Play", player: str, face: Card) -> None:
        """A card has come up in front of a player."""

    def on_fold(self, play: "Play", player: str) -> None:
        """A player has folded, and at least two are still in."""

    def on_turn(self, play: "Play", player: str, level: int) -> bool:
        """A player faces a bet. True if this stood in for their turn."""
        return False

    def before_up(self, play: "Play", player: str) -> bool:
        """A player is due an up card. True if this stood in for it."""
        return False

    def on_switch(self, play: "Play") -> None:
        """The hand has changed to this trigger's game, with cards already out."""


class Series(Block):
    """How a pot lasts from one hand to the next."""

    def verdict(self, play: "Play") -> Verdict | Undecided:
        raise NotImplementedError

    def paid(self, play: "Play", award: Award) -> None:
        """The hand's pot has been awarded."""
