"""Reading a stored event. Its shape is checked, but not today's limits on what may be sent."""

from functools import cache, lru_cache, partial
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter, with_config
from pydantic_core import from_json
from typing_extensions import TypedDict

from ledger.events import KINDS, Event, format_1
from ledger.events.stamp import UNSTAMPED, Stamp

Model = TypeVar("Model", bound=BaseModel)


# Cached, because antes, checks and unseen cards are stored as the same text again and again.
@lru_cache(maxsize=8192)
def load_event(body: str, version: int) -> tuple[Event, Stamp]:
    """Raises ValueError if it is not an event."""
    data = from_json(body)
    try:
        stamp = data.pop("stamp", None)
        event = _event(format_1.upcast(data) if version == 1 else data)
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"not an event: {error!r}") from None
    return event, _built(Stamp, stamp) if stamp else UNSTAMPED


def _event(data: dict[str, Any]) -> Event:
    return _built(KINDS[data["type"]], data)


def _built(kind: type[Model], data: Any) -> Model:
    shape, required = _shape(kind)
    fields = shape.validator.validate_python(data)
    if not fields.keys() >= required:
        raise ValueError(f"{kind.__name__} lacks {sorted(required - fields.keys())}")
    return kind.as_stored(fields) if issubclass(kind, Event) else kind.model_construct(**fields)


@cache
def _shape(kind: type[BaseModel]) -> tuple[TypeAdapter[dict[str, Any]], frozenset[str]]:
    """A model's fields by their bare types, which leaves every limit behind."""
    hints = get_type_hints(kind)
    bare = {name: _bare(hints[name]) for name in kind.model_fields}
    fields: Any = TypedDict(kind.__name__, bare, total=False)  # type: ignore[misc]
    required = frozenset(name for name, field in kind.model_fields.items() if field.is_required())
    closed: Any = with_config(ConfigDict(extra="forbid"))(fields)
    return TypeAdapter(closed), required


def _bare(hint: Any) -> Any:
    models = [m for m in get_args(hint) if isinstance(m, type) and issubclass(m, BaseModel)]
    if not models:
        return hint
    load = _event if len(models) > 1 else partial(_built, models[0])
    one: Any = Annotated[dict[str, Any], AfterValidator(load)]
    return tuple[one, ...] if get_origin(hint) is tuple else one
