"""Setting the scene for a test."""

import datetime as dt

from replays.notation import read_hand

KEY = "a-key-for-tests"


def night_with(ledger, *players, buy_in=1000, date=dt.date(2026, 3, 14)):
    night = ledger.open_night(date)
    for player in players:
        ledger.record(night, {"type": "buy_in", "player": player, "amount": buy_in})
    return night


def tap_in(ledger, night, text):
    """Records a written hand one event at a time, as a tablet would, and returns its number."""
    events = read_hand(text, ledger.rulebook).recorded
    number = ledger.record(night, events[0]).entry.hand
    for event in events[1:]:
        ledger.record(night, event.but(hand=number))
    return number


def flag_codes(hand):
    return [flag.code for flag in hand.flags]
