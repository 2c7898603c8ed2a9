"""The host's key, and checking that a request carries it."""

import hmac
import os
import secrets
from typing import Any

from litestar.connection import ASGIConnection
from litestar.exceptions import NotAuthorizedException
from litestar.handlers import BaseRouteHandler

from api import home

COOKIE = "pokerlog_key"


def host_key() -> str:
    """`POKERLOG_KEY`, or else a key made on first use and kept where only its owner can read it."""
    if key := os.environ.get("POKERLOG_KEY"):
        return key
    path = home.folder() / "key"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(24))
    return path.read_text().strip()


def is_key(given: str, key: str) -> bool:
    return bool(key) and hmac.compare_digest(given.encode(errors="replace"), key.encode())


async def needs_key(connection: ASGIConnection[Any, Any, Any, Any], _: BaseRouteHandler) -> None:
    scheme, _space, token = connection.headers.get("authorization", "").partition(" ")
    given = token.strip() if scheme.lower() == "bearer" else connection.cookies.get(COOKIE, "")
    if not is_key(given, connection.app.state.key):
        raise NotAuthorizedException(
            "Send the host's key as Authorization: Bearer KEY, or open the link that "
            "pokerlog serve prints.",
            headers={"WWW-Authenticate": "Bearer"},
        )
