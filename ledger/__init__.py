"""The log and all that follows from it: cards, events, reducers, the referee and the money.

`Ledger` and the refusals in `ledger.errors` are the Python API. The rest is how it is built.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.app import Ledger

__all__ = ["Ledger"]


def __getattr__(name: str) -> object:
    # On first use, because the database stack is slow to import and many commands never need it.
    if name == "Ledger":
        from ledger.app import Ledger

        return Ledger
    raise AttributeError(name)
