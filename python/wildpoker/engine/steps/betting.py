"""One round of betting, under any limit."""

from ...cards import UNKNOWN
from ...files.old_formats import ends_unopened
from ...hands import evaluate
from ...text import listing
from ..actions import CALL, CHECK, FOLD, FREEZE, Action, wager
from ..decisions import Decision, Interaction
from ..log import Entry
from ..state import PotStays, State
from .turn_order import best_showing, bring_in_seat


def betting_round(state: State) -> Interaction[None]:
    """Asks each player in turn until all who can act have acted and matched the last bet."""
    betting = Round(state)
    waiting = betting.open()
    while waiting:
        seat = waiting[0]
        if not betting.must_act(seat):
            del waiting[0]
        elif action := (yield betting.decision(seat)):
            del waiting[0]
            if betting.apply(seat, action):
                waiting = state.clockwise(seat)[1:]
    state.collect_bets()
    state.aggressors.append(betting.aggressor)
    is_unopened = betting.needs_openers and not betting.current
    if is_unopened and ends_unopened(state.config.is_format_1, state.is_anyone_all_in()):
        state.log.append(Entry("unopened"))
        raise PotStays


class Round:
    """The bet to match in round `number`, and what may still be done about it."""

    def __init__(self, state: State) -> None:
        self.state, self.bank = state, state.bank
        self.stakes = stakes = state.stakes
        self.number = len(state.aggressors)
        self.needs_openers = not self.number and state.game.openers
        is_small = stakes.limit != "fixed" or self.number < state.game.compiled.small_rounds
        self.full_raise = stakes.small_bet if is_small else stakes.big_bet
        self.cap = stakes.max_raises if stakes.limit in ("fixed", "spread") else None
        self.acted_at: dict[int, int] = {}  # the bet at each seat's turn, since the last full one
        self.largest_raise = 0  # of the bets and raises chosen, so that no blind counts
        self.current = 0
        self.full_wagers = 0  # the bet and the full raises so far
        self.completable = False  # whether a bring-in is still below the small bet
        self.frozen = False
        self.aggressor: int | None = None

    def open(self) -> list[int]:
        """Settles the opening bet, if there is one, and gives the seats in the order of play."""
        state, stakes, policy = self.state, self.stakes, self.state.policy
        if self.number == 0 and stakes.blinds:
            self.current = max(self.bank.bets if policy.calls_short else stakes.blinds)
            self.full_wagers = 1
            self._note_size(self.current)
            first = state.config.seat_after_blinds if policy.opener is None else policy.opener
            return state.clockwise(first)
        if (
            stakes.bring_in
            and not state.has_brought_in
            and state.deal.step > state.game.compiled.first_up_step
        ):
            state.has_brought_in = True
            seat = bring_in_seat(state)
            posted = self.bank.bet(seat, stakes.bring_in)
            state.log.append(Entry("bring-in", seat, posted, round=self.number))
            self.current = self.bank.bets[seat] if policy.calls_short else stakes.bring_in
            self.completable = self.current < stakes.small_bet
            self.full_wagers = 0 if self.completable else 1
            if policy.completes_bring_in:
                return state.clockwise(seat)
            self.acted_at[seat] = self.current
            return state.clockwise(seat)[1:]
        return state.clockwise(best_showing(state) or 0)

    def must_act(self, seat: int) -> bool:
        """Whether the seat is asked. The last player with chips is asked only if facing a bet."""
        all_in, bets = self.bank.all_in, self.bank.bets
        if all_in[seat] or seat in self.state.left_at:
            return False
        for other in self.state.live:
            if other != seat and not all_in[other]:
                return True
        return bets[seat] < max(bets)

    def decision(self, seat: int) -> "BettingDecision":
        current, stack = self.current, self.bank.stacks[seat]
        to_call = current - self.bank.bets[seat]
        actions: tuple[Action, ...]
        if to_call > stack:
            actions = (FOLD,) if seat in self.state.config.must_cover else (FOLD, CALL)
            return BettingDecision(seat, actions, "", 0, stack, self)
        if to_call:
            actions = FOLD, CALL
        else:
            actions = (CHECK,) if current or self.state.game.checking else (FOLD,)
        if self._may_wager(seat):
            least, most = self.sizes(seat)
            if current < least <= most:
                actions += (wager(self.wager_kind(), least, most),)
                freezer = self.stakes.freezer
                if freezer and current + freezer <= self._spendable(seat):
                    actions += (FREEZE,)
        return BettingDecision(seat, actions, "", 0, to_call, self)

    def wager_kind(self) -> str:
        return "raise" if self.current else "bet"

    def _may_wager(self, seat: int) -> bool:
        return (
            not self.frozen
            and (self.cap is None or self.full_wagers <= self.cap)
            and self.is_open_to(seat, self.full_raise)
            and self.opponent_can_top(seat, self.current)
            and (not self.needs_openers or self._meets_openers(seat))
        )

    def is_open_to(self, seat: int, full_raise: int) -> bool:
        """Short all-ins reopen the betting only once they add up to a full raise."""
        return seat not in self.acted_at or self.current - self.acted_at[seat] >= full_raise

    def opponent_can_top(self, seat: int, total: int) -> bool:
        """Whether any opponent who still has chips could have more than `total` in this round."""
        bank = self.bank
        for other in self.state.live:
            reach = bank.bets[other] + bank.stacks[other]
            if reach > total and other != seat and not bank.all_in[other]:
                return True
        return False

    def _meets_openers(self, seat: int) -> bool:
        state = self.state
        # A bring-in is not the first bet: completing it is.
        is_opened = self.aggressor is not None or self.full_wagers > 0
        if is_opened or UNKNOWN in state.deal.down(seat):
            return True
        hand = state.plan.best_so_far(state.deal.seen_by(seat), seat)[0]
        jacks = evaluate("Jc Jd", ranking=state.game.high, deck="standard")
        return hand is not None and jacks is not None and hand.score >= jacks.score

    def _spendable(self, seat: int) -> int:
        """The largest total that the seat's stack and the table's rules allow it."""
        total, config = self.bank.bets[seat] + self.bank.stacks[seat], self.state.config
        if seat in config.unknown_stacks:
            # Half, so that no bet puts this or another unknown stack all in.
            return total // 2
        if self.current and seat in config.keep_behind:
            return total - self.stakes.big_bet
        return total - 1 if seat in config.must_cover else total

    def _least_full(self) -> int:
        return self.stakes.small_bet if self.completable else self.current + self.full_raise

    def sizes(self, seat: int) -> tuple[int, int]:
        """The least and the most that the seat may make its total."""
        bank, limit = self.bank, self.stakes.limit
        total, least = bank.bets[seat] + bank.stacks[seat], self._least_full()
        if limit == "fixed":
            most = least
        elif limit == "spread":
            most = self.stakes.big_bet + (0 if self.completable else self.current)
        elif limit == "pot":
            pot_after_calling = bank.pot + self.current - bank.bets[seat]
            most = max(least, self.current + pot_after_calling)
        else:
            most = total
        spendable = self._spendable(seat) if self.state.restricts_stacks else total
        # Not min(), which takes several times as long.
        return (least if least < total else total), (most if most < spendable else spendable)

    def apply(self, seat: int, action: Action) -> bool:
        """Carries out a legal action, and says whether the others must answer it."""
        state, kind, before = self.state, action.kind, self.current
        if kind == "fold":
            state.leave("fold", (seat,), round=self.number)
            return False
        if kind == "freeze":
            self.current += self.stakes.freezer or 0
            self.frozen = True
        elif action.amount is not None:
            self._raise_to(action.amount)
        current = self.acted_at[seat] = self.current
        owed = current - self.bank.bets[seat]
        paid = owed and self.bank.bet(seat, owed)
        raised = current > before
        if raised:
            self.aggressor = seat
        state.log.append(Entry(kind, seat, current if raised else paid, round=self.number))
        return raised

    def _raise_to(self, total: int) -> None:
        size = total - self.current
        if total >= self._least_full():
            self.full_wagers += 1
            self.completable = False
            self.acted_at.clear()
            self._note_size(size)
        if size > self.largest_raise:
            self.largest_raise = size
        self.current = total

    def _note_size(self, size: int) -> None:
        """Outside fixed limit, the next raise must be as large as this bet or raise."""
        if self.stakes.limit == "spread":
            self.full_raise = min(max(size, self.full_raise), self.stakes.big_bet)
        elif self.stakes.limit != "fixed":
            self.full_raise = max(size, self.full_raise)


class BettingDecision(Decision):
    """A seat's turn in a round."""

    round: Round

    def prompt(self) -> str:
        # It does not list the legal actions, which with openers would reveal the hand.
        if self.to_call:
            return f"answer the bet, with {self.to_call} to call"
        if self.round.current:
            return "check or raise"
        if self.round.needs_openers:
            return "check, or open with a pair of jacks or better"
        return "check or bet" if self.round.state.game.checking else "bet or fold"

    def legal_words(self) -> str:
        is_unlimited = self.round.state.config.bets_without_limit(self.seat)
        return listing((_with_range(it, is_unlimited) for it in self.actions), "or")

    def all_in(self) -> Action:
        bank = self.round.bank
        stack, total = bank.stacks[self.seat], bank.bets[self.seat] + bank.stacks[self.seat]
        for action in self.actions:
            if action.max_amount == total:
                return wager(action.kind, total, total)
        # With nobody left who could answer more, a call is as much as can be risked.
        covers_all = not self.round.opponent_can_top(self.seat, self.round.current)
        is_most = self.to_call == stack or covers_all
        return CALL if CALL in self.actions and is_most else super().all_in()

    def match(self, action: Action) -> Action | None:
        for legal in self.actions:
            if legal.kind == action.kind:
                if legal.amount is None or legal.max_amount is None or action.amount is None:
                    return legal
                return action if legal.amount <= action.amount <= legal.max_amount else None
        return None


def _with_range(action: Action, is_unlimited: bool) -> str:
    if action.amount == action.max_amount:
        return str(action)
    return f"{action} (or more)" if is_unlimited else f"{action} (up to {action.max_amount})"
