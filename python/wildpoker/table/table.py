"""`Table`, the public interface to a session."""

import threading
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from ..cards import Card, CardsLike
from ..checks import wrong_type
from ..engine.chips.stakes import Stakes
from ..engine.chips.stakes import chips as read_chips
from ..errors import HistoryError, IllegalActionError
from ..files import PathLike, path_text, read_text, write_atomically
from ..game import Variant
from ..game import variant as built_in
from ..play import Play, atomic
from ..seeds import read_seed
from ..spec.fields import MAX_PLAYERS
from ..text import printable, quote
from . import saved_session
from .ledger import Account, Ledger
from .results import read_names, read_payoffs
from .seating import SeatChooser
from .session import MAX_MEMBERS, Member, Session, read_name
from .settings import CashLike, TableSettings

COLOURS = {"yellow": 25, "blue": 10, "red": 5, "white": 1}


class Table:
    """A session: who plays, who deals, and whose the chips are. Players go by name.

    Threads may share it: each call, on the table or on its hand in progress, is atomic.

    Args:
        stakes: Those of every hand, unless `start` is given others; by default each game's usual.
        seed: Fixes every shuffle of the session. Without it they are from the secure source.
        tap_out: `"table-stakes"`, `"freeze-out"` (no second buy) or `"once"` (one all-in each).
        dealer_antes: Whether the dealer antes for all. A newcomer then waits for their own deal.
        hourly: The chips that an hour in a seat costs, in place of a rake.
        chip_value: The cash value of one chip, for the ledger.
        clock: The seconds that a player has once time is called on them.
        ends_at: When the session ends: a `datetime`, or a time as `time_source` gives it.
        time_source: Gives the time in seconds.
    """

    __slots__ = ("__weakref__", "_session")

    def __init__(
        self,
        stakes: Stakes | None = None,
        *,
        seed: int | None = None,
        tap_out: str = "table-stakes",
        dealer_antes: bool = False,
        hourly: int = 0,
        chip_value: CashLike | None = None,
        clock: float | timedelta = 300,
        ends_at: float | datetime | None = None,
        time_source: Callable[[], float] = time.time,
    ) -> None:
        settings = TableSettings(stakes, tap_out, dealer_antes, hourly, chip_value, clock, ends_at)
        seed = None if seed is None else read_seed(seed)
        self._session = Session(settings, _checked_source(time_source), seed)

    @property
    def _lock(self) -> "threading.RLock":
        return self._session.lock

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone at the table, clockwise."""
        return self._session.seating.players

    @property
    @atomic
    def dealer(self) -> str | None:
        """Who deals the hand in progress, or else the next. `None` until seats are drawn."""
        session = self._session
        if session.hand is not None:
            return session.hand._dealer
        return session.seating.next_dealer(session.with_chips())

    @property
    @atomic
    def seats(self) -> tuple[str, ...]:
        """The name in each seat of the hand in progress, or else of the next."""
        session = self._session
        if session.hand is not None:
            return session.hand._seats
        return session.seating.dealt_in(session.with_chips())

    @property
    @atomic
    def stacks(self) -> dict[str, int]:
        """Each player's chips, as they were when the last hand finished."""
        return {name: self._session.members[name].holds for name in self.players}

    @property
    def play(self) -> Play | None:
        """The hand in progress."""
        return self._session.hand

    @property
    def carried(self) -> int:
        """The chips that the last hand left in the pot."""
        return self._session.carried

    @property
    def next_game(self) -> Variant | None:
        """The game that is dealt until no pot is carried, as Guts is; or `None` for any game."""
        return self._session.next_game

    @property
    def kitty(self) -> int:
        """The rake and the hourly charges so far."""
        return self.ledger().kitty

    @property
    def hands_played(self) -> int:
        """How many hands have been finished or recorded."""
        return self._session.hands_played

    @property
    def over(self) -> bool:
        """Whether the end time has come, after which no hand starts."""
        ends_at = self._session.settings.ends_at
        return ends_at is not None and self._session.now() >= ends_at

    @property
    @atomic
    def time_left(self) -> float | None:
        """The seconds left to the player on whom time was called, or `None` if it was not."""
        hand = self._session.hand
        return None if hand is None else hand._time_left()

    @atomic
    def join(self, name: str, chips: int = 0) -> None:
        """Seats a player, who buys `chips`. One who comes back has the chips they left with."""
        session, name, chips = self._session, read_name(name), read_chips(chips, "chips")
        session.between_hands("players join")
        member = session.members.get(name) or Member(name, 0, 0, 0, 0.0, False, False)
        if name in self.players:
            raise IllegalActionError(f"{quote(name)} is at the table already")
        if member.barred:
            raise IllegalActionError(f"{quote(name)} lost their one all-in, and cannot come back")
        if len(self.players) == MAX_PLAYERS:
            raise IllegalActionError(f"the table is full: no game seats more than {MAX_PLAYERS}")
        if name not in session.members and len(session.members) == MAX_MEMBERS:
            raise IllegalActionError(f"a ledger has room for {MAX_MEMBERS:,} players")
        now = session.time_charged()
        session.sell(member, chips)
        session.members[name], session.seated_since[name] = member, now
        waits = session.settings.dealer_antes and session.hands_played > 0
        session.seating = session.seating.with_player(name, waits)

    @atomic
    def leave(self, name: str) -> int:
        """Frees a player's seat, and gives the chips they hold. They stay in the ledger."""
        session, name = self._session, self._session.seated(name)
        session.between_hands("players leave")
        session.unseat(name, session.time_charged())
        return session.members[name].holds

    @atomic
    def buy(self, name: str, chips: int) -> None:
        """Sells a player more chips."""
        session, name = self._session, self._session.seated(name)
        session.between_hands("chips are bought")
        session.sell(session.members[name], read_chips(chips, "chips", 1))

    @atomic
    def lend(self, lender: str, borrower: str, chips: int) -> None:
        """Moves chips between two players, as a debt in the ledger. Lending back repays it."""
        session, chips = self._session, read_chips(chips, "chips", 1)
        lender, borrower = session.seated(lender), session.seated(borrower)
        session.between_hands("chips are lent")
        giver, taker = session.members[lender], session.members[borrower]
        if giver is taker:
            raise IllegalActionError(f"{quote(lender)} cannot be both lender and borrower")
        if chips > giver.holds:
            raise IllegalActionError(f"{quote(lender)} has only {giver.holds:,} chips to lend")
        giver.holds, giver.lent = giver.holds - chips, giver.lent + chips
        taker.holds, taker.lent = taker.holds + chips, taker.lent - chips

    @atomic
    def colours(self, name: str) -> dict[str, int]:
        """A player's stack in the fewest yellow (25), blue (10), red (5) and white (1) chips."""
        chips, counts = self.stacks[self._session.seated(name)], {}
        for colour, value in COLOURS.items():
            counts[colour], chips = divmod(chips, value)
        return counts

    @atomic
    def draw_seats(self, choose: SeatChooser | None = None) -> dict[str, tuple[Card, ...]]:
        """Deals each player a card, again on a tie, and gives their cards, the highest first.

        In that order each takes the seat `choose(name, free_seats)`, or else the first one free.
        The highest deals first; a later draw leaves the deal where it is.
        """
        self._session.between_hands("seats are drawn")
        return self._session.draw_seats(choose)

    @atomic
    def start(
        self,
        variant: Variant | str,
        *,
        stakes: Stakes | None = None,
        deck: CardsLike | None = None,
        sitting_out: Iterable[str] = (),
    ) -> Play:
        """Deals a hand of any game to those who have chips, after drawing seats if none are drawn.

        `seats` then names the play's seats. `deck` is as in `Play`. While there is a `next_game`,
        any other game is refused.
        """
        self._session.between_hands("a hand starts")
        if self.over:
            raise IllegalActionError("the session is over: its end time has come")
        if not isinstance(variant, Variant | str):
            raise wrong_type("variant", "a Variant or a game's name", variant)
        game = built_in(variant) if isinstance(variant, str) else variant
        absent = read_names(self._session, sitting_out, "sitting_out")
        trial = replace(self._session)  # So that a refusal leaves the seats undrawn.
        if trial.seating.dealer is None:
            trial.draw_seats(None)
        hand = trial.deal(game, stakes, deck, absent)
        self._session = trial
        return hand

    @atomic
    def finish(self, play: Play) -> dict[str, int]:
        """Records the ended hand that `start` gave, moves the deal, and gives the payoffs."""
        if not isinstance(play, Play):
            raise wrong_type("play", "the Play that start() gave", play)
        hand, engine = self._session.in_progress(), play._engine
        if type(engine) is not type(hand._engine) or engine.config != hand._engine.config:
            raise IllegalActionError("that play is not the hand in progress at this table")
        if (outcome := engine.outcome) is None:
            raise IllegalActionError(f"the hand is not over: seat {play.to_act} is to act")
        payoffs = dict(zip(hand._seats, engine.payoffs() or (), strict=True))
        winners = {entry.seat for entry in engine.state.log if entry.kind == "win"}
        all_in = {
            name: bool(outcome.pots) and seat not in winners
            for seat, name in enumerate(hand._seats)
            if engine.state.bank.all_in[seat]
        }
        self._session.record_result(hand._dealer, payoffs, outcome.rake, outcome.carried, all_in)
        return payoffs

    @atomic
    def cancel(self) -> None:
        """Calls off the hand in progress. Everyone keeps their chips, and the deal stays."""
        self._session.in_progress()
        self._session.hand = None

    @atomic
    def record(
        self,
        payoffs: Mapping[str, int] | Sequence[int],
        *,
        rake: int = 0,
        carried: int = 0,
        all_in: Iterable[str] = (),
    ) -> None:
        """Records a hand played with real cards, and moves the deal.

        `payoffs` are by name, or in the order of `seats`. With the `rake` and what is `carried` to
        the next hand, they must sum to what was carried in. `all_in` names those who went all in
        and still have chips, which matters under the `once` rule.
        """
        session = self._session
        session.between_hands("a hand is recorded")
        seats, dealer = session.next_hand()
        rake, carried = read_chips(rake, "rake"), read_chips(carried, "carried")
        gains = read_payoffs(session, seats, payoffs, rake + carried)
        tapped = dict.fromkeys(read_names(session, all_in, "all_in"), False)
        tapped |= {name: True for name in seats if gains[name] == -self.stacks[name]}
        session.record_result(dealer, gains, rake, carried, tapped)

    @atomic
    def call_clock(self) -> None:
        """Calls time on the player to act. Calling it again gives them no longer."""
        hand = self._session.in_progress()
        if hand._time_left() is None:
            hand._start_clock(self._session.settings.clock)

    @atomic
    def check_clock(self) -> str | None:
        """If a player's time has run out, kills their hand and gives their name."""
        hand = self._session.hand
        if hand is None or hand._time_left() != 0 or (seat := hand.to_act) is None:
            return None
        hand.forfeit(seat)
        return hand._seats[seat]

    @atomic
    def ledger(self) -> Ledger:
        """What each player bought, holds and is owed, the kitty, and who pays whom."""
        session, now, accounts = self._session, self._session.time_charged(), {}
        for name, member in session.members.items():
            hours = Fraction(session.seconds_seated(name, now)) / 3600
            charged = int(hours * session.settings.hourly)
            accounts[name] = Account(member.bought, member.holds, member.lent, charged)
        kitty = session.raked + sum(account.charged for account in accounts.values())
        return Ledger(accounts, kitty, session.carried, session.settings.chip_value)

    @atomic
    def save(self, path: PathLike) -> None:
        """Writes the session, with any hand in progress. A failure leaves the file as it was.

        A file that `wildpoker play` is using is a `BlockingIOError`.
        """
        data = saved_session.encode(self._session)
        with write_atomically(path) as file:
            file.write(data)

    @staticmethod
    def load(path: PathLike, *, time_source: Callable[[], float] = time.time) -> "Table":
        """The table that `save` wrote. A missing, broken or newer file is a `HistoryError`."""
        source = _checked_source(time_source)
        text = read_text(path, saved_session.MAX_BYTES, HistoryError)
        try:
            return restore(text, source)
        except HistoryError as error:
            name = printable(path_text(path))
            raise HistoryError._around(error, f"{name}: ", file=name) from None

    @atomic
    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (saved_session.dump(self._session), self._session.time_source)

    def __repr__(self) -> str:
        return f"<Table of {len(self.players)}, {self.hands_played:,} hands played>"


def restore(text: str, time_source: Callable[[], float]) -> Table:
    table = Table()
    table._session = saved_session.load(text, time_source)
    return table


def _checked_source(time_source: Callable[[], float]) -> Callable[[], float]:
    if not callable(time_source):
        raise wrong_type("time_source", "a function that gives seconds", time_source)
    return time_source
