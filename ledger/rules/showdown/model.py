"""What goes into a showdown, and the verdict that comes out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from ledger.values.cards import Card
from ledger.values.sentences import (
    Part,
    in_parts,
)
from ledger.values.words import listed

Way = Literal["high", "low", "both"]


class Holding(Struct, frozen=True):
    """The cards of someone still in. `down` are those dealt and kept down, even once shown."""

    down: tuple[Card, ...] = ()
    up: tuple[Card, ...] = ()
    declare: Way | None = None
    piles: tuple[tuple[Card, ...], ...] = ()
    """The same cards as the player split them, in games where each has two hands."""
    made: tuple[tuple[str, tuple[Card, ...]], ...] = ()
    """The faces that play made "wild", "natural" or "dead" for this player."""


@dataclass(frozen=True, slots=True)
class Named:
    """Winners the table named instead of showing cards. An earlier naming beats a later one."""

    players: tuple[str, ...]
    share: str | None = None
    """The id of the share they won; every share when there is none."""
    by_play: bool = False
    """The game's own rules named them, and not the table."""


class Showdown(Struct, frozen=True):
    players: tuple[str, ...]
    """Everyone dealt in, clockwise from the dealer's left."""
    holdings: Mapping[str, Holding]
    """Those still in."""
    staked: Mapping[str, int]
    """Each player's antes and bets."""
    folded: tuple[str, ...] = ()
    """In the order they folded."""
    all_in: frozenset[str] = frozenset()
    dead_money: int = 0
    board: tuple[Card, ...] = ()
    facts: Mapping[str, str] = {}
    """What play decided: `wild` and `dead` ranks ("7 Q"), `direction` ("low"), `suit` ("h")."""
    named: tuple[Named, ...] = ()
    out_of_play: frozenset[Card] = frozenset()
    """Cards seen elsewhere, which no unknown card can be."""
    ghost: Holding = Holding()
    """The dummy hand, in a game that has one to beat."""
    last: bool = False
    """The table has said that the pot stays for no further hand."""
    explain: bool = True
    """Whether anyone will read the verdict. If not, it need only say who is due what."""


@dataclass(frozen=True, slots=True)
class Made:
    """A player's hand for one share."""

    player: str
    name: str
    """Such as "tens full of jacks"."""
    cards: tuple[Card, ...]
    """The cards that make it, most telling first."""
    wilds: tuple[tuple[str, Card], ...] = ()
    """Each wild or combined card ("9c", "4d+7s") and what it stood for."""


@dataclass(frozen=True)
class Portion:
    """One share of one pot."""

    share: str
    """Its label: "high", "low", "high spade"."""
    amount: int
    """Its size, in cents."""
    payouts: dict[str, int]
    hands: tuple[Made, ...]
    """The hands that contested it, best first, as far as they are known."""
    reasons: tuple[str, ...]
    """Whole sentences: who won with what, the card that decided it, the odd chip."""
    reasons_parts: list[list[Part]] = in_parts("reasons")
    """Each of `reasons` as parts."""


@dataclass(frozen=True)
class Pot:
    name: str
    """One of "pot", "main pot", "side pot 1", "uncalled bet"."""
    amount: int
    """Its size, in cents."""
    players: tuple[str, ...]
    """Those who could win it."""
    portions: tuple[Portion, ...]
    """The shares that it was split into."""
    reasons: tuple[str, ...]
    """Whole sentences: why it was cut, a "both" that failed, a half nobody qualified for."""
    reasons_parts: list[list[Part]] = in_parts("reasons")
    """Each of `reasons` as parts."""


@dataclass(frozen=True)
class Verdict:
    payouts: dict[str, int]
    """What each player is due from the pot; those due nothing are left out."""
    pots: tuple[Pot, ...] = ()
    """The main pot, any side pots and any uncalled bet."""
    carry: int = 0
    """What stays on the table for a later hand."""
    reasons: tuple[str, ...] = ()
    """Whole sentences about the hand as a whole: what was wild, the house's low, a carried pot."""
    reasons_parts: list[list[Part]] = in_parts("reasons")
    """Each of `reasons` as parts."""
    headline: str = ""
    """One sentence on who won how much, and with what."""
    headline_parts: list[Part] = in_parts("headline")
    """`headline` as parts."""
    reason: str = ""
    """The one sentence that best says what decided the hand."""
    reason_parts: list[Part] = in_parts("reason")
    """`reason` as parts."""
    uncounted: bool = False
    """Nobody has counted the pot, so the amounts share out only the chips that were recorded."""


@dataclass(frozen=True, slots=True)
class Undecided:
    """What the referee must be told, because it could change who is paid."""

    cards: tuple[str, ...] = ()
    """Players whose unknown cards or suits matter."""
    board: bool = False
    ghost: bool = False
    declares: tuple[str, ...] = ()
    heaps: tuple[str, ...] = ()
    """Players whose cards can be played in too many ways to try."""
    stayed: bool = False
    """Nobody has said who was still in."""
    changed: str | None = None
    """What play may have changed, as an `announce` names it."""

    @property
    def lacking(self) -> str:
        if self.stayed or self.changed:
            return "who stayed" if self.stayed else f"what play made of the {self.changed}"
        if self.heaps:
            return f"the winners, as there are too many cards to judge for {listed(self.heaps)}"
        wanted = [
            *([f"the declare of {listed(self.declares)}"] if self.declares else []),
            *([f"the cards of {listed(self.cards)}"] if self.cards else []),
            *(["the board"] if self.board else []),
            *(["the ghost's cards"] if self.ghost else []),
        ]
        return listed(wanted) or "the winners"
