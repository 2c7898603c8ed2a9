"""What a table may add to a hand though nobody asks: straddles, missed blinds, runs, bounties."""

from collections.abc import Sequence
from typing import Literal

from ledger.events.hand import SHOWDOWN, Award, Bounty, Post, Runs, Start, Turn, Void
from ledger.rules.referee.prompts import Move, amount
from ledger.rules.referee.recipe import Recipe
from ledger.rules.referee.runs import after_the_betting, to_come
from ledger.rules.referee.stakes import blinds_due
from ledger.rules.referee.timeline import Moment
from ledger.rules.showdown.runs import last_cards_in_words, times_in_words
from ledger.values.house import House
from ledger.values.sentences import Name, say

Extra = Literal["straddle", "missed", "runs", "bounty"]
_USUAL_RUNS = (2, 3)


def extras(recipe: Recipe, house: House, moments: Sequence[Moment]) -> dict[Extra, list[Move]]:
    """Those that are open after these moments, the likeliest of each kind first."""
    table = moments[-1].table
    start, ending = table.start, table.chips.ending
    if not start or isinstance(ending, Void):
        return {}
    found: dict[Extra, list[Move]] = {}
    if isinstance(ending, Award):
        found["bounty"] = [
            Move(say("{} collects a bounty", Name(p)), Bounty, amount(1), player=p, street=SHOWDOWN)
            for p in table.winners
        ]
    elif posts := _only_posts(start, house, moments):
        found["straddle"] = _straddles(start, house, posts, table.chips.all_in)
        found["missed"] = _missed(start, house, posts)
    if not ending or start.argued:
        found["runs"] = _runs(start, recipe, moments)
    return {kind: moves for kind, moves in found.items() if moves}


def _only_posts(start: Start, house: House, moments: Sequence[Moment]) -> list[Post]:
    """The blinds, while they are all the betting that there has been."""
    turns = [moment.event for moment in moments if isinstance(moment.event, Turn)]
    posts = [turn for turn in turns if isinstance(turn, Post)]
    posted = {post.player for post in posts} >= blinds_due(start, house).keys()
    asked = start.depth in ("full", "bets") and any(house.blinds) and not start.bomb
    return posts if asked and posted and len(posts) == len(turns) else []


def _straddles(start: Start, house: House, posts: list[Post], all_in: frozenset[str]) -> list[Move]:
    """Twice the last blind, from the seat on its left; or from any other seat, for any amount."""
    last = max(reversed(posts), key=lambda post: (post.blind != "missed", post.amount))
    seat, total = start.players.index(last.player), 2 * max(last.amount, *house.blinds)
    able = [p for p in start.players[seat + 1 :] + start.players[:seat] if p not in all_in]
    fields = {"street": last.street, "blind": "straddle"}
    label = say("{} straddles {}", Name(able[0]), house.money(total)) if able else ""
    usual = (Move(label, Post, player=p, amount=total, **fields) for p in able[:1])
    other = (
        Move(say("{} straddles", Name(p)), Post, amount(total), player=p, **fields) for p in able
    )
    return [*usual, *other]


def _missed(start: Start, house: House, posts: list[Post]) -> list[Move]:
    small, big = (0, *house.blinds[:2])[-2:]
    ways = (
        [("both", big, small), ("big", big, 0), ("small", 0, small)] if small else [("big", big, 0)]
    )
    fields = {"street": posts[0].street, "blind": "missed"}
    return [
        Move(
            say("{}, {}", which.capitalize(), house.money(live + dead)),
            Post,
            player=player,
            amount=live,
            dead=dead,
            **fields,
        )
        for player in start.players
        if all(post.player != player for post in posts)
        for which, live, dead in ways
    ]


def _runs(start: Start, recipe: Recipe, moments: Sequence[Moment]) -> list[Move]:
    table = moments[-1].table
    if table.runs or table.cards.of_run(2) or len(table.live) < 2:
        return []
    lengths = recipe.run_lengths
    if start.depth in ("full", "bets"):
        able = [player for player in table.live if player not in table.chips.all_in]
        bets = table.chips.bets.get(moments[-1].event.street or 0, {})
        if any(bets.get(player, 0) < max(bets.values(), default=0) for player in able):
            return []
        most = after_the_betting(recipe, moments)
        # While the board is being dealt card by card, the runs part where it has got to.
        here = most and to_come(recipe, table)
        lengths = [here] if here else [length for length in lengths if length <= most]
    left = len(recipe.scoring.deck) - table.cards.out - to_come(recipe, table)
    return [
        Move(
            _run_label(times, None if len(lengths) == 1 else cards),
            Runs,
            times=times,
            cards_again=cards,
        )
        for times in _USUAL_RUNS
        for cards in reversed(lengths)
        if cards * (times - 1) <= left
    ]


def _run_label(times: int, cards: int | None) -> str:
    what = last_cards_in_words(cards) if cards else "it"
    return f"Run {what} {times_in_words(times)}"
