"""The arguments of `Variant.solve`, and the checked form in which a solution keeps them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import parts
from .._core import read_cards
from ..cards import CardsLike
from ..engine.chips.stakes import Stakes, chips
from ..engine.config import stakes_for
from ..errors import DealError, RulesError
from ..game import Variant
from ..odds.ranges import list_hands
from ..odds.ranges.seats import SeatLike, read_ranges
from ..odds.runner import Runner
from ..parts._base import every
from ..showdown.boards import in_turned_order
from ..showdown.deal_input import entered_text, per_seat, read_deal
from .held_cards import game_as_held
from .sizes import Size, Sizes, read_sizes
from .streets import first_step

Hands: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.float64]]
"""The hands of a range, and their weights."""

_NO_RANGE: Hands = np.empty((1, 0), np.uint8), np.ones(1)


class Setup(NamedTuple):
    """All that fixes a spot.

    Attributes:
        seats: Each seat's cards as text, with `??` for those of its range.
        pot: `None` if the hand starts from the ante.
        fixed: The cards that must not be swapped with those of another suit, for a lock's sake.
    """

    game: Variant
    seats: tuple[str, ...]
    ranges: tuple[Hands, ...]
    board: bytes
    dead: bytes
    pot: int | None
    stack: int
    stakes: Stakes
    bets: tuple[Size, ...]
    raises: tuple[Size, ...]
    fixed: bytes = b""

    @property
    def first_step(self) -> int:
        return first_step(self.game, len(self.board), False)


class Arguments(NamedTuple):
    """What describes a spot, as the caller gave it."""

    game: Variant
    ranges: Sequence[SeatLike] | None
    board: CardsLike | None
    dead: CardsLike | None
    pot: int | None
    stack: int
    stakes: Stakes | None
    bets: Sizes
    raises: Sizes

    def read(self, runner: Runner) -> Setup:
        game = self.game
        seats = ["", ""] if self.ranges is None else per_seat(self.ranges, "ranges", "a range")
        if len(seats) != 2:
            advice = "it is for heads-up play" if len(seats) > 2 else "give a range for each"
            raise DealError(f"the solver takes two seats, not {len(seats)}: {advice}")
        board = in_turned_order(game, self.board)
        n_turned = len(read_cards([board], ["the board"], False)[0])
        first = first_step(game, n_turned, self.pot is None)
        held = game_as_held(game, first)
        entered, ranges = read_ranges(held, seats, runner)
        deal, dead, labels = read_deal(held, entered, board, dead=self.dead)
        return checked(
            Setup(
                game,
                tuple(entered_text(held, deal, labels, seat) for seat in range(2)),
                tuple(
                    list_hands(held, ranges[seat], runner) if seat in ranges else _NO_RANGE
                    for seat in range(2)
                ),
                deal.board,
                dead,
                self.pot,
                self.stack,
                stakes_for(game, self.stakes, 2),
                read_sizes(self.bets, "bets"),
                read_sizes(self.raises, "raises"),
            )
        )


def checked(setup: Setup) -> Setup:
    """The same, if its chips can be solved."""
    if setup.stakes.rake or setup.stakes.royalties:
        raise RulesError("the solver takes no rake or royalties: it plays for the pot alone")
    if setup.pot is None and every(parts.Bet, setup.game.steps[: setup.first_step]):
        raise DealError("a spot after the first betting round needs the chips in its pot")
    pot = None if setup.pot is None else chips(setup.pot, "pot", 1)
    return setup._replace(pot=pot, stack=chips(setup.stack, "stack", 1))
