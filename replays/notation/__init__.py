"""A hand as text, short enough to type and to paste into a chat."""

from replays.notation.reading import read_hand
from replays.notation.writing import write_hand

__all__ = ["read_hand", "write_hand"]
