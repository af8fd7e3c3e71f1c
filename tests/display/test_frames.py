"""Results as data frames."""

import sys

import numpy as np
import pytest

import wildpoker as wp
from evaluation.helpers import texts
from wildpoker.display.frames import to_frame


@pytest.fixture(params=["pandas", "polars"])
def library(request):
    pytest.importorskip(request.param)
    return request.param


def columns(frame):
    return {name: frame[name].to_list() for name in frame.columns}


def test_a_frame_is_of_the_library_asked_for(library):
    frame = to_frame({"a": ("x", "y"), "b": np.array([0.5, 1]), "c": [1, 2]}, library.title())
    assert isinstance(frame, sys.modules[library].DataFrame)
    assert columns(frame) == {"a": ["x", "y"], "b": [0.5, 1], "c": [1, 2]}


@pytest.mark.parametrize("values", [[], [None], [None, "x"]])
def test_polars_takes_objects_as_text(values):
    polars = pytest.importorskip("polars")
    column = to_frame({"a": np.array(values, object)}, "polars")["a"]
    assert (column.dtype, column.to_list()) == (polars.String, values)


def test_each_row_is_what_evaluate_gives(library):
    rows = wp.random_hands(300, 7, jokers="Xx Xr Xs", seed=1)
    rows[::3, 2:] = 255
    hands = [wp.evaluate(row, wild="2") for row in rows]
    assert columns(wp.explain_many(rows, wild="2").to_frame(library)) == {
        "score": [hand.score for hand in hands],
        "category": [hand.category.name for hand in hands],
        "wilds_used": [hand.wilds_used for hand in hands],
        "cards": [texts(hand.cards) for hand in hands],
        "plays_as": [texts(hand.plays_as) for hand in hands],
    }


def test_no_hand_is_named(library):
    frame = wp.explain_many(["Ks Kd"], ranking="ace-to-five", qualifier=8).to_frame(library)
    assert list(columns(frame).values()) == [[0], ["NONE"], [0], [""], [""]]


@pytest.mark.parametrize(("part", "n"), [(slice(0), 0), (slice(1), 1), (slice(None, None, -2), 5)])
def test_a_part_of_the_rows_makes_a_frame(library, part, n):
    hands = wp.explain_many(wp.random_hands(10, 5, seed=1))
    frame = wp.Hands(*(array[part] for array in hands)).to_frame(library)
    assert len(frame) == n
    assert columns(frame)["cards"] == columns(hands.to_frame(library))["cards"][part]


def test_another_library_is_refused():
    hands = wp.explain_many(["As"])
    with pytest.raises(wp.WildPokerError, match="library 'arrow'; choose 'pandas' or 'polars'"):
        hands.to_frame("arrow")
    with pytest.raises(TypeError, match="library must be text"):
        hands.to_frame(np)


@pytest.mark.parametrize("name", ["pandas", "polars"])
def test_a_missing_library_says_how_to_install_it(name, monkeypatch):
    hands = wp.explain_many(["As"])
    monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ImportError, match=f"pip install {name}"):
        hands.to_frame(name)
