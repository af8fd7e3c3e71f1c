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
    BestHand,
    Down,
    EachWay,
    InOrOut,
    MatchPot,
    Show,
    Washout,
    Way,
    flow,
)
from .board import CROSS, CROSS_ARMS, FIVE_AND_FIVE
from .entry import game

_STUD7_FOR_EIGHT = flow("ddu $ u $ u $ u $", Down(or_common=True), "$")
_CARD_ROOM: dict[str, Any] = {"forced_bet": "bring-in", "seats": 8}
_EIGHT_OR_BETTER: dict[str, Any] = {"pot": "split", "qualifier": 8}
_TRIPLE_DRAW = "ddddd $ draw 5 $ draw 5 $ draw 5 $"
_LOW_WITH_BLINDS: dict[str, Any] = {"pot": "low", "forced_bet": "blinds"}
_AS_OMAHA: dict[str, Any] = {"ways": [EXACTLY_TWO], "forced_bet": "blinds"}
_TWO_BOARDS = ((0, 1, 2, 6, 8), (3, 4, 5, 7, 9))

CARD_ROOM_GAMES = (
    game("holdem", HOLDEM, title="Texas Hold'em"),
    game("omaha", OMAHA),
    game("stud7", _STUD7_FOR_EIGHT, title="7 Card Stud", **_CARD_ROOM),
    game("stud5", STUD5, title="5 Card Stud", forced_bet="bring-in"),
    game("draw", DRAW, title="5 Card Draw"),
    game("razz", _STUD7_FOR_EIGHT, pot="low", **_CARD_ROOM),
    game(
        "lowball-27",
        "ddddd $ draw 5 $",
        title="Deuce to Seven Lowball",
        pot="low",
        low="deuce-to-seven",
    ),
    game("omaha-8", OMAHA, title="Omaha 8 or Better", **_EIGHT_OR_BETTER),
    game("stud-8", _STUD7_FOR_EIGHT, title="Stud 8 or Better", **_CARD_ROOM, **_EIGHT_OR_BETTER),
    game("big-o", "ddddd $ B3 $ B1 $ B1 $", **_AS_OMAHA, **_EIGHT_OR_BETTER),
    game(
        "triple-draw-27",
        _TRIPLE_DRAW,
        title="Deuce to Seven Triple Draw",
        low="deuce-to-seven",
        **_LOW_WITH_BLINDS,
    ),
    game("triple-draw-a5", _TRIPLE_DRAW, title="Ace to Five Triple Draw", **_LOW_WITH_BLINDS),
    game("badugi", "dddd $ draw 4 $ draw 4 $ draw 4 $", low="badugi", **_LOW_WITH_BLINDS),
    game("badacey", _TRIPLE_DRAW, contests=[BestHand("badugi")], **_LOW_WITH_BLINDS),
    game(
        "badeucy",
        _TRIPLE_DRAW,
        low="deuce-to-seven",
        contests=[BestHand("badugi-ace-high", "badugi")],
        **_LOW_WITH_BLINDS,
    ),
    game("razzdugi", _STUD7_FOR_EIGHT, pot="low", contests=[BestHand("badugi")], **_CARD_ROOM),
    game(
        "short-deck",
        HOLDEM,
        title="Short Deck Hold'em",
        deck="short",
        high="short-deck",
        limit="no",
        seats=9,
    ),
    game("omaha5", "ddddd $ B3 $ B1 $ B1 $", title="5 Card Omaha", **_AS_OMAHA),
    game("omaha6", "dddddd $ B3 $ B1 $ B1 $", title="6 Card Omaha", **_AS_OMAHA),
    game("courchevel", "ddddd B1 $ B2 $ B1 $ B1 $", **_AS_OMAHA),
)

HOME_GAMES = (
    game("chicago", STUD7, contests=[BestCard()]),
    game("low-chicago", STUD7, contests=[BestCard(highest=False)]),
    game("black-mariah", STUD7, contests=[BestCard()], triggers=[Washout("Qs")]),
    game(
        "anaconda",
        flow("ddddddd $ give 3 $ give 2 $ give 1 drop 2", Arrange()) + flow(Show(1), "$") * 4,
        pot="split",
    ),
    game("cincinnati", FIVE_AND_FIVE),
    game("iron-cross", FIVE_AND_FIVE, layout=CROSS, ways=[CROSS_ARMS]),
    game("pineapple", "ddd $ drop 1 B3 $ B1 $ B1 $", forced_bet="blinds"),
    game("crazy-pineapple", "ddd $ B3 $ drop 1 B1 $ B1 $", forced_bet="blinds"),
    game("irish", "dddd $ B3 $ drop 2 B1 $ B1 $", forced_bet="blinds"),
    game("super-holdem", "ddd $ B3 $ B1 $ B1 $", title="Super Hold'em", forced_bet="blinds"),
    game(
        "double-board-omaha",
        "dddd $ B6 $ B2 $ B2 $",
        layout=[" ".join(map(str, board)) for board in _TWO_BOARDS],
        ways=[Way(own=2, lines=(board,)) for board in _TWO_BOARDS],
        contests=[EachWay(("first board", "second board"))],
        forced_bet="blinds",
    ),
    game(
        "drawmaha",
        "ddddd $ B3 $ draw 5 B1 $ B1 $",
        ways=[EXACTLY_TWO, OWN_CARDS],
        contests=[EachWay(("Omaha hand", "draw hand"))],
        forced_bet="blinds",
    ),
    game("guts", flow("dd", InOrOut()), settlement=MatchPot()),
    game("three-card-guts", flow("ddd", InOrOut()), settlement=MatchPot(), high="three-card"),
)
