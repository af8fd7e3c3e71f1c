"""`odds`, `freq`, `discard`, `wins` and `starts`."""

import math
import shlex
import signal
import sys

import pytest

import wildpoker as wp
from cli.helpers import Terminal, needs_a_terminal


def test_exact_odds(run):
    found = run.json("odds", "holdem", "As Ks", "Qd Qh", "--exact")
    assert found["equity"][0] == pytest.approx(0.462145, abs=1e-6)
    assert (found["exact"], found["n_deals"]) == (True, math.comb(48, 5))
    assert set(found) >= {"stderr", "p_scoop", "p_high", "p_low"}


def test_sampled_odds_are_those_of_the_library(run):
    game = wp.variant("baseball", pot="split")
    hands = ["(3c 9d) Ah", "(?? ??) Kd", "", ""]
    odds = game.equity(hands, folded=[1], dead="9s", samples=5000, seed=1)
    flags = shlex.split("--players 4 --folded 1 --dead 9s --samples 5000 --seed 1 --set pot=split")
    assert run("odds", "baseball", *hands[:2], *flags) == (0, f"{odds}\n", "")
    assert run.json("odds", "baseball", *hands[:2], *flags) == odds.to_dict()


def test_one_hand_gets_one_opponent(run):
    assert len(run.json("odds", "holdem", "As Ks", "--samples", 10)["equity"]) == 2


def test_odds_of_ranges(run):
    found = run.json("odds", "holdem", "QQ+, AKs", "22+, A2s+, KTs+, AJo+", "--exact")
    assert found["equity"][0] == pytest.approx(0.712831, abs=1e-6)
    assert "'AKz'" in run.error("odds", "holdem", "QQ+, AKz")
    assert "no deal" in run.error("odds", "holdem", "AA", "AA", "AA")


@pytest.mark.parametrize(
    ("name", "hands"),
    [
        ("omaha", ["Ann: AAxx", "KK$ds"]),
        ("baseball", ["(W*) Ah", "(?? ??) Kh"]),
        ("holdem-stud-joker", ["Ax", "WA"]),
    ],
)
def test_a_range_is_read_as_the_library_reads_it_with_no_note(run, name, hands):
    odds = wp.variant(name).equity(hands, samples=999, seed=1)
    assert run("odds", name, *hands, "--samples", 999, "--seed", 1) == (0, f"{odds}\n", "")


def test_freq(run):
    counts = run.json("freq", 5, "--wild", "deuces")
    assert (counts["FIVE_OF_A_KIND"], sum(counts.values())) == (672, math.comb(52, 5))
    assert "2,598,960 hands of 5 cards: deuces wild" in run.out("freq", 5, "--wild", "2")
    assert sum(run.json("freq", 5, "--jokers", "Xr Xb").values()) == math.comb(54, 5)


@pytest.mark.parametrize("by", ["category", "score", "wilds_used", "wilds_held,category"])
def test_freq_counts_the_hands_with_no_low(run, by):
    arguments = ["freq", 5, "--ranking", "ace-to-five", "--qualifier", 8, "--by", by]
    found = run.json(*arguments)
    no_low = math.comb(52, 5) - math.comb(8, 5) * 4**5
    assert (found[-1]["count"] if "," in by else found["NONE"]) == no_low
    assert f"{no_low:,}" in run.out(*arguments).splitlines()[-1]


def test_freq_by_several_keys(run):
    rows = run.json("freq", 5, "--wild", "2", "--by", "category", "--by", "wilds-used")
    assert {"category": "ROYAL_FLUSH", "wilds_used": 0, "count": 4} in rows


def test_discard(run):
    ways = wp.variant("wild-widow").discards("7c 7d Ks 4h 2c", "Kd", dead="7h", opponents=3)
    arguments = ["discard", "wild-widow", "7c 7d Ks 4h 2c", "--board", "Kd", "--dead", "7h"]
    arguments += ["--opponents", 3]
    assert run.json(*arguments) == [way.to_dict() for way in ways]
    _, best, *others = run.out(*arguments).splitlines()[len(ways[0].assumptions) :]
    assert best.split()[:6] == ["4h", "2c", "7c", "7d", "Ks", f"{ways[0].strength:.2%}"]
    assert len(others) == len(ways) - 1


def test_wins(run):
    winners = wp.variant("leaners").winning_hands(3, samples=2000, seed=1)
    arguments = ["wins", "leaners", "--players", 3, "--samples", 2000, "--seed", 1]
    assert run.out(*arguments) == f"{winners}\n"
    assert run.json(*arguments) == winners.to_dict()


def test_starts(run):
    starts = wp.variant("holdem", wild="2").starting_hands(3, samples=50, seed=1)
    arguments = shlex.split("starts holdem --set wild=2 --players 3 --samples 50 --seed 1")
    assert run(*arguments) == (0, f"{starts}\n", "")
    assert run.json(*arguments) == starts.to_dict()
    assert run.json(*arguments, "--top", 2)["starts"] == starts.to_dict()["starts"][:2]
    *_, second, last = run.out(*arguments, "--top", 2).splitlines()
    assert (starts[1].cards in second, last) == (True, "... and 167 more")
    assert "--top must be at least 1" in run.error(*arguments, "--top", 0)


def test_starts_with_the_draw(run):
    starts = wp.variant("spit-in-the-ocean").starting_hands(draw="best", samples=2, seed=1)
    arguments = shlex.split("starts spit-in-the-ocean --draw best --samples 2 --seed 1")
    assert run.out(*arguments) == f"{starts}\n"


@pytest.mark.parametrize(
    ("arguments", "labels"),
    [
        (["freq", 5, "--wild", "2"], ["deuces wild", "Five of a kind", "Share of all hands"]),
        (["odds", "leaners", "As 2s", "--samples", 100], ["Leaners", "0: As 2s", "Equity"]),
        (["odds", "holdem", "QQ+", "--samples", 100], ["0: QQ+"]),
        (["wins", "draw", "--draw", "best", "--samples", 100], ["the solved draw", "wo pair"]),
        (["starts", "holdem", "--samples", 10], ["169 classes", "AKs"]),
    ],
)
def test_a_chart_is_labelled(run, tmp_path, arguments, labels):
    pytest.importorskip("matplotlib")
    assert run.out(*arguments, "--plot", tmp_path / "chart.svg")
    drawing = (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert [label for label in labels if label not in drawing] == []


def test_a_missing_extra_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "wildpoker[plot]" in run.error("freq", 5, "--plot", "chart.png")


@needs_a_terminal
def test_long_work_shows_progress_and_stops_on_ctrl_c():
    with Terminal("odds", "stud7", "--samples", str(10**11), "--threads", "1") as terminal:
        terminal.wait_for("Dealing")
        terminal.process.send_signal(signal.SIGINT)
        status, seen = terminal.finish()
    assert status == 130
    assert "Traceback" not in seen
