"""Between a file's own units and whole cents, exactly."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ledger.errors import Malformed
from ledger.house import MOST_CENTS

MOST_PLACES = 8


class Units(NamedTuple):
    scale: int = 100
    """Cents to the file's unit: 100, unless its amounts are finer than a cent, or vast."""
    chip: int = 100
    """Pots are split into whole units where no amount has decimals, and otherwise to the cent."""

    @classmethod
    def fitting(cls, amounts: Sequence[Decimal]) -> "Units":
        places, most = 0, Decimal(0)
        if any(map(Decimal.is_nan, amounts)):
            raise Malformed("An amount is a number, not nan.")
        for amount in set(amounts):
            if not amount.is_finite() or amount.copy_abs() > MOST_CENTS:
                raise Malformed(f"An amount is a number up to {MOST_CENTS:,}, not {amount:.6g}.")
            most = max(most, amount.copy_abs())
            while amount != round(amount, places):
                if (places := places + 1) > MOST_PLACES:
                    raise Malformed(f"An amount has at most {MOST_PLACES} decimal places.")
        # A pot may hold every stack, and must still be an amount that the ledger can hold.
        scale = 10 ** (max(places, 2) if most * 10_000 <= MOST_CENTS else places)
        return cls(scale, 1 if places or "." in "".join(map(str, amounts)) else scale)

    def cents(self, amount: Decimal) -> int:
        return int(amount * self.scale)

    def own(self, cents: int) -> int | float:
        """For JSON. A float prints exactly, since no amount has more than 15 digits."""
        return cents / self.scale if cents % self.scale else cents // self.scale
