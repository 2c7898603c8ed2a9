"""PHH's variants, each a game of the library under casino rules."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from msgspec import Struct

from ledger.rules.games.rulebook import Rulebook


class Variant(Struct, frozen=True):
    game: str
    limit: Literal["fixed", "pot", "no"]
    deal: Literal["board", "stud", "draw"]
    streets: int
    options: Mapping[str, bool | str] = {}


VARIANTS = {
    "FT": Variant("texas-holdem", "fixed", "board", 4),
    "NT": Variant("texas-holdem", "no", "board", 4),
    "NS": Variant("short-deck", "no", "board", 4),
    "PO": Variant("omaha", "pot", "board", 4),
    "FO/8": Variant("omaha-eights", "fixed", "board", 4),
    "F7S": Variant("seven-stud", "fixed", "stud", 5),
    "F7S/8": Variant("seven-stud-high-low", "fixed", "stud", 5, {"eight_or_better": True}),
    "FR": Variant("razz", "fixed", "stud", 5),
    "N2L1D": Variant("deuce-single-draw", "no", "draw", 2),
    "F2L3D": Variant("deuce-triple-draw", "fixed", "draw", 4),
    "FB": Variant("badugi", "fixed", "draw", 4),
}


CASINO_WAYS = {"raise_cap": None, "order": "casino", "low": "ace-to-five"}
"""The house rules of any hand that comes from a card room or a poker site."""


@cache
def built_in() -> Rulebook:
    """PHH's games are as the format defines them, whatever a club has made of their names."""
    return Rulebook()
