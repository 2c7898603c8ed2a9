"""A refusal as RFC 9457 problem details, the same from the server and from a tablet."""

from http import HTTPStatus
from typing import NotRequired

from pydantic import ValidationError
from typing_extensions import TypedDict

from ledger import errors
from ledger.intake.rivals import Crossed
from ledger.values.faults import fields_at_fault
from ledger.views.events import StoredEvent, stored_event

_STATUS: dict[type[Exception], int] = {
    errors.Malformed: 422,
    errors.KeyReused: 422,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.NameInUse: 409,
    errors.Impossible: 409,
    errors.Irregular: 409,
    errors.Rewound: 412,
    errors.Stale: 412,
    errors.Unavailable: 503,
}


class Problem(TypedDict):
    type: str
    """The sort of refusal, such as `urn:pokerlog:notfound`."""
    title: str
    """The name of the HTTP status."""
    status: int
    """The HTTP status."""
    detail: str
    """What was wrong, in words fit to show to a person."""
    fields: NotRequired[list[str]]
    """The names of the fields at fault, such as `max_bet`. Left out if there are none."""
    rival: NotRequired[StoredEvent]
    """What another device entered since `seen`, if that is why this was refused."""
    may_replace: NotRequired[bool]
    """The rival can be retracted by itself, and this sent in its place."""


def problem(status: int, detail: str, name: str = "about:blank") -> Problem:
    detail = detail.encode(errors="replace").decode()
    return Problem(type=name, title=HTTPStatus(status).phrase, status=status, detail=detail)


def refused(error: Exception) -> Problem | None:
    """None if the error is not one of the ledger's refusals."""
    kind = next((kind for kind in _STATUS if isinstance(error, kind)), None)
    if kind is None:
        return None
    said = problem(_STATUS[kind], str(error), f"urn:pokerlog:{kind.__name__.lower()}")
    if fields := _fields(error):
        said["fields"] = fields
    if isinstance(error, Crossed):
        said["rival"] = stored_event(error.rival)
        said["may_replace"] = error.may_replace
    return said


def _fields(error: BaseException | None) -> list[str]:
    """From the check that failed, which a refusal keeps as its context."""
    if isinstance(error, ValidationError):
        return fields_at_fault(error)
    return _fields(error.__context__) if error else []
