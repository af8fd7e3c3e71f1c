"""A game whose losers match the pot is dealt until no pot is carried."""

import json

import pytest

import wildpoker as wp
from play.helpers import round_robin
from table.helpers import table_of

GUTS = wp.variant("guts", cap=50)
FIRST_SEAT_WINS = round_robin("Ac Ad", "Ks Qd", "9h 8h")


def hand(table, words):
    play = table.start(table.next_game or GUTS, deck=FIRST_SEAT_WINS)
    for word in words.split():
        play.apply(f"declare {word}")
    return table.finish(play)


def test_the_next_dealer_deals_the_same_game_until_no_pot_is_carried(tmp_path):
    table = table_of()
    assert hand(table, "in in in") == {"Ann": 2, "Bob": -4, "Cy": -4}
    table.save(tmp_path / "table.json")
    table = wp.Table.load(tmp_path / "table.json")
    assert (table.carried, table.next_game, table.dealer) == (6, GUTS, "Ann")
    for other in ("holdem", "guts"):
        with pytest.raises(wp.IllegalActionError, match="guts is dealt again under the same rules"):
            table.start(other)
    table.start(GUTS)
    table.cancel()
    assert hand(table, "out out out") == {"Bob": 0, "Cy": 0, "Ann": 0}
    assert hand(table, "out in out") == {"Cy": 0, "Ann": 6, "Bob": 0}
    assert (table.carried, table.next_game) == (0, None)
    assert table.start("holdem").pot == 3


def test_players_come_and_go_while_a_pot_is_carried():
    table = table_of((100, 4, 100))
    hand(table, "in in in")
    table.leave("Cy")
    with pytest.raises(wp.IllegalActionError, match="two players with chips"):
        table.start(GUTS)
    table.join("Di", 30)
    assert hand(table, "in out") == {"Di": 6, "Ann": 0}
    assert sum(account.owed for account in table.ledger().accounts.values()) == 0


def test_the_players_may_agree_to_share_a_carried_pot():
    table = table_of()
    hand(table, "out out out")
    table.record({}, carried=3)
    assert table.next_game == GUTS
    table.record([1, 1, 1])
    assert table.next_game is None


def test_a_pot_that_stays_in_another_game_binds_nobody():
    table = table_of()
    play = table.start(wp.variant("draw", openers=True))
    for _ in range(3):
        play.apply("check")
    table.finish(play)
    assert (table.carried, table.next_game) == (3, None)


def test_to_risk_a_whole_stack_is_the_one_all_in():
    table = table_of((3, 3, 100), tap_out="once")
    assert hand(table, "in in in") == {"Ann": 1, "Bob": -3, "Cy": -4}
    assert (table.seats, table.carried) == (("Cy", "Ann"), 6)
    play = table.start(GUTS)
    play.apply("declare in")
    assert [*map(str, play.legal_actions())] == ["declare out"]


def test_a_saved_next_game_needs_a_carried_pot(tmp_path):
    table, path = table_of(), tmp_path / "table.json"
    hand(table, "out out out")
    table.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"carried": 0, "raked": 3}))
    with pytest.raises(wp.HistoryError, match="next_game is only for a pot that is carried"):
        wp.Table.load(path)
