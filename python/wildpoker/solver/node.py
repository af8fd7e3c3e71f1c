"""One decision of a solution."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..cards import FIRST_JOKER, RANKS, card_text, cards_text
from ..display import frames
from ..display.report import Cards, Column, Report, Table, Tabular, Text
from ..engine.actions import Action
from ..forks import cached_property
from ..prose.titles import title_with_options
from ..showdown.boards import named_boards
from .kinds import Kinds, kinds_of
from .lines import Step, follow
from .saved import Contents

if TYPE_CHECKING:
    from ..display.charts import Axes

_LEAST_SHOWN = 0.0005
"""A kind of hand that is rarer would be shown as 0.0%."""
_LEAST_RELIABLE = 0.005
"""A rarer line adds so little to the exploitability that it may be played badly."""


class Group(NamedTuple):
    """Some hands: their share of the range, how often they take each action, and their value."""

    name: str
    weight: float
    strategy: list[float]
    value: float


class Node(Tabular):
    """A decision in a solved spot, with a row for each hand that the seat can hold.

    `str()` gives it by kinds of hand, and `to_frame()` a row for each hand.

    Attributes:
        seat: Who is to act.
        actions: Those that the tree has here.
        line: The actions and the cards that lead here, as text.
        pot: The chips in the middle, with this round's bets.
        to_call: What a call costs.
    """

    def __init__(self, contents: Contents, steps: Sequence[Step]) -> None:
        line, decision = follow(contents.spot, steps)
        self._contents, self._spot, self._line = contents, contents.spot, line
        self._bank = decision.asked.round.bank
        self.seat: int = decision.asked.seat
        self.actions: tuple[Action, ...] = decision.actions
        self.line: tuple[str, ...] = line.words
        self.pot: int = self._bank.pot
        self.to_call: int = decision.asked.to_call

    @cached_property
    def hands(self) -> NDArray[np.uint8]:
        """The `(n, k)` codes of the seat's down cards, with the highest card first."""
        return self._spot.hands(self.seat, self._line.turned)

    @property
    def frequency(self) -> float:
        """How often the seats take the actions of the line, given its cards."""
        return min(float(self._chances.sum()), 1.0)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """The `(n,)` chance that the seat holds each hand, given the line and card removal.

        They add up to 1, or are all 0 if the line cannot happen.
        """
        return np.divide(self._chances, self._chances.sum() or 1, dtype=np.float64)

    @cached_property
    def strategy(self) -> NDArray[np.float64]:
        """The `(n, actions)` chance that each hand takes each action."""
        return self._contents.solved.strategy(self._line.steps).reshape(-1, len(self.actions))

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """The `(n, actions)` mean gain in chips from here on, so that a fold is worth 0.

        A hand that the opponent cannot face here has 0 for every action.
        """
        spot = self._spot
        gains = self._contents.solved.values(self._line.steps, spot.threads)
        paid = spot.setup.stack - self._bank.stacks[self.seat]
        values = np.nan_to_num(spot.tree.in_chips(gains) + paid).reshape(-1, len(self.actions))
        # It is so already, but for rounding.
        values[:, [action.kind == "fold" for action in self.actions]] = 0
        return values

    def to_frame(self, library: str = "pandas") -> Any:
        """Each hand with its kind and weight, its chance of each action, and each one's value."""
        names = list(map(str, self.actions))
        columns = {
            "hand": frames.cards_column(self.hands),
            "kind": np.array(self._kinds.names, object)[self._kinds.of_hands],
            "weight": self.weights.copy(),
            **dict(zip(names, self.strategy.T.copy(), strict=True)),
            **{
                f"value of {it}": values
                for it, values in zip(names, self.values.T.copy(), strict=True)
            },
        }
        return frames.to_frame(columns, library)

    def to_dict(self) -> dict[str, Any]:
        """Its attributes and its kinds of hand, ready for JSON. Hands and actions are text."""
        return {
            "seat": self.seat,
            "line": list(self.line),
            "frequency": self.frequency,
            "pot": self.pot,
            "to_call": self.to_call,
            "actions": list(map(str, self.actions)),
            "kinds": [kind._asdict() for kind in self._groups(*self._kinds)],
            "hands": frames.cards_column(self.hands).tolist(),
            "weights": self.weights.tolist(),
            "strategy": self.strategy.tolist(),
            "values": self.values.tolist(),
        }

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A chart coloured by action: the 13 by 13 grid for two cards, or else kinds of hand."""
        from ..display import strategy_charts

        title, actions = self._heading().caption(), list(map(str, self.actions))
        if self.hands.shape[1] != 2:
            kinds = {it.name: (it.weight, it.strategy) for it in self._shown_kinds()}
            return strategy_charts.strategy_bars(ax, title, actions, kinds)
        names, of_hands = np.unique([_cell(*it) for it in self.hands.tolist()], return_inverse=True)
        sizes = np.bincount(of_hands)
        cells = {
            it.name: (it.weight / size, it.strategy)
            for it, size in zip(self._groups(names.tolist(), of_hands), sizes, strict=True)
        }
        return strategy_charts.strategy_grid(ax, title, actions, cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self._contents, self.line)

    def __repr__(self) -> str:
        actions = ", ".join(map(str, self.actions))
        return f"<Node {self._line}: seat {self.seat} may {actions}; {len(self.hands):,} hands>"

    @cached_property
    def _chances(self) -> NDArray[np.float64]:
        return self._contents.solved.chances_of_hands(self._line.steps)

    @cached_property
    def _kinds(self) -> Kinds:
        return kinds_of(self._spot, self.seat, self._line.turned, self.weights)

    def _groups(self, names: Sequence[str], of_hands: NDArray[np.intp]) -> list[Group]:
        """The hands of a group that is never here count alike."""
        weights = np.bincount(of_hands, self.weights, len(names))
        counted = np.where(weights[of_hands] > 0, self.weights, 1)
        counted /= np.bincount(of_hands, counted)[of_hands]
        value = (self.strategy * self.values).sum(axis=1)
        means = [
            np.bincount(of_hands, counted * it, len(names)) for it in (*self.strategy.T, value)
        ]
        rows = zip(names, weights.tolist(), np.transpose(means).tolist(), strict=True)
        return [Group(name, weight, row[:-1], row[-1]) for name, weight, row in rows]

    def _shown_kinds(self) -> list[Group]:
        kinds = self._groups(*self._kinds)
        return [kind for kind in kinds if kind.weight >= _LEAST_SHOWN] or kinds

    def _heading(self) -> Report:
        deal, setup = self._spot.deal, self._spot.setup
        named = *named_boards(setup.game, deal.board + self._line.turned), ("Dead", setup.dead)
        notes: list[Text] = [[f"{name}: ", Cards(cards_text(it))] for name, it in named if it]
        for seat in range(2):
            if deal.up(seat):
                notes.append([f"Seat {seat} shows ", Cards(cards_text(deal.up(seat)))])
        to_call = f", and {self.to_call:,} to call" * (self.to_call > 0)
        notes.append(f"Seat {self.seat} to act {self._line}, with {self.pot:,} in the pot{to_call}")
        if self.line:
            notes.append(_how_often(self.frequency))
        return Report(f"{title_with_options(setup.game)}, {setup.stakes.limit} limit", notes)

    def _report(self) -> Report:
        groups = self._shown_kinds() + self._groups(["all"], np.zeros(len(self.hands), np.intp))
        names, weights, strategy, values = zip(*groups, strict=True)
        by_action = zip(self.actions, zip(*strategy, strict=True), strict=True)
        columns = [
            Column("hand", names),
            Column("of range", weights, ".1%"),
            *(Column(str(action), chances, ".0%") for action, chances in by_action),
            Column("value", values, "z,.2f" if self.pot < 100 else "z,.1f"),
        ]
        return self._heading()._replace(body=[Table(columns)])


def _how_often(frequency: float) -> str:
    if frequency >= _LEAST_RELIABLE:
        return f"This line is played {frequency:.1%} of the time"
    how_often = "almost never" if frequency else "never"
    return f"This line is {how_often} played, so do not rely on the strategy here"


def _cell(high: int, low: int) -> str:
    """The name of a hand's place in the grid, such as `AKs`, or `XA` for a joker and an ace."""
    if high < FIRST_JOKER:
        suits = "" if high // 4 == low // 4 else "s" if high % 4 == low % 4 else "o"
        return RANKS[high // 4] + RANKS[low // 4] + suits
    return "X" + card_text(low)[0]
