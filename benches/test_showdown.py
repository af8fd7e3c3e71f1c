"""`showdown_many` for every game, with four players on one thread, in yardstick hands a seat."""

import statistics

import pytest

import wildpoker as wp

PLAYERS = 4
MEDIAN_COST, OMAHA_COST, WORST_COST = 3, 9, 40
ROWS_CHECKED = 20


@pytest.fixture(scope="module")
def costs(report):
    """Each game's cost. The median and the worst are reported if every game was run."""
    found = {}
    yield found
    if len(found) == len(wp.variants()):
        unit, worst = "x cost of yardstick", max(found, key=found.get)
        median = statistics.median(found.values())
        report("showdown_many, a seat, median game", median, unit, at_most=MEDIAN_COST)
        report(
            "showdown_many, a seat, worst game",
            found[worst],
            unit,
            at_most=WORST_COST,
            detail=worst,
        )


@pytest.mark.parametrize("name", wp.variants())
def test_four_players(cost, costs, brief, name):
    game, rows = wp.variant(name), 20_000 if brief else 200_000
    hands, board = game.deal(rows, PLAYERS, seed=1)
    result = cost(
        f"showdown_many, a seat, {name}",
        lambda: game.showdown_many(hands, board, threads=1),
        rows * PLAYERS,
        OMAHA_COST if name == "omaha" else WORST_COST,
        rounds=5,
        quiet=brief and name != "omaha",
    )
    costs[name] = result.cost
    for row in range(0, rows, rows // ROWS_CHECKED):
        one = game.showdown(hands[row], board[row])
        assert result.ours.shares[row].tolist() == [float(share) for share in one.shares]
        assert result.ours.high[row].tolist() == [hand.score if hand else 0 for hand in one.high]
