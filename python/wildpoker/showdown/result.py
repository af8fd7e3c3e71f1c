"""The result of a showdown."""

import dataclasses
import functools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .._core import POT_UNITS, Deal, Hand
from ..display.json_values import json_fields
from ..prose.titles import game_title
from ..spec.game import GameSpec
from ..text import printable
from .deal_input import per_seat
from .explanation import Explanation
from .explanation_html import explanation_html
from .frozen import with_fields
from .labels import Label, seat_names
from .settlement import Settlement


@dataclasses.dataclass(frozen=True)
class ContestResult:
    """One share of a pot.

    Attributes:
        name: What the explanation calls it, such as `"low"` or `"high spade"`.
        hands: Each seat's hand, or `None`. In a contest for a card, it is that one card.
        winners: The seats that win or tie it; none if nobody has such a hand.
    """

    name: str
    hands: tuple[Hand | None, ...]
    winners: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return json_fields(self)


@dataclasses.dataclass(frozen=True, repr=False)
class Showdown:
    """The result of a showdown. `str()` says what was wild and why, and who wins what.

    Attributes:
        high: Each seat's high hand, or `None`.
        low: Each seat's low hand, or `None`. Where the pot's shares are something else, `high`
            and `low` are the first two `contests`.
        shares: Each seat's share of the pot.
    """

    high: tuple[Hand | None, ...]
    low: tuple[Hand | None, ...]
    shares: tuple[Fraction, ...]
    _settled: Settlement = dataclasses.field(compare=False)

    @property
    def contests(self) -> tuple[ContestResult, ...]:
        """One item for each share of the pot."""
        settled, results = self._settled, []
        contests, winners = settled.game.compiled.contests, settled.award.winners
        for at, hands in enumerate(settled.hands):
            fields = {"name": contests[at].name, "hands": hands, "winners": tuple(winners[at])}
            results.append(with_fields(ContestResult, fields))
        return tuple(results)

    def explain(self, names: Sequence[str] | None = None) -> str:
        """The text that `str()` gives, with `names` for the seats if there are any."""
        return "\n".join([game_title(self._settled.game), *self._account(names)])

    def _account(self, names: Sequence[str] | None) -> list[str]:
        players = len(self.shares)
        given = seat_names(self._settled.labels, players, "seat {}") if names is None else names
        shown = [printable(str(name)) for name in per_seat(given, "names", "one", players)]
        return list(Explanation(self._settled, shown).lines())

    def to_dict(self) -> dict[str, Any]:
        """Its fields and `contests`, ready for JSON: categories by name, fractions as text."""
        return json_fields(self, "high", "low", "shares", "contests")

    def __str__(self) -> str:
        return self.explain()

    def _repr_html_(self) -> str:
        names = seat_names(self._settled.labels, len(self.shares), "seat {}")
        return explanation_html(Explanation(self._settled, names))

    def __repr__(self) -> str:
        return f"<Showdown of {self._settled.game.id}: shares {', '.join(map(str, self.shares))}>"

    def __reduce__(self) -> tuple[Any, ...]:
        settled = self._settled
        mucked = settled.details.mucked
        return settle, (settled.game, settled.deal, settled.declared, mucked, settled.labels)


def settle(
    game: GameSpec,
    deal: Deal,
    declared: Sequence[str | None] = (),
    mucked: Sequence[int] = (),
    labels: Sequence[Label] = (),
) -> Showdown:
    """The showdown of the main pot. A seat that is `mucked`, or has `??`, has no hand."""
    settled = Settlement(game, deal, declared, mucked, labels)
    hands, shares = settled.hands, _shares(*settled.award.units)
    if len(hands) > 1:
        high, low = hands[:2]
    elif "high" in game.compiled.reported:
        high, low = hands[0], (None,) * len(shares)
    else:
        high, low = (None,) * len(shares), hands[0]
    return with_fields(Showdown, {"high": high, "low": low, "shares": shares, "_settled": settled})


@functools.lru_cache(maxsize=4096)
def _shares(*units: int) -> tuple[Fraction, ...]:
    """A pot is shared in few ways, and a `Fraction` is slow to make."""
    return tuple(Fraction(share, POT_UNITS) for share in units)
