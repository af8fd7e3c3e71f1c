"""A board as people enter it, which may be board by board and not in the order turned."""

import itertools
from collections.abc import Sequence
from typing import Any

from .._core import read_cards
from ..cards import FIRST_JOKER, MAX_CARDS, card_text, count_cards, split_groups
from ..errors import DealError
from ..spec.game import GameSpec
from ..text import ORDINALS, counted, listing

_CARD_TEXTS = frozenset(map(card_text, range(FIRST_JOKER)))


def named_boards(game: GameSpec, cards: bytes) -> list[tuple[str, bytes]]:
    """The heading and the cards of each board that has any yet."""
    named = [
        (f"{ordinal.capitalize()} board", bytes(cards[at] for at in places if at < len(cards)))
        for ordinal, places in zip(ORDINALS, game.compiled.boards, strict=False)
    ]
    return [(name, codes) for name, codes in named or [("Board", cards)] if codes]


def in_turned_order(game: GameSpec, board: Any) -> Any:
    """A board as `read_cards` takes it. A sequence of single cards is in that order already."""
    if board is None:
        return ""
    if isinstance(board, str):
        # This is the commonest, and needs no more reading.
        if not game.layout and not game.compiled.boards:
            return board
        groups: Sequence[Any] = split_groups(board)
        if len(groups) == 1 and not game.compiled.boards:
            return board
    elif isinstance(board, list | tuple) and len(board) <= MAX_CARDS and any(map(_is_group, board)):
        groups = board
    else:
        return board
    parts = read_cards(list(groups), ["the board"] * len(groups), True)
    # As text again, since a plain joker gets its code only beside the hands.
    cards = list(map(card_text, b"".join(parts)))
    places = _places(game, [len(part) for part in parts if part])
    return [card for _, card in sorted(zip(places or range(len(cards)), cards, strict=True))]


def _is_group(item: object) -> bool:
    if isinstance(item, str):
        return item not in _CARD_TEXTS and count_cards(item) > 1
    return isinstance(item, (list, tuple))


def _places(game: GameSpec, sizes: list[int]) -> list[int] | None:
    """The place of each card in groups of these sizes, if they are not in the order turned."""
    boards, n_cards = game.compiled.boards, sum(sizes)
    streets = list(
        itertools.accumulate(it.board for it in game.compiled.outline.effects if it.board)
    )
    if len(boards) == len(sizes) > 1:
        places = [
            place for board, size in zip(boards, sizes, strict=True) for place in board[:size]
        ]
        if sorted(places) == list(range(n_cards)) and n_cards >= streets[0]:
            return places
    if n_cards > game.compiled.outline.board:
        return None
    if boards:
        # Each board as far as it has come at the end of that street.
        turned = next(count for count in streets if count >= n_cards)
        by_board = [place for board in boards for place in board if place < turned]
        is_flat = len(sizes) < 2 and (n_cards == turned or n_cards <= boards[1][0])
        if by_board[:n_cards] != list(range(n_cards)) or not (is_flat or _are_in_turn(boards)):
            raise _not_by_board(game, sizes)
    rows = [row for row in (list(map(int, text.split())) for text in game.layout) if row]
    if len(sizes) > 1 and sizes == list(map(len, rows)) and not _are_in_turn(rows):
        drawn = " / ".join(" ".join(map(str, row)) for row in rows)
        raise DealError(
            f"the board is in groups that may be its rows as they lie ({drawn}), or be in the "
            f"order turned: give it as one run of cards, from 0 to {n_cards - 1}"
        )
    return None


def _are_in_turn(rows: Sequence[Sequence[int]]) -> bool:
    places = [place for row in rows for place in row]
    return places == sorted(places)


def _not_by_board(game: GameSpec, sizes: list[int]) -> DealError:
    form = " / ".join(ordinal.upper() for ordinal in ORDINALS[: len(game.compiled.boards)])
    start = f"{game.id} has {counted(len(game.compiled.boards), 'board')}"
    if len(sizes) > 1:
        fault = f"groups of {listing(map(str, sizes))} cards are not those at any point of a hand"
    else:
        fault = "one run of cards may be board by board or in the order turned"
    return DealError(
        f"{start}, and {fault}: give each board by itself, as in '{form}', or in Python a list of "
        "single cards in the order turned"
    )
