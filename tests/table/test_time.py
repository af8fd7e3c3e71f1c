"""The clock, and the end of a session."""

from datetime import UTC, datetime, timedelta

import pytest

import wildpoker as wp
from play.helpers import quietly
from table.helpers import Time, table_of


@pytest.fixture
def time():
    return Time()


def test_a_hand_is_dead_five_minutes_after_time_is_called(time):
    table = table_of(time_source=time)
    play = table.start("draw")
    time.now += 10_000
    assert (table.time_left, table.check_clock()) == (None, None)
    table.call_clock()
    time.now += 299
    table.call_clock()
    assert (table.time_left, table.check_clock()) == (1, None)
    time.now += 1
    with pytest.raises(wp.IllegalActionError, match="time has run out"):
        play.apply("check")
    assert (table.check_clock(), play.folded, table.time_left) == ("Ann", (0,), None)
    play.apply("check", seat=1)


def test_acting_stops_the_clock_even_if_the_same_seat_is_next(time):
    table = table_of((100, 100), time_source=time, clock=timedelta(seconds=30))
    play = table.start("holdem")
    play.apply("call")
    table.call_clock()
    assert (play.to_act, table.time_left) == (0, 30)
    play.apply("check")
    time.now += 60
    assert (play.to_act, table.time_left, table.check_clock()) == (0, None, None)


def test_another_players_forfeit_does_not_stop_the_clock(time):
    table = table_of(time_source=time)
    play = table.start("draw")
    table.call_clock()
    play.forfeit(2)
    time.now += 300
    assert table.check_clock() == "Ann"
    assert table.finish(play) == {"Ann": -1, "Bob": 2, "Cy": -1}


def test_time_is_called_only_on_a_player_to_act():
    table = table_of()
    with pytest.raises(wp.IllegalActionError, match="no hand"):
        table.call_clock()
    quietly(table.start("draw"))
    with pytest.raises(wp.IllegalActionError, match="hand is over"):
        table.call_clock()


def test_no_hand_starts_after_the_end_time_but_one_begun_is_finished():
    end = datetime(2030, 1, 1, tzinfo=UTC)
    time = Time(end.timestamp() - 1)
    table = table_of(time_source=time, ends_at=end)
    play = table.start("draw")
    assert not table.over
    time.now += 1
    table.finish(quietly(play))
    assert table.over
    with pytest.raises(wp.IllegalActionError, match="end time"):
        table.start("draw")


def test_time_stops_while_a_table_is_put_away(time, tmp_path):
    table = table_of(time_source=time, hourly=10)
    table.start("draw")
    time.now += 3500
    table.call_clock()
    time.now += 100
    table.save(tmp_path / "table.json")
    time.now += 86_400
    loaded = wp.Table.load(tmp_path / "table.json", time_source=time)
    assert (loaded.time_left, loaded.kitty) == (200, 30)
