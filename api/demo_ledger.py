"""The demo ledger, which fills with a simulated year while the server is already answering."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from api import home
from ledger.app import Ledger
from ledger.demo import demo

# Between nights, so that pages get their turn at the ledger.
_PAUSE_SECONDS = 0.1


class _Stopped(Exception):
    pass


@contextmanager
def demo_ledger(say: Callable[[str], None]) -> Iterator[Ledger]:
    path = home.demo_ledger()
    unfinished = path.with_suffix(".unfinished")
    if unfinished.exists():
        with Ledger(path) as ledger:
            nothing_to_lose = all(night.simulated for night in ledger.nights())
        if nothing_to_lose:
            path.unlink()
    stopping = threading.Event()

    def pause(_done: int, _total: int) -> None:
        if stopping.wait(_PAUSE_SECONDS):
            raise _Stopped

    def fill() -> None:
        with suppress(_Stopped):
            demo(ledger, years=1, seed=1, progress=pause)
            unfinished.unlink(missing_ok=True)
            say("The simulated year is complete.")

    with Ledger(path) as ledger:
        say("This is the demo ledger. Its players and nights are simulated.")
        if ledger.nights(limit=1):
            yield ledger
            return
        say("Its year is being played now. Reload a page to see more nights.")
        unfinished.touch()
        filling = threading.Thread(target=fill)
        filling.start()
        try:
            yield ledger
        finally:
            stopping.set()
            filling.join()
