"""Whether a recorded hand can be paid, although some of its cards are unknown."""

from collections.abc import Sequence

from ...cards import UNKNOWN
from ...engine.chips.pots import build_pots
from ...engine.log import Entry
from ...engine.state import State
from ...errors import SeatName, UnknownCardError
from ...parts import Bounty
from ...parts._base import every
from .recorded_deck import HandRecord


def why_unsettled(state: State, record: HandRecord) -> UnknownCardError | None:
    """The unknown cards on which the payoffs depend, if they do."""
    deal, game, outline = state.deal, state.game, state.game.compiled.outline
    unknown_up = [seat for seat in range(deal.players) if UNKNOWN in deal.up(seat)]
    # A bounty, or a step that puts players out, takes effect with no action that a record has.
    steps = zip(game.steps, outline.effects, strict=True)
    reads = [step._reads(outline) for step, effect in steps if effect.puts_out]
    if any(UNKNOWN in deal.board[place : place + 1] for it in reads for place in it.board):
        return _unknown_board()
    if unknown_up and (any(it.up for it in reads) or every(Bounty, game.triggers)):
        return _unknown_hand(unknown_up[0])
    claimants = [seat for seat in state.live if seat not in record.mucked]
    if state.ghost and claimants:
        return _unknown_against_ghost(state, claimants[0])
    if len(state.live) < 2 or len(claimants) < (1 if state.stakes.royalties else 2):
        return None
    if UNKNOWN in deal.board:
        return _unknown_board()
    if unknown_up and any(it.others for it in game.compiled.wild_reads):
        return _unknown_hand(unknown_up[0])
    pots = build_pots(state.bank, state.live, state.left_at)
    contested = ([seat for seat in claimants if seat in pot.seats] for pot in pots)
    for seats in (claimants, *(seats for seats in contested if len(seats) > 1)):
        if (seat := _unknown_claimant(state, record, seats)) is not None:
            return _unknown_hand(seat)
    return None


def _unknown_against_ghost(state: State, seat: int) -> UnknownCardError | None:
    if UNKNOWN in state.deal.board:
        return _unknown_board()
    if UNKNOWN in state.ghost:
        return UnknownCardError("a card of the ghost is not known")
    return _unknown_hand(seat) if UNKNOWN in state.deal.cards(seat) else None


def _unknown_claimant(state: State, record: HandRecord, seats: Sequence[int]) -> int | None:
    """A seat whose unknown cards may win. One that will not show them loses to a hand shown."""
    unknown = [seat for seat in seats if UNKNOWN in state.deal.cards(seat)]
    hiding = [seat for seat in seats if _hides(record.shown.get(seat, b""), state.deal.up(seat))]
    is_any_shown = any(seat not in unknown + hiding for seat in seats)
    return next((seat for seat in unknown if not (is_any_shown and seat in hiding)), None)


def _hides(shown: bytes, up: bytes) -> bool:
    """Whether a seat shows none of its down cards. One that it showed might be enough to win.

    An up card cannot be hidden, so its `??` says only that the record does not know it.
    """
    return UNKNOWN not in up and set(shown) - set(up) == {UNKNOWN}


def log_recorded_showdown(state: State, record: HandRecord, seat: int) -> None:
    """Logs no more than the record shows, so that a history written from it is unsettled too."""
    shown, held = record.shown.get(seat), state.deal.cards(seat)
    if seat in record.mucked:
        state.log.append(Entry("muck", seat))
    elif shown or (shown is not None and UNKNOWN not in held):
        state.log.append(Entry("showdown", seat, 0, shown or held))


def _unknown_board() -> UnknownCardError:
    return UnknownCardError("a card of the board is not known")


def _unknown_hand(seat: int) -> UnknownCardError:
    return UnknownCardError("a card of ", SeatName(seat), " is not known", seat=seat)
