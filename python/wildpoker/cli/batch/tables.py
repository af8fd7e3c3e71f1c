"""What a file of any format gives to be ranked, and what comes back."""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._core import read_cells
from ...cards import FLOP, count_groups
from .columns import ChosenColumns, Job

Faults: TypeAlias = dict[int, str]
"""What is wrong with some rows of a block, by index."""


class Cards(NamedTuple):
    """The codes of the rows that could be read: each player's hand in turn, and its board."""

    hands: NDArray[np.uint8]
    boards: NDArray[np.uint8]
    unread: Faults


class Block(Protocol):
    """Some rows of a file."""

    @property
    def numbers(self) -> Sequence[int]:
        """The line or row of each, for messages."""

    @property
    def faults(self) -> Faults: ...

    def column(self, at: int) -> Sequence[str]: ...

    def rows_by_cells(self, columns: list[int]) -> Mapping[tuple[str, ...], ArrayLike]:
        """The indices of the rows that have the same cells in some columns."""

    def cards(self, job: Job) -> Cards: ...

    def as_csv(self) -> Sequence[str]:
        """Each row's own cells, as they are to be written."""


class Table(Protocol):
    """A file whose columns have been chosen."""

    unit: str
    """What the numbers of its blocks count."""
    header: list[str]
    columns: ChosenColumns

    def blocks(self) -> Generator[Block, None, None]: ...

    def note_titles(self) -> None:
        """Says which lines above the table are left out."""

    def progress(self) -> tuple[int, int | None]:
        """How much has been read, and of how much."""

    def advice(self, number: int) -> str:
        """What else may help if this is a bad row."""


class Ranked(NamedTuple):
    """A row for each of a block's, with a column for each player. A bad row's are meaningless."""

    scores: NDArray[np.uint32]
    wilds_used: NDArray[np.uint8]
    errors: Faults


def read_cards(hands: list[list[str]], boards: list[str] | None, job: Job, faults: Faults) -> Cards:
    """Reads a column of texts for each player, or one for all. It adds to `faults`."""
    if job.board is not None:
        boards = [job.board] * len(hands[0])
    cards = Cards(
        *read_cells(hands, boards, job.players, job.jokers, job.rules._evaluator, job.use)
    )
    for at, message in cards.unread.items():
        faults.setdefault(at, message)
    for at, text in enumerate(boards if boards and cards.boards.shape[1] >= 2 * FLOP else ()):
        if count_groups(text, FLOP) > 1:
            faults.setdefault(at, "there are several boards: give each its own row")
    return cards
