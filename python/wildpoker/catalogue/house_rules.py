"""A game as plain data, for TOML or JSON: a base game with options, or a whole game."""

import dataclasses
import functools
import inspect
import re
from collections.abc import Mapping
from typing import Any, get_args, get_origin

from .. import parts
from ..checks import check_format, check_key, one_of, wrong_type
from ..errors import RulesError
from ..files import old_formats
from ..files.rules import Locate, blaming
from ..options import OPTIONS, apply, in_order, with_usual_names
from ..parts._base import RulePart, kind_name
from ..parts._part import MAX_TEXT, Part, checked, field_hints, is_optional
from ..parts.forms import FORMS
from ..parts.notation import short_form
from ..rankings import Ranking, ranking_table
from ..spec.game import Game, GameSpec
from ..text import quote
from .registry import built_in, changed_options

FORMAT = 3

_NAMING = ("id", "title")
_UNNAMED = "house-game"


def to_dict(game: GameSpec, whole: bool = False) -> dict[str, Any]:
    """A game as data for JSON or TOML. Unless `whole`, a built-in game is its base and options."""
    changes = None if whole else changed_options(game)
    if changes is None:
        return {"format": FORMAT, **_write_fields(game)}
    title = {} if game.title == built_in(game.id, GameSpec).title else {"title": game.title}
    options = {name: _write(value) for name, value in changes.items()}
    return {"format": FORMAT, "base": game.id, **title, **options}


def _write_fields(part: Part) -> dict[str, Any]:
    values = {field: getattr(part, field.name) for field in dataclasses.fields(part)}
    return {
        field.name: _write_flow(value) if field.name == "flow" else _write(value)
        for field, value in values.items()
        if value != field.default
    }


def _write(value: Any) -> Any:
    if isinstance(value, RulePart):
        return {"kind": kind_name(type(value)), **_write_fields(value)}
    if isinstance(value, Part):
        return _write_fields(value)
    if isinstance(value, Ranking):
        return ranking_table(value)
    if isinstance(value, tuple):
        return [_write(item) for item in value]
    return "none" if value is None else value


def _write_flow(steps: tuple[parts.Step, ...]) -> str | list[Any]:
    pieces: list[Any] = []
    for step in steps:
        word = short_form(step)
        last = pieces[-1] if pieces else None
        if word is None or not isinstance(last, str) or len(last) + len(word) >= MAX_TEXT:
            pieces.append(word or _write(step))
        else:
            pieces[-1] += word if {last[-1], word} <= {"d", "u"} else f" {word}"
    return pieces[0] if len(pieces) == 1 and isinstance(pieces[0], str) else pieces


def _anywhere(fault: Exception, key: str | None, item: int | None) -> RulesError:
    return RulesError._around(fault, "")


def from_dict(data: Any, kind: type[Game], locate: Locate = _anywhere) -> Game:
    """The game that `to_dict` wrote. Whatever is wrong with it is a `RulesError`."""
    with blaming(locate, "format"):
        given = _table(data, "a game")
        check_format(format := given.pop("format", FORMAT), FORMAT, "a game", RulesError)
    given = old_formats.house_rules(given, format)
    fields = _NAMING if "base" in given else tuple(field_hints(GameSpec))
    for key, value in given.items():
        with blaming(locate, key):
            _check_game_key(key, value, fields)
    values = {
        key: _read_game_field(key, given.pop(key), locate) for key in list(given) if key in fields
    }
    if "base" in given:
        if "id" in values:
            values.setdefault("title", "")
        with blaming(locate, "base"):
            game = dataclasses.replace(built_in(given.pop("base"), kind), **values)
    else:
        values = _with_form_and_id(values, given, locate)
        with blaming(locate, None):
            game = kind(**values)
    # `wild` may name jokers, which must be in the deck by then.
    for name in sorted(in_order(given), key="wild".__eq__):
        with blaming(locate, name):
            value = _read_field(GameSpec, name, given[name]) if name == "qualifier" else given[name]
            game = apply(game, {name: value}, given)
    if game.compiled.declares and old_formats.ignores_declare(format, game.pot):
        return apply(game, {"declare": "cards-speak"})
    return game


def _check_game_key(key: str, value: Any, fields: tuple[str, ...]) -> None:
    valid = ("format", "base", *fields, *OPTIONS)
    if key not in valid and key in field_hints(GameSpec):
        raise RulesError(f"the key {quote(key)} is for a whole new game, without base")
    if key not in valid and isinstance(value, Mapping):
        raise RulesError(f"unknown key {quote(key)}: options stand at the top, under no heading")
    check_key(key, valid)


def _read_game_field(key: str, value: Any, locate: Locate) -> Any:
    # Each table of a list is tried alone first, so that a fault is blamed on the right one.
    for index, item in enumerate(value if isinstance(value, list) else ()):
        if isinstance(item, Mapping):
            with blaming(locate, key, index):
                _read_field(GameSpec, key, [item])
    with blaming(locate, key):
        if key == "flow" and value in [form.name for form in FORMS]:
            raise RulesError(f'{value} is a form, not a flow: write form = "{value}"')
        return _read_field(GameSpec, key, value)


def _with_form_and_id(values: dict[str, Any], options: dict[str, Any], locate: Locate) -> Any:
    """A new game's fields. Without a flow, `form` names the usual one that it has."""
    if "flow" not in values:
        with blaming(locate, "form"):
            if "form" not in options:
                raise RulesError("a game needs a base, a flow or a form")
            forms = {form.name: form for form in FORMS}
            values = forms[one_of(options.pop("form"), "form", forms)]._fields() | values
    if "id" not in values:
        values["id"] = "-".join(re.findall(r"\w+", values.get("title", "").lower())) or _UNNAMED
    return values


def _table(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise wrong_type(name, "a table", value)
    return with_usual_names(value)


def _read_field(kind: type, name: str, value: Any) -> Any:
    hint = field_hints(kind)[name]
    if name == "flow":
        pieces = value if isinstance(value, list) else [value]
        value = parts.flow(
            *(p if isinstance(p, str) else _read_part(parts.Step, p) for p in pieces)
        )
    elif is_optional(hint) and isinstance(value, str) and value.strip().lower() == "none":
        value = None
    elif name == "settlement" and value is not None:
        value = _read_part(parts.MatchPot, value, "settlement")
    elif get_origin(hint) is tuple and isinstance(value, list):
        item = get_args(hint)[0]
        if isinstance(item, type) and issubclass(item, Part):
            value = [_read_part(item, table) for table in value]
    return checked(value, hint, name)


@functools.cache
def _kinds_of(family: type[Part]) -> dict[str, type]:
    classes = [each for name in parts.__all__ if isinstance(each := vars(parts)[name], type)]
    concrete = (it for it in classes if not inspect.isabstract(it))
    return {kind_name(it): it for it in concrete if issubclass(it, family)}


def _read_part(family: type[Part], table: Any, place: str = "") -> Any:
    kind: type = family
    place = place or kind_name(family).replace("-", " ")
    given = _table(table, f"a {place}")
    if issubclass(family, RulePart):
        kinds = _kinds_of(family)
        if "kind" not in given:
            raise RulesError(f"a {place} needs a kind: one of {', '.join(kinds)}")
        kind = kinds[one_of(given.pop("kind"), f"kind of {place}", kinds)]
        place = kind_name(kind)
    for key in given:
        check_key(key, tuple(field_hints(kind)), f" in {place}")
    for field in dataclasses.fields(kind):
        if field.default is dataclasses.MISSING and field.name not in given:
            raise RulesError(f"{place} needs the key {quote(field.name)}")
    return kind(**{key: _read_field(kind, key, value) for key, value in given.items()})
