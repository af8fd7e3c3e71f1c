"""Typed columns as the text that a CSV file would have, so that one set of rules reads both."""

import contextlib
import re
from collections.abc import Collection, Iterable
from typing import Any, cast

import msgspec
import polars as pl

from ....cards import DECK, NO_CARD
from .. import headings

_CODES = {float(card): str(card) for card in DECK} | {float(NO_CARD): ""}
# With the names that polars and pandas give to the columns of an array.
_ONE_OF_SEVERAL = re.compile(r"(column_?)?\d+|.*(card|(?<![a-z])c|board|flop)[\W_]*\d", re.I)
_HIGHEST_RANK = 14
_NO_CODE = "#"
_TEXT = (pl.String, pl.Categorical, pl.Enum, pl.Null)


def _is_list(kind: object) -> bool:
    """Whether it is a list of plain values."""
    return isinstance(kind, pl.List | pl.Array) and not kind.inner.is_nested()


def _item_type(column: pl.Series) -> pl.DataType:
    kind: Any = column.dtype
    return cast(pl.DataType, kind.inner if _is_list(kind) else kind)


def may_hold_text(column: pl.Series) -> bool:
    kind = _item_type(column)
    return not (kind.is_numeric() or kind.is_temporal() or kind in (pl.Boolean, pl.Null))


def written(column: pl.Series) -> pl.Series:
    """The cells for a CSV file. A null is empty, and lists and records are JSON."""
    if not column.dtype.is_nested():
        # polars has no text for durations, or for every string of bytes.
        with contextlib.suppress(pl.exceptions.PolarsError):
            return column.cast(pl.String).fill_null("")
    elif _item_type(column) == pl.String or _item_type(column).is_integer():
        records = column.alias("_").to_frame().to_struct().struct.json_encode()
        return records.str.slice(len('{"_":')).str.head(-1).replace("null", "")
    return pl.Series(list(map(_written_cell, column.to_list())), dtype=pl.String)


def _written_cell(value: object) -> str:
    if isinstance(value, bytes):
        with contextlib.suppress(UnicodeDecodeError):
            return value.decode()
        return f"0x{value.hex()}"
    if isinstance(value, list | dict):
        return msgspec.json.encode(value).decode()
    return "" if value is None else str(msgspec.to_builtins(value))


def readable(column: pl.Series, is_codes: bool) -> pl.Series:
    """The cells for the parser of cards. A list or a struct is its items, joined."""
    if column.dtype.is_temporal():
        return written(column.to_physical())  # polars cannot write every date, such as infinity.
    if isinstance(column.dtype, pl.Struct) and {it.dtype for it in column.dtype.fields} == {
        pl.String()
    }:
        fields = [it.alias("") for it in column.struct.unnest()]
        return joined(fields, [False] * len(fields))
    if not _is_list(column.dtype):
        return pl.select(_card(pl.lit(column))).to_series() if is_codes else written(column)
    if not (is_codes or _item_type(column) in _TEXT):
        return written(column)
    lists = column.arr.to_list() if isinstance(column.dtype, pl.Array) else column
    texts = lists.list.eval(_card(pl.element())) if is_codes else lists.cast(pl.List(pl.String))
    return texts.list.join(" ").fill_null("")


def _card(code: pl.Expr) -> pl.Expr:
    # pandas makes floats of a column that has gaps.
    number = code.cast(pl.Float64).fill_nan(None).fill_null(NO_CARD)
    card = number.replace_strict(_CODES, default=None, return_dtype=pl.String)
    return card.fill_null(_NO_CODE + code.cast(pl.String))


def joined(columns: list[pl.Series], are_codes: list[bool]) -> pl.Series:
    """One `readable` text from several columns."""
    texts = list(map(readable, columns, are_codes))
    if len(texts) == 1:
        return texts[0]
    return pl.select(pl.concat_str(map(pl.lit, texts), separator=" ")).to_series()


def parsable(columns: list[pl.Series], are_codes: list[bool]) -> pl.DataFrame:
    """The same cards as `joined`, left as they are if `parse_many` reads them so."""
    kinds = list(map(_item_type, columns))
    is_integers = all(are_codes) and all(kind.is_integer() for kind in kinds)
    if is_integers and not any(_is_list(it.dtype) for it in columns):
        return _table(it.fill_null(NO_CARD) for it in columns)
    if len(columns) > 1 and all(map(_is_one_card_each, columns)):
        return _table(columns)
    if len(columns) == 1 and (is_integers or kinds == [pl.String]):
        return columns[0].to_frame()
    return joined(columns, are_codes).to_frame()


def _is_one_card_each(column: pl.Series) -> bool:
    return column.dtype == pl.String and column.str.len_bytes().eq_missing(len("As")).all()


def _table(columns: Iterable[pl.Series]) -> pl.DataFrame:
    return pl.DataFrame({f"c{at}": column for at, column in enumerate(columns)})


def code_fault(text: str) -> str | None:
    """What is wrong with a `readable` text, if it has a number that is no code."""
    if found := re.search(rf"{_NO_CODE}(\S+)", text):
        return f"{found[1]} is not a card's code (0 to {len(DECK) - 1}, or {NO_CARD} for no card)"
    return None


def columns_of_codes(names: list[str], top: list[pl.Series], named: Collection[int]) -> set[int]:
    """The places of the columns whose numbers are cards. A flag has `named` some as cards."""
    numbers = {at: it for at, it in enumerate(top) if _item_type(it).is_numeric()}
    lists = {
        at
        for at, it in numbers.items()
        if _is_list(it.dtype) and (_item_type(it) == pl.UInt8 or headings.names_cards(names[at]))
    }
    plain = {at: it for at, it in numbers.items() if not _is_list(it.dtype)}
    series = {at: it for at, it in plain.items() if _ONE_OF_SEVERAL.fullmatch(names[at])}
    if any(headings.STREET.fullmatch(names[at]) for at in [*series, *lists]):
        series |= {at: it for at, it in plain.items() if headings.STREET.fullmatch(names[at])}
    series = {at: it for at, it in series.items() if not code_fault(" ".join(readable(it, True)))}
    # Data sets such as UCI's have each card's rank in a column of this kind.
    are_codes = any(it.dtype == pl.UInt8 or (it > _HIGHEST_RANK).any() for it in series.values())
    return lists.union(series if are_codes and len(series) > 1 else (), numbers.keys() & named)
