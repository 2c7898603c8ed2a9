"""Storing simulated play."""

import click

from api.terminal import answer, db_option, json_option, open_ledger, progress

_seed = click.option(
    "--seed", type=int, default=1, show_default=True, help="The same seed plays the same."
)


@click.command()
@click.option(
    "--game", "games", metavar="ID", multiple=True, required=True, help="Repeat it, or give all."
)
@click.option(
    "--hands", type=click.IntRange(1, 10**6), default=10, show_default=True, help="Of each game."
)
@_seed
@db_option
@json_option
def simulate(games: tuple[str, ...], hands: int, seed: int) -> None:
    """Store random legal hands, in nights marked as simulated.

    They count in the ledger's reports, so name a scratch ledger with --db.
    """
    from ledger import demo

    ledger = open_ledger()
    chosen = list(ledger.rulebook.games) if "all" in games else games
    with progress("Simulating hands") as report:
        stored = demo.simulate(ledger, chosen, hands, seed, report)
    answer(stored, f"Stored {stored.hands:,} simulated hands in {stored.events:,} events.")


@click.command()
@click.option("--years", type=click.IntRange(1, 100), default=1, show_default=True)
@_seed
@db_option
@json_option
def demo(years: int, seed: int) -> None:
    """Store a simulated weekly game, 40 hands a night, that ends last year.

    It counts in the ledger's reports, so name a scratch ledger with --db, or use serve --demo.
    """
    from ledger import demo

    with progress("Simulating nights") as report:
        stored = demo.demo(open_ledger(), years, seed, report)
    counts = f"{stored.nights:,} simulated nights, {stored.hands:,} hands, {stored.events:,} events"
    answer(stored, f"Stored {counts}.")
