"""Finding routes and commands, so that adding one takes only its own module."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

T = TypeVar("T")


def defined_in(package: str, kind: type[T]) -> Iterator[T]:
    for module in iter_modules(import_module(package).__path__):
        members = vars(import_module(f"{package}.{module.name}")).values()
        yield from (member for member in members if isinstance(member, kind))
