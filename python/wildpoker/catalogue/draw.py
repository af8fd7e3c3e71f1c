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
    game("deuces-wild", DRAW, wild="deuces", forms=(DRAW, STUD5, STUD7)),
    game("one-eyed-jacks", DRAW, title="One-Eyed Jacks", wild="Js Jh", forms=(DRAW, STUD5, STUD7)),
    game(
        "deuces-jacks-axe",
        DRAW,
        title="Deuces, Jacks, the Man with the Axe",
        wild="deuces, jacks, Kd",
        house_options=["natural_sevens"],
    ),
    game("low-card-wild", DRAW, wild_rules=[OwnRank(among="all")]),
    game("draw-joker", DRAW, title="Draw Poker with Joker", jokers=1, bug=True),
    game(
        "lowball-joker",
        "ddddd $ draw 5 $",
        title="Ace to Five Lowball with Joker",
        jokers=1,
        pot="low",
    ),
    game("spit-in-the-ocean", "dddd B1 $ draw 3 $", wild_rules=[BoardRank(0)]),
    game(
        "wild-widow",
        _WIDOW,
        wild_rules=[BoardRank(0)],
        forms=(_WIDOW, _STUD_WIDOW),
        house_options=["openers"],
    ),
    game("bummer-draw", "ddddd $ B1 draw 2 $ B1 $", checking=False, wild_rules=[BoardRank(1)]),
    game(
        "k2-draw",
        flow("ddddd $ draw 3", Arrange(), Show(2), "$", Show(1), "$", Show(1), "$", Show(1)),
        wild_rules=DEUCES_HIGH_KINGS_LOW,
        pot="split",
    ),
)
