"""A result described once, and shown from that as text, HTML or a data frame.

>>> shares = Column("share", [0.25, 0.75], ".0%", key="share")
>>> print(Report("Pot", body=[Table([Column("seat", ["Ann", "Bob"]), shares])]).text())
Pot
seat  share
Ann     25%
Bob     75%
"""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import frames, html


class Cards(NamedTuple):
    """Text whose cards are drawn in HTML, with a star on those in the mask `wild`."""

    text: str
    wild: int = 0

    def __str__(self) -> str:
        return self.text


Text: TypeAlias = "str | Cards | list[Text]"
"""A line or a cell. The items of a list are written one after another."""


def cards_or_nothing(cards: Iterable[object]) -> str:
    """The cards that are kept or thrown away."""
    return " ".join(map(str, cards)) or "nothing"


def joined(items: Iterable[Text], between: str) -> Text:
    return [piece for item in items for piece in (between, item)][1:]


def plain(text: Text) -> str:
    return "".join(map(plain, text)) if isinstance(text, list) else str(text)


def _markup(text: Text) -> str:
    if isinstance(text, list):
        return html.join(map(_markup, text))
    return html.with_cards(*text) if isinstance(text, Cards) else text


class Column(NamedTuple):
    """One column of a table. Its `values` are read once, and only as far as they are shown.

    Attributes:
        heading: With `None`, the column is only in the data frame.
        values: `Text`, or raw values such as numbers.
        format: A format specification for figures, which are right-aligned; `">"` for text.
        key: Its name in the data frame. With `None`, it is left out of that.
    """

    heading: str | None
    values: Iterable[Any]
    format: str = ""
    key: str | None = None

    def cells(self, most: int | None) -> list[Text]:
        """Its heading, and then its first values."""
        values = itertools.islice(self.values, most)
        return [self.heading or "", *[_cell(value, self.format) for value in values]]


def frame_only(columns: Mapping[str, Iterable[Any]]) -> list[Column]:
    return [Column(None, values, key=key) for key, values in columns.items()]


class Table(NamedTuple):
    """Columns of one length, and the most rows to show of them in text and in HTML.

    A table that may be long gives its `n_rows`, and then its text says how many it left out.
    """

    columns: Sequence[Column]
    most_in_text: int | None = None
    most_in_html: int | None = None
    n_rows: int | None = None

    @property
    def shown(self) -> list[Column]:
        return [column for column in self.columns if column.heading is not None]

    def rows(self, most: int | None = None) -> Iterator[tuple[Text, ...]]:
        """The headings, and then the cells of each of the first rows."""
        return zip(*(column.cells(most) for column in self.shown), strict=True)

    def lines(self, most: int | None = None) -> Iterator[str]:
        padded = []
        for column in self.shown:
            texts = list(map(plain, column.cells(most or self.most_in_text)))
            align, width = str.rjust if column.format else str.ljust, max(map(len, texts))
            padded.append([align(text, width) for text in texts])
        for row in zip(*padded, strict=True):
            yield "  ".join(row).rstrip()
        if self.n_rows and (n_more := self.n_rows - len(padded[0][1:])):
            yield f"... and {n_more:,} more"

    def markup(self) -> str:
        most = self.most_in_html
        # Without `n_rows`, the rows that are left out are read too, to count them.
        rows = list(self.rows(most if self.n_rows else None))
        head, *body = (list(map(_markup, row)) for row in rows[: most and 1 + most])
        grid = html.table(head, body, ["right" if it.format else "left" for it in self.shown])
        n_more = (self.n_rows or len(rows[1:])) - len(body)
        more = f"… and {n_more:,} more row{'s' * (n_more > 1)}"
        return html.lines([grid, more]) if n_more else grid


def _cell(value: Any, spec: str) -> Text:
    return value if not spec and isinstance(value, (str, Cards, list)) else format(value, spec)


class Report(NamedTuple):
    """A title, the notes below it, and then tables and lines. HTML omits empty lines."""

    title: str
    notes: Sequence[Text] = ()
    body: Sequence["Table | Text"] = ()

    def caption(self) -> str:
        """The title and the notes, as the text and a chart begin."""
        return "\n".join([self.title, *map(plain, self.notes)])

    def text(self, most: int | None = None) -> str:
        """With the first `most` rows of each table, if that is given."""
        lines = [self.caption()]
        for item in self.body:
            if not isinstance(item, Table):
                lines.append(plain(item))
            elif item.shown:
                lines += item.lines(most)
        return "\n".join(lines)

    def html(self) -> str:
        shown = (it for it in (*self.notes, *self.body) if not isinstance(it, Table) or it.shown)
        items = (it.markup() if isinstance(it, Table) else _markup(it) for it in shown)
        return html.block(self.title, items)

    def frame(self, library: str) -> Any:
        """Every column that has a key. `Cards` become their text."""
        columns = (it for table in self.body if isinstance(table, Table) for it in table.columns)
        return frames.to_frame({it.key: _raw(it.values) for it in columns if it.key}, library)


def _raw(values: Iterable[Any]) -> Any:
    if isinstance(values, np.ndarray):
        return values.copy()
    return [value.text if isinstance(value, Cards) else value for value in values]


class Reported:
    """A result that describes itself, and so has a text and a view in a notebook."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __str__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


class Tabular(Reported):
    """A result that is a data frame too."""

    def to_frame(self, library: str = "pandas") -> Any:
        """Its rows, in a `DataFrame` of `"pandas"` or `"polars"`."""
        return self._report().frame(library)
