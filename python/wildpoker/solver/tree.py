"""The betting of a spot, which the engine plays out.

A street is played once for each amount of chips with which it can start, whatever its cards are.
"""

import copy
import dataclasses
from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import parts
from .._core import Deal
from ..engine.actions import FOLD, Action
from ..engine.chips.bank import Bank
from ..engine.chips.pots import build_pots
from ..engine.config import checked_config
from ..engine.deck import Deck
from ..engine.replay_policy import STRICT
from ..engine.state import HandEnded, State
from ..engine.steps.betting import BettingDecision
from ..engine.steps.flow import run_steps
from ..engine.steps.registry import STEPS
from ..engine.steps.triggers import start_street
from ..engine.steps.turn_order import post_antes_and_blinds
from ..errors import DealError, RulesError, WildPokerError
from .arguments import Setup
from .sizes import MAX_POTS, actions_of, fewer_lines
from .streets import played_steps

MAX_ACTIONS_IN_A_STREET = 300
MAX_ACTIONS = 1_000_000
"""The engine replays a street up to each of its nodes, and this many actions take some seconds."""

_Steps: TypeAlias = list[tuple[int, parts.Step]]
_Gain = TypeVar("_Gain", float, NDArray[np.float64])


class TreeNode(NamedTuple):
    """A decision of a `seat`; or else cards to turn, or with no `children` the end of the hand.

    At the end, seat 0 wins `gain` if the seats tie, and a `showdown` is for so much. Both are
    counted in pots, and `gain` from an even split.
    """

    seat: int | None
    children: Sequence[int] = ()
    gain: float = 0
    showdown: float = 0


class TreeDecision(NamedTuple):
    """What the engine asked at a decision, and the actions that the tree has for it."""

    asked: BettingDecision
    actions: tuple[Action, ...]


class _Start(NamedTuple):
    """How a street starts: with the cards turned in the spot, and so many rounds played."""

    depth: int
    turned: bytes
    bank: Bank
    rounds: int


class Tree:
    """The `nodes`, each after its children, and the `decisions` among them by index.

    `counts` are the cards turned for each street but the first. If who acts depends on them,
    `boards` must list them all, and `branches` then says which branch of a chance node each takes.
    """

    def __init__(
        self, setup: Setup, deal: Deal, counts: Sequence[int], boards: Sequence[bytes] = ()
    ) -> None:
        game, first = setup.game, setup.first_step
        stakes = setup.stakes if setup.pot is None else dataclasses.replace(setup.stakes, ante=0)
        self._config = checked_config(game, [setup.stack] * 2, stakes, setup.pot or 0, b"")
        self._setup, self._deal, self._deck = setup, deal, Deck(b"", b"")
        self._streets = _streets(list(enumerate(played_steps(game)))[first:], counts)
        self._bans = [it for it in enumerate(game.steps) if isinstance(it[1], parts.Ban)]
        self._started: dict[Hashable, int] = {}
        self._n_replayed = 0
        self.nodes: list[TreeNode] = []
        self.decisions: dict[int, TreeDecision] = {}

        state = State(self._config, self._deck, STRICT)
        rounds = sum(isinstance(step, parts.Bet) for step in game.steps[:first])
        if not rounds:
            post_antes_and_blinds(state)
        self.pot = state.bank.pot
        if not self.pot:
            raise RulesError("there is nothing to play for: give a pot, an ante or blinds")
        if game.compiled.plan.board_effects(deal).put_out:
            raise DealError("the board has put a seat out of this hand, so nobody bets")
        start = _Start(0, b"", state.bank, rounds)
        self._find_branches(start, counts, boards)
        self._add(start, ())
        if not self.decisions:
            raise DealError("nobody has a decision in this spot, so there is nothing to solve")

    @property
    def depends_on_the_board(self) -> bool:
        """Whether board cards can change who acts, or whether anybody does."""
        steps = (step for street in self._streets for _, step in street)
        has_rules = any(not isinstance(step, parts.Bet) for step in steps)
        return len(self._streets) > 1 and (has_rules or bool(self._deal.up(0) + self._deal.up(1)))

    def in_chips(self, gain: _Gain) -> _Gain:
        """What a seat gains from the start of the spot, given it in pots from an even split."""
        return gain * self.pot + self._config.carried / 2

    def _find_branches(self, first: _Start, counts: Sequence[int], boards: Sequence[bytes]) -> None:
        """Boards take one branch if the same seats act when both only check and call."""
        depths = {sum(counts[:depth]): depth for depth in range(len(self._streets))}
        numbers: list[dict[Hashable, int]] = [{} for _ in self._streets]
        self._examples: list[list[bytes]] = [[] for _ in self._streets]
        self.branches = []
        # No chips run out, since then nobody would be asked.
        deep = Bank.of([2 * MAX_POTS * self._config.stakes.big_bet] * 2, 0)
        for turned in boards:
            depth, seats = depths[len(turned)], []
            start, line = _Start(depth, turned, deep, first.rounds), list[Action]()
            state, decision = self._play(start, line)
            while decision is not None:
                line.append(next((it for it in decision.actions if it != FOLD), FOLD))
                seats.append(decision.seat)
                state, decision = self._play(start, line)
            order_of_play = tuple(seats), tuple(state.live)
            if order_of_play not in numbers[depth]:
                numbers[depth][order_of_play] = len(numbers[depth])
                self._examples[depth].append(turned)
            self.branches.append(numbers[depth][order_of_play])

    def _play(self, start: _Start, line: Sequence[Action]) -> tuple[State, BettingDecision | None]:
        """The hand after some actions of a street, and its decision unless the street is over."""
        state, steps = State(self._config, self._deck, STRICT), self._streets[start.depth]
        state.bank, state.deal = start.bank.copy(), copy.copy(self._deal)
        state.aggressors, state.has_brought_in = [None] * start.rounds, start.rounds > 0
        state.deal.turn_board(start.turned)
        for index, ban in self._bans:
            if steps and index < steps[0][0]:
                STEPS[parts.Ban](state, ban)
        state.triggered = None
        if start.depth:
            start_street(state)
        running = run_steps(state, steps)
        try:
            decision = next(running)
            for action in line:
                decision = running.send(action)
        except (StopIteration, HandEnded):
            return state, None
        if not isinstance(decision, BettingDecision):
            raise RulesError(f"this spot cannot be solved, since a seat may {decision.prompt()}")
        return state, decision

    def _add(self, start: _Start, line: tuple[Action, ...]) -> int:
        """Adds the node after some actions of a street, with all below it, and gives its index."""
        self._n_replayed += len(line)
        if len(line) > MAX_ACTIONS_IN_A_STREET:
            raise self._too_large(f"a street may take over {MAX_ACTIONS_IN_A_STREET} actions")
        if self._n_replayed > MAX_ACTIONS:
            raise self._too_large(f"the lines of the betting have over {MAX_ACTIONS:,} actions")
        (state, decision), children = self._play(start, line), []
        if decision is not None:
            actions = actions_of(decision, self._setup.bets, self._setup.raises)
            for action in actions:
                children.append(self._add(start, (*line, action)))
            self.decisions[len(self.nodes)] = TreeDecision(decision, actions)
            node = TreeNode(decision.seat, children)
        elif len(state.live) == 2 and (depth := start.depth + 1) < len(self._streets):
            for turned in self._examples[depth] or [b""]:
                key = depth, turned, *state.bank.stacks, len(state.aggressors)
                if key not in self._started:
                    next_start = _Start(depth, turned, state.bank, len(state.aggressors))
                    self._started[key] = self._add(next_start, ())
                children.append(self._started[key])
            node = TreeNode(None, children)
        else:
            node = self._leaf(state)
        self.nodes.append(node)
        return len(self.nodes) - 1

    def _too_large(self, cause: str) -> WildPokerError:
        cut = fewer_lines(self._setup.stakes)
        return WildPokerError(f"{cause}, which is the limit: {cut}, or use a smaller stack")

    def _leaf(self, state: State) -> TreeNode:
        state.collect_bets()
        put_in = self._setup.stack - state.bank.stacks[0]
        if put_in > MAX_POTS * self.pot:
            raise WildPokerError(
                f"a seat may put in over {MAX_POTS:,} times the pot, which is the limit: "
                "use a smaller stack"
            )
        pots = build_pots(state.bank, state.live, state.left_at)
        won = sum(pot.amount / len(pot.seats) for pot in pots if 0 in pot.seats)
        shown = sum(pot.amount for pot in pots if len(pot.seats) == len(state.live) == 2)
        gain = won - put_in - self._config.carried / 2
        return TreeNode(None, (), gain / self.pot, shown / self.pot)


def _streets(steps: _Steps, counts: Sequence[int]) -> list[_Steps]:
    """The steps of each street, without the one that turns its cards."""
    streets: list[_Steps] = [[]]
    for index, step in steps:
        if not isinstance(step, parts.Board):
            streets[-1].append((index, step))
            continue
        n_turned = 0
        while n_turned < step.count:
            n_turned += counts[len(streets) - 1]
            streets.append([])
    return streets
