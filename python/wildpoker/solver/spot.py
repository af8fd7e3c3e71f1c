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
from .tree import Tree

_GIGABYTE = 1e9
_MOST_GIGABYTES = 1e5


def read_memory_limit(max_memory_gb: object) -> float:
    return real_number(max_memory_gb, "max_memory_gb", 0, _MOST_GIGABYTES) * _GIGABYTE


class Spot:
    """`cards` and `game` are Rust's, and `n_bytes` is about what it takes to solve."""

    def __init__(self, setup: Setup, limit: float, threads: int) -> None:
        game, self.setup, self.deal = setup.game, setup, setup.deal()
        self.threads = threads
        steps = [step.count for step in every(parts.Board, game.steps[setup.first_step :])]
        plan = game.compiled.plan
        self.cards = SolverSpot(plan, self.deal, setup.dead, setup.ranges, steps, setup.fixed)
        self.tree = Tree(setup, self.deal, self.cards.turns)
        self._check_size(limit)
        if self.tree.depends_on_the_board:
            self.tree = Tree(setup, self.deal, self.cards.turns, self.cards.boards())
            self._check_size(limit)
        self.game = SolverGame(self.cards, self.tree.nodes, self.tree.branches, threads)

    def hands(self, seat: int, turned: bytes) -> NDArray[np.uint8]:
        """Those that the seat can hold once some more cards have been turned."""
        return self.cards.hands(seat, turned).reshape(-1, len(self.deal.down(seat)))

    def unseen(self, turned: bytes = b"") -> bytes:
        """The cards that may be in a range, or come on the board."""
        deal = self.deal
        known = deal.cards(0) + deal.cards(1) + deal.board + self.setup.dead + turned
        return self.setup.game.compiled.deck.translate(None, known)

    def from_the_deck(self, cards: bytes, turned: bytes) -> bytes:
        """The codes of some cards that come next. A plain joker is the first that is left."""
        found = b""
        for card in cards:
            if (code := find(card, self.unseen(turned + found))) is None:
                name = "a joker" if card in PLAIN_JOKERS else card_text(card)
                raise DealError(f"{name} cannot come, since it is not in the deck that is left")
            found += bytes([code])
        return found

    def _check_size(self, limit: float) -> None:
        self.n_bytes = self.cards.bytes_needed(self.tree.nodes, self.threads)
        if self.n_bytes <= limit:
            return
        first, second = self.cards.n_hands
        cuts = [f"narrow the ranges ({first:,} and {second:,} hands)"]
        is_fixed = self.setup.stakes.limit == "fixed"
        cuts.append("lower max_raises" if is_fixed else "bet in fewer sizes")
        if self.cards.turns:
            cuts.append("start from a later street")
        raise WildPokerError(
            f"this spot needs about {_gigabytes(self.n_bytes)} of memory, and the limit is "
            f"{_gigabytes(limit)}: {listing(cuts, 'or')}; or raise ",
            Argument("max_memory_gb"),
        )


def _gigabytes(n_bytes: float) -> str:
    size = n_bytes / _GIGABYTE
    return f"{size:,.0f} GB" if 100 <= size < 1e9 else f"{size:.3g} GB"
