"""A hand has a depth and may be uncounted, and a pot no longer counts a bet that nobody called.
A night may be a tournament, whose players have places.
Funds take from nights and pay out.
A note has an author, and players have keys.

The derived tables are worked out again after every migration, so the defaults here do not last.
"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("hands", sa.Column("depth", sa.String, nullable=False, server_default="full"))
    for table, name in (("hands", "uncounted"), ("hand_results", "won")):
        op.add_column(table, sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false()))
    op.drop_index("hands_by_game", "hands")
    counted_by = ["game", "depth", "uncounted", "void", "night", "showdown", "pot"]
    op.create_index("hands_by_game", "hands", counted_by)
    op.add_column(
        "notes", sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("notes", sa.Column("author", sa.String))
    op.create_table(
        "player_keys",
        sa.Column("id", sa.String, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.String, nullable=False, unique=True),
        sa.Column("player", sa.String),
        sa.Column("standing", sa.String, nullable=False),
        sa.Column("device", sa.String, nullable=False),
        sa.Column("made", sa.String, nullable=False),
        sa.Column("expires", sa.String),
    )
    kind = sa.Column("tournament", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("nights", kind)
    op.add_column("results", sa.Column("place", sa.Integer))
    for table, name in (("nights", "to_funds"), ("results", "from_funds")):
        op.add_column(table, sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.create_table(
        "fund_moves",
        sa.Column("night", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.String, nullable=False),
        sa.Column("absent", sa.Boolean, nullable=False),
    )
