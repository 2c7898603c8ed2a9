"""A site's hand before its first turn: the game, the stakes, the button and the forced bets."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from ledger.events import hand as e
from ledger.events.hand import HandEvent, Start
from ledger.events.rules import Freeze
from ledger.rules.games.rulebook import Rulebook
from ledger.rules.referee.stakes import blinds_due
from replays.phh.variants import CASINO_WAYS, built_in
from replays.pokernow.files import SiteRow
from replays.pokernow.site_hands import FORCED, TURNS, SiteHand
from replays.pokernow.wording import Said

_GAMES = {
    (2, False): "texas-holdem",
    (4, False): "omaha",
    (4, True): "omaha-eights",
    (5, False): "five-card-omaha",
    (5, True): "big-o",
}


class _Terms(NamedTuple):
    """The game and the stakes, which most of a log's hands share."""

    game: str
    refereed: bool
    two_boards: bool
    limit: str
    ante: int
    blinds: tuple[int, ...]
    least: int
    chip: int
    currency: str


class Dealt(NamedTuple):
    events: list[HandEvent]
    """The start, and any forced bets that do not simply follow from it."""
    book: Rulebook
    rules: list[Freeze]


class Dealer:
    """Starts a log's hands in order, since the blinds carry on from one to the next."""

    def __init__(self, names: Mapping[str, str], chip: int, currency: str) -> None:
        self._names, self._chip, self._currency = names, chip, currency
        self._blinds = {"small": 0, "big": 0}

    def note_changes(self, changes: Sequence[tuple[Said, SiteRow]]) -> None:
        for said, _ in changes:
            if said.verb == "blind":
                self._blinds["small" if "small" in said.words else "big"] = said.amounts[0]

    def deal(self, hand: SiteHand) -> Dealt:
        forced: dict[str, list[Said]] = {}
        for said in hand.play:
            if said.verb in FORCED:
                forced.setdefault(said.verb, []).append(said)
        names, players = self._names, _from_the_left(hand, forced)
        dead_button = bool(hand.heading and "dead button" in hand.heading.words)
        blinds, dead_small_blind = self._placed(players, forced, dead_button=dead_button)
        antes = forced.get("ante", [])
        ante = max(said.amounts[0] for said in antes) if len(antes) == len(players) else 0
        game, refereed, limit = _game(hand)
        two_boards = any(said.verb == "flop" and " board" in said.words for said in hand.play)
        least = max(*self._blinds.values(), self._chip)
        start, book, rules = _table_at(
            _Terms(
                game, refereed, two_boards, limit, ante, blinds, least, self._chip, self._currency
            )
        )
        bombs = _put_in(forced) if "bomb" in forced else {}
        stacks = zip(hand.stacks.players, hand.stacks.amounts, strict=False) if hand.stacks else ()
        start = start.but(
            hand=hand.number,
            players=tuple([names[player] for player in players]),
            stacks={names[player.id]: stack for player, stack in stacks},
            dead_button=dead_button,
            dead_small_blind=dead_small_blind,
            bomb=max(bombs.values(), default=0),
        )
        if bombs:
            stakes = [
                e.Ante(
                    hand=hand.number, street=1, player=names[player], amount=bombs.get(player, 0)
                )
                for player in players
            ]
            own = [each for each in stakes if not _follows(start, each, start.bomb)]
            return Dealt([start, *own], book, rules)
        due = blinds_due(start, book.house)
        return Dealt([start, *self._posts(start, forced, ante, due)], book, rules)

    def _placed(
        self, players: list[str], forced: dict[str, list[Said]], *, dead_button: bool
    ) -> tuple[tuple[int, ...], bool]:
        """The house's blinds as these seats posted them, and whether the small one is dead."""
        posted = {verb: forced[verb][0] for verb in self._blinds if verb in forced}
        for verb, said in posted.items():
            self._blinds[verb] = max(said.amounts[0], self._blinds[verb] if said.all_in else 0)
        small, big = self._blinds.values()
        seats = {players.index(said.id): self._blinds[verb] for verb, said in posted.items()}
        if [*posted] == ["big"] and [*seats] == [0] and small:
            return (small, big), True
        by_seat = [seats.get(seat, 0) for seat in range(max(max(seats, default=0) + 1, 2))]
        if len(players) == 2 and not dead_button:
            by_seat.reverse()  # Heads-up, the blinds start from the dealer.
        return tuple(by_seat[:10]) if posted else (), False

    def _posts(
        self, start: Start, forced: dict[str, list[Said]], ante: int, blinds: Mapping[str, int]
    ) -> list[HandEvent]:
        posts: list[HandEvent] = []
        for verb, lines in forced.items():
            for said in lines:
                name, (amount,) = self._names[said.id], said.amounts
                stake: dict[str, Any] = {"hand": start.hand, "street": 1, "player": name}
                stake |= {"amount": amount, "all_in": said.all_in}
                if verb == "dead":
                    posts.append(e.Post(**stake | {"amount": 0}, blind="missed", dead=amount))
                elif verb == "missed":
                    posts.append(e.Post(**stake, blind="missed"))
                elif verb == "straddle":
                    posts.append(e.Post(**stake, blind="straddle"))
                elif verb == "ante" and not ante:  # One player's ante for the whole table.
                    posts.append(e.Pay(**stake, reason="ante", purpose="ante"))
                else:
                    post = e.Ante(**stake) if verb == "ante" else e.Post(**stake)
                    if not _follows(start, post, ante if verb == "ante" else blinds.get(name)):
                        posts.append(post)
        return posts


def _follows(start: Start, stake: e.Ante | e.Post, due: int | None) -> bool:
    """Whether the referee will put this in by rule. Knowing the stacks, it knows who is short."""
    stack = start.stacks.get(stake.player)
    if not due or stack is None or start.depth == "free":
        return False
    return stake.amount in (due, stack) or stake.all_in


def _put_in(forced: dict[str, list[Said]]) -> dict[str, int]:
    """All that each player staked before the cards, which in a bomb pot is one ante."""
    live: dict[str, int] = {}
    dead: dict[str, int] = {}
    for verb, lines in forced.items():
        for said in lines:
            if verb in ("ante", "dead"):
                dead[said.id] = dead.get(said.id, 0) + said.amounts[0]
            else:
                live[said.id] = max(live.get(said.id, 0), said.amounts[0])
    return {player: live.get(player, 0) + dead.get(player, 0) for player in live | dead}


def _from_the_left(hand: SiteHand, forced: dict[str, list[Said]]) -> list[str]:
    """The players clockwise, ending with the dealer or whoever acts last for a dead button."""
    players, heading = hand.players, hand.heading
    if heading and heading.players and heading.id in players:
        first = players.index(heading.id) + 1
    else:
        turns = (said for said in hand.play if said.verb in TURNS)
        opener = next(iter(forced.get("small") or forced.get("big") or turns), None)
        first = players.index(opener.id) if opener else 0
    return players[first:] + players[:first]


def _game(hand: SiteHand) -> tuple[str, bool, str]:
    """Its id, whether that is a game we know, and its limit."""
    held = max(map(len, [hand.own, *hand.shown.values()]))
    words = hand.heading.words if hand.heading else ""
    return _called(re.sub(r"#\d+|\(id: \S+\)", "", words), held)


@lru_cache(maxsize=64)
def _called(heading: str, held: int) -> tuple[str, bool, str]:
    name = re.sub(r"starting hand|dealer: @|dead button|--|[()]", " ", heading).strip()
    limit = "pot" if "pot limit" in name or (not name and held > 2) else "no"
    if "omaha" in name or (not name and held > 2):
        cards = max(
            held, 6 if re.search(r"6|six", name) else 5 if re.search(r"5|five", name) else 4
        )
    else:
        cards = 2 if not name or re.fullmatch(r"[\w ]*limit (texas )?hold.{0,3}em", name) else 0
    game = _GAMES.get((cards, bool(re.search(r"\blow?\b", name))))
    return game or " ".join(name.split()).title()[:80] or "Poker", bool(game), limit


@lru_cache(maxsize=64)
def _table_at(terms: _Terms) -> tuple[Start, Rulebook, list[Freeze]]:
    """A start with nobody seated, and its rules, which owe nothing to the club's own."""
    house = {
        "currency": terms.currency,
        "chip": terms.chip,
        "ante": terms.ante,
        "blinds": terms.blinds,
        "limit": terms.limit,
        "min_bet": terms.least,
        "max_bet": terms.least,
        **CASINO_WAYS,
    }
    book = built_in()
    twists = ("double-board",) if terms.two_boards and terms.refereed else ()
    depth = "full" if terms.refereed else "free"
    called = Start.model_validate(
        {"street": 0, "game": terms.game, "twists": twists, "depth": depth, "house": house}
    )
    start, rules = book.freeze(called.but(chip=terms.chip))
    assert isinstance(start, Start)
    book = replace(book, frozen={copy.digest: copy.content for copy in rules})
    return start, replace(book, house=book.house_for(start, book.recipe_for(start))), rules
