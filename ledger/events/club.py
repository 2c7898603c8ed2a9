"""What happens to the club's players, between nights."""

from typing import Literal, TypeAlias

from pydantic import Field

from ledger.events.base import Event, Label, Player


class Join(Event):
    """A new player. Stored events know them by `id` whatever they come to be called."""

    type: Literal["join"] = "join"
    name: Label
    id: Label = Field("", description="Set by the ledger.")


class Rename(Event):
    """A player goes by a new name. The old one still finds them."""

    type: Literal["rename"] = "rename"
    player: Player
    name: Label


AnyClubEvent: TypeAlias = Join | Rename
