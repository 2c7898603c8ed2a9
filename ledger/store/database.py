"""Opening the database, making or migrating its schema, and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from ledger.errors import Impossible, Unavailable

SCHEMA = "0002"
"""The newest migration. Naming it here spares every start the import of Alembic."""
BUSY_SECONDS = 15


class Database:
    def __init__(self, where: str | Path) -> None:
        try:
            url = make_url(str(where)) if "://" in str(where) else _file(Path(where))
            self.engine = create_engine(url, connect_args={"timeout": BUSY_SECONDS})
        except (ArgumentError, ImportError, OSError) as error:
            raise Unavailable(f"Cannot open the ledger: {error}") from None
        event.listen(self.engine, "connect", _on_connect)
        self._migrate()

    def close(self) -> None:
        self.engine.dispose()

    def for_viewers(self) -> "Database":
        """The same database, refusing every write and hiding a live hand's down cards."""
        seen = copy(self)
        seen.engine = self.engine.execution_options(viewer=True)
        return seen

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """Durable once it ends. Writers queue at the start rather than fail in the middle."""
        if write and self.engine.get_execution_options().get("viewer"):
            raise Impossible("A viewer may only read.")
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except DBAPIError as error:
            raise Unavailable(f"The ledger {self.engine.url.database}: {error.orig}") from error

    def _migrate(self) -> None:
        with self.transaction() as connection:
            if _version(connection) == SCHEMA:
                return
        from alembic import command
        from alembic.config import Config

        with self.transaction(write=True) as connection:
            if _version(connection) is None and inspect(connection).get_table_names():
                raise Unavailable(f"{self.engine.url.database} is not a pokerlog ledger.")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "ledger.store:migrations")
            command.upgrade(config, "head")


def _file(path: Path) -> URL:
    path = path.expanduser().absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    return URL.create("sqlite", database=str(path))


def _version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def _on_connect(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None
    # Older SQLite can, rarely, corrupt a write-ahead log that two connections share.
    version = sqlite3.sqlite_version_info
    safe = (
        version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    )
    connection.execute(f"PRAGMA journal_mode = {'WAL' if safe else 'TRUNCATE'}")
    connection.execute("PRAGMA synchronous = FULL")
