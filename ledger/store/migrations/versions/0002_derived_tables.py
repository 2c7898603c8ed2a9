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
