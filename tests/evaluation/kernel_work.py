"""Work whose outcome must be the same on every kernel. Each job yields (name, outcome) pairs.

The kernel is chosen once in a process, so test_kernels.py runs a job in one process for each.
"""

import ctypes
import itertools
import json
import mmap
import sys
import zlib
from random import Random

import numpy as np

import wildpoker as wp
from effort import effort
from evaluation.helpers import RANKINGS, all_hands, score
from evaluation.random_orders import ours, random_rules
from wildpoker import _core

# More than two blocks of the widest kernel, and a ragged end.
ROWS = 139

USUAL_RULES = [
    wp.Rules(),
    wp.Rules(wild="2"),
    wp.Rules(wild="2 J Kd"),
    wp.Rules(wild="A", bug=True),
    wp.Rules(wild="2", purity=True),
    wp.Rules(wild="3 9", double_ace_flush=True, five_of_a_kind=False, purity="natural"),
    wp.Rules(wild="2", ranking="ace-to-five"),
    wp.Rules(wild="K", ranking="ace-to-six", qualifier=8, purity=True),
    wp.Rules(wild="2", ranking="deuce-to-seven"),
    wp.Rules(wild="2", ranking="wheel-second"),
    wp.Rules(wild="2", ranking="badugi"),
    wp.Rules(runs="leaners"),
]


def every_rule_mix():
    both, purities = (False, True), (False, True, "natural")
    for wild, purity in itertools.product(["", "2", "A", "2 5 K Ah Td 7c"], purities):
        shared = {"wild": wild, "purity": purity}
        for bug, aces, fives in itertools.product(both, repeat=3):
            yield wp.Rules(**shared, bug=bug, double_ace_flush=aces, five_of_a_kind=fives)
        for ranking, qualifier in itertools.product(RANKINGS[1:], (None, 8)):
            yield wp.Rules(**shared, ranking=ranking, qualifier=qualifier)


RULE_MIXES = list(every_rule_mix())


def checksum(arrays):
    total = 0
    for array in arrays:
        total = zlib.crc32(array, total)
    return total


def every_hand(deck, size, many_rules, step):
    """A `step` above 1 samples the blocks of hands, and other blocks under each of the rules."""
    for first, rules in enumerate(many_rules):
        blocks = itertools.islice(all_hands(deck, size), first % step, None, step)
        yield rules, checksum(wp.evaluate_many(block, rules, threads=1) for block in blocks)


def all_five_card_hands():
    return every_hand(53, 5, USUAL_RULES, effort(3, 1))


def all_seven_card_hands():
    return every_hand(52, 7, USUAL_RULES[:2], effort(23, 1))


def crowded_hands(rows, size, seed):
    """Hands from a full deck, from few ranks and from few suits, each with and without jokers."""
    codes, random = np.arange(64, dtype=np.uint8), np.random.default_rng(seed)
    kept = [codes < 64, (codes < 20) | (codes >= 48), codes >= 32, (codes % 4 > 1) | (codes > 51)]
    decks = [codes[keep & (codes < end)] for keep in kept for end in (52, 53, 64)]
    decks = [np.tile(deck, (rows // len(decks), 1)) for deck in decks]
    return np.vstack([random.permuted(deck, axis=1)[:, :size] for deck in decks])


def every_size_under_every_rule():
    for size in range(1, 17):
        hands = crowded_hands(1200, size, size)
        for rules in RULE_MIXES:
            yield (size, rules), checksum([wp.evaluate_many(hands, rules)])


def other_rankings():
    random = Random(1)
    for number in range(effort(100, 1000)):
        rules, size = ours(random_rules(random)), random.randint(1, 12)
        yield number, checksum(wp.explain_many(crowded_hands(240, size, number), rules))


def boards_and_chains():
    hands = crowded_hands(240, 10, 0)
    for rules, runs in itertools.product(RULE_MIXES[::5], (None, "leaners", "jumpers")):
        for use in (None, *range(6)):
            own, board = hands[:, : max(use or 0, 3)], hands[:, 5:]
            scores = wp.evaluate_many(own, rules, board=board, use=use, runs=runs)
            yield (rules, runs, use), checksum([scores])


def at_the_end_of_memory(array):
    """A copy that is followed by a page which cannot be touched, where the system has those."""
    if sys.platform != "linux":
        return array.copy()
    pages = np.frombuffer(mmap.mmap(-1, 3 * mmap.PAGESIZE), np.uint8)
    guard = ctypes.c_void_p(pages.ctypes.data + 2 * mmap.PAGESIZE)
    assert ctypes.CDLL(None).mprotect(guard, ctypes.c_size_t(mmap.PAGESIZE), 0) == 0
    room = pages[2 * mmap.PAGESIZE - array.nbytes : 2 * mmap.PAGESIZE]
    copy = room.view(array.dtype).reshape(array.shape)
    copy[:] = array
    return copy


def ragged_lengths():
    for size, rules in itertools.product((1, 2, 5, 6, 7, 8, 9, 16), USUAL_RULES[:-1]):
        hands = at_the_end_of_memory(wp.random_hands(ROWS, size, jokers=1, seed=size))
        out = at_the_end_of_memory(np.zeros(ROWS, np.uint32))
        expected = [score(row, rules) for row in hands]
        for start in range(0, ROWS, effort(3, 1)):
            out[:] = 1
            wp.evaluate_many(hands[start:], rules, out=out[start:])
            assert out.tolist() == [1] * start + expected[start:], (size, rules, start)
        yield (size, rules), expected


def ragged_ends_of_planes():
    """Around the 128, 256 and 512 rows that fill them, by rows and by columns."""
    for size, rows in itertools.product((2, 5, 7), (128, 130, 255, 256, 258, 259, 512, 515, 1024)):
        hands = wp.random_hands(rows, size, jokers=1, seed=size)
        ranks = at_the_end_of_memory(np.arange(rows, dtype=np.uint8) % 13)
        found = [
            wp.evaluate_many(
                cards,
                wild="2",
                wild_ranks=ranks,
                out=at_the_end_of_memory(np.zeros(rows, np.uint32)),
            )
            for cards in (at_the_end_of_memory(hands), at_the_end_of_memory(hands.T).T)
        ]
        assert np.array_equal(*found)
        yield (size, rows), checksum(found)


def explanations_and_categories():
    hands = crowded_hands(1200, 7, 1)
    for rules in RULE_MIXES:
        found = wp.explain_many(hands, rules)
        assert np.array_equal(wp.categories(found.score), found.category)
        yield rules, checksum(found)


def with_one_row_changed(change):
    """The scores or the error, for each position of the row and each way to rank it."""
    ways = [(size, {"rules": rules}) for size in (5, 7) for rules in USUAL_RULES]
    ways += [(16, {"wild": "2"}), (4, {"board": "Xc Xd Xh", "use": 2}), (2, {"board": "Xr Xb"})]
    step = effort(5, 1)
    for first, (size, arguments) in enumerate(ways):
        good = wp.random_hands(ROWS, size, seed=size)
        for row in range(first % step, ROWS, step):
            hands = good.copy()
            change(hands[row], row)
            try:
                outcome = wp.evaluate_many(hands, **arguments)
            except wp.CardError as error:
                outcome = error
            yield (size, arguments, row), hands[row], outcome


def odd_rows():
    """Rows that are good, but that a kernel may have to hand to a slower path."""
    for odd in (255, 52, 58):

        def change(hand, row, odd=odd):
            hand[row % len(hand)] = odd if len(hand) > 2 else 255

        for (size, arguments, row), hand, scores in with_one_row_changed(change):
            assert scores[row] == score(hand, **arguments), (hand, arguments)
            yield (odd, size, arguments, row), checksum([scores])


def bad_rows():
    def repeat(hand, row):
        hand[row % len(hand)] = hand[(row + 1 + row // len(hand) % (len(hand) - 1)) % len(hand)]

    def repeat_a_wild_card(hand, row):
        hand[[0, -1]] = (1, 52, 63)[row % 3]

    def bad_code(hand, row):
        hand[row % len(hand)] = (64, 64 + hand[row % len(hand)], 127, 128, 200, 254)[row % 6]

    def empty(hand, _):
        hand[:] = 255

    for change in (repeat, repeat_a_wild_card, bad_code, empty):
        for (size, arguments, row), hand, outcome in with_one_row_changed(change):
            if change is not empty or "board" not in arguments:
                assert isinstance(outcome, wp.CardError), (hand, arguments)
                assert str(outcome).startswith(f"row {row}: "), outcome
                yield (change.__name__, size, arguments, row), str(outcome)


def every_game():
    house_rules = [{}, {"jokers": 2}, {"purity": True, "jokers": "Xx Xr Xs"}]
    for number, name in enumerate(wp.variants()):
        for options in effort([house_rules[number % 3]], house_rules):
            game = wp.variant(name, **options)
            deals = game.deal(3 * ROWS, players=3, seed=1)
            many = game.showdown_many(deals.hands, deals.board)
            yield (name, options), checksum(map(np.ascontiguousarray, many))
            # The choices of these two take longer to work out than all the other games together.
            if name not in effort(("anaconda", "crazy-pineapple"), ()):
                odds = game.equity(["", "", ""], draw="pat", samples=3 * ROWS, seed=1)
                yield (name, options, "equity"), odds.equity


def draws_as_played():
    for name in ["deuces-wild", "drawmaha", *effort([], ["triple-draw-27", "bummer-draw"])]:
        game = wp.variant(name)
        odds = game.equity([""] * 3, samples=effort(9999, None), seed=1)
        wins = game.winning_hands(3, samples=9999, seed=1)
        yield name, [*odds.equity, *wins.high_scores.items(), *wins.low_scores.items()]


JOBS = [
    all_five_card_hands,
    all_seven_card_hands,
    every_size_under_every_rule,
    other_rankings,
    boards_and_chains,
    ragged_lengths,
    ragged_ends_of_planes,
    explanations_and_categories,
    odd_rows,
    bad_rows,
    every_game,
    draws_as_played,
]


def report(names):
    jobs = [job for job in JOBS if job.__name__ in names]
    outcomes = {f"{job.__name__}: {name}": outcome for job in jobs for name, outcome in job()}
    print(json.dumps([_core.kernel(), outcomes]))
