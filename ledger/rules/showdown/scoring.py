"""How a game is scored, and what can be said of that before the showdown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ledger.rules.rankings import HighRanking, Ranking, Score
from ledger.rules.rankings.base import VALUE
from ledger.rules.rankings.bug import with_bug
from ledger.rules.showdown.bars import ToBeat, Unwon
from ledger.rules.showdown.poker_shares import High, Low, Poker
from ledger.rules.showdown.shares import Share
from ledger.rules.showdown.uses import AnyCards, Use
from ledger.rules.showdown.which import rank_plural
from ledger.rules.showdown.wilds import Bug, Wild
from ledger.values.cards import DECK, JOKER, Card, as_ranks
from ledger.values.house import House

Winner = Literal["best", "second-best", "top-two", "best-and-partner", "best-and-left-partner"]


@dataclass(frozen=True)
class Scoring:
    shares: tuple[Share, ...]
    """In the order they take odd chips."""
    wild: tuple[Wild, ...] = ()
    use: Use = field(default_factory=AnyCards)
    declare: Literal["no", "either", "both"] = "no"
    winner: Winner = "best"
    deck: tuple[Card, ...] = DECK
    turns_high: bool = False
    """Whether play can turn this low game high."""
    set_aside: tuple[str, ...] = ()
    """A sentence on each rule that gave way to a twist."""
    ghost: ToBeat | None = None
    unwon: Unwon = "shared"

    @cached_property
    def two_hands(self) -> bool:
        """Whether each player has two hands that play on their own."""
        return any(isinstance(share, Poker) and share.pile == "each" for share in self.shares)

    @cached_property
    def wild_cards(self) -> tuple[Card, ...]:
        """The single cards that are wild whoever holds them, jokers included."""
        rules = (rule for rule in self.wild if not rule.kills and rule.counts_for(None))
        return tuple(dict.fromkeys(card for rule in rules for card in rule.cards()))

    @cached_property
    def jokers(self) -> tuple[Card, ...]:
        return tuple(card for card in self.deck if card[0] == JOKER)

    def has_bug(self, ranking: Ranking) -> bool:
        """Whether the joker is less than wild in this ranking."""
        return isinstance(ranking, HighRanking) and any(isinstance(r, Bug) for r in self.wild)

    def shares_after(self, facts: Mapping[str, str]) -> list[Share]:
        """The shares as play has left them: a new suit, or the game turned the other way."""
        way = facts.get("direction")
        turned = way == "low" or (way == "high" and self.turns_high)
        turned = turned and all(share.way != way for share in self.shares)
        return [
            (Low if way == "low" else High)(**share.model_dump(include={*Poker.model_fields}))
            if turned and isinstance(share, Poker)
            else share.after(facts)
            for share in self.shares
        ]


def ranks_in(facts: Mapping[str, str], name: str) -> list[str]:
    """The ranks that play made "wild" or "dead"."""
    if name not in facts:
        return []
    return [rank for rank in as_ranks(facts[name]) if rank in VALUE]


def showing(
    cards: Iterable[Card],
    scoring: Scoring,
    house: House,
    facts: Mapping[str, str],
    way: str = "high",
) -> Score:
    """The strength of visible cards, counting only the wilds everyone can see. Higher is better."""
    share = next((share for share in scoring.shares if share.way == way), None)
    ranking = (share or (Low() if way == "low" else High())).showing(house)
    ignored = ["?", *ranks_in(facts, "dead")]
    if not (scoring.jokers and ranking.takes_wilds):
        ignored.append(JOKER)
    wild = [JOKER, *ranks_in(facts, "wild")]
    for rule in scoring.wild:
        if rule.counts_for(way):
            (ignored if rule.kills else wild).extend((*rule.public_ranks(), *rule.cards()))
    live = [card for card in cards if card[0] not in ignored and card not in ignored]
    if not ranking.takes_wilds:
        return ranking.score(live)
    naturals = [card for card in live if card[0] not in wild and card not in wild]
    if any(card[0] == JOKER for card in live) and scoring.has_bug(ranking):
        return with_bug(ranking, naturals, len(live) - len(naturals) - 1)[0]
    return ranking.score(naturals, len(live) - len(naturals))


def wild_ranks(scoring: Scoring, facts: Mapping[str, str], cards_held: int) -> list[str]:
    """The ranks that are wild whoever holds them."""
    own = (rank for rule in scoring.wild for rank in rule.marked(cards_held))
    return list(dict.fromkeys((*own, *ranks_in(facts, "wild"))))


def public_wilds(
    scoring: Scoring, facts: Mapping[str, str], cards_held: int = 0, whose: str = "your"
) -> tuple[str, ...]:
    """What is wild, in short phrases such as "3s" or "your lowest down card"."""
    own = (rule.phrase(cards_held, whose) for rule in scoring.wild if not rule.kills)
    return tuple(dict.fromkeys((*own, *map(rank_plural, ranks_in(facts, "wild")))))


def dead_cards(scoring: Scoring, facts: Mapping[str, str], whose: str = "your") -> list[str]:
    """What counts for nothing, in short phrases."""
    own = (rule.phrase(0, whose) for rule in scoring.wild if rule.kills)
    return [*own, *map(rank_plural, ranks_in(facts, "dead"))]
