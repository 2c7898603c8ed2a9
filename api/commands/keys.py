"""Showing and changing the keys."""

import click

from api.terminal import answer, json_option


@click.command()
@click.option(
    "--rotate",
    type=click.Choice(["host", "viewer"]),
    multiple=True,
    help="Make a new key. The old one, and every browser signed in with it, stops at once.",
)
@json_option
def keys(rotate: tuple[str, ...]) -> None:
    """Show the host's key, which writes, and the viewers' key, which only reads.

    Add ?key=KEY to any page's address to sign a browser in.
    """
    from api import keys as kept

    found = {
        role: kept.rotate(role) if role in rotate else kept.key_of(role) for role in kept.ROLES
    }
    answer(found, "\n".join(f"{role:<7}{key}" for role, key in found.items()))
