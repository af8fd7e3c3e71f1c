"""What all parts share: each field is checked against its annotation when the part is made."""

import types
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from ..checks import flag, one_line, one_of, whole_number, wrong_type
from ..errors import RulesError

MAX_TEXT = 400
MAX_ITEMS = 200

_UNIONS = (Union, types.UnionType)


@dataclass(frozen=True)
class Part:
    """A frozen value whose fields are checked, and put in one spelling so that it compares well.

    A field may be annotated with a `range` that holds it, or with a function that respells it.
    """

    def __post_init__(self) -> None:
        kind: type = type(self)
        for name, hint in field_hints(kind).items():
            # A default, which the class has too, is already in its one spelling.
            if (value := getattr(self, name)) is not getattr(kind, name, MISSING):
                object.__setattr__(self, name, checked(value, hint, name))


@cache
def field_hints(kind: type) -> dict[str, Any]:
    """The annotation of each field of a dataclass."""
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in fields(kind)}


def checked(value: Any, hint: Any, name: str) -> Any:
    """`value` as the annotation `hint` wants it; `name` stands for it in errors."""
    origin = get_origin(hint)
    arguments = get_args(hint) if origin else ()
    if origin is Annotated:
        rule = arguments[1]
        if isinstance(rule, range):
            return whole_number(value, name, rule[0], rule[-1], RulesError)
        return rule(value)
    if origin in _UNIONS:
        return None if value is None else checked(value, arguments[0], name)
    if origin is Literal:
        return one_of(value, name, arguments)
    if origin is tuple:
        return _items(value, arguments[0], name)
    if hint is bool:
        return flag(value, name)
    if hint is str:
        return one_line(value, name, MAX_TEXT)
    if not isinstance(value, hint):
        raise wrong_type(name, f"a {hint.__name__}", value)
    return value


def is_optional(hint: Any) -> bool:
    """Whether an annotation is `X | None`, the only union that parts leave unannotated."""
    return get_origin(hint) in _UNIONS


def _items(value: Any, hint: Any, name: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple | range):
        raise wrong_type(name, "a list", value)
    if value[MAX_ITEMS : MAX_ITEMS + 1]:
        raise RulesError(f"{name} may have at most {MAX_ITEMS} items")
    return tuple(checked(item, hint, f"an item of {name}") for item in value)
