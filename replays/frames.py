"""A hand to step through: the table after each event, with hindsight, and what was corrected."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ledger.events import Event
from ledger.events.corrections import Amendment, Correction, Insert, Replace
from ledger.events.hand import Depth, HandEvent
from ledger.events.night import DownCards
from ledger.folds.history import Entry, Line
from ledger.folds.table import Table
from ledger.logs.afterwards import debts_for
from ledger.logs.night import NightLog
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.follow import Hand, Status
from ledger.rules.showdown import Verdict
from ledger.values.cards import Card
from ledger.values.house import House
from ledger.values.sentences import (
    Name,
    Part,
    in_parts,
    say,
)
from ledger.values.words import listed, names
from replays.accounts import Handover, PaidAndDue, paid_beside_due, transfer_text, transfers
from replays.depths import how_recorded
from replays.hand_view import StepView, TableView, steps, table_view
from replays.held import HeldCards, held_in, placed
from replays.notation.writing import write_hand
from replays.proof import Proof, Section, prove
from replays.putting_right import OWED, Reckoning, reckon
from replays.telling import told
from replays.unrecorded import folded_away, pot_is_known
from replays.what_if import rules_that_count


@dataclass(frozen=True, slots=True)
class Hindsight:
    """The table's cards in the same order, with every face that was learnt later."""

    players: dict[str, list[Card]]
    """Each player's cards."""
    places: dict[str, list[Card]]
    """The cards at each place on the table."""


@dataclass(frozen=True, slots=True)
class Frame:
    step: StepView
    """What happened."""
    table: TableView
    """The table just after it."""
    hindsight: Hindsight
    """The same cards, with the faces that were learnt later."""
    folded_under: str | None
    """The heading of its run of steps, if they only stand in for what was not recorded."""
    pot_known: bool
    """If not, the table's pot is only the chips that were recorded."""


@dataclass(frozen=True)
class Mend:
    """A correction. The hand as it stood before is at `seq` less one."""

    seq: int
    """The correction's `seq`."""
    at: str
    target: int
    """The `seq` of the step that it changed or added."""
    text: str
    """What it changed, in a sentence."""
    reason: str | None
    text_parts: list[Part] = in_parts("text")
    """`text` as parts."""


@dataclass(frozen=True, slots=True)
class WhereStored:
    night: int
    hand: int
    seq: int
    """The night's `seq` that this shows the hand at."""
    date: dt.date
    simulated: bool
    imported: bool
    """It came from a PHH file."""
    starred: bool
    earlier: int | None
    """The number of the night's hand before it, if any."""
    later: int | None
    """The number of the night's hand after it, if any."""
    notes: list[str]
    """The notes on the hand."""
    corrections: list[Mend]
    """What people have changed in the hand, in order."""
    held: list[HeldCards]
    """Down cards that players added afterwards: the shared ones, and the asker's own."""


@dataclass(frozen=True, slots=True)
class Replay:
    game: str
    name: str
    """The game's name."""
    status: Status
    house: House
    """The house rules that the hand was played by."""
    declare: str
    """What may be declared: no, either or both."""
    rules_that_count: list[str]
    """The house rules, besides `chip`, that could change a verdict in this game."""
    proof: Proof
    verdict: Verdict | None
    paid_beside_due: list[PaidAndDue]
    """What players were paid beside what they were due, if the two differ."""
    transfers: list[Handover]
    """The handovers that would put the payout right."""
    text: str
    """The hand in pokerlog's notation."""
    depth: Depth
    """How much of the hand was asked for."""
    unknown: list[str]
    """Sentences on how it was recorded, and so what is not known."""
    frames: list[Frame] = field(repr=False)
    """The table after each step."""
    stored: WhereStored | None = None
    """Where the ledger holds the hand, unless it was given as text."""


def replay_of(
    hand: Hand,
    book: Rulebook,
    lines: Sequence[Line | None] | None = None,
    stored: WhereStored | None = None,
) -> Replay:
    # A face only ever gets better known, so the last word on each card is the best.
    learnt = {s.serial: s.face for moment in hand.moments for s in moment.table.cards.everywhere()}
    learnt |= placed(hand, stored.held if stored else (), learnt)
    frames = [
        Frame(
            step,
            table_view(hand, m.table, step.street, {}),
            _hindsight(m.table, learnt),
            run,
            pot_is_known(hand, m.table),
        )
        for m, step, run in zip(hand.moments, steps(hand, lines), folded_away(hand), strict=True)
    ]
    owed = paid_beside_due(hand)
    return Replay(
        game=hand.start.game,
        name=hand.recipe.name,
        status=hand.status,
        house=hand.house,
        declare=hand.recipe.declare,
        rules_that_count=rules_that_count(hand.recipe),
        proof=prove(hand),
        verdict=hand.verdict,
        paid_beside_due=owed,
        transfers=transfers(owed),
        text=write_hand(hand, book),
        depth=hand.start.depth,
        unknown=list(how_recorded(hand)),
        frames=frames,
        stored=stored,
    )


def stored_replay(
    log: NightLog, number: int, at: int | None = None, own: Mapping[int, DownCards] | None = None
) -> Replay:
    """A stored hand now, or as it stood at one of its night's events.

    `own` are the down cards that the player who is asking has added to the night, by `seq`.
    """
    then, state, numbers = log.as_of(at), log.state, list(log.starts())
    recorded = then.referee(number)
    reckoning = reckon(then, recorded)
    mends = corrections(log.entries(number), recorded.hand.house)
    stored = WhereStored(
        night=log.id,
        hand=number,
        seq=recorded.seq,
        date=state.opened.date,
        simulated=state.opened.simulated,
        imported=state.opened.hands_only and not state.opened.simulated,
        starred=number in state.stars,
        earlier=max((n for n in numbers if n < number), default=None),
        later=min((n for n in numbers if n > number), default=None),
        notes=[note.text for note in state.notes if note.hand == number and note.text],
        held=held_in(log, number, own or {}),
        corrections=mends if debts_for(log, number) else list(map(_debt_removed, mends)),
    )
    replay = replay_of(recorded.hand, log.club.book, recorded.lines, stored)
    return _reckoned(replay, reckoning, recorded.hand)


def _debt_removed(mend: Mend) -> Mend:
    if not mend.reason or OWED not in mend.reason:
        return mend
    return replace(mend, reason=mend.reason.replace(OWED, " (that debt has since been removed)"))


def _reckoned(replay: Replay, reckoning: Reckoning, hand: Hand) -> Replay:
    """Adds what only the night knows: who has cashed out, and which debts stand."""
    if not (reckoning.debts or (reckoning.cashed_out and reckoning.transfers)):
        return replay
    money = hand.house.money
    owes = "{} owes {} {} for this hand, as a debt of the night."
    lines = [say(owes, Name(d.player), Name(d.to), money(d.amount)) for d in reckoning.debts]
    if moves := listed(transfer_text(move, hand) for move in reckoning.transfers):
        if reckoning.cashed_out:
            gone = names(reckoning.cashed_out)
            lines.append(say("No money has moved, as {} had cashed out.", gone))
        lines.append(say("To put it right: {}.", moves))
    others = [section for section in replay.proof.sections if section.topic != "paid"]
    proof = replace(replay.proof, sections=[Section("paid", "Paid beside due", lines), *others])
    return replace(
        replay, proof=proof, paid_beside_due=reckoning.owed, transfers=reckoning.transfers
    )


def corrections(entries: Sequence[Entry], house: House) -> list[Mend]:
    """What people changed in a hand. What the referee then worked out again is left out."""
    said: dict[int, str] = {}
    mends = []
    for entry in entries:
        event = entry.event
        if not isinstance(event, Correction):
            said[entry.seq] = say("“{}”", _said(event, house))
            continue
        was = said.get(event.target, "an event")
        now = say("“{}”", _said(event.event, house)) if isinstance(event, Amendment) else ""
        if isinstance(event, Replace):
            text = say("{} became {}", was, now)
            said[event.target], said[entry.seq] = now, say("The change of {} to {}", was, now)
        elif isinstance(event, Insert):
            text, said[entry.seq] = say("{} was added", now), now
        else:
            text, said[entry.seq] = say("{} was taken back", was), say("Taking back {}", was)
        if entry.origin == "recorded" or event.reason:
            target = entry.seq if isinstance(event, Insert) else event.target
            mends.append(Mend(entry.seq, entry.at, target, say("{}.", text), event.reason))
    return mends


def _said(event: Event, house: House) -> str:
    return told(event, house) if isinstance(event, HandEvent) else event.type


def _hindsight(table: Table, learnt: dict[int, Card]) -> Hindsight:
    faces = {spot: [learnt[s.serial] for s in slots] for spot, slots in table.cards.spots.items()}
    return Hindsight(
        {spot.player: cards for spot, cards in faces.items() if spot.player},
        {spot.place: cards for spot, cards in faces.items() if spot.place},
    )
