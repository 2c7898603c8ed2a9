"""The nights that the demo opens on: one to settle and argue over, a tournament, and tonight's."""

import datetime as dt

from ledger.app import Ledger
from ledger.events.hand import Start
from ledger.events.night import BuyIn, CashOut, Close, Note, Open, Star
from ledger.events.seasons import Season
from ledger.events.tournament import ONE_CHIP, Clock, Enter, Knockout, Schedule, Terms
from ledger.intake.intake import Intake
from ledger.rules.simulator import example_players
from ledger.rules.tournament.blinds import Evening, suggest
from ledger.store import clock
from replays.notation.typed import read_typed

BUY_IN = 2000
_STACK = 5000 * ONE_CHIP

_ARGUMENT = "Ann says that nothing beats a royal flush. Bob says that five sevens do."
_ARGUED = """
Ann got Kh; Bob got 7s; Cy got 5d; Dee got Tc; Eli got 2h
Ann bet 25c; Bob called; Cy called; Dee called; Eli folded
Ann got Qh; Bob got 7d; Cy got Jc; Dee got 6s
Bob bet 25c; Cy folded; Dee called; Ann called
Ann got Jh; Bob got 9s; Dee got 2d
Bob bet 50c; Dee folded; Ann called
Ann got 9c; Bob got 8c
Bob bet 50c; Ann raised to $1; Bob called
Bob bet 50c; Ann raised to $1; Bob raised to $1.50; Ann called
Ann showed Th 2c 6d; Bob showed 3d 7c 2s
paid
"""
_IN_PLAY = """
Ann got 9h; Bob got Qs; Cy got 7d; Dee got Kc; Eli got 4s
Bob bet 25c; Cy called; Dee called; Eli folded; Ann called
Ann got Ah; Bob got Js; Cy got 7c; Dee got Kd
Dee bet 25c; Ann called
"""
_BOASTS = (
    "Put it on record that none of this was luck.",
    "I came for the crisps, and stayed because the cards kept coming.",
    "I still do not know the rules of half of those games.",
    "Same chair next week, please. Nobody is to touch it.",
    "I was bluffing once all night, and I am not saying when.",
    "I said that I would leave at ten. I am glad that I did not.",
    "Thank you all for your generous contributions.",
    "I would like tonight to be the only night in the report.",
)


def tell_stories(ledger: Ledger) -> None:
    """Each player has a shared note on their best night of last year, for their own pictures."""
    best: dict[str, tuple[int, int]] = {}
    for night in ledger.results(clock.today().year - 1):
        for player in night.players:
            if (net := player.net or 0) > best.get(player.name, (0, 0))[0]:
                best[player.name] = net, night.id
    with ledger.journal.write() as intake:
        for (name, (_, number)), text in zip(sorted(best.items()), _BOASTS, strict=False):
            intake.record(number, Note(text=text, player=name, shared=True))


def set_the_table(ledger: Ledger) -> None:
    """Adds whichever of them the demo lacks, so that it always has a hand in play."""
    today, nights = clock.today(), ledger.nights(limit=2**31 - 1)
    in_play = {night.tournament for night in nights if night.simulated and not night.closed}
    with ledger.journal.write() as intake:
        if not nights:
            _last_week(intake, today - dt.timedelta(weeks=1))
        if True not in in_play:
            _tournament(intake, today)
        if False not in in_play:
            night = _seated(intake, today, "Example night")
            _play(intake, night, "follow-the-queens", _IN_PLAY)
    if not nights:
        ledger.record_for_club(Season(name="Example season", since=dt.date(today.year - 1, 1, 1)))


def _last_week(intake: Intake, date: dt.date) -> None:
    night = _seated(intake, date, "Example night, to settle up")
    _play(intake, night, "baseball", _ARGUED)
    intake.record(night, Star(hand=1))
    intake.record(night, Note(text=_ARGUMENT, hand=1, shared=True))
    stacks = (650, 3725, 2850, 1275, 1500)
    for player, amount in zip(example_players(5), stacks, strict=True):
        intake.record(night, CashOut(player=player, amount=amount))
    intake.record(night, Close())


def _tournament(intake: Intake, date: dt.date) -> None:
    opening = Open(date=date, title="Example tournament", simulated=True, tournament=True)
    night, players = intake.open_night(opening), example_players(8)
    levels = suggest(Evening(players=len(players), stack=_STACK, hours=3))
    for event in (
        Terms(entry=BUY_IN, stack=_STACK),
        Schedule(levels=tuple(levels)),
        *(Enter(player=player) for player in players),
        Clock(action="start"),
        Clock(action="go", level=3, played=240),
        Knockout(player=players[-1], winners=players[:1]),
        Knockout(player=players[-2], winners=players[2:3]),
    ):
        intake.record(night, event)


def _seated(intake: Intake, date: dt.date, title: str) -> int:
    night = intake.open_night(Open(date=date, title=title, simulated=True))
    for player in example_players(5):
        intake.record(night, BuyIn(player=player, amount=BUY_IN))
    return night


def _play(intake: Intake, night: int, game: str, moves: str) -> None:
    """The night's first hand, a line at a time as it would be typed at the table."""
    intake.record(night, Start(game=game))
    for line in moves.strip().splitlines():
        for event in read_typed(line, intake.night(night).referee(1).hand, intake.club.book):
            intake.record(night, event)
