"""Rebuilding, and the memory that the long jobs need."""

import gc
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from api.cli import COLLECT_AFTER
from ledger import Ledger
from scripts.benchmarks.bench import Bench, Row, at_least, at_most, quickest

PAGE = 2500

# Reports its own peak as it ends. A parent's count of a child's peak starts from the parent's size.
_MEASURED = (
    "import atexit, sys; from api.cli import main; "
    "atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr)); main()"
)


class Night(Aggregate):  # type: ignore[misc]
    @event("Bet")  # type: ignore[untyped-decorator]
    def bet(self, hand: int, street: int, player: str, amount: int) -> None:
        """The peer only reads its events back, so they need do nothing."""


def rebuild(bench: Bench) -> Iterator[Row]:
    settings = {
        "PERSISTENCE_MODULE": "eventsourcing.sqlite",
        "SQLITE_DBNAME": str(bench.scratch / "peer.db"),
    }
    peer: Any = Application(env=settings)
    gc.set_threshold(COLLECT_AFTER)  # As the command does, and for the peer too.
    with Ledger(bench.ledger(10)) as ledger:
        events = ledger.rebuild()
        for first in range(0, events, PAGE):
            night = Night()
            for _ in range(min(PAGE, events - first) - 1):
                night.bet(1, 2, "ann", 25)
            peer.save(night)

        def read() -> None:
            for first in range(1, events + 1, PAGE):
                for stored in peer.recorder.select_notifications(first, PAGE):
                    peer.mapper.to_domain_event(stored)

        ours, theirs = (events / seconds for seconds in quickest(ledger.rebuild, read, rounds=2))
    work = f"`rebuild` at ten years ({events:,} events)"
    yield at_least(
        work, f"{ours:,.0f} events/s", f"eventsourcing reading, {theirs:,.0f}/s", ours / theirs, 1
    )


def memory(bench: Bench) -> Iterator[Row]:
    for job in ("serve", "verify", "rebuild", "export"):
        small, large = (_peak(bench, job, years) for years in (1, 10))
        work = f"peak memory of `{job}`, at ten years"
        yield at_most(work, f"{large:.0f} MB", f"at one, {small:.0f} MB", large / small, 1.5)


def _peak(bench: Bench, job: str, years: int) -> float:
    if job == "serve":
        with bench.serving(bench.serve(years)) as client:
            for path in ("/reports/all", "/players", "/players/ann", "/nights", "/settlement"):
                client.send(path)
            for night in range(1, 52 * years, years):
                client.send(f"/nights/{night}/hands/1")
            status = Path(f"/proc/{client.pid}/status").read_text()
    else:
        command = [sys.executable, "-c", _MEASURED, job, "--db", bench.ledger(years)]
        status = subprocess.run(
            command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
            text=True,
            env=bench.env,
        ).stderr
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
