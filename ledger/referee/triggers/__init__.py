"""The rules that interrupt a step. Importing a module here makes its words known."""

from ledger.referee.triggers import folds, prices

__all__ = ["folds", "prices"]
