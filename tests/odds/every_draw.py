"""Odds with the draw, slowly: every deal step by step by the rules, and then `showdown_many`."""

import collections
import functools
import itertools
import math
from typing import NamedTuple

import numpy as np

import wildpoker as wp
from wildpoker import parts

NO_CARD = 255


def codes(text):
    return tuple(None if word == "??" else int(wp.Card(word)) for word in text.split())


def all_dead_but(game, *texts):
    """The dead cards that leave only these in the deck."""
    return sorted(set(game.compiled.deck) - set(codes(" ".join(texts))))


class State(NamedTuple):
    """`rows` has each seat's cards in the order of the flow, and then the board."""

    rows: tuple
    stub: frozenset
    thrown: frozenset


def filled(state, row, places):
    """Each way to deal to some places of a row, with its chance."""
    if not places:
        yield state, 1.0
    elif not state.stub:
        yield from filled(State(state.rows, state.thrown, frozenset()), row, places)
    else:
        count = min(len(places), len(state.stub))
        for cards in itertools.combinations(sorted(state.stub), count):
            new = dict(zip(places, cards, strict=False))
            cells = tuple(new.get(at, card) for at, card in enumerate(state.rows[row]))
            rows = (*state.rows[:row], cells, *state.rows[row + 1 :])
            dealt = State(rows, state.stub - set(cards), state.thrown)
            for after, chance in filled(dealt, row, places[count:]):
                yield after, chance / math.comb(len(state.stub), count)


def advanced(states, move):
    after = collections.Counter()
    for state, weight in states.items():
        for new, chance in move(state):
            after[new] += weight * chance
    return after


class Dealer:
    """Deals out a question. A folded seat's cards are all dealt, and wait for the reshuffle."""

    def __init__(self, game, ways, folded=(), draws_left=None):
        self.game, self.ways, self.folded = game, ways, folded
        self.draws = sum(isinstance(step, parts.Draw) for step in game.steps)
        self.draws_left = self.draws if draws_left is None else draws_left
        self.live = [seat for seat in range(len(ways)) if seat not in folded]
        self.score, self.best = functools.cache(self.score), functools.cache(self.best)

    def odds(self, deals, board, stub):
        """Each seat's equity and chance of a scoop. `deals` has the hands with their weights."""
        own = sum(isinstance(step, parts.Down | parts.Up) for step in self.game.steps)
        turned = sum(step.count for step in self.game.steps if isinstance(step, parts.Board))
        states = collections.Counter()
        for hands, weight in deals.items():
            sizes = [own] * len(hands) + [turned]
            rows = tuple(
                (*it, *[None] * n)[:n] for it, n in zip([*hands, board], sizes, strict=True)
            )
            states[State(rows, frozenset(stub).difference(*rows), frozenset())] += weight
        states = self.played(states)
        hands = np.full((len(states), len(self.ways), own), NO_CARD, np.uint8)
        hands[:, self.live] = [[state.rows[seat] for seat in self.live] for state in states]
        boards = np.array([state.rows[-1] for state in states], np.uint8)
        shares, weights = self.game.showdown_many(hands, boards).shares, list(states.values())
        return [np.average(it, 0, weights) for it in (shares, np.isclose(shares, 1))]

    def played(self, states):
        faces, turned, left = "", 0, self.draws
        for step in self.game.steps:
            if isinstance(step, parts.Down | parts.Up):
                faces += "d" if isinstance(step, parts.Down) else "u"
            elif isinstance(step, parts.Board):
                turned += step.count
            elif isinstance(step, parts.Draw):
                if left <= self.draws_left:
                    is_first = left == self.draws_left
                    seats = range(len(self.ways)) if is_first else self.live
                    states = self.dealt(states, seats, faces, turned)
                    states = advanced(states, self.mucked) if is_first else states
                    for seat in self.live:
                        draw = functools.partial(self.drawn, seat, faces, turned, left)
                        states = advanced(states, draw)
                left -= 1
        return self.dealt(states, self.live, faces, turned)

    def dealt(self, states, seats, faces, turned):
        places = {face: [at for at, it in enumerate(faces) if it == face] for face in "du"}
        groups = [(seat, each) for seat in seats for each in places.values()]
        for row, group in [*groups, *((len(self.ways), [at]) for at in range(turned))]:

            def deal(state, row=row, group=group):
                return filled(state, row, [at for at in group if state.rows[row][at] is None])

            states = advanced(states, deal)
        return states

    def mucked(self, state):
        cards = frozenset().union(*(state.rows[seat] for seat in self.folded)) - {None}
        rows = tuple(() if seat in self.folded else it for seat, it in enumerate(state.rows))
        yield State(rows, state.stub, cards), 1.0

    def drawn(self, seat, faces, turned, left, state):
        hand, board = state.rows[seat][: len(faces)], state.rows[-1][:turned]
        kept = self.kept(self.ways[seat], hand, board, left)
        places = [at for at, face in enumerate(faces) if face == "d" and hand[at] not in kept]
        for after, chance in filled(state, seat, places):
            yield after._replace(thrown=after.thrown | {hand[at] for at in places}), chance

    def kept(self, way, hand, board, left):
        if way == "pat":
            return hand
        if way == "best":
            return self.best(hand, board, left)
        if way.until is None:
            is_done = left < self.draws_left
        else:
            is_done = self.score(hand, board) >= self.score(tuple(map(int, way.until)), board)
        return hand if is_done else tuple(map(int, way.cards))

    def best(self, hand, board, left):
        table = {"opponents": len(self.live) - 1, "draws_left": left}
        return set(itertools.compress(hand, ~self.game.discards_many([hand], board, **table)[0]))

    def score(self, hand, board):
        result = self.game.showdown_many([[hand, [NO_CARD] * len(hand)]], np.array(board, np.uint8))
        return getattr(result, self.game.pot)[0, 0]
