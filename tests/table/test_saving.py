"""A saved table comes back whole, and a failed save or load loses nothing."""

import copy
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import wildpoker as wp
from play.helpers import quietly
from table.helpers import Time, owed, table_of

SAMPLE = Path(__file__).parents[1] / "samples" / "table-1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.json"


def test_a_loaded_or_copied_table_goes_on_as_the_first_would(path):
    table = table_of((100, 50, 70), wp.Stakes(limit="pot", ante=2), chip_value="0.10")
    table.start("baseball").forfeit(1)
    table.save(path)
    ends = []
    for each in (
        wp.Table.load(path),
        copy.deepcopy(table),
        pickle.loads(pickle.dumps(table)),
        table,
    ):
        each.finish(quietly(each.play))
        each.draw_seats()
        ends.append((each.ledger(), each.start("omaha").to_json(), each.seats))
    assert ends == [ends[-1]] * 4


def test_the_stored_sample_still_loads_and_deals_the_same():
    table = wp.Table.load(SAMPLE, time_source=Time())
    assert (table.players, table.seats, table.dealer) == (
        ("Ann", "Bob", "Cy", "Zoë"),
        ("Bob", "Cy", "Ann"),
        "Ann",
    )
    assert (table.time_left, table.kitty, owed(table)) == (
        200,
        16,
        {"Ann": -24, "Bob": -4, "Cy": 13, "Zoë": -4},
    )
    assert table.finish(quietly(table.play)) == {"Bob": 0, "Cy": 0, "Ann": 3}
    assert table.start("holdem").hands == ("2d 7d", "Kd 4s", "3s 7h")


def test_the_newest_format_is_written(path):
    wp.Table.load(SAMPLE).save(path)
    assert json.loads(path.read_text(encoding="utf-8"))["format"] == 3


def test_an_old_table_with_no_stakes_keeps_its_rule_for_odd_chips(path):
    table_of().save(path)
    data = json.loads(path.read_text()) | {"format": 1}
    data["house"]["stakes"] = None
    path.write_text(json.dumps(data))
    wp.Table.load(path).save(path)
    assert json.loads(path.read_text())["house"]["stakes"]["odd_chip"] == "high"
    usual = wp.Play(wp.variant("omaha-8"), [9, 9], stakes=wp.Stakes(odd_chip="high"))
    assert wp.Table.load(path).start("omaha-8").stakes == usual.stakes


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_again_loads(path, encoding):
    path.write_text(SAMPLE.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert "Zoë" in wp.Table.load(path).players


def test_a_crash_in_mid_write_leaves_the_last_good_file(path):
    table_of().save(path)
    good = path.read_bytes()
    crash = (
        "import os, sys, wildpoker\n"
        "table = wildpoker.Table.load(sys.argv[1])\n"
        "table.buy('Ann', 5)\n"
        "os.fsync = lambda descriptor: os._exit(9)\n"
        "table.save(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", crash, path]).returncode == 9
    assert path.read_bytes() == good
    table_of().save(path)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace a file that is being read")
def test_two_writers_do_not_spoil_each_other(path):
    def save(chips):
        table_of((chips, chips)).save(path)
        return set(wp.Table.load(path).stacks.values())

    with ThreadPoolExecutor(2) as pool:
        assert all(len(stacks) == 1 for stacks in pool.map(save, [1, 10**30] * 10))
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="Windows limits the whole path")
def test_the_longest_name_of_a_file_will_do(tmp_path):
    table_of().save(path := tmp_path / ("n" * 255))
    assert list(tmp_path.iterdir()) == [path]


def test_a_failed_save_leaves_nothing_behind(path, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        table_of().save(path)
    assert list(path.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 4', "format 4, from a newer version"),
        ('"format": 1,', "", "no format number"),
        ('"raked": 0', '"raked": 1', "does not sum to zero"),
        ('"lent": 0', '"lent": 1', "does not sum to zero"),
        ('"raked"', '"rake"', "did you mean 'raked'"),
        ('"name": "Bob"', '"name": "Ann"', "different players"),
        ('"dealer": "Ann"', '"dealer": "Eve"', "'Eve', who is not at the table"),
        ('"time_left": 200.0', '"time_left": -1', "negative"),
        ('"members": [', '"members": ', "not valid JSON"),
    ],
)
def test_a_broken_file_is_refused_by_name(path, old, new, cause):
    text = SAMPLE.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(wp.HistoryError, match=f"table.json: .*{cause}"):
        wp.Table.load(path)


def test_a_missing_file_is_named(path):
    with pytest.raises(wp.HistoryError, match="cannot read .*table.json"):
        wp.Table.load(path)


def places(value):
    """Every container in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize(
    "odd", [None, True, -1, 10**400, 0.5, float("nan"), "x", [], {}], ids=range(9)
)
def test_any_value_in_any_place_is_refused_or_leaves_the_ledger_balanced(path, odd):
    data = json.loads(SAMPLE.read_text(encoding="utf-8"))
    refusals = 0
    for container, key in list(places(data)):
        kept, container[key] = container[key], odd
        path.write_text(json.dumps(data))
        container[key] = kept
        try:
            table = wp.Table.load(path)
        except wp.HistoryError:
            refusals += 1
        else:
            ledger = table.ledger()
            assert (
                sum(a.owed for a in ledger.accounts.values()) + ledger.kitty + ledger.carried == 0
            )
    assert refusals > 40
