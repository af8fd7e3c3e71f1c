"""`wp.match`."""

import json
import math
import multiprocessing
import pickle
import statistics
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import wildpoker as wp
from effort import effort
from wildpoker.bots import Bot, Caller, RandomBot


def last_action(view):
    return view.legal_actions[-1]


def test_it_is_the_mean_of_each_deal_played_from_every_seat():
    starts = []

    def watcher(view):
        if not any(event.seat == view.seat and event.round == 0 for event in view.events):
            starts.append((view.seat, view.up))
        return str(Caller().choose(view))

    bots = [last_action, watcher, Caller()]
    result = wp.match("hole-card-stud5", bots, hands=3, seed=7, stacks=[30, 20, 10])
    won = [0, 0, 0]
    for turn in range(3):
        play = wp.Play(wp.variant("hole-card-stud5"), [30, 20, 10], seed=7)
        while not play.over:
            bot, view = bots[(play.to_act - turn) % 3], play.view(play.to_act)
            play.apply(getattr(bot, "choose", bot)(view))
        won = [won[bot] + play.payoffs[(bot + turn) % 3] for bot in range(3)]
    assert result.mean == pytest.approx([chips / 3 / 4 for chips in won])
    assert any(won)
    assert [seat for seat, _ in starts[:3]] == [1, 2, 0]
    assert len({up for _, up in starts}) == 1
    assert result.stderr == (math.inf,) * 3
    assert result.to_dict()["stderr"] == [None] * 3


@pytest.mark.parametrize("game", ["baseball", "jacks or better", "black-mariah", "holdem"])
def test_luck_cancels_between_equal_bots(game):
    result = wp.match(game, [Caller()] * 3, hands=90, seed=1)
    assert result.mean == result.stderr == (0, 0, 0)


def test_standard_errors_are_honest():
    runs = [wp.match("stud5", [RandomBot(), Caller()], hands=60, seed=seed) for seed in range(150)]
    spread = statistics.stdev(run.mean[0] for run in runs)
    claimed = math.sqrt(statistics.mean(run.stderr[0] ** 2 for run in runs))
    assert claimed == pytest.approx(spread, rel=0.15)


def test_the_rake_is_lost_by_all():
    stakes = wp.Stakes(ante=2, big_bet=8, rake=wp.Rake(flat=2))
    assert wp.match("draw", [Caller()] * 2, 20, stakes=stakes).mean == (-1 / 8, -1 / 8)


def answer(**arguments):
    twice, game = RandomBot(), effort("holdem", "deuces-wild")
    return wp.match(game, [Bot(1), twice, twice], hands=210, seed=3, **arguments)


@pytest.fixture(scope="module")
def expected():
    return answer()


def test_a_seed_gives_one_answer_on_any_executor(expected):
    assert answer() == expected
    with ThreadPoolExecutor(3) as threads:
        assert answer(executor=threads) == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert answer(executor=processes) == expected
        with pytest.raises(TypeError, match="bot 1, <lambda>, cannot be sent"):
            wp.match("draw", [Caller(), lambda view: "check"], executor=processes)
        with pytest.raises(wp.BotError, match="bot 1, len, .* raised TypeError") as fault:
            wp.match("draw", [Caller(), len], executor=processes)
        assert wp.Play.from_json(fault.value.saved).to_act == fault.value.seat


def test_a_subclass_of_a_built_in_bot_keeps_what_it_learns_on_threads():
    class Counting(RandomBot):
        def __init__(self):
            self.lock, self.turns = threading.Lock(), 0

        def choose(self, view):
            with self.lock:
                self.turns += 1
            return super().choose(view)

    with ThreadPoolExecutor(2) as threads:
        wp.match("draw", [bot := Counting(), Caller()], 20, executor=threads)
    assert bot.turns >= 20


def test_dask_gives_the_same_answer_and_takes_a_lambda(dask_client, expected):
    assert answer(executor=dask_client) == expected
    with pytest.raises(wp.BotError, match="illegal move 'call'") as fault:
        wp.match("draw", [Caller(), lambda view: "call"], executor=dask_client)
    assert wp.Play.from_json(fault.value.saved).to_act == 1


def test_the_same_bots_give_the_same_answer_again_and_a_match_tells_its_seed():
    bots = [RandomBot(1), RandomBot(2)]
    first = wp.match("holdem", bots, 100)
    assert wp.match("holdem", bots, 100, seed=first.seed) == first
    assert wp.match("holdem", bots, 100).seed != first.seed


def test_progress_counts_hands_which_are_whole_rotations():
    calls = []
    result = wp.match("draw", [Caller()] * 3, 400, progress=lambda *call: calls.append(call))
    assert (result.n_hands, result.n_deals) == (402, 134)
    assert (calls[0], calls[-1], calls) == ((0, 402), (402, 402), sorted(set(calls)))
    assert len(calls) > 10


class Flaky:
    name = "flaky\x1b"

    def __init__(self, fault):
        self.fault = fault

    def choose(self, view):
        self.view = view
        return self.fault() if len(view.board) == 4 else Caller().choose(view)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda: "raise 99", "made the illegal move 'raise 99'.* may check or bet 4"),
        (lambda: "chekc", "did you mean 'check'"),
        (lambda: None, "gave None, which is not an Action"),
    ],
)
def test_a_bots_fault_names_it_and_carries_the_hand(fault, words):
    bot = Flaky(fault)
    with pytest.raises(
        wp.BotError, match=rf"bot 1, flaky\\x1b, in seat 1 of hand 1, .*{words}"
    ) as it:
        wp.match("holdem", [Caller(), bot], seed=1)
    error = pickle.loads(pickle.dumps(it.value))
    assert (error.bot, error.seat) == (1, 1)
    assert wp.Play.from_json(error.saved).view(1) == bot.view
    assert isinstance(it.value.__cause__, ZeroDivisionError) == ("Zero" in words)


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"bots": [Caller()]}, wp.DealError, "too few players"),
        ({"bots": [Caller()] * 11}, wp.DealError, "too many players"),
        ({"bots": Caller()}, TypeError, "a list with a bot for each seat"),
        ({"bots": [Caller(), Caller]}, TypeError, r"bot 1 is a class: .* Caller\(\)"),
        ({"bots": [Caller(), "call"]}, TypeError, "bot 1 must be an object with choose"),
        ({"hands": 0}, wp.WildPokerError, "hands must be from 1"),
        ({"hands": 1e4}, TypeError, "hands must be a whole number"),
        ({"stacks": [9, 9, 9]}, wp.RulesError, "3 amounts for 2 seats"),
        ({"stacks": 0}, wp.RulesError, "at least 1"),
        ({"game": 3}, TypeError, "game must be a Variant"),
        ({"executor": 2}, TypeError, "executor must be"),
    ],
)
def test_bad_arguments(changes, error, cause):
    with pytest.raises(error, match=cause):
        wp.match(**{"game": "holdem", "bots": [Caller(), Caller()]} | changes)


def test_the_result_as_a_table():
    bot = Flaky(lambda: "call")
    bot.name, bot.choose = "<b>mine", last_action
    result = wp.match("nlhe", [bot, RandomBot(1)], 100, seed=1)
    heading, conditions, _, first, second = str(result).splitlines()
    assert heading == "Texas Hold'em: 100 hands from 50 deals"
    assert conditions == "No limit, a big bet of 4, stacks of 200"
    assert first.split() == ["0", "<b>mine", f"{result.mean[0]:+.3f}", f"{result.stderr[0]:.3f}"]
    assert "RandomBot(1)" in second
    assert "&lt;b&gt;mine" in result._repr_html_()
    assert json.loads(json.dumps(result.to_dict()))["mean"] == list(result.mean)
    for library in ("pandas", "polars"):
        frame = result.to_frame(library)
        assert list(frame.columns) == ["bot", "name", "mean", "stderr"]
        assert tuple(frame["stderr"]) == result.stderr
