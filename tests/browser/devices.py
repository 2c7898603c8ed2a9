"""Pages that are wiped and lent again, since a new one takes a second to fetch and compile."""

import re
from contextlib import contextmanager, suppress

from playwright.sync_api import BrowserContext, Error, Page

TABLET = {"width": 1024, "height": 768}

# What a wipe would not undo. A page that has had any of these is closed instead.
_LASTING = re.compile(
    r"add_(?!cookies)|clock|close|emulate_|expose_|grant_|new_|on$|once$|route|set_(?!offline|viewport_size)"
)


class _Watching:
    def __getattribute__(self, name):
        if _LASTING.match(name):
            self.altered = True
        return super().__getattribute__(name)


class _WatchedPage(_Watching, Page):
    pass


class _WatchedContext(_Watching, BrowserContext):
    pass


class _Device:
    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": TABLET, "has_touch": True, **options})
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.visited = []
        self.page.on("framenavigated", lambda frame: self.visited.append(frame.url))
        self.devtools = self.context.new_cdp_session(self.page)
        self.page.__class__, self.context.__class__ = _WatchedPage, _WatchedContext

    def look_like(self, viewport=TABLET, color_scheme="light"):
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme=color_scheme)
        self.page.altered = self.context.altered = False

    def wipe(self, origin):
        """Leaves nothing but the browser's own caches. Says whether it could."""
        if self.page.altered or self.context.altered or self.context.pages != [self.page]:
            return False
        if not all(address.startswith((f"{origin}/", "about:")) for address in self.visited):
            return False
        with suppress(Error):
            self.context.set_offline(False)
            self.page.goto(f"{origin}/health")
            self.page.evaluate("sessionStorage.clear()")
            everything = {"origin": origin, "storageTypes": "all"}
            self.devtools.send("Storage.clearDataForOrigin", everything)
            self.devtools.send("Page.resetNavigationHistory")
            self.context.clear_cookies()
            self.visited.clear()
            return True
        return False


class Devices:
    def __init__(self, browser):
        self.browser, self._idle = browser, []

    @contextmanager
    def page(self, origin, errors, **options):
        """Whatever the page's scripts throw is added to `errors`."""
        usual = options.keys() <= {"viewport", "color_scheme"}
        device = self._idle.pop() if usual and self._idle else _Device(self.browser, **options)
        device.errors = errors
        if usual:
            device.look_like(**options)
        yield device.page
        if usual and device.wipe(origin):
            self._idle.append(device)
        else:
            device.context.close()
