"""What `equity` is asked about: the cards known, the ranges and the draws."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._core import Question
from ..cards import UNKNOWN, CardsLike
from ..showdown.deal_input import DealInput, empty_deal
from ..spec.game import GameSpec
from .choices.draw_policies import DrawLike, DrawPolicies, read_draw_policies
from .choices.strategies import ViewInput, assumptions, play_settings, strategies
from .ranges import Range, hands_left, range_size
from .ranges.seats import SeatLike, read_seats
from .runner import Runner


class OddsInput(NamedTuple):
    """What is known of a hand, and how it is played on. It can go to another process.

    The board cards past those `turned` are supposed, so no seat has chosen with them in sight.
    """

    game: GameSpec
    cards: DealInput
    ranges: Mapping[int, Range]
    draws: DrawPolicies
    turned: int = 0
    view: ViewInput | None = None

    def unsolved_query(self, threads: int = 1) -> Question:
        """Its question before any strategy is worked out, which serves to check it."""
        game, (deal, dead, _), ranges = self.game, self.cards, {}
        if self.ranges:
            known, runner = self.cards.codes(), Runner(threads, None, None)
            ranges = {seat: hands_left(game, it, known, runner) for seat, it in self.ranges.items()}
        return Question(
            game.compiled.plan,
            deal,
            dead,
            ranges,
            play_settings(self.draws, self.turned, self.view),
        )

    def solved(self, query: Question) -> Question:
        """Its `unsolved` question, with the choices made well."""
        needs = query.draws_best, query.looks_ahead
        if not any(needs):
            return query
        return query.with_strategies(strategies(self.game, self.draws, *needs))

    def query(self, threads: int = 1) -> Question:
        return self.solved(self.unsolved_query(threads))

    def assumptions(self, query: Question) -> tuple[str, ...]:
        deal = self.cards.deal
        return assumptions(self.game, deal, self.draws, query, self.ranges, self.view)


def before_the_deal(
    game: GameSpec, players: int, draw: DrawLike, draws_left: int | None
) -> OddsInput:
    """The start of a hand, with no card known."""
    deal = empty_deal(game, players)
    return OddsInput(game, DealInput(deal), {}, read_draw_policies(game, deal, draw, draws_left))


def read_odds_input(
    game: GameSpec,
    hands: Sequence[SeatLike],
    board: CardsLike | None,
    folded: Iterable[int] | None,
    dead: CardsLike | None,
    draw: DrawLike,
    draws_left: int | None,
    runner: Runner,
) -> OddsInput:
    """From the arguments of `Variant.equity`."""
    cards, ranges = read_seats(game, hands, board, folded, dead, runner)
    sure = {
        seat: functools.partial(_in_every_hand, game, it, runner) for seat, it in ranges.items()
    }
    draws = read_draw_policies(game, cards.deal, draw, draws_left, ranges=sure)
    return OddsInput(game, cards, ranges, draws, len(cards.deal.board.rstrip(bytes([UNKNOWN]))))


def _in_every_hand(game: GameSpec, held: Range, runner: Runner) -> bytes:
    hands = hands_left(game, held, b"", runner).codes().reshape(-1, range_size(game))
    return bytes(int(code) for code in hands[0] if np.count_nonzero(hands == code) == len(hands))
