"""Taps, reports and history over HTTP, at one year and at ten."""

import sys
from collections.abc import Iterator, Sequence
from statistics import median
from timeit import timeit

from beancount import loader

from ledger import Ledger
from ledger.events.hand import SHOWDOWN, Start
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.simulator import Simulator, example_players
from scripts.benchmarks.bench import Bench, Client, Row, at_least, at_most, ms

GAMES = ("seven-stud", "texas-holdem", "five-draw", "chicago", "baseball", "anaconda", "jackdaw")
PLAYERS = example_players(6)
HANDS = 28
READS = 30


def http(bench: Bench) -> Iterator[Row]:
    bare = [sys.executable, "-m", "scripts.benchmarks.bare", str(bench.scratch / "bare.db")]
    with (
        bench.serving(bench.serve(1)) as one,
        bench.serving(bench.serve(10)) as ten,
        bench.serving(bare) as peer,
    ):
        year = one.send("/nights?limit=1")[1]["items"][0]["date"][:4]
        reads = {
            "a year's report": _reads(f"/reports/{year}", one, ten),
            "a page of history": _reads("/nights?limit=50", one, ten),
        }
        books = _as_beancount(bench.ledger(10))
        all_time, loading = _all_time(ten, books)
        afresh, peer_then = _all_time(ten, books, {"type": "note", "text": "A change."})
        tap, tap_at_ten, bare_tap = _taps([one, ten], peer)
    yield at_most(
        "a mid-hand tap, durable", ms(tap), f"a bare route, {ms(bare_tap)}", tap / bare_tap, 3
    )
    for work, (small, large) in {"that tap": (tap, tap_at_ten), **reads}.items():
        yield at_most(
            f"{work}, at ten years", ms(large), f"at one, {ms(small)}", large / small, 1.3
        )
    work = "the all-time report, at ten years"
    yield at_least(work, ms(all_time), f"beancount, {ms(loading)}", loading / all_time, 10)
    work = "the same, just after one of its nights has changed"
    yield Row(work, ms(afresh), f"beancount, {ms(peer_then)}", f"{peer_then / afresh:.2f}×")


def _reads(path: str, *clients: Client) -> list[float]:
    rounds = [[client.send(path)[0] for client in clients] for _ in range(READS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _all_time(client: Client, books: str, change: object = None) -> list[float]:
    """The report and beancount take turns, so that a slow spell of the machine falls on both."""

    def report() -> float:
        if change:
            client.send("/nights/1/events", change)
        return client.send("/reports/all")[0]

    rounds = [(report(), timeit(lambda: loader.load_string(books), number=1)) for _ in range(READS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def _taps(clients: Sequence[Client], peer: Client) -> list[float]:
    """The median over every tap between the start and the showdown, each server taking its turn."""
    paths = [f"/nights/{client.send('/nights', {})[1]['id']}/events" for client in clients]
    servers = [*zip(clients, paths, strict=True), (peer, "/events")]
    for player in PLAYERS:
        for client, path in servers:
            client.send(path, {"type": "buy_in", "player": player, "amount": 2000})
    simulator, rounds = Simulator(1, Rulebook()), []
    for number in range(HANDS):
        start = Start(game=GAMES[number % len(GAMES)], players=PLAYERS, hand=number + 1)
        for event in simulator.hand(start).recorded:
            times = [client.send(path, event.data())[0] for client, path in servers]
            if event.street not in (0, SHOWDOWN):
                rounds.append(times)
    return [median(times) for times in zip(*rounds, strict=True)]


def _as_beancount(place: str) -> str:
    with Ledger(place) as ledger:
        nights = ledger.results()
    names = {player.name for night in nights for player in night.players}
    lines = [f"1900-01-01 open Assets:{name}" for name in ("Bank", *names)]
    for night in nights:
        for player in night.players:
            buy_ins = [-player.bought // player.buy_ins] * player.buy_ins
            for cents in (*buy_ins, player.cash_out or 0):
                moved = f"  Assets:{player.name} {cents / 100:.2f} USD\n  Assets:Bank"
                lines.append(f'{night.date} * "Poker"\n{moved}')
    return "\n".join(lines)
