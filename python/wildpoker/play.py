"""`Play`, the public interface to a hand, and replaying one from its history."""

import copy
import functools
import threading
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any, TypeVar, cast

from .cards import CardsLike
from .engine.actions import Action
from .engine.chips.pots import Pot
from .engine.chips.stakes import Stakes
from .engine.config import checked_config
from .engine.deck import shuffle_key
from .engine.engine import Engine
from .engine.snapshot import FaceUpCard, board_cards
from .engine.views import View, make_view
from .game import Variant
from .showdown.deal_input import hand_text
from .showdown.result import Showdown

_Method = TypeVar("_Method", bound=Callable[..., Any])


def atomic(method: _Method) -> _Method:
    """A method that runs under its object's `_lock`, so that no thread finds it half done."""

    @functools.wraps(method)
    def locked(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        with self._lock:
            return method(self, *arguments, **keywords)

    return cast(_Method, locked)


class Play:
    """One hand of a game, which deals by itself and stops for each decision.

    `stacks` has each seat's chips, from the dealer's left. `deck` is the top of the deck, and
    `seed` orders the rest; without one the shuffle comes from the system's secure source.
    `carried` is what the last hand left in the pot.

    Its attributes are the dealer's, and show every card: give a player `view(seat)` only. Threads
    may share it: each call is atomic.
    """

    __slots__ = ("__weakref__", "_engine", "_lock")

    def __init__(
        self,
        variant: Variant,
        stacks: Sequence[int],
        *,
        stakes: Stakes | None = None,
        seed: int | None = None,
        deck: CardsLike | None = None,
        carried: int = 0,
    ) -> None:
        config = checked_config(variant, stacks, stakes, carried, shuffle_key(seed), deck)
        self._engine, self._lock = Engine(config), threading.RLock()

    @property
    def variant(self) -> Variant:
        """The game."""
        return self._engine.config.variant

    @property
    def stakes(self) -> Stakes:
        """The stakes, with the game's usual limit and forced bets filled in."""
        return self._engine.config.stakes

    @property
    def scale(self) -> int:
        """The chips in one unit of a replayed history's amounts, and otherwise 1."""
        return self._engine.config.scale

    @property
    def over(self) -> bool:
        """Whether the hand has ended and the pots are paid."""
        return self._engine.outcome is not None

    @property
    def to_act(self) -> int | None:
        """The seat whose decision it is, or `None` at the end."""
        decision = self._engine.decision
        return None if decision is None else decision.seat

    def legal_actions(self) -> list[Action]:
        """Every choice of the seat to act. A bet or raise appears once, with its range.

        So does `arrange` for more than seven cards: any order of its cards is legal.
        """
        decision = self._engine.decision
        return [] if decision is None else [*decision.actions]

    def apply(self, action: Action | str, *, seat: int | None = None) -> None:
        """Carries out an action, or its text, and deals on to the next decision.

        If it is not legal, or `seat` is given and is not the one to act, this raises
        `IllegalActionError` and changes nothing.
        """
        with self._lock:
            self._engine.act(action, seat)

    @atomic
    def forfeit(self, seat: int) -> None:
        """Kills the seat's hand, in or out of turn. It counts as folded."""
        self._engine.forfeit(seat)

    @property
    @atomic
    def stacks(self) -> tuple[int, ...]:
        """The chips in front of each seat, which at the end include the winnings."""
        return tuple(self._engine.state.bank.stacks)

    @property
    @atomic
    def pot(self) -> int:
        """All the chips in the middle, this round's bets included. It is 0 at the end."""
        return self._engine.state.bank.pot

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and the side pots, each an `amount` and the `seats` that may win it.

        This round's bets are not in them yet. At the end they are the pots that were awarded.
        """
        return self.view(None).pots

    @property
    @atomic
    def board(self) -> tuple[FaceUpCard, ...]:
        """The board cards in the order turned. One that a history does not know is `"??"`."""
        return board_cards(self._engine.state.deal.board)

    @property
    @atomic
    def folded(self) -> tuple[int, ...]:
        """The seats that are out of the hand."""
        return tuple(sorted(self._engine.state.left_at))

    @property
    @atomic
    def hands(self) -> tuple[str, ...]:
        """Each seat's cards as `showdown` takes them, and empty if they were shuffled back in."""
        game, state = self.variant, self._engine.state
        seats = range(state.deal.players)
        return tuple(hand_text(game, state.down_cards(n), state.deal.up(n)) for n in seats)

    @property
    @atomic
    def payoffs(self) -> tuple[int, ...] | None:
        """Each seat's gain or loss, or `None` until the end."""
        return self._engine.payoffs()

    @property
    def result(self) -> Showdown | None:
        """The main pot's showdown, if there has been one."""
        outcome = self._engine.outcome
        return None if outcome is None else outcome.result

    @property
    def rake(self) -> int:
        """The chips that the house has taken."""
        outcome = self._engine.outcome
        return 0 if outcome is None else outcome.rake

    @property
    def carried(self) -> int:
        """The chips left for the next hand, which is 0 until the end."""
        outcome = self._engine.outcome
        return 0 if outcome is None else outcome.carried

    def view(self, seat: int | None) -> View:
        """All that a seat may know and nothing else. `None` is a spectator."""
        engine = self._engine
        with self._lock:
            return make_view(engine, None if seat is None else engine.check_seat(seat))

    @atomic
    def history(self, seat: int | None = None) -> str:
        """The dealer's record of the hand in PHH, or a seat's with what it did not see masked."""
        from .history.writing import write_history

        return write_history(self._engine, None if seat is None else self._engine.check_seat(seat))

    @atomic
    def to_json(self) -> str:
        """The hand so far, for `from_json`. It gives away every card, the undealt ones too."""
        from .history.saved_hand import dump_hand

        return dump_hand(self._engine)

    @classmethod
    def from_json(cls, text: str) -> "Play":
        """The hand that `to_json` wrote. A broken or newer text is a `HistoryError`."""
        from .history.saved_hand import load_hand

        return play_of(load_hand(text))

    @atomic
    def __reduce__(self) -> tuple[Any, ...]:
        # Taken apart now, since the engine would be pickled after the lock is let go.
        return _unpickle, self._engine.__reduce__()

    @atomic
    def __deepcopy__(self, memo: dict[int, object]) -> "Play":
        return play_of(copy.deepcopy(self._engine))

    @atomic
    def __repr__(self) -> str:
        turn = "waiting for cards" if self.to_act is None else f"seat {self.to_act} to act"
        status = "over" if self.over else f"pot {self.pot}, {turn}"
        return f"<Play of {self.variant.id}, {len(self.stacks)} seats, {status}>"


def replay(text: str) -> Play:
    """Plays one PHH history, checks each step, and gives the `Play` as the history leaves it.

    Amounts with decimals become whole chips, `play.scale` to the unit. A broken history is a
    `HistoryError` that names the hand and the action.
    """
    from .history.reading import replay_one

    return play_of(replay_one(text).engine)


def replay_all(text: str) -> Iterator[Play]:
    """Yields what `replay` gives for each hand of a `.phhs`, or for the one hand of a `.phh`.

    A broken hand raises `HistoryError`, after which `next` gives the hand that follows it.
    """
    from .history.reading import replay_each

    # A generator would end with the first hand that raises.
    return map(play_of, map(attrgetter("engine"), replay_each(text)))


def play_of(engine: Engine) -> Play:
    """The `Play` of an engine that a history or a table has set up."""
    play = object.__new__(Play)
    play._engine, play._lock = engine, threading.RLock()
    return play


def _unpickle(kind: type[Engine], arguments: tuple[Any, ...]) -> Play:
    return play_of(kind(*arguments))
