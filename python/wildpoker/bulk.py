"""Ranking and dealing many hands at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import evaluate_rows, read_cards, read_rows
from ._core import random_hands as core_random_hands
from .arrays import allocate, code_chunks, integer_array, thread_count
from .cards import FIRST_JOKER, MAX_CARDS, NO_CARD, PLAIN_JOKERS, RANKS, CardsLike, read_jokers
from .checks import is_whole_number, whole_number, wrong_type
from .errors import CardError, RulesError, WildPokerError
from .rules import RuleFields, Rules, resolve_rules
from .seeds import read_seed
from .text import quote

_CHUNK_ROWS = 1 << 15

_Codes: TypeAlias = NDArray[np.uint8]
_Chunk: TypeAlias = tuple[slice, _Codes, _Codes | None]
# An array of codes, or anything with a length whose slices list hands in any form.
_Rows: TypeAlias = Any


def evaluate_many(
    cards: ArrayLike | Iterable[CardsLike],
    rules: Rules | None = None,
    *,
    board: CardsLike | ArrayLike | Iterable[CardsLike] | None = None,
    use: int | None = None,
    wild_ranks: ArrayLike | None = None,
    threads: int | None = None,
    out: NDArray[np.uint32] | None = None,
    **fields: Unpack[RuleFields],
) -> NDArray[np.uint32]:
    """The score of each of many hands, which is 0 for a low that does not qualify.

    Every row is checked, and an error names the first bad one, counted from 0.

    Args:
        cards: An `(n, k)` array of codes, padded with 255, or a sequence or Series of hands.
            A C-ordered `uint8` array is read in place.
        rules: How to rank them; by default high, with only jokers wild.
        board: One board for all the hands, or one for each.
        use: Play exactly this many of each hand, and the rest of the five from its board.
        wild_ranks: One more wild rank for each row, from 0 (deuce) to 12, or 255 for none. A list
            given as `wild` is not that: all of it is wild in every row.
        threads: How many to use; by default every core. The scores do not depend on it.
        out: A writable C-ordered `uint32` array of `(n,)` to fill and return.
        **fields: Fields of `Rules`, which replace those of `rules`.
    """
    rules = resolve_rules(rules, fields)
    n_threads = thread_count(threads)
    if use is not None:
        use = whole_number(use, "use", 0, 5, RulesError)
    hands = _as_rows(cards, "cards")
    if isinstance(board, Iterator):
        board = list(board)
    if board is None or is_one_board(board):
        chunks = _with_one_board(hands, board)
    else:
        board = _as_rows(board, "board")
        chunks = _with_boards(hands, board)
    scores = allocate((len(hands),), np.uint32) if out is None else _checked(out, hands, board)
    ranks = None if wild_ranks is None else _checked_ranks(wild_ranks, len(hands))
    for rows, own, shared in chunks:
        evaluate_rows(own, rules._evaluator, shared, use, scores[rows], n_threads, rows.start)
        if ranks is not None:
            _rank_again(own, shared, rules, use, ranks[rows], scores[rows], n_threads)
    return scores


def _rank_again(
    hands: _Codes,
    board: _Codes | None,
    rules: Rules,
    use: int | None,
    wild_ranks: NDArray[Any],
    scores: NDArray[np.uint32],
    threads: int,
) -> None:
    """Replaces the scores of rows that have a wild rank of their own. All have been checked."""
    for rank, letter in enumerate(RANKS):
        if len(rows := np.flatnonzero(wild_ranks == rank)):
            evaluator = resolve_rules(rules, {"wild": f"{rules.wild} {letter}"})._evaluator
            boards = board if board is None or len(board) == 1 else board[rows]
            found = np.empty(len(rows), np.uint32)
            evaluate_rows(hands[rows], evaluator, boards, use, found, threads, 0)
            scores[rows] = found


def random_hands(
    n: int, k: int, *, jokers: int | str = 0, seed: int | None = None
) -> NDArray[np.uint8]:
    """An `(n, k)` array of codes, each row from a freshly shuffled deck.

    Args:
        n: How many hands.
        k: How many cards in each.
        jokers: The jokers added to the deck: a count of plain ones, or text such as `"Xr Xb"`.
        seed: Gives the same cards on every platform and in every release.
    """
    added = read_jokers(jokers)
    shape = whole_number(n, "n", 0), whole_number(k, "k", 1, FIRST_JOKER + len(added), CardError)
    start = read_seed(seed)
    hands = allocate(shape, np.uint8)
    core_random_hands(hands, added, start, thread_count(None))
    return hands


def _is_series(values: object) -> bool:
    """Whether it is a pandas or polars column, which is told without importing either."""
    return hasattr(values, "to_list")


def _is_codes(rows: _Rows) -> bool:
    return isinstance(rows, np.ndarray) and rows.dtype.kind in "iu"


def _as_rows(values: Any, name: str) -> _Rows:
    if isinstance(values, str | bytes | bytearray | Mapping | Set):
        raise wrong_type(name, "an array or a sequence of hands", values)
    if isinstance(values, list | tuple) or _is_series(values):
        return values
    if not (hasattr(values, "__array__") or isinstance(values, memoryview)):
        if not isinstance(values, Iterable):
            raise wrong_type(name, "an array or a sequence of hands", values)
        return list(values)
    array = values if isinstance(values, np.ndarray) else np.asarray(values)
    if array.dtype.kind in "OUT" and array.ndim in (1, 2):
        is_column = array.shape[1:] == (1,) and isinstance(next(iter(array.flat), None), str)
        return array[:, 0] if is_column else array
    array = integer_array(array, name)
    if array.shape == (0,):
        return []
    if array.ndim != 2:
        raise CardError(f"{name} must have a row for each hand, (n, k), not shape {array.shape}")
    return array


def _listed(hands: _Rows, rows: slice) -> list[object]:
    # A pandas Series may be labelled by numbers that are not positions.
    part = (hands.iloc if hasattr(hands, "iloc") else hands)[rows]
    if isinstance(part, np.ndarray):
        part = part.tolist()
    elif _is_series(part):
        part = part.to_list()
    return part if isinstance(part, list) else list(part)


def _is_one_card(item: object) -> bool:
    if not isinstance(item, str):
        return is_whole_number(item)
    try:
        return len(read_cards([item], ["the board"], False)[0]) == 1
    except CardError:
        return len(item) <= len("10s")


def is_one_board(board: Any) -> bool:
    """Text is one board, and so is a flat sequence of single cards, unless a column of texts."""
    if isinstance(board, str | Set):
        return True
    if _is_series(board):
        return len(board) > 0 and all(map(is_whole_number, _listed(board, slice(MAX_CARDS + 1))))
    if isinstance(board, np.ndarray) and board.ndim != 1:
        return False
    if not isinstance(board, Sequence | np.ndarray):
        return False
    return all(map(_is_one_card, board[: MAX_CARDS + 1]))


def _board_codes(board: Any) -> _Codes | None:
    """One board as a row for all the hands, or `None` if its codes depend on the hand."""
    codes = read_cards([board], ["the board"], False)[0]
    # A plain joker given as text has to differ from those of each hand.
    if any(code in PLAIN_JOKERS for code in codes) and any(isinstance(it, str) for it in board):
        return None
    return np.frombuffer(codes, np.uint8).reshape(1, -1)


def _with_one_board(hands: _Rows, board: Any) -> Iterator[_Chunk]:
    shared = None if board is None else _board_codes(board)
    if _is_codes(hands) and (board is None or shared is not None):
        for rows, (part,) in code_chunks(hands):
            yield rows, part, shared
        return
    for rows in _runs(len(hands)):
        listed = _listed(hands, rows)
        boards = None if board is None else [board] * len(listed)
        yield from _read(listed, boards, rows.start)


def _with_boards(hands: _Rows, boards: _Rows) -> Iterator[_Chunk]:
    if len(boards) == 1 and len(hands) != 1:
        yield from _with_one_board(hands, _listed(boards, slice(1))[0])
    elif len(boards) != len(hands):
        raise CardError(f"there are {len(hands):,} hands but {len(boards):,} boards")
    elif _is_codes(hands) and _is_codes(boards):
        for rows, (hand_codes, board_codes) in code_chunks(hands, boards):
            yield rows, hand_codes, board_codes
    else:
        for rows in _runs(len(hands)):
            yield from _read(_listed(hands, rows), _listed(boards, rows), rows.start)


def _read(hands: list[object], boards: list[object] | None, start: int) -> Iterator[_Chunk]:
    hand_codes, board_codes, error = read_rows(hands, boards, start)
    yield slice(start, start + len(hand_codes)), hand_codes, board_codes
    if error:
        raise error


def _runs(n_rows: int) -> Iterator[slice]:
    for start in range(0, n_rows, _CHUNK_ROWS):
        yield slice(start, min(start + _CHUNK_ROWS, n_rows))


def _checked_ranks(wild_ranks: ArrayLike, n_rows: int) -> NDArray[Any]:
    ranks = integer_array(wild_ranks, "wild_ranks", RulesError)
    if ranks.shape != (n_rows,):
        raise RulesError(f"wild_ranks must have the shape ({n_rows},), not {ranks.shape}")
    (bad,) = np.nonzero((ranks < 0) | ((ranks >= len(RANKS)) & (ranks != NO_CARD)))
    if len(bad):
        row = int(bad[0])
        fault = f"a wild rank is 0 (deuce) to 12, or {NO_CARD} for none, not {quote(ranks[row])}"
        raise RulesError(f"row {row}: {fault}", row=row)
    return ranks


def _checked(out: object, hands: _Rows, board: object) -> NDArray[np.uint32]:
    if not isinstance(out, np.ndarray):
        raise wrong_type("out", "a numpy array", out)
    if out.dtype != np.uint32:
        raise TypeError(f"out must be an array of uint32, not of {out.dtype}")
    if out.shape != (len(hands),):
        raise WildPokerError(f"out must have the shape ({len(hands)},), not {out.shape}")
    if not (out.flags.writeable and out.flags.c_contiguous and out.flags.aligned):
        raise WildPokerError("out must be writable, C-ordered and aligned")
    for cards in (hands, board):
        if isinstance(cards, np.ndarray) and np.may_share_memory(out, cards):
            raise WildPokerError("out must not share memory with the cards")
    return out
