"""The report on a year, on all time, or on any dates."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import accumulate, groupby

from ledger.money.funds import Fund, funds
from ledger.money.hand_highlights import HandHighlights, hand_highlights
from ledger.money.reconciliation import Reconciliation, reconcile
from ledger.store.results import Records, Total
from ledger.values.period import Period
from ledger.values.places import places_by
from ledger.views.results import Mark, NightResults, PlayerResult, Record, record

MOST_FEATS = 5


@dataclass(frozen=True, slots=True)
class Standing(Record):
    id: str
    """The player's id."""
    name: str
    """The player's name."""
    place: int
    """Their place by net. Players who are level share one."""
    attended: int
    """Their nights, counting those where their result is not known."""
    low: Mark | None
    """Their running total at its lowest, if it was ever below nothing."""
    last_year: Total | None
    """Their total in the same period a year before, if they played."""
    last_place: int | None
    """Their place in that period."""


@dataclass(frozen=True, slots=True)
class Feat:
    """One player's night."""

    id: str
    """The player's id."""
    name: str
    """The player's name."""
    night: int
    date: dt.date
    net: int
    estimate: bool
    buy_ins: int
    """How many times they bought in."""
    bought: int


@dataclass(frozen=True, slots=True)
class Stretch:
    """One night, month or year: each player's net, by id."""

    date: dt.date
    """For a month or a year, its first day."""
    nights: list[int]
    """The ids of its nights."""
    nets: dict[str, int]
    """The cents that each player won or lost, by id."""
    estimated: list[str]
    """The ids of players whose net takes in an estimate."""
    month: bool = False
    """In the timeline, a month's totals standing in for its nights."""


@dataclass(frozen=True, slots=True)
class LastYear:
    title: str
    """What that period is called."""
    since: dt.date
    """Its first day."""
    until: dt.date
    """Its last day."""
    nights: int
    """How many nights were played in it."""


@dataclass(frozen=True, slots=True)
class Report:
    nights: int
    """How many finished nights it covers."""
    players: list[Standing]
    """The standings, the biggest winner first."""
    title: str
    """What the period is called."""
    since: dt.date | None
    """The period's first day, if it has one."""
    until: dt.date | None
    """The period's last day, if it has one."""
    currency: str
    """The sign written before amounts."""
    simulated: int
    """How many of the nights were made up by the simulator."""
    buy_ins: int
    """How many buy-ins there were."""
    bought: int
    nights_with_buy_ins: int
    """How many of the nights had any buy-in recorded."""
    nets_alone: int
    """How many results are only a net, and so add nothing to `buy_ins` or `bought`."""
    last_year: LastYear | None
    """The same period a year before, if anyone played in it."""
    timeline: list[Stretch]
    """The results night by night."""
    months: list[Stretch]
    """The results month by month."""
    years: list[Stretch]
    """The results year by year."""
    best_nights: list[Feat]
    """The biggest wins in one night."""
    worst_nights: list[Feat]
    """The biggest losses in one night."""
    comebacks: list[Feat]
    """Nights that ended up after more than one buy-in."""
    hands: HandHighlights
    """What stands out among the recorded hands."""
    reconciliation: Reconciliation
    """Why the nets do not add up to nothing, if they do not."""
    funds: list[Fund]
    """The funds that held money in the period, or were used in it."""
    seal: str
    """The seal of the log that this was worked out from."""


def report(records: Records, period: Period) -> Report:
    everything = records.nights(period)
    counted = [night for night in everything if night.counts]
    nights = [night for night in counted if not night.month]
    before = period.year_before()
    totals = records.totals(before) if before else {}
    earlier = {p: own for p, own in totals.items() if own.nights or own.net}
    players = _standings(counted, earlier, records.roster.name)
    timeline = [_stretch(night) for night in counted]
    months = _gathered(timeline, lambda date: date.replace(day=1))
    results = [p for night in nights for p in night.players]
    currency = records.club.book.house.currency
    nets = [p.net or 0 for p in results]
    when = [night for night in nights for _ in night.players]
    # A tournament's second buy-in may be an add-on, which nobody had to lose anything for.
    rebought = [
        p.bought if p.buy_ins > 1 and (p.net or 0) > 0 and not night.tournament else 0
        for p, night in zip(results, when, strict=True)
    ]
    for_money = [night.id for night in nights if not night.tournament]
    won, lost = sum(p.won for p in players), sum(p.lost for p in players)
    return Report(
        nights=len(nights),
        players=players,
        title=period.title,
        since=None if period.since == dt.date.min else period.since,
        until=None if period.until == dt.date.max else period.until,
        currency=currency,
        simulated=sum(night.simulated for night in counted),
        buy_ins=sum([p.buy_ins for p in results]),
        bought=sum([p.bought for p in results]),
        nights_with_buy_ins=sum([any(p.buy_ins for p in night.players) for night in nights]),
        nets_alone=sum([not p.buy_ins and p.net is not None for n in counted for p in n.players]),
        last_year=LastYear(before.title, *before, records.count(before))
        if before and earlier
        else None,
        timeline=timeline,
        months=months,
        years=_gathered(months, lambda date: date.replace(month=1)),
        best_nights=_feats(results, when, nets),
        worst_nights=_feats(results, when, [-net for net in nets]),
        comebacks=_feats(results, when, rebought),
        hands=hand_highlights(records, for_money, {p.id for p in results}),
        reconciliation=reconcile(everything, won, lost, currency),
        funds=funds(records, period),
        seal=records.seal,
    )


def _feats(
    results: Sequence[PlayerResult], when: Sequence[NightResults], scores: Sequence[int]
) -> list[Feat]:
    """The results with the best scores; of equals, the earlier. The three lists run in step."""
    top = nlargest(MOST_FEATS, range(len(scores)), key=scores.__getitem__)
    best = [(when[n], results[n]) for n in top if scores[n] > 0]
    return [
        Feat(p.id, p.name, night.id, night.date, p.net or 0, p.estimate, p.buy_ins, p.bought)
        for night, p in best
    ]


def _standings(
    nights: Sequence[NightResults], earlier: Mapping[str, Total], name: Callable[[str], str]
) -> list[Standing]:
    marks: dict[str, list[Mark]] = defaultdict(list)
    for night in nights:
        for p in night.players:
            if p.net is not None:
                marks[p.id].append(Mark(night.id, night.date, p.net, p.estimate, night.month))
    attended = Counter([p.id for night in nights if not night.month for p in night.players])
    records = {player: record(own) for player, own in marks.items()}
    places = places_by({player: own.net for player, own in records.items()})
    last_places = places_by({player: own.net for player, own in earlier.items()})
    standings = [
        Standing(
            **{field: getattr(own, field) for field in Record.__dataclass_fields__},
            id=player,
            name=name(player),
            place=places[player],
            attended=attended[player],
            low=_low(marks[player]),
            last_year=earlier.get(player),
            last_place=last_places.get(player),
        )
        for player, own in records.items()
    ]
    return sorted(standings, key=lambda standing: (standing.place, standing.name))


def _low(marks: Sequence[Mark]) -> Mark | None:
    totals = list(accumulate([mark.amount for mark in marks]))
    at = totals.index(min(totals))
    rough = any(mark.estimate for mark in marks[: at + 1])
    return Mark(marks[at].night, marks[at].date, totals[at], rough) if totals[at] < 0 else None


def _stretch(night: NightResults) -> Stretch:
    nets = {p.id: p.net for p in night.players if p.net is not None}
    rough = [p.id for p in night.players if p.estimate]
    return Stretch(night.date, [night.id], nets, rough, night.month)


def _gathered(stretches: Sequence[Stretch], start: Callable[[dt.date], dt.date]) -> list[Stretch]:
    gathered = []
    for date, parts in groupby(stretches, lambda stretch: start(stretch.date)):
        nights: list[int] = []
        nets: dict[str, int] = {}
        estimated: list[str] = []
        for part in parts:
            nights += [] if part.month else part.nights
            estimated += part.estimated
            for player, net in part.nets.items():
                nets[player] = nets.get(player, 0) + net
        gathered.append(Stretch(date, nights, nets, list(dict.fromkeys(estimated))))
    return gathered
