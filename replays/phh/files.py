"""A PHH file's text, checked and taken apart into hands."""

import datetime as dt
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from typing import Annotated, Any, Self

import rtoml
from pydantic import BaseModel, Field, model_validator

from ledger.errors import Malformed
from ledger.events.base import MOST_PLAYERS
from ledger.values.words import suggest
from replays.phh.variants import VARIANTS

MOST_CHARACTERS = 10_000_000
MOST_NESTING = 16
MOST_ACTIONS = 1000

# An inline table, an array in an array (perhaps after a comment), or many dots on one line.
_MAY_NEST = [
    re.compile(pattern)
    for pattern in ("{", r"\[\s*+[#\[]", r",\s*+[#\[]", rf"\.(?:[^.\n]*+\.){{{MOST_NESTING - 1}}}")
]
_QUOTED = re.compile(
    r"""'''.*?(?:'{3,5}|\Z)|"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)"""
    r"""|'[^'\n]*+'?|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{MOST_NESTING}}}")
_BRACKETS = re.compile(r"[][{}]")
_BEFORE_A_HAND = re.compile(r"\n(?=\[)")
_VARIANT = re.compile(r"^[ \t]*[\"']?variant[\"']?[ \t]*=", re.MULTILINE)

Amount = Annotated[Decimal, Field(allow_inf_nan=True)]
"""Made from the shortest spelling of a TOML float, which is exact up to 15 digits."""


class PhhFields(BaseModel):
    """The fields of one hand that a replay needs. Its own account of the result is not one."""

    variant: str
    ante_trimming_status: bool = False
    antes: list[Amount]
    blinds_or_straddles: tuple[Amount, ...] = ()
    bring_in: Amount = Decimal(0)
    small_bet: Amount = Decimal(0)
    big_bet: Amount = Decimal(0)
    min_bet: Amount = Decimal(0)
    starting_stacks: Annotated[list[Amount], Field(min_length=2, max_length=MOST_PLAYERS)]
    actions: Annotated[list[str], Field(max_length=MOST_ACTIONS)]
    players: tuple[Any, ...] = ()
    currency: Any = None
    currency_symbol: Any = None
    year: Any = None
    month: Any = 1
    day: Any = 1

    @model_validator(mode="after")
    def _fits_its_variant(self) -> Self:
        if (variant := VARIANTS.get(self.variant)) is None:
            raise ValueError(f'"{self.variant[:20]}" is no variant.{suggest("", VARIANTS)[:-1]}')
        needed = ["small_bet", "big_bet"] if variant.limit == "fixed" else ["min_bet"]
        for name in (*needed, "bring_in" if variant.deal == "stud" else "blinds_or_straddles"):
            if name not in self.model_fields_set:
                raise ValueError(f"{self.variant} needs {name}")
        for name in ("antes", "blinds_or_straddles"):
            if len(getattr(self, name)) > len(self.starting_stacks):
                raise ValueError(f"there are more {name} than starting_stacks")
        return self

    @property
    def date(self) -> dt.date | None:
        try:
            return dt.date(self.year, self.month, self.day) if self.year >= 1900 else None
        except (TypeError, ValueError, ArithmeticError):
            return None


def looks_like_phh(text: str) -> bool:
    return _VARIANT.search(text.removeprefix("\ufeff")) is not None


def tables_in(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each hand's table, by its name in a .phhs. The one hand of a .phh has no name."""
    if len(text) > MOST_CHARACTERS:
        raise Malformed(f"A PHH file may be at most {MOST_CHARACTERS:,} characters long.")
    # Checked first, because deep enough inline tables overflow the parser's stack.
    if any(sign.search(text) for sign in _MAY_NEST) and _nests_too_deep(text):
        raise Malformed(f"A PHH file may nest at most {MOST_NESTING} levels deep.")
    try:
        text = text.removeprefix("\ufeff")
        data = _hand_by_hand(text) or rtoml.loads(text)
    except ValueError as error:
        raise Malformed(f"This is not TOML, as PHH must be: {str(error)[:200]}.") from None
    if not data:
        raise Malformed("There is no hand in it.")
    if all(isinstance(table, dict) for table in data.values()):
        yield from data.items()
    else:
        yield "", data


def _hand_by_hand(text: str) -> dict[str, Any] | None:
    """The parser needs many times a text's size in memory, so it is given a hand at a time.

    None if the hands do not stand alone, or one is faulty. Only the whole text can say what it is.
    """
    try:
        parts = [rtoml.loads(part + "\n") for part in _BEFORE_A_HAND.split(text)]
    except ValueError:
        return None
    data = {name: table for part in parts for name, table in part.items()}
    return data if len(data) == sum(map(len, parts)) else None


def _nests_too_deep(text: str) -> bool:
    bare = _QUOTED.sub("", text)
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _BRACKETS.findall(bare))
    return bool(_DEEP_KEY.search(bare)) or any(depth > MOST_NESTING for depth in depths)
