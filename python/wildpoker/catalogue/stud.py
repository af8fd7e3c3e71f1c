"""Stud games."""

from typing import Any

from ..cards import SUITS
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
from ..spec.game import GameSpec
from .draw import DEUCES_HIGH_KINGS_LOW
from .entry import game

_LOWEST_DOWN = (OwnRank(),)
_LOW_FOR_HIGH: dict[str, Any] = {
    "wild_rules": (OwnRank(half="high"), OwnRank(highest=True, half="low")),
    "pot": "split",
    "declare": "simultaneous",
}
_BASEBALL: dict[str, Any] = {"wild": "threes, nines", "fee": "small"}
_FEES_AND_FOURS = (PayOrFold("3 9"), ExtraCard("4", when_exposed=True))


def _razz_berry(name: str, suits: str) -> GameSpec:
    rule, title = OwnRank(highest=True, ace="low", suits=suits), f"{name.title()} Razz-Berry"
    return game(f"{name}-razz-berry", STUD7, title=title, wild_rules=[rule], pot="low")


FIXED_WILD_CARDS = (
    game("dr-pepper", STUD7, title="Dr. Pepper", wild="tens, deuces, fours", forms=(STUD7, DRAW)),
    game("heinz-57", STUD7, wild="fives, sevens", forms=(STUD7, DRAW)),
    game("pregnant-threes", STUD7, wild="threes, sixes, nines", forms=(STUD7, DRAW)),
    game(
        "woolworth",
        STUD7,
        wild="fives, tens",
        triggers=[PayOrFold("5", fee="small"), PayOrFold("T", fee="big")],
    ),
    game("baseball", STUD7, triggers=_FEES_AND_FOURS, house_options=["pay_on"], **_BASEBALL),
    game(
        "rainy-day-baseball",
        STUD7,
        triggers=[*_FEES_AND_FOURS, Washout("Qs")],
        house_options=["pay_on"],
        **_BASEBALL,
    ),
    game(
        "night-baseball",
        flow("ddddddd", NoPeek(small_rounds=3)),
        triggers=[PayOrFold("3 9"), ExtraCard("4")],
        **_BASEBALL,
    ),
)

OWN_WILD_RANK = (
    game("low-hole-stud7", STUD7, title="7 Card Stud, Low Hole Card Wild", wild_rules=_LOWEST_DOWN),
    game(
        "low-hole-stud6",
        STUD6,
        title="6 Card Stud, Low Hole Card Wild",
        wild_rules=_LOWEST_DOWN,
        house_options=["dealing"],
    ),
    game("hole-card-stud5", STUD5, title="5 Card Stud, Hole Card Wild", wild_rules=_LOWEST_DOWN),
    game(
        "u-pick-stud5",
        flow("d") + flow(Pick(), "$") * 4,
        title="U Pick 5 Card Stud",
        wild_rules=_LOWEST_DOWN,
    ),
    game("low-for-high-stud7", STUD7, title="7 Card Low for High, High for Low", **_LOW_FOR_HIGH),
    game(
        "low-for-high-stud6",
        STUD6,
        title="6 Card Low for High, High for Low",
        house_options=["dealing"],
        **_LOW_FOR_HIGH,
    ),
    game(
        "low-in-the-high",
        STUD7,
        title="Low in the High, High in the Low",
        wild_rules=[
            OwnRank(among="all", ace="skipped", half="high"),
            OwnRank(among="all", highest=True, ace="skipped", half="low"),
        ],
        pot="split",
        qualifier=8,
    ),
    _razz_berry("wild", SUITS),
    _razz_berry("red", "red"),
    _razz_berry("black", "black"),
    game("master-baiter", STUD7, wild_rules=[OwnRank(shown_by_next=True)]),
    game("kings-and-little-ones", STUD7, wild="kings", wild_rules=_LOWEST_DOWN),
    game("shifting-sands", flow("d") + flow(Up(rolled=True), "$") * 4, wild_rules=_LOWEST_DOWN),
    game("pick-your-wild", STUD7, wild_rules=[ChosenRank()]),
)

SHARED_WILD_RANK = (
    game(
        "yankey-baseball",
        STUD7,
        wild_rules=[LastUp("3 5 7 9")],
        fee="small",
        house_options=["buy_on_four", "queen_of_hearts"],
    ),
    game("follow-the-queen", STUD7, wild_rules=[AfterUp("Q")]),
    game("queens-and-subjects", STUD7, wild="queens", wild_rules=[AfterUp("Q")]),
    game("return-of-the-king", STUD7, wild_rules=[LastUp("Q K", default="Q")]),
    game("sequence", STUD7, wild_rules=[ClimbingRank("2")]),
    game(
        "kings-and-commoners",
        STUD7,
        wild_rules=DEUCES_HIGH_KINGS_LOW,
        pot="split",
        forms=(STUD7, STUD5),
    ),
    game("count-down", STUD7, wild_rules=[PlayerCount()], forms=FORMS),
    game(
        "good-bad-ugly",
        flow("ddu $ u $ B1 u $ B1", Ban(1), "u $ B1", KnockOut(2), "d $"),
        title="The Good, the Bad and the Ugly",
        wild_rules=[BoardRank(0)],
        ways=[OWN_CARDS],
    ),
    game(
        "cow-pie-joker",
        flow(*STUD7.flow, SetHands(), "$"),
        title="Cow Pie Stud with Joker",
        jokers=1,
        bug=True,
        pot="split",
    ),
)
