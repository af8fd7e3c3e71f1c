"""Stud games."""

from typing import Any

from ..parts import (
    DRAW,
    OWN_CARDS,
    STUD5,
    STUD6,
    STUD7,
    AfterUp,
    Ban,
    BoardRank,
    ChosenRank,
    ClimbingRank,
    ExtraCard,
    KnockOut,
    LastUp,
    NoPeek,
    OwnRank,
    PayOrFold,
    Pick,
    PlayerCount,
    SetHands,
    Up,
    Washout,
    flow,
)
from ..parts.forms import FORMS
from .draw import DEUCES_HIGH_KINGS_LOW
from .entry import game

_LOWEST_DOWN = (OwnRank(),)
_LOW_FOR_HIGH = (OwnRank(half="high"), OwnRank(highest=True, half="low"))
_BASEBALL: dict[str, Any] = {"wild": "threes, nines", "fee": "small"}
_FEES_AND_FOURS = (PayOrFold("3 9"), ExtraCard("4", when_exposed=True))

FIXED_WILD_CARDS = (
    game("dr-pepper", "Dr. Pepper", STUD7, wild="tens, deuces, fours", forms=(STUD7, DRAW)),
    game("heinz-57", "Heinz 57", STUD7, wild="fives, sevens", forms=(STUD7, DRAW)),
    game(
        "pregnant-threes",
        "Pregnant Threes",
        STUD7,
        wild="threes, sixes, nines",
        forms=(STUD7, DRAW),
    ),
    game(
        "woolworth",
        "Woolworth",
        STUD7,
        wild="fives, tens",
        triggers=[PayOrFold("5", fee="small"), PayOrFold("T", fee="big")],
    ),
    game(
        "baseball",
        "Baseball",
        STUD7,
        triggers=_FEES_AND_FOURS,
        house_options=["pay_on"],
        **_BASEBALL,
    ),
    game(
        "rainy-day-baseball",
        "Rainy Day Baseball",
        STUD7,
        triggers=[*_FEES_AND_FOURS, Washout("Qs")],
        house_options=["pay_on"],
        **_BASEBALL,
    ),
    game(
        "night-baseball",
        "Night Baseball",
        flow("ddddddd", NoPeek(small_rounds=3)),
        triggers=[PayOrFold("3 9"), ExtraCard("4")],
        **_BASEBALL,
    ),
)

OWN_WILD_RANK = (
    game("low-hole-stud7", "7 Card Stud, Low Hole Card Wild", STUD7, wild_rules=_LOWEST_DOWN),
    game(
        "low-hole-stud6",
        "6 Card Stud, Low Hole Card Wild",
        STUD6,
        wild_rules=_LOWEST_DOWN,
        house_options=["dealing"],
    ),
    game("hole-card-stud5", "5 Card Stud, Hole Card Wild", STUD5, wild_rules=_LOWEST_DOWN),
    game(
        "u-pick-stud5",
        "U Pick 5 Card Stud",
        flow("d") + flow(Pick(), "$") * 4,
        wild_rules=_LOWEST_DOWN,
    ),
    game(
        "low-for-high-stud7",
        "7 Card Low for High, High for Low",
        STUD7,
        wild_rules=_LOW_FOR_HIGH,
        pot="split",
        declare="simultaneous",
    ),
    game(
        "low-for-high-stud6",
        "6 Card Low for High, High for Low",
        STUD6,
        wild_rules=_LOW_FOR_HIGH,
        pot="split",
        declare="simultaneous",
        house_options=["dealing"],
    ),
    game(
        "low-in-the-high",
        "Low in the High, High in the Low",
        STUD7,
        wild_rules=[
            OwnRank(among="all", ace="skipped", half="high"),
            OwnRank(among="all", highest=True, ace="skipped", half="low"),
        ],
        pot="split",
        qualifier=8,
    ),
    game(
        "wild-razz-berry",
        "Wild Razz-Berry",
        STUD7,
        wild_rules=[OwnRank(highest=True, ace="low")],
        pot="low",
    ),
    game(
        "red-razz-berry",
        "Red Razz-Berry",
        STUD7,
        wild_rules=[OwnRank(highest=True, ace="low", suits="red")],
        pot="low",
    ),
    game(
        "black-razz-berry",
        "Black Razz-Berry",
        STUD7,
        wild_rules=[OwnRank(highest=True, ace="low", suits="black")],
        pot="low",
    ),
    game("master-baiter", "Master Baiter", STUD7, wild_rules=[OwnRank(shown_by_next=True)]),
    game(
        "kings-and-little-ones",
        "Kings and Little Ones",
        STUD7,
        wild="kings",
        wild_rules=_LOWEST_DOWN,
    ),
    game(
        "shifting-sands",
        "Shifting Sands",
        flow("d") + flow(Up(rolled=True), "$") * 4,
        wild_rules=_LOWEST_DOWN,
    ),
    game("pick-your-wild", "Pick Your Wild", STUD7, wild_rules=[ChosenRank()]),
)

SHARED_WILD_RANK = (
    game(
        "yankey-baseball",
        "Yankey Baseball",
        STUD7,
        wild_rules=[LastUp("3 5 7 9")],
        fee="small",
        house_options=["buy_on_four", "queen_of_hearts"],
    ),
    game("follow-the-queen", "Follow the Queen", STUD7, wild_rules=[AfterUp("Q")]),
    game(
        "queens-and-subjects",
        "Queens and Subjects",
        STUD7,
        wild="queens",
        wild_rules=[AfterUp("Q")],
    ),
    game(
        "return-of-the-king", "Return of the King", STUD7, wild_rules=[LastUp("Q K", default="Q")]
    ),
    game("sequence", "Sequence", STUD7, wild_rules=[ClimbingRank("2")]),
    game(
        "kings-and-commoners",
        "Kings and Commoners",
        STUD7,
        wild_rules=DEUCES_HIGH_KINGS_LOW,
        pot="split",
        forms=(STUD7, STUD5),
    ),
    game("count-down", "Count Down", STUD7, wild_rules=[PlayerCount()], forms=FORMS),
    game(
        "good-bad-ugly",
        "The Good, the Bad and the Ugly",
        flow("ddu $ u $ B1 u $ B1", Ban(1), "u $ B1", KnockOut(2), "d $"),
        wild_rules=[BoardRank(0)],
        ways=[OWN_CARDS],
    ),
    game(
        "cow-pie-joker",
        "Cow Pie Stud with Joker",
        flow(*STUD7.flow, SetHands(), "$"),
        jokers=1,
        bug=True,
        pot="split",
    ),
)
