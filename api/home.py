"""Where pokerlog keeps its files unless it is told otherwise."""

from pathlib import Path

from platformdirs import user_data_path


def folder() -> Path:
    return user_data_path("pokerlog", appauthor=False)


def default_ledger() -> Path:
    return folder() / "ledger.db"


def demo_ledger() -> Path:
    return folder() / "demo.db"
