"""Reads the rows that are plainly good straight from Arrow, with no Python object for a cell.

It never refuses a row. Any that is in doubt is left to `read_cards`, which has the rules.
"""

import dataclasses

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...._core import respelled
from ....arrays.frames import as_rows
from ....bulk import evaluate_many, parse_many
from ....cards import FIRST_JOKER, FLOP, NO_CARD
from ..blocks import SOFT_BREAKS
from ..columns import Job
from ..tables import Cards

_MOST_IN_ONE_HAND = 7
# A joker has no bit, so that its row is in doubt.
_BITS = np.array([(code < FIRST_JOKER) << code for code in range(NO_CARD + 1)], np.uint64)


def read_plain(
    hands: list[pl.DataFrame], board: pl.DataFrame | None, job: Job
) -> tuple[Cards, NDArray[np.bool_]]:
    """The cards of every row, and which rows they are right for."""
    n_rows, players = hands[0].height, job.players or 1
    own = list(map(_parsed, hands))
    if board is not None:
        shared = _parsed(board)
    else:
        shared = parse_many([respelled(job.board or "", job.jokers, False) or ""], errors="coerce")
        shared = shared.repeat(n_rows, axis=0)
    sizes, board_size = list(map(_sizes, own)), _sizes(shared)
    # A cell that could not be read has no cards.
    fewest_on_board = int(board is not None or bool(job.board))
    is_plain = (np.min(sizes, axis=0) > 0) & (board_size >= fewest_on_board)
    is_plain &= board_size < 2 * FLOP
    if job.players is None:
        is_plain &= sizes[0] <= _MOST_IN_ONE_HAND
    if len(own) < players:
        width = own[0].shape[1] // players * players
        is_plain &= (sizes[0] == width) & (_sizes(own[0][:, width:]) == 0)
        own = np.hsplit(own[0][:, :width], players)
    if players > 1:
        is_plain &= _are_distinct_naturals(np.hstack([*own, shared]))
    for text in (it for cells in hands for it in cells if it.dtype == pl.String):
        is_plain &= ~text.str.contains(f"[{SOFT_BREAKS}]").fill_null(False).to_numpy()
    width = max(codes.shape[1] for codes in own)
    each = np.stack([widened(codes, width) for codes in own], axis=1)
    cards = Cards(each.reshape(n_rows * players, width), shared.repeat(players, axis=0), {})
    if is_plain.any():
        # With no qualifier, only a hand that cannot be ranked scores 0.
        rules = dataclasses.replace(job.rules, qualifier=None)
        scores = evaluate_many(cards.hands, rules, board=cards.boards, use=job.use, errors="coerce")
        is_plain &= scores.reshape(n_rows, players).all(axis=1)
    return cards, is_plain


def widened(codes: NDArray[np.uint8], width: int) -> NDArray[np.uint8]:
    more = width - codes.shape[1]
    return np.pad(codes, [(0, 0), (0, more)], constant_values=NO_CARD) if more > 0 else codes


def _parsed(cells: pl.DataFrame) -> NDArray[np.uint8]:
    return parse_many(as_rows(cells), errors="coerce", threads=1)


def _sizes(codes: NDArray[np.uint8]) -> NDArray[np.uint16]:
    sizes = np.zeros(len(codes), np.uint16)
    for column in codes.T:  # Several times quicker than a sum along short rows.
        sizes += column != NO_CARD
    return sizes


def _are_distinct_naturals(codes: NDArray[np.uint8]) -> NDArray[np.bool_]:
    seen, is_good = np.zeros(len(codes), np.uint64), np.ones(len(codes), bool)
    for column in codes.T:
        before, seen = seen, seen | _BITS.take(column)
        is_good &= (seen != before) | (column == NO_CARD)
    return is_good
