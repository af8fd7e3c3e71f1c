"""Unusual blinds and short all-ins, as PHH and PokerKit have them."""

import tomllib
from random import Random, seed

import pytest
from pokerkit import Automation, HandHistory, Mode

import wildpoker as wp
from effort import effort
from history.helpers import DEALT, STUD, money, phh

pytestmark = pytest.mark.filterwarnings("ignore:Returning reserved", "ignore:A card being dealt")


def hand(actions, blinds, stacks=None):
    dealt = [f"d dh p{seat + 1} ????" for seat in range(len(blinds))]
    stacks = stacks or [100] * len(blinds)
    return phh([*dealt, *actions], blinds_or_straddles=blinds, starting_stacks=stacks)


def check_comes_back(play):
    for again in (wp.replay(play.history()), wp.Play.from_json(play.to_json())):
        assert money(again) == money(play)


@pytest.mark.parametrize(
    ("blinds", "opener"),
    [
        ([2, 2], 0),
        ([2, 1], 0),
        ([2, 0], 0),
        ([0, 2], 1),
        ([2, 1, 0], 1),
        ([2, 2, 0], 2),
        ([1, 2, 0, 0, 4], 0),
        ([1, 2, 4, 0, 2], 3),
        ([0, 0, 0, -2], 3),
    ],
)
def test_the_seat_after_the_largest_blind_opens(blinds, opener):
    for actions, turn in (([], opener), ([f"p{opener + 1} cc"], (opener + 1) % len(blinds))):
        play = wp.replay(hand(actions, blinds))
        *_, state = HandHistory.loads(play.history())
        assert play.to_act == state.actor_index == turn
        check_comes_back(play)


def test_a_record_may_also_open_by_our_own_rule():
    play = wp.replay(hand(["p2 cbr 6", "p1 f"], [2, 2]))
    assert play.payoffs == (-2, 2)
    check_comes_back(play)


def test_a_turn_that_fits_no_rule_is_refused():
    with pytest.raises(wp.HistoryError, match="it is p2's turn, not p1's"):
        wp.replay(hand(["p1 cc"], [2, 1, 0]))
    with pytest.raises(wp.HistoryError, match=r"action 5 .* not legal"):
        wp.replay(hand(["p2 cc", "p3 cbr 3"], [2, 1, 0]))


def test_our_own_hands_keep_our_rule():
    play = wp.Play(wp.variant("holdem"), [9, 9], stakes=wp.Stakes(blinds=(2, 2)))
    assert play.to_act == wp.replay(play.history()).to_act == 1


@pytest.mark.parametrize(("raised", "bets"), [(8, (8, 3, 4)), (5, (5, 3, 3))])
def test_a_short_blind_is_called_in_full_unless_the_record_shows_otherwise(raised, bets):
    play = wp.replay(hand(["p3 cc", f"p1 cbr {raised}"], [2, 4, 0], [100, 3, 100]))
    assert play.view(None).bets == bets
    check_comes_back(play)


SHORT_BLIND = phh(
    f"{DEALT}, p3 cc, p1 cc, d db 2c5h9d, p1 cbr 4, p3 f, d db Jc, d db 3s",
    blinds_or_straddles=[2, 4, 0],
    starting_stacks=[100, 3, 100],
)


@pytest.mark.parametrize(
    ("field", "stacks"),
    [
        ("finishing_stacks = [98, 9, 96]", (98, 9, 96)),
        ("finishing_stacks = [97, 9, 97]", (97, 9, 97)),
        ("finishing_stacks = [98, 8, 96]", (98, 9, 96)),
        ("", (98, 9, 96)),
    ],
)
def test_the_record_says_what_a_short_blind_was_called_for(field, stacks):
    play = wp.replay(SHORT_BLIND + field)
    assert play.stacks == stacks
    check_comes_back(play)


def test_a_check_may_be_raised_over_a_short_all_in():
    flop = "p3 cc, p1 cc, p2 cc, d db 3c8dJh, p1 cc, p2 cbr 1, p3 cc, p1 cbr 10, p3 f"
    play = wp.replay(phh(f"{DEALT}, {flop}, d db 4s, d db 9h", starting_stacks=[100, 3, 100]))
    assert play.payoffs == (-3, 6, -3)
    check_comes_back(play)


def test_a_short_all_in_on_a_full_raise_still_reopens_nothing():
    actions = ["p3 cbr 16", "p4 cc", "p1 cbr 19", "p2 cc", "p4 cbr 60"]
    with pytest.raises(wp.HistoryError, match=r"p4 may fold or call$"):
        wp.replay(hand(actions, [1, 2, 0, 0], [19, 200, 16, 200]))


def test_a_poster_who_covers_everyone_need_not_check():
    play = wp.replay(hand(["p3 cc", "p1 f"], [1, 2, 0, -2], [2, 2, 2, 9]))
    assert (play.folded, play.to_act) == ((0,), None)


@pytest.mark.parametrize(
    ("stacks", "actions", "bets"),
    [
        ([3, 50, 3], "p2 cbr 5", (0, 5, 0)),
        ([50, 50, 4], "p2 pb, p3 cbr 3, p1 cbr 8", (8, 2, 3)),
        ([50, 3, 50], "p2 cbr 2, p3 cbr 7", (0, 2, 7)),
        ([50, 50, 4], "p2 pb, p3 cbr 3, p1 cbr 5", (5, 2, 3)),
    ],
)
def test_completing_among_short_stacks(stacks, actions, bets):
    third = "d dh p1 AsKs9h, d dh p2 QdQh3c, d dh p3 7c2dJs"
    play = wp.replay(phh(f"{third}, {actions}", **STUD, starting_stacks=stacks))
    assert play.view(None).bets == bets
    check_comes_back(play)


def pokerkit_hand(code, number):
    """A random hand with any blinds and short stacks, its last stacks, and whether one is short."""
    random = Random(f"{code} {number}")
    seed(number)  # PokerKit shuffles with the shared generator.
    players, unit = random.randint(2, 5), 60  # which any number of winners can share
    ante = random.choice((0, unit))
    forced = [random.choice((0, 2, 4, 8)) * unit for _ in range(players - 1)] + [4 * unit]
    random.shuffle(forced)
    stacks = [random.choice((random.randint(1, 12), 40)) * unit for _ in range(players)]
    is_stud, is_fixed = code in ("F7S", "FR"), code.startswith("F")
    sizes = (4 * unit, 8 * unit) if is_fixed else (4 * unit,)
    game = HandHistory.game_types[code](
        tuple(Automation), False, ante, 2 * unit if is_stud else forced, *sizes, mode=Mode.CASH_GAME
    )
    state = game(stacks, players)
    while state.status:
        if state.can_post_bring_in():
            state.post_bring_in()
        elif state.can_stand_pat_or_discard():
            state.stand_pat_or_discard()
        elif state.can_complete_bet_or_raise_to() and random.random() < 0.3:
            state.complete_bet_or_raise_to()
        elif state.checking_or_calling_amount and random.random() < 0.2:
            state.fold()
        else:
            state.check_or_call()
    is_short = min(stacks) < ante + (2 * unit if is_stud else max(forced))
    return HandHistory.from_game_state(game, state).dumps(), tuple(state.stacks), is_short


@pytest.mark.parametrize("code", ["FT", "NT", "PO", "F7S", "FR", "N2L1D", "F2L3D"])
def test_we_replay_what_pokerkit_plays(code):
    for number in range(effort(12, 30)):
        text, stacks, is_short = pokerkit_hand(code, number)
        # A call has no amount, so only the last stacks say what a short blind was called for.
        play = wp.replay(f"{text}\nfinishing_stacks = {list(stacks)}" if is_short else text)
        assert play.over
        assert play.stacks == stacks, text
        assert tomllib.loads(play.history())["finishing_stacks"] == list(play.stacks)
        check_comes_back(play)
