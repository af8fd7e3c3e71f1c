"""Runs a flow from decision to decision, and keeps the moves from which it can be run again."""

import operator
from collections.abc import Iterable
from typing import Any, TypeAlias

from ..checks import whole_number, wrong_type
from ..errors import IllegalActionError, SeatName, UnknownCardError, WildPokerError
from .actions import Action, codes_of, is_all_in
from .allowances import Allowances
from .config import HandConfig
from .decisions import Decision
from .deck import Deck
from .records import RecordAllowances
from .script import RecordEnded, ScriptedDeck
from .state import HandEnded, PotStays, State
from .steps.flow import run_flow
from .steps.payout import Outcome, carry_pot, pay_out

Move: TypeAlias = tuple[int, Action | None]
"""A seat and its action, or `None` for its forfeit."""


class Engine:
    """One hand in motion. It has a `decision` pending or an `outcome`.

    It has neither only where a record stops while cards are due, or where it is `unsettled`: the
    payoffs depend on cards that it does not know.
    """

    def __init__(self, config: HandConfig) -> None:
        self.config = config
        self.state = State(config, _allowances(config))
        self.moves: list[Move] = []
        self.recorded: int | None = None  # how many of the moves a record made, once it has ended
        self.decision: Decision | None = None
        self.outcome: Outcome | None = None
        self.unsettled: UnknownCardError | None = None
        self._flow = run_flow(self.state)
        self._advance(None)

    @classmethod
    def rerun(cls, config: HandConfig, moves: Iterable[Move], recorded: int | None) -> "Engine":
        """The hand that these moves lead to. Each is checked as it was when first made."""
        engine = cls(config)
        for seat, action in moves:
            if len(engine.moves) == recorded:
                engine.end_record()
            try:
                if action is None:
                    engine.forfeit(seat)
                else:
                    engine.act(action, seat)
            except WildPokerError as error:
                move = len(engine.moves) + 1
                raise error._around(error, f"move {move}: ", move=move) from error
        if len(engine.moves) == recorded:
            engine.end_record()
        return engine

    # A flow is a generator, which cannot be copied, so a copy makes the same moves again.
    def __reduce__(self) -> tuple[Any, ...]:
        return Engine.rerun, (self.config, tuple(self.moves), self.recorded)

    def __deepcopy__(self, memo: dict[int, object]) -> "Engine":
        return Engine.rerun(self.config, self.moves, self.recorded)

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
        """The legal action that `action` stands for."""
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
        legal = decision.match(action) or self._allowed(decision, action)
        if legal is None:
            # Cards are not repeated, since one that the player named may be hidden elsewhere.
            named = f"that {action.kind}" if codes_of(action) else f"'{action}'"
            raise _refusal(decision, f"{named} is not legal now")
        return legal

    def forfeit(self, seat: int) -> None:
        """Kills the seat's hand, whoever is to act."""
        seat = self.check_seat(seat, IllegalActionError)
        self._pending()
        if seat in self.state.left_at:
            raise IllegalActionError(SeatName(seat), " is out of the hand already", seat=seat)
        self._make(seat, None)

    def end_record(self) -> None:
        """From here on, play is by our own rules, with cards that the record has not shown."""
        if self.state.allowances.is_following_record:
            self.recorded = len(self.moves)
            self.state.allowances.end_record(self.state.thrown)

    def _pending(self) -> Decision:
        if self.decision is not None:
            return self.decision
        if self.outcome is not None:
            raise IllegalActionError("the hand is over, so no action is legal")
        if self.unsettled is not None:
            raise IllegalActionError._around(self.unsettled, "the hand cannot be settled: ")
        raise IllegalActionError("no action is legal: cards are due that the history does not give")

    def _make(self, seat: int, action: Action | None) -> None:
        try:
            if action is None:
                self._kill(seat)
            else:
                self._advance(action)
        except BaseException:
            # A fault or a Ctrl-C ends the flow's generator, which would look like the hand's end.
            if not self.state.allowances.is_following_record:
                vars(self).update(vars(self.rerun(self.config, self.moves, self.recorded)))
            raise
        self.moves.append((seat, action))

    def _kill(self, seat: int) -> None:
        try:
            self.state.leave("forfeit", (seat,))
        except HandEnded:
            self._end(pay_out(self.state))
        else:
            self._advance(None)

    def _advance(self, action: Action | None) -> None:
        try:
            self.decision = self._flow.send(action)
        except PotStays:
            self._end(carry_pot(self.state))
        except (StopIteration, HandEnded):
            self._end(pay_out(self.state))
        except RecordEnded:
            self.decision = None

    def _end(self, outcome: Outcome | UnknownCardError) -> None:
        self.decision = None
        if isinstance(outcome, Outcome):
            self.outcome = outcome
        else:
            self.unsettled = outcome
        self._flow.close()

    def _allowed(self, decision: Decision, action: Action) -> Action | None:
        """What a record's action stands for, where it is not one of those listed."""
        if self.state.allowances.tolerates(decision, action):
            return action
        if not self.state.allowances.learn_from(self.state.deal, decision, action):
            return None
        self._advance(None)
        return self._pending().match(action)


def _allowances(config: HandConfig) -> Allowances:
    cards, key, script = config.variant.compiled.deck, config.key, config.script
    if script is None:
        return Allowances(Deck(cards, key, config.top))
    return RecordAllowances(ScriptedDeck(cards, key, script), script)


def _refusal(decision: Decision, cause: str) -> IllegalActionError:
    start, seat = cause + (" " if cause.endswith("?") else ". "), decision.seat
    return IllegalActionError(
        start, SeatName(seat, "Seat"), f" may {decision.legal_words()}", seat=seat
    )
