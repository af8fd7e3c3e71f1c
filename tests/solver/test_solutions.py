"""Reading a solution: its nodes, its file and its bot."""

import io
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest

import wildpoker as wp
from solver.support import KUHN, LEDUC, LEDUC_STAKES, solve
from wildpoker.display import charts

SAMPLE = Path(__file__).parents[1] / "samples" / "solution-1.npz"
TURN = ("check", "bet 50", "call")


@pytest.fixture(scope="module")
def turn():
    return solve("wild-twist", ranges=["QQ+, WA", "99+, A5s"], board="Ks Ts 7h 4h", stack=200)


@pytest.fixture(scope="module")
def leduc():
    return LEDUC.solve(stakes=LEDUC_STAKES, stack=100)


def test_a_line_is_read_as_people_write_it(turn):
    node = turn.node(*TURN, "Xc", "check")
    assert (node.seat, node.pot, node.to_call) == (1, 200, 0)
    assert node.line == (*TURN, "Xc", "check")
    other = turn.node("Knock", wp.Action("bet", 50), " see ", wp.Card("Xc"), "CHECK")
    assert np.array_equal(other.strategy, node.strategy)
    assert turn.node(node.line).line == turn.node("check, bet 50; call,Xc, check").line == node.line
    assert turn.node("bet 50", "raise").line[-1] == "raise 200"
    assert turn.node(*TURN, "A♥", "shove").line[-2:] == ("Ah", "bet 150")


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        (["bet 60"], wp.IllegalActionError, "seat 0 may check, bet 50 or bet 100"),
        (["dance"], wp.IllegalActionError, "'dance' is not in the tree"),
        (["2c"], wp.DealError, "the betting round is not over"),
        ([*TURN], wp.WildPokerError, "needs one board card next"),
        ([*TURN, "check"], wp.WildPokerError, "needs one board card next"),
        ([*TURN, "Ks"], wp.DealError, "Ks cannot come"),
        (["bet 50", "fold"], wp.WildPokerError, "the betting is over"),
        (["bet 50", "all-in", "call"], wp.WildPokerError, "the betting is over"),
        (["bet"], wp.IllegalActionError, "the limit is 'no'"),
        ([None], TypeError, "card"),
    ],
)
def test_a_line_off_the_tree_is_refused(turn, line, error, message):
    with pytest.raises(error, match=message):
        turn.node(*line)


def test_a_node_that_is_never_reached_has_no_weight():
    node = solve(lock={(): {"check": 1}}).node("bet 50")
    assert not node.weights.any() and not node.values.any()
    assert node.frequency == 0 and "is never played" in str(node)
    assert "almost never played" in str(solve(ranges=["QQ+", "22+"], stack=400).node("bet 50"))


def test_a_large_kind_is_divided_where_its_hands_differ():
    frame = solve(ranges=["*", "*"], board="Ks Kh 7s 7d 2c", target=1).node().to_frame()
    kinds = frame.set_index("hand").kind[["Qc Qd", "Ac 3d", "Jc Td", "4c 3d", "Kc 3d"]]
    assert kinds.tolist() == [
        "two pair, K-K-Q-Q",
        "two pair, K-K-7-7-A",
        "two pair, K-K-7-7-J",
        "two pair, K-K-7-7-4",
        "full house, kings",
    ]


def test_each_board_is_shown_by_itself():
    boards = "Ks Th 7s 4d 2s / 2c 3c 4c 9d Jd"
    node = solve("double-board-omaha", ranges=["AAQQ", "9988"], board=boards, dead="5c").node()
    assert "First board: Ks Th 7s 4d 2s\nSecond board: 2c 3c 4c 9d Jd\nDead: 5c" in str(node)


def test_kinds_of_hand_add_up_to_the_node(turn):
    node = turn.node("bet 50")
    frame, kinds = node.to_frame(), json.loads(json.dumps(node.to_dict()))["kinds"]
    assert list(frame)[:6] == ["hand", "kind", "weight", "fold", "call", "raise 200"]
    assert frame["value of call"].tolist() == node.values[:, 1].tolist()
    assert frame.set_index("hand").kind[["Td Th", "Ah As", "As 5s"]].tolist() == [
        "three of a kind, tens",
        "one pair, aces",
        "high card",
    ]
    for kind in kinds:
        rows = frame[frame.kind == kind["name"]]
        assert kind["weight"] == pytest.approx(rows.weight.sum())
        assert kind["strategy"][1] == pytest.approx(np.average(rows.call, weights=rows.weight))
        assert kind["name"] in str(node) and kind["name"] in node._repr_html_()
    assert node.to_frame("polars").shape == frame.shape


def test_a_kind_counts_the_wild_cards_held_and_names_each_half():
    hands = ["(3c 9h As) Kh 7d 2c Js", "(8s 8h 6d) 8d 8c Jh 5s"]
    solution = wp.variant("baseball", pot="split", qualifier=8).solve(hands, pot=40, stack=200)
    kinds = [solution.node(*line).to_frame().kind[0] for line in ([], ["check"])]
    assert kinds == [
        "four of a kind; no low",
        "straight; low; 2 wild",
    ]


def test_the_grid_has_each_action_as_wide_as_its_chance(turn):
    node = turn.node()
    ax = node.plot(charts.blank_figure()[1])
    names = [text.get_text() for text in ax.texts]
    assert names[:3] == ["AA", "AKs", "AQs"] and names[169:171] == ["XA", "XK"]
    assert [it.get_text() for it in ax.get_legend().get_texts()] == ["check", "bet 50", "bet 100"]
    frame = node.to_frame()
    for name, start in ("QQ", "Q"), ("XA", "X"):
        rows = frame[frame.hand.str.startswith(start)]
        drawn = [bars[names.index(name)].get_width() for bars in ax.containers[1:4]]
        chances = np.average(node.strategy[rows.index], axis=0, weights=rows.weight)
        assert drawn == pytest.approx(chances)


def test_other_hands_are_drawn_by_kind(leduc):
    ax = leduc.node().plot(charts.blank_figure()[1])
    assert ax.get_yticklabels()[0].get_text() == "high card, king high (33.3%)"
    assert ax.containers[1][0].get_width() == pytest.approx(
        100 * leduc.node().strategy[0, 1], abs=1
    )


def contents(solution, *line):
    return solution.to_dict(), solution.node().to_dict(), solution.node(*line).to_dict()


def test_a_saved_solution_is_the_same(turn, tmp_path):
    turn.save(path := tmp_path / "spot")
    for copy in wp.Solution.load(path), pickle.loads(pickle.dumps(turn)):
        assert contents(copy, *TURN, "9d") == contents(turn, *TURN, "9d")
    node = turn.node(*TURN, "Xh")
    assert pickle.loads(pickle.dumps(node)).to_dict() == node.to_dict()


@pytest.mark.parametrize(
    ("game", "arguments", "line"),
    [
        ("baseball", {"ranges": ["(AA) Kh 7d 2c Js (Qs)", "(K9) 8d 8c Jh 5s"], "board": None}, []),
        ("anaconda", {"ranges": ["(A, 9) Ah Kd 7c 2c", "(??) 8d 8c Jh 5s"], "board": None}, []),
        (
            "double-board-omaha",
            {"ranges": ["AAQQ", "9988"], "board": "Ks Th 7s 4d 2s / 2c 3c 4c 5c 6c"},
            [],
        ),
        (
            "holdem",
            {"board": "Ks Ts 7s 2s", "stack": 50, "lock": {("check", "check", "Ah"): {"check": 1}}},
            ["check", "check", "Ad"],
        ),
    ],
)
def test_every_kind_of_spot_can_be_saved(game, arguments, line, tmp_path):
    solution = solve(game, **arguments, target=0.01)
    solution.save(tmp_path / "spot")
    assert contents(wp.Solution.load(tmp_path / "spot"), *line) == contents(solution, *line)


def test_format_1_opens_whole():
    solution = wp.Solution.load(SAMPLE)
    stored = json.loads(SAMPLE.with_suffix(".json").read_text("utf-8"))
    assert solution.to_dict() == stored["solution"]
    for expected in stored["nodes"]:
        node = solution.node(*expected["line"]).to_dict()
        assert (node["actions"], node["hands"]) == (expected["actions"], expected["hands"])
        for name in ("weights", "strategy", "values"):
            assert np.array(node[name]) == pytest.approx(np.array(expected[name]), abs=1e-4)


def changed(path, name, change):
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(path, "w") as new:
        for member in old.namelist():
            data = old.read(member)
            if member == name == "solution.json":
                data = json.dumps(json.loads(data) | change)
            elif member == name:
                np.save(file := io.BytesIO(), change(np.load(io.BytesIO(data))))
                data = file.getvalue()
            new.writestr(member, data)
    return path


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("solution.json", {"format": 2}, "from a newer version"),
        ("solution.json", {"stack": 1000}, "does not fit its spot"),
        ("solution.json", {"bets": [0]}, "in bets must be"),
        ("solution.json", {"seats": ["Ks Ks", ""]}, "Ks"),
        ("strategy.npy", lambda it: -it, "does not fit its spot"),
        ("strategy.npy", lambda it: it.astype(object), "not a saved solution.*pickle"),
        ("weights_0.npy", lambda it: it * np.nan, "range"),
        ("hands_1.npy", lambda it: it * 0, "range"),
        ("hands_1.npy", lambda it: it[:, 0], "not an array of the right kind"),
    ],
)
def test_a_changed_file_is_refused(name, change, message, tmp_path):
    with pytest.raises(wp.HistoryError, match=message):
        wp.Solution.load(changed(tmp_path / "spot", name, change))


def test_a_file_that_is_no_solution_is_refused(tmp_path):
    (tmp_path / "cut").write_bytes(SAMPLE.read_bytes()[:-100])
    for path, message in (
        (tmp_path / "cut", "not a saved solution"),
        (tmp_path / "no", "cannot read"),
    ):
        with pytest.raises(wp.HistoryError, match=message):
            wp.Solution.load(path)
    with pytest.raises(wp.HistoryError, match="raise max_memory_gb"):
        wp.Solution.load(SAMPLE, max_memory_gb=1e-6)


def test_the_bot_takes_each_action_as_often_as_the_solution(leduc):
    play = wp.Play(LEDUC, [100, 100], stakes=LEDUC_STAKES, deck="Js Qh Kh")
    for action in ("check", "check", "check"):
        play.apply(action)
    bot, node = leduc.bot(seed=1), leduc.node("check", "check", "Kh", "check").to_frame()
    chosen = [bot.choose(play.view(1)).kind for _ in range(2000)]
    assert chosen.count("bet") / 2000 == pytest.approx(
        node.set_index("hand")["bet 4"]["Qh"], abs=0.03
    )
    play = wp.Play(LEDUC, [100, 100], stakes=LEDUC_STAKES, deck="Ks Qh")
    chosen = [bot.choose(play.view(0)).kind for _ in range(2000)]
    expected = leduc.node().to_frame().set_index("hand")["bet 2"]["Ks"]
    assert 0.1 < expected < 0.9
    assert chosen.count("bet") / 2000 == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("stacks", [7, 12, 500])
@pytest.mark.parametrize("stakes", [LEDUC_STAKES, wp.Stakes(limit="no", blinds=[1, 2])])
def test_the_bot_beats_a_random_player_with_any_stack_and_jokers(stakes, stacks):
    game = LEDUC.with_options(jokers=2)
    bot = pickle.loads(pickle.dumps(game.solve(stakes=stakes, stack=12, target=0.01).bot()))
    result = wp.match(game, [bot, wp.bots.RandomBot()], 1000, seed=1, stakes=stakes, stacks=stacks)
    assert result.mean[0] > 0


def test_the_bot_plays_only_what_was_solved(leduc, turn):
    with pytest.raises(wp.RulesError, match="a whole game"):
        turn.bot()
    with pytest.raises(wp.RulesError, match="a whole game"):
        KUHN.solve(["random", "J, K"], stack=10).bot()
    assert repr(KUHN.solve(["random", "*"], stack=10).bot()) == "SolutionBot()"
    for game, stakes in (KUHN, LEDUC_STAKES), (LEDUC, None):
        with pytest.raises(wp.BotError, match="same game and stakes"):
            wp.match(game, [leduc.bot(), wp.bots.Caller()], 2, stakes=stakes)
