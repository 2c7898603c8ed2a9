"""A recipe as the referee plays it: every base, twist and option already worked in."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, takewhile
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ledger.errors import Malformed
from ledger.events.base import MOST_PLAYERS, Label
from ledger.events.hand import AddRule, Deal, Declare, HandEvent, Show, Take, Win
from ledger.rules.referee.hooks import Series, Step, Trigger
from ledger.rules.showdown import Scoring, Share, Use, Wild
from ledger.rules.showdown.bars import Unwon
from ledger.rules.showdown.poker_shares import Poker
from ledger.rules.showdown.scoring import Winner
from ledger.rules.showdown.which import Which
from ledger.values.blocks import Block
from ledger.values.cards import DECK, JOKERS, RANKS

Phrase = Annotated[str, Field(max_length=300)]
Phrases = Annotated[tuple[Phrase, ...], Field(max_length=20)]
Seats = Annotated[int, Field(ge=2, le=MOST_PLAYERS)]
Antes = Literal["every-hand", "first-hand"]
FEWEST_CARDS = 20
B = TypeVar("B", bound=Block)


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Label
    min_players: Seats = 2
    max_players: Seats = 7
    streets: Phrases = ()
    on: Phrases = ()
    wild: Phrases = ()
    shares: Annotated[Phrases, Field(min_length=1, max_length=4)] = ("high",)
    use: Phrase = "any"
    declare: Literal["no", "either", "both"] = "no"
    winner: Winner = "best"
    opens: Literal["house", "showing"] = "house"
    series: Phrase | None = None
    lowest_card: Literal["2", "3", "4", "5", "6", "7", "8", "9"] = "2"
    stripped: Which | None = Field(None, exclude_if=lambda cards: not cards)
    unwon: Unwon | None = Field(None, exclude_if=lambda way: not way)
    antes: Antes = Field("every-hand", exclude_if=lambda when: when == "every-hand")
    house: dict[str, Any] = {}
    set_aside: Phrases = Field((), exclude_if=lambda said: not said)
    """A sentence on each rule that gave way to a twist."""

    @model_validator(mode="after")
    def _every_phrase_reads(self) -> Self:
        _ = self.triggers, self.scoring, self.ending
        for number, street in enumerate(self.plan, 1):
            if sum(step.word == "bet" for step in street) > 1:
                raise Malformed(f"streets: street {number} has two betting rounds. Split it in two")
            if any(step.repeats for step in street[:-1]) or street[0].repeats:
                raise Malformed(f"streets: in street {number}, repeat must follow the other steps")
            if any(vars(step)["streets"] > number for step in street if step.repeats):
                raise Malformed(f"streets: street {number} repeats more streets than there are")
        if self.min_players > self.max_players:
            raise Malformed("min_players is above max_players")
        if self.declare != "no" and len(self.shares) != 2:
            raise Malformed('declare: a declare needs two shares, such as ["high", "low"]')
        if len({share.label for share in self.scoring.shares}) < len(self.shares):
            raise Malformed("shares: the same share is given twice")
        lines = len(self.scoring.use.layout.lines)
        for share in self.scoring.shares:
            if isinstance(share, Poker) and (share.board or 0) > lines:
                raise Malformed(f"shares: there is no board {share.board} in this game's `use`")
        if self.stripped and (not self.stripped.faces or len(self.scoring.deck) < FEWEST_CARDS):
            raise Malformed(
                f"stripped: expected cards such as 8-T, which leave {FEWEST_CARDS} or more"
            )
        return self

    @cached_property
    def plan(self) -> tuple[tuple[Step, ...], ...]:
        return tuple(blocks("streets", Step, street.split(",")) for street in self.streets)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Those of every street, in order."""
        return tuple(step for street in self.plan for step in street)

    @cached_property
    def board_cards(self) -> int:
        return sum(vars(step)["count"] for step in self.steps if step.word == "board")

    @cached_property
    def run_lengths(self) -> list[int]:
        """How many cards a run of the board may have of its own, fewest first: 1, 2 or 5.

        A run cannot begin before a step, such as a draw, that would have to be played again too.
        """
        steps = reversed(self.steps)
        last = takewhile(lambda step: step.word in ("board", "bet", "declare"), steps)
        return list(accumulate(vars(step)["count"] for step in last if step.word == "board"))

    @cached_property
    def plays_on_alone(self) -> bool:
        """Whether the last player in plays the hand out, having a dummy hand to beat."""
        ghost = self.scoring.ghost
        return bool(ghost and ghost.even_alone) and self.has_comparison

    @cached_property
    def has_comparison(self) -> bool:
        return any(step.compares for step in self.steps)

    @cached_property
    def triggers(self) -> tuple[Trigger, ...]:
        return blocks("on", Trigger, self.on)

    @cached_property
    def ending(self) -> Series | None:
        return blocks("series", Series, [self.series])[0] if self.series else None

    @cached_property
    def scoring(self) -> Scoring:
        ranks = RANKS[RANKS.index(self.lowest_card) :]
        wild = blocks("wild", Wild, self.wild)
        jokers = (card for card in JOKERS if any(card in rule.cards() for rule in wild))
        gone = (self.stripped and self.stripped.faces) or frozenset()
        ghosts = (step.to_beat for step in self.steps)
        ghost = max(filter(None, ghosts), key=lambda each: each.even_alone, default=None)
        return Scoring(
            shares=blocks("shares", Share, self.shares),
            wild=wild,
            use=blocks("use", Use, [self.use])[0],
            declare=self.declare,
            winner=self.winner,
            deck=(*(card for card in DECK if card[0] in ranks and card not in gone), *jokers),
            turns_high=any(trigger.turns_high for trigger in self.triggers),
            set_aside=self.set_aside,
            ghost=ghost,
            unwon=self.unwon or ("stays" if ghost else "shared"),
        )

    @cached_property
    def compares_midway(self) -> bool:
        """Whether winners are named before the showdown too."""
        return any(Win in step.takes for step in self.steps)

    @cached_property
    def has_showdown(self) -> bool:
        """Whether the cards at the end of a hand can say who is paid."""
        steps = (*self.steps, *(step for trigger in self.triggers for step in trigger.steps))
        followed = self.compares_midway or any(step.must_be_followed for step in steps)
        return not followed and (not self.ending or self.ending.shows_down)

    @cached_property
    def compares_hands(self) -> bool:
        """Whether its shares mean anything: hands are compared at the end, or along the way."""
        return self.compares_midway or not self.ending or self.ending.shows_down

    @cached_property
    def repeats(self) -> bool:
        return any(step.repeats for step in self.steps)

    @cached_property
    def moves_up_cards(self) -> bool:
        """Whether up cards may end in other hands, or another order, than a plain deal gives."""
        plain = ("down", "up", "roll", "pass", "board", "bet", "ghost", "declare", "low-if-last")
        steps = (step.word for step in self.steps)
        extra = any({Deal, Take} & {*t.takes} for t in self.triggers if t.word != "pair-turns")
        return extra or not all(word in plain for word in steps)

    def comes_later(self, event: HandEvent, stage: int) -> bool:
        """Whether an event that names no street has a place after the first `stage` streets."""
        if stage and self.plan[stage - 1][-1].repeats:
            stage -= vars(self.plan[stage - 1][-1])["streets"]
        later = [step for street in self.plan[stage:] for step in street]
        if isinstance(event, Show):  # All-in players show early, with cards still to come.
            return all(step.word in ("bet", "declare") for step in later)
        return isinstance(event, Win | Declare | AddRule) or any(
            type(event) in step.takes for step in later
        )


def blocks(field: str, family: type[B], phrases: Sequence[str]) -> tuple[B, ...]:
    try:
        return tuple(_block(family, phrase) for phrase in phrases)
    except Malformed as error:
        raise Malformed(f"{field}: {error}") from None


@lru_cache(maxsize=1024)
def _block(family: type[B], phrase: str) -> B:
    """Blocks are frozen, so the many games that say "bet" can share one."""
    return family.parse(phrase)


FREE_FORM = Recipe(name="Free-form", max_players=MOST_PLAYERS)
