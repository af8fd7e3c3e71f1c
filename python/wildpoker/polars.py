"""Ranking hands in a polars query. It needs the extra `polars`."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from .arrays import Errors
from .arrays.frames import as_rows
from .bulk import evaluate_many
from .checks import wrong_type
from .display.optional import require
from .errors import RulesError, WildPokerError
from .rankings import hand_size
from .rules import RuleFields, Rules, resolve_rules
from .text import quote

require("polars", "wildpoker.polars")

import polars as pl  # noqa: E402

__all__ = ["evaluate"]

_Columns: TypeAlias = str | pl.Expr | Sequence[str | pl.Expr]
_CALLED = {"cards": "hand", "board": "board", "wild_ranks": "wild rank"}


def evaluate(
    cards: _Columns,
    rules: Rules | None = None,
    *,
    board: _Columns | None = None,
    use: int | None = None,
    wild_ranks: str | pl.Expr | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
    **fields: Unpack[RuleFields],
) -> pl.Expr:
    """An expression named `score`: each row's `UInt32` score, or a null for a null hand.

    A text is the name of a column, so one board for every row is `pl.lit("Qs Js 9d")`. The other
    arguments are those of `wildpoker.evaluate_many`, and are checked at once.

    Args:
        cards: A column of hands, or several columns with a card in each.
        rules: How to rank them; by default high, with only jokers wild.
        board: A column of boards, or several columns with a card in each.
        use: Play exactly this many of each hand, and the rest of the five from its board.
        wild_ranks: A column with one more wild rank for each row.
        errors: With "raise", a bad row fails the query. With "coerce", it scores 0.
        threads: The most for each batch of rows; by default every core.
        **fields: Fields of `Rules`, which replace those of `rules`.
    """
    rules = resolve_rules(rules, fields)
    rank = functools.partial(evaluate_many, rules=rules, use=use, errors=errors, threads=threads)
    rank([])  # Checks the arguments now, and not when the query runs.
    if board is None and use is not None and use < hand_size(rules.ranking):
        raise RulesError(f"use={use} needs a board")
    given = {"board": board, "wild_ranks": wild_ranks}
    packed = [_packed(name, it) for name, it in given.items() if it is not None]
    rows = pl.struct(_packed("cards", cards), *packed)
    scores = functools.partial(_scores, rank)
    return rows.map_batches(scores, pl.UInt32, is_elementwise=True).alias("score")


def _packed(name: str, given: _Columns) -> pl.Expr:
    """Each item gets a struct of its own, since it may be several columns or share a name."""
    items = list(given) if isinstance(given, list | tuple) else [given]
    if not items:
        raise WildPokerError(f"{name} has no columns")
    for item in items:
        if not isinstance(item, str | pl.Expr):
            raise wrong_type(name, "the name of a column or an expression", item)
    return pl.struct(pl.struct(it).alias(str(at)) for at, it in enumerate(items)).alias(name)


def _fields(struct: pl.Series) -> list[pl.Series]:
    return struct.to_frame().unnest(struct.name).get_columns()


def _columns(packed: pl.Series) -> list[pl.Series]:
    if packed.dtype == pl.Struct:
        return [column for field in _fields(packed.alias("")) for column in _columns(field)]
    # A column with nothing in it has no type.
    return [packed.cast(pl.String) if packed.dtype == pl.Null else packed]


def _table(packed: pl.Series) -> pl.DataFrame:
    """With plain names, so that no column is taken for an index."""
    return pl.DataFrame({f"c{at}": column for at, column in enumerate(_columns(packed))})


def _scores(rank: Callable[..., NDArray[np.uint32]], rows: pl.Series) -> pl.Series:
    tables = {it.name: _table(it) for it in _fields(rows)}
    if any(column.null_count() == 0 for column in tables["cards"]):
        return pl.Series(_ranked(rank, tables))
    has_hand = tables["cards"].select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    scores = np.zeros(len(rows), np.uint32)
    dealt = {name: table.filter(has_hand) for name, table in tables.items()}
    scores[has_hand.to_numpy()] = _ranked(rank, dealt)
    return pl.select(pl.when(has_hand).then(pl.Series(scores))).to_series()


def _ranked(
    rank: Callable[..., NDArray[np.uint32]], tables: dict[str, pl.DataFrame]
) -> NDArray[np.uint32]:
    if tables["cards"].is_empty():
        return np.empty(0, np.uint32)
    try:
        return rank(**{name: as_rows(table) for name, table in tables.items()})
    except (WildPokerError, TypeError) as error:
        place, _, fault = str(error).partition(": ")
        if not (place.startswith("row ") and (number := place[4:]).isdecimal()):
            raise
        # The number counts from the start of a batch or a group, which the user never sees.
        cells = (f"{_CALLED[name]} {_shown(it.row(int(number)))}" for name, it in tables.items())
        raise type(error)(f"{', '.join(cells)}: {fault}") from None


def _shown(cells: tuple[Any, ...]) -> str:
    return quote(cells[0] if len(cells) == 1 else list(cells))
