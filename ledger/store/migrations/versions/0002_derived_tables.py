"""The tables derived from the log."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "nights",
        _key("night"),
        sa.Column("date", sa.Date, nullable=False, index=True),
        sa.Column("title", sa.String),
        sa.Column("closed", sa.Boolean, nullable=False),
        sa.Column("counts", sa.Boolean, nullable=False),
        sa.Column("partial", sa.Boolean, nullable=False),
        sa.Column("simulated", sa.Boolean, nullable=False),
        sa.Column("hands_only", sa.Boolean, nullable=False),
        sa.Column("month", sa.Boolean, nullable=False),
        sa.Column("imported", sa.String, index=True),
        sa.Column("unassigned", sa.BigInteger, nullable=False),
        sa.Column("box", sa.BigInteger, nullable=False),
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
        sa.Column("adjustment", sa.BigInteger, nullable=False),
        sa.Column("owed", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "notes",
        _key("night"),
        _key("seq"),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("hand", sa.Integer),
        sa.Column("player", sa.String),
    )
    op.create_table("stars", _key("night"), _key("hand"))
    op.create_table(
        "hands",
        _key("night"),
        _key("hand"),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("pot", sa.BigInteger, nullable=False),
        sa.Column("void", sa.Boolean, nullable=False),
        sa.Column("showdown", sa.Boolean, nullable=False),
        sa.Column("first_seq", sa.Integer, nullable=False),
        sa.Column("last_seq", sa.Integer, nullable=False),
        sa.Index("hands_by_game", "game", "void", "night"),
        sa.Index("hands_by_pot", "pot"),
    )
    op.create_table(
        "hand_results",
        _key("night"),
        _key("hand"),
        sa.Column("player", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("took", sa.BigInteger, nullable=False),
        sa.Column("net", sa.BigInteger, nullable=False),
        sa.Index("hand_results_by_game", "game", "player", "night", "net"),
    )


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)
