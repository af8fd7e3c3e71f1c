"""The odds of ranges, from a showdown of every deal that they leave."""

import itertools

import numpy as np

import wildpoker as wp

FIELDS = "equity", "p_scoop", "p_high", "p_low"


def codes(text):
    return np.array([int(card) for card in wp.parse_cards(text)], np.uint8)


def every_deal(game, seats, board="", dead="", folded=()):
    """Each deal's weight and its `FIELDS`, for seats of `(range, later cards)`.

    A seat without a range has `None` for it. Any card that is not given is dealt every way.
    """
    n_own, n_board = len(game.compiled.outline.own), game.compiled.outline.board
    deck = np.array(list(game.compiled.deck), np.uint8)
    known = codes(" ".join([board, dead, *(later for _, later in seats)]))
    rows, weights = np.empty((1, 0), np.uint8), np.ones(1)
    taken = np.array([sum(1 << int(code) for code in known)], np.uint64)

    def add(hands, hand_weights):
        nonlocal rows, weights, taken
        assert len(rows) * len(hands) < 50_000_000, "too many deals to hold in memory"
        masks = (np.uint64(1) << hands.astype(np.uint64)).sum(axis=1, dtype=np.uint64)
        old, new = np.nonzero(taken[:, None] & masks == 0)
        rows, taken = np.hstack([rows[old], hands[new]]), taken[old] | masks[new]
        weights = weights[old] * hand_weights[new]

    def finish(cards, width):
        nonlocal rows
        rows = np.hstack([rows, np.tile(codes(cards), (len(rows), 1))])
        while rows.shape[1] < width:
            add(deck[:, None], np.ones(len(deck)))

    for number, (held, later) in enumerate(seats, 1):
        if held:
            add(*wp.Range(held).hands(game))
        finish(later, number * n_own)
    finish(board, len(seats) * n_own + n_board)
    hands = rows[:, : len(seats) * n_own].reshape(len(rows), len(seats), n_own).copy()
    hands[:, list(folded)] = 255
    found = game.showdown_many(hands, rows[:, len(seats) * n_own :], threads=1)
    wins = [(it == it.max(axis=1, keepdims=True)) & (it > 0) for it in (found.high, found.low)]
    return weights, dict(zip(FIELDS, [found.shares, found.shares == 1, *wins], strict=True))


def slow_odds(game, seats, board="", dead="", folded=()):
    """The mean of each of `FIELDS` for each seat."""
    weights, fields = every_deal(game, seats, board, dead, folded)
    return {name: weights @ each / weights.sum() for name, each in fields.items()}


def all_but(*texts):
    """The rest of the deck, to make dead so that few deals are left."""
    kept = set(codes(" ".join(texts)).tolist())
    return " ".join(str(wp.Card(code)) for code in range(52) if code not in kept)


def cards_of(ranks):
    return " ".join(map("".join, itertools.product(ranks, "cdhs")))


def seat_text(held, later):
    return f"({held}) {later}" if held and later else wp.Range(held) if held else later
