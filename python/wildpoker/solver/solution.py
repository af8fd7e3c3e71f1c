"""A solved spot."""

import dataclasses
from typing import Any

from .._core import SolverSolution
from ..display.report import Report, Reported
from ..files import PathLike, write_atomically
from ..prose.titles import title_with_options
from . import saved
from .bot import SolutionBot
from .lines import Step, follow
from .node import Node
from .spot import Spot, read_memory_limit


@dataclasses.dataclass(frozen=True, repr=False, eq=False)
class Solution(Reported):
    """A strategy for both seats of a spot. `node` gives any of its decisions.

    Attributes:
        value: Each seat's mean gain in chips. They add up to the pot, or from the ante to 0.
        exploitability: The mean of what each seat could gain by a best response, as a share of
            the pot. A best response cannot change a locked node.
        iterations: How many the solver ran.
    """

    value: tuple[float, float]
    exploitability: float
    iterations: int
    _spot: Spot
    _solved: SolverSolution

    def node(self, *line: Step) -> Node:
        """The decision after some actions, with the cards that are turned between them."""
        return Node(self._spot, self._solved, *follow(self._spot, line))

    def bot(self, seed: int | None = None) -> SolutionBot:
        """A bot that plays it in either seat. It must be of a whole game, from the ante."""
        return SolutionBot(self._saved(), seed)

    def save(self, path: PathLike) -> None:
        """Writes it to a file, which `Solution.load` reads."""
        with write_atomically(path) as file:
            saved.write(file, self._saved())

    @classmethod
    def load(cls, path: PathLike, *, max_memory_gb: float = 4) -> "Solution":
        """The solution in a file. One that needs more memory than the limit is refused."""
        return cls(*saved.load(path, read_memory_limit(max_memory_gb)))

    def to_dict(self) -> dict[str, Any]:
        """Its attributes, ready for JSON."""
        return {
            "value": list(self.value),
            "exploitability": self.exploitability,
            "iterations": self.iterations,
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._saved(),)

    def __repr__(self) -> str:
        values = ", ".join(f"{value:z.4g}" for value in self.value)
        return f"<Solution of {self._spot.setup.game.id}: {values}; {self._accuracy()}>"

    def _saved(self) -> saved.Contents:
        return saved.Contents(*vars(self).values())

    def _accuracy(self) -> str:
        return f"exploitable by {100 * self.exploitability:.2g}% of the pot"

    def _report(self) -> Report:
        title = title_with_options(self._spot.setup.game)
        return Report(title, [summary(self)])


def summary(solution: Solution) -> str:
    """Its value and how near it is to an equilibrium, as a sentence."""
    digits = 2 if solution._spot.tree.pot >= 10 else 4
    first, second = (f"{value:z,.{digits}f}" for value in solution.value)
    return f"Seat 0 gains {first} and seat 1 gains {second}; {solution._accuracy()}."


def _restored(contents: saved.Contents) -> Solution:
    return Solution(*contents)
