"""Ways to order hands. Each ranking scores cards quickly, and names the hand when asked."""

from ledger.rankings.base import NOTHING, Hand, Part, Ranking, Score
from ledger.rankings.counts import Blackjack, BlackjackColours, Cribbage, Points
from ledger.rankings.high import High
from ledger.rankings.low import Low
from ledger.rankings.shapes import Badugi, CardOfSuit, LongestRun, LongestSuit
from ledger.rankings.variants import Addition, OneColour, QueensPair

__all__ = [
    "NOTHING",
    "Addition",
    "Badugi",
    "Blackjack",
    "BlackjackColours",
    "CardOfSuit",
    "Cribbage",
    "Hand",
    "High",
    "LongestRun",
    "LongestSuit",
    "Low",
    "OneColour",
    "Part",
    "Points",
    "QueensPair",
    "Ranking",
    "Score",
]
