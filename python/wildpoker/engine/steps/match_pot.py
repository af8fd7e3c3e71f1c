"""The end of a hand in which the losers match the pot."""

from ...parts import MatchPot
from ...showdown.deal_input import read_deal
from ...showdown.result import Showdown, settle
from ..chips.pots import Pot, divide
from ..chips.stakes import rake_from
from ..log import Entry
from ..state import State
from .payout import Outcome, carry_pot, pay_royalties, pot_winners, show_down, show_hands


def match_pot(state: State, rule: MatchPot) -> Outcome:
    """There are no side pots: what the winners cannot win is carried, with what the losers pay."""
    bank, stakes = state.bank, state.stakes
    state.collect_bets()
    if not state.live:
        return carry_pot(state)
    pot = Pot(rule._at_stake(bank.pot), tuple(state.live))
    result = show_down(state) if len(state.live) > 1 else None
    against_ghost = _show_to_ghost(state) if state.ghost else None
    shares = pot_winners(state, result, pot)
    if state.ghost and not (against_ghost and against_ghost.shares[0] == 1):
        shares = []

    def winnings(chips: int) -> dict[int, int]:
        won = divide(chips, shares, stakes.odd_chip)[0] if shares else {}
        return {seat: min(won[seat], _most_to_win(state, seat)) for seat in sorted(won)}

    total = sum(winnings(pot.amount).values())
    if rake := total and rake_from(total, stakes.rake):
        state.log.append(Entry("rake", None, rake))
    won = winnings(pot.amount - rake)
    carried = bank.pot - rake - sum(won.values())
    bank.empty_pot()
    for seat, chips in won.items():
        # To risk a whole stack is to go all in, which some tables allow only once.
        bank.all_in[seat] |= state.has_showdown and bank.stacks[seat] <= pot.amount
        if chips:
            bank.stacks[seat] += chips
            state.log.append(Entry("win", seat, chips))
    for seat in _answerable(state):
        if seat not in won and (paid := bank.take(seat, pot.amount)):
            carried += paid
            state.log.append(Entry("match", seat, paid))
    if carried:
        state.log.append(Entry("carry", None, carried))
    if result is not None:
        pay_royalties(state, result, {seat: seat for seat in state.shown_down})
    elif against_ghost is not None:
        pay_royalties(state, against_ghost, {state.live[0]: 0})
    return Outcome(result, (Pot(pot.amount - rake, pot.seats),), rake, carried)


def _show_to_ghost(state: State) -> Showdown | None:
    """A showdown of the lone player, as seat 0, and the ghost; or `None` if the player mucks."""
    show_hands(state)
    if not state.shown_down:
        return None
    hands = [list(state.deal.cards(state.live[0])), list(state.ghost)]
    entered = read_deal(state.game, hands, list(state.deal.board), is_complete=True)
    return settle(state.game, entered.deal)


def _most_to_win(state: State, seat: int) -> int:
    """What the seat could have matched from its stack, and any bets that it has matched."""
    bets = [put_in - ante for put_in, ante in zip(state.bank.put_in, state.anted, strict=True)]
    return state.bank.available(seat) + sum(min(bets[seat], bet) for bet in bets)


def _answerable(state: State) -> list[int]:
    """The seats that pay unless they win. One who has said in cannot escape by a forfeit."""
    forfeited = {entry.seat for entry in state.log if entry.kind == "forfeit"}
    return sorted({*state.live, *(seat for seat in state.stayed_in if seat in forfeited)})
