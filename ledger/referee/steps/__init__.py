"""The steps that streets are made of. Importing a module here makes its words known."""

from ledger.referee.steps import auctions, betting, dealing, handling, lays

__all__ = ["auctions", "betting", "dealing", "handling", "lays"]
