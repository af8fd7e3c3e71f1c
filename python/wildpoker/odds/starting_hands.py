"""Which starting hands are worth playing: the equity of each class of them."""

import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ..cards import FIRST_JOKER, RANKS, UNKNOWN, card_text
from ..checks import whole_number
from ..decks import deck_mask
from ..display import charts
from ..display.json_values import json_fields
from ..display.report import Cards, Column, Report, Table, Tabular
from ..prose.titles import title_with_options
from ..seeds import read_seed
from ..showdown.deal_input import hand_text
from ..spec.game import GameSpec
from ..wilds.masks import has_single_cards
from .assumptions import assumptions
from .choices.draw_policies import DrawPolicies
from .hand_classes import ClassSampler, starting_hand_classes
from .odds_input import OddsInput
from .runner import MAX_SAMPLES, Runner, mean_share, standard_error

# By default the classes share so many deals, within these bounds for each.
_DEFAULT_DEALS = 40_000_000
_LEAST_SAMPLES, _MOST_SAMPLES = 100, 20_000
_MOST_IN_TEXT, _MOST_IN_HTML, _MOST_BARS = 200, 20, 25
_GROUPED = "Starting hands that keep the same cards are one class, which one of them stands for."


@dataclasses.dataclass(frozen=True)
class StartingHand:
    """One class of starting hands, whose suits the game cannot tell apart.

    Attributes:
        cards: One hand of the class, as `Variant.equity` takes it.
        count: How many hands the class has.
        equity: Its mean share of the pot against random hands.
        stderr: The standard error of `equity`.
    """

    cards: str
    count: int
    equity: float
    stderr: float


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class StartingHands(Tabular, Sequence[StartingHand]):
    """A `StartingHand` for each class, best first. `str()` and `to_frame()` give a table.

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
            return list(self._rows(index))
        index = range(len(self))[index]
        return next(self._rows(slice(index, index + 1)))

    def __iter__(self) -> Iterator[StartingHand]:
        return self._rows(slice(None))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StartingHands) and list(self) == list(other)

    def to_dict(self) -> dict[str, Any]:
        """The fields and the rows, as `starts`, ready for JSON."""
        return self._dict(None)

    def plot(self, ax: "charts.Axes | None" = None) -> "charts.Axes":
        """On matplotlib axes, the grid of 13 by 13 for two cards, or else bars of the best."""
        title = self._report().caption()
        faces = self._game.compiled.plan.starting_faces
        if len(faces) == 2:
            return charts.start_grid(ax, title, *self._grid(), has_an_up_card=len(set(faces)) == 2)
        labels = [row.cards for row in self[:_MOST_BARS]]
        margins = charts.STANDARD_ERRORS_FOR_95 * self._stderr
        return charts.start_bars(ax, title, labels, self._equity, margins, 1 / self.players)

    def __repr__(self) -> str:
        return f"<StartingHands of {self._game.id}: {self.players} players, {len(self):,} classes>"

    def _dict(self, most: int | None) -> dict[str, Any]:
        return json_fields(self) | {"starts": [vars(row) for row in self[:most]]}

    def _report(self) -> Report:
        game, n = self._game, len(self)
        hands = map(Cards, self._texts(self._codes), itertools.repeat(game.compiled.always_wild))
        columns = [
            Column("rank", (f"{rank:,}" for rank in range(1, n + 1))),
            Column("cards", hands, key="cards"),
            Column("count", self._counts.astype(np.int64), ",", key="count"),
            Column("equity", self._equity, ".2%", key="equity"),
            Column("std err", self._stderr, ".2%", key="stderr"),
            Column("top", np.cumsum(self._counts) / self._counts.sum(), ".2%"),
        ]
        size = f"{n:,} classes of starting hands, {self.samples:,} deals each"
        title = f"{title_with_options(game)}, {self.players} players: {size}"
        table = Table(columns, _MOST_IN_TEXT, _MOST_IN_HTML, n)
        return Report(title, [*self.assumptions, *self._draws.notes], [table])

    def _rows(self, some: slice) -> Iterator[StartingHand]:
        figures = (it[some].tolist() for it in (self._counts, self._equity, self._stderr))
        return map(StartingHand, self._texts(self._codes[some]), *figures)

    def _texts(self, codes: NDArray[np.uint8]) -> Iterator[str]:
        """Every hand has the same form, so that is worked out once."""
        faces = self._game.compiled.plan.starting_faces
        down, up = (bytes([UNKNOWN]) * faces.count(face) for face in "du")
        form = hand_text(self._game, down, up).replace(card_text(UNKNOWN), "{}")
        places = sorted(range(len(faces)), key=faces.__getitem__)
        columns = (map(card_text, codes[:, at].tobytes()) for at in places)
        return map(form.format, *columns)

    def _grid(self) -> tuple[NDArray[np.float64], dict[str, float]]:
        """A cell has the mean of its classes, of which there are several if suits differ."""
        sums, counts = np.zeros((2, len(RANKS), len(RANKS)))
        faces, with_jokers = self._game.compiled.plan.starting_faces, {}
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
        # Where suits cannot matter, one class serves for both sides of the diagonal. That takes
        # whole ranks: in a ragged deck, an empty cell is a hand that cannot be dealt.
        if not has_single_cards(deck_mask(self._game.compiled.deck_text)):
            sums, counts = (np.where(counts > 0, each, each.T) for each in (sums, counts))
        return sums / np.where(counts > 0, counts, np.nan), with_jokers


def starting_hands(
    given: OddsInput, samples: int | None, seed: int | None, runner: Runner
) -> StartingHands:
    """`Variant.starting_hands`."""
    game, players, draws = given.game, given.cards.deal.players, given.draws
    assumed = assumptions(given, given.unsolved_query())
    if game.compiled.plan.groups_starting_hands:
        assumed += (_GROUPED,)
    codes, counts = starting_hand_classes(game, False)
    if samples is None:
        samples = min(max(_DEFAULT_DEALS // len(counts), _LEAST_SAMPLES), _MOST_SAMPLES)
    name = f"samples for each of {len(counts):,} classes"
    samples = whole_number(samples, name, 1, MAX_SAMPLES // len(counts))
    units, squares = ClassSampler(game, draws, samples, read_seed(seed)).run(runner, object).T
    equity = np.array([mean_share(won, samples) for won in units])
    errors = [standard_error(*sums, samples) for sums in zip(units, squares, strict=True)]
    # Among many hands some win every sample by luck, which does not make them certain.
    stderr = np.maximum(errors, 1 / max(samples, 2))
    order = np.argsort(-equity, kind="stable")
    columns = codes[order], counts[order], equity[order], stderr[order]
    return StartingHands(players, samples, assumed, *columns, game, draws)
