"""The high poker hand. A score is the kind of hand, then its cards' values, most telling first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ledger.rules.rankings.base import (
    VALUE,
    PlayedCard,
    RankedHand,
    Ranking,
    Score,
    deciding_card,
    fill,
)
from ledger.rules.rankings.masks import EVERY_RANK, best_of_suit, best_run, mask_of, values_in
from ledger.rules.rankings.poker import (
    FIVE_OF_A_KIND,
    FLUSH,
    FULL_HOUSE,
    KIND_NAMES,
    KINDS,
    NO_PAIR,
    PAIR,
    QUADS,
    SHORT_DECK_FLUSH,
    STRAIGHT,
    STRAIGHT_FLUSH,
    SUITED,
    TRIPS,
    TWO_PAIR,
    hand_name,
)
from ledger.values.cards import SUITS, Card

_KIND_OF_SET = (NO_PAIR, NO_PAIR, PAIR, TRIPS, QUADS, FIVE_OF_A_KIND)


@dataclass(frozen=True)
class HighRanking(Ranking):
    """The best `size` cards. Fewer than five make no straight or flush."""

    size: int = 5
    double_ace_flush: bool = False
    full_houses: bool = True
    short_deck: bool = False

    flush_size = 5

    def strength(self, kind: str) -> int:
        """What a score begins with, for a kind of hand as a recipe names it."""
        return SHORT_DECK_FLUSH if self.short_deck and kind == "flush" else KINDS[kind]

    def is_straight_or_flush(self, score: Score) -> bool:
        return score[0] in (STRAIGHT, *SUITED)

    def score(self, cards: Sequence[Card], wilds: int = 0) -> Score:
        text = "".join(cards)
        ranks, suits = "".join(sorted(text[::2])), text[1::2]
        best = _unsuited(ranks, wilds, self.size, self.full_houses, self.short_deck)
        for suit in SUITS if self.size == 5 else ():
            if suits.count(suit) + wilds >= 5:
                mask = mask_of([card for card in cards if card[1] == suit])
                if mask.bit_count() + wilds >= 5:
                    best = max(best, self._flush(mask, wilds))
        return best

    def _flush(self, suit: int, wilds: int) -> Score:
        if run := best_run(suit, wilds, 5, 6 if self.short_deck else 2):
            return (STRAIGHT_FLUSH, *run)
        values = best_of_suit(suit, wilds, repeats=self.double_ace_flush)
        return (SHORT_DECK_FLUSH if self.short_deck else FLUSH, *values)

    def hand(self, cards: Sequence[Card], wilds: Sequence[str] = ()) -> RankedHand:
        score = self.score(cards, len(wilds))
        kind, *values = score
        fillings = [
            fill(list(zip(values, suits, strict=False)), cards, wilds)
            for suits in self._suitings(kind)
        ]
        most_natural = max(fillings, key=_naturalness) if len(fillings) > 1 else fillings[0]
        return RankedHand(score, hand_name(kind, values), most_natural)

    def _suitings(self, kind: int) -> Iterator[Sequence[str]]:
        """Each way that the five places of this kind of hand may be suited."""
        for suit in SUITS if kind in SUITED else [""]:
            yield [suit] * 5

    def margin(self, winner: RankedHand, loser: RankedHand) -> str:
        ours, theirs = winner.score[0], loser.score[0]
        if ours == theirs:
            return deciding_card(winner, loser)
        return f"{KIND_NAMES[ours].capitalize()} beats {KIND_NAMES[theirs]}."


# Seven natural cards have only 49,205 sets of ranks, so they are worth caching.
@lru_cache(maxsize=65_536)
def _unsuited(ranks: str, wilds: int, size: int, full_houses: bool, short_deck: bool) -> Score:
    """The best that some sorted ranks make without a flush."""
    sets = [EVERY_RANK, 0, 0, 0, 0, 0]  # The ranks that are held at least so many times.
    last, times = "", 0
    for rank in ranks:
        times = min(times + 1, 5) if rank == last else 1
        sets[times] |= 1 << VALUE[rank]
        last = rank
    once, twice = sets[1:3]

    # Wilds do most for a hand by all joining its largest set.
    count = min(5 - sets.count(0) + wilds, size)
    top = sets[max(count - wilds, 0)].bit_length() - 1
    others = ~(1 << top)
    room = size - count

    best: Score
    if count < 2:
        best = (NO_PAIR, *values_in(1 << top if wilds else once)[:size])
    elif room < 2 or not twice & others:
        best = (_KIND_OF_SET[count],) + (top,) * count + values_in(once & others)[:room]
    else:
        second = (twice & others).bit_length() - 1
        if count == 2:
            kickers = values_in(once & others & ~(1 << second))[: room - 2]
            best = (TWO_PAIR, top, top, second, second, *kickers)
        elif full_houses:
            best = (FULL_HOUSE, top, top, top, second, second)
        else:
            rest = sorted((VALUE[rank] for rank in ranks if VALUE[rank] != top), reverse=True)
            best = (TRIPS, top, top, top, *rest[:2])
    if size == 5 and (run := best_run(once, wilds, 5, 6 if short_deck else 2)):
        return max(best, (STRAIGHT, *run))
    return best


def _naturalness(parts: Sequence[PlayedCard]) -> tuple[int, int]:
    return len(parts), sum(part.held == part.plays_as for part in parts)
