"""The demo ledger, which fills with a simulated year while the server is already answering."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from api import home
from api.demo_nights import set_the_table, tell_stories
from ledger.app import Ledger
from ledger.demo import demo
from ledger.errors import Impossible
from ledger.folds.history import CLUB
from ledger.store import engines

# Between nights, so that pages get their turn at the ledger.
_PAUSE_SECONDS = 0.002
# As at a real table, most hands have only their results.
_IN_FULL = 20
_ALL = 2**31 - 1


class _Stopped(Exception):
    pass


@contextmanager
def demo_ledger(say: Callable[[str], None], where: str | None = None) -> Iterator[Ledger]:
    """In the data folder, or `where` it is told, unless that holds a real ledger."""
    place = where or home.demo_ledger()
    path = engines.file_of(engines.locate(place))
    # Only a file can be thrown away and begun again.
    unfinished = path and (Path(f"{path}.unfinished") if where else path.with_suffix(".unfinished"))
    with Ledger(place) as ledger:
        simulated = [night.simulated for night in ledger.nights(limit=_ALL)]
        begun = bool(unfinished and unfinished.exists())
        in_use = simulated or ledger.events(CLUB, limit=1)
        if where and in_use and not begun and not any(simulated):
            raise Impossible(
                f"{ledger.database.name} is a real ledger, and --demo would put simulated nights "
                "in it. Leave out --demo, or give --db a new file."
            )
    if path and begun and all(simulated):
        path.unlink()
    stopping = threading.Event()

    def pause(_done: int, _total: int) -> None:
        if stopping.wait(_PAUSE_SECONDS):
            raise _Stopped

    def fill() -> None:
        with suppress(_Stopped):
            demo(ledger, years=1, seed=1, progress=pause, in_full=_IN_FULL)
            tell_stories(ledger)
            if unfinished:
                unfinished.unlink(missing_ok=True)
            say("The simulated year is complete.")

    with Ledger(place) as ledger:
        say("This is the demo ledger. Its players and nights are simulated.")
        nights = ledger.nights(limit=_ALL)
        if not nights and unfinished:
            unfinished.touch()
        # Once somebody has recorded a night of their own here, nothing more is made up.
        if all(night.simulated for night in nights):
            set_the_table(ledger)
        if nights:
            yield ledger
            return
        say("Its year is being played now. Reload a page to see more nights.")
        filling = threading.Thread(target=fill)
        filling.start()
        try:
            yield ledger
        finally:
            stopping.set()
            filling.join()
