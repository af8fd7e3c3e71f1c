"""Games under house rules, for the tests that run on every game."""

import functools

import pytest

import wildpoker as wp
from effort import effort
from wildpoker import parts
from wildpoker.odds.odds_input import before_deal

# Every value of every option that bears on a showdown, and some that must not.
_HOUSE_RULES = [
    {"pot": "split", "qualifier": 8, "purity": True},
    {"pot": "low", "low": "deuce-to-seven", "jokers": "Xx Xr Xh"},
    {"pot": "split", "low": "ace-to-six", "wild": "2 Kd", "purity": "natural"},
    {"jokers": 2, "bug": True, "double_ace_flush": True, "five_of_a_kind": False},
    *({"form": form} for form in ("draw", "stud5", "stud6", "stud7", "holdem", "omaha")),
    {"natural_sevens": True},
    {"aces_wild": False},
    {"dealing": "2-4", "roll": "all"},
    {"last_card_up": True, "fee": 3},
    {"buy_on_four": True, "queen_of_hearts": True},
    {"hole_cards": 4, "replace": True, "pay_for_wild": True, "forfeit": True},
    {"auto_discard": False},
    {"ghost": True, "cap": 10, "declare": "consecutive"},
    {"spade": "low", "washout": "Qs", "jokers": 1},
    {"high": wp.Ranking(["flush", "three of a kind", "one pair"], cards=3), "deck": "2 4 7 9 Q A"},
    {"pot": "split", "high": "short-deck", "low": "badugi"},
]

KINGS_AND_LITTLE_ONES = wp.Variant(
    id="little-ones", flow=parts.STUD7.flow, wild="K", wild_rules=(parts.OwnRank(),)
)
DR_PEPPER = wp.Variant(id="tens-twos-fours", flow="ddddd $ draw 3 $", wild="tens, twos, fours")
LAST_CARD_WILD = wp.Variant(
    id="last-card-wild", flow="ddddd $ B1 $ B1 $ B1 $ B1 $ B1 $", wild_rules=(parts.BoardRank(4),)
)
NEW_GAMES = [KINGS_AND_LITTLE_ONES, DR_PEPPER, LAST_CARD_WILD]
GAMES = [*map(wp.variant, wp.variants()), LAST_CARD_WILD]

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)

# Between them they have every family, part and house option of the catalogue, which a test checks.
TYPICAL_GAMES = [
    wp.variant(name)
    for name in (
        *("stud-8", "anaconda", "black-mariah", "drawmaha", "deuces-jacks-axe", "wild-widow"),
        *("k2-draw", "king-tuts-revenge", "leaners", "wild-butterfly", "west-cincinnati"),
        *("fill-your-crack", "baseball", "night-baseball", "low-for-high-stud6", "u-pick-stud5"),
        *("pick-your-wild", "yankey-baseball", "follow-the-queen", "sequence", "count-down"),
        *("good-bad-ugly", "cow-pie-joker", "guts", "badacey"),
    )
]
each_typical_game = pytest.mark.parametrize(
    "game", effort(TYPICAL_GAMES, GAMES), ids=lambda game: game.id
)


def has_choices(game):
    """Whether odds play something that `deal` leaves out, even if nobody draws."""
    is_plain = before_deal(game, 2, "pat", None).unsolved_query().is_one_shuffle
    return not is_plain or any(isinstance(it, parts.Washout) for it in game.triggers)


each_game_without_a_choice = pytest.mark.parametrize(
    "game", [game for game in GAMES if not has_choices(game)], ids=lambda game: game.id
)


@functools.cache
def with_house_rules(game):
    """The game, and the game under each set of house rules that it takes."""
    found = [game]
    for options in _HOUSE_RULES:
        try:
            found.append(game.with_options(**options))
        except wp.RulesError:
            continue
    return tuple(found)


def ranks(hands):
    return [hand and hand.ranks for hand in hands]


def shares(result):
    return " ".join(map(str, result.shares))


def _scores(hands):
    return [hand.score if hand else 0 for hand in hands]


def assert_agrees(game, hands, board):
    """Holds `showdown_many` to `showdown`."""
    many = game.showdown_many(hands, board)
    assert (many.high.dtype, many.low.dtype, many.shares.dtype) == ("uint32", "uint32", "float64")
    for row, seats in enumerate(hands):
        empty = [seat for seat, cards in enumerate(seats) if (cards == 255).all()]
        one = game.showdown(seats, board[row], folded=empty)
        place = game, seats, board[row]
        assert sum(one.shares) == 1, place
        assert many.high[row].tolist() == _scores(one.high), place
        assert many.low[row].tolist() == _scores(one.low), place
        assert many.shares[row].tolist() == [float(share) for share in one.shares], place
