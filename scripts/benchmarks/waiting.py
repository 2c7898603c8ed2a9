"""What people wait for: a tap beside other work, the demo's year, and the list of players."""

import base64
import datetime as dt
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle
from random import Random
from statistics import median
from threading import Event

from ledger import Ledger
from ledger.demo import NIGHTS_A_YEAR
from ledger.events.hand import SHOWDOWN, Start
from ledger.rules.simulator import Simulator, example_players
from scripts.benchmarks.bench import POKERLOG, Bench, Client, Row, at_least, at_most, ms
from scripts.benchmarks.online import longest_log

PLAYERS = example_players(7)
TAPS = 80
TAPS_APART = 0.05
DEMO_WAS_SECONDS = 25


def busy(bench: Bench) -> Iterator[Row]:
    """Each kind of work is begun again as soon as it ends, for as long as the taps go on."""
    place = bench.ledger(1)
    with bench.serving([POKERLOG, "serve", "--port", "0", "--db", place]) as client:
        other, copies, years, online = client.another(), count(), count(1901), count(2001)

        def bring(data: bytes) -> None:
            content = base64.b64encode(data).decode()
            other.send("/imports", {"name": "in.csv", "content": content, "unit": "dollars"})

        def back_up() -> None:
            made = ledger.database.backups.take(to=bench.scratch / f"backup-{next(copies)}.db")
            made.file.unlink()

        works: dict[str, Callable[[], object]] = {
            "the all-time report": lambda: other.send("/reports/all"),
            "another program's backup": back_up,
            "the import of a year's sheet": lambda: bring(_sheet(next(years))),
        }
        if longest_log(1, 2025):
            works["the import of 500 online hands"] = lambda: bring(longest_log(500, next(online)))
        with Ledger(place) as ledger:
            _taps(client)
            idle = median(_taps(client))
            for name, work in works.items():
                times = _taps_during(client, work)
                ours = f"{ms(median(times))}, at worst {ms(max(times))}"
                yield at_most(
                    f"a tap during {name}", ours, f"idle, {ms(idle)}", median(times) / idle, 2
                )


def _taps_during(client: Client, work: Callable[[], object]) -> list[float]:
    over = Event()

    def again_and_again() -> None:
        while not over.is_set():
            work()

    with ThreadPoolExecutor() as pool:
        working = pool.submit(again_and_again)
        try:
            return _taps(client)
        finally:
            over.set()
            working.result()


def _taps(client: Client) -> list[float]:
    """The same mid-hand taps each time, at no fixed beat."""
    seats = [{"type": "buy_in", "player": player, "amount": 2000} for player in PLAYERS]
    night = client.send("/nights", {"simulated": True, "events": seats})[1]["id"]
    simulator, random = Simulator(1), Random(1)
    times: list[float] = []
    for number, game in enumerate(cycle(["texas-holdem", "seven-stud"]), 1):
        for event in simulator.hand(Start(game=game, players=PLAYERS, hand=number)).recorded:
            time.sleep(random.uniform(0, 2 * TAPS_APART))
            took = client.send(f"/nights/{night}/events", event.data())[0]
            times += [] if event.street in (0, SHOWDOWN) else [took]
            if len(times) == TAPS:
                return times
    return times


def _nets(random: Random) -> list[int]:
    nets = [random.randint(-900, 900) for _ in PLAYERS[1:]]
    return [*nets, -sum(nets)]


def _sheet(year: int) -> bytes:
    random, lines = Random(year), ["Date,Player,Net"]
    for week in range(NIGHTS_A_YEAR):
        date = dt.date(year, 1, 1) + dt.timedelta(weeks=week)
        lines += [
            f"{date},{p},{net / 100:.2f}" for p, net in zip(PLAYERS, _nets(random), strict=True)
        ]
    return "\n".join(lines).encode()


def demo(bench: Bench) -> Iterator[Row]:
    command = [POKERLOG, "serve", "--demo", "--port", "0", "--db", str(bench.scratch / "demo.db")]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=bench.env) as server:
        try:
            next(line for line in server.stdout or () if "year is complete" in line)
            took = time.perf_counter() - began
        finally:
            server.terminate()
    was = f"the last release, {DEMO_WAS_SECONDS} s"
    yield at_least(
        "`serve --demo` to a full year", f"{took:.1f} s", was, DEMO_WAS_SECONDS / took, 3
    )


def players(bench: Bench) -> Iterator[Row]:
    """A rebuy is stored before each reading, as it would be during a night."""
    rebuy = {"type": "buy_in", "player": PLAYERS[0], "amount": 500}
    with bench.serving(bench.serve(1)) as small, bench.serving(bench.serve(10)) as large:
        nights = {client: client.send("/nights", {})[1]["id"] for client in (small, large)}

        def read(client: Client) -> float:
            client.send(f"/nights/{nights[client]}/events", rebuy)
            return client.send("/players")[0]

        rounds = [list(map(read, nights)) for _ in range(100)]
    at_one, at_ten = map(median, zip(*rounds, strict=True))
    work = "`GET /players`, at ten years"
    yield at_most(work, ms(at_ten), f"at one, {ms(at_one)}", at_ten / at_one, 1.3)
