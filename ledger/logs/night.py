"""A night's log, with its hands.

Stored events hold player ids. Everything here that is read or added uses names.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from ledger.errors import Impossible, NotFound
from ledger.events import Event
from ledger.events.corrections import Amendment, Correction
from ledger.events.hand import Start, Void
from ledger.events.nouns import noun_for
from ledger.events.privacy import sealed
from ledger.events.stamp import UNSTAMPED, Stamp
from ledger.folds.history import Entry, Line, Origin, by_hand, corrected, recorded_events
from ledger.folds.night import Night, fold_night, reduce_night
from ledger.folds.table import Table, fold_table
from ledger.logs.as_paid import with_hindsight
from ledger.logs.club import Club, put_stamp
from ledger.rules.referee.follow import Hand, follow
from ledger.rules.referee.timeline import Moment
from ledger.rules.series import goes_on
from ledger.values.faults import faults


@dataclass(frozen=True, slots=True)
class RecordedHand:
    """A hand of a night: the referee's reading, beside the history that it read."""

    night: int
    seq: int
    """The last event of the night that this takes in."""
    hand: Hand
    lines: Sequence[Line | None]
    """The stored line behind each of the hand's moments."""


class NightLog:
    def __init__(self, night_id: int, club: Club, entries: Iterable[Entry] = ()) -> None:
        self.id, self.club = night_id, club
        self.stored = list(entries)
        self.unsaved: list[Entry] = []
        self.hands = by_hand(self.stored)
        self._roster = club.roster
        self._named: dict[int, list[Entry]] = {}
        self._histories: dict[int, list[Line]] = {}
        self._tables: dict[int, Table] = {}
        self._last_read: tuple[object, Hand] | None = None
        self._seqs = {e.stamp.event_id: e.seq for e in self.stored if e.stamp is not UNSTAMPED}
        self._night: Night | None = None
        self._by_id: Night | None = None

    @property
    def seq(self) -> int:
        return self.stored[-1].seq if self.stored else 0

    def as_of(self, seq: int | None) -> "NightLog":
        """The night as it stood just after an event and whatever followed from it by itself."""
        if seq is None:
            return self
        if not 1 <= seq <= self.seq:
            raise NotFound(f"Night {self.id} has events 1 to {self.seq}, not {seq}.")
        while seq < self.seq and self.stored[seq].origin != "recorded":
            seq += 1
        return NightLog(self.id, self.club, self.stored[:seq])

    def carry_over(self, earlier: "NightLog") -> None:
        """Keeps what another log of this night worked out, for each hand that is still the same."""
        if earlier._roster == self._roster:
            for hand, table in earlier._tables.items():
                if hand and earlier.hands.get(hand) == self.hands.get(hand):
                    self._tables[hand] = table
                    self._named[hand] = list(earlier._named[hand])

    def add(
        self,
        event: Event,
        at: str,
        hand: int = 0,
        origin: Origin = "recorded",
        after: int | None = None,
    ) -> Entry:
        _must_read_back(event)
        entry = Entry(self.id, self.seq + 1, at, event, hand, origin, after)
        stored = entry._replace(event=event.renamed(self._ids(event, hand)))
        self.unsaved.append(stored)
        if not hand:
            stored, event = stored._replace(event=sealed(stored.event)), sealed(event)
        self.entries(hand).append(entry if hand else entry._replace(event=event))
        self.stored.append(stored)
        self.hands.setdefault(hand, []).append(stored)
        self._histories.pop(hand, None)
        self._tables.pop(hand, None)
        if not hand:  # Only the new event is applied, unless it corrects an earlier one.
            plain = not isinstance(event, Correction)
            self._by_id = reduce_night(self._by_id, stored.event) if self._by_id and plain else None
            plain = plain and not self.club.roster.merged
            self._night = reduce_night(self._night, event) if self._night and plain else None
        return entry

    def stamp(self, entry: Entry, stamp: Stamp) -> Entry:
        """Says who entered an event that has just been added."""
        hand = entry.hand
        put_stamp(entry.seq, stamp, self.stored, self.unsaved, self.hands[hand])
        put_stamp(entry.seq, named := stamp.renamed(self.club.roster.name), self.entries(hand))
        self._histories.pop(hand, None)
        self._seqs[stamp.event_id] = entry.seq
        return entry._replace(stamp=named)

    def with_id(self, event_id: str | None) -> Entry | None:
        """The stored entry to which a device gave this id."""
        return (
            self.stored[self._seqs[event_id] - 1] if event_id and event_id in self._seqs else None
        )

    def entries(self, hand: int) -> list[Entry]:
        """What was stored for one hand, or with 0, outside the hands."""
        self._forget_old_names()
        if hand not in self._named:
            self._named[hand] = [self.named(entry) for entry in self.hands.get(hand, ())]
        return self._named[hand]

    def named(self, entry: Entry) -> Entry:
        return entry.renamed(self.club.roster.name)

    def history(self, hand: int) -> list[Line]:
        entries = self.entries(hand)
        if hand not in self._histories:
            self._histories[hand] = corrected(entries)
        return self._histories[hand]

    @property
    def state(self) -> Night:
        self._forget_old_names()
        if self._night is None:
            self._night = self.state_by_id.renamed(self.club.roster.name)
        return self._night

    @property
    def state_by_id(self) -> Night:
        if self._by_id is None:
            self._by_id = fold_night(corrected(self.hands[0]))
        return self._by_id

    def table(self, hand: int) -> Table:
        """A hand's players and money, without its cards."""
        self._forget_old_names()
        if hand not in self._tables:
            self._tables[hand] = fold_table(self.history(hand), cards=False)
        return self._tables[hand]

    def starts(self) -> dict[int, Start]:
        """The start of each hand, leaving out any that was retracted."""
        return {n: start for n in self.hands if n and (start := self.table(n).start)}

    def waiting_pots(self) -> dict[int, Start]:
        """The hands that left a pot, or a series, which no later hand has taken up."""
        starts = self.starts()
        taken = {start.follows for start in starts.values()}
        return {
            n: start for n, start in starts.items() if n not in taken and goes_on(self.table(n))
        }

    def next_dealer(self, follows: int | None = None) -> str | None:
        """The deal passes left, but stays put through a series or after a misdeal."""
        starts, seats, away = self.starts(), self.state.seats, self.state.away
        if not starts or starts[max(starts)].players[-1] not in seats:
            return None
        last = max(starts)
        dealer = starts[last].players[-1]
        if follows == last or isinstance(self.table(last).chips.ending, Void):
            return dealer
        left = seats.index(dealer) + 1
        return next((p for p in seats[left:] + seats[:left] if p not in away), None)

    def referee(self, number: int) -> RecordedHand:
        history = self.history(number) if number in self.hands else []
        if not history or not isinstance(history[0].event, Start):
            raise NotFound(f"Night {self.id} has no hand {number}.")
        if self._last_read and self._last_read[0] == self._as_it_stands(number):
            hand = self._last_read[1]
        else:
            hand = follow(recorded_events(history), self.club.book)
            hand = with_hindsight(hand, self.entries(number), self.club.book)
            self.has_refereed(number, hand)
        return RecordedHand(self.id, self.seq, hand, align(hand, history))

    def has_refereed(self, number: int, hand: Hand) -> None:
        """Keeps a reading, since every device that follows the night asks for it after a tap."""
        self._last_read = self._as_it_stands(number), hand

    def _as_it_stands(self, number: int) -> object:
        return number, self.seq, len(self.club.entries)

    def _ids(self, event: Event, hand: int) -> Callable[[str], str]:
        """A merged player keeps the id that this night already knows them by."""
        roster = self.club.roster
        if not roster.merged:
            return roster.id
        near = [self.stored[event.target - 1]] if isinstance(event, Amendment) else []
        near += self.hands.get(hand, [])[:1]
        night = self.state_by_id
        used = [player for entry in near for player in entry.event.named()]
        used += [*night.yet_to_cash_out, *night.accounts, *night.seats]
        return lambda name: roster.id(name, used)

    def _forget_old_names(self) -> None:
        if self._roster is not self.club.roster:
            self._roster, self._named, self._tables, self._night = self.club.roster, {}, {}, None
            self._histories = {}


def _must_read_back(event: Event) -> None:
    """What the referee fills in can pass a limit, such as a pot of two enormous bets."""
    for each in (event, event.event) if isinstance(event, Amendment) else (event,):
        try:
            each.__pydantic_validator__.validate_python(each.__dict__)
        except ValidationError as error:
            noun = noun_for(each.type)
            raise Impossible(f"The {noun} cannot be stored: {faults(error)}.") from None


def _is_stored_as(moment: Moment, line: Line) -> bool:
    return line.origin == moment.origin and line.event == moment.event


def align(hand: Hand, history: Sequence[Line]) -> list[Line | None]:
    """The stored line for each moment; None for an automatic event that is not stored as it is."""
    recorded = [line for line in history if line.origin == "recorded"]
    automatic: dict[int | None, list[Line]] = {}
    for line in reversed(history):
        automatic.setdefault(line.after, []).append(line)
    lines: list[Line | None] = []
    following: list[Line] = []
    for moment in hand.moments:
        if moment.given is not None:
            lines.append(recorded[moment.given])
            following = automatic.get(recorded[moment.given].seq, [])
        elif following and _is_stored_as(moment, following[-1]):
            lines.append(following.pop())
        else:
            lines.append(None)
            following = []
    return lines
