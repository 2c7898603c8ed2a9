"""House rules: the stakes, and every ruling a table may make its own way."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from ledger.errors import Malformed
from ledger.values import words
from ledger.values.faults import faults
from ledger.values.sentences import (
    written_as,
)

MOST_CENTS = 10**12
Cents = Annotated[int, Field(strict=True, ge=0, le=MOST_CENTS)]
SomeCents = Annotated[int, Field(strict=True, gt=0, le=MOST_CENTS)]
Low = Literal["ace-to-six", "ace-to-five", "deuce-to-seven"]


class House(BaseModel):
    """The rules in force for a hand. The defaults are a nickel-ante home table's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    currency: str = Field("$", max_length=4, description="The sign written before amounts.")
    chip: SomeCents = Field(5, description="The smallest chip; pots are split no finer.")
    chips: dict[Annotated[str, Field(max_length=20)], SomeCents] = Field(
        {"white": 5, "red": 25, "blue": 100},
        max_length=12,
        description="What each colour of chip is worth.",
    )
    ante: Cents = Field(5, description="What everyone puts in before the deal.")
    blinds: tuple[Cents, ...] = Field(
        (), max_length=10, description="Live bets posted from the dealer's left."
    )
    bring_in: Cents = Field(0, description="The forced opening bet of the worst up card in stud.")
    limit: Literal["spread", "fixed", "pot", "no"] = Field("spread", description="What may be bet.")
    min_bet: SomeCents = Field(5, description="The least bet; at a fixed limit, the small bet.")
    max_bet: SomeCents = Field(
        50, validate_default=True, description="The top of a spread; at a fixed limit, the big bet."
    )
    small_rounds: int = Field(
        2, ge=0, le=99, description="At a fixed limit, how many rounds use the small bet."
    )
    open_pair: bool = Field(
        False,
        description="At a fixed limit, a pair showing on the fourth card allows the big bet.",
        # Rules that do without it keep their digests, by which imported hands are known too.
        exclude_if=lambda allowed: not allowed,
    )
    raise_cap: int | None = Field(3, ge=0, le=99, description="Most raises in a round, if any.")
    order: Literal["home", "casino"] = Field("home", description="Who opens each betting round.")
    low: Low = Field("ace-to-six", description="How low hands are ranked.")
    double_ace_flush: bool = Field(False, description="A wild may repeat a card within a flush.")
    natural_wins: bool = Field(False, description="A natural hand beats the same hand with wilds.")
    lowest_ace_high: bool = Field(
        True, description='An ace is high when finding the "lowest" card.'
    )
    both_may_tie: bool = Field(False, description='A tie is enough for someone declaring "both".')
    backing_in: bool = Field(True, description='A hand beaten by a failed "both" may still win.')
    declare_chips: Literal["0/1/2", "1/2/3"] = Field(
        "0/1/2", description="The chips in hand that mean low, high and both."
    )

    @field_validator("max_bet")
    @classmethod
    def _spread_is_in_order(cls, most: int, info: ValidationInfo) -> int:
        least = info.data.get("min_bet", 0)
        if info.data.get("limit") in ("spread", "fixed") and least > most:
            shown = words.money(least, info.data.get("currency", ""))
            raise ValueError(f"must be at least the min bet, which is {shown}")
        return most

    def changed(self, changes: Mapping[str, object]) -> "House":
        if changes.items() <= self.__dict__.items():
            return self
        for name in changes.keys() - self.__dict__.keys():
            raise Malformed(f'No house rule is called "{name}".{words.suggest(name, dict(self))}')
        try:
            return House.model_validate({**self.__dict__, **changes})
        except ValidationError as error:
            raise Malformed(f"House rules: {faults(error)}.") from None

    @property
    def chips_to_declare(self) -> dict[str, str]:
        """What is held to say low, high and both, such as "2 chips"."""
        held = (words.counted(int(count), "chip") for count in self.declare_chips.split("/"))
        return dict(zip(("low", "high", "both"), held, strict=True))

    def money(self, cents: int) -> str:
        return written_as(words.money(cents, self.currency), cents)


PRESETS = {
    "monthly": House(),
    "weekly": House(ante=25, min_bet=25, max_bet=100, declare_chips="1/2/3"),
    "casino": House(
        chip=100,
        chips={"white": 100, "red": 500, "green": 2500, "black": 10000},
        ante=0,
        blinds=(100, 200),
        bring_in=100,
        limit="fixed",
        min_bet=200,
        max_bet=400,
        order="casino",
        low="ace-to-five",
    ),
}


def preset_changes(house: House, name: str) -> dict[str, object]:
    """What taking up a preset changes. The currency and the rulings that no preset differs on
    are left alone, and so are chips that the table chose for itself."""
    changes = {}
    for rule, value in PRESETS[name]:
        now, offered = getattr(house, rule), [getattr(each, rule) for each in PRESETS.values()]
        differs = any(other != value for other in offered)
        own_chips = rule in ("chip", "chips") and now not in offered
        if differs and value != now and not own_chips:
            changes[rule] = value
    return changes
