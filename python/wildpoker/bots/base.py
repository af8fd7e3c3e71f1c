"""What the built-in bots share."""

import random

from ..checks import wrong_type
from ..engine.actions import Action
from ..engine.views import View
from ..errors import IllegalActionError
from ..seeds import read_seed


class SeededBot:
    """A bot that makes some choices at random."""

    _seed: int | None = None

    def __init__(self, seed: int | None = None) -> None:
        self._seed = None if seed is None else read_seed(seed)
        self._random = random.Random(self._seed)

    def _reseed(self, place: str) -> None:
        """Makes its random choices depend only on its seed and a `place` in a match."""
        self._random = random.Random(f"{self._seed} {place}")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'' if self._seed is None else self._seed})"


def check_view(view: object) -> None:
    if not isinstance(view, View):
        raise wrong_type("view", "a View, such as play.view(play.to_act)", view)


def choices_in(view: View) -> tuple[Action, ...]:
    """The legal actions of a view, which must be that of the seat to act."""
    check_view(view)
    if not view.legal_actions:
        raise IllegalActionError("there is nothing to choose: it is not this seat's turn")
    return view.legal_actions
