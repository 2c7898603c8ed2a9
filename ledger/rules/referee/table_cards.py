"""What the referee can read off the table: cards showing, the deck, and who would win."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from ledger.events.hand import SHOWDOWN, HandEvent, Show, Shuffle
from ledger.folds.cards import Slot
from ledger.rules.referee.asking import follows, wait
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Move, cards_from, prompt_for
from ledger.rules.showdown import (
    Holding,
    Named,
    Scoring,
    Showdown,
    Undecided,
    Verdict,
    judge,
    showing,
)
from ledger.rules.showdown.runs import judge_runs
from ledger.values.cards import UNKNOWN, Card, is_known
from ledger.values.sentences import (
    Faces,
    say,
)


def up_cards(play: Play, player: str) -> list[Slot]:
    return [slot for slot in play.table.cards.of(player) if slot.up]


def down_cards(play: Play, player: str) -> list[Slot]:
    return [slot for slot in play.table.cards.of(player) if not slot.up]


def ranks_up(play: Play) -> str:
    """The ranks that came up in front of the players, in order."""
    return "".join(card.face[0] for card in play.up_cards)


def faces(slots: Iterable[Slot]) -> tuple[Card, ...]:
    return tuple([slot.face for slot in slots])


def refs(slots: Iterable[Slot]) -> tuple[str, ...]:
    return tuple([slot.ref for slot in slots])


def strength(
    play: Play, cards: Sequence[Card], way: Literal["high", "low"] = "high"
) -> tuple[int, ...]:
    return showing(cards, play.recipe.scoring, play.house, play.table.facts, way)


def hand_showing(play: Play, player: str, way: Literal["high", "low"] = "high") -> tuple[int, ...]:
    """The strength of a player's up cards; of the better pile, if they have two hands."""
    cards = up_cards(play, player)
    piles = {slot.pile for slot in cards} or {None}
    return max(strength(play, faces(s for s in cards if s.pile == pile), way) for pile in piles)


def stock(play: Play, wanted: int) -> int:
    """How many of some wanted cards can be dealt, shuffling the discards in if it takes that."""
    cards = play.table.cards
    left = len(play.recipe.scoring.deck) - cards.out - play.reserved
    if left >= wanted >= 0:
        return wanted
    if left < wanted and (cards.at("muck") or any(map(cards.of, play.table.folded))):
        follows(play, Shuffle)
        return stock(play, wanted)
    return max(0, min(left, wanted))


def showdown(play: Play, players: Sequence[str] | None = None, run: int = 1) -> Showdown:
    """The table as the judge needs it, among those still in unless others are given."""
    table, chips = play.table, play.table.chips
    players = table.live if players is None else players
    staked = table.stakes
    elsewhere = [
        slot.face
        for spot, slots in table.cards.spots.items()
        if spot.place != "board" and spot.player not in players
        for slot in slots
    ]
    wins = [
        Named(win.players, win.share_id)
        for win in table.wins
        if (win.street or 0) >= play.street and win.run in (None, run)
    ]
    board = faces(table.cards.at("board"))
    if run > 1 and (plan := play.runs):
        elsewhere += board
        own = faces(table.cards.of_run(run)) + (UNKNOWN,) * plan.cards_again
        board = board[: -plan.cards_again] + own[: plan.cards_again]
    if play.start.argued and play.street == SHOWDOWN:
        wins = []
    ghost = table.cards.at("ghost")
    return Showdown(
        players=table.players,
        holdings={player: _holding(play, player) for player in players},
        staked=staked,
        folded=table.folded,
        all_in=chips.all_in,
        dead_money=chips.pot - sum(staked.values()),
        board=play.recipe.scoring.use.arranged(board),
        facts=table.facts,
        named=(*play.named, *wins),
        out_of_play=frozenset(filter(is_known, {*elsewhere})),
        ghost=Holding(*_down_and_up(ghost)),
        last=play.start.last,
        explain=play.explain,
    )


def for_nothing(table: Showdown) -> Showdown:
    """The same hands with one empty pot between them, to ask only whose is best."""
    return replace(table, staked={}, all_in=frozenset(), dead_money=0)


def cards_speak(play: Play) -> Verdict | Undecided:
    if plan := play.runs:
        runs = [showdown(play, run=run) for run in range(1, plan.times + 1)]
        return judge_runs(runs, play.recipe.scoring, play.house)
    return judge(showdown(play), play.recipe.scoring, play.house)


def leading_way(scoring: Scoring) -> Literal["high", "low"]:
    """Whether the high or the low hand showing opens the betting. The first share decides."""
    return "low" if scoring.shares[0].way == "low" else "high"


def _in_piles(play: Play, player: str) -> Sequence[Slot]:
    """A player's cards. Of two hands, any placed in neither fill the first, then the second."""
    slots = play.table.cards.of(player)
    if not play.recipe.scoring.two_hands or not any(slot.pile for slot in slots):
        return slots
    room = len(slots) // 2 - sum(slot.pile == 1 for slot in slots)
    loose = [slot for slot in slots if not slot.pile]
    placed = (replace(slot, pile=1 if at < room else 2) for at, slot in enumerate(loose))
    return [*placed, *(slot for slot in slots if slot.pile)]


def _holding(play: Play, player: str) -> Holding:
    slots, declare = _in_piles(play, player), play.table.declares.get(player)
    second = [slot.face for slot in slots if slot.pile == 2]
    piles = (faces(s for s in slots if s.pile != 2), tuple(second)) if second else ()
    made: dict[str, tuple[Card, ...]] = {}
    for card, state in play.memory.get((Holding, player), {}).items():
        made[state] = (*made.get(state, ()), card)
    way = declare.way if declare else None
    return Holding(*_down_and_up(slots), way, piles, tuple(made.items()))


def _down_and_up(slots: Iterable[Slot]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    down: list[Card] = []
    up: list[Card] = []
    for slot in slots:
        (up if slot.up else down).append(slot.face)
    return tuple(down), tuple(up)


def show_moves(play: Play, player: str) -> list[Move]:
    """Naming what is not yet known of a player's cards, down cards first."""
    unknown = [slot for slot in _in_piles(play, player) if not is_known(slot.face)]
    piles = dict.fromkeys(slot.pile for slot in unknown)
    return [
        Move(
            f"Show hand {pile}" if pile else "Show",
            Show,
            cards_from(refs(cards), without=play.gone_ranks),
            player=player,
            pile=pile,
        )
        for pile in piles
        for cards in [sorted((s for s in unknown if s.pile == pile), key=lambda slot: slot.up)]
    ]


def card_moves(
    verb: str, kind: type[HandEvent], slots: Iterable[Slot], **fields: Any
) -> list[Move]:
    """One move for each card that can be told from the others, the known ones first."""
    cards = dict.fromkeys((slot.ref, slot.face, slot.up) for slot in slots)
    unknown = {True: "an unrecorded up card", False: "a down card"}
    return [
        Move(
            say("{} {}", verb, unknown[up] if face == UNKNOWN else Faces(face)),
            kind,
            cards=(ref,),
            up=up,
            **fields,
        )
        for ref, face, up in sorted(cards, key=lambda card: card[1] == UNKNOWN)
    ]


def show_at_once(play: Play, players: Sequence[str]) -> None:
    """Simulated players all show straight away, which spares judging every half-known table."""
    for player in players if play.actor and len(players) > 1 else ():
        for move in show_moves(play, player):
            play.take(wait(play, prompt_for("show", "Show", player, [move])))
