import pytest

import wildpoker as wp

SPOT = ["solve", "holdem", "QQ+, AKs", "22+, A2s+", "--pot", 100, "--stack", 400, "--limit", "no"]
RIVER = [*SPOT, "--board", "Ks Th 7s 4d 2s"]


def test_json_is_the_node_of_the_same_solution(run):
    solution = wp.variant("holdem").solve(
        ["QQ+, AKs", "22+, A2s+"],
        "Ks Th 7s 4d",
        pot=100,
        stack=400,
        stakes=wp.Stakes(limit="no"),
        bets=[0.5, "all-in"],
        raises=[],
        target=0.01,
    )
    flags = [
        "--board",
        "Ks Th 7s 4d",
        "--bets",
        "50%, all in",
        "--raises",
        "none",
        "--target",
        "1%",
    ]
    printed = run.json(*SPOT, *flags, "--line", "check, bet 50,call, 2s")
    assert printed == solution.to_dict() | solution.node("check", "bet 50", "call", "2s").to_dict()


def test_a_node_is_printed_by_kinds_of_hand(run, tmp_path):
    out = run.out(*RIVER, "--line", "check, bet 50", "--plot", tmp_path / "node.svg")
    assert "Seat 0 to act after check, bet 50, with 150 in the pot, and 50 to call" in out
    assert "one pair, aces" in out and "exploitable by" in out
    assert "<svg" in (tmp_path / "node.svg").read_text("utf-8")


def test_a_whole_game_is_solved_from_its_file(run, tmp_path):
    (path := tmp_path / "kuhn.toml").write_text('id = "kuhn"\nflow = "d $"\ndeck = "Js Qs Ks"\n')
    stakes = ["--small-bet", 1, "--big-bet", 1, "--ante", 1, "--max-raises", 0]
    value = run.json("solve", path, "--stack", 10, *stakes, "--target", "1e-5")["value"]
    assert value == pytest.approx([-1 / 18, 1 / 18], abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([*RIVER, "JJ"], "two seats, not 3"),
        ([*RIVER, "--line", "check, bet 60"], "may check, bet 50 or bet 100"),
        ([*RIVER, "--bets", "0,5"], "write a half as 0.5"),
        ([*RIVER, "--bets", "1,5"], "two readings"),
        ([*RIVER, "--bets", "33.3, 66.7"], "write 33.3% or 3330%"),
        ([*RIVER, "--bets", ""], "takes some sizes, or none"),
        ([*RIVER, "--target", "0.5"], "write 0.5% or 50%"),
        ([*RIVER, "--max-raises", 1], "no limit has no --max-raises"),
        ([*RIVER, "--ante", 1], "--pot or --ante"),
        ([*RIVER, "--max-memory-gb", "0.00001"], "the limit is 1e-05 GB"),
        ([*RIVER, "--bets", "1/2"], "takes a share of the pot"),
        ([*RIVER, "--target", "low"], "takes a share of the pot"),
        (SPOT, "raise --max-memory-gb"),
        (["solve", "holdem", "AA", "KK", "--pot", 1], "give --stack"),
        (["solve", "holdem", "AA", "KK", "--stack", 9, "--bets", "1"], "add --limit no"),
    ],
)
def test_a_fault_is_named(run, arguments, message):
    assert message in run.error(*arguments)
