"""Serving the pages. They hold no data, which comes from the API once a browser is signed in."""

from pathlib import Path

from litestar import Response, get
from litestar.datastructures import CacheControlHeader, Cookie, State
from litestar.exceptions import NotAuthorizedException, NotFoundException
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect
from litestar.static_files import create_static_files_router

from api.access import COOKIE, is_key

WEB = Path(__file__).parent / "web"
_FRESH = CacheControlHeader(no_cache=True)
_A_YEAR = 365 * 24 * 3600


@get("/", include_in_schema=False, cache_control=_FRESH)
async def front(state: State, key: FromQuery[str | None] = None) -> Response[bytes]:
    if key is None:
        return _page("index")
    if not is_key(key, state.key):
        raise NotAuthorizedException("That is not this table's key.")
    cookie = Cookie(COOKIE, value=key, httponly=True, samesite="strict", max_age=_A_YEAR)
    return Redirect("/", status_code=303, cookies=[cookie])


@get("/{name:str}", include_in_schema=False, cache_control=_FRESH)
async def page(name: FromPath[str]) -> Response[bytes]:
    """`/night` is `web/night.html`, and so on."""
    return _page(name)


def _page(name: str) -> Response[bytes]:
    if name not in {path.stem for path in WEB.glob("*.html")}:
        raise NotFoundException("There is no such page.")
    return Response((WEB / f"{name}.html").read_bytes(), media_type="text/html")


ROUTES = (front, page, create_static_files_router("/web", [WEB], cache_control=_FRESH))
