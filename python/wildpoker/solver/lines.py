"""Lines of play: the actions and the board cards that lead to a node."""

import contextlib
import itertools
import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

from .._core import read_cards
from ..cards import CardsLike, cards_text, count_cards
from ..engine.actions import Action, is_all_in
from ..errors import DealError, IllegalActionError, WildPokerError
from ..text import counted, listing, quote
from .spot import Spot
from .tree import Tree, TreeDecision

Step: TypeAlias = Action | CardsLike
"""An action or its text, or board cards."""

_MOST_STEPS = 1000


class Line(NamedTuple):
    """A line that is in the tree.

    Attributes:
        steps: The index of each action, and the cards of each street.
        words: The same as text.
        turned: Its cards.
        node: The index of the node to which it leads.
    """

    steps: tuple[int | bytes, ...]
    words: tuple[str, ...]
    turned: bytes
    node: int

    def __str__(self) -> str:
        return f"after {', '.join(self.words)}" if self.words else "at the start"


def split_steps(steps: Iterable[Any]) -> list[Any]:
    """Each action or cards by itself, where some are given as a list or as text with commas."""
    split: list[Any] = []
    for step in itertools.islice(steps, _MOST_STEPS):
        for item in step[:_MOST_STEPS] if isinstance(step, tuple | list) else [step]:
            texts = re.split("[,;\n]", item) if isinstance(item, str) else None
            split += [item] if texts is None else filter(None, map(str.strip, texts))
    return split


def as_cards(step: object) -> bytes | None:
    """The codes of a step that is cards. Any other text is an action."""
    if isinstance(step, Action) or (isinstance(step, str) and not count_cards(step)):
        return None
    cards: Any = step if isinstance(step, Iterable) else [step]
    return read_cards([cards], ["the line"], False)[0]


def follow(spot: Spot, steps: Iterable[Step]) -> tuple[Line, TreeDecision]:
    """The line of some steps, and the decision to which it must lead."""
    line, waiting = start(spot), b""
    for step in split_steps(steps):
        if (cards := as_cards(step)) is not None:
            line, waiting = after_cards(spot, line, waiting + cards)
        else:
            decision = _decision_after(spot, line, waiting)
            line = after_action(spot, line, index_of(step, decision, line))
    return line, _decision_after(spot, line, waiting)


def start(spot: Spot) -> Line:
    return Line((), (), b"", len(spot.tree.nodes) - 1)


def after_action(spot: Spot, line: Line, index: int) -> Line:
    action, node = spot.tree.decisions[line.node].actions[index], spot.tree.nodes[line.node]
    steps, words = (*line.steps, index), (*line.words, str(action))
    return Line(steps, words, line.turned, node.children[index])


def after_cards(spot: Spot, line: Line, cards: bytes) -> tuple[Line, bytes]:
    """The line after as many streets as some cards fill, and the cards that are left over."""
    while cards:
        if not (count := cards_due(spot, line)):
            is_over = line.node not in spot.tree.decisions
            cause = "the hand is over" if is_over else "the betting round is not over"
            raise DealError(f"{cards_text(cards)} cannot be turned {line}: {cause}")
        if len(cards) < count:
            break
        turned, cards = spot.from_the_deck(cards[:count], line.turned), cards[count:]
        steps, words = (*line.steps, turned), (*line.words, cards_text(turned))
        line = Line(steps, words, line.turned + turned, spot.layout.node_after(steps))
    return line, cards


def cards_due(spot: Spot, line: Line) -> int:
    node = spot.tree.nodes[line.node]
    if node.seat is not None or not node.children:
        return 0
    return spot.cards.street_sizes[sum(isinstance(step, bytes) for step in line.steps)]


def _decision_after(spot: Spot, line: Line, waiting: bytes) -> TreeDecision:
    if line.node in spot.tree.decisions:
        return spot.tree.decisions[line.node]
    if not _has_a_decision(spot.tree, line.node):
        raise WildPokerError(f"nobody acts {line}: the betting is over")
    due = counted(cards_due(spot, line) - len(waiting), "board card")
    raise WildPokerError(f"nobody acts {line}: the line needs {due} next")


def _has_a_decision(tree: Tree, node: int) -> bool:
    children = tree.nodes[node].children
    return node in tree.decisions or any(_has_a_decision(tree, child) for child in children)


def index_of(given: Action | str, decision: TreeDecision, line: Line) -> int:
    """Which of the actions in the tree is meant. The only bet or raise needs no size."""
    asked, actions = decision
    kinds = [action.kind for action in actions]
    with contextlib.suppress(ValueError):
        if not isinstance(given, str):
            return actions.index(given)
        if kinds.count(given.lower()) == 1:
            return kinds.index(given.lower())
        return actions.index(asked.all_in() if is_all_in(given) else Action.parse(given))
    raise IllegalActionError(
        f"{quote(str(given))} is not in the tree {line}, where seat {asked.seat} may "
        f"{listing(map(str, actions), 'or')}; the limit is {asked.round.stakes.limit!r}"
    )
