"""Running the server."""

import click

from api import home
from api.terminal import db_option, ledger_place, progress


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let a tablet on the same network connect.")
@click.option("--demo", is_flag=True, help="Open a separate ledger with a simulated year in it.")
@db_option
def serve(port: int, lan: bool, demo: bool) -> None:
    """Run the pages and the REST API, and print the link that signs a browser in."""
    from api.server import run
    from ledger.app import Ledger

    place = _demo_ledger() if demo else ledger_place()
    with Ledger(place) as ledger:
        if demo:
            click.echo("This is the demo ledger. Its players and nights are simulated.")
        run(ledger, port, lan=lan)


def _demo_ledger() -> str:
    from ledger.app import Ledger
    from ledger.demo import demo

    path = home.demo_ledger()
    if not path.exists():
        # Made under another name, so that a stopped run never passes for a whole year.
        making = path.with_suffix(".making")
        making.unlink(missing_ok=True)
        with Ledger(making) as ledger, progress("Simulating a year of nights") as report:
            demo(ledger, years=1, seed=1, progress=report)
        making.replace(path)
        making.with_suffix(".making-journal").unlink(missing_ok=True)
    return str(path)
