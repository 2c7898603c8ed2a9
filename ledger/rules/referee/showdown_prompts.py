"""What is asked at the end of a hand: only what could change who is paid, and then the pot."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from ledger.events.hand import Announce, Award, CountPot, Deal, Discard, Fold, Show, Stayed, Win
from ledger.rules.referee.facts import topics
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import (
    Blank,
    Move,
    Prompt,
    Shortcut,
    amount,
    cards_from,
    new_cards,
    prompt_for,
    result_moves,
    some_of,
)
from ledger.rules.referee.steps.handling import declares
from ledger.rules.referee.table_cards import refs, show_moves, showdown
from ledger.rules.showdown import Undecided, Verdict, judge
from ledger.values.cards import RANKS, SUIT_NAMES, UNKNOWN, is_known
from ledger.values.sentences import Name, say

MOST_EXTRA_CARDS = 3
MOST_EXTRA_ROUNDS = 18
"""Where a street is played again and again, each round may bring a card."""

_RANK_CHOICES = {"": "None"} | {rank: rank.replace("T", "10") for rank in RANKS[::-1]}
_CHANGES = {
    "wild": ("Which rank did play make wild?", _RANK_CHOICES),
    "dead": ("Which rank was dead?", _RANK_CHOICES),
    "direction": ("Did it end high or low?", {"high": "High", "low": "Low"}),
    "suit": ("Which suit was it?", {suit: name.title() for suit, name in SUIT_NAMES.items()}),
}


def cards_went_unseen(play: Play) -> bool:
    return play.start.depth != "full" or bool(play.start.since) or play.start.argued


def may_hold_more(play: Play) -> bool:
    """Whether cards that nobody recorded may have left a hand longer or shorter than usual."""
    recipe = play.recipe
    return cards_went_unseen(play) and (
        any(trigger.uneven for trigger in recipe.triggers)
        or any(step.uneven for step in recipe.steps)
    )


def change_that_matters(play: Play) -> str | None:
    """Something that play may have changed unseen, and that would pay the pot otherwise."""
    if len(play.table.live) < 2 or not cards_went_unseen(play):
        return None
    unseen = any(card.face[0] == "?" for card in play.up_cards)
    if not unseen and (play.up_cards or not play.only_the_end):
        return None
    table, scoring = showdown(play), play.recipe.scoring
    for topic in topics(play.recipe):
        if topic in _CHANGES and topic not in table.facts:
            as_it_is = judge(table, scoring, play.house)
            for value in filter(None, _CHANGES[topic][1]):
                other = judge(
                    replace(table, facts={**table.facts, topic: value}), scoring, play.house
                )
                if getattr(other, "payouts", None) != getattr(as_it_is, "payouts", None):
                    return topic
    return None


def showdown_prompt(play: Play, outcome: Verdict | Undecided) -> Prompt:
    live = play.table.live or play.table.players
    if play.start.depth == "result" and play.only_the_end:
        return prompt_for("result", "Who won, and how much?", None, result_moves(live))
    if isinstance(outcome, Verdict):
        return _paying(play, outcome)
    if outcome.stayed:
        prompt = prompt_for("stayed", "Who stayed?", None, [Move("Stayed", Stayed, some_of(live))])
    elif outcome.changed:
        text, choices = _CHANGES[outcome.changed]
        moves = [
            Move(name, Announce, topic=outcome.changed, value=v) for v, name in choices.items()
        ]
        prompt = prompt_for("announce", text, None, moves)
    elif outcome.board and (run := _next_run(play)):
        prompt = run
    else:
        prompt = _showing(play, outcome)
    return replace(prompt, shortcuts=lambda: list(_winners(play)))


def _next_run(play: Play) -> Prompt | None:
    """Asks for a later run's cards, once the first run's are known."""
    cards, plan = play.table.cards, play.runs
    if not plan or not all(is_known(slot.face) for slot in cards.at("board")):
        return None
    for run in range(2, plan.times + 1):
        where = {"place": "board", "run": run}
        if (due := plan.cards_again - len(cards.of_run(run))) > 0:
            move = Move("Cards", Deal, new_cards(due, least=1), up=True, **where)
            return prompt_for("deal", f"Deal run {run} of the board", None, [move])
        if unknown := refs(slot for slot in cards.of_run(run) if not is_known(slot.face)):
            move = Move(f"Run {run}", Show, cards_from(unknown), **where)
            return prompt_for("show", f"Showdown: give run {run} of the board", None, [move])
    return None


def _paying(play: Play, verdict: Verdict) -> Prompt:
    count = Move("Count the pot", CountPot, amount(0))
    if play.only_the_end and play.table.chips.counted is None:
        # A pot that stays for another hand has to be known.
        unknown = [] if verdict.carry else [Move("Not counted", Award, uncounted=True)]
        return prompt_for("count", "How much is in the pot?", None, [count, *unknown])
    if play.recipe.ending and (first := play.recipe.ending.prompt(play, verdict)):
        return first
    label = "Pay the pot" if verdict.payouts else "Leave the pot for the next hand"
    overrule = Move("Pay someone else", Award, some_of(play.table.players, "winners"))
    return prompt_for("award", label, None, [Move(label, Award), overrule, count])


def _showing(play: Play, outcome: Undecided) -> Prompt:
    live = play.table.live or play.table.players

    def moves(player: str | None) -> list[Move]:
        if player in outcome.declares and player:
            return declares(play, player)
        if player:
            return [
                *_as_many_as_lie(play, show_moves(play, player)),
                Move("Muck", Fold, player=player),
            ]
        board = refs(slot for slot in play.table.cards.at("board") if not is_known(slot.face))
        called = play.recipe.scoring.use.called
        shown = [Move(called, Show, cards_from(board), place="board")] if outcome.board else []
        if outcome.ghost:
            ghost = refs(slot for slot in play.table.cards.at("ghost") if not is_known(slot.face))
            shown.append(Move("The ghost", Show, cards_from(ghost), place="ghost"))
        shares = [] if play.start.argued else [share.label for share in play.recipe.scoring.shares]
        naming = [
            Move(f"Name who won {share}", Win, some_of(live), share=share)
            if len(shares) > 1
            else Move("Name the winner", Win, some_of(live))
            for share in shares
        ]
        paying = [
            Move("Just pay the winners", Award, some_of(live, "winners")),
            Move("Count the pot", CountPot, amount(0)),
        ]
        if _may_stay_whole(play):
            paying.append(Move("Nobody won: leave the pot", Award, carry=play.table.chips.pot))
        return [
            *_as_many_as_lie(play, shown),
            *naming,
            *([] if play.table.chips.ending else paying),
        ]

    step, players = ("declare", outcome.declares) if outcome.declares else ("show", outcome.cards)
    return Prompt(step, f"Showdown: give {outcome.lacking}", players, moves, "any")


def _may_stay_whole(play: Play) -> bool:
    """Whether the table can say, without the cards, that nobody qualified and all of it stays."""
    chips, may_stay = play.table.chips, play.recipe.scoring.unwon.startswith("stays")
    known = bool(chips.pot) and not (play.only_the_end and chips.counted is None)
    return may_stay and known and not (play.start.last or chips.all_in)


def _as_many_as_lie(play: Play, shows: list[Move]) -> list[Move]:
    """Where the number of cards is not known, more may be shown, or the rest said to be gone."""
    if not may_hold_more(play) or len(shows) != 1:
        return shows
    (show,), (blank,) = shows, shows[0].blanks
    extra = MOST_EXTRA_ROUNDS if play.recipe.repeats else MOST_EXTRA_CARDS
    among = (*blank.among, *[UNKNOWN] * extra)
    longer = Blank("cards", "cards", 1, len(among), among, blank.without)
    whose = {name: show.fields[name] for name in ("player", "place") if name in show.fields}
    gone = Move("No more cards", Discard, cards=blank.among, **whose)
    return [Move(show.label, Show, longer, **show.fields), gone]


def _winners(play: Play) -> Iterator[Shortcut]:
    """One tap for "Ann won", which also pays her wherever nothing else is left to ask."""
    table, scoring = play.table, play.recipe.scoring
    if table.chips.ending or play.start.argued:
        return
    simple = len(scoring.shares) == 1 and scoring.winner == "best" and not play.recipe.ending
    plan = play.runs
    if simple and not (table.chips.all_in or play.only_the_end or plan):
        for player in table.live:
            yield Shortcut("won", Move(say("{} won", Name(player)), Award, winners=(player,)))
        return
    for run, share in product(range(1, plan.times + 1) if plan else [None], scoring.shares):
        wins = [w for w in table.wins if w.share_id in (None, share.id) and w.run in (None, run)]
        named = {player for win in wins for player in win.players}
        # A second naming is only for a side pot that the first winner could not reach.
        if named and not named <= table.chips.all_in:
            continue
        which = {"share": share.label} if len(scoring.shares) > 1 else {}
        for player in (player for player in table.live if player not in named):
            label = " ".join([player, "won", *which.values(), *([f"run {run}"] if run else [])])
            yield Shortcut("won", Move(label, Win, players=(player,), run=run, **which))
