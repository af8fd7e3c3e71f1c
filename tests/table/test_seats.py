"""The draw for seats, the moving deal, and who is dealt in."""

import copy
from collections import Counter

import pytest

import wildpoker as wp
from play.helpers import quietly
from table.helpers import NAMES, fold_round, table_of
from wildpoker.table.seating import draw_for_high


def joined(seed, names=NAMES):
    table = wp.Table(seed=seed)
    for name in names:
        table.join(name, 100)
    return table


def test_ties_are_dealt_again_among_those_who_tie():
    cards = iter(map(int, wp.parse_cards("Kc 2c Kd 2d As 5c 3c 5d Ah 9c Tc")))
    drawn = draw_for_high("ABCDE", cards)
    assert [(name, " ".join(map(str, held))) for name, held in drawn.items()] == [
        ("E", "As"),
        ("C", "Kd 5d Tc"),
        ("A", "Kc 5c 9c"),
        ("D", "2d Ah"),
        ("B", "2c 3c"),
    ]


def test_the_highest_deals_first_and_chooses_first():
    table, asked = joined(4), []

    def last_free(name, free):
        asked.append(name)
        return free[-1]

    order = list(table.draw_seats(last_free))
    assert (asked, table.dealer, table.players) == (order, order[0], tuple(reversed(order)))
    assert table.seats[-1] == table.dealer


def test_everyone_is_as_likely_to_deal_first():
    first = Counter(next(iter(joined(seed).draw_seats())) for seed in range(900))
    assert all(250 < first[name] < 350 for name in NAMES)


def test_the_first_start_draws_seats_unless_it_is_refused():
    table = joined(2, "ABCDEFGH")
    with pytest.raises(wp.DealError, match="seats 2 to 7, not 8"):
        table.start("baseball")
    assert (table.dealer, table.players) == (None, tuple("ABCDEFGH"))
    table.start("baseball", sitting_out="C")
    assert table.players == tuple(joined(2, "ABCDEFGH").draw_seats())
    assert sorted(table.seats) == list("ABDEFGH")


def test_a_seat_that_is_not_free_is_refused():
    table = joined(1)
    with pytest.raises(wp.IllegalActionError, match="free seats are .1, 2."):
        table.draw_seats(lambda name, free: 0)
    assert (table.dealer, table.players) == (None, NAMES)


def test_the_deal_moves_one_seat_left_and_the_dealer_names_any_game():
    table, seen = table_of(), []
    for game in ("Follow the Queen", wp.variant("holdem", wild="2"), "cow-pie-joker", "draw"):
        play = table.start(game)
        seen.append((table.dealer, table.seats))
        assert table.play is play
        assert table.finish(quietly(play)) == dict(zip(seen[-1][1], play.payoffs, strict=True))
    assert [dealer for dealer, _ in seen] == ["Cy", "Ann", "Bob", "Cy"]
    assert seen[1][1] == ("Bob", "Cy", "Ann")


def test_a_redraw_leaves_the_deal_where_it_is():
    table = table_of()
    orders = set()
    for _ in range(12):
        table.draw_seats()
        orders.add(table.players)
        assert table.dealer == "Cy"
    assert len(orders) > 3


def test_the_deal_passes_one_who_has_left_or_has_no_chips():
    table = table_of()
    table.record({"Ann": -100, "Bob": 100})
    assert (table.dealer, table.seats) == ("Bob", ("Cy", "Bob"))
    table.buy("Ann", 5)
    assert table.dealer == "Ann"
    table.leave("Ann")
    assert (table.dealer, table.players) == ("Bob", ("Bob", "Cy"))
    table.leave("Cy")
    with pytest.raises(wp.IllegalActionError, match="two players with chips, not 1"):
        table.start("holdem")


def test_where_the_dealer_antes_a_newcomer_waits_for_their_own_deal():
    table = table_of(dealer_antes=True)
    play = table.start("draw")
    assert play.stacks == (100, 100, 97)
    table.finish(quietly(play))
    table.join("Di", 100)
    dealt_in = []
    for _ in range(5):
        dealt_in.append((table.dealer, "Di" in table.seats))
        fold_round(table, "draw")
    assert dealt_in == [("Ann", False), ("Bob", False), ("Cy", False), ("Di", True), ("Ann", True)]


def test_a_newcomer_does_not_wait_otherwise_or_for_a_game_that_cannot_start():
    table, ante_table = table_of(), table_of((100, 100), dealer_antes=True)
    for each in (table, ante_table):
        each.record({})
        each.join("Di", 100)
    ante_table.leave("Bob")
    assert "Di" in table.seats
    assert sorted(ante_table.seats) == ["Ann", "Di"]


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.join("Di", 5),
        lambda table: table.leave("Ann"),
        lambda table: table.buy("Ann", 5),
        lambda table: table.lend("Ann", "Bob", 5),
        lambda table: table.draw_seats(),
        lambda table: table.start("draw"),
        lambda table: table.record({}),
    ],
)
def test_nothing_changes_during_a_hand(change):
    table = table_of()
    table.start("holdem")
    before = table.ledger(), table.players
    with pytest.raises(wp.IllegalActionError, match="between hands only"):
        change(table)
    assert (table.ledger(), table.players) == before


def test_only_the_hand_in_progress_is_finished_and_only_once():
    table = table_of()
    play = table.start("holdem")
    with pytest.raises(wp.IllegalActionError, match="not over"):
        table.finish(play)
    with pytest.raises(wp.IllegalActionError, match="not the hand in progress"):
        table.finish(quietly(wp.Play(play.variant, [100] * 3)))
    quietly(play)
    copy.deepcopy(table).finish(wp.Play.from_json(play.to_json()))
    table.finish(play)
    with pytest.raises(wp.IllegalActionError, match="no hand is in progress"):
        table.finish(play)


def test_a_hand_called_off_costs_nothing_and_is_not_dealt_again():
    table = table_of()
    first = table.start("draw")
    first.apply("bet 2")
    table.cancel()
    assert (table.dealer, set(table.stacks.values()), table.play) == ("Cy", {100}, None)
    assert table.start("draw").hands != first.hands


def test_a_seed_fixes_the_session_and_none_does_not():
    assert joined(7).start("draw").hands == joined(7).start("draw").hands
    assert joined(7).start("draw").hands != joined(8).start("draw").hands
    assert joined(None).start("draw").hands != joined(None).start("draw").hands


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" Ann ", "at the table already"),
        ("", "1 to 60 printable"),
        ("x" * 61, "1 to 60 printable"),
        ("Di\x1b[2J", r"Di\\x1b"),
    ],
)
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(wp.IllegalActionError, match=cause):
        table_of().join(name)


def test_a_name_is_found_however_it_is_composed_and_a_wrong_one_gets_the_nearest():
    table = joined(1, ["Zoë", "Bob"])
    table.buy("Zoe\u0308", 1)
    assert table.stacks == {"Zoë": 101, "Bob": 100}
    with pytest.raises(wp.IllegalActionError, match="did you mean 'Bob'"):
        table.buy("bob", 1)
    with pytest.raises(TypeError, match="name must be text"):
        table.join(3)


def test_a_table_seats_ten():
    with pytest.raises(wp.IllegalActionError, match="full"):
        joined(1, "ABCDEFGHIJK")
