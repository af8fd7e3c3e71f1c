"""`showdown_many` for every game, with four players on one thread, in yardstick hands a seat."""

import pytest

import wildpoker as wp
from harness import some_rows
from wildpoker import _core

PLAYERS = 4
MEDIAN_COST, OMAHA_COST, WORST_COST = 3, 9, 40
ROWS_CHECKED = 20


@pytest.fixture(scope="module")
def figures(report):
    """Each game's figure. The median and the worst are reported if every game was run."""
    found = {}
    yield found
    if len(found) == len(wp.variants()):
        names = sorted(found, key=lambda name: found[name].value)
        median, worst = vars(found[names[len(names) // 2]]), vars(found[names[-1]])
        report(**median | {"name": "showdown_many, a seat, median game", "at_most": MEDIAN_COST})
        summary = {"name": "showdown_many, a seat, worst game", "at_most": WORST_COST}
        report(**worst | summary | {"detail": names[-1]})


@pytest.mark.each_kernel
@pytest.mark.parametrize("name", wp.variants())
def test_four_players(cost, figures, brief, name):
    # Without SIMD, the slowest games take seconds a round at the full size.
    game, rows = wp.variant(name), 20_000 if brief or _core.kernel() == "portable" else 200_000
    hands, board = game.deal(rows, PLAYERS, seed=1)
    result = cost(
        f"showdown_many, a seat, {name}",
        lambda: game.showdown_many(hands, board, threads=1),
        rows * PLAYERS,
        OMAHA_COST if name == "omaha" else WORST_COST,
        rounds=6,
    )
    figures[name] = result.figure
    for row in some_rows(hands, ROWS_CHECKED):
        one = game.showdown(hands[row], board[row])
        assert result.ours.shares[row].tolist() == [float(share) for share in one.shares]
        assert result.ours.high[row].tolist() == [hand.score if hand else 0 for hand in one.high]
