"""The high poker hand. A score is the kind of hand, then its cards' values, most telling first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.cards import SUITS, Card
from ledger.rankings.base import VALUE, Hand, Part, Ranking, Score, deciding_card, fill
from ledger.rankings.masks import (
    CARD_BIT,
    EVERY_RANK,
    RANK_BIT,
    SUIT_SHIFTS,
    best_of_suit,
    best_run,
    values_in,
)
from ledger.rankings.poker import (
    FIVE_OF_A_KIND,
    FLUSH,
    FULL_HOUSE,
    KIND_NAMES,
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

_KIND_OF_SET = (NO_PAIR, NO_PAIR, PAIR, TRIPS, QUADS, FIVE_OF_A_KIND)


@dataclass(frozen=True)
class High(Ranking):
    """The best `size` cards. Fewer than five make no straight or flush."""

    size: int = 5
    double_ace_flush: bool = False
    full_houses: bool = True
    short_deck: bool = False

    flush_size = 5

    def score(self, cards: Sequence[Card], wilds: int = 0) -> Score:
        once = twice = thrice = four = five = suited = 0
        for card in cards:
            suited |= CARD_BIT[card]
            bit = RANK_BIT[card]
            if not once & bit:
                once |= bit
            elif not twice & bit:
                twice |= bit
            elif not thrice & bit:
                thrice |= bit
            elif not four & bit:
                four |= bit
            else:
                five |= bit

        # Wilds do most for a hand by all joining its largest set.
        natural = (5 if five else 4 if four else 3) if thrice else 2 if twice else 1 if once else 0
        count = natural + wilds
        if count > self.size:
            count = self.size
            natural = max(count - wilds, 0)
        top = (EVERY_RANK, once, twice, thrice, four, five)[natural].bit_length() - 1
        others = ~(1 << top)
        room = self.size - count

        best: Score
        if count < 2:
            best = (NO_PAIR, *values_in(1 << top if wilds else once)[: self.size])
        elif room < 2 or not twice & others:
            best = (_KIND_OF_SET[count],) + (top,) * count + values_in(once & others)[:room]
        else:
            second = (twice & others).bit_length() - 1
            if count == 2:
                kickers = values_in(once & others & ~(1 << second))[: room - 2]
                best = (TWO_PAIR, top, top, second, second, *kickers)
            elif self.full_houses:
                best = (FULL_HOUSE, top, top, top, second, second)
            else:
                rest = sorted((VALUE[c[0]] for c in cards if VALUE[c[0]] != top), reverse=True)
                best = (TRIPS, top, top, top, *rest[:2])

        if self.size < 5 or once.bit_count() + wilds < 5:
            return best
        if run := best_run(once, wilds, 5, 6 if self.short_deck else 2):
            best = max(best, (STRAIGHT, *run))
        for shift in SUIT_SHIFTS:
            suit = suited >> shift & EVERY_RANK
            if suit.bit_count() + wilds >= 5:
                best = max(best, self._flush(suit, wilds))
        return best

    def _flush(self, suit: int, wilds: int) -> Score:
        if run := best_run(suit, wilds, 5, 6 if self.short_deck else 2):
            return (STRAIGHT_FLUSH, *run)
        values = best_of_suit(suit, wilds, repeats=self.double_ace_flush)
        return (SHORT_DECK_FLUSH if self.short_deck else FLUSH, *values)

    def hand(self, cards: Sequence[Card], wilds: Sequence[str] = ()) -> Hand:
        score = self.score(cards, len(wilds))
        kind, *values = score
        fillings = [
            fill(list(zip(values, suits, strict=False)), cards, wilds)
            for suits in self._suitings(kind)
        ]
        most_natural = max(fillings, key=_naturalness) if len(fillings) > 1 else fillings[0]
        return Hand(score, hand_name(kind, values), most_natural)

    def _suitings(self, kind: int) -> Iterator[Sequence[str]]:
        """Each way that the five places of this kind of hand may be suited."""
        for suit in SUITS if kind in SUITED else [""]:
            yield [suit] * 5

    def margin(self, winner: Hand, loser: Hand) -> str:
        ours, theirs = winner.score[0], loser.score[0]
        if ours == theirs:
            return deciding_card(winner, loser)
        return f"{KIND_NAMES[ours].capitalize()} beats {KIND_NAMES[theirs]}."


def _naturalness(parts: Sequence[Part]) -> tuple[int, int]:
    return len(parts), sum(part.held == part.plays_as for part in parts)
