"""The standings over a year, or over all time."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.money.results import NightResults


@dataclass(frozen=True, slots=True)
class Standing:
    id: str
    name: str
    net: int
    nights: int
    won: int
    lost: int


@dataclass(frozen=True, slots=True)
class Report:
    nights: int
    players: list[Standing]
    unassigned: int
    unfinished: list[int]
    simulated: bool


def report(nights: Sequence[NightResults]) -> Report:
    counted = [night for night in nights if night.counts]
    nets: dict[tuple[str, str], list[int]] = {}
    for night in counted:
        for player in night.players:
            if player.net is not None:
                nets.setdefault((player.id, player.name), []).append(player.net)
    standings = [
        Standing(
            *who, sum(own), len(own), sum(n for n in own if n > 0), -sum(n for n in own if n < 0)
        )
        for who, own in nets.items()
    ]
    return Report(
        nights=len(counted),
        players=sorted(standings, key=lambda standing: (-standing.net, standing.name)),
        unassigned=sum(night.unassigned for night in counted),
        unfinished=[night.id for night in nights if not night.counts],
        simulated=any(night.simulated for night in counted),
    )
