"""The short cuts in loading a hand and listing its choices, against the plain ways."""

import dataclasses
import itertools
import json
import random

import pytest

import wildpoker as wp
from wildpoker.cards import UNKNOWN
from wildpoker.engine.actions import with_cards
from wildpoker.engine.decisions import Decision, OrderDecision, orders, subsets
from wildpoker.parts._part import Part, checked, field_hints
from wildpoker.wilds import masks, parsing


@pytest.mark.parametrize("size", range(6))
def test_listed_choices_are_those_made_one_by_one(size):
    cards = bytes(random.Random(size).sample(range(52), size))
    chosen = [it for count in range(1, 4) for it in itertools.combinations(cards, count)]
    expected = [vars(with_cards("discard", bytes(it))) for it in chosen]
    assert list(map(vars, subsets("discard", cards, 1, 3))) == expected
    expected = [vars(with_cards("arrange", bytes(it))) for it in itertools.permutations(cards)]
    assert list(map(vars, orders("arrange", cards))) == expected


@pytest.mark.parametrize("seed", range(30))
def test_a_choice_is_found_as_it_would_be_in_the_list(seed):
    chance, deck = random.Random(seed), [0, 9, 51, 52, 53, 54, 58, UNKNOWN, UNKNOWN]
    cards = bytes(chance.sample(deck, 5))
    sets, in_order = subsets("discard", cards, 1, 3), orders("arrange", cards)
    listed = Decision(0, tuple(sets), "", 0, 0)
    for size, kind in itertools.product(range(6), ("discard", "arrange")):
        for chosen in itertools.combinations(deck, size):
            action = with_cards(kind, bytes(chance.sample(chosen, size)))
            assert Decision(0, sets, "", 0, 0).match(action) == listed.match(action)
            found = OrderDecision(0, in_order, "", 0, 0).match(action)
            assert found == (action if action in [*in_order] else None)


@pytest.mark.parametrize("are_ranks", [False, True])
def test_bare_ranks_are_read_as_words_are(are_ranks):
    for count in range(4):
        for text in map(" ".join, itertools.product("23456789TJQKA", repeat=count)):
            assert parsing.read_sets(text, are_ranks) == parsing._read_words(text, are_ranks)


def test_a_mask_is_written_as_its_whole_ranks_and_other_cards():
    chance = random.Random(1)
    for _ in range(300):
        codes = sorted(chance.sample(range(52), chance.randint(0, 52)))
        mask = sum(1 << code for code in codes)
        whole = [rank for rank in range(13) if {*range(4 * rank, 4 * rank + 4)} <= {*codes}]
        rest = sum(1 << code for code in codes if code // 4 not in whole)
        assert masks.mask_codes(mask) == codes
        assert masks._whole_ranks(mask) == (whole, rest)


def test_every_default_of_a_part_passes_the_check_that_it_skips():
    kinds = [it for it in vars(wp.parts).values() if isinstance(it, type) and issubclass(it, Part)]
    for kind in (wp.Variant, *kinds):
        for field in dataclasses.fields(kind):
            if field.default is not dataclasses.MISSING:
                value = checked(field.default, field_hints(kind)[field.name], field.name)
                assert repr(value) == repr(field.default)


def saved_with(**fields):
    saved = json.loads(wp.Play(wp.variant("holdem"), [20, 20], seed=1).to_json())
    return json.dumps(saved | {"variant": saved["variant"] | fields})


def test_a_game_that_was_loaded_before_excuses_no_other():
    assert wp.Play.from_json(saved_with(bug=True, jokers=1)).variant.bug
    assert wp.Play.from_json(saved_with(bug=True, jokers=2)).variant.jokers == 2
    for fields in ({"bug": 1, "jokers": 1}, {"bug": True, "jokers": 1.0}):
        with pytest.raises(wp.HistoryError, match="must be"):
            wp.Play.from_json(saved_with(**fields))


def test_a_game_nested_to_any_depth_is_refused():
    text = saved_with(wild="@")
    for depth in range(800, 1100):
        with pytest.raises(wp.HistoryError):
            wp.Play.from_json(text.replace('"@"', "[" * depth + "]" * depth))
