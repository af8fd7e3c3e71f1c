"""Nothing is made up from cards or stacks that a history does not know."""

import copy
import json
import pickle
import re
import tomllib
from math import inf
from pathlib import Path
from random import Random

import pytest

import wildpoker as wp
from history.helpers import CHECKED_DOWN, DEALT, STUD, money, phh, play_on
from play.helpers import quietly, start
from wildpoker.engine.state import State
from wildpoker.parts import Bet, Board, Down, KnockOut, Up

ALL_IN = "p3 f, p1 cbr 100, p2 cc"
BOARD = "d db 2c5h9d, d db Jc, d db 3s"
STUD_ALL_IN = STUD | {"antes": [1, 1], "starting_stacks": [3, 3]}


def copies(play):
    return [
        play,
        copy.deepcopy(play),
        pickle.loads(pickle.dumps(play)),
        wp.Play.from_json(play.to_json()),
        wp.replay(play.history()),
    ]


def check_has_no_result(text):
    play = wp.replay(text)
    for each in (*copies(play), wp.replay(play.history(seat=0))):
        assert (each.over, each.payoffs, each.result, each.to_act) == (False, None, None, None)
        assert (money(each), each.legal_actions()) == (money(play), [])
        with pytest.raises(wp.IllegalActionError, match=r"cannot be settled: .* is not known"):
            each.apply("check")


def heads_up(first, second, shows, board=BOARD):
    return phh(f"d dh p1 {first}, d dh p2 {second}, d dh p3 ????, {ALL_IN}, {board}, {shows}")


@pytest.mark.parametrize("board", ["d db ??????, d db ??, d db ??", BOARD.replace("3s", "A?")])
@pytest.mark.parametrize(
    ("second", "shows"), [("QdQh", ""), ("QdQh", "p1 sm -, p2 sm -"), ("????", "p2 sm ????")]
)
def test_nobody_wins_on_an_unknown_board(board, second, shows):
    check_has_no_result(heads_up("AsKs", second, shows, board))


@pytest.mark.parametrize(
    ("first", "second", "shows"),
    [
        ("????", "????", ""),
        ("????", "????", "p1 sm ????, p2 sm ????"),
        ("AsKs", "????", ""),
        ("AsKs", "Qd??", "p1 sm -"),
        ("AsKs", "????", "p1 sm -, p2 sm -"),
        ("AsKs", "????", "p1 sm -, p2 sm QdQ?"),
        ("AsKs", "????", "p1 sm ????, p2 sm ????"),
    ],
)
def test_nobody_wins_against_a_claimant_whose_cards_are_unknown(first, second, shows):
    check_has_no_result(heads_up(first, second, shows))


def test_cards_that_were_dealt_known_play_though_they_are_not_shown():
    assert wp.replay(heads_up("AsKs", "QdQh", "p1 sm -, p2 sm ????")).payoffs == (-100, 100, 0)


@pytest.mark.parametrize(("first", "board"), [("????", BOARD), ("AsKs", BOARD.replace("Jc", "??"))])
def test_a_muck_loses_whatever_is_unknown_and_no_hand_is_ranked(first, board):
    for play in copies(wp.replay(heads_up(first, "QdQh", "p2 sm", board))):
        assert (play.payoffs, play.result) == ((100, -100, 0), None)


def test_a_side_pot_is_not_split_between_unknown_hands():
    dealt = "d dh p1 ????, d dh p2 ????, d dh p3 AsAh"
    actions = f"{dealt}, p3 cbr 10, p1 cbr 20, p2 cc, {CHECKED_DOWN}, p3 sm -, p1 sm ????, p2 sm"
    stacks = {"starting_stacks": [100, 100, 10]}
    assert wp.replay(phh(actions, **stacks)).payoffs == (0, -20, 20)
    check_has_no_result(phh(f"{actions} ????", **stacks))


@pytest.mark.parametrize(
    ("early", "later", "shows"),
    [
        ("", "8c??Tc4d", "p2 sm QdQh3c8c??Tc4d"),
        ("p2 sm QdQh3c", "8c9cTc??", ""),
        ("p2 sm ??Qh3c", "8c9cTc??", ""),
    ],
)
def test_an_unknown_card_of_stud_loses_no_showdown(early, later, shows):
    third = f"d dh p1 AsKs9h, d dh p2 ????3c, p2 pb, p1 cc, {early}"
    check_has_no_result(phh(f"{third}, d dh p1 2h2d5s6s, d dh p2 {later}, {shows}", **STUD_ALL_IN))


def test_an_unknown_replacement_loses_no_showdown():
    dealt = "d dh p1 7c5d4h3sKc, d dh p2 8c6d4s3cQc"
    actions = f"{dealt}, p2 cbr 100, p1 cc, p1 sd Kc, p2 sd, d dh p1 ??"
    check_has_no_result(phh(actions, variant="N2L1D", starting_stacks=[100, 100]))


def test_an_unknown_card_names_no_wild_rank():
    text = quietly(start("wild-widow")).history()
    check_has_no_result(re.sub("d db ..", "d db ??", text))


def test_a_folded_players_unknown_up_card_may_have_been_a_queen():
    play = start("follow-the-queen", [50] * 3, "2c 3c 4c 2d 3d 4d Ah 9s 5s")
    play.forfeit(2)
    text = quietly(play).history()
    assert "4c4d5s" in text
    check_has_no_result(text.replace("4c4d5s", "4c4d??"))


def test_playing_on_deals_the_unknown_cards_from_the_shuffle():
    text = phh("d dh p1 7c2d, d dh p2 ????, d dh p3 ????, p3 f")
    plays = [quietly(wp.replay(text)) for _ in range(40)]
    assert any(play.payoffs[1] > 0 for play in plays)
    for play in plays[:3]:
        assert play.result == play.variant.showdown(play.hands, play.board, folded=[2])
        assert [each.payoffs for each in copies(play)] == [play.payoffs] * 5


def test_a_hand_that_was_set_unknown_and_played_on_comes_back():
    for number in range(20):
        begun = play_on(Random(number), start("cow-pie-joker", [50] * 4), 8)
        play = play_on(Random(number), wp.replay(begun.history(seat=0)))
        assert wp.replay(play.history(seat=1)).payoffs == play.payoffs


def with_stacks(actions, stacks, **fields):
    return phh(actions, **fields).replace("[100, 100, 100]", stacks)


@pytest.mark.parametrize(("bet", "scale"), [("6", 1), ("6.25", 100), ("1e25", 1)])
def test_an_unknown_stack_stays_inf(bet, scale):
    text = with_stacks(f"{DEALT}, p3 f, p1 cbr {bet}, p2 cc, {CHECKED_DOWN}", "[inf, inf, 50]")
    won = 10**25 if bet == "1e25" else int(float(bet) * scale)
    for play in copies(wp.replay(text)):
        fields = tomllib.loads(play.history())
        assert fields["starting_stacks"] == fields["finishing_stacks"] == [inf, inf, 50]
        assert (play.payoffs, [type(it) for it in play.stacks]) == ((-won, won, 0), [int] * 3)
        assert play.view(0).to_dict()["stacks"] == [None, None, 50 * scale]
        assert str(play.view(0)).count(" inf chips") == 2


def test_an_unknown_stack_covers_the_largest_known_one():
    text = with_stacks(f"{DEALT}, p3 cbr 1e30, p1 f, p2 cc, {BOARD}", "[9, inf, 1e30]")
    assert wp.replay(text).payoffs == (-1, 10**30 + 1, -(10**30))
    with pytest.raises(wp.HistoryError, match="beside a stack of inf"):
        wp.replay(text.replace("1e30", "1e40"))


def test_a_stack_that_is_only_large_is_not_inf():
    assert "inf" not in wp.replay(phh(DEALT, starting_stacks=[10**20] * 3)).history()


def test_an_unknown_stack_sets_no_limit_and_is_never_all_in():
    text = with_stacks(DEALT, "[inf, inf, inf]")
    assert wp.replay(text).view(2).to_dict()["max_amount"] is None
    with pytest.raises(wp.IllegalActionError, match=r"raise 4 \(or more\)"):
        wp.replay(text).apply("raise 3")
    for number in range(20):
        play = play_on(Random(number), wp.replay(text))
        assert wp.replay(play.history()).payoffs == play.payoffs


def test_an_unknown_stack_outlasts_the_standard_code():
    play = wp.replay(with_stacks(f"{DEALT}, p3 cbr 4.5", "[inf, 9, inf]"))
    play.forfeit(1)
    assert tomllib.loads(play.history())["starting_stacks"] == [inf, 90, inf]
    assert money(wp.replay(play.history())) == money(play)


def test_the_sample_of_format_3_loads():
    text = (Path(__file__).parents[1] / "samples" / "play-3-replayed.json").read_text()
    play = wp.Play.from_json(text)
    assert (play.to_act, play.view(0).bets) == (0, (2, 4, 4, 3))
    assert play.view(0).to_dict()["stacks"] == [None, 46, 46, 0]
    stored, again = json.loads(text), json.loads(play.to_json())
    assert again == stored | {"format": 4, "variant": stored["variant"] | {"format": 3}}
    plain = json.loads(wp.replay(phh(DEALT)).to_json())
    assert not {"unknown_stacks", "opener", "calls_short"} & {*plain, *plain["record"]}


@pytest.mark.parametrize("key", ["dealt", "shown"])
def test_a_saved_record_with_a_number_that_is_no_card_is_refused(key):
    saved = json.loads(wp.replay(phh(DEALT)).to_json())
    saved["record"][key] = [[0, [99, 1]]]
    with pytest.raises(wp.HistoryError, match="a number that is no card's"):
        wp.Play.from_json(json.dumps(saved))


def test_a_seat_with_a_joker_up_passes_another_that_was_hidden():
    game = wp.Variant(id="house", flow="dddu $ give 1 $ u $", jokers=2)
    play = wp.Play(game, [200, 200], deck="2c Xx 3c 9d 4c Td 5c Xx", seed=1)
    while not play.over:
        actions = play.legal_actions()
        cheap = (it for it in actions if it.kind in ("check", "call") or str(it) == "give Xx")
        play.apply(next(cheap, actions[0]))
    assert "p2 give Xx" in play.history(seat=0)
    assert wp.replay(play.history(seat=0)).stacks == play.stacks


@pytest.mark.parametrize(("hidden", "words"), [("9s", "of the board"), ("Qd", "of seat 0")])
def test_nobody_wins_if_an_unknown_card_may_have_put_a_player_out(hidden, words):
    game = wp.Variant(id="house", flow=[Down(), Up(), Board(1), KnockOut(0), Bet()])
    play = start(game, deck="2c 3c Qd Kd 9s")
    play.apply("bet 4")
    play.apply("fold")
    assert wp.replay(play.history()).over
    with pytest.raises(wp.IllegalActionError, match=f"a card {words} is not known"):
        wp.replay(play.history().replace(hidden, "??")).apply("check")


def test_an_interrupted_action_after_the_history_is_undone(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    play = wp.replay(phh(f"{DEALT}, p3 f, p1 cc"))
    twin = copy.deepcopy(play)
    with monkeypatch.context() as patch:
        patch.setattr(State, "turn_board", interrupt)
        with pytest.raises(KeyboardInterrupt):
            play.apply("check")
    assert quietly(play).to_json() == quietly(twin).to_json()
    assert play.result == twin.result is not None
