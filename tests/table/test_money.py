"""Buying, lending, tapping out, the kitty and the ledger."""

import json
from decimal import Decimal
from random import Random

import pytest

import wildpoker as wp
from play.chance import random_action
from play.helpers import act, legal, quietly, round_robin
from table.helpers import Time, owed, table_of

NO_LIMIT = wp.Stakes(limit="no", blinds=(1, 2))
BOARD = "3d 8h 9s Jc 4h"
CY_WINS = round_robin("Kc Kd", "7c 2d", "Ac Ad") + BOARD
CY_LOSES = round_robin("Ac Ad", "7c 2d", "Kc Kd") + BOARD


def test_the_ledger_says_who_pays_whom():
    table = table_of(chip_value=0.25)
    table.record({"Ann": 58, "Bob": -100, "Cy": 40}, rake=2)
    table.lend("Ann", "Bob", 30)
    table.buy("Bob", 50)
    assert table.leave("Cy") == 140
    assert str(table.ledger()) == (
        "         bought  holds  lent\n"
        "Ann         100    128    30  is owed 58\n"
        "Bob         150     80   -30    owes 100\n"
        "Cy          100    140     0  is owed 40\n"
        "(kitty)                        is owed 2\n"
        "Bob pays Ann 58 (14.50 in cash)\n"
        "Bob pays Cy 40 (10.00 in cash)\n"
        "Bob pays the kitty 2 (0.50 in cash)"
    )
    assert table.ledger().cash(58) == Decimal("14.5")
    data = json.loads(json.dumps(table.ledger().to_dict()))
    assert data["payments"][0] == {"payer": "Bob", "payee": "Ann", "chips": 58}


def test_one_who_comes_back_has_the_chips_they_left_with():
    table = table_of(tap_out="freeze-out")
    table.record([10, -10, 0])
    table.leave("Ann")
    with pytest.raises(wp.IllegalActionError, match="not at the table any more"):
        table.buy("Ann", 5)
    table.join("Ann")
    assert table.stacks["Ann"] == 110


def test_chip_colours():
    assert table_of((93, 1)).colours("Ann") == {"yellow": 3, "blue": 1, "red": 1, "white": 3}


def test_a_pot_that_nobody_opens_is_carried_to_the_next_hand():
    table = table_of()
    table.finish(quietly(table.start(wp.variant("draw", openers=True))))
    assert (table.carried, table.ledger().carried, sum(owed(table).values())) == (3, 3, -3)
    with pytest.raises(wp.IllegalActionError, match="sum to the 3 carried from the last hand"):
        table.record([1, -1, 0])
    play = table.start("draw")
    assert play.pot == 6
    assert sum(table.finish(quietly(play)).values()) == 3
    assert table.carried == 0


def test_the_rake_goes_to_the_kitty():
    table = table_of((100, 100), wp.Stakes(ante=5, rake=wp.Rake(share=0.2)))
    table.finish(quietly(table.start("draw")))
    assert (table.kitty, sum(owed(table).values())) == (2, -2)


def test_the_hourly_charge_is_for_the_time_in_a_seat_up_to_the_end():
    time = Time(0)
    table = table_of(hourly=6, time_source=time, ends_at=3 * 3600)
    time.now = 1800
    table.leave("Bob")
    time.now = 3600
    table.join("Di", 10)
    assert (owed(table), table.kitty) == ({"Ann": -6, "Bob": -3, "Cy": -6, "Di": 0}, 15)
    time.now = 10 * 3600
    assert owed(table) == {"Ann": -18, "Bob": -3, "Cy": -18, "Di": -12}
    assert table.stacks["Ann"] == 100


def test_a_table_does_not_both_rake_and_charge():
    raked = wp.Stakes(rake=wp.Rake(flat=1))
    with pytest.raises(wp.RulesError, match="not both"):
        wp.Table(raked, hourly=5)
    with pytest.raises(wp.RulesError, match="not both"):
        table_of(hourly=5).start("draw", stakes=raked)


def all_in_by_cy(tap_out, deck):
    table = table_of((100, 100, 2), NO_LIMIT, tap_out=tap_out)
    table.finish(quietly(act(table.start("holdem", deck=deck), "2 call")))
    return table


def test_at_table_stakes_a_player_buys_in_again():
    table = all_in_by_cy("table-stakes", CY_LOSES)
    table.buy("Cy", 50)
    assert (table.stacks["Cy"], owed(table)["Cy"]) == (50, -2)


def test_a_freeze_out_allows_no_second_buy_by_any_way():
    table = all_in_by_cy("freeze-out", CY_LOSES)
    with pytest.raises(wp.IllegalActionError, match="freeze-out"):
        table.buy("Cy", 50)
    table.leave("Cy")
    with pytest.raises(wp.IllegalActionError, match="freeze-out"):
        table.join("Cy", 50)
    assert table.players == ("Ann", "Bob")


def test_under_once_a_player_who_loses_all_in_leaves_for_good():
    table = all_in_by_cy("once", CY_LOSES)
    assert table.players == ("Ann", "Bob")
    with pytest.raises(wp.IllegalActionError, match="cannot come back"):
        table.join("Cy", 50)


def test_under_once_a_player_who_won_all_in_must_fold_to_a_bet_they_cannot_cover():
    table = all_in_by_cy("once", CY_WINS)
    assert (table.stacks["Cy"], table.seats) == (6, ("Bob", "Cy", "Ann"))
    play = act(table.start("holdem"), "2 raise 7, 0 fold")
    assert legal(play) == "1: fold"
    assert legal(wp.replay(play.history())) == "1: fold"


def test_under_once_a_raise_keeps_a_big_bet_behind():
    play = table_of((100, 100, 20), NO_LIMIT, tap_out="once").start("holdem")
    assert legal(play) == "2: fold, call, raise 4-16"


def test_under_once_a_recorded_hand_counts_too():
    table = table_of(tap_out="once")
    table.record({"Ann": -100, "Bob": 100}, all_in=["Bob"])
    table.buy("Cy", 500)
    assert table.seats == ("Cy", "Bob")
    play = act(table.start("holdem", stakes=NO_LIMIT), "1 call, 0 raise 300")
    assert legal(play) == "1: fold"


@pytest.mark.parametrize(
    ("payoffs", "error", "cause"),
    [
        ({"Ann": 5}, wp.IllegalActionError, "must sum to 0, not 5"),
        ({"Ann": 101, "Bob": -101}, wp.IllegalActionError, "'Bob' cannot lose 101, holding 100"),
        ({"Anne": 1, "Bob": -1}, wp.IllegalActionError, "did you mean 'Ann'"),
        ({"Ann": 1, "Ann ": -1}, wp.IllegalActionError, "twice"),
        ({"Di": 1, "Bob": -1}, wp.IllegalActionError, "'Di' is not dealt in"),
        ([1, -1], wp.IllegalActionError, "3 amounts, for 'Ann', 'Bob' and 'Cy'"),
        ([0.5, -0.5, 0], TypeError, "payoff of 'Ann' must be a whole number"),
        ("1 -1 0", TypeError, "payoffs must be a mapping"),
        (None, TypeError, "payoffs must be a mapping"),
    ],
)
def test_a_bad_record_changes_nothing(payoffs, error, cause):
    table = table_of()
    table.join("Di")
    before = table.ledger(), table.dealer, table.hands_played
    with pytest.raises(error, match=cause):
        table.record(payoffs)
    assert (table.ledger(), table.dealer, table.hands_played) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: table.buy("Ann", 0), "at least 1"),
        (lambda table: table.buy("Ann", 10**40), "10..40"),
        (lambda table: table.join("Di", -1), "at least 0"),
        (lambda table: table.lend("Ann", "Bob", 101), "only 100 chips"),
        (lambda table: table.lend("Ann", "Ann", 1), "both lender and borrower"),
    ],
)
def test_a_bad_amount_changes_nothing(change, cause):
    table = table_of()
    with pytest.raises(wp.WildPokerError, match=cause):
        change(table)
    assert table.ledger() == table_of().ledger()


@pytest.mark.parametrize(
    ("setting", "error", "cause"),
    [
        ({"tap_out": "freez-out"}, wp.RulesError, "did you mean 'freeze-out'"),
        ({"stakes": "no"}, TypeError, "a Stakes"),
        ({"chip_value": "a dime"}, wp.RulesError, "such as 0.25"),
        ({"chip_value": 0}, wp.RulesError, "above 0"),
        ({"clock": 0}, wp.RulesError, "more than 0"),
        ({"clock": float("nan")}, wp.RulesError, "number of seconds"),
        ({"ends_at": "midnight"}, TypeError, "ends_at"),
        ({"dealer_antes": "no"}, TypeError, "True or False"),
        ({"time_source": 5}, TypeError, "a function"),
    ],
)
def test_a_bad_setting_is_named(setting, error, cause):
    with pytest.raises(error, match=cause):
        wp.Table(**setting)


def check_ledger(table):
    ledger = table.ledger()
    left = {name: account.owed for name, account in ledger.accounts.items()}
    left[None] = ledger.kitty + ledger.carried
    assert sum(left.values()) == 0
    assert len(ledger.payments) < max(sum(map(bool, left.values())), 1)
    for payer, payee, chips in ledger.payments:
        assert 0 < chips <= min(-left[payer], left[payee])
        left[payer] += chips
        left[payee] -= chips
    assert not any(left.values())


@pytest.mark.parametrize("tap_out", ["table-stakes", "freeze-out", "once"])
@pytest.mark.parametrize("charge", ["rake", "hourly"])
def test_the_ledger_balances_through_a_long_session_that_is_saved_as_it_goes(
    tap_out, charge, tmp_path
):
    random, time, path = Random(tap_out + charge), Time(), tmp_path / "table.json"
    rake = wp.Rake(share=0.05) if charge == "rake" else None
    stakes = wp.Stakes(odd_chip="carry", rake=rake, royalties={wp.Category.FOUR_OF_A_KIND: 4})
    house = {"hourly": 0 if rake else 7, "dealer_antes": not rake, "tap_out": tap_out}
    table = wp.Table(stakes, seed=3, time_source=time, **house)
    for number in range(120):
        for name, chips in table.stacks.items():
            if not chips:
                table.leave(name)
        while len(table.players) < 5:
            table.join(f"Player {len(table.ledger().accounts)}", random.randint(2, 60))
        richest = max(table.players, key=table.stacks.get)
        table.lend(richest, next(name for name in table.players if name != richest), 1)
        play = table.start(table.next_game or random.choice(wp.variants()))
        if number % 10 == 0:
            table.save(path)
            ledger, table = table.ledger(), wp.Table.load(path, time_source=time)
            assert (table.ledger(), table.play.to_json()) == (ledger, play.to_json())
            play = table.play
        while not play.over:
            play.apply(random_action(random, play))
        time.now += 200
        table.finish(play)
        check_ledger(table)
    assert table.kitty > 0
    assert len(table.ledger().accounts) > 6
