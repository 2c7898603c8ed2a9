"""Listening on a port."""

import socket
from urllib.parse import quote

import click
import uvicorn

from api.access import host_key
from api.app import create_app
from ledger.app import Ledger
from ledger.errors import Unavailable


def run(ledger: Ledger, port: int, *, lan: bool) -> None:
    key = host_key()
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        raise Unavailable(f"Cannot listen on port {port}: {error.strerror}. Try --port.") from None
    # Accepted sockets inherit this. Without it each answer waits on the client's delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = create_app(ledger, key, stopping=lambda: server.should_exit)
    # No access log: the sign-in address holds the key.
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=2)
    server: uvicorn.Server = uvicorn.Server(config)
    click.echo(f"Open http://127.0.0.1:{listener.getsockname()[1]}/?key={quote(key, safe='')}")
    try:
        server.run([listener])
    except KeyboardInterrupt:
        click.echo("Stopped.")
