"""How a step asks for what is due.

The answer is the next recorded event if there is one. If the table has moved on, there is no
answer and the step infers one. If nothing more was recorded, the referee stops, and the question
is the prompt.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.events.hand import Bounty, Decline, Discard, Done, Fold, HandEvent, Pay, Take, Void
from ledger.rules.referee.depth import is_spared, note_unasked
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag, Move, Prompt, Shortcut, either, prompt_for
from ledger.rules.referee.runs import is_of_a_run
from ledger.rules.referee.unread import UnreadEvent
from ledger.values.sentences import Name, say

if TYPE_CHECKING:
    from ledger.rules.referee.hooks import Step, Trigger


class Waiting(Exception):
    """Nothing more was recorded."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Answer(Struct, frozen=True):
    move: Move
    event: Any
    """The event as applied, which is of the move's kind."""


def next_wanted(
    play: Play, prompt: Prompt, wants: Callable[[HandEvent], bool], firm: Iterable[type] = ()
) -> UnreadEvent | None:
    """The next event that a step wants, or None if the table has moved on without it.

    An unwanted event of a `firm` kind is a slip, not a sign of the step's next part.
    """
    play.drop_done(prompt.step)
    play.asked.add(prompt.step)

    def wanted(event: HandEvent) -> bool:
        return wants(event) and event.who not in play.table.folded

    while True:
        if play.unread.head is None and play.only_the_end:
            return None
        head = wait(play, prompt)
        event = head.event
        if (event.street or 0) > play.street:
            return None
        if wanted(event):
            return head
        play.passed_over.setdefault(head, []).append(prompt)
        if not _is_stray(play, event, firm):
            return play.unread.find(play.street, wanted)
        play.stray(head)
        if prompt.players:
            still_in = tuple(p for p in prompt.players if p not in play.table.folded)
            if not still_in:
                return None
            prompt = replace(prompt, players=still_in)


def wait(play: Play, prompt: Prompt) -> UnreadEvent:
    """The next unread event. If there is none, the referee stops here with this prompt."""
    if play.actor and play.unread.head is None:
        event = play.actor(prompt, play)
        play.tags.reserve(event)
        play.unread.add(event)
    head = play.unread.head
    if head is None or isinstance(head.event, Void):
        raise Waiting(prompt)
    return head


def _is_stray(play: Play, event: HandEvent, firm: Iterable[type]) -> bool:
    """Whether an unwanted event is a slip, rather than a sign that the table has moved on."""
    kind = type(event)
    if kind in (Fold, Bounty) or event.who in play.table.folded or is_of_a_run(event):
        return True
    if isinstance(event, Done):
        return False
    present, *later = play.steps
    ahead: list[Step | Trigger] = [*later, *play.interrupting]
    if any(kind in block.takes for block in ahead):
        return False
    if kind in present.takes and (play.interrupting or kind not in firm):
        return False
    return event.street is not None or not play.recipe.comes_later(event, play.stage)


def ask(
    play: Play,
    step: str,
    text: str,
    player: str | None,
    moves: Sequence[Move],
    also: Sequence[Move] = (),
) -> Answer | None:
    """Asks one player, or with None the table, for one of some moves.

    The moves in `also` are accepted but not offered.
    """
    if player in play.table.folded:
        return None
    accepted = [*moves, *also]
    if is_spared(play, moves):
        return _if_recorded(play, accepted)
    play.unasked = play.only_the_end
    if answer := _answer_in_order(play, step, player, accepted):
        return answer
    prompt, moves = prompt_for(step, text, player, moves), accepted
    item = next_wanted(play, prompt, lambda event: any(move.is_about(event) for move in moves))
    if item is None:
        return None
    early = next(iter(play.unread)).event
    jumped = early.who != player and isinstance(early, Take) and isinstance(item.event, Take)
    text = say("{} was due before {}.", Name(player), Name(early.who))
    flags = [Flag("out_of_turn", text)] if jumped else []
    return take_answer(play, item, moves, flags)


def ask_each(
    play: Play,
    step: str,
    text: str,
    players: Sequence[str],
    moves: Callable[[str], Sequence[Move]],
    order: Literal["any", "turn", "implied"] = "turn",
    shortcuts: Sequence[Shortcut] = (),
) -> Iterator[tuple[str, Answer | None]]:
    """Asks each player once. Whoever the table moves on without comes with no answer."""
    due = [player for player in players if order != "any" or moves(player)]

    def wants(event: HandEvent, among: Sequence[str] = due) -> bool:
        player = event.who or ""
        return player in among and any(move.is_about(event) for move in moves(player))

    while True:
        due[:] = [player for player in due if player not in play.table.folded]
        if not due:
            return
        if not (offered := moves(due[0])):
            del due[0]
            continue
        if is_spared(play, offered):
            yield due.pop(0), _if_recorded(play, offered)
            continue
        play.unasked = play.only_the_end
        if answer := _answer_in_order(play, step, due[0], offered):
            yield due.pop(0), answer
            continue
        prompt = Prompt(
            step, text, tuple(due), lambda p: moves(p) if p else (), order, lambda: shortcuts
        )
        item = next_wanted(
            play, prompt, wants, [move.kind for move in offered if len(players) > 1 and move.firm]
        )
        player = (item.event.who if item else None) or due[0]
        first = next((p for p in due if p not in play.table.folded), player)
        flags = []
        if player != first and order != "any":
            if order == "turn" or play.unread.find(play.street, lambda e: wants(e, due[:1])):
                text = say("{} was due before {}.", Name(first), Name(player))
                flags = [Flag("out_of_turn", text)]
            else:
                item, player = None, first
        due.remove(player)
        if player not in play.table.folded:
            yield player, take_answer(play, item, moves(player), flags) if item else None


def declined(play: Play, player: str, answer: Answer | None) -> bool:
    """Whether a player let a chance go. Saying nothing is letting it go."""
    head = play.unread.head
    unknown = play.unasked or (head is not None and head.event.get("unrecorded"))
    if answer is None and player not in play.table.folded and not unknown:
        play.infer(Decline, player=player)
    return answer is None or answer.move.kind is Decline


def follows(play: Play, kind: type[HandEvent], **fields: Any) -> Any:
    """Applies what follows by the rules, using the recorded event if somebody entered it."""
    move = Move("", kind, **fields)

    def is_exact(event: HandEvent) -> bool:
        return move.is_about(event) and not move.fault(event, play.house)

    item = play.stand_in(kind, fields)
    if item and move.is_about(item.event):
        return take_answer(play, item, [move]).event
    if not item and (item := play.unread.find(play.street, move.is_about)):
        exact = play.unread.find(play.street, is_exact)
        # A later payment or discard that differs belongs to some other step.
        if exact or kind not in (Pay, Discard) or (kind is Pay and play.unread.is_next(item)):
            return take_answer(play, exact or item, [move]).event
    return play.auto(kind, **fields)


def take_answer(
    play: Play, item: UnreadEvent, moves: Sequence[Move], flags: Sequence[Flag] = ()
) -> Answer:
    return _answer(play, item, [move for move in moves if move.is_about(item.event)], flags)


def _if_recorded(play: Play, moves: Sequence[Move]) -> Answer | None:
    """What is not asked for may be given all the same, at any point of its street."""
    play.unasked = False
    item = play.unread.find(play.street, lambda event: any(m.is_about(event) for m in moves))
    if item:
        return take_answer(play, item, moves)
    note_unasked(play, moves)
    play.unasked = True
    return None


def _answer_in_order(
    play: Play, step: str, player: str | None, moves: Sequence[Move]
) -> Answer | None:
    """The very next event, if it is this player's on this street. It saves building a prompt."""
    item = play.unread.head
    if item is None or item.who != player or item.street != play.street:
        return None
    play.asked.add(step)
    about = [move for move in moves if move.is_about(item.event)]
    return _answer(play, item, about, ()) if about else None


def _answer(play: Play, item: UnreadEvent, about: list[Move], flags: Sequence[Flag]) -> Answer:
    """Takes an event as the first of these moves that it makes correctly, or else flags it."""
    if len(about) > 1 and (purpose := item.event.get("purpose")):
        about.sort(key=lambda move: move.fields.get("purpose") != purpose)
    faults = []
    for move in about:
        if (fault := move.fault(item.event, play.house)) is None:
            break
        faults.append(fault)
    else:
        move = about[0]
        expected = either([fault for fault in faults if fault])
        flags = [*flags, Flag("against_the_rules", say("Expected {}.", expected))]
    return Answer(move, play.take(item, flags, **move.fields))
