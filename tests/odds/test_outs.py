"""`outs`: the odds after each card that can come next on the board."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wildpoker as wp
from games.support import GAMES

HOLDEM = wp.variant("holdem")
HANDS, FLOP = ["Ah Kh", "Qd Qs"], "2h 7h Jc"


def test_a_flush_draw_with_two_higher_cards_has_fifteen_outs():
    outs = HOLDEM.outs(HANDS, f"{FLOP} 3s")
    winners = {str(card) for card, odds in outs.items() if odds.equity == (1, 0)}
    assert winners == {rank + "h" for rank in "345689TJQ"} | {a + b for a in "AK" for b in "cds"}
    assert len(outs) == 44


@pytest.mark.parametrize(
    ("game", "hands", "board", "more", "n_cards"),
    [
        (HOLDEM, HANDS, FLOP, {}, 45),
        (HOLDEM, [*HANDS, "3h 4h"], FLOP, {"folded": [2], "dead": "5h"}, 42),
        (HOLDEM, ["Ann: Ah ??", "QQ+, AKs:0.5"], f"{FLOP} 3s", {}, 47),
        (HOLDEM, ["", "Qd Qs"], "", {"samples": 500, "seed": 1}, 50),
        (wp.variant("holdem", wild="2", jokers="Xr", pot="split"), HANDS, FLOP, {}, 46),
    ],
)
def test_each_card_has_the_equity_of_that_board(game, hands, board, more, n_cards):
    outs = game.outs(hands, board, **more)
    assert len(outs) == n_cards
    assert outs == {card: game.equity(hands, f"{board} {card}", **more) for card in outs}


@pytest.mark.parametrize(
    "game", [it for it in GAMES if it.compiled.outline.board], ids=lambda it: it.id
)
def test_the_last_card_of_any_board_averages_to_the_equity(game):
    deal = game.deal(1, 2, seed=3)
    hands, board = deal.hands[0], deal.board[0][deal.board[0] < 255][:-1]
    outs = game.outs(hands, board, draw="pat")
    mean = np.mean([odds.equity for odds in outs.values()], axis=0)
    assert mean == pytest.approx(game.equity(hands, board, draw="pat").equity)


@pytest.mark.parametrize(
    ("name", "hands", "board"),
    [
        ("crazy-pineapple", ["As Ad 7c", "Kh Qh Jh"], "7d Th"),
        ("bummer-draw", ["Ac Ad Ks 7h 4c", "Kc Kd Kh 8h 3c"], "Jd"),
    ],
)
def test_no_seat_chooses_with_the_next_card_in_sight_before_its_turn(name, hands, board):
    game = wp.variant(name)
    outs, now = game.outs(hands, board, samples=5000, seed=1), game.equity(hands, board, seed=1)
    assert np.mean([odds.equity[0] for odds in outs.values()]) == pytest.approx(
        now.equity[0], abs=0.01
    )
    assert outs.assumptions == now.assumptions != ()


@pytest.mark.parametrize(
    ("hands", "n_jokers"), [(HANDS, 2), (["Xx Kh", "Qd Qs"], 1), (["Xx Xx", "Qd Qs"], 0)]
)
def test_each_joker_that_is_left_can_come(hands, n_jokers):
    outs = wp.variant("holdem", jokers=2).outs(hands, FLOP)
    assert [str(card) for card in outs].count("Xx") == n_jokers


def test_a_card_that_the_ranges_need_cannot_come():
    outs = HOLDEM.outs(["AA", "AA", "KhQ"], "2h 7h Jc 3s")
    assert len(outs) == 48 - 5
    assert not {*wp.parse_cards("Ac Ad Ah As Kh")} & {*outs}


def test_unknown_cards_at_the_end_of_the_board_are_still_to_come():
    assert HOLDEM.outs(HANDS, f"{FLOP} ?? ??") == HOLDEM.outs(HANDS, FLOP)


def test_arguments_that_can_be_read_only_once():
    hands, expected = [*HANDS, ""], HOLDEM.outs([*HANDS, ""], FLOP, folded=[2], dead="3h 4h")
    once = {"folded": iter([2]), "dead": iter(["3h", "4h"])}
    seats = (iter(hand.split()) for hand in hands)
    assert HOLDEM.outs(seats, iter(FLOP.split()), draw=iter(["pat"] * 3), **once) == expected


def test_the_seats_draw_after_each_card():
    game, ways = wp.variant("spit-in-the-ocean"), [wp.Keep("Ac Ad Ks"), "pat"]
    hands = ["Ac Ad Ks 7h", "9c 9d 9h 4s"]
    outs = game.outs(hands, draw=ways)
    assert outs == {card: game.equity(hands, [card], draw=ways) for card in outs}
    assert outs != game.outs(hands)


def test_progress_counts_cards_and_an_executor_changes_nothing():
    seen, question = [], {"hands": ["Ah Kh", "QQ+"], "board": FLOP, "samples": 5000, "seed": 1}
    with ThreadPoolExecutor(2) as pool:
        outs = HOLDEM.outs(**question, executor=pool, progress=lambda *both: seen.append(both))
    assert outs == HOLDEM.outs(**question, threads=1)
    assert seen == [(done, 47) for done in range(48)]


def test_the_table_is_from_the_best_card_for_the_first_seat():
    outs = HOLDEM.outs(["Ann: Ah Kh", "Qd Qs"], f"{FLOP} 3s", dead="2c")
    heading, *lines = str(outs).splitlines()
    assert heading.endswith("equity after each next card, exact")
    assert lines[:4] == ["Ann: Ah Kh", "seat 1: Qd Qs", f"Board: {FLOP} 3s", "Dead: 2c"]
    assert (lines[5].split(), lines[-1].split()[1]) == (["As", "100.00%", "0.00%"], "0.00%")
    assert str(pickle.loads(pickle.dumps(outs))) == str(outs)
    assert "sampled to a standard error of" in str(HOLDEM.outs(HANDS, FLOP, samples=99))


@pytest.mark.parametrize(
    ("game", "hands", "board", "more", "error", "message"),
    [
        (wp.variant("stud7"), ["", ""], "", {}, wp.RulesError, "has no board"),
        (HOLDEM, HANDS, f"{FLOP} 3s 4s", {}, wp.DealError, "has all its 5 cards"),
        (HOLDEM, ["AA"] * 3, FLOP, {}, wp.DealError, "no deal"),
        (HOLDEM, HANDS, FLOP, {"exact": True, "samples": 9}, wp.RulesError, "samples="),
        (HOLDEM, ["Ah Kh", "", ""], FLOP, {"exact": "yes"}, TypeError, "exact"),
        (HOLDEM, ["Ah", "", ""], FLOP, {"exact": True}, wp.DealError, "for each of 48 cards"),
        (HOLDEM, ["A*", "*", "*"], "", {"exact": True}, wp.DealError, "for each of 52 cards"),
    ],
)
def test_what_is_refused(game, hands, board, more, error, message):
    with pytest.raises(error, match=message):
        game.outs(hands, board, **more)
