"""Following one hand from its start, as far as it was recorded."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import Impossible
from ledger.events.hand import SHOWDOWN, Award, CountPot, HandEvent, Skip, Start, Void
from ledger.folds.table import Table
from ledger.rules.referee.asking import Waiting
from ledger.rules.referee.deck_check import DeckCheck
from ledger.rules.referee.free_form import follow_freely
from ledger.rules.referee.hooks import Step
from ledger.rules.referee.payout import Outcome, award, pay_out
from ledger.rules.referee.play import Actor, Over, Play
from ledger.rules.referee.prompts import Flag, Prompt, Shortcut
from ledger.rules.referee.recipe import FREE_FORM, Recipe
from ledger.rules.referee.rule_source import RuleSource
from ledger.rules.referee.showdown_prompts import may_hold_more
from ledger.rules.referee.stakes import take_antes
from ledger.rules.referee.timeline import Moment
from ledger.rules.showdown import Undecided, Verdict, with_headline
from ledger.values.house import House

Status = Literal["playing", "showdown", "paid", "void"]


class Hand(Struct, frozen=True):
    """A hand as the referee reads it."""

    start: Start
    recipe: Recipe
    house: House
    moments: Sequence[Moment]
    street: int
    prompt: Prompt | None
    verdict: Verdict | None
    remarks: tuple[Flag, ...]
    """Flags on the hand as a whole. The rest are on their moments."""

    @property
    def table(self) -> Table:
        return self.moments[-1].table

    @property
    def flags(self) -> list[Flag]:
        return [*self.remarks, *(flag for moment in self.moments for flag in moment.flags)]

    @property
    def recorded(self) -> list[HandEvent]:
        """The events that the referee was given, in that order, each made absolute."""
        given = {m.given: m.event for m in self.moments if m.given is not None}
        return [given[index] for index in sorted(given)]

    @property
    def status(self) -> Status:
        if ending := self.table.chips.ending:
            return "paid" if isinstance(ending, Award) else "void"
        return "showdown" if self.street == SHOWDOWN else "playing"


def follow(
    events: Sequence[HandEvent],
    book: RuleSource,
    *,
    actor: Actor | None = None,
    last_tag: int = 0,
    explain: bool = True,
) -> Hand:
    """Referees a hand's recorded events, the start first. New cards are tagged above `last_tag`.

    Without `explain`, the verdict need say only who is due what. Nothing else differs.
    """
    start = events[0]
    assert isinstance(start, Start)
    start = start.but(street=0) if start.street != 0 else start
    try:
        play = Play.at_the_start(start, events[1:], book.recipe_for(start), book, last_tag)
        play.actor, play.explain = actor, explain
        return _follow(play)
    except Impossible:
        raise
    except Exception as error:
        # A fault in the rules must never hold up the game or lock away an old hand.
        if actor:
            raise
        logging.getLogger(__name__).warning("Could not referee %s", start.game, exc_info=True)
        lost = Flag("lost", f"The referee could not follow this hand, so it is free-form: {error}")
        recipe = FREE_FORM.model_copy(update={"name": start.game})
        return _follow(Play.at_the_start(start, events[1:], recipe, book, last_tag), lost)


def _follow(play: Play, *remarks: Flag) -> Hand:
    start, recipe = play.start, play.recipe
    prompt = None
    found: list[Outcome] = []
    try:
        if is_refereed(start, recipe):
            _play_streets(play)
            pay_out(play, found)
        else:
            follow_freely(play, found)
    except Waiting as waiting:
        prompt = _with_asides(waiting.prompt, play.came_up)
    play.steps = []
    play.apply_stand_ins(SHOWDOWN)
    while item := play.unread.head:  # A void, and anything after it.
        award(play, item, found[-1] if found and play.table.chips.ending else Undecided())
    if ending := play.table.chips.ending:
        void = isinstance(ending, Void)
        prompt, found = prompt if start.argued and not void else None, [] if void else found
    verdict = found[-1] if found and isinstance(found[-1], Verdict) else None
    if verdict and play.explain:
        unknown = play.table.uncounted if ending else play.only_the_end
        counted = not unknown or play.table.chips.counted is not None
        verdict = with_headline(verdict, play.house, counted=counted)
    flags = (*remarks, *play.flags)
    return Hand(
        play.start,
        play.recipe,
        play.house,
        play.moments,
        play.street,
        prompt,
        verdict,
        flags,
    )


def is_refereed(start: Start, recipe: Recipe) -> bool:
    """Whether a hand is read by its recipe. A result is, if some of its play was recorded first."""
    plain_result = start.depth == "result" and not start.since
    return bool(recipe.streets) and start.depth != "free" and not plain_result


def _play_streets(play: Play) -> None:
    recipe, players = play.recipe, len(play.start.players)
    if not recipe.min_players <= players <= recipe.max_players:
        text = f"{recipe.name} is for {recipe.min_players} to {recipe.max_players} players."
        play.flags.append(Flag("table_size", text))
    play.deck_check = DeckCheck(recipe.scoring.deck, may_hold_more(play))
    try:
        while play.stage < len(play.recipe.plan):
            _play_street(play)
    except Over:
        if not play.ruling and len(play.table.live) == 1 and play.recipe.has_comparison:
            _win_unopposed(play)


def _win_unopposed(play: Play) -> None:
    """The last player in goes straight to the game's last comparison, and gets what it brings."""
    for street in reversed([play.steps, *play.recipe.plan[play.stage :]]):
        if at := [at for at, step in enumerate(street) if step.compares]:
            if not any(step.conditional for step in street[: at[-1]]):
                with suppress(Over):
                    _play_steps(play, [step for step in street[at[-1] :] if not step.repeats])
            return


def _play_street(play: Play) -> None:
    play.next_street()
    play.steps = list(play.recipe.plan[play.stage])
    play.stage += 1
    if play.street == 1:
        take_antes(play)
    _mark_gap(play)
    _play_steps(play, play.steps)


def _play_steps(play: Play, steps: list[Step]) -> None:
    play.steps, play.picked = steps, None
    while play.steps:
        play.steps[0].play(play)
        play.drop_done()
        del play.steps[0]


def _with_asides(prompt: Prompt, asides: Sequence[Shortcut]) -> Prompt:
    return replace(prompt, shortcuts=lambda: [*prompt.shortcuts(), *asides]) if asides else prompt


def _mark_gap(play: Play) -> None:
    """Flags, once, a record that jumps to the showdown, since its pot may be missing bets."""
    head = play.unread.head
    if play.only_the_end:  # That is what the table asked for, and so is nothing to flag.
        play.memory[Skip] = True
    if head is None or head.street != SHOWDOWN or play.memory.get(Skip) or type(head.event) is Void:
        return
    if play.steps[0].conditional:  # There may have been nothing in this street to record.
        return
    all_in = play.table.chips.all_in
    bets_left = any(s.word == "bet" for later in play.recipe.plan[play.stage - 1 :] for s in later)
    if play.spares_cards and not bets_left:
        return
    if play.stage == len(play.recipe.plan) and not isinstance(head.event, Skip | CountPot):
        return
    if sum(player not in all_in for player in play.table.live) > 1:
        play.memory[Skip] = True
        play.flags.append(Flag("gap", f"Street {play.street} and after were not recorded."))
