"""Takes a history's actions to the engine one at a time, and checks each."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from ...engine.actions import CALL, CARD_KINDS, CHECK, FOLD, Action, with_cards
from ...engine.deck import BOARD, TABLE
from ...engine.log import UNKNOWN_HALF
from ...engine.steps.betting import BettingDecision
from ...errors import HistoryError
from ...spec.contests import DECLARATIONS
from ..action_lines import DEALS, Line, player
from .recorded_deck import Misdeal
from .replay_engine import ReplayEngine
from .unknown_discards import guess_discards

_PLACES = {BOARD: "the board", TABLE: "the table"}


class LinePlayer:
    """The engine deals ahead by itself, so a line that deals cards is only checked against it."""

    def __init__(self, engine: ReplayEngine, lines: Sequence[Line]) -> None:
        self.engine, self.state, self.deck = engine, engine.state, engine.deck
        self.record, self.lines = engine.record, lines
        self.announced: Counter[int] = Counter()  # how many cards the lines have dealt to each
        self.posted = self.record.completes_bring_in or not engine.config.stakes.bring_in
        self.drawing: set[int] = set()
        self.maybe_discarded: dict[Line, set[int]] = {}

    def follow(self, line: Line) -> None:
        """Carries out a line, which must be possible now."""
        if line.verb in DEALS:
            self._deal(line)
        elif line.verb == "sm":
            self._show_or_muck(line)
        elif line.verb == "pb":
            self._post(line.place)
        elif not self._is_idle_check(line):
            asked = self.engine.decision
            if asked and asked.seat != line.place and line.verb in ("f", "cc"):
                self._skip_covered(line)
            self._check_all_dealt(line)
            if line.verb == "forfeit":
                self.engine.forfeit(line.place)
            else:
                self._decide(line)

    def check_discard(self, line: Line) -> None:
        """Once the record has ended, refuses a discard of `??` if it matters which card it was."""
        seat, cards = line.place, self.maybe_discarded[line]
        contenders = set(self.state.live).difference(self.record.mucked)
        matters = seat in contenders and len(contenders) > 1 and not self.engine.unsettled
        if self.record.lenient and matters and cards.intersection(self.state.deal.cards(seat)):
            who = player(seat)
            raise HistoryError(
                f"which card {who} discards is not known, and the hand depends on it: "
                f"name it after '{who} sd', or show the last hand with '{who} sm' and its cards"
            )

    def check_declaration(self, line: Line) -> None:
        """Once the record has ended, refuses a `?` for in or out that the table was told."""
        if line.place in self.state.stayed_in:
            raise HistoryError(f"the hand depends on whether {player(line.place)} is in or out")

    def _deal(self, line: Line) -> None:
        due = self.deck.drawn[line.place] - self.announced[line.place]
        is_stopped = not (self.engine.decision or self.engine.outcome or self.engine.unsettled)
        if is_stopped and line.place != TABLE:
            # The engine deals a card to each in turn, so it stopped at the first without one.
            seat = None if line.place == BOARD else line.place
            due += self.state.plan.cards_to_deal(self.state.deal, seat)
        if len(line.cards) > due:
            if line.place == BOARD:
                self._check_one_board()
            cards = f"{due or 'no'} card{'' if due == 1 else 's'}"
            raise HistoryError(f"{_name(line.place)} is due {cards} now: {self._status()}")
        self.announced[line.place] += len(line.cards)

    def _check_one_board(self) -> None:
        dealt, size = len(self.record.dealt[BOARD]), self.state.game.compiled.outline.board
        if dealt > size > 0:
            raise HistoryError(
                f"the history deals {dealt} board cards, and the game has {size}: a hand with "
                "two boards, or with several runouts (run twice), cannot be replayed"
            )

    def _check_all_dealt(self, line: Line) -> None:
        if line.verb != "sd" or line.place in self.drawing:
            self.drawing.clear()
        for place, drawn in self.deck.drawn.items():
            if self.announced[place] < drawn and place not in self.drawing:
                raise HistoryError(f"{_name(place)} must be dealt first")
        if line.verb == "sd":
            self.drawing.add(line.place)
        if self.engine.decision is None:
            raise HistoryError(self._status())

    def _status(self) -> str:
        decision = self.engine.decision
        if decision is not None:
            return f"{player(decision.seat)} is to {decision.prompt()}"
        if self.engine.outcome or self.engine.unsettled:
            return "the hand is over"
        return "cards are due that the history does not deal"

    def _bring_in(self) -> int | None:
        return next((entry.seat for entry in self.state.log if entry.kind == "bring-in"), None)

    def _post(self, seat: int) -> None:
        poster = self._bring_in()
        if self.posted or poster is None:
            raise HistoryError(f"no bring-in is due: {self._status()}")
        # The bring-in is no decision: if nobody can answer it, the engine has dealt on past it.
        before = takewhile(lambda entry: entry.kind != "bring-in", self.state.log)
        dealt = (it.seat for it in before if it.kind in ("down", "up") and it.seat is not None)
        for place, due in Counter(dealt).items():
            if self.announced[place] < due:
                raise HistoryError(f"{_name(place)} must be dealt first")
        if seat != poster:
            raise HistoryError(f"{player(poster)} has the worst up card, and must bring in")
        self.posted = True

    def _is_idle_check(self, line: Line) -> bool:
        """Card rooms ask the one player who has chips left, where we do not."""
        decision, all_in = self.engine.decision, self.state.bank.all_in
        return (
            self.record.lenient
            and line.verb == "cc"
            and [seat for seat in self.state.live if not all_in[seat]] == [line.place]
            and len(self.state.live) > 1
            and (decision is None or CALL not in decision.actions)
        )

    def _skip_covered(self, line: Line) -> None:
        """PokerKit does not ask a player whose blind covers all that the others have."""
        while self.record.lenient and isinstance(asked := self.engine.decision, BettingDecision):
            betting, seat = asked.round, asked.seat
            covers_all = not betting.opponent_can_top(seat, betting.bank.bets[seat])
            if seat == line.place or asked.to_call or not covers_all:
                return
            self.engine.act(CHECK, seat)

    def _decide(self, line: Line) -> None:
        if not self.posted and (poster := self._bring_in()) is not None:
            raise HistoryError(f"{player(poster)} must bring in first")
        self.engine.act(self._action(line), line.place)

    def _action(self, line: Line) -> Action:
        assert self.engine.decision is not None
        legal = self.engine.decision.actions
        if line.verb == "f":
            return FOLD
        if line.verb == "cc":
            return CALL if CALL in legal else CHECK
        if line.verb == "cbr":
            opened = CALL in legal or any(self.state.bank.bets)
            return Action("raise" if opened else "bet", int(line.amount))
        if line.verb == "sd":
            cards, self.maybe_discarded[line] = guess_discards(line, self.state.deal, self.lines)
            return with_cards("discard", cards)
        if line.verb in CARD_KINDS:
            return with_cards(line.verb, line.cards)
        if line.detail == UNKNOWN_HALF:
            # Any will do: a player whose declaration is never shown shows no hand either.
            return Action(line.verb, half=legal[0].half or DECLARATIONS[0])
        return Action(line.verb, half=line.detail or None)

    def _show_or_muck(self, line: Line) -> None:
        seat, held = line.place, self.state.deal.cards(line.place)
        if not line.detail:
            if self.engine.decision is not None and seat in self.state.live:
                raise HistoryError(f"a hand cannot be mucked yet: {self._status()}")
        elif held:
            if len(line.cards) > len(held):
                raise HistoryError(f"{player(seat)} does not hold {len(line.cards)} cards")
            try:
                self.deck.identified(self.state.deal, seat, line.cards)
            except Misdeal as error:
                raise HistoryError._around(error, "") from None


def _name(place: int) -> str:
    return _PLACES.get(place) or player(place)
