"""Playing the classic home games: gifts, drops, washouts, fees and cards that nobody has seen."""

from pathlib import Path
from random import Random

import pytest

import wildpoker as wp
from play.chance import random_action
from play.helpers import act, asked_to, legal, quietly, round_robin, start
from wildpoker import parts

SAMPLES = Path(__file__).parents[1] / "samples"
SEVENS = "2c 3c 4c 5c 6c 7c 8c", "2d 3d 4d 5d 6d 7d 8d", "2h 3h 4h 5h 6h 7h 8h"


def anaconda():
    return start("anaconda", [100] * 3, round_robin(*SEVENS))


def test_cards_move_at_once_to_the_left():
    play = act(quietly(anaconda(), asked_to("give")), "0 give 4c 2c 3c, 1 give 2d 3d 4d")
    assert play.hands == SEVENS
    with pytest.raises(wp.IllegalActionError, match="give three down cards"):
        play.apply("give 2h 3h 2d")
    assert act(play, "2 give 6h 7h 8h").hands == (
        "5c 6c 7c 8c 6h 7h 8h",
        "5d 6d 7d 8d 2c 3c 4c",
        "2h 3h 4h 5h 2d 3d 4d",
    )


def test_a_gift_passes_over_a_seat_that_is_out():
    play = act(anaconda(), "0 bet 2, 1 fold, 2 call, 0 give 2c 3c 4c, 2 give 2h 3h 4h")
    assert play.hands == ("5c 6c 7c 8c 2h 3h 4h", SEVENS[1], "5h 6h 7h 8h 2c 3c 4c")


def test_a_seat_that_forfeits_after_picking_gives_nothing():
    play = act(quietly(anaconda(), asked_to("give")), "0 give 2c 3c 4c")
    play.forfeit(0)
    act(play, "1 give 2d 3d 4d, 2 give 2h 3h 4h")
    assert play.hands == (SEVENS[0], "5d 6d 7d 8d 2h 3h 4h", "5h 6h 7h 8h 2d 3d 4d")


def test_anaconda_has_seven_rounds_and_ends_with_five_cards():
    play, bets = anaconda(), []
    while not play.over:
        if wager := next((it for it in play.legal_actions() if it.kind == "bet"), None):
            bets.append(wager.amount)
        play.apply(wager or play.legal_actions()[-2 if "call" in legal(play) else 0])
    assert bets == [2, 2, 2, 4, 4, 4, 4]
    assert [len(hand.split()) for hand in play.hands] == [5] * 3


def test_a_seats_history_follows_a_card_that_comes_round_again():
    play = anaconda()
    gifts = ("2c 3c 4c", "2d 3d 4d", "2h 3h 4h"), ("5c 6c", "2c 5d", "5h 6h"), ("7c", "6d", "2c")
    for cards in gifts:
        act(quietly(play, asked_to("give")), ", ".join(f"{n} give {cards[n]}" for n in range(3)))
    assert "2c" in play.hands[0]
    for history in (play.history(seat=0), quietly(play).history(seat=0)):
        assert "p2 give ????" in history
        assert "2c" in quietly(wp.replay(history), asked_to("arrange")).history(seat=0)
    assert wp.replay(play.history(seat=0)).stacks == play.stacks


def test_a_card_must_be_dropped_and_brings_nothing():
    play = quietly(
        start("crazy-pineapple", deck=round_robin("As Ks 2c", "Qd Jd 3c")), asked_to("discard")
    )
    assert (legal(play), len(play.board)) == ("0: discard As, discard Ks, discard 2c", 3)
    act(play, "0 discard 2c, 1 discard 3c")
    assert (play.hands, len(play.board)) == (("As Ks", "Qd Jd"), 4)


def test_the_deck_spares_no_card_that_is_yet_to_be_dealt_and_dropped():
    game = wp.Variant(
        id="tight", flow="u $ ddddd $ drop 1 $", triggers=[parts.ExtraCard("4")], jokers=2
    )
    play = quietly(start(game, [100] * 9, "4c"), asked_to("discard"))
    assert [len(hand.split()) for hand in play.hands] == [6] * 9


def test_a_washout_leaves_the_pot_for_the_next_hand():
    deck = round_robin("2c 3c 5d Qs", "2d 3d 6d 7d", "2h 3h 8d 9d")
    play = act(
        start("black-mariah", [100] * 3, deck, carried=5, rake=wp.Rake(flat=1)),
        "2 bet 2, 0 call, 1 fold",
    )
    assert (play.over, play.result, play.carried, play.rake) == (True, None, 12, 0)
    assert (play.payoffs, play.hands[2]) == ((-3, -1, -3), "(2h 3h) 8d")
    assert "Seat 0 has Qs up, which washes the hand out" in play.view(1).log
    assert play.view(1).hands[0] == "(?? ??) 5d Qs"
    assert wp.replay(play.history(seat=1)).carried == 12


def test_a_washout_takes_the_blinds_too():
    play = start("black-mariah", deck="2c 3c 4c 5c Qs", blinds=(1, 2))
    assert (play.carried, play.pot, play.stacks) == (3, 0, (98, 99))


@pytest.mark.parametrize(("deck", "stacks"), [("2c 3c 4c 5c Qs", [100, 1]), ("Qs", [100, 100])])
def test_nothing_is_washed_out_with_a_player_all_in_or_by_a_down_card(deck, stacks):
    assert quietly(start("black-mariah", stacks, deck)).result is not None


def test_a_washout_comes_before_the_cards_fee():
    play = start("baseball", deck="2c 5c 6c 7c 3s", options={"washout": "3s"})
    assert (play.over, play.carried) == (True, 2)


def test_a_rolled_card_washes_the_hand_out():
    play = start("shifting-sands", deck="Qs 2c 3c 4c", options={"washout": "Qs"})
    assert act(play, "0 expose Qs, 1 expose 2c").carried == 2


def test_a_table_deals_a_washed_out_pot_again():
    table = wp.Table(seed=1)
    for name in ("Ann", "Bob"):
        table.join(name, 100)
    table.finish(play := quietly(table.start("black-mariah", deck="2c 3c 4c 5c Qs")))
    assert (play.carried, table.start("holdem").pot) == (2, 5)


def test_a_five_and_a_ten_of_woolworth_have_their_own_prices():
    play = start("woolworth", [100] * 3, round_robin("2c 3c 5d", "2d 3d Td", "2h 3h Th"))
    fees = []
    for move in ("0 pay", "1 pay", "2 fold"):
        fees.append(play.view(None).fee)
        act(play, move)
    assert (fees, play.stacks, play.folded) == ([2, 4, 4], (97, 95, 99), (2,))


def test_an_extra_card_may_have_its_own_price():
    four = parts.ExtraCard("4", for_fee=True, fee=7)
    game = wp.Variant(id="buy", flow=parts.STUD7.flow, triggers=[four])
    assert act(start(game, deck="2c 3c 5c 6c 4d"), "0 pay").stacks == (92, 99)


def test_a_side_pot_has_its_own_best_spade():
    hands = "As 2d 5h 8c Jd 3h 7c", "Ks 2c 5d 8h Jh 3c 7d", "Ac Ad Ah 9c 9d 4c Qs"
    assert quietly(
        act(start("chicago", [1, 100, 100], round_robin(*hands)), "2 bet 2")
    ).payoffs == (0, -1, 1)


def test_the_odd_chip_goes_to_the_first_board():
    deck = round_robin("As Ad 2c 3c", "Ks Kd 2d 3d") + "Ac 7h 9s Kc 7d 9h Js Jh 5s 5h"
    assert quietly(start("double-board-omaha", deck=deck, carried=1)).payoffs == (1, 0)


def test_a_royalty_is_for_a_hand_on_either_board():
    deck = round_robin("As Ad 2c 3c", "Ks Kd 2d 3d") + "Ac 7h 9s Kc Kh 9h Js Jh 5s 5h"
    play = start("double-board-omaha", deck=deck, royalties={wp.Category.FOUR_OF_A_KIND: 10})
    assert quietly(play).payoffs == (-10, 10)


def night(*piles, stacks=None, rest=""):
    return start("night-baseball", stacks or [100] * len(piles), round_robin(*piles) + rest)


def test_each_player_turns_until_in_front_and_then_starts_a_round():
    play = night("Kc 2c 5c 6c 7d 8d Th", "2d Ks 5d 6d 7h 8h Ts", "Ac 2h 5h 6h 7s 8s Jc")
    assert (play.hands[0], legal(play)) == ("(2c 5c 6c 7d 8d Th) Kc", "0: check, bet 2")
    act(play, "0 check, 1 check, 2 check")
    assert (play.hands[1], legal(play)) == ("(5d 6d 7h 8h Ts) 2d Ks", "1: check, bet 2")
    act(play, "1 check, 2 check, 0 check")
    assert (play.hands[2], legal(play)) == ("(2h 5h 6h 7s 8s Jc) Ac", "2: check, bet 2")
    # Seat 0 turns all and is still behind, and so is seat 1.
    act(play, "2 check, 0 check, 1 check")
    assert (play.over, play.folded, play.result) == (True, (0, 1), None)
    assert play.view(2).hands[2] == "(?? ?? ?? ?? ?? ??) Ac"


def test_the_fourth_round_of_night_baseball_is_at_the_big_bet():
    play, bets = night("2c Kc Kd 5c 6c 7d 8d", "Qc Ac Ad 5d 6d 7h 8h"), []
    for _ in range(5):
        bets.append((play.to_act, play.legal_actions()[-1].amount))
        play.apply("check"), play.apply("check")
    assert bets == [(0, 2), (1, 2), (0, 2), (1, 4), (0, 4)]


def test_a_wild_card_costs_and_a_four_brings_a_card():
    play = night("4c 5c 6c 7d 8d Jh Kh", "9d 2d 5d 6d 7h 8h Ts", rest="As")
    assert play.hands[0] == "(5c 6c 7d 8d Jh Kh As) 4c"
    assert legal(act(play, "0 check, 1 check")) == "1: fold, pay"
    assert (legal(act(play, "1 pay")), play.stacks) == ("1: check, bet 2", (99, 97))


def test_when_the_first_player_folds_to_a_fee_the_next_turns_one():
    play = act(
        night("3c 2c 5c 6c 7d 8d Th", "2d Ks 5d 6d 7h 8h Ts", "Ac 2h 5h 6h 7s 8s Jc"), "0 fold"
    )
    assert (play.hands[1], legal(play)) == ("(Ks 5d 6d 7h 8h Ts) 2d", "1: check, bet 2")


def test_a_player_who_is_left_alone_in_front_is_passed_over():
    play = night("Kc 2c 5c 6c 7d 8d Th", "Ac Ks 5d 6d 7h 8h Ts", "Ad Ah 5h 6h 7s 8s Jc")
    act(play, "0 check, 1 check, 2 check, 1 check, 2 bet 2, 0 call, 1 fold")
    assert (play.hands[2], play.to_act) == ("(Ah 5h 6h 7s 8s Jc) Ad", 2)


def test_a_tie_stays_and_no_round_follows():
    play = night("Ac Kc Qd Jd 8c 5d 2c", "Ad Kd Qc Jc 8d 5c 2d")
    assert (quietly(play).folded, play.payoffs) == ((), (0, 0))


def test_behind_a_player_who_is_all_in_a_hand_stays_and_the_rest_are_shown_free():
    piles = "Ac 3c 4c 6c 7d 8d Th", "2d Ks 5d 6d 7h Jh Ts", "2h Qh 5h 6h 7s Js Tc"
    play = act(night(*piles, stacks=[3, 100, 100]), "0 bet 2, 1 raise 4, 2 call")
    assert (play.over, play.folded, play.hands[0]) == (True, (), piles[0])
    assert play.payoffs == (6, -1, -5)


@pytest.mark.parametrize("seed", range(8))
def test_play_goes_on_from_a_seats_history_of_night_baseball(seed):
    random, play = Random(seed), wp.Play(wp.variant("night-baseball"), [100] * 4, seed=seed)
    again = wp.replay(play.history(seat=1))
    while not again.over:
        again.apply(random_action(random, again))
    assert wp.replay(again.history()).stacks == wp.Play.from_json(again.to_json()).stacks
    assert wp.replay(again.history()).stacks == again.stacks


@pytest.mark.parametrize(
    ("name", "code"), [("omaha-8", "FO/8"), ("stud-8", "F7S/8"), ("triple-draw-27", "F2L3D")]
)
def test_a_card_room_game_has_its_standard_code(name, code):
    history = quietly(start(name)).history()
    assert f"variant = '{code}'" in history.replace('"', "'")
    assert wp.replay(history).variant == wp.variant(name)


def test_the_stored_hands_with_a_gift_and_with_cards_unseen():
    play = wp.Play.from_json((SAMPLES / "play-2-anaconda.json").read_text(encoding="utf-8"))
    assert (play.hands[1], play.to_act) == ("5d 6d 7d 8d 2c 3c 4c", 1)
    play = wp.replay((SAMPLES / "history-2-night-baseball.phh").read_text(encoding="utf-8"))
    assert (play.hands, play.to_act) == (("(?? ?? ?? ?? ?? ?? ??) 4c", "(?? ?? ?? ?? ?? ??) 9d"), 1)
