"""Players, and their wins and losses."""

from dataclasses import dataclass

from litestar import get
from litestar.params import FromPath

from api.requests import Limit, Offset, Page, TheLedger, page
from ledger.money.history import PlayerHistory


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    id: str
    name: str
    net: int
    nights: int


@get("/players", tags=["players"], sync_to_thread=True)
def list_players(ledger: TheLedger, offset: Offset = 0, limit: Limit = 100) -> Page[PlayerSummary]:
    """Everyone in the club, by name, with their all-time net."""
    played = {standing.id: (standing.net, standing.nights) for standing in ledger.report().players}
    names = sorted(ledger.roster.names.items(), key=lambda player: player[1].casefold())
    players = [PlayerSummary(id_, name, *played.get(id_, (0, 0))) for id_, name in names]
    return page(lambda most: players[offset : offset + most], limit)


@get("/players/{player:str}", tags=["players"], sync_to_thread=True)
def get_player(ledger: TheLedger, player: FromPath[str]) -> PlayerHistory:
    """A player's result each night, with the running total."""
    return ledger.player(player)
