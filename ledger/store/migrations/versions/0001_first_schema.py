"""The log, its receipts, and the tables derived from it."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    position = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "events",
        sa.Column("position", position, primary_key=True, autoincrement=False),
        sa.Column("night", sa.Integer, nullable=False),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("hand", sa.Integer, nullable=False),
        sa.Column("at", sa.String, nullable=False),
        sa.Column("origin", sa.String, nullable=False),
        sa.Column("after", sa.Integer),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.UniqueConstraint("night", "seq", name="events_night_seq"),
    )
    op.create_table(
        "receipts",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("request", sa.String, nullable=False),
        sa.Column("answer", sa.String, nullable=False),
    )
    _append_only("events", "position = NEW.position OR (night = NEW.night AND seq = NEW.seq)")
    _append_only("receipts", "key = NEW.key")

    op.create_table(
        "nights",
        _key("night"),
        sa.Column("date", sa.Date, nullable=False, index=True),
        sa.Column("title", sa.String),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("partial", sa.Boolean, nullable=False),
        sa.Column("simulated", sa.Boolean, nullable=False),
        sa.Column("unassigned", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "results",
        _key("night"),
        sa.Column("player", sa.String, primary_key=True, index=True),
        sa.Column("buy_ins", sa.Integer, nullable=False),
        sa.Column("bought", sa.BigInteger, nullable=False),
        sa.Column("cash_out", sa.BigInteger),
        sa.Column("net", sa.BigInteger),
        sa.Column("estimate", sa.Boolean, nullable=False),
    )
    op.create_table("stars", _key("night"), _key("hand"))
    op.create_table(
        "hands",
        _key("night"),
        _key("hand"),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("pot", sa.BigInteger, nullable=False),
        sa.Column("void", sa.Boolean, nullable=False),
    )
    op.create_table(
        "hand_results",
        _key("night"),
        _key("hand"),
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("took", sa.BigInteger, nullable=False),
        sa.Column("net", sa.BigInteger, nullable=False),
    )


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


def _append_only(table: str, same_row: str) -> None:
    refuse = f"BEGIN SELECT RAISE(ABORT, 'the {table} table is append-only'); END"
    op.execute(f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {refuse}")
    op.execute(f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}")
    # INSERT OR REPLACE deletes without setting off the delete trigger.
    op.execute(
        f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} "
        f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {same_row}) {refuse}"
    )
