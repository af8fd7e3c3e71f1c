"""A card room's deck runs out sooner than ours, and any discard may then be dealt again."""

import pytest

import wildpoker as wp
from history.helpers import actions_of, phh

CARDS = [str(wp.Card(code)) for code in range(52)]


def test_a_card_room_reshuffles_before_its_burnt_cards_are_dealt():
    hands = ["".join(CARDS[5 * seat : 5 * seat + 5]) for seat in range(8)]
    actions = [f"d dh p{seat + 1} {hand}" for seat, hand in enumerate(hands)]
    actions += [f"p{seat} f" for seat in range(3, 8)] + ["p8 cc", "p1 cc", "p2 cc"]
    actions += [f"p1 sd {hands[0]}", f"p2 sd {hands[1]}", f"p8 sd {hands[7][:2]}"]
    actions += [f"d dh p1 {''.join(CARDS[40:45])}", f"d dh p2 {''.join(CARDS[45:50])}"]
    text = phh([*actions, f"d dh p8 {CARDS[10]}"], variant="N2L1D", starting_stacks=[100] * 8)
    assert CARDS[10] in wp.replay(text).hands[7]


def a_draw_that_empties_the_deck(last_card):
    """Eight hands of five. The first three change all, and the fourth throws `CARDS[15]` after."""
    fives = ["".join(CARDS[start : start + 5]) for start in range(0, 50, 5)]
    actions = [f"d dh p{seat + 1} {fives[seat]}" for seat in range(8)]
    actions += [f"p{player} cc" for player in (3, 4, 5, 6, 7, 8, 1, 2)]
    thrown = [*fives[:3], CARDS[15], "", "", "", ""]
    actions += [f"p{seat + 1} sd {cards}" for seat, cards in enumerate(thrown)]
    dealt = [*fives[8:], "".join([*CARDS[50:], *CARDS[:2], last_card]), CARDS[2]]
    actions += [f"d dh p{seat + 1} {cards}" for seat, cards in enumerate(dealt)]
    return phh(actions, variant="N2L1D", starting_stacks=[100] * 8)


@pytest.mark.parametrize("card", [CARDS[10], CARDS[15]], ids=["own", "a later player's"])
def test_a_card_room_may_deal_a_discard_of_the_same_draw(card):
    hands = wp.replay(a_draw_that_empties_the_deck(card)).hands
    assert [seat for seat, hand in enumerate(hands) if card in hand] == [2]


@pytest.mark.parametrize("card", [CARDS[16], CARDS[40], CARDS[0]])
def test_an_empty_deck_does_not_excuse_a_card_that_is_still_held(card):
    with pytest.raises(wp.HistoryError, match=rf"action \d+ \('d dh p3.*{card}"):
        wp.replay(a_draw_that_empties_the_deck(card))


def test_a_history_cannot_stop_with_a_card_in_two_hands():
    actions = actions_of(a_draw_that_empties_the_deck(CARDS[16]))
    cut = [action for action in actions if action.strip() not in ("p7 sd", "p8 sd")]
    with pytest.raises(wp.HistoryError, match=f"{CARDS[16]} is dealt twice"):
        wp.replay(phh(cut, variant="N2L1D", starting_stacks=[100] * 8))


def test_a_folded_card_may_be_dealt_again_unseen_before_our_deck_runs_out():
    five = "??" * 5
    actions = [f"d dh p1 {''.join(CARDS[:5])}", *(f"d dh p{n} {five}" for n in range(2, 9))]
    actions += [*(f"p{n} f" for n in range(3, 8)), "p8 cc", "p1 f", "p2 cc"]
    actions += [f"p2 sd {five}", f"p8 sd {five}", f"d dh p2 {five}", f"d dh p8 {five}"]
    actions += ["p2 cc", "p8 cc", "p2 sm AsAhAdKsKh", f"p8 sm {CARDS[0]}7h5h4h3s"]
    play = wp.replay(phh(actions, variant="N2L1D", starting_stacks=[100] * 8))
    assert play.payoffs == (-1, -2, 0, 0, 0, 0, 0, 3)
