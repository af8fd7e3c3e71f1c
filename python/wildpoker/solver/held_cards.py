"""The cards that the seats hold when a spot starts, which may not be those they were dealt."""

import dataclasses
from collections.abc import Sequence

from .. import parts
from .._core import Deal
from ..cards import UNKNOWN, card_text
from ..errors import DealError, RulesError, SeatName
from ..game import Variant
from ..parts._base import Outline, every
from ..showdown.deal_input import read_deal
from ..text import counted


def deal_at(game: Variant, first: int, seats: Sequence[str], board: bytes, dead: bytes) -> Deal:
    """The cards at a step, with an unknown one for each down card that is not given."""
    before = game.compiled.outline.before(first)
    deal = read_deal(game, seats, [*board], dead=[*dead]).deal
    seen = read_deal(game_as_held(game, first), seats, [*board]).deal if _n_shown(before) else deal
    for seat in range(2):
        for card in seen.up(seat).translate(None, deal.up(seat)):
            deal.remove(seat, bytes([card]))
            deal.add(seat, card, "shown")
        for _ in range(_n_missing(game, before, deal, seat)):
            deal.add(seat, UNKNOWN, "down")
        if not deal.down(seat):
            raise RulesError(SeatName(seat), " has no down card, so it has no range", seat=seat)
    return deal


def _n_shown(before: Outline) -> int:
    return sum(step.count for step in every(parts.Show, before.steps))


def game_as_held(game: Variant, first: int) -> Variant:
    """The game in which to read ranges: if cards have been dropped or shown, one without those."""
    before = game.compiled.outline.before(first)
    n_shown = _n_shown(before)
    if not n_shown and len(before.own) == before.dealt:
        return game
    # The last down cards stand for those that have been shown.
    own = "u".join(before.own.rsplit("d", n_shown))
    board = game.compiled.outline.board
    flow = parts.flow(f"{own} $ B{board} $" if board else f"{own} $")
    return dataclasses.replace(game, flow=flow, forms=(), forced_bet="ante")


def _n_missing(game: Variant, before: Outline, deal: Deal, seat: int) -> int:
    """How many down cards a seat has beyond those given. Its up cards must all be known."""
    up, n_up = deal.up(seat), before.own.count("u") + _n_shown(before)
    if len(up) < n_up or UNKNOWN in up:
        raise DealError(
            SeatName(seat),
            f" needs its {counted(n_up, 'up card')}, after its down cards or its range in "
            f"parentheses: {game.id} can be solved only once no card is still to come for a player",
            seat=seat,
        )
    n_cards = len(before.own)
    for card in up:
        for trigger in (game.triggers[index] for index in game.compiled.plan.triggered_by(card)):
            if trigger._ends_the_hand:
                raise DealError(f"{card_text(card)} up has ended this hand, so nobody bets")
            n_cards += trigger._brings_a_free_card()
    n_missing = n_cards - len(deal.cards(seat))
    if n_missing > 0 and game.compiled.draws and deal.down(seat):
        raise RulesError(
            SeatName(seat),
            f" has {counted(len(deal.cards(seat)), 'card')}, so a draw is still to come, which "
            "cannot be solved: give its cards after the last draw, with ?? for any card",
            seat=seat,
        )
    return n_missing
