"""Games with a board."""

from itertools import product

from ..parts import (
    HOLDEM,
    OMAHA,
    OWN_CARDS,
    Bet,
    BoardCard,
    BoardExtreme,
    BoardRank,
    Promote,
    UpBetween,
    Way,
    flow,
)
from ..parts.forms import FORMS
from .entry import game

FIVE_AND_FIVE = "ddddd $ B1 $ B1 $ B1 $ B1 $ B1 $"
CROSS_ARMS = Way(lines=((0, 4, 2), (1, 4, 3)))

_WINGS = (*product((0, 1, 2), (6, 7), (10,)), *product((3, 4, 5), (8, 9), (10,)))
_ONE_OF_EACH_LEVEL = tuple(product((0, 1, 2), (3, 4), (5,)))
_THROUGH_SIX = ((0, 6, 3), (1, 6, 4), (2, 6, 5))
_PAY_LINES = ((0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_HEX_NEIGHBOURS = ((0, 4, 1), (4, 1, 2), (1, 2, 5), (2, 5, 3), (5, 3, 0), (3, 0, 4))

# fmt: off
_BUTTERFLY = (
    "0       3",
    "  6   8  ",
    "1   10  4",
    "  7   9  ",
    "2       5",
)
_PYRAMID = (
    "  5  ",
    " 3 4 ",
    "0 1 2",
)
_PYRAMID_AND_CHALLENGER = (
    "  5   6",
    " 3 4   ",
    "0 1 2  ",
)
_RING = (
    " 0 1 ",
    "5 6 2",
    " 4 3 ",
)
_REELS = (
    "0 3 6",
    "1 4 7",
    "2 5 8",
)
CROSS = (
    "  0  ",
    "3 4 1",
    "  2  ",
)
_ELEVATOR = (
    "0   3",
    "1 6 4",
    "2   5",
)
_HEXAGON = (
    " 0 4 ",
    "3 6 1",
    " 5 2 ",
)
# fmt: on

TWO_OWN_CARDS = (
    game(
        "wild-butterfly",
        "dddd $ B6 $ B4 $ B1 $",
        layout=_BUTTERFLY,
        wild_rules=[BoardCard(10), BoardRank(10, own_only=True)],
        ways=[Way(own=2, lines=_WINGS)],
    ),
    game(
        "king-tut",
        "dddd $ B3 $ B2 $ B1 $",
        layout=_PYRAMID,
        wild_rules=[BoardRank(5)],
        ways=[Way(own=2, lines=_ONE_OF_EACH_LEVEL)],
    ),
    game(
        "king-tuts-tomb",
        "dddd $ B3 $ B2 $ B1 $ B1 $",
        title="King Tut's Tomb",
        layout=(*_PYRAMID, "", "  6"),
        wild_rules=[BoardRank(6)],
        ways=[Way(own=2, lines=_ONE_OF_EACH_LEVEL)],
    ),
    game(
        "king-tuts-revenge",
        flow("dddd $ B3 $ B2 $ B1 $ B1", Promote(5, by=6), Bet(if_promoted=True)),
        title="King Tut's Revenge",
        layout=_PYRAMID_AND_CHALLENGER,
        wild_rules=[BoardRank(5)],
        ways=[Way(own=2, lines=_ONE_OF_EACH_LEVEL)],
    ),
    game(
        "trinity",
        "ddd $ B3 $ B3 $ B1 $",
        layout=_RING,
        wild_rules=[BoardRank(6)],
        ways=[Way(own=2, lines=_THROUGH_SIX)],
    ),
    game(
        "slot-machine-omaha",
        "dddd $ B3 $ B3 $ B3 $",
        layout=_REELS,
        wild="sevens",
        ways=[Way(own=2, lines=_PAY_LINES)],
    ),
    game("leaners", OMAHA, runs="leaners", pot="split", qualifier=8, forms=FORMS),
    game("jumpers", OMAHA, runs="jumpers", pot="split", qualifier=8, forms=FORMS),
)

ANY_FIVE_CARDS = (
    game("wild-twist", HOLDEM, jokers="Xc Xd Xh Xs", limit="no", seats=9),
    game(
        "holdem-stud-joker",
        "dd $ u B1 $ u B1 $ d B1 $",
        title="Hold'em Stud with Joker",
        jokers=1,
        bug=True,
    ),
    game("bummer", "ddddd $ B1 $ B1 $", checking=False, wild_rules=[BoardRank(1)]),
    game("west-cincinnati", "ddddd $ B1 $ B1 $ B1 $ B1 $", wild_rules=[BoardExtreme()]),
    game("cincinnati-liz", FIVE_AND_FIVE, wild_rules=[BoardExtreme()]),
    game(
        "criss-cross",
        "dddd $ B1 $ B1 $ B1 $ B1 $ B1 $",
        title="Criss-Cross",
        layout=CROSS,
        wild_rules=[BoardRank(4)],
        ways=[CROSS_ARMS],
    ),
    game(
        "express-elevator",
        "dddd $ B3 $ B3 $ B1 $",
        layout=_ELEVATOR,
        wild_rules=[BoardCard(6)],
        ways=[Way(lines=_THROUGH_SIX)],
    ),
    game(
        "slot-machine-stud",
        "dddd $ B3 $ B3 $ B3 $",
        layout=_REELS,
        wild="sevens",
        ways=[Way(lines=_PAY_LINES)],
    ),
    game(
        "wild-hex",
        "dddd $ B2 $ B2 $ B2 $ B1 $",
        layout=_HEXAGON,
        wild_rules=[BoardRank(6, own_only=True)],
        ways=[Way(lines=_HEX_NEIGHBOURS)],
    ),
    game(
        "fill-your-crack",
        "ddddd $ B1 $ B1 $ u $",
        wild_rules=[UpBetween(0, 1)],
        house_options=["hole_cards", "pay_for_wild", "forfeit", "replace"],
    ),
    game(
        "triple-option",
        "ddddd $ B3 $ B2 $ B1 $",
        layout=["0 1 2  3 4  5"],
        wild_rules=[BoardRank(3, way=1), BoardRank(4, way=1), BoardRank(5, way=2)],
        ways=[Way(lines=((0, 1, 2),)), OWN_CARDS, Way(own=4, lines=((5,),))],
    ),
)
