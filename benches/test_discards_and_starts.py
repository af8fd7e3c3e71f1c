"""Discards in a split pot, and the table of starting hands."""

import wildpoker as wp
from harness import MILLION


def test_the_discards_of_badeucy(cost):
    game = wp.variant("badeucy")
    game.discards("7c 4d 3h 2s Kc")
    result = cost("discards in Badeucy", lambda: game.discards("8c 4d 3h 2s Qc"), 1, 10 * MILLION)
    assert [str(card) for card in result.ours[0].discard] == ["Qc"]


def test_a_frame_of_starting_hands(cost):
    starts = wp.variant("omaha").starting_hands(samples=10, seed=1)
    result = cost("a row of StartingHands.to_frame", starts.to_frame, len(starts), 400)
    assert result.ours["cards"].tolist() == [row.cards for row in starts]
