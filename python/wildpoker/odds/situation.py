"""What `equity` is asked about: the cards known, the ranges and the draws."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._core import Question
from ..cards import UNKNOWN, CardsLike
from ..showdown.deal_input import DealInput, empty_deal
from ..spec.game import GameSpec
from .draws import DrawLike, Draws, read_draws
from .playing import InPlay, assumptions, playing, strategies
from .ranges import Range, hands_left, range_size
from .ranges.seats import SeatLike, read_seats
from .runs import Runner


class Situation(NamedTuple):
    """What is known of a hand, and how it is played on. It can go to another process.

    The board cards past those `turned` are supposed, so no seat has chosen with them in sight.
    """

    game: GameSpec
    listing: DealInput
    ranges: Mapping[int, Range]
    draws: Draws
    turned: int = 0
    view: InPlay | None = None

    def unsolved(self, threads: int = 1) -> Question:
        """Its question before any strategy is worked out, which serves to check it."""
        game, (deal, dead, _), ranges = self.game, self.listing, {}
        if self.ranges:
            known, runner = self.listing.codes(), Runner(threads, None, None)
            ranges = {seat: hands_left(game, it, known, runner) for seat, it in self.ranges.items()}
        return Question(
            game.compiled.plan, deal, dead, ranges, playing(self.draws, self.turned, self.view)
        )

    def solved(self, question: Question) -> Question:
        """Its `unsolved` question, with the choices made well."""
        needs = question.draws_best, question.looks_ahead
        if not any(needs):
            return question
        return question.with_strategies(strategies(self.game, self.draws, *needs))

    def question(self, threads: int = 1) -> Question:
        return self.solved(self.unsolved(threads))

    def assumptions(self, question: Question) -> tuple[str, ...]:
        deal = self.listing.deal
        return assumptions(self.game, deal, self.draws, question, self.ranges, self.view)


def of_any_hands(game: GameSpec, players: int, draw: DrawLike, draws_left: int | None) -> Situation:
    """The start of a hand, with no card known."""
    deal = empty_deal(game, players)
    return Situation(game, DealInput(deal), {}, read_draws(game, deal, draw, draws_left))


def read_situation(
    game: GameSpec,
    hands: Sequence[SeatLike],
    board: CardsLike | None,
    folded: Iterable[int] | None,
    dead: CardsLike | None,
    draw: DrawLike,
    draws_left: int | None,
    runner: Runner,
) -> Situation:
    """From the arguments of `Variant.equity`."""
    listing, ranges = read_seats(game, hands, board, folded, dead, runner)
    sure = {
        seat: functools.partial(_in_every_hand, game, it, runner) for seat, it in ranges.items()
    }
    draws = read_draws(game, listing.deal, draw, draws_left, ranges=sure)
    return Situation(game, listing, ranges, draws, len(listing.deal.board.rstrip(bytes([UNKNOWN]))))


def _in_every_hand(game: GameSpec, held: Range, runner: Runner) -> bytes:
    hands = hands_left(game, held, b"", runner).codes().reshape(-1, range_size(game))
    return bytes(int(code) for code in hands[0] if np.count_nonzero(hands == code) == len(hands))
