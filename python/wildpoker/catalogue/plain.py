"""Games without wild cards."""

from typing import Any

from ..parts import (
    DRAW,
    EXACTLY_TWO,
    HOLDEM,
    OMAHA,
    OWN_CARDS,
    STUD5,
    STUD7,
    Arrange,
    BestCard,
    Down,
    EachWay,
    Show,
    Washout,
    Way,
    flow,
)
from .board import CROSS, CROSS_ARMS, FIVE_AND_FIVE
from .entry import game

_STUD7_FOR_EIGHT = flow("ddu $ u $ u $ u $", Down(or_common=True), "$")
_EIGHT_OR_BETTER: dict[str, Any] = {"pot": "split", "qualifier": 8}
_TWO_BOARDS = ((0, 1, 2, 6, 8), (3, 4, 5, 7, 9))

CARD_ROOM_GAMES = (
    game("holdem", "Texas Hold'em", HOLDEM),
    game("omaha", "Omaha", OMAHA),
    game("stud7", "7 Card Stud", _STUD7_FOR_EIGHT, forced_bet="bring-in", seats=8),
    game("stud5", "5 Card Stud", STUD5, forced_bet="bring-in"),
    game("draw", "5 Card Draw", DRAW),
    game("razz", "Razz", _STUD7_FOR_EIGHT, pot="low", forced_bet="bring-in", seats=8),
    game(
        "lowball-27", "Deuce to Seven Lowball", "ddddd $ draw 5 $", pot="low", low="deuce-to-seven"
    ),
    game("omaha-8", "Omaha 8 or Better", OMAHA, **_EIGHT_OR_BETTER),
    game(
        "stud-8",
        "Stud 8 or Better",
        _STUD7_FOR_EIGHT,
        forced_bet="bring-in",
        seats=8,
        **_EIGHT_OR_BETTER,
    ),
    game(
        "big-o",
        "Big O",
        "ddddd $ B3 $ B1 $ B1 $",
        ways=[EXACTLY_TWO],
        forced_bet="blinds",
        **_EIGHT_OR_BETTER,
    ),
    game(
        "triple-draw-27",
        "Deuce to Seven Triple Draw",
        "ddddd $ draw 5 $ draw 5 $ draw 5 $",
        pot="low",
        low="deuce-to-seven",
        forced_bet="blinds",
    ),
)

HOME_GAMES = (
    game("chicago", "Chicago", STUD7, contests=[BestCard()]),
    game("low-chicago", "Low Chicago", STUD7, contests=[BestCard(highest=False)]),
    game("black-mariah", "Black Mariah", STUD7, contests=[BestCard()], triggers=[Washout("Qs")]),
    game(
        "anaconda",
        "Anaconda",
        flow("ddddddd $ give 3 $ give 2 $ give 1 drop 2", Arrange()) + flow(Show(1), "$") * 4,
        pot="split",
    ),
    game("cincinnati", "Cincinnati", FIVE_AND_FIVE),
    game("iron-cross", "Iron Cross", FIVE_AND_FIVE, layout=CROSS, ways=[CROSS_ARMS]),
    game("crazy-pineapple", "Crazy Pineapple", "ddd $ B3 $ drop 1 B1 $ B1 $", forced_bet="blinds"),
    game(
        "double-board-omaha",
        "Double Board Omaha",
        "dddd $ B6 $ B2 $ B2 $",
        layout=[" ".join(map(str, board)) for board in _TWO_BOARDS],
        ways=[Way(own=2, lines=(board,)) for board in _TWO_BOARDS],
        contests=[EachWay(("first board", "second board"))],
        forced_bet="blinds",
    ),
    game(
        "drawmaha",
        "Drawmaha",
        "ddddd $ B3 $ draw 5 B1 $ B1 $",
        ways=[EXACTLY_TWO, OWN_CARDS],
        contests=[EachWay(("Omaha hand", "draw hand"))],
        forced_bet="blinds",
    ),
)
