"""The columns that are added to each row, and writing them as CSV."""

from operator import add

import numpy as np
from numpy.typing import NDArray

from ..._core import score_ranks
from ...rules import Rules
from ...scores import Category, categories
from .cells import csv_column
from .columns import Job
from .tables import Block, Ranked

_OF_A_HAND = ("category", "ranks", "wilds_used", "score")
# A result is one number, whose bytes are the category, the wild cards used and then the score.
_WILDS_AT, _SCORE_AT = 8, 16


def added_columns(job: Job) -> list[str]:
    names = list(_OF_A_HAND)
    if (players := job.players or 1) > 1:
        names = [*(f"{it}{n + 1}" for n in range(players) for it in _OF_A_HAND), "winner"]
    return names + ["error"] * job.keep_going


def winners(scores: NDArray[np.uint32]) -> tuple[list[str], NDArray[np.intp]]:
    """Texts with the numbers, from 1, of the best hands, and the index of each row's text.

    Nobody wins if no low qualifies.
    """
    players = range(scores.shape[1])
    wins = (scores == scores.max(axis=1, keepdims=True, initial=0)) & (scores > 0)
    masks, indices = np.unique(wins @ (1 << np.array(players, np.int64)), return_inverse=True)
    return [" ".join(str(n + 1) for n in players if it >> n & 1) for it in masks.tolist()], indices


class _Results(dict[int, str]):
    """The cells of one hand, by result. There are only thousands of them."""

    def __init__(self, rules: Rules, after: str) -> None:
        self._evaluator, self._after = rules._evaluator, after

    def of(self, scores: NDArray[np.uint32], wilds_used: NDArray[np.uint8]) -> list[str]:
        results = scores.astype(np.int64) << _SCORE_AT | wilds_used.astype(np.int64) << _WILDS_AT
        return list(map(self.__getitem__, (results | categories(scores)).tolist()))

    def __missing__(self, result: int) -> str:
        cells = ",,,0"
        if score := result >> _SCORE_AT:
            category, wilds_used = Category(result & 0xFF), result >> _WILDS_AT & 0xFF
            cells = f"{category.name},{score_ranks(score, self._evaluator)},{wilds_used},{score}"
        self[result] = text = f",{cells}{self._after}"
        return text


class CsvLines:
    """Makes the lines of the output."""

    def __init__(self, header: list[str], job: Job) -> None:
        self._added = added_columns(job)
        self.header = ",".join(csv_column([*header, *self._added])) + "\n"
        self._line_end = ",\n" if job.keep_going else "\n"
        self._results = _Results(job.rules, "" if (job.players or 1) > 1 else self._line_end)

    def of(self, block: Block, ranked: Ranked) -> str:
        endings = self._results.of(ranked.scores.ravel(), ranked.wilds_used.ravel())
        if (players := ranked.scores.shape[1]) > 1:
            texts, indices = winners(ranked.scores)
            cells = [f",{text}{self._line_end}" for text in texts]
            columns = [endings[player::players] for player in range(players)]
            columns.append(list(map(cells.__getitem__, indices.tolist())))
            endings = list(map("".join, zip(*columns, strict=True)))
        no_result = "," * len(self._added)
        for at, cell in zip(ranked.errors, csv_column(list(ranked.errors.values())), strict=True):
            endings[at] = f"{no_result}{cell}\n"
        return "".join(map(add, block.as_csv(), endings))
