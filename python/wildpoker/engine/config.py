"""Everything that is fixed before the first card: the game, the stacks, the stakes and the deck."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import Struct, structs

from ..cards import CardsLike
from ..checks import wrong_type
from ..errors import RulesError
from ..game import Variant
from ..showdown.deal_input import check_players
from ..spec.game import usual_limit
from .chips.stakes import Stakes, chips, chips_by_seat
from .deck import read_top

_USUAL_STAKES = Stakes()


class HandConfig(Struct, frozen=True):
    """With the moves made since, this fixes the whole of a hand.

    Attributes:
        key: Orders the deck below its `top`.
        must_cover: The seats that have used up their one all-in.
        keep_behind: The seats that may raise only while they keep a big bet.
        scale: The chips in one unit of a history's amounts.
        posts: The seats whose blind is a newcomer's post: a live bet that does not move the turn.
        unknown_stacks: The seats whose stack is `inf` in a history, and here beyond any bet.
        is_format_1: Whether the hand was stored under the rules of format 1, which it keeps.
    """

    variant: Variant
    stacks: tuple[int, ...]
    stakes: Stakes
    carried: int
    key: bytes
    top: bytes = b""
    must_cover: frozenset[int] = frozenset()
    keep_behind: frozenset[int] = frozenset()
    scale: int = 1
    posts: frozenset[int] = frozenset()
    unknown_stacks: frozenset[int] = frozenset()
    is_format_1: bool = False

    def replace(self, **changes: object) -> "HandConfig":
        return structs.replace(self, **changes)

    @property
    def blinds_by_seat(self) -> dict[int, int]:
        """The blind that each seat owes, in the order of posting."""
        seats = (1, 0) if len(self.stacks) == 2 else range(len(self.stacks))
        return {seats[place]: blind for place, blind in enumerate(self.stakes.blinds or ())}

    @property
    def seat_after_blinds(self) -> int:
        """The seat after the last regular blind. Heads-up, it is the dealer."""
        players = len(self.stacks)
        return 1 if players == 2 else len(self.regular_blinds) % players

    @property
    def regular_blinds(self) -> tuple[int, ...]:
        """The blinds without the posts."""
        blinds = enumerate(self.stakes.blinds or ())
        return _up_to_last([0 if seat in self.posts else blind for seat, blind in blinds])

    def bets_without_limit(self, seat: int | None) -> bool:
        """Whether nothing limits the seat's bets but a stack that is not known."""
        return seat in self.unknown_stacks and self.stakes.limit == "no"

    def where_known(self, stacks: Iterable[int]) -> list[int | None]:
        """Each seat's stack, with `None` for one that is not known."""
        return [None if seat in self.unknown_stacks else it for seat, it in enumerate(stacks)]


def checked_config(
    variant: Variant,
    stacks: object,
    stakes: Stakes | None,
    carried: object,
    key: bytes,
    top: CardsLike | None = None,
) -> HandConfig:
    """Checks that the players, the stakes and the `top` of the deck fit the game."""
    if not isinstance(variant, Variant):
        raise wrong_type("variant", "a Variant, such as wp.variant('baseball')", variant)
    if hasattr(stacks, "__len__") and not isinstance(stacks, (str, bytes)):
        check_players(variant, stacks.__len__())
    amounts = chips_by_seat(stacks, "stacks", 1)
    check_players(variant, len(amounts))
    fitted = stakes_for(variant, stakes, len(amounts))
    in_pot = chips(carried, "carried")
    first_cards = b"" if top is None else read_top(top, variant.compiled.deck)
    return HandConfig(variant, amounts, fitted, in_pot, key, first_cards)


def stakes_for(variant: Variant, stakes: Stakes | None, players: int) -> Stakes:
    """`stakes` with the game's usual limit and forced bets filled in.

    `ante` and `bring_in` are then 0, and `blinds` empty, where there is none.
    """
    if stakes is not None and not isinstance(stakes, Stakes):
        raise wrong_type("stakes", "a Stakes", stakes)
    limit = usual_limit(variant)
    fitted = _with_usual(stakes or _USUAL_STAKES, limit, variant.forced_bet)
    if isinstance(fitted.ante, tuple) and len(fitted.ante) != players:
        raise RulesError(f"ante has {len(fitted.ante)} amounts for {players} seats")
    if fitted.blinds and len(fitted.blinds) > players:
        raise RulesError(f"{players} seats cannot post {len(fitted.blinds)} blinds")
    if fitted.blinds and variant.openers:
        raise RulesError("openers cannot be played with blinds: use an ante")
    if (fitted.blinds or fitted.bring_in) and not variant.compiled.outline.opens_with_betting:
        raise RulesError(
            f"{variant.id} starts with in or out, so it has no blinds or bring-in: use an ante"
        )
    if fitted.bring_in and variant.compiled.first_up_step > (
        variant.compiled.outline.first_round or 0
    ):
        raise RulesError(
            f"a bring-in needs an up card before the first betting round, and {variant.id} has none"
        )
    return fitted


@lru_cache(maxsize=64)
def _with_usual(stakes: Stakes, limit: str, forced_bet: str) -> Stakes:
    ante, blinds, bring_in = stakes.ante, stakes.blinds, stakes.bring_in
    if ante is None and blinds is None and bring_in is None:
        half = (stakes.small_bet + 1) // 2
        if forced_bet == "blinds":
            blinds = (half, stakes.small_bet)
        else:
            ante, bring_in = half, half if forced_bet == "bring-in" else 0
    return replace(
        stakes,
        limit=stakes.limit or limit,
        ante=0 if ante is None else ante,
        blinds=_up_to_last(blinds or ()),
        bring_in=bring_in or 0,
    )


def _up_to_last(blinds: Sequence[int]) -> tuple[int, ...]:
    while blinds and not blinds[-1]:
        blinds = blinds[:-1]
    return tuple(blinds)
