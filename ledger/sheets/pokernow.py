"""A Poker Now ledger: one online game, with a row for each stint in a seat."""

import datetime as dt
import hashlib
import re
from collections import Counter
from typing import NamedTuple

from ledger.errors import Malformed
from ledger.reducers.roster import folded
from ledger.sheets.amounts import Amounts, is_blank, is_error, rough
from ledger.sheets.answers import Answers, Question
from ledger.sheets.columns import Columns
from ledger.sheets.dates import moments
from ledger.sheets.headings import is_summary, meaning, words
from ledger.sheets.model import Download, Line, Reading, Row, SheetNight, quoted
from ledger.sheets.names import player_name
from ledger.words import listed, money

_MARKED_STINTS = 20
_FIGURES = ("buy-in", "cash-out", "stack", "net")


class _Stint(NamedTuple):
    name: str
    id: str
    start: dt.datetime | None
    ended: bool
    bought: int | None
    took: int | None
    net: int


def is_poker_now(columns: Columns) -> bool:
    said = {words(heading).replace(" ", "") for heading in columns.table.headings}
    own = {"playernickname", "playerid", "sessionstartat", "sessionendat", "buyout", "stack"}
    return len(said & own) >= 4 and "night" not in columns.told


def read_poker_now(columns: Columns, answers: Answers, reading: Reading) -> None:
    table = columns.table
    place = {role: columns[role] for role in ("player", "id", "date", "end", *_FIGURES)}
    if place["player"] is None:  # Nicknames may all be numbers.
        named = (n for n, h in enumerate(table.headings) if meaning(h).role == "player")
        place["player"] = next(named, None)
    at = {role: column for role, column in place.items() if column is not None}
    if "net" not in at and not {"buy-in", "cash-out", "stack"} <= at.keys():
        raise Malformed("This Poker Now ledger has no net, nor the columns to work it out from.")
    reading.understood.append("A Poker Now ledger: one game, with a row for each stint in a seat.")
    columns.report({n: {"date": "start"}.get(role, role) for role, n in at.items()}, reading)

    def cell(row: Row, role: str) -> str:
        return row.cells[at[role]] if role in at else ""

    rows = []
    for row in table.rows:
        who = [cell(row, role) for role in ("player", "id", "date") if cell(row, role)]
        if all(is_blank(cell(row, role)) for role in _FIGURES):
            reading.skipped.append(f"Line {row.line}: no amounts.")
        elif len(who) < 2 and all(map(is_summary, who)):
            reading.skipped.append(f"Line {row.line}: a total.")
        else:
            rows.append(row)
    if not rows:
        return
    figures = [cell(row, role) for row in rows for role in _FIGURES]
    amounts = Amounts(figures, answers, _unit(figures, answers), reading)
    starts = _starts(rows, columns, answers, reading)
    stints, notes = [], []
    seats: dict[tuple[str, str], int] = {}
    for row in rows:
        where = f"Line {row.line}"
        bought, out, stack, net = (
            amounts.cents(cell(row, role), table.where(row, at[role])) if role in at else None
            for role in _FIGURES
        )
        took = None if out is None and stack is None else (out or 0) + (stack or 0)
        if min(bought or 0, took or 0) < 0:
            raise Malformed(f"{where}: a buy-in or a stack cannot be negative.")
        key = "" if is_error(cell(row, "id")) else cell(row, "id")
        nickname = cell(row, "player")
        name = player_name(key if not nickname or (key and is_error(nickname)) else nickname, where)
        if not name:
            raise Malformed(f"{where} has amounts but no player.")
        seat = (key or name, cell(row, "date"))
        if re.search(r"\.\d{3}Z$", seat[1]) and seats.setdefault(seat, row.line) != row.line:
            raise Malformed(
                f"{where} repeats the seat on line {seats[seat]}. Import each download by itself."
            )
        if net is None:
            if bought is None or took is None:
                raise Malformed(f"{where} has no net, nor the amounts to work it out from.")
            net = took - bought
        elif bought is not None and took is not None and net != took - bought:
            notes.append(
                f"{where}: {name}'s net of {money(net, '')} stands, though the buy-in and "
                f"buy-out make it {money(took - bought, '')}."
            )
        ended = not is_blank(cell(row, "end"))
        stints.append(_Stint(name, key, starts.get(row.line), ended, bought, took, net))
    reading.warnings += notes
    stints.sort(key=lambda s: (s.start is None, s.start and s.start.timestamp(), s.id, s.name))
    lines = tuple(_line(own, reading) for own in _by_player(stints))
    date = _date(stints[0].start, answers, reading)
    night = SheetNight(date, lines, "Poker Now", notes=tuple(notes), download=_download(stints))
    if night.unassigned > 0 and not notes and not all(stint.ended for stint in stints):
        reading.warnings.append(
            "The ledger is short, as it is when downloaded in the middle of a hand. A later "
            "download will take its place."
        )
    days = [start.timestamp() / 86_400 for start in starts.values()]
    if days and (span := max(days) - min(days)) > 2:
        reading.warnings.append(f"Its seats span {span:.0f} days, and are all taken as one game.")
    reading.nights.append(night)


def _unit(figures: list[str], answers: Answers) -> str:
    if answers.unit:
        return answers.unit
    if any(value != int(value) for value in filter(None, map(rough, figures))):
        return "dollars"
    value = abs(int(next(filter(None, map(rough, figures)), None) or 500))
    raise Question(
        "A Poker Now ledger does not say whether it counts cents or whole chips.",
        "unit",
        {
            "cents": f"{value} is {money(value)}",
            "dollars": f"{value} is {money(value * 100)}",
        },
    )


def _starts(
    rows: list[Row], columns: Columns, answers: Answers, reading: Reading
) -> dict[int, dt.datetime]:
    if (column := columns["date"]) is None:
        return {}
    dated = [row for row in rows if not is_blank(row.cells[column])]
    cells = [(row.cells[column], columns.table.where(row, column)) for row in dated]
    read = moments(cells, answers, reading)
    # Its times are UTC, even when a spreadsheet has dropped the Z.
    starts = [moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC) for moment in read]
    return {row.line: start for row, start in zip(dated, starts, strict=True)}


def _date(first: dt.datetime | None, answers: Answers, reading: Reading) -> dt.date:
    if answers.date:
        return answers.date
    if first is None:
        raise Question("The ledger has no times. When was the game?", "date", form="YYYY-MM-DD")
    local = first.astimezone() if first.time() != dt.time() else first
    reading.understood.append(
        f"The first seat was taken at {local:%H:%M %Z} on {local.date()}. To file the game under "
        "another date, give --date."
    )
    return local.date()


def _by_player(stints: list[_Stint]) -> list[list[_Stint]]:
    """Stints are one player's if a chain of shared ids and nicknames links them."""
    leader: dict[tuple[bool, str], tuple[bool, str]] = {}

    def lead(key: tuple[bool, str]) -> tuple[bool, str]:
        while leader.setdefault(key, key) != key:
            leader[key] = leader[leader[key]]
            key = leader[key]
        return key

    for stint in stints:
        if stint.id:
            leader[lead((True, stint.id))] = lead((False, folded(stint.name)))
    players: dict[tuple[bool, str], list[_Stint]] = {}
    for stint in stints:
        players.setdefault(lead((False, folded(stint.name))), []).append(stint)
    return list(players.values())


def _line(own: list[_Stint], reading: Reading) -> Line:
    spelt = {folded(stint.name): stint.name for stint in reversed(own)}
    name, *others = [spelt[key] for key, _ in Counter(folded(s.name) for s in own).most_common()]
    if others:
        reading.understood.append(
            f"{listed(map(quoted, [name, *others]))} share an id, so they are one player."
        )
    net = sum(stint.net for stint in own)
    if any(stint.bought is None or stint.took is None for stint in own):
        return Line(name, net, other_names=tuple(others))
    buy_ins = tuple(stint.bought for stint in own if stint.bought)
    return Line(name, net, buy_ins, sum(s.took or 0 for s in own), other_names=tuple(others))


def _download(stints: list[_Stint]) -> Download | None:
    # To the minute, since a spreadsheet that saves the file again may drop the seconds.
    seats = [f"{s.id or s.name} {s.start.timestamp() // 60:.0f}" for s in stints if s.start]
    marks = [hashlib.sha256(seat.encode()).hexdigest()[:16] for seat in seats[:_MARKED_STINTS]]
    if not marks:
        return None
    bought = sum(stint.bought or 0 for stint in stints)
    return Download(tuple(marks), (len(stints), sum(stint.ended for stint in stints), bought))
