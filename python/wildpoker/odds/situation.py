"""What `equity` is asked about: the cards known, the ranges and the draws."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._core import Question
from ..cards import CardsLike
from ..showdown.listing import Listing
from ..spec.game import GameSpec
from .draws import DrawLike, Draws, drawing_of, read_draws
from .ranges import Range, hands_of
from .ranges.seats import SeatLike, read_seats


class Situation(NamedTuple):
    """What is known of a hand, and how it is played on. It can go to another process."""

    game: GameSpec
    listing: Listing
    ranges: Mapping[int, Range] | None = None
    draws: Draws | None = None

    @property
    def is_plain(self) -> bool:
        """Whether its deals are equally likely."""
        return not self.ranges and (self.draws is None or self.draws.is_all_pat)

    def question(self, solve: bool = True) -> Question:
        game, (deal, dead, _) = self.game, self.listing
        ranges = {seat: hands_of(game, held.text) for seat, held in (self.ranges or {}).items()}
        return Question(game._plan, deal, dead, ranges, drawing_of(game, self.draws, solve))


def read_situation(
    game: GameSpec,
    hands: Sequence[SeatLike],
    board: CardsLike | None,
    folded: Iterable[int] | None,
    dead: CardsLike | None,
    draw: DrawLike,
    draws_left: int | None,
) -> Situation:
    """From the arguments of `Variant.equity`."""
    listing, ranges = read_seats(game, hands, board, folded, dead)
    sure = {seat: functools.partial(_in_every_hand, game, held) for seat, held in ranges.items()}
    draws = read_draws(game, listing.deal, draw, draws_left, ranges=sure)
    return Situation(game, listing, ranges, draws)


def _in_every_hand(game: GameSpec, held: Range) -> bytes:
    hands = held.hands(game)[0]
    return bytes(int(code) for code in hands[0] if np.count_nonzero(hands == code) == len(hands))
