"""Running the board more than once: which cards are dealt again, and which run a card is in."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ledger.events.hand import MOST_RUNS, SHOWDOWN, Deal, HandEvent, Runs, Stake, Turn
from ledger.folds.table import Table
from ledger.rules.referee.recipe import Recipe
from ledger.rules.referee.timeline import Moment


class RunPlan(NamedTuple):
    times: int
    cards_again: int


def to_come(recipe: Recipe, table: Table) -> int:
    """The longest run that could be dealt from here."""
    left = recipe.board_cards - len(table.cards.at("board"))
    at = bisect_right(recipe.run_lengths, left)
    return recipe.run_lengths[at - 1] if at else 0


def after_the_betting(recipe: Recipe, moments: Sequence[Moment]) -> int:
    """The longest run that all-ins have left with no betting in it."""
    for moment in reversed(moments):
        if isinstance(moment.event, Turn | Stake) and moment.event.street != SHOWDOWN:
            table = moment.table
            able = len({*table.live} - table.chips.all_in)
            return to_come(recipe, table) if able < 2 <= len(table.live) else 0
    return 0


def run_plan(recipe: Recipe, moments: Sequence[Moment], *, over: bool) -> RunPlan | None:
    """What was agreed, or else what the cards show. Once it is `over`, no more will come."""
    table = moments[-1].table
    agreed, dealt = table.runs, len(table.cards.of_run(2))
    if not (agreed or dealt) or not (lengths := recipe.run_lengths):
        return None
    seen = (run for run in range(2, MOST_RUNS + 1) if table.cards.of_run(run))
    times = max([agreed.times if agreed else 1, *seen])
    wanted = agreed and agreed.cards_again
    if not wanted:
        wanted = dealt if over and dealt else max(dealt, after_the_betting(recipe, moments))
    again = next((length for length in lengths if length >= wanted > 0), lengths[-1])
    return RunPlan(times, again) if times > 1 else None


def in_its_run(event: HandEvent, recipe: Recipe, moments: Sequence[Moment]) -> HandEvent:
    """Fills in what an agreement to run it again, or a card beyond the board's last, must mean."""
    table = moments[-1].table
    if isinstance(event, Runs) and not event.cards_again:
        again = to_come(recipe, table) or after_the_betting(recipe, moments)
        return event.but(cards_again=again or None)
    if not isinstance(event, Deal) or event.place != "board" or event.run or to_come(recipe, table):
        return event
    plan = run_plan(recipe, moments, over=False)
    again = plan.cards_again if plan else after_the_betting(recipe, moments)
    most = table.runs.times if table.runs else MOST_RUNS
    short = (run for run in range(2, most + 1) if len(table.cards.of_run(run)) < again)
    return event.but(run=next(short, None))


def is_of_a_run(event: HandEvent) -> bool:
    return type(event) is Runs or bool(event.get("run"))
