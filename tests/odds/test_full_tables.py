"""So many ranges that their samples are weighted."""

import numpy as np
import pytest

import wildpoker as wp
from odds.support import ONE_THREAD
from wildpoker.odds.equity_sums import _weighted_error, measure
from wildpoker.odds.odds_input import OddsArguments

OMAHA = wp.variant("omaha")
HIGH_PAIRS = "AA, KK, QQ, JJ, TT, $ds:0.05"


def is_weighted(game, hands, board=None):
    given = OddsArguments(game, hands, board).read(ONE_THREAD)
    return given.query().has_weighted_samples


def masks(cards):
    return (1 << cards.astype(np.int64)).reshape(len(cards), -1).sum(1)


def deals_by_trying(game, ranges, board, chance):
    """Picks a hand from each range, and drops the deals in which a card comes twice."""
    taken = np.full(2_000_000, sum(1 << code for code in board))
    deals = np.zeros((len(taken), 0, 4), np.uint8)
    for text in ranges:
        hands, weights = wp.Range(text).hands(game)
        picked = chance.choice(len(hands), len(taken), p=weights / weights.sum())
        cards = masks(hands)[picked]
        fits = taken & cards == 0
        taken = (taken | cards)[fits]
        deals = np.concatenate([deals[fits], hands[picked[fits], None]], 1)
    return deals


def deals_by_halves(game, ranges, board):
    """The same, but each half of the table is dealt alone first, which wastes fewer tries."""
    chance = np.random.default_rng(1)
    left, right = (deals_by_trying(game, it, board, chance) for it in (ranges[:3], ranges[3:]))
    one, other = (chance.integers(len(half), size=600_000) for half in (left, right))
    fits = masks(left)[one] & masks(right)[other] == 0
    return np.concatenate([left[one[fits]], right[other[fits]]], 1)


def test_weighted_samples_agree_with_waiting_for_whole_deals():
    game, board = wp.variant("omaha", pot="split", qualifier=8, wild="9"), "2c 4d 7h Ks Qd"
    ranges = ["A3, A5:0.3", HIGH_PAIRS, "$ds", "W, 56:0.2", HIGH_PAIRS, "JJ, TT, 88, 66:0.5"]
    codes = [int(card) for card in wp.parse_cards(board)]
    deals = deals_by_halves(game, ranges, codes)
    shares = game.showdown_many(deals, np.array(codes, np.uint8)).shares
    odds = game.equity(ranges, board, samples=100_000, seed=1)
    errors = np.hypot(shares.std(0) / np.sqrt(len(deals)), odds.stderr)
    assert is_weighted(game, ranges, board)
    assert (odds.exact, odds.n_deals, errors.max() < 0.005) == (False, 100_000, True)
    assert (abs(odds.equity - shares.mean(0)) < 4 * errors).all()
    assert odds.p_scoop == pytest.approx(np.isclose(shares, 1).mean(0), abs=0.015)


def test_equal_ranges_have_equal_shares_within_honest_error_bars():
    given = OddsArguments(OMAHA, [HIGH_PAIRS] * 9).read(ONE_THREAD)
    query = given.query()  # Making it takes longer than the samples.
    seats = np.array([measure(given, query, None, 10_000, it, ONE_THREAD)[0] for it in range(16)])
    errors = (seats[..., 0] - 1 / 9) / seats[..., 1]
    assert query.has_weighted_samples
    assert 0.85 < errors.std() < 1.15
    assert abs(errors.mean(0)).max() < 0.9


def test_with_equal_weights_the_error_is_the_usual_one():
    shares, weight = np.array([0, 0.5, 1, 1, 0.25]), 3
    squared = [weight**2 * (shares**power).sum() for power in range(3)]
    error = _weighted_error(shares.mean(), weight * len(shares), *squared)
    assert error == pytest.approx(shares.std(ddof=1) / np.sqrt(len(shares)))


def test_one_seed_gives_one_answer_wherever_it_runs(processes):
    def ask(**where):
        return OMAHA.equity(["$ds"] * 9, samples=9001, seed=2**70, **where)

    seen = []
    assert ask(threads=1) == ask(executor=processes) == ask(progress=lambda *it: seen.append(it))
    assert seen[0][0] == 0 < seen[-1][0] == seen[-1][1]


def test_one_sample_shows_no_spread():
    assert OMAHA.equity(["$ds"] * 9, samples=1, seed=1).stderr == (0.5,) * 9


def test_deals_too_rare_to_find_are_refused_and_are_not_taken_for_an_out_that_cannot_come():
    low_cards, board = "$ds!A!K!Q!J!T", "2c 3c 4d"
    with pytest.raises(wp.DealError, match="too few to find"):
        OMAHA.equity([f"*:1e-30, {low_cards}"] * 9)
    assert OMAHA.equity([low_cards] * 7, board, samples=10, seed=1).n_deals == 10
    with pytest.raises(wp.DealError, match="too few to find"):
        OMAHA.outs([low_cards] * 7, board, samples=10)


def test_a_seat_that_must_have_a_hand_of_almost_no_weight_may_be_any_seat():
    # Nine seats cannot each have one of the eight aces and kings.
    odds = OMAHA.equity(["*:1e-30, A, K"] * 9, samples=3000, seed=1)
    assert (abs(np.subtract(odds.equity, 1 / 9)) < 4 * np.array(odds.stderr)).all()
