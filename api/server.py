"""Listening on a port."""

import gc
import socket
import sys
import threading
from contextlib import suppress
from urllib.parse import quote

import click
import uvicorn
from litestar import Litestar
from litestar.concurrency import set_asyncio_executor

from api.access import host_key, viewer_key
from api.app import create_app
from api.https.certificates import Certificate, GivenCertificate, OwnCertificate
from api.https.trusting import trusting_app
from api.lan import addresses, answers_to_its_name, hosts, qr_code
from api.look_round import LookRound
from api.printable import unfiltered
from api.runtime import installed
from api.workers import Workers, taps_first
from ledger.app import Ledger
from ledger.errors import Unavailable


def run(
    ledger: Ledger,
    port: int,
    *,
    lan: bool,
    certificate: Certificate | None = None,
    public_url: str | None = None,
    demo: bool = False,
) -> None:
    key, runtime = host_key(), installed()
    try:
        listener = _listen(port, lan=lan)
    except OSError as error:
        raise Unavailable(f"Cannot listen on port {port}: {error.strerror}. Try --port.") from None
    port = listener.getsockname()[1]
    set_asyncio_executor(Workers())
    app = create_app(
        ledger, key, stopping=lambda: server.should_exit, runtime=runtime, public_url=public_url
    )
    app.state.demo = demo
    # A proxy leads to one port only.
    if not (demo or public_url):
        app.state.look_round = look_round(ledger, key, port, lan=lan, certificate=certificate)
    if lan and (found := certificate.hosts() if certificate else addresses()):
        # Not every phone can look up a local name, and a certificate may hold nothing else.
        host = next((each for each in addresses() if each in found), found[0])
        app.state.lan_url = f"{'https' if certificate else 'http'}://{host}:{port}"
    server: uvicorn.Server = server_for(app, certificate)
    if isinstance(certificate, OwnCertificate):
        announce_authority(certificate, _offer_trust(certificate, port, lan=lan), lan=lan)
    # Otherwise the collector walks every imported module now and then, which stalls a tap.
    gc.collect()
    gc.freeze()
    # A tap lets go of the interpreter dozens of times, and waits this long to have it back.
    sys.setswitchinterval(0.0002)
    if public_url:
        announce_public(public_url, port, key)
    else:
        announce(port, key, lan=lan, certificate=certificate)
    if (lan or public_url) and not runtime:
        click.echo(
            "The tablet's referee is not installed, so offline it records only money and results."
        )
    try:
        server.run([listener])
    except KeyboardInterrupt:
        click.echo("Stopped.")
    finally:
        app.state.uploaded.close()
        if app.state.look_round:
            app.state.look_round.stop()


def look_round(
    real: Ledger, key: str, port: int, *, lan: bool, certificate: Certificate | None = None
) -> LookRound:
    """The demo as it will be served if the host of the ledger on `port` asks for it."""

    def server_on(ledger: Ledger) -> uvicorn.Server:
        app = create_app(ledger, key, stopping=lambda: server.should_exit)
        app.state.demo, app.state.club_port = True, port
        server: uvicorn.Server = server_for(app, certificate)
        return server

    return LookRound(real, lambda: _listen(0, lan=lan), server_on)


def server_for(app: Litestar, certificate: Certificate | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        taps_first(app),
        log_level="warning",
        access_log=False,  # The sign-in address holds the key.
        use_colors=False,
        timeout_graceful_shutdown=2,
        ssl_context_factory=(lambda *_: certificate.context) if certificate else None,
    )
    return uvicorn.Server(config)


def _listen(port: int, *, lan: bool) -> socket.socket:
    listener = socket.create_server(("" if lan else "127.0.0.1", port))
    # Accepted sockets inherit this. Without it each answer waits on the client's delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _offer_trust(certificate: OwnCertificate, port: int, *, lan: bool) -> int:
    """Serves the steps for trusting the authority on the next port, or else on any free one."""
    try:
        listener = _listen((port + 1) % 65536, lan=lan)
    except OSError:
        listener = _listen(0, lan=lan)
    server = server_for(trusting_app(certificate, port))
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    return int(listener.getsockname()[1])


def announce_authority(certificate: OwnCertificate, port: int, *, lan: bool) -> None:
    """Prints where a device learns to trust the authority, and what it should be shown there."""
    authority, name = certificate.authority, certificate.name
    # An address, since nothing is kept under it and not every tablet can look the name up.
    found = addresses() if lan else []
    link = f"http://{(*found, '127.0.0.1')[0]}:{port}/"
    click.echo(f"Each browser warns until it trusts this computer. Do that once, at {link}")
    if found:
        _show_code(link)
    click.echo("\n  ".join(["The certificate's SHA-256 fingerprint is", *authority.fingerprint]))
    if name and not authority.vouches_for(name):
        click.echo(
            f"This computer has become {name} since its authority was made, so only its addresses "
            f"work. To use the name, delete {authority.folder} and trust it again on each tablet."
        )
    elif name and lan and not answers_to_its_name():
        click.echo(f"A tablet may not find {name} until Avahi (avahi-daemon) runs here.")
    click.echo()


def announce(port: int, key: str, *, lan: bool, certificate: Certificate | None = None) -> None:
    """Prints the links that sign a browser in."""

    def link(host: str, key: str = key) -> str:
        host = f"[{host}]" if ":" in host else host
        return f"{'https' if certificate else 'http'}://{host}:{port}/?key={quote(key, safe='')}"

    found = certificate.hosts() if certificate else hosts()
    click.echo(
        f"Open {link(found[0] if isinstance(certificate, GivenCertificate) else '127.0.0.1')}"
    )
    if not lan:
        return
    if not addresses():
        click.echo("This computer is on no network, so a tablet cannot reach it yet.")
        return
    if not found:
        click.echo("This computer has no local name or private address. Use --cert and --key.")
        return
    click.echo(f"On the tablet, scan this code or open {link(found[0])}")
    _show_code(link(found[0]))
    for other in found[1:]:
        click.echo(f"If that does not answer, try {link(other)}")
    click.echo(f"To watch without recording: {link(found[0], viewer_key())}")


def announce_public(public_url: str, port: int, key: str) -> None:
    """Prints the same links for a server that is reached through a proxy."""
    host, viewer = (f"{public_url}/?key={quote(each, safe='')}" for each in (key, viewer_key()))
    click.echo(f"Open {host}")
    _show_code(host)
    click.echo(f"To watch without recording: {viewer}")
    click.echo(f"That address must lead to port {port} of this computer.")


def _show_code(link: str) -> None:
    with suppress(UnicodeEncodeError):  # A terminal with no block characters still has the link.
        click.echo(qr_code(link), file=unfiltered(sys.stdout))
