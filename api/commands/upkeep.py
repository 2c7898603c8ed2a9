"""Checking and mending the ledger."""

import click

from api.terminal import answer, db_option, json_option, open_ledger, progress


@click.command()
@click.option(
    "--seal", metavar="SEAL", help="Also check a seal from an earlier recap, report or backup."
)
@db_option
@json_option
def verify(seal: str | None) -> None:
    """Check the hash chain, the money and the derived tables. Exits 1 unless all agree."""
    with progress("Checking nights") as report:
        found = open_ledger().verify(report, seal)
    checked = f"{found.events:,} events checked."
    holds = " The seal you gave holds." if seal else ""
    well = f"All is well: {checked}{holds} The seal is now {found.seal}."
    answer(found, well if found.ok else f"Not well: {checked}")
    if not found.ok:
        raise click.ClickException("\n".join(found.problems))


@click.command()
@db_option
@json_option
def rebuild() -> None:
    """Throw the derived tables away and work them out again from the log."""
    with progress("Rebuilding nights") as report:
        events = open_ledger().rebuild(report)
    answer({"events": events}, f"Rebuilt from {events:,} events.")
