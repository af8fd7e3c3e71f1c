"""What a heading says of its column."""

import re


def _heading(pattern: str) -> re.Pattern[str]:
    """A space in `pattern` stands for anything or nothing between two words."""
    return re.compile(pattern.replace(" ", r"[\W_]*"), re.IGNORECASE)


# Not any word before "hand": a row that says "bad hand" must be reported.
HAND = _heading(
    r"((hole )?(hands?|cards?)|(poker|starting|my|player|hero) hand|c(?=\d)) \d{0,2}"
    r"|holding|hero|(hole|pocket)( cards)?"
)
BOARD = _heading(r"(board|community)( cards?)? \d?")
STREET = _heading(r"(flop|turn|river)( cards?)? \d?")
WILD = _heading(r"wilds?( (rank|card|value)s?)? \d?")
MAY_BE_WILD = _heading(r"(?!.*(used|count|num|#)|(n|is|has)(\b|_|wild)).*wild.*")
# Initials, times and notes may look like cards. So do `ranks` in our own output, and `AKs`.
NOT_CARDS = _heading(
    r"(player|name|who|winner|dealer|initial)s?( name)?|(note|comment|remark)s?|time|took|duration"
    r"|id|seat|state|country|ranks\d*|(hand )?(class|type|label|name|category|description)"
)
# The series that together make one player's cards, as in `down1,down2,up1,up2,up3`.
PART_OF_HAND = _heading(r"|h|hole|hand|pocket|down|door|up|b|board|table|f|flop|t|turn|r|river")

_PLAYER = _heading(r"(?<![a-z])(?:p|player|seat|hand(?= \d+\D+\d)|(?<=\d[\W_])hand) (\d+)")
_PLACE = r"\d+(st|nd|rd|th)?|first|second|third|fourth|fifth|sixth|seventh|(?<![a-z])[a-g]$"


def names_cards(heading: str) -> bool:
    return any(it.fullmatch(heading) for it in (HAND, BOARD, STREET))


def series(heading: str) -> str:
    """What the headings of one player's cards share: `hero` for `hero_card1`, `1` for `p1c2`."""
    if player := _PLAYER.search(heading):
        return player[1]
    return re.sub(rf"{_PLACE}|cards?|(?<![a-z])c(?![a-z])|[\W_]", "", heading.casefold())


def are_numbered_in_turn(headings: list[str]) -> bool:
    """False for `c1,c2,c1,c2` or `c11,c12,c21,c22`, which are two players' cards."""
    numbers = [int(it[-1][:9]) for heading in headings if (it := re.findall(r"\d+", heading))]
    return not numbers or max(numbers) - min(numbers) + 1 == len(set(numbers)) == len(numbers)
