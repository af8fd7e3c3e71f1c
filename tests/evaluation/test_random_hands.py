"""A seed's cards never change: they follow the shuffle in docs/reference/formats.md."""

import hashlib

import numpy as np
import pytest

import wildpoker as wp
from evaluation.helpers import json_lines

WORD = 2**64
GAMMA = 0x9E3779B97F4A7C15


def mix(state):
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % WORD
    state = (state ^ state >> 27) * 0x94D049BB133111EB % WORD
    return state ^ state >> 31


def documented_shuffle(deck, seed, row):
    if not 0 <= seed < WORD:
        data = seed.to_bytes(seed.bit_length() // 8 + 1, "little", signed=True)
        seed = int.from_bytes(hashlib.sha256(data).digest()[:8], "little")
    cards, dealt = sorted(deck), []
    while cards:
        if len(dealt) % 5 == 0:
            word = mix((mix(seed) + (16 * row + len(dealt) // 5 + 1) * GAMMA) % WORD)
        place, word = divmod(word * len(cards), WORD)
        dealt.append(cards[place])
        cards[place] = cards[-1]
        cards.pop()
    return dealt


@pytest.mark.parametrize("seed", [0, 1, WORD - 1, WORD, -1, 10**40])
@pytest.mark.parametrize(
    ("jokers", "codes", "k"),
    [(0, [], 7), (None, [], 1), (2, [52, 53], 54), ("Xs Xr", [58, 63], 12)],
)
def test_the_shuffle_is_the_documented_one(seed, jokers, codes, k):
    hands = wp.random_hands(70_000, k, jokers=jokers, seed=seed)
    assert (hands.shape, hands.dtype) == ((70_000, k), np.uint8)
    for row in (0, 1, 63, 64, 9_999, 69_999):
        assert hands[row].tolist() == documented_shuffle([*range(52), *codes], seed, row)[:k]


def test_stored_seeds_still_give_the_same_cards():
    for sample in json_lines("samples/seeds-1.jsonl"):
        hands = wp.random_hands(**sample["arguments"])
        assert hands[0].tolist() == sample["first_row"]
        assert hashlib.sha256(hands).hexdigest() == sample["sha256"]


def test_every_pair_of_cards_is_equally_likely_in_any_two_places():
    hands = wp.random_hands(500_000, 7, jokers=1, seed=5).astype(int)
    for first, second in [(0, 1), (3, 4), (4, 5), (0, 6)]:
        counts = np.bincount(hands[:, first] * 53 + hands[:, second], minlength=53 * 53)
        same = np.eye(53, dtype=bool).ravel()
        assert not counts[same].any()
        mean, freedom = counts[~same].mean(), 53 * 52 - 1
        chi_squared = ((counts[~same] - mean) ** 2 / mean).sum()
        assert abs(chi_squared - freedom) < 4 * (2 * freedom) ** 0.5


def test_without_a_seed_the_cards_differ():
    assert not np.array_equal(wp.random_hands(10, 7), wp.random_hands(10, 7))


def test_no_hands():
    assert wp.random_hands(0, 7).shape == (0, 7)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"n": -1}, wp.WildPokerError, "n must be at least 0"),
        ({"n": 10**18}, wp.WildPokerError, "fewer rows"),
        ({"n": 1e3}, TypeError, "n must be a whole number"),
        ({"k": 0}, wp.CardError, "from 1 to 52"),
        ({"k": 54, "jokers": 1}, wp.CardError, "from 1 to 53"),
        ({"jokers": 7}, wp.RulesError, "from 0 to 6"),
        ({"jokers": "Xx As"}, wp.RulesError, "As is not a joker"),
        ({"jokers": "Xr Xr"}, wp.DuplicateCardError, "Xr"),
        ({"seed": "1"}, TypeError, "seed must be a whole number"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        wp.random_hands(**{"n": 1, "k": 5} | arguments)
