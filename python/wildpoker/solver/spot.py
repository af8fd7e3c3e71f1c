"""A spot that is ready to solve: its cards and its betting, within the limit of memory."""

import numpy as np
from numpy.typing import NDArray

from .. import parts
from .._core import SolverGame, SolverSpot
from ..cards import PLAIN_JOKERS, card_text
from ..checks import real_number
from ..engine.deck import find
from ..errors import Argument, DealError, WildPokerError
from ..parts._base import every
from ..text import listing
from .arguments import Setup
from .held_cards import deal_at
from .sizes import fewer_lines
from .tree import Tree

_GIGABYTE = 1e9
_MOST_GIGABYTES = 1e5


def read_memory_limit(max_memory_gb: object) -> float:
    return real_number(max_memory_gb, "max_memory_gb", 0, _MOST_GIGABYTES) * _GIGABYTE


class Spot:
    """`cards` and `layout` are Rust's. It needs at most `limit` bytes to solve to the `target`."""

    def __init__(self, setup: Setup, limit: float, threads: int, target: float = 1) -> None:
        game, first, self.setup, self.threads = setup.game, setup.first_step, setup, threads
        self.deal = deal = deal_at(game, first, setup.seats, setup.board, setup.dead)
        steps = [step.count for step in every(parts.Board, game.steps[first:])]
        plan = game.compiled.plan
        self.cards = SolverSpot(plan, deal, setup.dead, setup.ranges, steps, setup.fixed)
        self.tree = Tree(setup, deal, self.cards.street_sizes)
        self._check_size(limit, target)
        if self.tree.depends_on_the_board:
            self.tree = Tree(setup, deal, self.cards.street_sizes, self.cards.boards())
            self._check_size(limit, target)
        self.layout = SolverGame(self.cards, self.tree.nodes, self.tree.branches, threads)

    def hands(self, seat: int, turned: bytes) -> NDArray[np.uint8]:
        """Those that the seat can hold once some more cards have been turned."""
        return self.cards.hands(seat, turned).reshape(-1, len(self.deal.down(seat)))

    def from_the_deck(self, cards: bytes, turned: bytes) -> bytes:
        """The codes of some cards that come next. If a plain joker is gone, another stands in."""
        deal, found = self.deal, b""
        known = deal.cards(0) + deal.cards(1) + deal.board + self.setup.dead + turned
        for card in cards:
            left = self.setup.game.compiled.deck.translate(None, known + found)
            if (code := card if card in left else find(card, left)) is None:
                name = "a joker" if card in PLAIN_JOKERS else card_text(card)
                raise DealError(f"{name} cannot come, since it is not in the deck that is left")
            found += bytes([code])
        return found

    def _check_size(self, limit: float, target: float) -> None:
        n_bytes = self.cards.bytes_needed(self.tree.nodes, target, self.threads)
        if n_bytes <= limit:
            return
        first, second = self.cards.n_hands
        cuts = [
            f"narrow the ranges ({first:,} and {second:,} hands)",
            fewer_lines(self.setup.stakes),
        ]
        if self.cards.street_sizes:
            cuts.append("start from a later street")
        raise WildPokerError(
            f"this spot needs about {_gigabytes(n_bytes)} of memory, and the limit is "
            f"{_gigabytes(limit)}: {listing(cuts, 'or')}; or raise ",
            Argument("max_memory_gb"),
        )


def _gigabytes(n_bytes: float) -> str:
    size = n_bytes / _GIGABYTE
    return f"{size:,.0f} GB" if 100 <= size < 1e9 else f"{size:.3g} GB"
