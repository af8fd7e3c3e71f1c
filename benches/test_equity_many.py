"""`equity_many` on one thread."""

import numpy as np
import pytest

import wildpoker as wp
from harness import hand_texts, some_rows


@pytest.mark.parametrize(
    ("street", "n_cards", "form", "target"),
    [
        ("flop", 3, "codes", 2000),
        ("flop", 3, "polars text", 2000),
        ("river", 5, "codes", None),
        ("deal before the flop", 0, "codes", None),
    ],
)
def test_heads_up_holdem(cost, brief, street, n_cards, form, target):
    game, n_rows = wp.variant("holdem"), 1000 if brief else 10_000
    hands, boards = game.deal(n_rows, 2, seed=1)
    given = hands, boards = hands, boards[:, :n_cards]
    if form == "polars text":
        polars = pytest.importorskip("polars")
        seats = {f"seat {seat}": hand_texts(hands[:, seat]) for seat in (0, 1)}
        given = polars.DataFrame(seats), polars.Series(hand_texts(boards))
    result = cost(
        f"equity_many, a heads-up {street}, {form}",
        lambda: game.equity_many(*given, seed=1, threads=1),
        n_rows,
        target,
    )
    for row in some_rows(hands, 50):
        exact = game.equity(hands[row], boards[row]).equity
        assert np.all(abs(result.ours.equity[row] - exact) <= 6 * result.ours.stderr[row])
