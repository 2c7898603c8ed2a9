"""The `pokerlog` command. Its subcommands are in `api.commands`."""

import gc
from typing import Any

import click

from api.discover import defined_in
from api.printable import filtered_output
from api.terminal import db_option, json_option
from ledger.errors import Refusal

COLLECT_AFTER = 20_000
"""New objects. At Python's own few, the collector walks every module several times over."""


class _Pokerlog(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # Click would cut a long summary short. Wrapping it loses nothing.
        rows = [(name, c.get_short_help_str(200)) for name, c in sorted(self.commands.items())]
        with formatter.section("Commands"):
            formatter.write_dl(rows)

    def main(self, *args: Any, **options: Any) -> Any:
        gc.set_threshold(COLLECT_AFTER)
        with filtered_output():
            return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None


@click.group(cls=_Pokerlog, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pokerlog", prog_name="pokerlog")
@db_option
@json_option
def main() -> None:
    """The record of a home poker table: live nights, replays and the yearly money report.

    To look around first, run: pokerlog serve --demo
    """


for command in defined_in("api.commands", click.Command):
    main.add_command(command)
