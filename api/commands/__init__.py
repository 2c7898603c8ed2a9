"""The subcommands of `pokerlog`. Each imports what it needs as it runs, to keep help quick."""
