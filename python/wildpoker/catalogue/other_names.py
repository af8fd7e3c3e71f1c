"""What else players call the built-in games."""

from typing import Any, NamedTuple


class OtherName(NamedTuple):
    """A game under some options. Stakes are no part of a game, so `limit` is only a default."""

    id: str
    options: dict[str, Any]
    limit: str | None = None


def _names(names: str, id: str, limit: str | None = None, **options: Any) -> dict[str, OtherName]:
    return dict.fromkeys(names.split(", "), OtherName(id, options, limit))


def _hi_lo(*games: str) -> str:
    endings = "hi-lo, high-low, 8 or better, eight or better, hi-lo 8 or better, H/L, 8"
    return ", ".join(f"{game} {ending}" for game in games for ending in endings.split(", "))


OTHER_NAMES = {
    **_names("Texas", "holdem"),
    **_names(
        "NLHE, NLH, NLTH, NL hold'em, no-limit hold'em, no-limit Texas hold'em", "holdem", "no"
    ),
    **_names("PLHE, pot-limit hold'em", "holdem", "pot"),
    **_names("LHE, FLHE, FL hold'em, limit hold'em, fixed-limit hold'em", "holdem", "fixed"),
    **_names("Omaha high, Omaha hi, Omaha hold'em", "omaha"),
    **_names("PLO, PLO4, pot-limit Omaha", "omaha", "pot"),
    **_names(f"O8, FLO8, LO8, {_hi_lo('Omaha')}", "omaha-8"),
    **_names(_hi_lo("PLO", "pot-limit Omaha"), "omaha-8", "pot"),
    **_names(_hi_lo("5 card Omaha"), "big-o"),
    **_names("stud, 7 stud, 7CS, stud high, stud hi", "stud7"),
    **_names(_hi_lo("stud", "7 stud", "7 card stud"), "stud-8"),
    **_names("7 card stud low, stud low", "razz"),
    **_names("5 stud, 5CS", "stud5"),
    **_names("5CD, 5 draw", "draw"),
    **_names("jacks or better, jackpots", "draw", openers=True),
    **_names("2-7, 2-7 lowball, 2-7 single draw, 27SD, deuce to seven", "lowball-27"),
    **_names("Kansas City, Kansas City lowball", "lowball-27"),
    **_names("triple draw, 2-7 triple draw, 27TD", "triple-draw-27"),
    **_names("A-5 triple draw, ace to 5 triple draw", "triple-draw-a5"),
    **_names("short deck, six plus, 6+ hold'em, six plus hold'em, Triton hold'em", "short-deck"),
    **_names("baducey, badeucey, baduecey", "badeucy"),
    **_names("badacy", "badacey"),
    **_names("PLO5, 5 card PLO", "omaha5", "pot"),
    **_names("PLO6, 6 card PLO", "omaha6", "pot"),
    **_names("California lowball", "lowball-joker"),
    **_names("spit", "spit-in-the-ocean"),
    **_names("follow the lady, chase the queen, chase the lady, FTQ", "follow-the-queen"),
    **_names("low hole, low hole card, low in the hole", "low-hole-stud7"),
    **_names("Doctor Pepper", "dr-pepper"),
    **_names("Heinz", "heinz-57"),
    **_names("Woolworth's, five and dime", "woolworth"),
    **_names("kings and little men, kings and lows", "kings-and-little-ones"),
    **_names("midnight baseball, no-peek baseball", "night-baseball"),
    **_names("high Chicago", "chicago"),
    **_names("Black Maria", "black-mariah"),
    **_names("pass the trash", "anaconda"),
    **_names("double board", "double-board-omaha"),
    **_names("double board PLO", "double-board-omaha", "pot"),
    **_names("Dramaha", "drawmaha"),
    **_names("two-card guts, 2 card guts", "guts"),
    **_names("3 card guts", "three-card-guts"),
}
