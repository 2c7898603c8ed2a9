"""Deciding what to store: the impossible is refused, the irregular is stored and flagged."""
