"""Runs a flow from decision to decision, and keeps the moves from which it can be run again."""

import copy
import operator
from collections.abc import Iterable
from typing import Any, Self, TypeAlias

from ..checks import whole_number, wrong_type
from ..errors import IllegalActionError, SeatName, WildPokerError
from .actions import Action, codes_of, is_all_in
from .config import HandConfig
from .decisions import Decision
from .deck import Deck
from .replay_policy import STRICT, ReplayPolicy
from .state import HandEnded, PotStays
from .steps.flow import run_flow, state_class
from .steps.match_pot import match_pot
from .steps.payout import Outcome, carry_pot, pay_out

Move: TypeAlias = tuple[int, Action | None]
"""A seat and its action, or `None` for its forfeit."""


class Engine:
    """One hand in progress. It has either a `decision` pending or an `outcome`."""

    def __init__(
        self,
        config: HandConfig,
        moves: Iterable[Move] = (),
        deck: Deck | None = None,
        policy: ReplayPolicy = STRICT,
    ) -> None:
        if deck is None:
            deck = Deck(config.variant.compiled.deck, config.key, config.top)
        self.config = config
        self.state = state_class(config.variant)(config, deck, policy)
        self.moves: list[Move] = []
        self.decision: Decision | None = None
        self.outcome: Outcome | None = None
        self._steps = run_flow(self.state)
        self._advance(None)
        if moves:
            self._repeat(moves)

    def _repeat(self, moves: Iterable[Move]) -> None:
        """Makes stored moves. Each is checked as it was when first made."""
        for seat, action in moves:
            try:
                if action is None:
                    self.forfeit(seat)
                else:
                    self.act(action, seat)
            except WildPokerError as error:
                move = len(self.moves) + 1
                raise error._around(error, f"move {move}: ", move=move) from error

    # A generator cannot be copied, so a copy or a pickle makes the same moves again.
    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self.config, tuple(self.moves))

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return copy.copy(self)

    def check_seat(self, seat: object, error: type[WildPokerError] = WildPokerError) -> int:
        if type(seat) is int and 0 <= seat < len(self.config.stacks):
            return seat
        return whole_number(seat, "seat", 0, len(self.config.stacks) - 1, error)

    def payoffs(self) -> tuple[int, ...] | None:
        """Each seat's gain or loss, once the hand has ended."""
        if self.outcome is None:
            return None
        return tuple(map(operator.sub, self.state.bank.stacks, self.config.stacks))

    def act(self, action: Action | str, seat: int | None) -> None:
        """Carries out a legal action and goes on to the next decision."""
        decision = self.decision
        if decision is not None and seat is None:
            for listed in decision.actions:
                if listed is action:
                    return self._make(decision.seat, listed)
        legal = self._legal(action, seat)
        return self._make(self._pending().seat, legal)

    def _legal(self, action: Action | str, seat: int | None) -> Action:
        if not isinstance(action, (Action, str)):
            raise wrong_type("an action", "an Action or its text", action)
        decision = self._pending()
        if seat is not None and self.check_seat(seat, IllegalActionError) != decision.seat:
            turn = "it is ", SeatName(decision.seat), "'s turn, not ", SeatName(seat), "'s"
            raise IllegalActionError(*turn, seat=seat)
        if isinstance(action, str):
            try:
                action = decision.all_in() if is_all_in(action) else Action.parse(action)
            except IllegalActionError as error:
                raise _refusal(decision, str(error)) from None
        legal = decision.match(action) or self._match_unlisted(decision, action)
        if legal is None:
            # Cards are not repeated, since one that the player named may be hidden elsewhere.
            named = f"that {action.kind}" if codes_of(action) else f"'{action}'"
            raise _refusal(decision, f"{named} is not legal now")
        return legal

    def forfeit(self, seat: int) -> None:
        seat = self.check_seat(seat, IllegalActionError)
        self._pending()
        if seat in self.state.left_at:
            raise IllegalActionError(SeatName(seat), " is out of the hand already", seat=seat)
        self._make(seat, None)

    def _match_unlisted(self, decision: Decision, action: Action) -> Action | None:
        """What an action that is not legal may stand for. Only a replayed hand allows any."""
        return None

    def _pending(self) -> Decision:
        if self.decision is None:
            raise IllegalActionError("the hand is over, so no action is legal")
        return self.decision

    def _make(self, seat: int, action: Action | None) -> None:
        try:
            self._advance(action, forfeits=None if action else seat)
        except BaseException:
            self._roll_back()
            raise
        self.moves.append((seat, action))

    def _roll_back(self) -> None:
        """Undoes an interrupted move. The exception ended the generator, so a new one is needed."""
        before = copy.copy(self)
        self.state, self._steps = before.state, before._steps
        self.decision, self.outcome = before.decision, None

    def _advance(self, action: Action | None, forfeits: int | None = None) -> None:
        try:
            if forfeits is not None:
                self.state.leave("forfeit", (forfeits,))
            self.decision = self._steps.send(action)
        except PotStays:
            self._end(carry_pot(self.state))
        except (StopIteration, HandEnded):
            self._end(self._pay_out())

    def _pay_out(self) -> Outcome | None:
        rule = self.state.game.settlement
        return pay_out(self.state) if rule is None else match_pot(self.state, rule)

    def _end(self, outcome: Outcome | None) -> None:
        self.decision, self.outcome = None, outcome
        self._steps.close()


def _refusal(decision: Decision, cause: str) -> IllegalActionError:
    start, seat = cause + (" " if cause.endswith("?") else ". "), decision.seat
    return IllegalActionError(
        start, SeatName(seat, "Seat"), f" may {decision.legal_words()}", seat=seat
    )
