"""The money report."""

import re

import click

from api.terminal import answer, db_option, json_option, open_ledger, print_table


@click.command()
@click.argument("year", metavar="YEAR|all")
@db_option
@json_option
def report(year: str) -> None:
    """Show everyone's wins and losses for a year, or for all time."""
    from ledger.words import counted, money

    if not re.fullmatch("[1-9][0-9]{3}|all", year):
        raise click.BadParameter(f'"{year}" is not a year such as 2026, or all.')
    ledger = open_ledger()
    found = ledger.report(None if year == "all" else int(year))
    currency = ledger.rulebook.house.currency

    def show() -> None:
        click.echo(f"{'All time' if year == 'all' else year}: {counted(found.nights, 'night')}")
        rows = [
            [
                p.name,
                p.nights,
                money(p.won, currency),
                money(p.lost, currency),
                money(p.net, currency, signed=True),
            ]
            for p in found.players
        ]
        print_table(["Player", "Nights", "Won", "Lost", "Net"], rows)

    answer(found, show)
