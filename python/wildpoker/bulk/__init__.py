"""Ranking, explaining and dealing many hands at once."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core import evaluate_few, evaluate_rows, explain_rows, parse_rows
from .._core import random_hands as core_random_hands
from ..arrays import CHUNK_ITEMS, Errors, allocate, coerces, thread_count
from ..cards import NO_CARD, CardsLike, read_jokers
from ..checks import whole_number, wrong_type
from ..decks import DeckLike, checked_deck, deck_codes
from ..errors import CardError, RulesError, WildPokerError
from ..rankings import hand_size
from ..rules import EVALUATORS, RuleFields, Rules, resolve_rules
from ..seeds import read_seed
from .arguments import Arguments, at_once
from .readers import RowsLike, shares_memory
from .result import Hands

_PARSED_ROWS = CHUNK_ITEMS // 4


def evaluate_many(
    cards: RowsLike,
    rules: Rules | None = None,
    *,
    board: CardsLike | RowsLike | None = None,
    use: int | None = None,
    wild_ranks: ArrayLike | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
    out: NDArray[np.uint32] | None = None,
    **fields: Unpack[RuleFields],
) -> NDArray[np.uint32]:
    """The score of each of many hands, which is 0 for a low that does not qualify.

    Every row is checked, and an error names the first bad one, counted from 0.

    Args:
        cards: An `(n, k)` array of codes, padded with 255; a sequence of hands; or a column of
            hands or a table of cards from polars, pandas, DuckDB or any library of Arrow.
        rules: How to rank them; by default high, with only jokers wild.
        board: One board for all the hands, or one for each.
        use: Play exactly this many of each hand, and the rest of the five from its board.
        wild_ranks: One more wild rank for each row, from 0 (deuce) to 12 or as text such as "7",
            and 255 or a null for none. A list given as `wild` is wild in every row.
        errors: With `"coerce"`, a null or bad row scores 0. A wrong type or shape is still raised.
        threads: How many to use; by default every core. The scores do not depend on it.
        out: A writable C-ordered `uint32` array of `(n,)` to fill and return.
        **fields: Fields of `Rules`, which replace those of `rules`.
    """
    is_plain = board is use is wild_ranks is out is None and errors == "raise"
    if is_plain and (threads is None or thread_count(threads)):
        scores = evaluate_few(cards, EVALUATORS, rules, fields)
        if scores is not None:
            return scores
    evaluator, coerce = EVALUATORS.get(rules, fields), coerces(errors)
    use = None if use is None else _read_use(use, resolve_rules(rules, fields))
    if wild_ranks is None and out is None and (given := at_once(cards, board)):
        scores = np.empty(len(given[0]), np.uint32)
        evaluate_rows(given, evaluator, use, scores, thread_count(threads, len(scores)), 0, coerce)
        return scores
    n_threads, arguments = thread_count(threads), Arguments(cards, board, wild_ranks, coerce)
    if out is None:
        scores = arguments.allocate(np.uint32)
    else:
        scores = arguments.fill(_checked(out, cards, board, wild_ranks))
    for rows, given in arguments:
        evaluate_rows(given, evaluator, use, scores[rows], n_threads, rows.start, coerce)
    return scores


def explain_many(
    cards: RowsLike,
    rules: Rules | None = None,
    *,
    board: CardsLike | RowsLike | None = None,
    use: int | None = None,
    wild_ranks: ArrayLike | None = None,
    errors: Errors = "raise",
    threads: int | None = None,
    **fields: Unpack[RuleFields],
) -> Hands:
    """The best five cards of each of many hands, and what its wild cards became.

    It takes what `evaluate_many` takes, but for `out`, and checks every row in the same way.
    """
    evaluator, coerce = EVALUATORS.get(rules, fields), coerces(errors)
    use = None if use is None else _read_use(use, resolve_rules(rules, fields))
    if wild_ranks is None and (given := at_once(cards, board)):
        n_rows = len(given[0])
        hands = _allocate_hands(lambda dtype, *columns: np.empty((n_rows, *columns), dtype))
        explain_rows(given, evaluator, use, hands, thread_count(threads, n_rows), 0, coerce)
        return hands
    n_threads, arguments = thread_count(threads), Arguments(cards, board, wild_ranks, coerce)
    hands = _allocate_hands(arguments.allocate)
    for rows, given in arguments:
        out = tuple(array[rows] for array in hands)
        explain_rows(given, evaluator, use, out, n_threads, rows.start, coerce)
    return hands


def _allocate_hands(new: Callable[..., NDArray[Any]]) -> Hands:
    return Hands(new(np.uint32), new(np.uint8), new(np.uint8), new(np.uint8, 5), new(np.uint8, 5))


def parse_many(
    cards: RowsLike, *, errors: Errors = "raise", threads: int | None = None
) -> NDArray[np.uint8]:
    """The codes of many hands, as an `(n, k)` array in which shorter ones are padded with 255.

    It takes the `cards` that `evaluate_many` takes, and checks every row in the same way. With
    `errors="coerce"`, a null or bad row is all 255.
    """
    coerce = coerces(errors)
    if given := at_once(cards, None):
        return parse_rows(given, thread_count(threads, len(given[0])), 0, coerce)
    n_threads, arguments = thread_count(threads), Arguments(cards, None, None, coerce)
    codes = arguments.allocate(np.uint8, 0)
    for rows, given in arguments.chunks(_PARSED_ROWS):
        some = parse_rows(given, n_threads, rows.start, coerce)
        width = some.shape[1]
        if width > codes.shape[1]:
            _widen(codes, width, rows.start)
        codes[rows, :width], codes[rows, width:] = some, NO_CARD
    return codes


def _widen(codes: NDArray[np.uint8], width: int, n_filled: int) -> None:
    """Pads the rows in place. It moves the last first, so that none is overwritten too soon."""
    n_rows, old_width = codes.shape
    codes.resize((n_rows, width), refcheck=False)
    old = codes.reshape(-1)[: n_rows * old_width].reshape(n_rows, old_width)
    for start in reversed(range(0, n_filled, _PARSED_ROWS)):
        rows = slice(start, start + _PARSED_ROWS)
        codes[rows, :old_width], codes[rows, old_width:] = old[rows].copy(), NO_CARD


def random_hands(
    n: int, k: int, *, deck: DeckLike = None, jokers: int | str = 0, seed: int | None = None
) -> NDArray[np.uint8]:
    """An `(n, k)` array of codes, each row from a freshly shuffled deck.

    Args:
        n: How many hands.
        k: How many cards in each.
        deck: The natural cards: `"short"`, or a set such as `"J Q K"`; by default the 52.
        jokers: The jokers added to the deck: a count of plain ones, or text such as `"Xr Xb"`.
        seed: Gives the same cards on every platform and in every release.
    """
    codes = deck_codes(checked_deck(deck)) + read_jokers(jokers)
    shape = whole_number(n, "n", 0), whole_number(k, "k", 1, len(codes), CardError)
    start = read_seed(seed)
    hands = allocate(shape, np.uint8)
    core_random_hands(hands, codes, start, thread_count(None, len(hands)))
    return hands


def _read_use(use: int, rules: Rules) -> int:
    return whole_number(use, "use", 0, hand_size(rules.ranking), RulesError)


def _checked(out: object, *inputs: object) -> NDArray[np.uint32]:
    if not isinstance(out, np.ndarray):
        raise wrong_type("out", "a numpy array", out)
    if out.dtype != np.uint32:
        raise TypeError(f"out must be an array of uint32, not of {out.dtype}")
    if not (out.flags.writeable and out.flags.c_contiguous and out.flags.aligned):
        raise WildPokerError("out must be writable, C-ordered and aligned")
    if any(shares_memory(out, given) for given in inputs):
        raise WildPokerError("out must not share memory with the cards")
    return out
