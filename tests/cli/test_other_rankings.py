"""Rankings and decks on the command line."""

import pytest

from cli.helpers import read_csv


@pytest.fixture
def order(tmp_path):
    path = tmp_path / "order.toml"
    path.write_text('order = ["flush", "one pair"]\ncards = 2\n')
    return path


def test_hands_are_ranked_by_a_name_or_a_file(run, order):
    assert run.out("eval", "As Ks Ad", "--ranking", order) == "Flush, A-K: As Ks\n"
    counts = run.json("freq", 2, "--ranking", order, "--deck", "short")
    assert counts == {"FLUSH": 144, "ONE_PAIR": 54, "HIGH_CARD": 432}
    rows = read_csv(run.out("batch", "-", "--ranking", "three-card", stdin=b"Ah 2d 3c\n"))
    assert rows[1][1:3] == ["STRAIGHT", "32A"]
    assert "2d is not in the deck" in run.error("eval", "As 2d", "--deck", "short")


def test_a_game_takes_a_ranking_and_a_deck(run, order):
    result = run.json("showdown", "guts", "7s 6s", "Ac Ad", "--set", f"high={order}")
    assert result["shares"] == ["1", "0"]
    game = run.json("games", "holdem", "--set", f"high={order}", "--set", "deck=J Q K")
    assert game["options"]["high"] == {"order": ["flush", "one pair"], "cards": 2}
    assert game["max_players"] == 3
    order.write_text('order = ["flush"]\ncards = 2\n')
    assert "order.toml: the order lacks" in run.error("games", "guts", "--set", f"high={order}")


def test_only_as_many_bots_sit_down_as_the_deck_serves(run):
    arguments = "play", "stud7", "--set", "deck=J Q K A", "--seed", 1
    out = run.out(*arguments, stdin=b"quit\n")
    assert "Ada" in out
    assert "Ben" not in out
    assert "--bots for stud7" in run.error(*arguments, "--bots", 3)
