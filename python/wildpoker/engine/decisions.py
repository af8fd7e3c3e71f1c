"""A decision that one seat has to make."""

from collections.abc import Callable, Generator, Iterable
from itertools import combinations, permutations
from typing import TypeAlias, TypeVar

from msgspec import Struct

from ..cards import FIRST_JOKER
from ..errors import IllegalActionError
from .actions import Action, anonymous, codes_of, with_cards, with_each_choice

MOST_CARDS_IN_LISTED_ORDERS = 7


class Decision(Struct):
    """The legal `actions` of a `seat`. What is `asked` is public, so it names no hidden card.

    `fee` is what `pay` costs. An action may name its cards in any order.
    """

    seat: int
    actions: tuple[Action, ...]
    asked: str
    fee: int
    to_call: int

    def prompt(self) -> str:
        """What is asked, in words that anyone may hear."""
        return self.asked

    def legal_words(self) -> str:
        """What is legal, for the message of a refusal."""
        return self.asked

    def all_in(self) -> Action:
        """The legal action that puts the seat's last chip in."""
        raise IllegalActionError("going all in is not legal now")

    def match(self, action: Action) -> Action | None:
        """The legal action that `action` stands for, if any."""
        codes = action._codes
        for legal in self.actions:
            # There may be hundreds, and their cards are quicker to compare.
            if legal._codes == codes and legal == action:
                return action
        wanted = _unordered(action)
        return next((legal for legal in self.actions if _unordered(legal) == wanted), None)


class OrderDecision(Decision):
    """The choice of an order for some cards. If there are too many orders, only one is listed."""

    def match(self, action: Action) -> Action | None:
        return action if _unordered(action) == _unordered(self.actions[0]) else None


_Result = TypeVar("_Result")
Interaction: TypeAlias = Generator[Decision, Action | None, _Result]
"""A step in progress. It yields each `Decision`, and is sent the action chosen, or `None` if the
hand has changed meanwhile and the seat must be asked again."""


def _unordered(action: Action) -> tuple[object, ...]:
    return action.kind, action.amount, action.half, sorted(codes_of(action))


def ask(
    live: list[int], seat: int, prompt: str, actions: Callable[[], Iterable[Action]], fee: int = 0
) -> Interaction[Action | None]:
    """Waits for the seat's action, which is `None` if the seat leaves the `live` ones first."""
    while seat in live:
        action = yield Decision(seat, tuple(actions()), prompt, fee, 0)
        if action is not None:
            return action
    return None


def card_actions(kind: str, choices: Iterable[Iterable[int]]) -> tuple[Action, ...]:
    """An action for each choice of cards. Choices that differ only in their jokers are one."""
    distinct = dict.fromkeys(anonymous(bytes(choice)) for choice in choices)
    return tuple([with_cards(kind, codes) for codes in distinct])


def orders(kind: str, cards: bytes) -> tuple[Action, ...]:
    """An action for each order of the cards or, if there are too many, for the one they are in."""
    if len(cards) > MOST_CARDS_IN_LISTED_ORDERS:
        return card_actions(kind, [cards])
    if max(cards, default=0) < FIRST_JOKER:
        return tuple(with_each_choice(kind, cards, permutations, [len(cards)]))
    return card_actions(kind, permutations(cards))


def subsets(kind: str, cards: Iterable[int], least: int, most: int) -> list[Action]:
    """An action for each set of `least` to `most` of the cards."""
    pool = bytes(cards)
    if max(pool, default=0) < FIRST_JOKER:
        return with_each_choice(kind, pool, combinations, range(least, most + 1))
    by_set: dict[bytes, tuple[int, ...]] = {}
    for size in range(least, most + 1):
        for choice in combinations(pool, size):
            by_set.setdefault(anonymous(bytes(sorted(choice))), choice)
    return [with_cards(kind, bytes(choice)) for choice in by_set.values()]
