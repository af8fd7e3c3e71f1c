"""Which starts are worth playing: the equity of each class of them."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from ..cards import FIRST_JOKER, RANKS
from ..checks import whole_number
from ..display import charts, frames, html
from ..prose.titles import title_with_options
from ..seeds import read_seed
from ..showdown.deal_input import hand_text
from ..spec.game import GameSpec
from ..text import table
from .choices.draw_policies import DrawLike, DrawPolicies, ways_words
from .hand_classes import ClassSampler, starting_hand_classes
from .odds_input import before_the_deal
from .runner import MAX_SAMPLES, Runner

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# By default the classes share so many deals, within these bounds for each.
_DEFAULT_DEALS = 40_000_000
_LEAST_SAMPLES, _MOST_SAMPLES = 100, 20_000
_MOST_PRINTED = 200
_HEAD = ("rank", "cards", "count", "equity", "std err", "top")


@dataclasses.dataclass(frozen=True)
class StartingHand:
    """One class of starts, whose suits the game cannot tell apart.

    Attributes:
        cards: One start of the class, as `Variant.equity` takes it.
        count: How many starts the class has.
        equity: Its mean share of the pot against random hands.
        stderr: The standard error of `equity`.
    """

    cards: str
    count: int
    equity: float
    stderr: float


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class StartingHands(Sequence[StartingHand]):
    """A `StartingHand` for each class, best first. `str()` gives a table of the best.

    Attributes:
        players: The number of players.
        samples: How many deals were sampled for each class.
        assumptions: What the players are taken to do, in short sentences.
    """

    players: int
    samples: int
    assumptions: tuple[str, ...]
    _codes: NDArray[np.uint8]
    _counts: NDArray[np.uint32]
    _equity: NDArray[np.float64]
    _stderr: NDArray[np.float64]
    _game: GameSpec
    _draws: DrawPolicies

    def __len__(self) -> int:
        return len(self._counts)

    @overload
    def __getitem__(self, index: int) -> StartingHand: ...
    @overload
    def __getitem__(self, index: slice) -> list[StartingHand]: ...
    def __getitem__(self, index: int | slice) -> StartingHand | list[StartingHand]:
        if isinstance(index, slice):
            return [self[at] for at in range(len(self))[index]]
        index = range(len(self))[index]
        cards, count = self._cards(self._codes[index].tobytes()), self._counts.item(index)
        return StartingHand(cards, count, self._equity.item(index), self._stderr.item(index))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StartingHands) and list(self) == list(other)

    def to_dict(self) -> dict[str, Any]:
        """The fields and the rows, as `starts`, ready for JSON."""
        return self._dict(None)

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each class, in a `DataFrame` of `"pandas"` or `"polars"`."""
        columns: dict[str, Any] = {
            "cards": [self._cards(codes.tobytes()) for codes in self._codes],
            "count": self._counts.astype(np.int64),
            "equity": self._equity.copy(),
            "stderr": self._stderr.copy(),
        }
        return frames.to_frame(columns, library)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """On matplotlib axes, the grid of 13 by 13 for two cards, or else bars of the best."""
        title = "\n".join(self._heading())
        faces = self._game.compiled.plan.start
        if len(faces) == 2:
            return charts.start_grid(ax, title, *self._grid(), has_an_up_card=len(set(faces)) == 2)
        labels = [row.cards for row in self[: charts.MOST_STARTS]]
        labels += [""] * (len(self) - len(labels))
        margins = charts.STANDARD_ERRORS_FOR_95 * self._stderr
        return charts.start_bars(ax, title, labels, self._equity, margins, 1 / self.players)

    def __str__(self) -> str:
        return self._text(_MOST_PRINTED)

    def __repr__(self) -> str:
        return f"<StartingHands of {self._game.id}: {self.players} players, {len(self):,} classes>"

    def _repr_html_(self) -> str:
        heading, *notes = self._heading()
        rows = (
            (rank, html.listed(cards, self._game.compiled.always_wild), *figures)
            for rank, cards, *figures in self._rows(len(self))
        )
        return html.table(heading, notes, _HEAD, rows, n_left=2, n_rows=len(self))

    def _dict(self, most: int | None) -> dict[str, Any]:
        rows = [vars(row) for row in self[:most]]
        fields = {"players": self.players, "samples": self.samples}
        return fields | {"assumptions": list(self.assumptions), "starts": rows}

    def _text(self, most: int) -> str:
        more = [f"... and {len(self) - most:,} more"] if len(self) > most else []
        return "\n".join([*self._heading(), *table([_HEAD, *self._rows(most)], 2), *more])

    def _heading(self) -> list[str]:
        game, classes = self._game, f"{len(self):,} classes of starts, {self.samples:,} deals each"
        heading = f"{title_with_options(game)}, {self.players} players: {classes}"
        return [heading, *self.assumptions, *ways_words(self._draws)]

    def _rows(self, most: int) -> Iterator[tuple[str, ...]]:
        tops = np.cumsum(self._counts[:most]) / self._counts.sum()
        for rank, (row, top) in enumerate(zip(self, tops, strict=False), 1):
            figures = (f"{figure:.2%}" for figure in (row.equity, row.stderr, top))
            yield f"{rank:,}", row.cards, f"{row.count:,}", *figures

    def _cards(self, codes: bytes) -> str:
        faces = list(zip(codes, self._game.compiled.plan.start, strict=True))
        down, up = (bytes(code for code, face in faces if face == wanted) for wanted in "du")
        return hand_text(self._game, down, up)

    def _grid(self) -> tuple[NDArray[np.float64], dict[str, float]]:
        """A cell has the mean of its classes, of which there are several if suits differ."""
        sums, counts = np.zeros((2, len(RANKS), len(RANKS)))
        faces, with_jokers = self._game.compiled.plan.start, {}
        for (one, other), row in zip(self._codes.tolist(), self, strict=True):
            if max(one, other) >= FIRST_JOKER:
                with_jokers[row.cards] = row.equity
                continue
            first, second = (len(RANKS) - 1 - code // 4 for code in (one, other))
            # Cards of one face come from the highest, and suited ones go above the diagonal.
            is_in_order = one % 4 == other % 4 if faces[0] == faces[1] else faces[0] == "d"
            cell = (first, second) if is_in_order else (second, first)
            sums[cell] += row.count * row.equity
            counts[cell] += row.count
        # Where suits cannot matter, one class serves for both sides of the diagonal.
        sums, counts = (np.where(counts > 0, each, each.T) for each in (sums, counts))
        return sums / counts, with_jokers


def starting_hands(
    game: GameSpec,
    players: int,
    draw: DrawLike,
    draws_left: int | None,
    samples: int | None,
    seed: int | None,
    runner: Runner,
) -> StartingHands:
    """`Variant.starting_hands`."""
    players = whole_number(players, "players")
    given = before_the_deal(game, players, draw, draws_left)
    draws, assumptions = given.draws, given.assumptions(given.unsolved_query())
    if game.compiled.plan.groups_starts:
        assumptions += (
            "Starts that keep the same cards are one class, which one of them stands for.",
        )
    codes, counts = starting_hand_classes(game, False)
    if samples is None:
        samples = min(max(_DEFAULT_DEALS // len(counts), _LEAST_SAMPLES), _MOST_SAMPLES)
    name = f"samples for each of {len(counts):,} classes"
    samples = whole_number(samples, name, 1, MAX_SAMPLES // len(counts))
    equity, stderr = ClassSampler(game, draws, samples, read_seed(seed)).run(runner)
    order = np.argsort(-equity, kind="stable")
    columns = codes[order], counts[order], equity[order], stderr[order]
    return StartingHands(players, samples, assumptions, *columns, game, draws)
