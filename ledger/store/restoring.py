"""Bringing a backup back: checked first, and never at the cost of the ledger it replaces."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from ledger.errors import Impossible, Malformed, Unavailable
from ledger.store import backups, engines, log, player_keys, transfer, upkeep
from ledger.store.database import Database
from ledger.store.rebuilding import Progress, quietly

_SQLITE = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_SIDE_FILES = ("-journal", "-wal", "-shm")


class Restored(NamedTuple):
    events: int
    seal: str
    kept: Path | None
    """Where the ledger that was replaced now is."""


def restore(where: str | Path, backup: Path, progress: Progress = quietly) -> Restored:
    """From a backup or an export. The ledger may be missing or damaged, so it is not opened."""
    url = engines.locate(where)
    with explained(url), tempfile.TemporaryDirectory() as folder:
        trial = Path(folder) / "backup.db"
        found = try_out(backup, trial, progress)
        return Restored(found.events, found.seal, put_in_place(url, trial))


@contextmanager
def explained(url: URL) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Cannot restore: {error.strerror}: {error.filename}.") from None
    except sqlite3.Error as error:
        raise engines.trouble(engines.name_of(url), error) from None


def put_in_place(url: URL, trial: Path) -> Path | None:
    """Makes what was tried out the ledger, and says where the old one now is."""
    if file := engines.file_of(url):
        keep = backups.folder_for(url) / f"{backups.time_in_name()}-before-restore.db"
        return _replace(file, trial, _unused(keep))
    _fill(url.render_as_string(hide_password=False), trial)
    return None


def try_out(backup: Path, trial: Path, progress: Progress = quietly) -> upkeep.Verified:
    """Opens a copy, so that the backup itself is never migrated or otherwise changed."""
    try:
        with backup.open("rb") as source:
            is_database = source.peek(len(_SQLITE)).startswith(_SQLITE)
            if is_database and backup.stat().st_size % _SMALLEST_PAGE:
                raise Malformed("It is cut short, as by a download that did not finish.")
            if is_database:
                for side in ("", *_SIDE_FILES):
                    if Path(f"{backup}{side}").exists():
                        shutil.copyfile(f"{backup}{side}", f"{trial}{side}")
            with closing(Database(trial)) as database:
                if not is_database:
                    with database.transaction(write=True) as connection:
                        transfer.load(connection, source)
                found = upkeep.verify(database, progress)
                # Or a key that was taken back since would come back with the backup.
                with database.transaction(write=True) as connection:
                    player_keys.take_back(connection)
    except (Unavailable, Malformed) as error:
        cause = str(error).replace(str(trial), str(backup))
        raise Malformed(f"{backup} was not restored. {cause}") from None
    if not found.ok:
        raise Malformed(f"{backup} was not restored, as it fails its check. {found.problems[0]}")
    return found


def _replace(file: Path, trial: Path, keep: Path) -> Path | None:
    there = file.exists()
    if there and _replace_in_place(file, trial, keep):
        return keep
    with backups.whole_or_not_at_all(file) as making:
        shutil.copyfile(trial, making)
        # A journal left beside the new file would be played into it.
        for side in ("", *_SIDE_FILES):
            if Path(f"{file}{side}").exists():
                keep.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(f"{file}{side}", f"{keep}{side}")
    return keep if there else None


def _replace_in_place(file: Path, trial: Path, keep: Path) -> bool:
    """Under SQLite's own lock, so a running server loses nothing. False if it is too damaged."""
    with closing(sqlite3.connect(file, timeout=engines.BUSY_SECONDS, isolation_level=None)) as old:
        try:
            if old.execute("PRAGMA journal_mode").fetchone() == ("wal",):
                _replace_under_readers(file, old, trial, keep)
                return True
            old.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
            with backups.whole_or_not_at_all(keep) as making:
                backups.copy_file(old, making)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            return False
        with closing(sqlite3.connect(trial)) as new:
            new.backup(old)
    return True


def _replace_under_readers(file: Path, old: sqlite3.Connection, trial: Path, keep: Path) -> None:
    """A write-ahead log cannot be locked whole while a server has it open.

    Once the first page is copied in, writers are shut out while readers still see the old ledger,
    so that is the moment to keep it.
    """

    def keep_the_old(status: int, _left: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Unavailable(f"{file} is locked by another program. Close it, and try again.")
        if not keep.exists():
            with (
                closing(sqlite3.connect(file)) as still,
                backups.whole_or_not_at_all(keep) as making,
            ):
                backups.copy_file(still, making)

    (page_size,) = old.execute("PRAGMA page_size").fetchone()
    with closing(sqlite3.connect(trial, isolation_level=None)) as new:
        # Pages of another size cannot be copied into a write-ahead log.
        new.executescript(f"PRAGMA journal_mode = DELETE; PRAGMA page_size = {page_size}; VACUUM")
        new.backup(old, pages=1, progress=keep_the_old)


def _fill(where: str, trial: Path) -> None:
    with closing(Database(where)) as database, database.transaction(write=True) as connection:
        if log.head(connection).position:
            raise Impossible(
                f"{database.name} already holds a ledger, which is never overwritten. "
                "Create a new database and restore into that."
            )
        export = trial.with_suffix(".jsonl")
        with closing(Database(trial)) as source, source.transaction() as reading:
            backups.write_export(reading, export, packed=False)
        with export.open("rb") as file:
            transfer.load(connection, file)


def _unused(path: Path) -> Path:
    while path.exists():
        path = path.with_stem(f"{path.stem}-again")
    return path
