"""Forced bets, and who opens a betting round."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any, Literal

from msgspec import Struct

from ledger.events.hand import Ante, Bet, HandEvent, Pay, Post, Start, Turn
from ledger.rules.referee.asking import Waiting, follows, next_wanted
from ledger.rules.referee.play import Play
from ledger.rules.referee.prompts import Flag, Move, Prompt, prompt_for
from ledger.rules.referee.table_cards import faces, hand_showing, leading_way, up_cards
from ledger.rules.referee.unread import UnreadEvent
from ledger.values.cards import ACE_LOW_RANKS, RANKS, SUITS
from ledger.values.house import House
from ledger.values.sentences import Name, say

Opener = Literal["left", "high", "low", "raiser", "after-raiser", "next"]
OPENERS = {
    "left": "the dealer's left",
    "high": "the high hand showing",
    "low": "the low hand showing",
    "raiser": "the last to bet or raise",
    "after-raiser": "the player after the last to bet or raise",
    "next": "the player after the last opener",
}


class LastRound(Struct, frozen=True):
    number: int
    opener: str
    raiser: str | None
    showing: frozenset[int]
    """The up cards at its end, which only the home order asks about."""


def chips_left(play: Play, player: str) -> int | None:
    """Known only where the hand began with exact stacks."""
    stack = play.start.stacks.get(player)
    return None if stack is None else stack - play.table.chips.put_in.get(player, 0)


def within_means(play: Play, player: str, amount: int) -> dict[str, Any]:
    """The fields of a forced payment, cut down to an all-in if it is all the player has."""
    left = chips_left(play, player)
    if left is not None and left <= amount:
        return {"player": player, "amount": max(left, 0), "all_in": True}
    return {"player": player, "amount": amount}


def take_antes(play: Play) -> None:
    ante, kinds = play.start.bomb or play.house.ante, play.unread.kinds
    if play.recipe.antes == "first-hand" and play.start.carried:
        ante = play.start.bomb or 0
    recorded = (Ante in kinds or Pay in kinds) and play.unread.find(play.street, _is_ante)
    for player in play.table.players if recorded or ante else ():
        if recorded and (
            item := play.unread.find(play.street, Move("", Ante, player=player).is_about)
        ):
            play.take(item)
        elif ante:
            play.auto(Ante, **within_means(play, player, ante))
    while recorded and (item := play.unread.find(play.street, _is_dead_ante)):
        play.take(item)


def _is_ante(event: HandEvent) -> bool:
    return type(event) is Ante or _is_dead_ante(event)


def _is_dead_ante(event: HandEvent) -> bool:
    return type(event) is Pay and event.purpose == "ante"


def showing_now(play: Play) -> frozenset[int]:
    table = play.table
    return frozenset(
        [slot.serial for player in table.live for slot in table.cards.of(player) if slot.up]
    )


def blinds_due(start: Start, house: House) -> dict[str, int]:
    """Who posts each of the house's blinds."""
    players, blinds = start.players, house.blinds
    if start.dead_small_blind and len(blinds) > 1:
        blinds = blinds[1:]
    elif len(players) == 2 and not start.dead_button:
        players = players[::-1]  # Heads-up, the dealer posts the small blind.
    return {player: blind for player, blind in zip(players, blinds, strict=False) if blind}


def post_blinds(play: Play) -> str | None:
    """Posts the house's blinds and any others that were recorded. Returns who acts last."""
    last, recorded = None, list(_posts(play))
    for player, blind in blinds_due(play.start, play.house).items():
        if player in play.table.live:
            last = player
            own = [item for item in recorded if item.who == player and _is_plain_post(item.event)]
            if own and own[0] in play.unread:
                play.take(own[0])
            elif player not in play.table.chips.all_in:
                play.auto(Post, **within_means(play, player, blind))
    for item in sorted(recorded, key=lambda item: item.event.get("amount") or 0):
        if item in play.unread and _post_another(play, item):
            last = item.who
    return last


def _posts(play: Play) -> Iterator[UnreadEvent]:
    """This street's posts, and any dead blinds that were written as payments before the betting."""
    if Post not in play.unread.kinds and not (play.house.blinds and Pay in play.unread.kinds):
        return
    begun = False
    for item in play.unread:
        event = item.event
        if (item.street or 0) > play.street:
            return
        if type(event) is Post:
            if item.street or not begun:
                yield item
        elif type(event) is Pay and play.house.blinds and not (begun or event.to):
            if event.amount == play.house.blinds[0]:
                yield item
        elif isinstance(event, Turn):
            begun = True


def _is_plain_post(event: HandEvent) -> bool:
    return type(event) is Post and not event.blind


def _post_another(play: Play, item: UnreadEvent) -> bool:
    """Takes a blind that the house did not call for, and says whether it is a straddle."""
    post = item.event
    if not isinstance(post, Post):
        play.take(item)
        return False
    level = max([*play.table.chips.bets.get(play.street, {}).values(), *play.house.blinds, 0])
    if not post.blind and post.amount >= 2 * level > 0 and _is_followed(play, post.player):
        post = post.but(blind="straddle")
    left = chips_left(play, post.player)
    already = play.table.chips.bets.get(play.street, {}).get(post.player, 0)
    if left is not None and max(post.amount - already, 0) + post.dead >= left:
        post = post.but(all_in=True)
    item.event = post
    raises = post.amount > level
    flags = []
    if post.blind == "straddle" and not (raises or post.all_in):
        wording = "{} straddled for {}, which is no more than the blind before it."
        flags = [Flag("bet_size", say(wording, Name(post.player), play.house.money(post.amount)))]
    play.take(item, flags)
    return post.blind == "straddle" and raises


def _is_followed(play: Play, poster: str) -> bool:
    """Whether play began on the left of a poster and of any who posted next, or has yet to."""
    turns = (i.event for i in play.unread if isinstance(i.event, Turn) and i.event.type != "post")
    first = next((turn for turn in turns if (turn.street or 0) <= play.street), None)
    posters = {item.who for item in play.unread if type(item.event) is Post} - {poster}
    after = takewhile(posters.__contains__, play.left_of(poster))
    return first is None or first.player in (play.left_of(p)[0] for p in (poster, *after))


def bring_in(play: Play) -> tuple[str, bool]:
    """Who has the worst up card, and whether they brought it in rather than completing the bet."""
    low = leading_way(play.recipe.scoring) == "low"
    ranks = ACE_LOW_RANKS if low else RANKS
    live, all_in = play.seats(), play.table.chips.all_in
    doors = {p: faces(up_cards(play, p))[-1] for p in live if up_cards(play, p)}
    sure = len(doors) == len(live) and all(door[1] in SUITS for door in doors.values())
    if sure:
        worst = max if low else min
        player = worst(live, key=lambda p: (ranks.index(doors[p][0]), SUITS.index(doors[p][1])))
    else:
        player = _first_to_act(play) or live[0]
    # When the worst card is all-in on the ante, the duty passes to the left.
    able = [p for p in play.seats(play.table.players.index(player)) if p not in all_in]
    if len(able) < 2:
        return player, False
    player = able[0]
    house = play.house
    if play.spares_cards and not (sure or play.unread.head or play.only_the_end):
        raise Waiting(_whose_bring_in(play, able))
    post = Move("Bring it in", Post, **within_means(play, player, house.bring_in))
    complete = Move("Complete", Bet, **within_means(play, player, house.min_bet))
    text = say("{} to bring it in", Name(player))
    prompt = prompt_for("bring-in", text, player, [post, complete])
    item = next_wanted(
        play, prompt, lambda event: isinstance(event, Post) or complete.is_about(event)
    )
    if item and isinstance(item.event, Bet):
        return player, False
    return play.take(item).player if item else play.infer(Post, **post.fields).player, True


def _whose_bring_in(play: Play, players: list[str]) -> Prompt:
    def moves(player: str | None) -> list[Move]:
        fields = player and within_means(play, player, play.house.bring_in)
        return [Move("Bring it in", Post, **fields)] if fields else []

    return Prompt("bring-in", "Who brings it in?", tuple(players), moves, "any")


def opener(play: Play, last: LastRound | None) -> str:
    table, showing = play.table, showing_now(play)
    if not showing:
        if last is None or play.house.order == "casino":
            return play.seats()[0]
        return play.left_of(last.opener)[0]
    news = last is None or not showing <= last.showing
    if last and not news and play.house.order == "home" and play.recipe.opens == "house":
        return play.seats(table.players.index(last.raiser or last.opener))[0]

    players, way = play.seats(), leading_way(play.recipe.scoring)
    if table.facts.get("direction") == "low":
        way = "low"
    if table.declares:
        high = [p for p in players if p in table.declares and table.declares[p].way != "low"]
        players, way = (high, "high") if high else (players, "low")
    return _best_showing(play, players, way)


def post_own_blinds(play: Play, count: int) -> str:
    """Blinds that the game itself calls for, each twice the last. Returns who acts first."""
    seats = play.seats()
    for doublings, player in enumerate(seats[:count]):
        if player not in play.table.chips.all_in:
            follows(play, Post, **within_means(play, player, play.house.min_bet << doublings))
    return seats[min(count, len(seats)) % len(seats)]


def opener_by(play: Play, rule: Opener, last: LastRound | None) -> str:
    """Who opens a round for which the game has its own rule."""
    if rule in ("high", "low"):
        return _best_showing(play, play.seats(), "high" if rule == "high" else "low")
    if rule == "left" or last is None:
        return play.seats()[0]
    if rule == "after-raiser":
        return play.left_of(last.raiser or last.opener)[0]
    if rule == "next":
        return play.left_of(last.opener)[0]
    return play.seats(play.table.players.index(last.raiser or last.opener))[0]


def _best_showing(play: Play, players: list[str], way: Literal["high", "low"]) -> str:
    if any(slot.face[0] == "?" for player in players for slot in up_cards(play, player)):
        return _first_to_act(play) or players[0]
    return max(players, key=lambda player: hand_showing(play, player, way))


def _first_to_act(play: Play) -> str | None:
    """When the cards cannot say who opens, the table is taken to have got it right."""
    turns = (item.event for item in play.unread.within(play.street))
    return next((e.player for e in turns if isinstance(e, Turn) and e.player in play.seats()), None)
