"""The result of a match."""

import dataclasses
import math
from typing import Any

from ..display import frames, html
from ..engine.config import HandConfig
from ..prose.titles import title_with_options
from ..text import counted_in_digits, listing, table


@dataclasses.dataclass(frozen=True, repr=False)
class Match:
    """What each bot of a match won, in the order in which they were given. `str()` gives a table.

    Attributes:
        names: A bot's `name` if it has one, or else that of its function or its class.
        mean: The big bets won a hand.
        stderr: The standard error of `mean`, from the spread between deals; `inf` after only one.
        n_hands: How many hands were played.
        n_deals: How many deals that was, each played once in each rotation of the seats.
        seed: The seed that deals the same cards again, which is a random one if none was given.
    """

    names: tuple[str, ...]
    mean: tuple[float, ...]
    stderr: tuple[float, ...]
    n_hands: int
    n_deals: int
    seed: int
    _config: HandConfig = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON, which has `None` for `inf`."""
        return {
            "names": list(self.names),
            "mean": list(self.mean),
            "stderr": [error if math.isfinite(error) else None for error in self.stderr],
            "n_hands": self.n_hands,
            "n_deals": self.n_deals,
            "seed": self.seed,
        }

    def to_frame(self, library: str = "pandas") -> Any:
        """A row for each bot, in a `DataFrame` of `"pandas"` or `"polars"`."""
        columns = {"bot": range(len(self.names)), "name": self.names}
        figures = {"mean": self.mean, "stderr": self.stderr}
        return frames.to_frame({key: list(it) for key, it in (columns | figures).items()}, library)

    def __str__(self) -> str:
        return "\n".join([self._heading(), self._conditions(), *table(self._rows(), 2)])

    def __repr__(self) -> str:
        means = ", ".join(f"{mean:+.3f}" for mean in self.mean)
        return f"<Match of {self._config.variant.id}: {means}; {self._size()}>"

    def _repr_html_(self) -> str:
        head, *rows = self._rows()
        return html.table(self._heading(), [self._conditions()], head, rows, n_left=2)

    def _size(self) -> str:
        return f"{self.n_hands:,} hands from {counted_in_digits(self.n_deals, 'deal')}"

    def _heading(self) -> str:
        return f"{title_with_options(self._config.variant)}: {self._size()}"

    def _conditions(self) -> str:
        stakes, stacks = self._config.stakes, self._config.stacks
        sizes = listing(f"{stack:,}" for stack in (stacks if len(set(stacks)) > 1 else stacks[:1]))
        limit = f"{stakes.limit} limit".capitalize()
        return f"{limit}, a big bet of {stakes.big_bet:,}, stacks of {sizes}"

    def _rows(self) -> list[list[str]]:
        bots = enumerate(zip(self.names, self.mean, self.stderr, strict=True))
        rows = [[str(at), name, f"{mean:+.3f}", f"{error:.3f}"] for at, (name, mean, error) in bots]
        return [["bot", "name", "big bets a hand", "std err"], *rows]
