"""Hands stored under rules that have changed since, and hands too large to store."""

import json
from pathlib import Path

import pytest

import wildpoker as wp
from play.helpers import act, asked_to, quietly, start
from wildpoker.table import saved_session

SAMPLES = Path(__file__).parents[1] / "samples"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("stacks", [[1, 50, 50], [1, 1, 50], [1, 1, 1]])
def test_with_a_player_all_in_a_hand_that_nobody_opens_goes_on(stacks):
    play = start("deuces-wild", stacks, options={"openers": True})
    assert not quietly(play, asked_to("discard")).over
    assert wp.Play.from_json(play.to_json()).view(0) == play.view(0)
    assert quietly(play).result is not None
    assert (play.carried, wp.replay(play.history()).stacks) == (0, play.stacks)


def test_a_hand_of_format_1_that_nobody_opened_stays_ended():
    played = wp.Play.from_json(sample("play-1-unopened.json"))
    replayed = wp.replay(sample("history-1-unopened.phh"))
    stored_again = [wp.Play.from_json(replayed.to_json()), wp.replay(played.history())]
    for play in (played, replayed, *stored_again):
        assert (play.over, play.carried, play.stacks) == (True, 3, (0, 49, 49))


def test_the_samples_of_format_2_go_on_to_the_draw():
    play = wp.Play.from_json(sample("play-2-unopened.json"))
    assert (asked_to("discard")(play), play.pot) == (True, 3)
    assert wp.replay(sample("history-2-unopened.phh")).stacks == (0, 52, 49)


def test_a_hand_of_format_1_keeps_its_turns():
    """Its ace was taken for the card bought up, so the nine started the round."""
    play = wp.Play.from_json(sample("play-1-bought-up.json"))
    assert (play.hands, play.to_act) == (("(Kc Kh) 2c Ah", "(5d 4h 5s) 9s"), 0)
    assert play.view(0).bets == (0, 4)
    assert play.to_json() == sample("play-4-bought-up.json").strip()
    for again in (wp.Play.from_json(play.to_json()), wp.replay(sample("history-3-bought-up.phh"))):
        assert (again.hands, again.to_act, again.view(0).bets) == (play.hands, 0, (0, 4))


@pytest.mark.parametrize("name", wp.variants())
def test_every_game_is_stored_in_the_newest_format(name):
    play = start(name, freezer=3)
    assert json.loads(play.to_json())["format"] == 4
    assert "\n_format = 3\n" in play.history()


def test_a_hand_too_long_to_read_back_is_not_written(tmp_path):
    table = wp.Table(wp.Stakes(limit="no", small_bet=10**35))
    for name in ("Ann", "Bob"):
        table.join(name, 10**40)
    play = table.start("holdem")
    table.save(path := tmp_path / "table.json")
    good = path.read_bytes()
    for _ in range(40_000):
        play.apply(play.legal_actions()[-1])
    for write in (play.history, play.to_json, lambda: table.save(path)):
        with pytest.raises(wp.HistoryError, match="characters, past the limit of [12],000,000"):
            write()
    assert path.read_bytes() == good


def test_a_session_too_large_to_read_back_is_not_written(tmp_path, monkeypatch):
    table = wp.Table()
    table.save(path := tmp_path / "table.json")
    monkeypatch.setattr(saved_session, "MAX_BYTES", path.stat().st_size)
    table.join("Ann", 5)
    with pytest.raises(wp.HistoryError, match="bytes, past the limit"):
        table.save(path)
    assert wp.Table.load(path).players == ()


def test_errors_carry_their_place(tmp_path):
    def raised(fail):
        with pytest.raises(wp.WildPokerError) as caught:
            fail()
        names = ("file", "line", "row", "hand", "action", "move", "seat")
        return {it: value for it in names if (value := getattr(caught.value, it)) is not None}

    play, holdem = act(start("holdem"), "1 call"), wp.variant("holdem")
    (rules := tmp_path / "rules.toml").write_text('base = "holdem"\npot = "lwo"')
    assert raised(lambda: wp.load_variant(rules)) == {"file": str(rules), "line": 2}
    assert raised(lambda: wp.evaluate_many([[1, 2], [3, 3]])) == {"row": 1}
    deals = [["As Ks", "Qd Qh"], ["As Ks", "Qd"]]
    assert raised(lambda: holdem.showdown_many(deals, "2c 7d 9h Js 3s")) == {"row": 1, "seat": 1}
    assert raised(lambda: play.apply("check", seat=1)) == {"seat": 1}
    saved = play.to_json().replace('[1, "call"]', '[0, "call"]')
    assert raised(lambda: wp.Play.from_json(saved)) == {"move": 1, "seat": 0}
    history = play.history().replace("p2 cc", "p1 cc")
    assert raised(lambda: wp.replay(history)) == {"hand": "1", "action": 3, "seat": 0}
