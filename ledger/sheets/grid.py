"""A grid of nights by players, either way round: finding which lines are which."""

import re
from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ledger.errors import Malformed
from ledger.sheets.amounts import is_blank, is_spoilt, rough
from ledger.sheets.answers import Answers
from ledger.sheets.columns import Columns, holds_amounts, holds_names, is_number, share
from ledger.sheets.dates import written
from ledger.sheets.headings import (
    is_never_a_name,
    is_summary,
    may_not_be_a_name,
    meaning,
    words,
)
from ledger.sheets.model import Reading, Unrecognised, letter, quoted
from ledger.sheets.table import is_night

_PARTS = ("buy-in", "rebuy", "cash-out", "net")


class Strip(NamedTuple):
    """A row or a column, with the label at its start."""

    label: str
    place: str
    cells: Sequence[str]
    role: str = ""
    """Which of a player's figures it holds, if its label says: "Ann buy-in"."""

    def __str__(self) -> str:
        return f"{self.place} ({quoted(self.label)})" if self.label else self.place


class Grid(NamedTuple):
    """Each strip's cells run across all the strips of the other kind."""

    shape: str
    nights: list[Strip]
    players: list[Strip]
    titles: Sequence[str] = ()
    notes: Sequence[str] = ()


def find_grid(columns: Columns, answers: Answers) -> Grid | None:
    table, who = columns.table, columns["player"]
    if columns.told & {"net", "buy-in", "cash-out"}:
        return None
    dated = [n for n, heading in enumerate(table.headings) if is_night(heading)]
    long = any(share(table.columns[n], is_night) > 0.5 for n in columns.all("date")) or (
        len(dated) == 1 and columns.all("buy-in", "cash-out")
    )
    if dated and not (long and len(dated) < 3):
        if who is None:
            named = (
                n for n, cells in enumerate(table.columns) if n not in dated and holds_names(cells)
            )
            who = max(named, key=lambda n: len(set(table.columns[n])), default=None)
        if who is None:
            raise Unrecognised("No column names the players. Name it with --column player=LETTER.")
        return Grid("A column for each night", *_strips(columns, who))
    if (date := columns["date"]) is None:
        return None
    players, nights = _strips(columns, date)
    others = [
        s for s in players if s.label and not meaning(s.label).role and holds_amounts(s.cells)
    ]
    others = [strip for strip in others if not is_never_a_name(strip.label)]
    named = others + [s for s in players if meaning(s.label).role in ("won", "amount")]
    spans = {strip.label for strip in others if strip.role}
    losers = [s for s in others if any((rough(cell) or 0) < 0 for cell in s.cells)]
    plain = not columns.all("net", "won", "amount", "cash-out")
    every = range(len(nights))
    if len(spans) >= 2 and (who is None or plain) and not columns.all("cash-out"):
        is_grid = True
    elif len(others) < 2:
        is_grid = False
    elif losers and (_balanced(others, every, 0.1) > 0.5 or _balanced(named, every) > 0.7):
        is_grid = True
    elif plain and len(losers) < 2:
        # One column of wins and losses beside other figures is someone's log, not a table's.
        unclear = any(is_spoilt(c) and not is_number(c) for s in others for c in s.cells[:300])
        tabled = not losers or unclear or _balanced(others, every, 0.5) > 0.3
        is_grid = who is None and bool(answers.cells or (tabled and not answers.player))
    else:
        is_grid = plain
    if not is_grid:
        return None
    title, note = (
        () if (n := columns[role]) is None else table.columns[n] for role in ("title", "note")
    )
    return Grid("A column for each player", nights, players, title, note)


def _strips(columns: Columns, labels: int) -> tuple[list[Strip], list[Strip]]:
    """The columns and the rows, apart from the column that labels the rows."""
    table = columns.table
    rest = [n for n in range(len(table.headings)) if n != labels]
    down = [_strip(table.headings[n], f"Column {letter(n)}", table.columns[n]) for n in rest]
    if sum(bool(strip.role) for strip in down) < 2:
        down = [
            s._replace(label=table.headings[n], role="") for n, s in zip(rest, down, strict=True)
        ]
    across = [Strip(c[labels], f"Line {line}", [c[n] for n in rest]) for line, c in table.rows]
    return down, across


def _strip(heading: str, place: str, cells: Sequence[str]) -> Strip:
    parts = heading.replace("_", " ").split() if not meaning(heading).role else []
    for size in (3, 2, 1) if len(parts) < 9 else ():
        for label, part in ((parts[:-size], parts[-size:]), (parts[size:], parts[:size])):
            role = meaning(" ".join(part).strip("()[]:")).role
            if role in _PARTS and label and not is_number(part[-1]):
                return Strip(" ".join(label).strip(" -:"), place, cells, role)
    return Strip(heading, place, cells)


def _values(strips: Sequence[Strip], at: int) -> list[Decimal]:
    return [value for strip in strips if (value := rough(strip.cells[at]))]


def _balanced(players: Sequence[Strip], nights: Sequence[int], slack: float = 0.001) -> float:
    """The share of the nights whose figures sum to about nothing."""
    each = [list(map(float, values)) for at in nights[:300] if (values := _values(players, at))]
    near = sum(abs(sum(v)) <= slack * sum(map(abs, v)) for v in each)
    return near / len(each) if each else 0


def real_players(grid: Grid, nights: Sequence[int], reading: Reading) -> list[int]:
    """Leaves out totals, stakes and notes, which sit among the players."""
    kept, doubtful, left = [], [], {}
    for n, strip in enumerate(grid.players):
        cells = [strip.cells[at] for at in nights]
        if all(map(is_blank, cells)):
            if strip.label and any(strip.cells):
                left[n] = "no results"
        elif strip.label and is_never_a_name(strip.label):
            left[n] = "not a player"
        elif not share(cells, is_number) and (
            may_not_be_a_name(strip.label) or not holds_amounts(cells)
        ):
            left[n] = "no amounts"
        elif meaning(strip.label).role in ("note", "title", "date", "end") or (
            share(cells, lambda cell: is_number(cell) or is_spoilt(cell)) < 0.3
        ):
            left[n] = "words, not amounts"
        else:
            kept.append(n)
            loses = any((rough(cell) or 0) < 0 for cell in cells)
            if may_not_be_a_name(strip.label) or not (loses or strip.role):
                doubtful.append(n)
    for n in _not_players(grid, kept, doubtful, nights):
        kept.remove(n)
        left[n] = "its figures are not a player's"
    reading.skipped += [f"{grid.players[n]}: {why}." for n, why in sorted(left.items())]
    return kept


def _not_players(
    grid: Grid, kept: list[int], doubtful: list[int], nights: Sequence[int]
) -> list[int]:
    """A player's figures help the nights to balance; a big blind's or a head count's do not."""
    if any(strip.role for strip in (*grid.players, *grid.nights)):
        return [n for n in doubtful if not grid.players[n].label or _only_a_word(grid, n)]
    own = {n: [rough(grid.players[n].cells[at]) or Decimal() for at in nights] for n in kept}
    sums = [sum(values, Decimal()) for values in zip(*own.values(), strict=True)]
    filled = {n: [at for at, value in enumerate(own[n]) if value] for n in doubtful}
    worded = [n for n in doubtful if may_not_be_a_name(grid.players[n].label)]
    gone = [n for n in worded if not filled[n]]
    winners = [n for n in doubtful if len(filled[n]) > 1 and len(doubtful) < len(kept)]
    winners.sort(key=lambda n: -len(filled[n]))
    suspects = [n for n in dict.fromkeys(worded + winners) if n not in gone][:12]
    # Start from none of them, and let in each one that brings the nights nearer to balancing.
    out = list(suspects)
    for n in suspects * 2:
        others = [m for m in out if m != n]
        with_it = {at: sums[at] - sum(own[m][at] for m in others) for at in filled[n]}
        gains = [abs(total - own[n][at]) - abs(total) for at, total in with_it.items()]
        harms = sum(gain < 0 for gain in gains) > sum(gain > 0 for gain in gains)
        exact = sum(total == own[n][at] for at, total in with_it.items()) * 2 > len(with_it)
        out = [*others, n] if harms and (n in worded or exact) else others
    for n in kept:
        if not grid.players[n].label and n not in gone + out:
            raise Malformed(
                f"{grid.players[n].place} has results but no name. Name the player, or clear it."
            )
    return gone + out


def _only_a_word(grid: Grid, n: int) -> bool:
    strip = grid.players[n]
    if any(other.role for other in grid.players):
        return not strip.role
    filled = [night.role for night, cell in zip(grid.nights, strip.cells, strict=True) if cell]
    return may_not_be_a_name(strip.label) and len(set(filled)) < 2


def _is_dated(label: str) -> bool:
    """A night's date, and not the date of a total."""
    found = written(label, serial=True)
    said = words(found.rest) if found else ""
    return is_night(label) and not (is_summary(said) or re.search(r"\b(as of|since|up to)\b", said))


def real_nights(grid: Grid, reading: Reading) -> list[int]:
    """The strips that are labelled with a date, and hold something."""
    nights = []
    for n, strip in enumerate(grid.nights):
        if not _is_dated(strip.label):
            continue
        if any(rough(cell) if is_number(cell) else is_spoilt(cell) for cell in strip.cells):
            nights.append(n)
        else:
            reading.skipped.append(f"{strip}: no results.")
    return nights


def totals(grid: Grid, nights: list[int], players: list[int], reading: Reading) -> list[int]:
    """The undated strips that give each player's total. One that is really a night is refused."""
    found = []
    playing = [grid.players[n] for n in players]
    undated = [n for n, s in enumerate(grid.nights) if not _is_dated(s.label) and any(s.cells)]
    for n in undated:
        strip, values = grid.nights[n], _values(playing, n)
        inside = nights[0] < n < nights[-1]
        explained = strip.label and (is_never_a_name(strip.label) or is_night(strip.label))
        reading.skipped.append(f"{strip}: not a night.")
        if meaning(strip.label).role in ("total", "net", "won"):
            found += [] if inside else [n]
        elif explained or not values:
            continue
        elif written(strip.label) or (
            min(values) < 0 and (inside or _balanced(playing, [n], 0.02))
        ):
            if _adds_up(playing, nights, n):
                continue
            # At the edge of a season, a figure for every player is a total gone stale.
            everyone = all(is_number(each.cells[n]) for each in playing)
            if everyone and len(nights) > 3 and not inside and not written(strip.label):
                reading.warnings.append(f"{strip} has no date, and is taken for a total.")
                continue
            what = f"{quoted(strip.label)} is not a date" if strip.label else "there is no date"
            hint = f", or leave it out with --ignore {quoted(strip.label)}" * bool(strip.label)
            raise Malformed(f"{strip.place} has results, but {what}. Give it one{hint}.")
    return found


def _adds_up(players: list[Strip], nights: list[int], total: int) -> bool:
    """Whether a strip is the sum of a run of the nights on one side of it, for most players."""
    split = bisect(nights, total)
    for side in (nights[:split][::-1], nights[split:]):
        left = [rough(strip.cells[total]) or Decimal() for strip in players]
        stated = [n for n, value in enumerate(left) if value]
        for count, at in enumerate(side, 1):
            left = [v - (rough(s.cells[at]) or 0) for v, s in zip(left, players, strict=True)]
            agreed = sum(abs(left[n]) < 0.02 for n in stated)
            if agreed == len(stated) or (count == len(side) > 2 and agreed * 2 > len(stated)):
                return True
    return False
