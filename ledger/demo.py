"""Filling a ledger with simulated play."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ledger.app import Ledger
from ledger.events.hand import SHOWDOWN, Award, Start
from ledger.events.night import BuyIn, CashOut, Close, Open, Star
from ledger.intake.intake import Intake
from ledger.rules.referee.follow import Hand, follow
from ledger.rules.series import goes_on
from ledger.rules.simulator import Simulator, example_players
from ledger.store import clock
from ledger.store.rebuilding import Progress

HANDS_A_NIGHT = 40
NIGHTS_A_YEAR = 52
LONGEST_SERIES = 6
REGULARS = 8


@dataclass(slots=True)
class Simulated:
    nights: int = 0
    hands: int = 0
    events: int = 0


def simulate(
    ledger: Ledger, games: Sequence[str], hands: int, seed: int, progress: Progress
) -> Simulated:
    """Stores some hands of each game, at every table size it allows, in nights dated today."""
    book, stored = ledger.rulebook, Simulated()
    recipes = {book.find(game): book.recipe(game) for game in games}
    simulator = Simulator(seed)
    for game, recipe in recipes.items():
        sizes = range(recipe.min_players, recipe.max_players + 1)
        for first in range(0, hands, HANDS_A_NIGHT):
            opening = Open(
                date=clock.today(), title=f"Simulated {recipe.name}"[:80], simulated=True
            )
            calls = [
                (str(game), sizes[n % len(sizes)]) for n in range(first, hands)[:HANDS_A_NIGHT]
            ]
            with ledger.journal.write() as intake:
                _Night(intake, simulator, opening, example_players(sizes[-1]), stored).play(calls)
            progress(stored.hands, hands * len(recipes))
    return stored


def demo(
    ledger: Ledger, years: int, seed: int, progress: Progress, *, in_full: int = 1
) -> Simulated:
    """Stores a weekly game of dealer's choice that ends last year.

    One hand in every `in_full` has each card and bet, and the rest only their results.
    """
    book, stored = ledger.rulebook, Simulated()
    simulator = Simulator(seed)
    random = simulator.random
    seats = {game: book.recipe(game).max_players for game in book.games}
    favourites = random.sample(sorted(seats), len(seats))
    for date in _fridays(years):
        regulars = example_players(REGULARS)
        players = [
            regulars[n] for n in sorted(random.sample(range(REGULARS), random.randint(5, 7)))
        ]
        games = [game for game in favourites if seats[game] >= len(players)]
        # A table calls a few games often and most of them seldom.
        calls = random.choices(games, [1 / (n + 3) for n in range(len(games))], k=HANDS_A_NIGHT)
        opening = Open(date=date, title="Simulated weekly game", simulated=True)
        with ledger.journal.write() as intake:
            _Night(intake, simulator, opening, players, stored).play(
                [(g, len(players)) for g in calls], in_full
            )
        progress(stored.nights, years * NIGHTS_A_YEAR)
    return stored


def _fridays(years: int) -> Iterator[dt.date]:
    this_year = clock.today().year
    for year in range(this_year - years, this_year):
        new_year = dt.date(year, 1, 1)
        first = new_year + dt.timedelta((4 - new_year.weekday()) % 7)
        yield from islice((first + dt.timedelta(weeks=n) for n in range(53)), NIGHTS_A_YEAR)


class _Night:
    def __init__(
        self,
        intake: Intake,
        simulator: Simulator,
        opening: Open,
        players: Sequence[str],
        stored: Simulated,
    ) -> None:
        self.intake, self.simulator, self.stored = intake, simulator, stored
        self.log = intake.night(intake.open_night(opening))
        self.buy_in = 40 * intake.club.book.house.max_bet
        self.stacks: dict[str, int] = {}
        for player in players:
            self._buy(player)

    def play(self, calls: Sequence[tuple[str, int]], in_full: int = 1) -> None:
        """Plays a hand for each game and table size, but plays for any waiting pot first."""
        seats, series = list(self.stacks), None
        pots: dict[int, int] = {}
        for number, (game, size) in enumerate(calls, 1):
            if series is None:
                seats = seats[1:] + seats[:1]
            start = series or Start(game=game, players=tuple(seats[:size]))
            last = number == len(calls) or start.round >= LONGEST_SERIES
            if (number - 1) % in_full and not series:
                result = partial(self._result, list(pots.values()))
                hand = self.intake.record_hand(self.log.id, start.but(depth="result"), result)
            else:
                hand = self.intake.record_hand(self.log.id, start.but(last=last), self._deal)
            for player, net in hand.table.nets.items():
                self.stacks[player] += net
                while self.stacks[player] < self.buy_in // 10:
                    self._buy(player)
            pots[number] = hand.table.chips.pot
            again = start.but(round=hand.start.round + 1)
            series = again if goes_on(hand.table) else None
        self.intake.record(self.log.id, Star(hand=max(pots, key=pots.__getitem__)))
        for player, stack in self.stacks.items():
            self.intake.record(self.log.id, CashOut(player=player, amount=stack))
        self.intake.record(self.log.id, Close())
        self.stored.nights += 1
        self.stored.hands += len(calls)
        self.stored.events += self.log.seq + len(self.intake.club.unsaved)

    def _deal(self, start: Start) -> Hand:
        self.simulator.book = self.intake.club.book
        return self.simulator.hand(start)

    def _result(self, pots: Sequence[int], start: Start) -> Hand:
        """Anyone wins a pot of up to about half the night's biggest so far."""
        random, book = self.simulator.random, self.intake.club.book
        antes = follow([start], book).table.chips.pot
        pot = antes + random.randrange(0, max(max(pots) - antes, 0) // 2 + 1, start.chip)
        won = Award(street=SHOWDOWN, winners=(random.choice(start.players),), pot=pot)
        return follow([start, won], book)

    def _buy(self, player: str) -> None:
        bought = self.intake.record(self.log.id, BuyIn(player=player, amount=self.buy_in))
        name = next(bought.entry.event.named())
        self.stacks[name] = self.stacks.get(name, 0) + self.buy_in
