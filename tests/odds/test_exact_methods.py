"""The quick ways to count a board, against a showdown of every deal."""

import itertools
import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wildpoker as wp
from effort import effort
from odds.every_deal import FIELDS

FLUSH_FIRST = wp.Ranking(["flush", "three of a kind", "straight", "one pair"], cards=3)
BOARD = "dd $ B3 $ B1 $ B1 $"
GAMES = {
    "holdem": lambda: wp.variant("holdem"),
    "deuces": lambda: wp.variant("holdem", wild="2"),
    "odd wilds": lambda: wp.variant("holdem", wild="Js Jh Kd"),
    "purity": lambda: wp.variant("holdem", wild="2 Kd", purity=True),
    "jokers": lambda: wp.variant("holdem", jokers="Xx Xx Xr Xb"),
    "bug": lambda: wp.variant("holdem", jokers="Xx Xs", bug=True, double_ace_flush=True),
    "split": lambda: wp.variant("holdem", wild="A", pot="split", low="deuce-to-seven"),
    "short deck": lambda: wp.Variant(id="short", flow=BOARD, high="short-deck"),
    "three cards": lambda: wp.Variant(id="three", flow=BOARD, high=FLUSH_FIRST),
    "badugi": lambda: wp.Variant(id="badugi", flow=BOARD, pot="low", low="badugi"),
    "omaha": lambda: wp.variant("omaha", pot="split"),
    "wild omaha": lambda: wp.variant("omaha", wild="2"),
    "wild board": lambda: wp.variant("wild-twist"),
}


def text(codes):
    return " ".join(str(wp.Card(int(code))) for code in codes)


def every_board(game, hands, board, stub):
    """The sum of each of `FIELDS` over the boards, and how many those are."""
    more = list(itertools.combinations(stub, game.compiled.outline.board - len(board)))
    boards = np.array([[*board, *it] for it in more], np.uint8)
    if game.compiled.wild_reads and any(it.board for it in game.compiled.wild_reads):
        later = itertools.permutations(range(len(board), boards.shape[1]))
        boards = np.vstack([boards[:, [*range(len(board)), *it]] for it in later])
    found = game.showdown_many(np.tile(np.uint8(hands), (len(boards), 1, 1)), boards, threads=1)
    wins = [(it == it.max(axis=1, keepdims=True)) & (it > 0) for it in (found.high, found.low)]
    return np.array([it.sum(axis=0) for it in (found.shares, found.shares == 1, *wins)]), len(
        boards
    )


def assert_same(odds, sums, weight):
    assert odds.exact
    assert np.allclose([getattr(odds, it) for it in FIELDS], sums / weight, rtol=0, atol=1e-11)


def whole_ranks(game, rng, n_ranks):
    """A part of the deck that has every suit alike, with the deuces, the aces and any jokers."""
    ranks = {0, 12, *rng.sample(range(4 if len(game.compiled.deck) < 52 else 1, 12), n_ranks)}
    return [it for it in game.compiled.deck if it // 4 in ranks or it >= 52]


@pytest.mark.parametrize("name", GAMES)
def test_one_or_two_cards_to_come(name):
    game, rng = GAMES[name](), random.Random(name)
    size = len(game.compiled.outline.own)
    for _ in range(effort(40, 1000)):
        # Cards of two suits make flush draws, and dead cards leave ranks in odd suits.
        deck = sorted(game.compiled.deck, key=lambda it: rng.random() + it % 2 * rng.random())
        players, n_board = rng.choice([2, 2, 3]), rng.choice([3, 3, 3, 4, 5])
        hands = [[deck.pop() for _ in range(size)] for _ in range(players)]
        board = [deck.pop() for _ in range(n_board)]
        rng.shuffle(deck)
        dead = [deck.pop() for _ in range(rng.choice([0, 0, len(deck) // 2]))]
        odds = game.equity(hands, board, dead=dead)
        assert_same(odds, *every_board(game, hands, board, deck))


@pytest.mark.parametrize("name", [it for it in GAMES if it != "wild board"])
def test_a_whole_board_to_come(name):
    game, rng = GAMES[name](), random.Random(name)
    size = len(game.compiled.outline.own)
    for turn in range(effort(4, 40)):
        deck = whole_ranks(game, rng, 3 + size // 2 + (name == "short deck"))
        dead = sorted({*game.compiled.deck} - {*deck})
        # Pairs, suited hands and hands at random leave different suits alike.
        order = [lambda it: it // 4, lambda it: it % 4, lambda it: 0][min(turn % 4, 2)]
        rng.shuffle(deck)
        deck.sort(key=order)
        hands = [[deck.pop() for _ in range(size)] for _ in range(2)]
        assert_same(game.equity(hands, dead=dead), *every_board(game, hands, [], deck))


@pytest.mark.parametrize("hands", [["As Ks", "Qd Qh"], ["As Ad", "Ah Ac"], ["7s 6s", "5s 4s"]])
def test_a_whole_deck(hands):
    game, codes = wp.variant("holdem"), np.uint8([wp.parse_cards(it) for it in hands])
    stub = np.setdiff1d(np.arange(52, dtype=np.uint8), codes)
    flop_and_turn = np.array(list(itertools.combinations(stub, 4)))
    sums = np.zeros(2)
    for river in stub[4:]:
        lower = flop_and_turn[flop_and_turn[:, 3] < river]
        boards = np.hstack([lower, np.full((len(lower), 1), river)])
        sums += game.showdown_many(np.tile(codes, (len(boards), 1, 1)), boards).shares.sum(axis=0)
    assert game.equity(hands).equity == pytest.approx(sums / math.comb(48, 5), abs=1e-12)


RANGES = [
    ["QQ+, AKs", "TT, AJo, KQs:0.3"],
    ["AsKs, AhKh:0.5, QQ", "JJ, AQs"],
    ["AA", "KK", "AKs, Js9s"],
]


@pytest.mark.parametrize("name", ["holdem", "deuces", "jokers", "split", "short deck"])
@pytest.mark.parametrize("ranges", RANGES, ids=str)
def test_ranges_are_the_mean_of_their_matchups(name, ranges):
    game, sums, weight, n_deals = GAMES[name](), 0, 0, 0
    board = "" if name in ("holdem", "short deck") else "8d"
    each = [zip(*wp.Range(it).hands(game), strict=True) for it in ranges]
    for matchup in itertools.product(*map(list, each)):
        hands, weights = zip(*matchup, strict=True)
        if len(np.unique(hands)) == np.size(hands):
            odds = game.equity(hands, board, exact=True, threads=1)
            sums += math.prod(weights) * np.array([getattr(odds, it) for it in FIELDS])
            weight, n_deals = weight + math.prod(weights), n_deals + odds.n_deals
    odds = game.equity(ranges, board, exact=True)
    assert_same(odds, sums, weight)
    assert odds.n_deals == n_deals


@pytest.mark.parametrize("name", ["holdem", "purity", "wild board"])
def test_a_hand_not_known_is_every_hand(name):
    game, rng = GAMES[name](), random.Random(name)
    deck = whole_ranks(game, rng, 3)
    dead, hand = sorted({*game.compiled.deck} - {*deck}), [deck.pop(), deck.pop(-4)]
    board = [deck.pop(5)] * (name != "holdem") + [deck.pop(9)] * (name == "wild board")
    deck = sorted({*game.compiled.deck} - {*dead, *hand, *board})
    others = map(list, itertools.combinations(deck, 2))
    each = [every_board(game, [hand, it], board, sorted({*deck} - {*it})) for it in others]
    for other in ("", "?? ??", "random"):
        odds = game.equity([text(hand), other], board, dead=dead, exact=True)
        assert_same(odds, *map(sum, zip(*each, strict=True)))


def test_against_any_two_cards():
    game, hands = wp.variant("holdem"), ["As Ks", ""]
    odds = game.equity(hands, exact=True)
    assert odds.equity[0] == pytest.approx(0.6704463230923519, abs=1e-13)
    assert odds.n_deals == 2_097_572_400
    with ThreadPoolExecutor(2) as pool:
        assert odds == game.equity(hands, exact=True, executor=pool)
