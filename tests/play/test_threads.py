"""Threads that share a hand or a table."""

import contextlib
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import wildpoker as wp

THREADS = 4


@pytest.fixture(autouse=True)
def frequent_switches():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def together(work):
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(work, map(random.Random, range(THREADS))))


def make_a_move(play, chance):
    if actions := [action for action in play.legal_actions() if action.kind != "fold"]:
        with contextlib.suppress(wp.IllegalActionError):
            play.apply(chance.choice(actions))


@pytest.mark.parametrize("seed", range(20))
def test_each_call_on_a_play_is_atomic(seed):
    play = wp.Play(wp.variant("baseball"), [500] * 5, seed=seed)

    def work(chance):
        while not play.over:
            make_a_move(play, chance)
            view = play.view(None)
            assert sum(view.stacks) + view.pot == 2500

    together(work)
    assert wp.Play.from_json(play.to_json()).view(0) == play.view(0)


def test_each_call_on_a_table_is_atomic(tmp_path):
    table = wp.Table(seed=1)
    for name in ("Ann", "Bob", "Cy"):
        table.join(name, 10_000)

    def work(chance):
        path = tmp_path / f"{chance.random()}.json"
        while table.hands_played < 30:
            with contextlib.suppress(wp.IllegalActionError):
                make_a_move(play := table.play or table.start("stud5"), chance)
                table.finish(play)
            if chance.random() < 0.05:
                table.save(path)
                assert sum(wp.Table.load(path).stacks.values()) == 30_000

    together(work)
    assert sum(table.stacks.values()) == 30_000
