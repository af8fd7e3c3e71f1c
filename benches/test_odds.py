"""`equity`, of hands and of ranges, and `frequencies` beside other tools, on one thread."""

import itertools
import math

import numpy as np
import pytest

import wildpoker as wp
from harness import MILLION, clear_caches, hand_texts, sampling

HOLDEM_HANDS, HOLDEM_EQUITY = ["AsKs", "QdQh"], 0.462145
OMAHA_HANDS = ["AsKsTd9d", "QhQc7h6c"]
STUD_HANDS = [("As Ks", "9s"), ("Qd Qh", "4c"), ("7c 8c", "Td")]
TIGHT, LOOSE, TIGHT_EQUITY = "QQ+,AKs", "22+,A2s+,KTs+,AJo+", 0.712831
STANDARD_ERROR = 0.0002
FLOPS_CHECKED = 100


@pytest.fixture
def samples(brief):
    return 100_000 if brief else MILLION


@pytest.fixture
def pokerfast():
    return pytest.importorskip("pokerfast.equity")


def assert_near(odds, expected):
    """Checks a sampled equity against another, which has about as large an error or none."""
    for share, stderr, other in zip(odds.equity, odds.stderr, expected, strict=False):
        assert abs(share - other) < 7 * stderr


def stud_by_showdowns(name, rows):
    """The equity of `STUD_HANDS` from cards that numpy deals, where no peer knows the game."""
    known = np.array([wp.parse_cards(f"{down} {up}") for down, up in STUD_HANDS], np.uint8)
    stubs = np.tile(np.setdiff1d(np.arange(52, dtype=np.uint8), known), (rows, 1))
    later = np.random.default_rng(1).permuted(stubs, axis=1)[:, :12].reshape(rows, 3, 4)
    hands = np.concatenate([np.tile(known, (rows, 1, 1)), later], axis=2)
    return wp.variant(name).showdown_many(hands).shares.mean(axis=0)


@pytest.mark.each_kernel
@pytest.mark.parametrize(("name", "target"), [("holdem", 2.5), ("wild-twist", 1.5)])
def test_sampled_holdem(race, samples, name, target):
    eval7 = pytest.importorskip("eval7")
    hand, other = [eval7.Card("As"), eval7.Card("Ks")], eval7.HandRange("QdQh")
    result = race(
        f"equity, sampled {name}",
        sampling(name, HOLDEM_HANDS, samples),
        lambda: eval7.py_hand_vs_range_monte_carlo(hand, other, [], samples),
        "eval7's hold'em",
        units=samples,
        at_least=target,
    )
    assert result.peer == pytest.approx(HOLDEM_EQUITY, abs=0.01)
    assert_near(result.ours, wp.variant(name).equity(HOLDEM_HANDS, exact=True).equity)


@pytest.mark.each_kernel
@pytest.mark.parametrize(
    ("name", "hands", "target"), [("wild-twist", HOLDEM_HANDS, 3), ("holdem", [""] * 6, 8)]
)
def test_a_sampled_deal(cost, samples, name, hands, target):
    title = f"equity, a sampled deal, {name}, {len(hands)} players"
    result = cost(title, sampling(name, hands, samples), samples, target)
    is_even = not any(hands)
    exact = [1 / 6] * 6 if is_even else wp.variant(name).equity(hands, exact=True).equity
    assert_near(result.ours, exact)


def race_exact_hands(race, pokerfast, name, matchups):
    game = wp.variant("holdem")
    result = race(
        name,
        lambda: [game.equity(hands, exact=True, threads=1).equity for hands in matchups],
        lambda: [pokerfast.equity(hands, exact=True, threads=1) for hands in matchups],
        "pokerfast",
        units=len(matchups),
        rounds=40,
        at_least=5,
    )
    assert np.allclose(result.ours, result.peer, rtol=0, atol=1e-12)
    return result


@pytest.mark.each_kernel
def test_exact_holdem(race, pokerfast):
    result = race_exact_hands(race, pokerfast, "equity, exact holdem", [HOLDEM_HANDS])
    assert round(result.ours[0][0], 6) == HOLDEM_EQUITY


def test_exact_holdem_for_random_hands(race, pokerfast):
    texts = [it.replace(" ", "") for it in hand_texts(wp.random_hands(12, 4, seed=1))]
    matchups = [[it[:4], it[4:]] for it in texts]
    race_exact_hands(race, pokerfast, "equity, exact holdem, random hands", matchups)


@pytest.mark.each_kernel
@pytest.mark.parametrize(("name", "other"), [("an unknown hand", ""), ("a range", "random")])
def test_exact_against_any_two(cost, name, other):
    game = wp.variant("holdem")
    result = cost(
        f"equity, exact holdem, against any two as {name}",
        lambda: game.equity(["As Ks", other], exact=True, threads=1),
        1,
        100 * MILLION,
        setup=clear_caches,
    )
    assert round(result.ours.equity[0], 6) == 0.670446
    assert result.ours.n_deals == math.comb(50, 2) * math.comb(48, 5)


def flops(n):
    """Heads-up hands and flops as codes, and each seat's share over every turn and river."""
    game = wp.variant("holdem")
    hands, boards = game.deal(n, 2, seed=1)
    shares = []
    for seats, flop in zip(hands[:FLOPS_CHECKED], boards[:, :3], strict=False):
        stub = np.setdiff1d(np.arange(52, dtype=np.uint8), [*seats.flat, *flop])
        every = np.array([[*flop, *it] for it in itertools.combinations(stub, 2)])
        shares.append(game.showdown_many(np.tile(seats, (len(every), 1, 1)), every).shares.mean(0))
    return hands, boards[:, :3], shares


def test_one_flop(cost):
    game, (hands, boards, shares) = wp.variant("holdem"), flops(FLOPS_CHECKED)
    deals = list(zip(map(hand_texts, hands), hand_texts(boards), strict=True))
    result = cost(
        "equity, one heads-up flop from text",
        lambda: [game.equity(*deal, threads=1).equity for deal in deals],
        len(deals),
        6000,
        rounds=30,
    )
    assert np.allclose(result.ours, shares, rtol=0, atol=1e-12)


@pytest.mark.each_kernel
@pytest.mark.parametrize(
    ("name", "theirs", "target"),
    [("omaha", "omaha", 3), ("stud7", "stud", 2), ("follow-the-queen", "stud", 4)],
)
def test_sampled_omaha_and_stud(race, samples, name, theirs, target):
    poker_equity = pytest.importorskip("poker_equity")
    hands = their_hands = OMAHA_HANDS
    if theirs == "stud":
        hands = [f"({down}) {up}" for down, up in STUD_HANDS]
        their_hands = [f"{down}{up}".replace(" ", "") for down, up in STUD_HANDS]
    samples //= 2
    result = race(
        f"equity, sampled {name}, {len(hands)} players",
        sampling(name, hands, samples),
        lambda: poker_equity.chunk_from_text(theirs, their_hands, samples=samples, threads=1),
        f"poker-equity's {theirs}",
        units=samples,
        at_least=target,
        rounds=6,
    )
    if name == "follow-the-queen":
        assert_near(result.ours, stud_by_showdowns(name, samples))
    else:
        assert_near(result.ours, [seat["equity"] for seat in result.peer["players"]])


@pytest.mark.each_kernel
def test_frequencies(race, yardstick):
    n_hands = math.comb(52, 7)
    result = race(
        "frequencies, seven cards, deuces",
        lambda: wp.frequencies(7, wild="2", threads=1),
        yardstick,
        "the yardstick",
        peer_units=yardstick.rows / n_hands,
        at_least=10,
    )
    assert sum(result.ours.values()) == n_hands
    # Five of a kind takes some of the four deuces, and enough of one of the other twelve ranks.
    fives = sum(
        math.comb(4, wilds) * 12 * math.comb(4, same) * math.comb(44, 7 - wilds - same)
        for wilds in (1, 2)
        for same in range(5 - wilds, 5)
    )
    three_deuces = 4 * (math.comb(48, 4) - math.comb(12, 4) * 4**4)
    assert result.ours[wp.Category.FIVE_OF_A_KIND] == fives + three_deuces + math.comb(48, 3)


def race_exact_ranges(race, pokerfast, name, hands, board, at_least):
    """Each side starts from the text of the ranges in every round."""
    game = wp.variant("holdem")
    return race(
        f"ranges, exact, {name}",
        lambda: game.equity(hands, board, exact=True, threads=1),
        lambda: pokerfast.equity(hands, board, exact=True, threads=1),
        "pokerfast",
        setup=clear_caches,
        rounds=5,
        at_least=at_least,
    )


def test_ranges_before_the_flop(race, pokerfast):
    result = race_exact_ranges(race, pokerfast, "before the flop", [TIGHT, LOOSE], "", 10)
    assert round(result.ours.equity[0], 6) == round(result.peer[0], 6) == TIGHT_EQUITY


def test_ranges_of_any_two_cards_on_a_flop(race, pokerfast):
    result = race_exact_ranges(race, pokerfast, "any two on a flop", ["random"] * 2, "2h7hJc", 20)
    assert result.ours.equity == pytest.approx(result.peer)
    assert result.ours.n_deals == math.comb(49, 2) * math.comb(47, 2) * math.comb(45, 2)


def test_ranges_sampled_to_a_standard_error(race, pokerfast):
    game, hands = wp.variant("holdem"), [TIGHT, LOOSE]

    def sample():
        """A short trial says how many samples are needed."""
        trial = game.equity(hands, samples=20_000, seed=0, threads=1)
        samples = 1.02 * trial.n_deals * (trial.stderr[0] / STANDARD_ERROR) ** 2
        return game.equity(hands, samples=int(samples), seed=1, threads=1)

    result = race(
        f"ranges, sampled to {STANDARD_ERROR}",
        sample,
        lambda: pokerfast.equity(hands, exact=False, stdev=STANDARD_ERROR, threads=1),
        "pokerfast",
        setup=clear_caches,
        rounds=5,
        at_least=1.5,
    )
    assert result.ours.stderr[0] <= STANDARD_ERROR
    for found in (result.ours.equity[0], result.peer[0]):
        assert found == pytest.approx(TIGHT_EQUITY, abs=6 * STANDARD_ERROR)
