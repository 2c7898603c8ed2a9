"""Reading nights and results from the derived tables, under the players' present names."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple, cast

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    and_,
    bindparam,
    case,
    extract,
    func,
    select,
)

from ledger.events import parse_event
from ledger.events.funds import AnyFundEvent
from ledger.folds.dues import BOX, dues
from ledger.folds.history import Entry, corrected, withdrawal
from ledger.folds.night import fold_night
from ledger.logs.club import Club
from ledger.store import log
from ledger.store.hand_figures import HandFigures
from ledger.store.kept import kept
from ledger.store.seal import seal
from ledger.store.tables import events, fund_moves, nights, notes, results
from ledger.values.period import Period
from ledger.views.results import Mark, NightResults, PlayerResult, Remark, Withdrawn

_n, _r = nights.c, results.c
_NIGHTS = select(
    *(_n.night, _n.date, _n.title, _n.closed, _n.counts, _n.partial, _n.simulated, _n.month),
    *(_n.imported, _n.unassigned, _n.tournament, _n.to_funds),
)
_RESULTS = select(
    *(_r.night, _r.player, _r.buy_ins, _r.bought, _r.cash_out, _r.net, _r.estimate),
    *(_r.adjustment, _r.place, _r.from_funds),
)
_SPAN = _RESULTS.where(_r.night.between(bindparam("low"), bindparam("high")))
_JOINED = results.join(nights, _r.night == _n.night)


@dataclass(slots=True)
class Total:
    net: int = 0
    nights: int = 0
    """How many nights are counted."""
    estimate: bool = False

    def plus(self, other: "Total") -> "Total":
        rough = self.estimate or other.estimate
        return Total(self.net + other.net, self.nights + other.nights, rough)


class NightDues(NamedTuple):
    night: int
    date: dt.date
    amounts: Counter[str]


class DatedMove(NamedTuple):
    night: int
    date: dt.date
    move: AnyFundEvent


class Records:
    """What is derived, as one transaction sees it. Nights that hold only hands are left out."""

    def __init__(self, connection: Connection, club: Club) -> None:
        self._connection, self.club, self.roster = connection, club, club.roster
        self.hands = HandFigures(connection, club)

    @property
    def seal(self) -> str:
        return seal(self._connection)

    def nights(self, period: Period) -> list[NightResults]:
        """In date order, with results alone."""
        found = self._rows(_NIGHTS.where(_within(period)).order_by(_n.date, _n.night))
        ids = [row[0] for row in found]
        low, high = min(ids, default=0), max(ids, default=0)
        seats = self._connection.execute(_SPAN, {"low": low, "high": high}).all()
        return self._with_results(found, seats)

    def latest(
        self, period: Period, player: str | None, offset: int, limit: int
    ) -> list[NightResults]:
        """The latest first, with their notes and starred hands."""
        query = _NIGHTS.where(_within(period)).order_by(_n.date.desc(), _n.night.desc())
        if player:
            theirs = _r.player.in_(self.roster.stored_ids(player))
            query = query.where(select(results).where(_r.night == _n.night, theirs).exists())
        rows = self._rows(query.offset(offset).limit(limit))
        ids = [row[0] for row in rows]
        seats = self._rows(_RESULTS.where(_r.night.in_(ids)))
        found = {night.id: night for night in self._with_results(rows, seats)}
        readable = notes.c.shared if log.is_viewer(self._connection) else notes.c.text != ""
        written = select(notes).where(notes.c.night.in_(ids), readable)
        for note in self._rows(written.order_by(notes.c.night, notes.c.seq)):
            about, author = (who and self.roster.name(who) for who in (note.player, note.author))
            found[note.night].notes.append(Remark(note.text, note.hand, about, note.shared, author))
        for pot in self.hands.starred(ids):
            found[pot.night].starred.append(pot)
        return list(found.values())

    def marks(self, player: str) -> list[Mark]:
        """Every result of one player's that counts, in date order."""
        query = (
            select(_n.night, _n.date, _r.net, _r.estimate, _n.month)
            .select_from(_JOINED)
            .where(_r.player.in_(self.roster.stored_ids(player)), _n.counts, _r.net.is_not(None))
            .order_by(_n.date, _n.night)
        )
        marks: list[Mark] = []
        for row in self._rows(query):
            if marks and marks[-1].night == row[0]:
                marks[-1].amount += row[2]
                marks[-1].estimate |= row[3]
            else:
                marks.append(Mark(*row))
        return marks

    def totals(self, period: Period, among: range | None = None) -> dict[str, Total]:
        """For everyone who sat down, even if nothing of theirs counts yet."""
        known = and_(_n.counts, _r.net.is_not(None))
        played = case((and_(known, ~_n.month), _r.night))
        query = select(
            self._who().label("who"),
            func.sum(case((_n.counts, _r.net))),
            # Only a merged player can be in a night twice, and DISTINCT is slow.
            func.count(played.distinct() if self.roster.merged else played),
            func.count(case((and_(_r.estimate, known), 1))),
        )
        if among is not None:
            query = query.where(_r.night.between(among.start, among.stop - 1))
        rows = self._rows(query.select_from(_JOINED).where(_within(period)).group_by("who"))
        return {who: Total(int(net or 0), count, bool(rough)) for who, net, count, rough in rows}

    def totals_ever(self) -> dict[str, Total]:
        """Nights before the latest are added up once, and not again until one of them changes."""
        latest = log.last_night(self._connection)
        before, key = range(1, latest), ("totals", latest, *self.roster.merged.items())
        earlier = kept(
            self._connection, self.club, key, before, lambda: self.totals(Period(), before)
        )
        lately = self.totals(Period(), range(latest, latest + 1))
        return {
            who: earlier.get(who, Total()).plus(lately.get(who, Total()))
            for who in earlier | lately
        }

    def count(self, period: Period) -> int:
        query = select(func.count()).where(_within(period), _n.counts, ~_n.month)
        return self._connection.scalar(query) or 0

    def years(self) -> list[int]:
        """Those with a night that counts, the latest first."""
        years = select(extract("year", _n.date)).where(_n.counts).distinct()
        return sorted(map(int, self._connection.scalars(years)), reverse=True)

    def owed(self) -> Counter[str]:
        """What all the real nights leave each player, and the cash box, owed before payments."""
        derived = and_(~_n.simulated, _n.night.not_in(self._owed_afresh))
        query = select(_r.player, func.sum(_r.owed)).select_from(_JOINED).where(derived)
        box = self._connection.scalar(select(func.sum(_n.box)).where(derived))
        owed = Counter({BOX: int(box or 0)})
        for player, amount in self._rows(query.group_by(_r.player)):
            owed[self.roster.main(player)] += int(amount)
        for afresh in self._owed_afresh.values():
            owed.update(afresh)
        return owed

    def lately_owed(self, most: int) -> list[NightDues]:
        """What each of the last few real nights leaves owed, the earliest recorded first."""
        seated = select(results).where(_r.night == _n.night, _r.owed != 0).exists()
        owing = seated | _n.night.in_(
            [n for n, owed in self._owed_afresh.items() if any(owed.values())]
        )
        query = select(_n.night, _n.date, _n.box).where(~_n.simulated, owing)
        found = []
        for night, date, box in self._rows(query.order_by(_n.night.desc()).limit(most))[::-1]:
            owed = Counter({BOX: box})
            for player, amount in self._rows(select(_r.player, _r.owed).where(_r.night == night)):
                owed[self.roster.main(player)] += amount
            found.append(NightDues(night, date, self._owed_afresh.get(night, owed)))
        return found

    def owed_by_night(self) -> dict[int, Counter[str]]:
        """What each real night leaves owed, if anything, in the order recorded."""
        query = select(_r.night, _r.player, _r.owed, _n.box).select_from(_JOINED)
        found: dict[int, Counter[str]] = {}
        for night, player, owed, box in self._rows(query.where(~_n.simulated, _r.owed != 0)):
            found.setdefault(night, Counter({BOX: box}))[self.roster.main(player)] += owed
        return dict(sorted((found | self._owed_afresh).items()))

    def fund_moves(self) -> list[DatedMove]:
        """Those of real nights, in date order and under the players' and funds' present names."""
        moves = fund_moves.c
        query = select(_n.night, _n.date, moves.body).where(moves.night == _n.night, ~_n.simulated)
        return [
            DatedMove(night, date, move.renamed(self.roster.name))
            for night, date, body in self._rows(query.order_by(_n.date, _n.night, moves.number))
            for move in self.club.fund_names.on([cast(AnyFundEvent, parse_event(json.loads(body)))])
        ]

    def outside_hands(self, night: int) -> list[Entry]:
        return log.read_outside_hands(self._connection, night)

    def club_seq_before(self, night: int, seq: int) -> int:
        return log.club_seq_before(self._connection, night, seq)

    def withdrawn(self, offset: int, limit: int) -> list[Withdrawn]:
        """The withdrawn nights, except those that an import replaced: undoing it restores them."""
        gone = set(range(1, log.last_night(self._connection) + 1))
        gone -= set(self._connection.scalars(select(_n.night)))
        for later in self.imported_openings() if gone else ():
            replaced = later.event.get("provenance").replaces
            if replaced and not self.is_unfinished_import(later.night):
                gone.discard(replaced)
        found = []
        for night in sorted(gone, reverse=True)[offset : offset + limit]:
            entries = self.outside_hands(night)
            if (undone := withdrawal(entries)) and undone.event.get("by_import") != "unfinished":
                was = fold_night(corrected([e for e in entries if e.seq != undone.seq]))
                opened, names = was.opened, list(map(self.roster.name, was.seats))
                reason = undone.event.get("reason")
                found.append(
                    Withdrawn(night, opened.date, opened.title, opened.month, names, reason)
                )
        return found

    def is_unfinished_import(self, night: int) -> bool:
        gone = withdrawal(self.outside_hands(night))
        return bool(gone and gone.event.get("by_import") == "unfinished")

    def of_hands_only(self, ids: Collection[int]) -> list[NightResults]:
        """Those of some nights that stand, and hold only hands."""
        found = self._rows(_NIGHTS.where(_n.hands_only).order_by(_n.night))
        return [NightResults(*row) for row in found if row[0] in ids]

    def loose_ends(self) -> list[NightResults]:
        """Real nights, not imported, that are unfinished or have a difference to assign."""
        real = and_(~_n.simulated, ~_n.hands_only, _n.imported.is_(None))
        query = _NIGHTS.where(real, ~_n.counts | (_n.unassigned != 0)).order_by(_n.date, _n.night)
        return [NightResults(*row) for row in self._rows(query)]

    def simulated(self) -> set[int]:
        return set(self._connection.scalars(select(_n.night).where(_n.simulated)))

    def nights_of(self, stored_ids: Collection[str]) -> set[int]:
        """The nights in which any of these players sat down, even those that hold only hands."""
        return set(self._connection.scalars(select(_r.night).where(_r.player.in_(stored_ids))))

    def imported_openings(self) -> list[Entry]:
        """The openings of imported nights. They come from the log, to include withdrawn nights."""
        return log.openings_with(self._connection, '"provenance":{')

    def opened_as(self, event_id: str) -> int | None:
        """The night whose opening a device gave this id, even if it was withdrawn since."""
        if not event_id.isascii() or not event_id.isprintable():
            return None
        stamped = events.c.body.contains(f'"event_id":"{event_id}"', autoescape=True)
        query = select(events.c.night).where(events.c.seq == 1, events.c.night > 0, stamped)
        openings = (self._opening(night) for (night,) in self._rows(query))
        return next((each.night for each in openings if each.stamp.event_id == event_id), None)

    @cached_property
    def _owed_afresh(self) -> dict[int, Counter[str]]:
        """The dues of the real nights that the derived tables cannot give, from the log.

        They hold nothing for a fund's keeper who did not sit down. They also know nothing of
        merges, so where one person sat under two names they charge each a share of a cost.
        """
        kept = fund_moves.c
        query = select(kept.night).where(kept.absent, kept.night == _n.night, ~_n.simulated)
        found = set(self._connection.scalars(query))
        if self.roster.merged:
            joined = {*self.roster.merged, *map(self.roster.main, self.roster.merged)}
            theirs = and_(~_n.simulated, _r.player.in_(joined))
            by_night = select(_r.night).select_from(_JOINED).where(theirs).group_by(_r.night)
            twice = by_night.having(func.count() > func.count(self._who().distinct()))
            found.update(self._connection.scalars(twice))
        return {
            night: dues(fold_night(corrected(self.outside_hands(night))), self.roster.main)
            for night in found
        }

    def _who(self) -> ColumnElement[str]:
        """The player that a result's stored id now stands for."""
        merged = {old: self.roster.main(old) for old in self.roster.merged}
        return case(merged, value=_r.player, else_=_r.player) if merged else _r.player

    def _opening(self, night: int) -> Entry:
        return log.read(self._connection, night, limit=1)[0]

    def _with_results(
        self, rows: Sequence[Any], seats: Iterable[Sequence[Any]]
    ) -> list[NightResults]:
        """Builds each night with its results, ignoring any `seats` from other nights."""
        found = {row[0]: NightResults(*row) for row in rows}
        who = cache(lambda stored: (self.roster.main(stored), self.roster.name(stored)))
        for seat in seats:
            if night := found.get(seat[0]):
                night.players.append(PlayerResult(*who(seat[1]), *seat[2:]))
        for night in found.values():
            if self.roster.merged:
                night.players = _each_once(night)
            night.players.sort(key=lambda p: (p.net is None, -(p.net or 0), p.name))
        return list(found.values())

    def _rows(self, query: Executable) -> Sequence[Any]:
        return self._connection.execute(query).all()


def _each_once(night: NightResults) -> list[PlayerResult]:
    """Joins the results of anyone who sat under two names."""
    joined: dict[str, PlayerResult] = {}
    for result in night.players:
        if (first := joined.setdefault(result.id, result)) is not result:
            first.add(result, final=night.closed)
    return list(joined.values())


def _within(period: Period) -> ColumnElement[bool]:
    if period == Period():
        return ~_n.hands_only
    return and_(_n.date.between(*period), ~_n.hands_only)
