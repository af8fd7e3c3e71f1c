"""What Rust finds in a deal, kept for explanations and side pots."""

from collections.abc import Sequence

from .._core import Deal
from ..spec.contests import DECLARATIONS
from ..spec.game import GameSpec
from .labels import Label


class Ruling:
    """Every seat's `hands` for each half, and the `award` of the main pot."""

    def __init__(
        self,
        game: GameSpec,
        deal: Deal,
        declared: Sequence[str | None],
        mucked: Sequence[int],
        labels: Sequence[Label],
    ) -> None:
        self.game, self.deal, self.declared, self.labels = game, deal, declared, labels
        self.reading = reading = game._plan.read(deal, mucked)
        self.hands = {it.half: tuple(reading.hands(n)) for n, it in enumerate(game._contests)}
        self._claims = [None if word is None else DECLARATIONS.index(word) for word in declared]
        self.award = reading.award(reading.contenders, self._claims)

    def winners(self, contenders: Sequence[int]) -> list[list[int]]:
        """The winners of each contest that is claimed, in a pot that only some seats may win."""
        return [seats for seats in self.reading.award(contenders, self._claims).winners if seats]
