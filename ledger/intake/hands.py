"""Taking in a hand's events."""

from collections.abc import Sequence
from typing import TypeVar, cast

from ledger.errors import Impossible, NotFound
from ledger.events.base import MOST_PLAYERS, untag
from ledger.events.corrections import Amendment, Replace, Retract, happened
from ledger.events.hand import SHOWDOWN, Award, Bounty, CardEvent, HandEvent, Start, Switch, Void
from ledger.folds.history import Entry, corrected, recorded_events
from ledger.folds.table import Table
from ledger.intake.people import identified
from ledger.intake.restating import pot_for, restate, store_automatic
from ledger.intake.tournaments import in_chips
from ledger.logs.afterwards import DOUBTS, consequences
from ledger.logs.night import NightLog
from ledger.rules.referee.follow import Hand, follow
from ledger.rules.referee.payout import says_what_stays
from ledger.rules.referee.prompts import Flag
from ledger.rules.series import dealt_in, next_in_series

MOST_IN_A_HAND = 5000
Called = TypeVar("Called", Start, Switch)


def take(night: NightLog, event: HandEvent, now: str) -> tuple[Entry, list[Flag]]:
    doubts = []
    if isinstance(event, Start):
        doubts = _clear_the_table(night, event, now)
        event = prepared(night, event, now)
    else:
        event = checked(night, event, event.hand or _latest(night, event), now)
    entry, flags = store(night, event.hand or 0, event, now)
    return entry, [*doubts, *flags]


def _clear_the_table(night: NightLog, start: Start, now: str) -> list[Flag]:
    """Flags a hand started while another is unfinished. The same start twice leaves one hand."""
    last = max(starts := night.starts(), default=0)
    if not last or night.table(last).chips.ending:
        return []
    game = night.club.book.find(start.game) or start.game
    repeated = (game, start.depth, start.hand) == (starts[last].game, starts[last].depth, None)
    if not repeated or len(recorded_events(night.history(last))) > 1:
        return [Flag("hand_in_play", f"Hand {last} is still being played. Pay it or void it.")]
    store(night, last, Void(hand=last, street=SHOWDOWN, reason="It was started twice."), now)
    return [Flag("hand_in_play", f"Hand {last} had only just been started, so it is void.")]


def store(
    night: NightLog, number: int, change: HandEvent | Amendment | Retract, now: str
) -> tuple[Entry, list[Flag]]:
    """Stores an event or a correction, made absolute, and then all that follows from it."""
    entries = night.entries(number)
    if len(entries) >= MOST_IN_A_HAND and not isinstance(change, Void):
        raise Impossible(f"A hand holds at most {MOST_IN_A_HAND:,} events. Void it.")
    before = night.table(number) if number in night.hands else Table()
    seq = change.target if isinstance(change, Replace) else night.seq + 1
    history = corrected([*entries, Entry(night.id, night.seq + 1, now, change, number)])
    recorded = [line for line in history if line.origin == "recorded"]
    if not recorded or not isinstance(recorded[0].event, Start):
        entry = night.add(change, now, number)
        restate(night, number, before, now)
        return entry, []

    hand = follow(recorded_events(recorded), night.club.book, last_tag=_last_tag(entries))
    if not isinstance(change, Retract):
        given = next(index for index, line in enumerate(recorded) if line.seq == seq)
        absolute = next(moment.event for moment in hand.moments if moment.given == given)
        if carry := _left_over(absolute, hand):
            absolute = absolute.but(carry=carry)
        # If the referee chose the street or the carry, referee the hand again with that written in,
        # because that is how it will be read from now on.
        guessed = isinstance(change, HandEvent) and change.street is None
        change = change.but(event=absolute) if isinstance(change, Amendment) else absolute
        if guessed or carry:
            return store(night, number, change, now)
    entry = night.add(change, now, number)
    flags = store_automatic(night, number, hand, history, seq, now)
    if not isinstance(change, HandEvent) or before.chips.ending or number < max(night.hands):
        restate(night, number, before, now)
    elif not hand.table.chips.ending:
        night.has_refereed(number, hand)
    if isinstance(change, Start):
        return entry, [*hand.remarks, *flags]
    if before.chips.ending:
        # The payout's own flags are taken afresh, since restating may have changed the pot.
        flags = [flag for flag in flags if flag.code not in DOUBTS]
        flags += consequences(night, number, before)
    return entry, flags


def _left_over(event: HandEvent, hand: Hand) -> int:
    """The part of a pot that was due to stay, where an award leaves it unpaid without saying so."""
    if event is not hand.table.chips.ending or not isinstance(event, Award) or not hand.verdict:
        return 0
    unpaid = hand.table.chips.pot - sum(hand.table.chips.payouts.values())
    return 0 if says_what_stays(event) else max(min(unpaid, hand.verdict.carry), 0)


def take_whole(night: NightLog, hand: Hand, now: str) -> None:
    number, after = hand.start.hand or 0, None
    for moment in hand.moments:
        event, origin = moment.event, moment.origin
        if origin != "recorded":
            night.add(event, now, number, origin, after)
        else:
            event = _frozen(night, event, now) if isinstance(event, Switch) else event
            after = night.add(event, now, number).seq


def prepared(night: NightLog, start: Start, now: str) -> Start:
    """A new hand's start with its number, its players in order, any waiting pot, and its rules."""
    number = max(night.hands) + 1
    if start.hand not in (None, number):
        raise Impossible(f"The next hand is number {number}, not {start.hand}.")
    start = identified(night.club, start, now).but(
        hand=number, street=0, rules=None, instead_of=None
    )
    start = start.but(game=night.club.book.find(start.game) or start.game)
    waiting = night.waiting_pots()
    if start.follows and start.follows not in waiting:
        raise Impossible(f"Hand {start.follows} has left no pot to play for.")
    if follows := start.follows or pot_for(night, start, waiting):
        start = next_in_series(start, waiting[follows], night.table(follows))
    dealer = last_again(night, start) or night.next_dealer(start.follows)
    chosen, start = start.players, settled(night, start, now, dealer)
    if follows and not chosen:
        return dealt_in(start, night.club.book.recipe_for(start), night.table(follows))
    return start


def last_again(night: NightLog, start: Start) -> str | None:
    """When the button moves to an empty seat, whoever was last in the hand before is last again."""
    earlier = night.starts().get((start.hand or 0) - 1) if start.dead_button else None
    return earlier.players[-1] if earlier and earlier.players[-1] in night.state.seats else None


def settled(night: NightLog, start: Start, now: str, dealer: str | None = None) -> Start:
    players = start.players or night.state.sitting_in
    for player in players:
        if player not in night.state.seats:
            raise Impossible(f"{player} has not sat down tonight. Seat them or buy them in first.")
    if len(set(players)) < len(players) or not 2 <= len(players) <= MOST_PLAYERS:
        raise Impossible(f"A hand needs 2 to {MOST_PLAYERS} different players.")
    if dealer := start.dealer or (None if start.players else dealer):
        # A dealer who is sitting out still decides who is on their left.
        ring = players if dealer in players else night.state.seats
        if dealer not in ring:
            raise Impossible(f"{dealer} has not sat down tonight, so cannot deal.")
        left = ring.index(dealer) + 1
        players = tuple(player for player in ring[left:] + ring[:left] if player in players)
    start = in_chips(night, start, now)
    start = _frozen(night, start.but(players=players, dealer=None), now)
    book = night.club.book
    return start.but(chip=book.house_for(start, book.recipe_for(start)).chip)


def checked(night: NightLog, event: HandEvent, number: int, now: str) -> HandEvent:
    history = night.history(number) if number in night.hands else []
    if not history or not isinstance(start := history[0].event, Start):
        raise Impossible(f"Night {night.id} has no hand {number}.")
    if event.street == 0:
        raise Impossible("Streets are numbered from 1.")
    event = identified(night.club, event.but(instead_of=None), now).but(hand=number)
    for player in event.named():
        if player not in start.players:
            raise Impossible(f"{player} was not dealt into hand {number}.")
    return _frozen(night, event, now) if isinstance(event, Switch) else event


def _latest(night: NightLog, event: HandEvent) -> int:
    starts = night.starts()
    if not starts or (night.table(max(starts)).chips.ending and not isinstance(event, Bounty)):
        raise Impossible('No hand is being played. Start one, or say which "hand" this belongs to.')
    return max(starts)


def _frozen(night: NightLog, event: Called, now: str) -> Called:
    try:
        frozen, copies = night.club.book.freeze(event)
    except NotFound as error:
        raise Impossible(
            f'{error} A game with no rules yet is played with "depth": "free".'
        ) from None
    for copy in copies:
        night.club.add(copy, now)
    return cast(Called, frozen)


def _last_tag(entries: Sequence[Entry]) -> int:
    """The highest card tag used. Retracted cards count, because a retraction can be undone."""
    events = (happened(e.event) for e in entries)
    cards = (card for event in events if isinstance(event, CardEvent) for card in event.cards)
    return max((untag(card)[1] or 0 for card in cards), default=0)
