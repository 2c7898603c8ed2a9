"""Hands to read: notation, frames, verdicts in words and worked examples."""
