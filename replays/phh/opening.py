"""A PHH hand before its first action: the players, their stacks, the stakes and forced bets."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ledger.errors import Malformed
from ledger.events import hand as e
from ledger.events.hand import HandEvent
from ledger.folds.roster import folded
from ledger.rules.games.rulebook import Rulebook
from replays.phh.files import PhhFields
from replays.phh.units import Units
from replays.phh.variants import CASINO_WAYS, VARIANTS, built_in

_NAME = re.compile(r"[^\x00-\x1f\x7f-\x9f\u2028\u2029]{1,80}")
_SIGNS = {"USD": "$", "GBP": "£", "EUR": "€"}


class _Stakes(Struct, frozen=True):
    """The house rules that a file sets."""

    currency: str
    chip: int
    ante: int
    blinds: tuple[int, ...]
    bring_in: int
    limit: str
    min_bet: int
    max_bet: int


class Opening:
    def __init__(self, written: PhhFields, bets: Sequence[Decimal]) -> None:
        """The `bets` of the hand are needed only to choose its units."""
        self.written, self.variant = written, VARIANTS[written.variant]
        self.players = _names(written)
        stacks = {
            player: stack
            for player, stack in zip(self.players, written.starting_stacks, strict=True)
            if stack.is_finite() or stack.is_nan() or stack.is_signed()
        }
        limits = (written.bring_in, written.small_bet, written.big_bet, written.min_bet)
        self.units = Units.fitting(
            [*written.antes, *written.blinds_or_straddles, *limits, *stacks.values(), *bets]
        )
        self.stacks = dict(zip(stacks, map(self.units.cents, stacks.values()), strict=True))
        self._left = dict(self.stacks)
        self.events: list[HandEvent] = []
        self.totals: dict[str, int] = {}
        """What each player has bet in the present street."""
        antes = self._by_seat(written.antes) if any(written.antes) else {}
        blinds = self._by_seat(written.blinds_or_straddles)
        if min(antes.values(), default=0) < 0 or min(self.stacks.values(), default=1) <= 0:
            raise Malformed("An ante cannot be negative, and a starting stack must be above zero.")
        ante = self._antes(antes)
        self.chips = dict(self._left)
        """What each player has left to bet, after the antes."""
        stakes = self._stakes(ante, self._blinds(blinds))
        start, self.book = _table_at(written.variant, stakes)
        self.start = start.but(players=self.players, stacks=self.stacks)

    def within_means(self, player: str, amount: int) -> dict[str, Any]:
        if (left := self._left.get(player)) is None:
            return {"player": player, "amount": amount}
        self._left[player] = max(left - amount, 0)
        return {"player": player, "amount": min(amount, left), "all_in": amount >= left}

    def _by_seat(self, amounts: Sequence[Decimal]) -> dict[str, int]:
        """The amounts by seat, up to the last that is not zero."""
        given = list(amounts)
        while given and not given[-1]:
            given.pop()
        # Heads-up, the arrays start from the button.
        order = self.players[::-1] if len(self.players) == 2 else self.players
        return dict(zip(order, map(self.units.cents, given), strict=False))

    def _antes(self, antes: dict[str, int]) -> int:
        """Returns the house's ante where one will do, and otherwise adds each player's own."""
        if not antes:
            return 0
        paid = {player: min(ante, self._left.get(player, ante)) for player, ante in antes.items()}
        most, trimmed = max(antes.values()), self.written.ante_trimming_status
        most_matched = sorted([0, *paid.values()])[-2] if trimmed else most
        stakes = [self.within_means(p, min(ante, most_matched)) for p, ante in paid.items() if ante]
        if len(stakes) == len(self.players) and all(stake["amount"] == most for stake in stakes):
            return most
        self.events += [
            e.Ante.unchecked(street=1, **stake)
            if trimmed
            else e.Pay.unchecked(street=1, reason="ante", purpose="ante", **stake)
            for stake in stakes
        ]
        return 0

    def _blinds(self, blinds: dict[str, int]) -> tuple[int, ...]:
        """Returns the house's blinds, and adds each newcomer's post, which is written negative."""
        regular = []
        for player, blind in blinds.items():
            regular.append(max(blind, 0))
            if blind:
                posted = self.within_means(player, abs(blind))
                self.totals[player] = posted["amount"]
                if blind < 0:
                    self.events.append(e.Post.unchecked(street=1, blind="missed", **posted))
        while regular and not regular[-1]:
            regular.pop()
        return tuple(regular)

    def _stakes(self, ante: int, blinds: tuple[int, ...]) -> _Stakes:
        written, cents = self.written, self.units.cents
        fixed = self.variant.limit == "fixed"
        return _Stakes(
            currency=str(written.currency_symbol or _SIGNS.get(str(written.currency), "")),
            chip=self.units.chip,
            ante=ante,
            blinds=blinds,
            bring_in=cents(written.bring_in),
            limit=self.variant.limit,
            min_bet=cents(written.small_bet if fixed else written.min_bet),
            max_bet=cents(written.big_bet if fixed else written.min_bet),
        )


@lru_cache(maxsize=8)
def _table_at(code: str, stakes: _Stakes) -> tuple[e.Start, Rulebook]:
    """A start with nobody seated, and its rules. Most of a file's hands share them."""
    variant, sign = VARIANTS[code], stakes.currency.strip()
    house = asdict(stakes) | {
        "currency": sign if len(sign) <= 4 and _NAME.fullmatch(sign) else "",
        "small_rounds": 2,
        **CASINO_WAYS,
    }
    start = e.Start.unchecked(
        street=0, game=variant.game, options=dict(variant.options), house=house
    )
    book = built_in()
    return start, replace(book, house=book.house_for(start, book.recipe_for(start)))


def _names(written: PhhFields) -> tuple[str, ...]:
    """The file's names. A seat without a usable one of its own is called by its number."""
    count = len(written.starting_stacks)
    # A list of the wrong length does not say whose each name is.
    given = written.players if len(written.players) == count else [""] * count
    names = [" ".join(str(name).split()) for name in given]
    if len({*map(folded, names)}) == count and all(map(_NAME.fullmatch, names)):
        return tuple(names)
    uses = Counter(map(folded, names))
    for seat, name in enumerate(names):
        if uses[folded(name)] > 1 or not _NAME.fullmatch(name):
            stand_in = f"Player {seat + 1}"
            while uses[folded(stand_in)]:
                stand_in += "'"
            names[seat] = stand_in
    return tuple(names)
