"""A decision that one seat has to make."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from ..cards import FIRST_JOKER
from ..errors import IllegalActionError
from .actions import Action, Choose, anonymous, codes_of, with_cards, with_each_choice

MOST_CARDS_IN_LISTED_ORDERS = 7


class Choices(Sequence[Action]):
    """An action for each choice among some cards. Choices that differ only in their jokers are one.

    There may be thousands, so they are listed only when read, which a stored move does not need.
    """

    def __init__(self, kind: str, cards: bytes, choose: Choose, sizes: Sequence[int]) -> None:
        self._kind, self._cards, self._choose, self._sizes = kind, cards, choose, sizes
        self._listed: list[Action] | None = None

    def find(self, action: Action) -> Action | None:
        """The first choice that has the cards of `action`, in any order."""
        wanted, chosen = list(codes_of(action)), bytearray()
        for card in anonymous(self._cards):
            if card in wanted:
                wanted.remove(card)
                chosen.append(card)
        if wanted or action.kind != self._kind or len(chosen) not in self._sizes:
            return None
        return action if chosen == codes_of(action) else with_cards(self._kind, bytes(chosen))

    def __len__(self) -> int:
        return len(self._actions())

    def __getitem__(self, index: Any) -> Any:
        return self._actions()[index]

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions())

    def _actions(self) -> list[Action]:
        if self._listed is None:
            self._listed = self._list()
        return self._listed

    def _list(self) -> list[Action]:
        if max(self._cards, default=0) < FIRST_JOKER:
            return with_each_choice(self._kind, self._cards, self._choose, self._sizes)
        distinct: dict[bytes, tuple[int, ...]] = {}
        for size in self._sizes:
            for choice in self._choose(self._cards, size):
                cards = sorted(choice) if self._choose is combinations else choice
                distinct.setdefault(anonymous(bytes(cards)), choice)
        return [with_cards(self._kind, bytes(choice)) for choice in distinct.values()]


class Decision(Struct):
    """The legal `actions` of a `seat`. What is `asked` is public, so it names no hidden card.

    `fee` is what `pay` costs. An action may name its cards in any order.
    """

    seat: int
    actions: Sequence[Action]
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
        if isinstance(self.actions, Choices):
            return self.actions.find(action)
        if action in self.actions:
            return action
        wanted = _unordered(action)
        return next((legal for legal in self.actions if _unordered(legal) == wanted), None)


class OrderDecision(Decision):
    """The choice of an order for some cards. If there are too many orders, only one is listed."""

    def match(self, action: Action) -> Action | None:
        return action if super().match(action) else None


_Result = TypeVar("_Result")
Interaction: TypeAlias = Generator[Decision, Action | None, _Result]
"""A step in progress. It yields each `Decision`, and is sent the action chosen, or `None` if the
hand has changed meanwhile and the seat must be asked again."""


def _unordered(action: Action) -> tuple[object, ...]:
    return action.kind, action.amount, action.half, sorted(codes_of(action))


def ask(
    live: list[int], seat: int, prompt: str, actions: Callable[[], Sequence[Action]], fee: int = 0
) -> Interaction[Action | None]:
    """Waits for the seat's action, which is `None` if the seat leaves the `live` ones first."""
    while seat in live:
        action = yield Decision(seat, actions(), prompt, fee, 0)
        if action is not None:
            return action
    return None


def card_actions(kind: str, choices: Iterable[Iterable[int]]) -> tuple[Action, ...]:
    """An action for each choice of cards. Choices that differ only in their jokers are one."""
    distinct = dict.fromkeys(anonymous(bytes(choice)) for choice in choices)
    return tuple([with_cards(kind, codes) for codes in distinct])


def orders(kind: str, cards: bytes) -> Choices:
    """An action for each order of the cards or, if there are too many, for the one they are in."""
    choose = permutations if len(cards) <= MOST_CARDS_IN_LISTED_ORDERS else combinations
    return Choices(kind, cards, choose, [len(cards)])


def subsets(kind: str, cards: Iterable[int], least: int, most: int) -> Choices:
    """An action for each set of `least` to `most` of the cards."""
    return Choices(kind, bytes(cards), combinations, range(least, most + 1))
