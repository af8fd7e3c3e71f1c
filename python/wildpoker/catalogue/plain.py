"""Games without wild cards."""

from ..parts import DRAW, HOLDEM, OMAHA, STUD5, Down, flow
from .entry import game

_STUD7_FOR_EIGHT = flow("ddu $ u $ u $ u $", Down(or_common=True), "$")

GAMES = (
    game("holdem", "Texas Hold'em", HOLDEM),
    game("omaha", "Omaha", OMAHA),
    game("stud7", "7 Card Stud", _STUD7_FOR_EIGHT, forced_bet="bring-in", seats=8),
    game("stud5", "5 Card Stud", STUD5, forced_bet="bring-in"),
    game("draw", "5 Card Draw", DRAW),
    game("razz", "Razz", _STUD7_FOR_EIGHT, pot="low", forced_bet="bring-in", seats=8),
    game(
        "lowball-27", "Deuce to Seven Lowball", "ddddd $ draw 5 $", pot="low", low="deuce-to-seven"
    ),
)
