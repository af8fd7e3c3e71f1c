"""What one seat, or a spectator, may know of a hand."""

from dataclasses import dataclass, field, fields
from typing import Any

from .._core import Hand, describe
from ..cards import Card
from ..game import Variant
from .actions import Action
from .chips.pots import Pot
from .chips.stakes import Stakes
from .engine import Engine
from .events import Event
from .snapshot import FaceUpCard, Snapshot, take_snapshot
from .view_text import view_html, view_text


@dataclass(frozen=True, kw_only=True)
class View:
    """All that `seat` may know of a hand, and nothing else. `str()` draws it.

    `down` and `up` have each seat's cards, with `None` for a hidden one, and `hands` has them as
    text, with `??`. `events` are all that the seat saw happen, and `log` has them in words.
    `wild` says in words what is wild for the seat now, and `wild_cards` are those of its own and
    the board's cards. `high` and `low` are its best hands so far. `prompt` is what is asked of the
    seat `to_act`, with `to_call` or `fee` chips at stake; `legal_actions` are listed for it only.
    At in or out, `fee` is what that seat would match if it lost.
    `offered` are the cards on the table in U Pick, and `thrown` the seat's own discards.
    `wild_rank` is the rank that the count of players has named. `declared` and `settings` have
    each seat's declaration and two-card hand, where known. `payoffs` is `None` until the end.
    """

    variant: Variant = field(repr=False)
    stakes: Stakes = field(repr=False)
    seat: int | None
    to_act: int | None
    over: bool
    hands: tuple[str, ...]
    down: tuple[tuple[Card | None, ...], ...] = field(repr=False)
    up: tuple[tuple[Card | None, ...], ...] = field(repr=False)
    board: tuple[FaceUpCard, ...]
    offered: tuple[FaceUpCard, ...]
    thrown: str
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    pots: tuple[Pot, ...]
    pot: int
    folded: tuple[int, ...]
    all_in: tuple[int, ...]
    declared: tuple[str | None, ...]
    settings: tuple[str | None, ...]
    wild: str
    wild_cards: tuple[Card, ...]
    wild_rank: str | None
    high: Hand | None = field(repr=False)
    low: Hand | None = field(repr=False)
    prompt: str
    to_call: int
    fee: int
    legal_actions: tuple[Action, ...]
    payoffs: tuple[int, ...] | None
    events: tuple[Event, ...] = field(repr=False)
    log: tuple[str, ...] = field(repr=False)
    _snapshot: Snapshot = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The view as JSON-ready values. Cards, actions and hands are their texts."""
        values = {name: getattr(self, name) for name in _PUBLIC if name != "stakes"}
        data = {name: list(it) if isinstance(it, tuple) else it for name, it in values.items()}
        for name in ("board", "offered", "wild_cards", "legal_actions"):
            data[name] = [str(item) for item in values[name]]
        for name in ("down", "up"):
            data[name] = [[card and str(card) for card in cards] for cards in values[name]]
        wagers = [action for action in self.legal_actions if action.amount is not None]
        is_unlimited = self._snapshot.config.bets_without_limit(self.seat)
        return data | {
            "variant": self.variant.id,
            "stacks": self._snapshot.known_stacks,
            "pots": [{"amount": amount, "seats": list(seats)} for amount, seats in self.pots],
            "high": _hand_words(self.high),
            "low": _hand_words(self.low),
            "events": [event.to_dict() for event in self.events],
            "max_amount": wagers[0].max_amount if wagers and not is_unlimited else None,
        }

    def __str__(self) -> str:
        return view_text(self._snapshot)

    def _repr_html_(self) -> str:
        return view_html(self._snapshot)


class _LazyField:
    """Reads a field from the snapshot the first time that it is asked for.

    Unlike a `cached_property`, it leaves `View` a dataclass with all its fields.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, view: View | None, owner: type[View]) -> object:
        if view is None:
            return self
        value = view.__dict__[self._name] = getattr(view._snapshot, self._name)
        return value


_PUBLIC = [it.name for it in fields(View) if not it.name.startswith("_")]
for _name in _PUBLIC:
    setattr(View, _name, _LazyField(_name))


def make_view(engine: Engine, viewer: int | None) -> View:
    view = object.__new__(View)
    view.__dict__["_snapshot"] = take_snapshot(engine, viewer)
    return view


def _hand_words(hand: Hand | None) -> str | None:
    """Without what each wild card plays as, which would read as a card that the seat has seen."""
    if hand is None:
        return None
    return f"{describe(hand.score)}: {' '.join(map(str, hand.cards))}"
