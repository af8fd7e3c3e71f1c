"""A slow, obvious solver and best response, on a matrix of hands against hands.

It shares no code with the solver. The betting is that of `Play`, a showdown is `Variant.showdown`,
and every board is dealt, whatever its suits.
"""

import dataclasses
import functools
import itertools
import math

import numpy as np

import wildpoker as wp
from wildpoker import parts


def codes(text):
    return [int(card) for card in wp.parse_cards(text)] if text else []


def words(cards):
    return " ".join(str(wp.Card(card)) for card in cards)


@dataclasses.dataclass
class Decision:
    line: tuple
    seat: int
    actions: list
    children: list
    paid: int


@dataclasses.dataclass
class Chance:
    children: list


@dataclasses.dataclass
class Leaf:
    """`gains` are seat 0's, times the chance of the board. Together the seats gain `totals`."""

    gains: np.ndarray
    totals: np.ndarray


class Spot:
    """Its arguments are those of `solve`, but that `up` has each seat's up cards."""

    def __init__(
        self, game, ranges, board="", *, up=("", ""), pot=None, stack, stakes, bets=(), raises=()
    ):
        self.game, self.ranges, self.board, self.up = game, ranges, board, up
        self.pot, self.stack, self.stakes, self.bets, self.raises = pot, stack, stakes, bets, raises
        self.known = codes(f"{board} {up[0]} {up[1]}".strip())
        self.deck = [card for card in game.compiled.deck if card not in self.known]
        self.weighted = [self._hands(seat) for seat in range(2)]
        self.hands = [list(hands) for hands in self.weighted]
        self.weights = [np.array(list(hands.values())) for hands in self.weighted]
        self.is_dealt = np.array([[not a & b for b in self.hands[1]] for a in self.hands[0]])
        self.deals = self.weights[0] @ self.is_dealt @ self.weights[1]
        self.n_to_come = sum(it.count for it in game.steps if isinstance(it, parts.Board))
        self.n_to_come -= len(codes(board))
        self.first_pot = pot or self._play([], []).pot
        self.root = self._node([], [], ())

    def solve(self, **more):
        seats = [f"({it}) {up}" if up else it for it, up in zip(self.ranges, self.up, strict=True)]
        chips = {"pot": self.pot, "stack": self.stack, "stakes": self.stakes}
        return self.game.solve(
            seats, codes(self.board), **chips, bets=self.bets, raises=self.raises, **more
        )

    def _brings_a_card(self, card):
        ranks = [it.rank for it in self.game.triggers if isinstance(it, parts.ExtraCard)]
        return words([card])[0] in ranks

    def _hands(self, seat):
        size = sum(isinstance(step, parts.Down) for step in self.game.steps)
        size += sum(map(self._brings_a_card, codes(self.up[seat])))
        hands = {}
        for start, weight in zip(*wp.Range(self.ranges[seat]).hands(self.game), strict=True):
            if set(start := start.tolist()) <= set(self.deck):
                rest = [card for card in self.deck if card not in start]
                for more in itertools.combinations(rest, size - len(start)):
                    hand = frozenset([*start, *more])
                    hands[hand] = hands.get(hand, 0) + weight
        return hands

    def _play(self, turned, actions):
        """A hand that is checked down to the spot, with the pot made of antes, and played on."""
        board, up = iter(codes(self.board) + turned), [iter(codes(it)) for it in self.up]
        spare, top = (card for card in self.deck if card not in turned), []
        for step in self.game.steps:
            if isinstance(step, parts.Down):
                top += [next(spare), next(spare)]
            elif isinstance(step, parts.Board):
                top += [next(board, None) for _ in range(step.count)]
            elif isinstance(step, parts.Up):
                for cards in up:
                    top.append(card := next(cards))
                    if self._brings_a_card(card):
                        top.append(next(spare))
        top = [next(spare) if card is None else card for card in top]
        ante = (self.pot or 0) // 2
        stakes = dataclasses.replace(self.stakes, ante=ante) if ante else self.stakes
        play = wp.Play(self.game, [self.stack + ante] * 2, stakes=stakes, deck=top, seed=0)
        while ante and not self._has_started(play):
            play.apply(wp.bots.Caller().choose(play.view(play.to_act)))
        for action in actions:
            play.apply(action)
        return play

    def _has_started(self, play):
        if play.legal_actions()[0].kind not in ("check", "fold"):
            return False
        rounds = [isinstance(step, parts.Bet) for step in self.game.steps]
        if self.n_to_come:
            return len(play.board) >= len(codes(self.board))
        return sum(event.kind == "check" for event in play.view(0).events) >= 2 * sum(rounds) - 2

    def _node(self, turned, actions, line):
        play = self._play(turned, actions)
        if len(play.board) > len(codes(self.board)) + len(turned):
            cards = [card for card in self.deck if card not in turned]
            return Chance([self._node([*turned, it], actions, (*line, [it])) for it in cards])
        view = play.view(play.to_act or 0)
        if play.over:
            return self._leaf(view, turned)
        chosen = self._actions(view)
        children = [self._node(turned, [*actions, it], (*line, it)) for it in chosen]
        return Decision(line, view.seat, chosen, children, self.stack - view.stacks[view.seat])

    def _actions(self, view):
        actions = []
        for legal in view.legal_actions:
            if legal.amount is None or view.stakes.limit == "fixed":
                actions.append(str(legal))
                continue
            totals = set()
            for size in self.bets if legal.kind == "bet" else self.raises:
                added = math.inf if size == "all-in" else round(size * (view.pot + view.to_call))
                totals.add(min(max(max(view.bets) + added, legal.amount), legal.max_amount))
            actions += [f"{legal.kind} {total}" for total in sorted(totals)]
        return actions

    def _leaf(self, view, turned):
        won = [
            sum(it.amount for it in view.events if (it.kind, it.seat) == ("win", n)) for n in (0, 1)
        ]
        paid = self.stack - (view.stacks[0] - won[0])
        is_shown = any(event.kind == "showdown" for event in view.events)
        shares = self._shares(tuple(turned)) if is_shown else won[0] / sum(won)
        is_left = [np.array([hand.isdisjoint(turned) for hand in hands]) for hands in self.hands]
        n_unseen = len(self.deck) - len(self.hands[0][0]) - len(self.hands[1][0])
        chance = self.is_dealt * np.outer(*is_left) / math.perm(n_unseen, len(turned))
        return Leaf(chance * (shares * sum(won) - paid), chance * (self.pot or 0))

    @functools.cache  # noqa: B019
    def _shares(self, turned):
        board, shares = [*codes(self.board), *turned], np.zeros(self.is_dealt.shape)
        for row, column in np.argwhere(self.is_dealt):
            pair = self.hands[0][row], self.hands[1][column]
            if (pair[0] | pair[1]).isdisjoint(turned):
                hands = [
                    f"({words(it)}) {up}" if up else words(it)
                    for it, up in zip(pair, self.up, strict=True)
                ]
                shares[row, column] = self.game.showdown(hands, board).shares[0]
        return shares

    def decisions(self, node=None):
        node = node or self.root
        if isinstance(node, Decision):
            yield node
        for child in getattr(node, "children", ()):
            yield from self.decisions(child)

    def rows(self, node):
        """Where the hands of a node of a `Solution` are among the seat's hands here."""
        index = {hand: row for row, hand in enumerate(self.hands[node.seat])}
        return [index[frozenset(hand)] for hand in node.hands.tolist()]

    def strategies_of(self, solution):
        """By the `id` of each decision, the chance of each action with each hand."""
        strategies = {}
        for decision in self.decisions():
            node = solution.node(*decision.line)
            assert (node.seat, list(map(str, node.actions))) == (decision.seat, decision.actions)
            strategies[id(decision)] = np.zeros((len(self.hands[node.seat]), len(node.actions)))
            strategies[id(decision)][self.rows(node)] = node.strategy
        return strategies

    def values(self, node, seat, reach, strategies, choose):
        """What each of a seat's hands wins, summed over the `reach` of the other seat's.

        `choose(decision, values)` gives that of a decision of the seat from those of its actions.
        """
        if isinstance(node, Leaf):
            return node.gains @ reach if seat == 0 else reach @ (node.totals - node.gains)
        if isinstance(node, Chance):
            return sum(self.values(it, seat, reach, strategies, choose) for it in node.children)
        if node.seat == seat:
            values = [self.values(it, seat, reach, strategies, choose) for it in node.children]
            return choose(node, np.transpose(values))
        pairs = zip(node.children, strategies[id(node)].T, strict=True)
        return sum(
            self.values(it, seat, reach * chance, strategies, choose) for it, chance in pairs
        )

    def gain(self, seat, strategies, responds=False, locked=()):
        """A seat's mean gain. If it `responds`, it plays best at every line but the `locked`."""

        def choose(decision, values):
            if responds and decision.line not in locked:
                return values.max(axis=1)
            return (strategies[id(decision)] * values).sum(axis=1)

        values = self.values(self.root, seat, self.weights[1 - seat], strategies, choose)
        return self.weights[seat] @ values / self.deals

    def exploitability(self, strategies, locked=()):
        best = [self.gain(seat, strategies, True, locked) for seat in range(2)]
        return (sum(best) - (self.pot or 0)) / 2 / self.first_pot

    def with_reach(self, strategies, node=None, reach=None):
        """Each decision, with the reach of both seats' hands."""
        node, reach = node or self.root, reach or self.weights
        if isinstance(node, Decision):
            yield node, reach
        for index, child in enumerate(getattr(node, "children", ())):
            after = list(reach)
            if isinstance(node, Decision):
                after[node.seat] = reach[node.seat] * strategies[id(node)][:, index]
            yield from self.with_reach(strategies, child, after)

    def by_cfr_plus(self, iterations):
        """The average strategies of CFR+."""
        shapes = {id(it): (len(self.hands[it.seat]), len(it.actions)) for it in self.decisions()}
        regrets, sums = ({key: np.zeros(it) for key, it in shapes.items()} for _ in range(2))

        def normalized(tables):
            return {
                key: (it + 1e-30) / (it + 1e-30).sum(1, keepdims=True) for key, it in tables.items()
            }

        def update(decision, values):
            value = (current[id(decision)] * values).sum(axis=1)
            regrets[id(decision)] = np.maximum(regrets[id(decision)] + values - value[:, None], 0)
            return value

        for iteration, seat in itertools.product(range(1, iterations + 1), range(2)):
            current = normalized(regrets)
            self.values(self.root, seat, self.weights[1 - seat], current, update)
            for it, reach in self.with_reach(current):
                if it.seat != seat:
                    sums[id(it)] += iteration * reach[it.seat][:, None] * current[id(it)]
        return normalized(sums)
