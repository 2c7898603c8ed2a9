"""The report as HTML: one self-contained file, or the part that the /report page shows."""

import calendar
import datetime as dt
import re
from dataclasses import dataclass
from functools import cache, partial
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from api import one_file
from api.reports import basis
from api.reports.awards import awards
from api.reports.chart import chart, short_name
from ledger.money import luck
from ledger.money.hand_highlights import rests_on
from ledger.money.picture import figure
from ledger.money.report import Report, Stretch
from ledger.values.period import day
from ledger.values.words import counted, listed

MOST_MONTHS = 18
"""Beyond this the report goes year by year."""
CROWD = 16
"""With more players than this, one-time guests are only in the standings."""


@dataclass(frozen=True)
class Links:
    """Where figures lead: in a file to its own list of nights, and on the site to its pages."""

    report: Report
    inside: bool
    site: str | None
    """The server's address. A file without one names hands and cannot link to them."""

    def night(self, night: int) -> str:
        return f"#night-{night}" if self.inside else f"/recap?id={night}"

    def nights(
        self, player: str | None = None, since: dt.date | None = None, until: dt.date | None = None
    ) -> str:
        if self.inside:
            first = next((n for n in self.report.timeline if since and n.date >= since), None)
            return self.night(first.nights[0]) if first else "#nights"
        since = max(filter(None, (since, self.report.since)), default=None)
        until = min(filter(None, (until, self.report.until)), default=None)
        return _address("/history", player=player, **{"from": since}, to=until)

    def stretch(self, stretch: Stretch, yearly: bool, player: str | None = None) -> str:
        end = stretch.date.replace(month=12) if yearly else stretch.date
        until = end.replace(day=calendar.monthrange(end.year, end.month)[1])
        return self.nights(player, stretch.date, until)

    def last_year(self, player: str) -> str | None:
        if self.inside or not (last := self.report.last_year):
            return None
        return _address("/history", player=player, **{"from": last.since}, to=last.until)

    def replay(self, night: int, hand: int) -> str | None:
        return None if self.site is None else f"{self.site}/replay?night={night}&hand={hand}"

    def game(self, game: str) -> str | None:
        return None if self.site is None else _address(f"{self.site}/hands", game=game)


def whole_file(report: Report, site: str | None = None) -> str:
    """It holds its own styles, and needs no script and no network."""
    styles = one_file.styles(
        "common/base.css", "money/report.css", "money/report-phone.css", without="common/icons.css"
    )
    return _render("file.html", Links(report, True, site and site.rstrip("/")), styles=styles)


def article(report: Report) -> str:
    return _render("article.html", Links(report, False, ""))


def _render(template: str, links: Links, **extra: str) -> str:
    report = links.report
    yearly = len(report.months) > MOST_MONTHS
    regulars = [player for player in report.players if player.attended != 1]
    return (
        _templates()
        .get_template(template)
        .render(
            r=report,
            to=links,
            names={player.id: player.name for player in report.players},
            awards=list(awards(report)),
            chart=chart(report, report.players)
            if len(report.timeline) > 1 and report.players
            else None,
            basis=basis,
            luck=luck,
            lucky=basis.luck_in(report),
            regulars=(len(report.players) > CROWD and regulars) or report.players,
            yearly=yearly,
            stretches=report.years if yearly else report.months,
            money=partial(_amount, report.currency),
            **extra,
        )
    )


def _address(path: str, **query: object) -> str:
    return f"{path}?{urlencode({name: value for name, value in query.items() if value})}"


def _amount(currency: str, cents: int, signed: bool = False) -> Markup:
    """It is never split over two lines, and in a column it lines up on its point."""
    written = figure(cents, currency, signed=signed)
    kind = "cents" if cents % 100 else "no-cents"
    return Markup('<span class="money {}">{}</span>').format(kind, written)


def _unbroken(sentence: str) -> Markup:
    """Left to itself, a browser will end a line between a sign and a currency's symbol."""
    first, *rest = re.split(r"(?<!\w)([−+-][^\s\d]{1,4}[\d.,]*\d)", sentence)
    kept = Markup('<span class="money">{}</span>{}')
    pairs = zip(rest[::2], rest[1::2], strict=True)
    return Markup().join([first, *(kept.format(*pair) for pair in pairs)])


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("api.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(unbroken=_unbroken, short_name=short_name)
    templates.globals.update(day=day, counted=counted, listed=listed, rests_on=rests_on)
    return templates
