"""One player's year, as a few pictures. One that would have nothing in it is left out."""

from collections.abc import Callable, Iterator, Sequence

from api.reports.awards import awards
from api.reports.chart import chart
from ledger.money.picture import (
    Panel,
    Picture,
    PictureCards,
    PictureFigure,
    PictureRow,
    PictureTable,
    PictureTile,
    PictureTiles,
    PictureWords,
    figure,
)
from ledger.money.player_year import FEWEST_HANDS, WINS_EXAMINED, PlayerYear
from ledger.money.report import Report, Standing
from ledger.values.period import day
from ledger.values.words import capitalised, counted, money, ordinal, slug

MOST_RIVALS = 8
STORIES_TO_A_PICTURE = 3
MOST_STORIES = 9
LONGEST_STORY = 260


def player_pictures(
    report: Report, player: Standing, year: PlayerYear, name_of: Callable[[str], str]
) -> list[Picture]:
    return list(_Pictures(report, player, year, name_of).all())


class _Pictures:
    def __init__(
        self, report: Report, player: Standing, year: PlayerYear, name_of: Callable[[str], str]
    ) -> None:
        self.report, self.player, self.year, self.name_of = report, player, year, name_of

    def all(self) -> Iterator[Picture]:
        yield self.line()
        if self.player.nights > 1:
            yield from self.nights()
        yield from self.games()
        yield from self.rivals()
        yield from self.best_hand()
        yield from self.stories()

    def picture(self, about: str, panels: Sequence[Panel], *small_print: str) -> Picture:
        report, name = self.report, self.player.name
        file = "-".join(filter(None, map(slug, (name, report.title, about))))
        simulated = bool(report.simulated)
        return Picture(
            f"poker-{file}", report.title, name, about, panels, small_print, report.seal, simulated
        )

    def figure(self, cents: int, estimate: bool = False) -> str:
        return figure(cents, self.report.currency, estimate)

    def line(self) -> Picture:
        report, p = self.report, self.player
        place = f"{ordinal(p.place)} of {counted(len(report.players), 'player')}"
        text = f"up on {p.winning_nights} of {counted(p.nights, 'night')}" if p.nights else ""
        panels: list[Panel] = [PictureFigure(place, self.figure(p.net, p.estimate), p.net, text)]
        if len(report.timeline) > 1:
            panels.append(chart(report, [p]))
        basis = "Their running total, over all the club’s nights."
        if p.last_year:
            basis += f" The year before: {self.figure(p.last_year.net, p.last_year.estimate)}."
        return self.picture("", panels, basis)

    def nights(self) -> Iterator[Picture]:
        report, p = self.report, self.player
        if not (best := p.best or p.worst):
            return
        label = "Best night" if p.best else "Worst night"
        amount = self.figure(best.amount, best.estimate)
        tiles = [PictureTile("Came to", f"{p.attended} of {report.nights}", "nights")]
        if p.best and p.worst:
            lost = self.figure(p.worst.amount, p.worst.estimate)
            tiles.append(PictureTile("Worst night", lost, day(p.worst.date)))
        if (run := p.longest_up) and len(run.nights) > 1:
            length = counted(len(run.nights), "night")
            tiles.append(PictureTile("Longest run up", length, f"from {day(run.since)}"))
        if honours := [each.title for each in awards(report) if p.id in each.holders]:
            tiles.append(PictureTile("Honours", honours[0], ", ".join(honours[1:])))
        panels: list[Panel] = [
            PictureFigure(label, amount, best.amount, day(best.date)),
            PictureTiles(tiles),
        ]
        basis = f"From the {counted(p.nights, 'night')} with a result of theirs."
        yield self.picture("The nights", panels, basis)

    def games(self) -> Iterator[Picture]:
        games = self.year.games
        ends = {
            "Best games": [game for game in games if game.net > 0][:3],
            "Worst games": [game for game in games[::-1] if game.net < 0][:3],
        }
        tables = [
            PictureTable(
                heading,
                [
                    PictureRow(g.name, self.figure(g.net), g.net, aside=counted(g.hands, "hand"))
                    for g in some
                ],
            )
            for heading, some in ends.items()
            if some
        ]
        if tables:
            rule = f"A game needs {FEWEST_HANDS} hands to be listed."
            yield self.picture("Best and worst games", tables, self.from_the_hands(), rule)

    def from_the_hands(self) -> str:
        year = self.year
        return (
            f"From {counted(year.hands, 'hand')} with a counted pot, on {year.nights_with_hands} "
            f"of their {counted(self.player.nights, 'night')}."
        )

    def rivals(self) -> Iterator[Picture]:
        year = self.year
        biggest = sorted(year.taken_from.items(), key=lambda each: -abs(each[1]))[:MOST_RIVALS]
        rows = [PictureRow(self.name_of(who), self.figure(net), net) for who, net in biggest]
        sides = {
            "Wins from": [row for row in rows if (row.amount or 0) > 0],
            "Loses to": [row for row in rows if (row.amount or 0) < 0],
        }
        if not rows:
            return
        nights = f"From the results of {counted(self.player.nights, 'night')}."
        each = "hand" if year.by_hands else "night"
        yield self.picture(
            "Where the money went",
            [PictureTable(heading, some) for heading, some in sides.items() if some],
            self.from_the_hands() if year.by_hands else nights,
            f"Each {each}’s losses are shared among its winners, by how much they won.",
        )

    def best_hand(self) -> Iterator[Picture]:
        if not self.year.best_hand:
            return
        (made, pot), won = self.year.best_hand, self.year.showdowns_won
        wilds = [card for held, _ in made.wilds for card in held.split("+")]
        took = money(pot.payouts.get(self.player.name, 0), self.report.currency)
        text = f"took {took} at {pot.name} on {day(pot.date)}"
        among = f"the {WINS_EXAMINED} biggest of " * (won > WINS_EXAMINED)
        yield self.picture(
            "Best hand",
            [PictureCards(made.cards, wilds, capitalised(made.name), text)],
            f"The best high hand on record in {among}the {counted(won, 'showdown')} that they won.",
            *["Gold cards were wild."] * bool(wilds),
        )

    def stories(self) -> Iterator[Picture]:
        stories = self.year.stories
        told = [
            PictureWords(day(date), _shortened(text), quoted=True)
            for date, text in stories[:MOST_STORIES][::-1]
        ]
        which = f"The latest {MOST_STORIES} of" if len(told) < len(stories) else "From"
        basis = f"{which} their {counted(len(stories), 'shared note')}."
        for number, first in enumerate(range(0, len(told), STORIES_TO_A_PICTURE), 1):
            about = "Stories" + f", part {number}" * (len(told) > STORIES_TO_A_PICTURE)
            yield self.picture(about, told[first : first + STORIES_TO_A_PICTURE], basis)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_STORY else text[:LONGEST_STORY].rsplit(" ", 1)[0] + "…"
