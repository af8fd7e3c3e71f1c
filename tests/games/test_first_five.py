"""The five that one Omaha showdown plays, against `evaluate`, which ranks every five."""

import pytest

import wildpoker as wp

OPTIONS = [
    {},
    {"wild": "2 K"},
    {"wild": "hearts", "purity": True},
    {"wild": "A Jh Js", "five_of_a_kind": False},
    {"wild": "K", "jokers": 3, "bug": True},
    {"jokers": 3, "bug": True, "purity": "natural"},
    {"jokers": 2, "double_ace_flush": True},
    {"jokers": "Xr Xs"},
]


def described(hand):
    return hand and (hand.score, hand.cards, hand.plays_as, hand.wilds_used)


@pytest.mark.parametrize("low", ["ace-to-five", "ace-to-six", "deuce-to-seven"])
@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_showdown_plays_the_five_that_evaluate_does(options, low):
    rules = {name: value for name, value in options.items() if name != "jokers"}
    for deck, qualifier in (("standard", 8), ("A 2 3 4 5 J K", None)):
        game = wp.variant("big-o", deck=deck, low=low, qualifier=qualifier, **options)
        for hands, board in zip(*game.deal(30, 3, seed=1), strict=True):
            result = game.showdown(hands, board)
            for seat, cards in enumerate(hands):
                high = wp.evaluate(cards, board=board, use=2, **rules)
                assert described(result.high[seat]) == described(high)
                best = wp.evaluate(
                    cards, board=board, use=2, ranking=low, qualifier=qualifier, **rules
                )
                assert described(result.low[seat]) == described(best)
