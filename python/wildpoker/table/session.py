"""A table's members and state, and how it goes from one hand to the next."""

import itertools
import threading
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from msgspec import Meta, Struct

from ..cards import FIRST_JOKER, Card, CardsLike
from ..checks import wrong_type
from ..engine.chips.stakes import MAX_CHIPS, Stakes
from ..engine.config import checked_config
from ..engine.deck import shuffle_key, shuffled
from ..engine.engine import Engine
from ..errors import IllegalActionError
from ..game import Variant
from ..text import UNSAFE, did_you_mean, quote
from .hand import HandInProgress
from .seating import SeatChooser, Seating, choose_seats, draw_for_high
from .settings import TableSettings, seconds

MAX_NAME = 60
MAX_MEMBERS = 10_000

Count = Annotated[int, Meta(ge=0)]


class Member(Struct, forbid_unknown_fields=True):
    """Someone who has sat down, as a saved session stores them.

    `seconds` is their time seated before they last sat down. Under the `once` rule, `tapped` says
    that they have used their all-in, and `barred` that they lost it.
    """

    name: str
    bought: Count
    holds: Count
    lent: int
    seconds: Annotated[float, Meta(ge=0, le=1e15)]
    tapped: bool
    barred: bool


def read_name(name: object) -> str:
    """A player's name, with its spaces and its Unicode form normalised."""
    if not isinstance(name, str):
        raise wrong_type("a player's name", "text", name)
    clean = unicodedata.normalize("NFC", " ".join(name.split(None, MAX_NAME)))
    if not 0 < len(clean) <= MAX_NAME or UNSAFE.search(clean):
        raise IllegalActionError(
            f"a name is 1 to {MAX_NAME} printable characters, which {quote(name)} is not"
        )
    return clean


@dataclass
class Session:
    """The `seed`, if there is one, and the number of `shuffles` so far fix the next shuffle.

    `next_game` must be dealt next, since its pot is carried.
    `terminal` holds the settings of `wildpoker play`, which the table stores but does not read.
    """

    settings: TableSettings
    time_source: Callable[[], float]
    seed: int | None
    shuffles: int = 0
    hands_played: int = 0
    seating: Seating = field(default_factory=Seating)
    members: dict[str, Member] = field(default_factory=dict)
    seated_since: dict[str, float] = field(default_factory=dict)
    raked: int = 0
    carried: int = 0
    next_game: Variant | None = None
    hand: HandInProgress | None = None
    terminal: dict[str, Any] | None = None
    lock: "threading.RLock" = field(default_factory=threading.RLock)

    def now(self) -> float:
        return seconds(self.time_source(), "the time from time_source")

    def time_charged(self) -> float:
        """The time, but no later than the end of the session."""
        ends_at = self.settings.ends_at
        return self.now() if ends_at is None else min(self.now(), ends_at)

    def seconds_seated(self, name: str, now: float) -> float:
        return self.members[name].seconds + max(now - self.seated_since.get(name, now), 0)

    def seated(self, name: object) -> str:
        """The name of a player who is at the table."""
        clean, players = read_name(name), self.seating.players
        if clean not in players:
            hint = " any more" if clean in self.members else did_you_mean(clean, players)
            raise IllegalActionError(f"{quote(clean)} is not at the table{hint}")
        return clean

    def between_hands(self, what: str) -> None:
        if self.hand is not None:
            raise IllegalActionError(f"{what} between hands only: finish the hand in progress")

    def in_progress(self) -> HandInProgress:
        if self.hand is None:
            raise IllegalActionError("no hand is in progress")
        return self.hand

    def sell(self, member: Member, amount: int) -> None:
        """Sells a member chips, if the table's rules allow it."""
        name = quote(member.name)
        if amount and member.bought and self.settings.tap_out == "freeze-out":
            raise IllegalActionError(f"{name} has bought once, and a freeze-out allows no more")
        if max(member.bought, member.holds) + amount > MAX_CHIPS:
            raise IllegalActionError(f"{name} cannot have more than 10**40 chips")
        member.bought += amount
        member.holds += amount

    def with_chips(self) -> list[str]:
        """The players who can be dealt in."""
        return [name for name in self.seating.players if self.members[name].holds]

    def next_hand(self, sitting_out: Collection[str] = ()) -> tuple[tuple[str, ...], str]:
        """The names of the next hand's seats, and of its dealer."""
        able = self.with_chips()
        seats = tuple(name for name in self.seating.dealt_in(able) if name not in sitting_out)
        if len(seats) < 2:
            raise IllegalActionError(f"a hand needs two players with chips, not {len(seats)}")
        return seats, self.seating.next_dealer(able) or seats[-1]

    def draw_seats(self, choose: SeatChooser | None) -> dict[str, tuple[Card, ...]]:
        """Seats the players by high card. The highest deals, unless the deal is settled."""
        seating = self.seating
        if not seating.players:
            raise IllegalActionError("nobody has joined the table")
        drawn = draw_for_high(seating.players, _endless_deck(self._next_key()))
        players = tuple(choose_seats(list(drawn), choose))
        self.seating = replace(seating, players=players, dealer=seating.dealer or next(iter(drawn)))
        self.shuffles += 1
        return drawn

    def deal(
        self,
        game: Variant,
        stakes: Stakes | None,
        deck: CardsLike | None,
        sitting_out: Collection[str],
    ) -> HandInProgress:
        if self.next_game is not None and game != self.next_game:
            raise IllegalActionError(
                f"{self.next_game.id} is dealt again under the same rules until no pot is carried: "
                "start the table's next_game"
            )
        seats, dealer = self.next_hand(sitting_out)
        if self.settings.dealer_antes and dealer in sitting_out:
            raise IllegalActionError(f"{quote(dealer)} deals and antes for all, so cannot sit out")
        members = [self.members[name] for name in seats]
        config = checked_config(
            game,
            [member.holds for member in members],
            self.settings.stakes_of_hand(game, stakes, len(seats)),
            self.carried,
            self._next_key(),
            deck,
        )
        if self.settings.tap_out == "once":
            tapped = frozenset(seat for seat, member in enumerate(members) if member.tapped)
            config = config.replace(must_cover=tapped, keep_behind=frozenset(range(len(seats))))
        self.hand = HandInProgress(Engine(config), seats, dealer, self.now, self.lock)
        self.shuffles += 1
        return self.hand

    def record_result(
        self,
        dealer: str,
        payoffs: Mapping[str, int],
        rake: int,
        carried: int,
        all_in: Mapping[str, bool],
    ) -> None:
        """Records a hand's result and moves the deal. `all_in` says of each whether they lost."""
        now = self.time_charged()
        for name, payoff in payoffs.items():
            self.members[name].holds += payoff
        self.raked += rake
        self.carried = carried
        game = self.next_game if self.hand is None else self.hand.variant
        self.next_game = game if carried and game and game.settlement else None
        self.seating = self.seating.after_hand(dealer, payoffs)
        self.hands_played += 1
        self.hand = None
        if self.settings.tap_out == "once":
            for name, lost in all_in.items():
                self.members[name].tapped = True
                if lost:
                    self.members[name].barred = True
                    self.unseat(name, now)

    def unseat(self, name: str, now: float) -> None:
        """Takes a player from the table. Their chips stay theirs."""
        self.members[name].seconds = self.seconds_seated(name, now)
        del self.seated_since[name]
        self.seating = self.seating.without(name)

    def _next_key(self) -> bytes:
        # One seed for each shuffle, which `shuffle_key` hashes since it is past 64 bits.
        return shuffle_key(None if self.seed is None else (self.shuffles + 1) << 64 | self.seed)


def _endless_deck(key: bytes) -> Iterator[int]:
    for number in itertools.count():
        yield from shuffled(range(FIRST_JOKER), key, number)
