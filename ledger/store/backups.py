"""Copies of the ledger: a SQLite file for SQLite, and a compressed export for PostgreSQL."""

import datetime as dt
import errno
import json
import logging
import os
import re
import shutil
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from gzip import GzipFile
from math import inf
from pathlib import Path
from threading import Lock, Thread
from typing import NamedTuple

from platformdirs import user_data_path
from sqlalchemy import URL, Connection

from ledger.errors import Impossible, Unavailable
from ledger.store import clock, engines, log, seal, transfer
from ledger.store.precedence import IN_PLAY_SECONDS
from ledger.store.rebuilding import Progress, quietly

LATEST_KEPT = 5
MONTHS_KEPT = 6
PATIENCE_SECONDS = 3
TRIES_IN_STEPS = 5
PAGES_TO_A_STEP = 128
SLICE_BYTES = 1 << 20
REST_SECONDS = 0.02
IN_PLAY = dt.timedelta(seconds=IN_PLAY_SECONDS)
_MAKING = ".making-"
_AUTOMATIC = re.compile(
    r"(?P<month>\d{4}-\d\d)-\d\dT\d{6}Z-(?P<events>\d{9})-night-closed\.(db|jsonl\.gz)"
)


class _Overtaken(Exception):
    """Something was stored while the ledger was being copied."""


class Copy(NamedTuple):
    file: Path
    events: int
    seal: str


class Backups:
    def __init__(self, url: URL, reading: Callable[[], AbstractContextManager[Connection]]) -> None:
        self.folder = folder_for(url)
        self._suffix = ".db" if engines.file_of(url) else ".jsonl.gz"
        self._reading = reading
        self._one_at_a_time = Lock()

    def take(self, why: str = "by-hand", to: Path | None = None) -> Copy:
        """The ledger at one instant, even while a night is being recorded."""
        if to and to.is_file():
            raise Impossible(f"{to} already exists, and a backup overwrites nothing.")
        for _ in range(TRIES_IN_STEPS):
            with suppress(_Overtaken):
                return self._take(why, to, in_steps=True)
        return self._take(why, to, in_steps=False)

    def _take(self, why: str, to: Path | None, *, in_steps: bool) -> Copy:
        with ExitStack() as finishing, self._reading() as connection:
            # Both are read now, because copying in steps lets go of the ledger.
            head, lately = log.head(connection), clock.stamp(-IN_PLAY)
            gently = why == "by-hand" and log.time_at(connection, head.position) > lately
            name = f"{time_in_name()}-{head.position:09}-{why}{self._suffix}"
            path = to if to and not to.is_dir() else (to or self.folder) / name
            making = finishing.enter_context(whole_or_not_at_all(path))
            if connection.dialect.name == "sqlite":
                copy_file(engines.driver(connection), making, in_steps=in_steps)
                if in_steps and end_of(making) != head:
                    raise _Overtaken
            else:
                write_export(connection, making, packed=path.suffix == ".gz")
            if gently:
                finishing.callback(_trickle, making)
        return Copy(path, head.position, seal.written(head))

    def after_a_night(self) -> None:
        """Backs up after a night closes. A slow or failed backup never holds up the reply."""
        worker = Thread(target=self._take_and_prune, name="backup")
        worker.start()
        worker.join(PATIENCE_SECONDS)

    def wait(self) -> None:
        with self._one_at_a_time:
            pass

    def _take_and_prune(self) -> None:
        try:
            with self._one_at_a_time:
                self.take("night-closed")
                prune(self.folder, self._in_the_log)
        except (Unavailable, OSError) as error:
            logging.getLogger(__name__).warning("The night is stored, but not backed up. %s", error)

    def _in_the_log(self, backup: Path) -> bool:
        """Whether the ledger still holds all that a backup does. After a restore it may not."""
        try:
            end = end_of(backup)
        except (OSError, EOFError, ValueError, LookupError, sqlite3.Error, zlib.error):
            return False
        with self._reading() as connection:
            return log.hash_at(connection, end.position) == end.hash


def end_of(backup: Path) -> log.Head:
    if backup.suffix == ".gz":
        with GzipFile(backup) as file:
            heading = json.loads(file.readline())
        return log.Head(heading["events"], heading["head"])
    with closing(sqlite3.connect(backup)) as copy:
        last = "SELECT position, hash FROM events ORDER BY position DESC LIMIT 1"
        return log.Head(*(copy.execute(last).fetchone() or ()))


def folder_for(url: URL) -> Path:
    file = engines.file_of(url)
    name = file.name if file else re.sub(r"[^\w.-]", "_", f"{url.database}-{url.host or 'local'}")
    usual = file.parent if file else user_data_path("pokerlog", appauthor=False)
    return Path(os.environ.get("POKERLOG_BACKUPS") or usual).expanduser() / f"{name}.backups"


def time_in_name() -> str:
    return f"{clock.now():%Y-%m-%dT%H%M%SZ}"


def prune(folder: Path, in_the_log: Callable[[Path], bool] = lambda _: True) -> None:
    """Of those made when a night closed, keeps the latest few and the last of each recent month.

    Latest is by the log, as the clock may be wrong. One that is not `in_the_log` has no place in
    that order and may be the only copy of its nights, so it stays.
    """
    found = sorted(
        (name["events"], path, name["month"])
        for path in folder.iterdir()
        if (name := _AUTOMATIC.fullmatch(path.name)) and in_the_log(path)
    )
    monthly: dict[str, Path] = {}
    for _, path, month in reversed(found):
        monthly.setdefault(month, path)
    for _, path, _ in found[:-LATEST_KEPT]:
        if path not in list(monthly.values())[:MONTHS_KEPT]:
            path.unlink(missing_ok=True)
    for left_by_a_crash in folder.glob(f"{_MAKING}*"):
        if clock.now().timestamp() - left_by_a_crash.stat().st_mtime > 24 * 3600:
            shutil.rmtree(left_by_a_crash)


def copy_file(source: sqlite3.Connection, path: Path, *, in_steps: bool = False) -> None:
    """`in_steps` lets writers in, and gives up if one comes. A write-ahead log needs no steps."""
    left = inf

    def stepped(_status: int, remaining: int, _total: int) -> None:
        nonlocal left
        if remaining >= left:  # SQLite has gone back to the start, or is shut out.
            raise _Overtaken
        left = remaining

    if in_steps := in_steps and source.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        source.rollback()
    with closing(sqlite3.connect(path)) as target:
        # The copy is flushed once it is whole, by which time the ledger's writers are free again.
        target.execute("PRAGMA synchronous = OFF")
        try:
            source.backup(target, pages=PAGES_TO_A_STEP if in_steps else -1, progress=stepped)
        except sqlite3.OperationalError as error:
            raise OSError(0, str(error)) from None
        with suppress(sqlite3.DatabaseError):  # A damaged ledger is worth keeping too.
            target.execute("PRAGMA journal_mode = DELETE")  # One file, whatever the source uses.


def write_export(
    connection: Connection, path: Path, *, packed: bool, progress: Progress = quietly
) -> log.Head:
    with GzipFile(path, "wb", compresslevel=3) if packed else path.open("wb") as file:
        return transfer.export(connection, file, progress)


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[Path]:
    """A file to fill, which takes its name only once it is complete and on the disk."""
    try:
        made = [folder for folder in path.absolute().parents if not folder.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_MAKING, dir=path.parent) as folder:
            making = Path(folder) / path.name
            making.touch(mode=0o600)
            yield making
            with making.open("rb+") as file:
                os.fsync(file.fileno())
            making.replace(path)
        for named in (path, *made):
            _sync_folder(named.parent)
    except OSError as error:
        raise Unavailable(f"Cannot write {path}: {error.strerror}.") from None


def _trickle(file: Path) -> None:
    """Sends a file to the disk in slices where the system can, so that no tap queues behind it."""
    if hasattr(os, "posix_fadvise"):
        with suppress(OSError), file.open("rb") as opened:
            for start in range(0, file.stat().st_size - SLICE_BYTES, SLICE_BYTES):
                os.posix_fadvise(opened.fileno(), start, SLICE_BYTES, os.POSIX_FADV_DONTNEED)
                time.sleep(REST_SECONDS)


def _sync_folder(folder: Path) -> None:
    """A name is on the disk only once its folder is. Windows and some shares cannot be asked."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        if error.errno in (errno.EIO, errno.ENOSPC):
            raise
