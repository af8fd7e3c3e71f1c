"""A solved spot."""

from typing import Any

from ..display.json_values import json_fields
from ..display.report import Report, Reported
from ..files import PathLike, write_atomically
from ..game import MAX_MEMORY_GB
from ..prose.titles import title_with_options
from . import saved
from .bot import SolutionBot
from .lines import Step
from .node import Node
from .spot import read_memory_limit


class Solution(Reported):
    """A strategy for both seats of a spot. `node` gives any of its decisions."""

    def __init__(self, contents: saved.Contents) -> None:
        self._contents = contents

    @property
    def value(self) -> tuple[float, float]:
        """Each seat's mean gain in chips. They add up to the pot, or from the ante to 0."""
        return self._contents.value

    @property
    def exploitability(self) -> float:
        """The mean of what each seat could gain by a best response, as a share of the pot.

        A best response cannot change a locked node.
        """
        return self._contents.exploitability

    @property
    def iterations(self) -> int:
        """How many the solver ran."""
        return self._contents.iterations

    def node(self, *line: Step) -> Node:
        """The decision after some actions, with the cards that are turned between them."""
        return Node(self._contents, line)

    def bot(self, seed: int | None = None) -> SolutionBot:
        """A bot that plays it in either seat. It must be of a whole game, from the ante."""
        return SolutionBot(self._contents, seed)

    def save(self, path: PathLike) -> None:
        """Writes it to a file, which `Solution.load` reads."""
        with write_atomically(path) as file:
            saved.write(file, self._contents)

    @classmethod
    def load(cls, path: PathLike, *, max_memory_gb: float = MAX_MEMORY_GB) -> "Solution":
        """The solution in a file. One that needs more memory than the limit is refused."""
        return cls(saved.load(path, read_memory_limit(max_memory_gb)))

    def to_dict(self) -> dict[str, Any]:
        """Its attributes, ready for JSON."""
        return json_fields(self, "value", "exploitability", "iterations")

    def __repr__(self) -> str:
        values = ", ".join(f"{value:z.4g}" for value in self.value)
        return f"<Solution of {self._contents.spot.setup.game.id}: {values}; {_accuracy(self)}>"

    def _report(self) -> Report:
        return Report(title_with_options(self._contents.spot.setup.game), [summary(self)])


def summary(solution: Solution) -> str:
    """Its value and how near it is to an equilibrium, as a sentence."""
    spot = solution._contents.spot
    first, second = (f"{value:z,.{2 if spot.tree.pot >= 10 else 4}f}" for value in solution.value)
    start = "Counting the antes and blinds, seat" if spot.setup.pot is None else "Seat"
    return f"{start} 0 gains {first} and seat 1 gains {second}; {_accuracy(solution)}."


def _accuracy(solution: Solution) -> str:
    return f"exploitable by {100 * solution.exploitability:.2g}% of the pot"
