"""Judges a showdown: who wins each pot, with what, and why."""

from ledger.showdown.judging import judge
from ledger.showdown.model import (
    Holding,
    Made,
    Named,
    Portion,
    Pot,
    Showdown,
    Undecided,
    Verdict,
    Way,
)
from ledger.showdown.pots import split
from ledger.showdown.scoring import Scoring, public_wilds, showing
from ledger.showdown.shares import Share
from ledger.showdown.uses import Use
from ledger.showdown.wilds import Wild

__all__ = [
    "Holding",
    "Made",
    "Named",
    "Portion",
    "Pot",
    "Scoring",
    "Share",
    "Showdown",
    "Undecided",
    "Use",
    "Verdict",
    "Way",
    "Wild",
    "judge",
    "public_wilds",
    "showing",
    "split",
]
