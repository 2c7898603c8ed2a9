"""One hand being refereed: where it has got to, and applying events there."""

from collections.abc import Callable, Mapping, Sequence
from operator import methodcaller
from typing import Any, NamedTuple, NoReturn, Self

from ledger.events.base import untag
from ledger.events.hand import (
    SHOWDOWN,
    Award,
    Bounty,
    CardEvent,
    Deal,
    Done,
    Fold,
    HandEvent,
    Roll,
    Show,
    Start,
    Take,
    Win,
)
from ledger.events.nouns import noun_for
from ledger.folds.table import Table, reduce_table
from ledger.rules.referee.card_tags import CardTags
from ledger.rules.referee.hooks import Step, Trigger
from ledger.rules.referee.not_due import not_due
from ledger.rules.referee.prompts import Flag, Prompt, Shortcut
from ledger.rules.referee.recipe import Recipe
from ledger.rules.referee.rule_source import RuleSource
from ledger.rules.referee.runs import RunPlan, in_its_run, is_of_a_run, run_plan
from ledger.rules.referee.timeline import Moment, Timeline, repeats, which_automatic
from ledger.rules.referee.unread import UnreadEvent, UnreadEvents
from ledger.rules.showdown import Named, Verdict
from ledger.values.cards import UNKNOWN, Card
from ledger.values.house import House
from ledger.values.sentences import Name, say

Actor = Callable[[Prompt, "Play"], HandEvent]
"""Answers prompts on the spot, in place of a recorder."""


_BRING_CARDS_UP = frozenset({Deal, Roll, Take})


class Over(Exception):
    """The hand ended before its last step."""


class UpCard(NamedTuple):
    street: int
    player: str
    face: Card


class Play(Timeline, kw_only=True):
    start: Start
    unread: UnreadEvents
    recipe: Recipe
    book: RuleSource
    house: House
    triggers: tuple[Trigger, ...]
    actor: Actor | None = None
    explain: bool = True
    """Whether the verdict is to give its reasons."""
    street: int = 0
    stage: int = 0
    """How many of the recipe's streets have begun."""
    steps: list[Step] = []
    """What is left of this street, the present step first."""
    _asides: list[list[Step]] = []
    picked: tuple[str, ...] | None = None
    """The players whom the present step is for, if not everyone."""
    cause: str = ""
    """What set off the steps that a trigger is playing."""
    played_for: int | None = None
    """The pot, once a showdown has been held for it."""
    up_cards: list[UpCard] = []
    """Every card that came up in front of a player, in order."""
    memory: dict[object, Any] = {}
    """What a block keeps from one street to the next, under a key of its own."""
    reserved: int = 0
    """Cards still owed to the round being dealt, which no extra card may take."""
    gone_ranks: tuple[str, ...] = ()
    """Ranks that no hand can hold any more."""
    notes: list[str] = []
    """What play decided along the way, to open the verdict with."""
    named: list[Named] = []
    """Winners that play itself has named."""
    ruling: Verdict | None = None
    """A verdict that play reached without a showdown."""
    flags: list[Flag] = []
    passed_over: dict[UnreadEvent, list[Prompt]] = {}
    """For an event that was not wanted when its turn came, what was asked for instead."""
    interrupting: list[Trigger] = []
    """The triggers now running, the innermost last."""
    asked: set[str] = set()
    """The prompts that the present step or trigger has put, which a "done" may close."""
    came_up: list[Shortcut] = []
    """Cards of this street that were not asked for, and would set a rule off."""
    unasked: bool = False
    """The last question was let go on purpose, so the lack of an answer means nothing."""

    @classmethod
    def at_the_start(
        cls,
        start: Start,
        events: Sequence[HandEvent],
        recipe: Recipe,
        book: RuleSource,
        last_tag: int,
    ) -> Self:
        table = reduce_table(Table(), start)
        return cls(
            hand=start.hand,
            tags=CardTags(events, last_tag),
            table=table,
            moments=[Moment(start, "recorded", 0, table)],
            start=start,
            unread=UnreadEvents(events, wins_end_it=not recipe.compares_midway),
            recipe=recipe,
            book=book,
            house=book.house_for(start, recipe),
            triggers=recipe.triggers,
        )

    @property
    def skipping(self) -> bool:
        """Whether the next thing recorded belongs to the showdown."""
        head = self.unread.head
        return self.only_the_end if head is None else head.street == SHOWDOWN

    @property
    def only_the_end(self) -> bool:
        """Whether nothing is asked until the showdown. Some games have none."""
        return self.start.depth in ("showdown", "result") and self.recipe.has_showdown

    @property
    def spares_cards(self) -> bool:
        return self.start.depth != "full" or self.street < self.start.since

    @property
    def runs(self) -> RunPlan | None:
        """How the board is run, if more than once."""
        return run_plan(self.recipe, self.moments, over=Award in self.unread.kinds)

    def seats(self, start: int = 0) -> list[str]:
        """Those still in, clockwise from a seat. Seat 0 is at the dealer's left."""
        if not start:
            return list(self.table.live)
        players, folded = self.table.players, self.table.folded
        start %= len(players)
        ring = players[start:] + players[:start]
        return [player for player in ring if player not in folded] if folded else list(ring)

    def due(self) -> list[str]:
        """Those still in whom the present step is for."""
        return [p for p in self.table.live if self.picked is None or p in self.picked]

    @property
    def ahead(self) -> list[Step]:
        """The present step and those after it: a trigger's own, or else the street's."""
        return self._asides[-1] if self._asides else self.steps

    def aside(self, steps: Sequence[Step], player: str | None, cause: str) -> None:
        """Plays a trigger's steps for a player, or with None for everyone."""
        before, left = (self.picked, self.cause), list(steps)
        self.picked, self.cause = (player,) if player else None, cause
        self._asides.append(left)
        try:
            while left:
                left[0].play(self)
                del left[0]
        finally:
            self._asides.pop()
            self.picked, self.cause = before

    def left_of(self, player: str) -> list[str]:
        """Those still in, clockwise from a player's left and round to the player."""
        return self.seats(self.table.players.index(player) + 1)

    def next_street(self, street: int | None = None) -> None:
        if self.unread.stand_ins:
            self.apply_stand_ins(self.street)
        street = min(self.street + 1, SHOWDOWN - 1) if street is None else street
        while (item := self.unread.head) and item.street is not None and item.street < street:
            self.stray(item)
        self.street, self.came_up = street, []

    def end(self, ruling: Verdict | None = None) -> NoReturn:
        self.ruling = ruling
        raise Over

    def apply(
        self, item: UnreadEvent, flags: Sequence[Flag] = (), defaults: Mapping[str, Any] = {}
    ) -> HandEvent:
        """Moves a recorded event, and any double taps of it, from the unread to the timeline."""
        self.unread.remove(item)
        event, before = item.event, self.table
        if type(event) is Win:
            event = _by_share_id(event, self.recipe)
        event = self.absolute(event, self.street, defaults)
        self.table = table = reduce_table(before, event)
        if table.cards is not before.cards and isinstance(event, CardEvent):
            flags = (*flags, *self.deck_check.faults(event, before, table))
        self.moments.append(Moment(event, "recorded", item.index, table, tuple(flags)))
        if item.maybe_repeat:
            self._apply_repeats(item.maybe_repeat, event)
        return event

    def _apply_repeats(self, again: UnreadEvent | None, first: HandEvent) -> None:
        while again and repeats(again.event, first) and again in self.unread:
            if self._is_a_whole_round(again.event):
                break
            self.unread.remove(again)
            self.add_repeat(again, first)
            again = again.maybe_repeat

    def take(self, item: UnreadEvent, flags: Sequence[Flag] = (), **defaults: Any) -> Any:
        """Applies a recorded event and lets it take effect: it may end the hand or fire a rule."""
        return self._follow_up(self.apply(item, flags, defaults))

    def auto(self, kind: type[HandEvent], **fields: Any) -> Any:
        """Applies what follows by the rules, unless a recorded event has replaced it."""
        if not (self.unread.stand_ins and (item := self.stand_in(kind, fields))):
            return self._follow_up(self.add_automatic(kind, self.street, "rule", (), fields))
        due = kind.unchecked(**fields)
        whose = f" for {due.who}" if due.who else ""
        flags = []
        if (item.event.type, item.who) != (due.type, due.who):
            text = f"The rules called for the {noun_for(due.type)}{whose}."
            flags = [Flag("against_the_rules", text)]
        if type(item.event) is kind:
            return self.take(item, flags, **fields)
        self.take(item, flags)
        return due

    def stand_in(self, kind: type[HandEvent], fields: dict[str, Any]) -> UnreadEvent | None:
        """The recorded event, if any, that replaces the automatic one now due."""
        kept = self.unread.stand_ins
        if not (kept and (here := [item for item in kept if item.street == self.street])):
            return None
        meant = which_automatic(kind.unchecked(street=self.street, **fields), self.moments)
        return next((item for item in here if item.event.instead_of == meant), None)

    def apply_stand_ins(self, street: int) -> None:
        """Applies the replacements, up to a street, whose automatic events never came."""
        for item in [item for item in self.unread.stand_ins if (item.street or 0) <= street]:
            text = "This replaced something that the rules no longer call for."
            self.apply(item, [Flag("unexpected", text)])

    def infer(self, kind: type[HandEvent], *flags: Flag, **fields: Any) -> Any:
        """Applies what must have happened, though nobody recorded it."""
        return self._follow_up(self.add_automatic(kind, self.street, "inferred", flags, fields))

    def missing(self, kind: type[HandEvent], count: int = 1, **fields: Any) -> Any:
        """Stands in unknown cards for ones that came up and were not recorded."""
        whose = fields.get("player") or f"the {fields.get('place')}".replace("turned", "table")
        flag = Flag("not_recorded", f"A card for {whose} was not recorded.")
        flags = () if self.skipping or self.spares_cards else (flag,)
        return self.infer(kind, *flags, cards=(UNKNOWN,) * count, **fields)

    def has_dropped_out(self, player: str) -> bool:
        """Whether a player with no more events must have folded. After a skip, nobody can tell."""
        return not (self.skipping or self.unasked) and self.unread.has_gone(player)

    def presume_fold(self, player: str) -> None:
        text = say("{} took no further part, so a fold is presumed.", Name(player))
        self.infer(Fold, Flag("presumed_fold", text), player=player)

    def stray(self, item: UnreadEvent) -> None:
        """Applies an event that no step asked for, and stays at the present step."""
        item.event = in_its_run(item.event, self.recipe, self.moments)
        event, player = item.event, item.who
        of_a_run = is_of_a_run(event) and self.recipe.run_lengths
        if of_a_run or isinstance(event, Done | Show | Bounty):
            self.apply(item)
        elif player in self.table.folded:
            self.apply(item, [Flag("after_fold", say("{} had already folded.", Name(player)))])
        elif isinstance(event, Fold) and self.steps:
            self.take(item, [Flag("out_of_turn", say("{} folded out of turn.", Name(player)))])
        else:
            self.apply(item, [not_due(event, self.passed_over.get(item, ()), self.street)])

    def _follow_up(self, event: HandEvent) -> HandEvent:
        if type(event) is Fold and self.steps:
            if len(self.table.live) < 2 and not (self.table.live and self.recipe.plays_on_alone):
                self.end()
            if self.triggers and len(self.table.live) > 1:
                self.interrupt(methodcaller("on_fold", self, event.player))
        elif (
            type(event) in _BRING_CARDS_UP and self.steps and (given := vars(event)).get("up", True)
        ):
            if (player := given["player"]) and not given.get("source"):
                for face in self._faces(player, given["cards"]):
                    self._came_up(player, face)
            elif type(event) is Deal and self.triggers and not event.run:
                self._turned(event)
        return event

    def _turned(self, deal: Deal) -> None:
        if deal.place in ("board", "turned"):
            place = "board" if deal.place == "board" else "table"
            for slot in self.table.cards.at(deal.place)[-len(deal.cards) :]:
                self.interrupt(methodcaller("on_turned", self, place, slot.face))

    def _faces(self, player: str, cards: Sequence[str]) -> list[Card]:
        # The table's faces rather than the event's, which go stale when a deal is mended.
        by_tag = {tag: slot.face for slot in self.table.cards.of(player) for tag in slot.tags}
        return [by_tag.get(tag or 0, face) for face, tag in map(untag, cards)]

    def _came_up(self, player: str, face: Card) -> None:
        self.up_cards.append(UpCard(self.street, player, face))
        if self.triggers:
            self.interrupt(lambda trigger: trigger.on_up(self, player, face))

    def interrupt(self, react: Callable[[Trigger], bool | None]) -> bool:
        """Interrupts the present step to run each trigger, and says whether any took over."""
        took_over = False
        for trigger in self.triggers:
            self.interrupting.append(trigger)
            asked, self.asked = self.asked, set()
            try:
                took_over |= bool(react(trigger))
                self.drop_done()
            finally:
                self.asked = asked
                self.interrupting.pop()
        return took_over

    def _is_a_whole_round(self, event: HandEvent) -> bool:
        """One that names no street is the next round, however like the last one it is."""
        if not isinstance(event, Done) or event.street is not None or event.step != "bet":
            return False
        return bool(event.amount or self.spares_cards)

    def drop_done(self, asking: str | None = None) -> None:
        """Applies a waiting "done" once the prompt that it closed is no longer being asked."""
        head = self.unread.head
        if head and type(done := head.event) is Done:
            closed = (done.street or 0) <= self.street and done.step in self.asked - {asking}
            if closed and not self._is_a_whole_round(done):
                self.apply(head)
        if asking is None:
            self.asked.clear()


def _by_share_id(win: Win, recipe: Recipe) -> Win:
    """A share is named by its label, which may be reworded, and stored by its id."""
    named = (share.id for share in recipe.scoring.shares if share.label == win.share)
    return win.but(share_id=next(named, win.share_id))
