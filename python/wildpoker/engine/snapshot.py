"""A copy of what one seat may know of a hand at one moment, and all that follows from it.

It holds nothing that is hidden from the seat, and no way back to the hand, so nothing that is read
from it can leak. Taking one is quick, because its properties are computed only when read.
"""

import functools
import operator
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from .._core import Deal, Hand
from ..cards import DECK, FIRST_JOKER, RANKS, UNKNOWN, Card, cards_text, known_cards
from ..game import Variant
from ..prose.phrases import wild_now_words
from ..showdown.deal_input import hand_text
from .actions import Action, anonymous
from .chips.bank import Bank
from .chips.pots import Pot, build_pots
from .chips.stakes import Stakes
from .config import HandConfig
from .decisions import Decision
from .engine import Engine
from .events import Event, event_of
from .log import Entry
from .state import State

FaceUpCard: TypeAlias = Card | Literal["??"]


class Shown(NamedTuple):
    """A hand at the showdown: its down cards, and the mask of what is wild for it."""

    down: bytes
    wild: int


class SeatState(Struct, frozen=True):
    """As much of a `Snapshot` as a learning environment needs."""

    config: HandConfig
    seat: int | None
    deal: Deal
    entries: list[Entry]
    bank: Bank
    offered_codes: bytes
    to_act: int | None
    to_call: int
    fee: int
    legal_actions: tuple[Action, ...]


class Snapshot(SeatState, frozen=True):
    """`View` says what its attributes are. `deal` and `entries` are as the seat saw them.

    `has_hand` says of each contest whether the seat had a hand in it at the showdown.
    """

    left_at: dict[int, int]
    setting_codes: dict[int, bytes]
    shown: dict[int, Shown]
    prompt: str = ""
    payoffs: tuple[int, ...] | None = None
    awarded: tuple[Pot, ...] = ()
    has_hand: tuple[bool, ...] = ()

    @property
    def variant(self) -> Variant:
        return self.config.variant

    @property
    def stakes(self) -> Stakes:
        return self.config.stakes

    @property
    def seats(self) -> range:
        return range(self.deal.players)

    @property
    def over(self) -> bool:
        return self.payoffs is not None

    def down_codes(self, seat: int) -> bytes:
        return self.shown[seat].down if seat in self.shown else self.deal.down(seat)

    @property
    def down(self) -> tuple[tuple[Card | None, ...], ...]:
        return tuple([known_cards(self.down_codes(seat)) for seat in self.seats])

    @property
    def up(self) -> tuple[tuple[Card | None, ...], ...]:
        return tuple([known_cards(self.deal.up(seat)) for seat in self.seats])

    @property
    def hands(self) -> tuple[str, ...]:
        return tuple(self._hand_text(seat, 0) for seat in self.seats)

    @property
    def starred_hands(self) -> tuple[str, ...]:
        """`hands`, with a star on each card that the seat knows to be wild."""
        return tuple(map(self._hand_text, self.seats, self.wild_by_seat))

    @property
    def wild_by_seat(self) -> list[int]:
        """For each seat's cards, the mask of those that the viewer knows to be wild."""
        for_all = _wild_in_any_contest(self.variant, self.deal, None)
        wild = {seat: shown.wild for seat, shown in self.shown.items()}
        if self.seat is not None:
            wild[self.seat] = _wild_in_any_contest(self.variant, self.deal, self.seat)
        return [wild.get(seat, for_all) for seat in self.seats]

    def _hand_text(self, seat: int, wild: int) -> str:
        return hand_text(self.variant, self.down_codes(seat), self.deal.up(seat), wild)

    @property
    def board(self) -> tuple[FaceUpCard, ...]:
        return board_cards(self.deal.board)

    @property
    def offered(self) -> tuple[FaceUpCard, ...]:
        return board_cards(self.offered_codes)

    @property
    def thrown(self) -> str:
        own = (entry for entry in self.entries if entry.seat == self.seat)
        return cards_text(b"".join(it.cards for it in own if it.kind in ("discard", "throw")))

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self.bank.stacks)

    @property
    def known_stacks(self) -> list[int | None]:
        """With `None` for a stack that a history does not know."""
        return self.config.where_known(self.bank.stacks)

    @property
    def bets(self) -> tuple[int, ...]:
        return tuple(self.bank.bets)

    @property
    def pots(self) -> tuple[Pot, ...]:
        if self.over:
            return self.awarded
        pots = tuple(build_pots(self.bank, self._live, self.left_at))
        if self.variant.settlement and pots:  # It has no side pots.
            return (Pot(sum(pot.amount for pot in pots), tuple(self._live)),)
        return pots

    @property
    def pot(self) -> int:
        return self.bank.pot

    @property
    def _live(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.left_at]

    @property
    def folded(self) -> tuple[int, ...]:
        return tuple(sorted(self.left_at))

    @property
    def all_in(self) -> tuple[int, ...]:
        return () if self.over else tuple(seat for seat in self._live if self.bank.all_in[seat])

    @property
    def declared(self) -> tuple[str | None, ...]:
        known = {it.seat: it.half for it in self.entries if it.known_half}
        return tuple(map(known.get, self.seats))

    @property
    def settings(self) -> tuple[str | None, ...]:
        twos = map(self.setting_codes.get, self.seats)
        return tuple(None if two is None else cards_text(two) for two in twos)

    @property
    def wild_masks(self) -> tuple[list[int], int]:
        """What the seat knows to be wild: in its hand for each contest, and on the board."""
        return self.variant.compiled.plan.wild_now(self.deal, self.seat)

    @property
    def wild(self) -> str:
        return wild_now_words(self.variant, *self.wild_masks[0])

    @property
    def wild_cards(self) -> tuple[Card, ...]:
        in_hand, on_board = self.wild_masks
        own = b"" if self.seat is None else self.deal.cards(self.seat)
        return (*_wild_among(own, _any_of(in_hand)), *_wild_among(self.deal.board, on_board))

    @property
    def wild_rank(self) -> str | None:
        rank = self.variant.compiled.plan.counted_rank(self.deal)
        return None if rank is None else RANKS[rank]

    @property
    def best(self) -> list[Hand | None]:
        """The seat's hand in each contest as things stand or, after a showdown, as it was shown."""
        if self.seat is None:
            return []
        hands = self.variant.compiled.plan.best_so_far(self.deal, self.seat)
        if not self.has_hand:
            return hands
        # A dead or mucked hand, or a low of four cards, is no hand at a showdown.
        return [hand if had else None for hand, had in zip(hands, self.has_hand, strict=True)]

    @property
    def high(self) -> Hand | None:
        return dict(zip(self.variant.compiled.reported, self.best, strict=False)).get("high")

    @property
    def low(self) -> Hand | None:
        return dict(zip(self.variant.compiled.reported, self.best, strict=False)).get("low")

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(map(event_of, self.entries))

    @property
    def log(self) -> tuple[str, ...]:
        return tuple(map(str, self.events))


def take_snapshot(engine: Engine, viewer: int | None) -> Snapshot:
    """The hand as a seat, or with `None` a spectator, sees it now."""
    state, decision = engine.state, engine.decision
    to_act, to_call, fee, actions = _turn_seen(decision, viewer)
    seen = (
        state.public_config,
        viewer,
        state.deal.seen_by(viewer),
        state.log.seen_by(viewer),
        state.bank.copy(),
        anonymous(state.offered) if state.offered else b"",
        to_act,
        to_call,
        fee,
        actions,
        state.left_at.copy(),
        _settings_seen(state, viewer) if state.game.compiled.sets_hands else {},
        _hands_shown(state, viewer) if state.shown_down else {},
    )
    if decision is not None:
        return Snapshot(*seen, decision.prompt())
    if (outcome := engine.outcome) is None:
        return Snapshot(*seen)
    has_hand: tuple[bool, ...] = ()
    if outcome.result and viewer is not None:
        has_hand = tuple([hands[viewer] is not None for hands in outcome.result._settled.hands])
    return Snapshot(*seen, payoffs=engine.payoffs(), awarded=outcome.pots, has_hand=has_hand)


def seat_state(engine: Engine, seat: int) -> SeatState:
    """It skips the copies, so it lasts only until the next move, and Rust must mask its `deal`."""
    state, entries = engine.state, engine.state.log.seen_by(seat)
    turn = _turn_seen(engine.decision, seat)
    return SeatState(state.config, seat, state.deal, entries, state.bank, state.offered, *turn)


def _turn_seen(
    asked: Decision | None, viewer: int | None
) -> tuple[int | None, int, int, tuple[Action, ...]]:
    if asked is None:
        return None, 0, 0, ()
    actions = tuple(asked.actions) if asked.seat == viewer else ()
    return asked.seat, asked.to_call, asked.fee, actions


def _hands_shown(state: State, viewer: int | None) -> dict[int, Shown]:
    game, deal = state.game, state.deal
    return {
        seat: Shown(anonymous(deal.down(seat)), _wild_in_any_contest(game, deal, seat))
        for seat in state.shown_down
        if seat != viewer
    }


def _settings_seen(state: State, viewer: int | None) -> dict[int, bytes]:
    seen = {}
    for seat in range(state.deal.players):
        if two := state.deal.setting(seat):
            is_known = seat == viewer or seat in state.shown_down
            seen[seat] = anonymous(two if is_known else state.as_others_see(seat, two))
    return seen


def _wild_in_any_contest(game: Variant, deal: Deal, seat: int | None) -> int:
    return _any_of(game.compiled.plan.wild_now(deal, seat)[0])


def _any_of(masks: list[int]) -> int:
    return functools.reduce(operator.or_, masks)


def _wild_among(codes: bytes, wild: int) -> list[Card]:
    return [DECK[c] for c in codes if c != UNKNOWN and (c >= FIRST_JOKER or wild >> c & 1)]


def board_cards(codes: Sequence[int]) -> tuple[FaceUpCard, ...]:
    """Face-up cards, of which a history may not know some."""
    return tuple("??" if code == UNKNOWN else DECK[code] for code in codes)
