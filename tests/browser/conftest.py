"""A real server on loopback, and Chromium with touch, reaching it by an insecure name."""

import socket
import threading
import time
from contextlib import ExitStack

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from api.access import COOKIES
from api.keys import cookie_for
from scripts.chromium import chromium
from tests.apps import app_on
from tests.browser.devices import TABLET as TABLET
from tests.browser.devices import Devices
from tests.support import KEY

FLAGS = [
    "--no-proxy-server",
    "--in-process-gpu",
    # Optimising all of Pyodide takes longer than any test runs it for.
    "--js-flags=--wasm-tiering-budget=500000000",
]

# Nothing here is timed, and a busy machine needs more than the usual five seconds.
expect.set_options(timeout=20_000)


class Site:
    """The server, which a test may stop and start again on the same port."""

    _last_port = 0

    def __init__(self, ledger, runtime=None):
        self.ledger, self.runtime, self.port = ledger, runtime, 0

    @property
    def url(self):
        # 127.0.0.1 counts as secure, and would hide what a tablet on the Wi-Fi lacks.
        return f"http://table.test:{self.port}"

    def start(self):
        try:  # On the last test's port, the browser has the pages' files already.
            listener = socket.create_server(("127.0.0.1", self.port or Site._last_port))
        except OSError:
            listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        Site._last_port = Site._last_port or self.port
        self.lent = ExitStack()
        app = self.lent.enter_context(
            app_on(self.ledger, lambda: self.server.should_exit, self.runtime)
        )
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        self.server = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        while not self.server.started and self.thread.is_alive():
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()
        self.lent.close()


@pytest.fixture
def site(ledger, request):
    """Tablets get a referee, which is slow to start, only in tests that ask for `runtime`."""
    wanted = "runtime" in request.fixturenames
    running = Site(ledger, request.getfixturevalue("runtime") if wanted else None)
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def browser():
    if not chromium():
        pytest.skip("Chromium is not on the PATH, and CHROMIUM does not name it")
    rules = "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium(), args=[rules, *FLAGS])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def _devices(browser):
    return Devices(browser)


@pytest.fixture
def new_page(site, _devices):
    """Opens a signed-in page on a device of its own. An error in a script fails the test."""
    errors = []
    with ExitStack() as lent:

        def opened(key=KEY, **device):
            page = lent.enter_context(_devices.page(site.url, errors, **device))
            if key == KEY:  # Most tests go straight to a page of their own choosing.
                cookie = {"name": COOKIES["host"], "value": cookie_for(key), "url": site.url}
                page.context.add_cookies([cookie | {"httpOnly": True, "sameSite": "Strict"}])
            elif key:
                page.goto(f"{site.url}/?key={key}", wait_until="commit")
            return page

        yield opened
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def on_the_front_page(page, site):
    page.goto(f"{site.url}/?key={KEY}", wait_until="commit")
