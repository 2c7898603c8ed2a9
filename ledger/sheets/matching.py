"""Which of a file's nights the ledger already has, so that no game is counted twice."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ledger.errors import Impossible
from ledger.events.imports import Provenance
from ledger.money.results import NightResults
from ledger.reducers.roster import Roster, folded
from ledger.sheets.answers import Answers, Question
from ledger.sheets.model import SheetNight
from ledger.sheets.names import identity

_Nets = dict[str, int]
_A_DAY = dt.timedelta(days=1)
_NEAREST = 50
"""How many of one date's nights are compared with a night that matches none exactly."""


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def key_of(night: SheetNight) -> str:
    return digest(str(night.date), sorted((folded(line.player), line.net) for line in night.lines))


@dataclass(eq=False, slots=True)
class Held:
    """A night in the ledger."""

    night: NightResults
    origin: Provenance | None
    nets: _Nets = field(init=False)
    claimed: bool = False

    def __post_init__(self) -> None:
        self.nets = {p.id: p.net for p in self.night.players if p.net is not None}

    def __str__(self) -> str:
        return f"night {self.night.id}"


@dataclass(eq=False, slots=True)
class Step:
    """What becomes of one of the file's nights. With no match, it is new."""

    night: SheetNight
    nets: _Nets
    match: Held | None = None
    replaces: bool = False

    def claim(self, held: Held, *, replaces: bool = False) -> None:
        self.match, self.replaces, held.claimed = held, replaces, True


class Matcher:
    def __init__(self, held: Sequence[Held], answers: Answers, file: str, file_digest: str) -> None:
        self._held, self._answers, self._file, self._digest = held, answers, file, file_digest
        self._by_date: dict[dt.date, list[Held]] = {}
        for each in held:
            self._by_date.setdefault(each.night.date, []).append(each)
        self.warnings: list[str] = []

    def plan(self, nights: Sequence[SheetNight], roster: Roster) -> list[Step]:
        steps = []
        for night in nights:
            nets: _Nets = {}
            for line in night.lines:
                who = identity(line.player, roster)
                nets[who] = nets.get(who, 0) + line.net
            steps.append(Step(night, nets))

        def unmatched() -> Iterator[Step]:
            return (step for step in steps if not step.match)

        for step in unmatched():
            self._same_game(step)
        # As first read, so that a night since corrected by hand is still known; then as it stands.
        self._exactly(unmatched(), lambda s: key_of(s.night), lambda h: h.origin and h.origin.key)
        self._exactly(
            unmatched(), lambda s: _gist(s.night, s.nets), lambda h: _gist(h.night, h.nets)
        )
        same_sheet = any(step.match and step.match.origin for step in steps)
        for step in unmatched():
            self._nearly(step, same_sheet=same_sheet)
        if any(unmatched()) and self._answers.changed != "add":
            self._not_read_before()
        for step in unmatched():
            self._warn_of_neighbours(step)
        return steps

    def _same_game(self, step: Step) -> None:
        """Downloads of one online game share their earliest seats. The one further on stands."""
        if not (download := step.night.download):
            return
        for held in self._held:
            seats = set(held.origin.stints if held.origin else ())
            shared = len(seats.intersection(download.stints))
            if not held.origin or shared * 2 <= min(len(seats), len(set(download.stints))):
                continue
            ours, theirs = download.progress, held.origin.progress
            redated = bool(self._answers.date) and step.night.date != held.night.date
            unchanged = held.origin.key == key_of(step.night) or held.nets == step.nets
            rescaled = _rescaled(step.nets, held.nets)
            if unchanged and not redated and ours <= theirs:
                step.claim(held)
            elif self._answers.changed in ("replace", "keep"):
                step.claim(held, replaces=self._answers.changed == "replace")
            elif (
                not rescaled
                and not unchanged
                and (
                    ours < theirs
                    or (ours == theirs and step.night.unassigned > 0 == held.night.unassigned)
                )
            ):
                step.claim(held)
                self.warnings.append(
                    f"The ledger has a later download of this game, as {held}, and keeps it. To "
                    "use this one instead, say --changed replace."
                )
            else:
                step.claim(held, replaces=True)
                self.warnings.append(f"This download of the game takes the place of {held}.")
            return

    def _exactly(
        self,
        steps: Iterator[Step],
        of_step: Callable[[Step], object],
        of_held: Callable[[Held], object],
    ) -> None:
        waiting: dict[object, list[Held]] = {}
        for held in reversed(self._held):
            if not held.claimed:
                waiting.setdefault(of_held(held), []).append(held)
        for step in steps:
            found = waiting.get(of_step(step))
            # Two online games at a small table can well end alike.
            if found and not (_both_online(step, found[-1]) and len(step.nets) < 4):
                step.claim(found.pop())

    def _nearly(self, step: Step, *, same_sheet: bool) -> None:
        """The same night with other figures: a cell mended, a late row, or one player's part."""
        others = [
            held
            for held in self._by_date.get(step.night.date, [])[-_NEAREST:]
            if not held.claimed
            and not _both_online(step, held)
            and (held.night.simulated, held.night.month) == (step.night.simulated, step.night.month)
            and held.nets.keys() & step.nets.keys()
        ]
        if not others or self._answers.changed == "add":
            return
        held = max(
            others, key=lambda h: (_agreed(step.nets, h.nets), len(h.nets.keys() & step.nets))
        )
        agreed, most = _agreed(step.nets, held.nets), max(len(step.nets), len(held.nets))
        same_table = len(held.nets.keys() & step.nets.keys()) * 2 > most
        grown = held.nets.items() <= step.nets.items()
        sure = grown or _rescaled(step.nets, held.nets)
        date, told = step.night.date, self._answers.changed
        if step.night.partial and step.nets.items() <= held.nets.items():
            step.claim(held)
        elif not (sure or agreed * 2 >= most or (same_table and (same_sheet or told))):
            return
        elif told == "keep" or not held.origin:
            step.claim(held)
            self.warnings.append(
                f"{date} is in the ledger as {held} with other figures, which stand. If it is "
                "another game, say --changed add."
            )
        elif sure or told or same_sheet or held.origin.file == self._file:
            step.claim(held, replaces=True)
            self.warnings.append(f"{date} has changed, and takes the place of {held}.")
        else:
            raise Question(
                f"{date} is much like {held}, from {held.origin.file}. Is it the same game?",
                "changed",
                {
                    "replace": "yes, and this file is right",
                    "keep": "yes, and the ledger is right",
                    "add": "no, it is another game",
                },
            )

    def _not_read_before(self) -> None:
        for held in self._held:
            if held.origin and held.origin.digest == self._digest and not held.claimed:
                number = held.night.imported
                raise Impossible(
                    f"This file came in as import {number}, read another way, and would now count "
                    f"twice. Undo that first, with: pokerlog imports --undo {number}"
                )

    def _warn_of_neighbours(self, step: Step) -> None:
        date, figures = step.night.date, Counter(net for net in step.nets.values() if net)
        for day in (date, date - _A_DAY, min(date, dt.date.max - _A_DAY) + _A_DAY):
            for held in self._by_date.get(day, [])[-_NEAREST:]:
                shared = len(figures & Counter(held.nets.values()))
                twin = shared >= 3 and shared * 2 > len(figures)
                beside = day == date and held.nets.keys() & step.nets.keys()
                if not held.claimed and (twin or (beside and not _both_online(step, held))):
                    why = "has much the same amounts" if twin else "has the same date"
                    self.warnings.append(f"{date} is added as another game, though {held} {why}.")
                    return


def _gist(night: SheetNight | NightResults, nets: Mapping[str, int]) -> object:
    """One sheet's blank is another's 0, so those who broke even are left out."""
    moved = {who: net for who, net in nets.items() if net} or nets
    return night.date, night.simulated, frozenset(moved.items())


def _both_online(step: Step, held: Held) -> bool:
    return bool(step.night.download and held.origin and held.origin.stints)


def _agreed(one: _Nets, other: _Nets) -> int:
    return sum(bool(net) for _, net in one.items() & other.items())


def _rescaled(one: _Nets, other: _Nets) -> bool:
    """The same figures, taken once for cents and once for dollars."""
    return any({w: n * 100 for w, n in a.items()} == b for a, b in ((one, other), (other, one)))
