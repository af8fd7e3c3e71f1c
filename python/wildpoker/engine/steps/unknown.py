"""Whether a hand that follows a record can be paid, for all the cards that it does not know."""

from collections.abc import Sequence

from ...cards import UNKNOWN
from ...errors import SeatName, UnknownCardError
from ...parts import Bounty, KnockOut
from ...parts._base import every
from ..chips.pots import Pot
from ..state import State


def why_unsettled(state: State, pots: Sequence[Pot]) -> UnknownCardError | None:
    """The unknown cards on which the payoffs depend, if they do."""
    deal, game = state.deal, state.game
    unknown_up = [seat for seat in range(deal.players) if UNKNOWN in deal.up(seat)]
    knock_outs, bounties = every(KnockOut, game.steps), every(Bounty, game.triggers)
    # These take chips or hands with no action that a record would have.
    if any(UNKNOWN in deal.board[it.place : it.place + 1] for it in knock_outs):
        return _unknown_board()
    if unknown_up and (knock_outs or bounties):
        return _unknown_hand(unknown_up[0])
    if len(state.live) < 2:
        return None
    claimants = [seat for seat in state.live if seat not in state.allowances.mucked]
    if len(claimants) < (1 if state.stakes.royalties else 2):
        return None
    if UNKNOWN in deal.board:
        return _unknown_board()
    if unknown_up and any(reads.others for reads in game.compiled.wild_reads):
        return _unknown_hand(unknown_up[0])
    contested = ([seat for seat in claimants if seat in pot.seats] for pot in pots)
    for seats in (claimants, *(seats for seats in contested if len(seats) > 1)):
        if (seat := _unknown_claimant(state, seats)) is not None:
            return _unknown_hand(seat)
    return None


def _unknown_claimant(state: State, seats: Sequence[int]) -> int | None:
    """A seat whose unknown cards may win. One that will not show them loses to a hand shown."""
    unknown = [seat for seat in seats if UNKNOWN in state.deal.cards(seat)]
    is_any_shown = any(seat not in unknown and not _hides(state, seat) for seat in seats)
    return next((seat for seat in unknown if not (is_any_shown and _hides(state, seat))), None)


def _hides(state: State, seat: int) -> bool:
    """Whether it shows none of its down cards. One that it showed might be enough to win.

    An up card cannot be hidden, so its `??` says only that the record does not know it.
    """
    shown, up = state.allowances.shown_by(seat) or b"", state.deal.up(seat)
    return UNKNOWN not in up and set(shown) - set(up) == {UNKNOWN}


def _unknown_board() -> UnknownCardError:
    return UnknownCardError("a card of the board is not known")


def _unknown_hand(seat: int) -> UnknownCardError:
    return UnknownCardError("a card of ", SeatName(seat), " is not known", seat=seat)
