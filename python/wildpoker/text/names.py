"""What else players call the values of options, stakes and declarations."""

import re
from collections.abc import Iterable

_OTHER_NAMES = {
    "high": ("hi",),
    "low": ("lo", "lowball"),
    "split": ("hi-lo", "high-low", "hi-low", "high-lo", "hi-lo split", "high-low split"),
    "both": ("hi-lo", "high-low", "hi-low", "high-lo", "both ways", "swing", "pig", "hog"),
    "ace-to-five": ("A-5", "A to 5", "ace to 5", "ace-five", "California", "razz"),
    "ace-to-six": ("A-6", "A to 6", "ace to 6", "ace-six", "London"),
    "deuce-to-seven": ("2-7", "2 to 7", "deuce to 7", "deuce-seven", "Kansas City"),
    "short-deck": ("six plus", "6+"),
    "three-card": ("3 card",),
    "short": ("short deck", "six plus", "6+"),
    "standard": ("full", "52"),
    "one pair": ("pair",),
    "two pair": ("two pairs",),
    "three of a kind": ("trips", "set", "3 of a kind"),
    "four of a kind": ("quads", "4 of a kind"),
    "five of a kind": ("5 of a kind",),
    "royal flush": ("royal",),
    "consecutive": ("sequential", "in turn"),
    "fixed": ("limit", "fixed limit", "FL"),
    "spread": ("spread limit",),
    "pot": ("pot limit", "PL"),
    "no": ("no limit", "NL"),
    "small": ("small bet",),
    "big": ("big bet",),
    "draw": ("five card draw", "5 card draw"),
    "stud5": ("five card stud", "5 card stud"),
    "stud6": ("six card stud", "6 card stud"),
    "stud7": ("seven card stud", "7 card stud"),
    "holdem": ("Texas hold'em",),
}


def _bare(name: str) -> str:
    """A name without its case, and without the signs that people put between its words."""
    return re.sub(r"(?<=[^\W_])[-\s_/'’\u2010-\u2013]+(?=[^\W_])", "", name.strip().lower())


def usual_name(name: str, valid: Iterable[str]) -> str | None:
    """The one of the `valid` names that `name` is another name or another spelling of."""
    bare = _bare(name)
    names = ((usual, it) for usual in valid for it in (usual, *_OTHER_NAMES.get(usual, ())))
    return next((usual for usual, other in names if _bare(other) == bare), None)
