"""`--draw`, `--until` and `--draws-left`, in each command that has them."""

import shlex

import pytest

import wildpoker as wp
from wildpoker import Keep

DEUCES, TRIPLE = wp.variant("deuces-wild"), wp.variant("lowball-27", draws=3)
ACES, LOWS = "Ac Ad Ks 7h 4c", ["7c 4d 3h 2s Kc", "9c 8d 6h 5s 3c"]
NINE = "9s 7c 4d 3h 2s"
ODDS = f"odds lowball-27 --set draws=3 {shlex.join(LOWS)}"


@pytest.mark.parametrize(
    ("flags", "draw", "left"),
    [
        ("--draw best", "best", None),
        ("--draw PAT", "pat", None),
        ("--draw pat --draw best --draws-left 1", ["pat", "best"], 1),
        ("--draw nothing", Keep(""), None),
        (f"--draw '' --until '{NINE}'", Keep("", NINE), None),
        ("--draw 7c4d3h2s --draw pat", [Keep("7c 4d 3h 2s"), "pat"], None),
        ("--draw 7c,4d --draw none --draws_left 2", [Keep("7c 4d"), Keep("")], 2),
        (f"--draw pat --draw 3c --until '{NINE}'", ["pat", Keep("3c", NINE)], None),
        (f"--draw 7c --until ' ' --draw 3c --until '{NINE}'", [Keep("7c"), Keep("3c", NINE)], None),
        ("--draws-left 0", None, 0),
        ("--draws-left 2", None, 2),
        ("", None, None),
    ],
)
def test_odds_are_those_of_the_library(run, flags, draw, left):
    odds = TRIPLE.equity(LOWS, draw=draw, draws_left=left, samples=999, seed=1)
    arguments = shlex.split(f"{ODDS} {flags} --samples 999 --seed 1")
    assert run(*arguments) == (0, f"{odds}\n", "")
    assert run.json(*arguments) == odds.to_dict()


def test_added_seats_draw_too(run):
    odds = DEUCES.equity([ACES, ""], draw=[Keep("Ac Ad"), "best"], samples=999, seed=1)
    flags = ["--draw", "Ac Ad", "--draw", "best", "--samples", 999, "--seed", 1]
    assert run.json("odds", "deuces-wild", ACES, *flags) == odds.to_dict()


def test_wins(run):
    winners = TRIPLE.winning_hands(2, draw="best", draws_left=1, samples=999, seed=1)
    flags = shlex.split("--set draws=3 --players 2 --draw best --draws-left 1")
    flags += ["--samples", 999, "--seed", 1]
    assert run("wins", "lowball-27", *flags) == (0, f"{winners}\n", "")
    assert run.json("wins", "lowball-27", *flags) == winners.to_dict()


def test_discard(run):
    ways = TRIPLE.discards(LOWS[0], draw="best", draws_left=1)
    arguments = ["discard", "lowball-27", LOWS[0], "--set", "draws=3", "--draw", "best"]
    assert run.json(*arguments, "--draws-left", 1) == [way.to_dict() for way in ways]
    assert run.json(*arguments) != [way.to_dict() for way in ways]


def test_discard_says_if_nobody_else_draws_or_if_it_sampled(run):
    out = run.out("discard", "deuces-wild", ACES, "--draw", "pat")
    assert (out.startswith("The opponents stand pat"), "sampled" in out) == (True, False)
    out = run.out("discard", "bummer-draw", ACES)
    assert out.splitlines()[-1].startswith("Each strength is sampled")


@pytest.mark.parametrize("command", ["odds", "wins", "starts"])
def test_the_table_the_json_and_the_chart_have_the_assumptions(run, command, tmp_path):
    pytest.importorskip("matplotlib")
    arguments, chart = [command, "crazy-pineapple", "--samples", 1], tmp_path / "chart.svg"
    assumptions = run.json(*arguments)["assumptions"]
    assert "throws away" in assumptions[0]
    assert run.out(*arguments, "--plot", chart).splitlines()[1:][: len(assumptions)] == assumptions
    assert assumptions[0] in chart.read_text(encoding="utf-8")


def test_a_users_own_words_are_not_taken_for_arguments(run):
    assert "\ndraws_left " in run.out("odds", "draw", "draws_left: Ac", "--samples", 1)
    assert "draws_left.toml" in run.error("odds", "draws_left.toml")
    assert "'draws_left'" in run.error("games", "draws_left")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{ODDS} --draw bets", "--draw takes one of best, pat or the cards to keep, not 'bets'"),
        (f"{ODDS} --draw pat --draw 7x", "--draw of seat 1 takes one of"),
        (f"{ODDS} --draw 'best pat'", "--draw takes one of"),
        (f"{ODDS} --draw best,pat", "--draw takes one of"),
        (f"{ODDS} --draw '7x 4d' --draw pat", "--draw of seat 0: '7x' is not a card"),
        (f"{ODDS} --draw 7c", "give --draw for each of the 2"),
        (f"{ODDS} --draw 7c --draw pat --players 3", "each of 3 seats, not two times"),
        (f"{ODDS} --draw pat --draw 7c", "seat 1 cannot keep 7c"),
        (f"{ODDS} --until '{NINE}'", "--until needs a --draw that has cards"),
        (f"{ODDS} --draw best --until '{NINE}'", "--until needs a --draw that has cards"),
        (f"{ODDS} --draw 7c --draw 3c --until '{NINE}'", "one --until for each --draw"),
        (f"{ODDS} --draw pat --draw 3c --until 9", "--until of seat 1: '9' is not a card"),
        (f"{ODDS} --draw pat --draw 3c --until 9s", "--until of seat 1: 9s is not five cards"),
        (f"{ODDS} --draw best --draws-left 4", "--draws-left in lowball-27 must be from 0 to 3"),
        (f"{ODDS} --draw none --exact", "as with --samples 1000000"),
        (f"{ODDS} --draws 2", "--set draws="),
        (f"odds k2-draw --draw none --until '{ACES}'", "as good as --until"),
        ("odds holdem --draw best", "holdem has no draw"),
        ("wins holdem --draws-left 1", "takes no --draws-left"),
        ("wins draw --draw 'Ac Ad'", "unknown --draw 'Ac Ad'; choose 'best' or 'pat'"),
        ("starts draw --draw bets", "unknown --draw 'bets'; did you mean 'best'"),
        (f"discard draw {ACES} --draw Ac", "unknown --draw 'Ac'"),
        (f"discard draw {ACES} --draws-left 0", "--draws-left in draw must be 1, not 0"),
        (f"discard k2-draw {ACES} --draw pat", "or leave out --draw pat"),
        (f"discard bummer-draw {ACES} --board 5d --draw pat", "leave out --draw pat"),
    ],
)
def test_a_mistake_is_told_in_flags(run, line, cause):
    assert cause in run.error(*shlex.split(line))
