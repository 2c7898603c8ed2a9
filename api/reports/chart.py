"""Laying out a chart of running totals, in per cent. The report and the pictures both draw it."""

import datetime as dt
from collections.abc import Sequence
from itertools import accumulate, count

from ledger.money.picture import AxisMark, Chart, Curve, figure
from ledger.money.report import Report, Standing

COLOURS = 10
LABEL_HEIGHT = 6.4
NAME_LETTERS = 10
TICK_WIDTH = 15.5
"""Room for a date on a phone."""


def short_name(name: str, players: Sequence[Standing]) -> str:
    """For the end of a line. Names that begin alike keep the letters where they part."""
    if len(name) <= NAME_LETTERS:
        return name
    alike = max((_in_common(name, p.name) for p in players if p.name != name), default=0)
    if not NAME_LETTERS - 1 <= alike < len(name):
        return f"{name[: NAME_LETTERS - 1]}…"
    return f"{name[: NAME_LETTERS - 4]}…{name[alike:].lstrip()[:3]}"


def _in_common(one: str, other: str) -> int:
    return next(n for n in count() if one[: n + 1] != other[: n + 1])


def chart(report: Report, players: Sequence[Standing]) -> Chart:
    """Draws those who moved the most money, if there are more players than colours."""
    drawn = sorted(players, key=lambda p: -(p.won + p.lost))[:COLOURS]
    drawn.sort(key=lambda player: player.place)
    totals = [
        list(accumulate((night.nets.get(player.id, 0) for night in report.timeline), initial=0))
        for player in drawn
    ]
    low, high = min(map(min, totals)), max(map(max, totals))
    step: int = next(
        s for n in count() for s in (10**n, 2 * 10**n, 5 * 10**n) if 7 * s >= high - low
    )
    low, high = low // step * step, max(-(-high // step) * step, step)

    def y(cents: int) -> float:
        return round(100 * (high - cents) / (high - low), 2)

    labels = _spread([y(own[-1]) for own in totals])
    lines = [
        Curve(p.name, "≈" * p.estimate + figure(p.net, report.currency), list(map(y, own)), label)
        for p, own, label in zip(drawn, totals, labels, strict=True)
    ]
    levels = [
        AxisMark(y(cents), figure(cents, report.currency, signed=False), zero=not cents)
        for cents in range(low, high + 1, step)
    ]
    return Chart(lines, levels, _ticks([night.date for night in report.timeline]))


def _spread(wanted: Sequence[float]) -> list[float]:
    downward = list(accumulate(wanted, lambda above, y: max(y, above + LABEL_HEIGHT)))
    upward = accumulate(
        reversed(downward),
        lambda below, y: min(y, below - LABEL_HEIGHT),
        initial=100 + LABEL_HEIGHT,
    )
    return [round(y, 2) for y in upward][:0:-1]


def _ticks(dates: Sequence[dt.date]) -> list[AxisMark]:
    """The first night of each year, month or day, at even steps that leave room to name it."""
    days = (dates[-1] - dates[0]).days
    starts: list[AxisMark] = []
    for number, date in enumerate(dates, 1):
        if days > 550:
            name = str(date.year)
        else:
            name = f"{date:%b}" if days > 75 else f"{date.day} {date:%b}"
        if not starts or name != starts[-1].text:
            starts.append(AxisMark(round(100 * number / len(dates), 2), name))
    room = TICK_WIDTH * max(len(start.text) for start in starts) / 4
    ticks: list[AxisMark] = []
    for start in starts[:: -(-len(starts) // 6)]:
        if not ticks or start.at - ticks[-1].at >= room:
            ticks.append(start)
    return ticks
