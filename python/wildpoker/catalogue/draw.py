"""Draw games."""

from ..parts import (
    DRAW,
    OWN_CARDS,
    STUD5,
    STUD7,
    Arrange,
    BoardRank,
    Fixed,
    Form,
    OwnRank,
    Show,
    flow,
)
from .entry import game

DEUCES_HIGH_KINGS_LOW = (Fixed("deuces", half="high"), Fixed("kings", half="low"))

_WIDOW = Form("draw", flow("dddd B1 d $ draw 3 $"), (OWN_CARDS,))
_STUD_WIDOW = Form("stud5", flow("du $ u $ u $ B1 u $"), (OWN_CARDS,))

GAMES = (
    game("deuces-wild", "Deuces Wild", DRAW, wild="deuces", forms=(DRAW, STUD5, STUD7)),
    game("one-eyed-jacks", "One-Eyed Jacks", DRAW, wild="Js Jh", forms=(DRAW, STUD5, STUD7)),
    game(
        "deuces-jacks-axe",
        "Deuces, Jacks, the Man with the Axe",
        DRAW,
        wild="deuces, jacks, Kd",
        house_options=["natural_sevens"],
    ),
    game("low-card-wild", "Low Card Wild", DRAW, wild_rules=[OwnRank(among="all")]),
    game("draw-joker", "Draw Poker with Joker", DRAW, jokers=1, bug=True),
    game(
        "lowball-joker", "Ace to Five Lowball with Joker", "ddddd $ draw 5 $", jokers=1, pot="low"
    ),
    game("spit-in-the-ocean", "Spit in the Ocean", "dddd B1 $ draw 3 $", wild_rules=[BoardRank(0)]),
    game(
        "wild-widow",
        "Wild Widow",
        _WIDOW,
        wild_rules=[BoardRank(0)],
        forms=(_WIDOW, _STUD_WIDOW),
        house_options=["openers"],
    ),
    game(
        "bummer-draw",
        "Bummer Draw",
        "ddddd $ B1 draw 2 $ B1 $",
        checking=False,
        wild_rules=[BoardRank(1)],
    ),
    game(
        "k2-draw",
        "K2 Draw",
        flow("ddddd $ draw 3", Arrange(), Show(2), "$", Show(1), "$", Show(1), "$", Show(1)),
        wild_rules=DEUCES_HIGH_KINGS_LOW,
        pot="split",
    ),
)
