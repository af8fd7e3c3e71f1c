"""The stored showdowns, which were model-computed by brute force."""

import collections
import json
from fractions import Fraction
from pathlib import Path

import pytest

import wildpoker as wp
from effort import effort

CASES = collections.defaultdict(list)
with (Path(__file__).parents[1] / "cases" / "showdowns.jsonl").open(encoding="utf-8") as lines:
    for line in map(json.loads, lines):
        CASES[line["game"]].append(line)


def summary(hand):
    return hand and {
        "category": hand.category.name,
        "ranks": hand.ranks,
        "wilds_used": hand.wilds_used,
    }


@pytest.mark.parametrize("name", CASES)
def test_the_stored_showdowns(name):
    assert len(CASES[name]) == 60
    for number, case in enumerate(CASES[name]):
        result = wp.variant(name, **case["options"]).showdown(
            case["hands"], case["board"], folded=case["folded"], declared=case.get("declared")
        )
        assert [summary(hand) for hand in result.high] == case["high"], case
        assert [summary(hand) for hand in result.low] == case["low"], case
        assert list(result.shares) == [Fraction(share) for share in case["shares"]], case
        if number % effort(6, 1) == 0:
            text = str(result)
            assert all(str(hand) in text for hand in (*result.high, *result.low) if hand), case
