"""The hands and winners of a showdown, kept for its explanation and for side pots."""

from collections.abc import Sequence

from .._core import Deal
from ..spec.contests import DECLARATIONS
from ..spec.game import GameSpec
from .labels import Label

_CLAIMS: dict[str | None, int] = {word: number for number, word in enumerate(DECLARATIONS)}


class Settlement:
    """Every seat's `hands` in each contest, and the `award` of the main pot."""

    def __init__(
        self,
        game: GameSpec,
        deal: Deal,
        declared: Sequence[str | None],
        mucked: Sequence[int],
        labels: Sequence[Label],
    ) -> None:
        self.game, self.deal, self.declared, self.labels = game, deal, declared, labels
        self.details = details = game.compiled.plan.showdown(deal, mucked)
        self.hands = details.hands()
        self._claims = [*map(_CLAIMS.get, declared)] if declared else None
        self.award = details.award(None, self._claims)

    def winners(self, contenders: Sequence[int]) -> list[list[list[int]]]:
        """Who wins a pot that only some seats may win, by its equal shares and their halves.

        A share or a half that nobody claims is left out.
        """
        by_contest = self.details.award(contenders, self._claims).winners
        size = 2 if self.game.pot == "split" else 1
        shares = (by_contest[first : first + size] for first in range(0, len(by_contest), size))
        return [[seats for seats in halves if seats] for halves in shares if any(halves)]
