"""The honours at the top of a report. One is left out when nobody has earned it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledger.money.report import Feat, Report, Standing
from ledger.values.period import day
from ledger.values.words import counted, gain, listed

MOST_SHARING = 3


@dataclass(frozen=True, slots=True)
class Honour:
    title: str
    who: str
    text: str
    night: int | None = None
    """The night to look at; otherwise it is all the nights of `player`."""
    player: str | None = None
    holders: tuple[str, ...] = ()
    """The ids of those that `who` names."""
    in_standings: bool = False
    """It only says what the standings show at a glance."""


def awards(report: Report) -> Iterator[Honour]:
    def signed(cents: int, estimate: bool = False) -> str:
        return gain(cents, report.currency, estimate)

    def top(
        title: str,
        score: Callable[[Standing], int],
        text: Callable[[Standing], str],
        *,
        in_standings: bool = False,
    ) -> Sequence[Honour]:
        best = max(map(score, report.players), default=0)
        level = [player for player in report.players if score(player) == best]
        if best <= 0 or len(level) > MOST_SHARING:
            return []
        alone = level[0].id if len(level) == 1 else None
        who, holders = listed(p.name for p in level), tuple(p.id for p in level)
        return [Honour(title, who, text(level[0]), None, alone, holders, in_standings)]

    yield from top(
        "Top of the table",
        lambda p: p.net,
        lambda p: f"{signed(p.net, p.estimate)} over {counted(p.nights, 'night')}",
        in_standings=True,
    )
    yield from top(
        "Patron of the game",
        lambda p: -p.net,
        lambda p: f"{signed(p.net, p.estimate)}, with everyone's thanks",
        in_standings=True,
    )
    if report.nights < 2:
        return
    yield from _one_night("Night to remember", report.best_nights, report.currency)
    yield from _one_night("Night to forget", report.worst_nights, report.currency)
    yield from top(
        "Hot streak", lambda p: _run(p) - 1, lambda p: f"{_run(p)} winning nights in a row"
    )
    yield from top(
        "Back from the dead",
        lambda p: -p.low.amount if p.low and p.net > 0 else 0,
        lambda p: f"from {signed(p.low.amount, p.low.estimate)} to finish ahead" if p.low else "",
    )
    yield from top(
        "Most faithful",
        lambda p: p.attended,
        lambda p: f"came to {p.attended} of {report.nights} nights",
    )
    yield from top(
        "Most improved",
        _improvement,
        lambda p: f"{signed(_improvement(p), _improvement_is_rough(p))} on the year before",
    )


def _one_night(title: str, feats: Sequence[Feat], currency: str) -> Iterator[Honour]:
    level = [feat for feat in feats if feat.net == feats[0].net]
    holders = {feat.id: feat.name for feat in level}
    if 0 < len(holders) <= MOST_SHARING:
        amount = gain(feats[0].net, currency, any(feat.estimate for feat in level))
        text = f"{amount} on {listed(dict.fromkeys(day(feat.date) for feat in level))}"
        yield Honour(title, listed(holders.values()), text, feats[0].night, holders=(*holders,))


def _run(player: Standing) -> int:
    return len(player.longest_up.nights) if player.longest_up else 0


def _improvement(player: Standing) -> int:
    return player.net - player.last_year.net if player.last_year else 0


def _improvement_is_rough(player: Standing) -> bool:
    return player.estimate or bool(player.last_year and player.last_year.estimate)
