"""Reading stored JSON, which may have been changed or written by a newer version."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

import msgspec

from ..checks import check_format, wrong_type
from ..errors import HistoryError
from ..text import did_you_mean, printable, quote

_Struct = TypeVar("_Struct", bound=msgspec.Struct)


def read_json(text: str, what: str, newest: int, limit: int) -> dict[str, Any]:
    """The object in at most `limit` characters. `what` names it, as in "a saved play"."""
    if not isinstance(text, str):
        raise wrong_type(what, "text", text)
    if len(text) > limit:
        raise HistoryError(f"{what} has at most {limit:,} characters")
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except RecursionError:
        raise HistoryError(f"{what} is not JSON that nests this deeply") from None
    except ValueError as error:
        raise HistoryError(f"{what} is not valid JSON: {error}") from error
    if not isinstance(data, dict):
        raise HistoryError(f"this is not {what}: it is not a JSON object")
    check_format(data.get("format"), newest, what, HistoryError)
    return data


def known_keys(value: object, name: str, valid: Collection[str]) -> dict[str, Any]:
    """`value`, which must be an object with no key but the `valid` ones."""
    if not isinstance(value, dict):
        raise wrong_type(name, "an object", value)
    for key in value:
        if key not in valid:
            raise HistoryError(f"{name} has an unknown key {quote(key)}{did_you_mean(key, valid)}")
    return value


def read_as(kind: type[_Struct], value: object, name: str) -> _Struct:
    """An object whose keys and their types are those of `kind`."""
    try:
        return msgspec.convert(known_keys(value, name, kind.__struct_encode_fields__), kind)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise HistoryError(f"{name}: {printable(str(error)[:200])}") from None
