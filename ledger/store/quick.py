"""The few statements that every tap runs, or that read a great many rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Insert, Select
from sqlalchemy.dialects import sqlite

from ledger.store.engines import driver


class Quick:
    """On SQLite these go straight to the driver, as SQLAlchemy's own work would cost more."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert) -> None:
        self._statement = statement
        self._sql = str(statement.compile(dialect=sqlite.dialect(paramstyle="named")))

    def first(self, connection: Connection, **values: object) -> Sequence[Any] | None:
        return next(iter(self.all(connection, **values)), None)

    def all(self, connection: Connection, **values: object) -> Sequence[Sequence[Any]]:
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, values).all()
        return driver(connection).execute(self._sql, values).fetchall()

    def store(self, connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if connection.dialect.name == "sqlite":
            driver(connection).executemany(self._sql, rows)
        elif rows:
            connection.execute(self._statement, rows)
