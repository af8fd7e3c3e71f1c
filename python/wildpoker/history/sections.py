"""Cutting a file into its hands, so that a fault in one does not reach the others."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice

from ..errors import HistoryError
from ..files import tidy
from ..files.toml import COMMENT_OR_STRING, KEY
from ..text import printable
from .toml_text import (
    MAX_HAND_CHARACTERS,
    NEEDS_HEADING,
    Section,
    is_users_field,
    read_tables,
    short_name,
)

_GAP = r"(?:\s|\#.*+)*+"
_ASSIGNMENT = rf"{KEY}(?:[ \t]*+\.[ \t]*+{KEY})*+[ \t]*+="
# `[2]` before a comma or a bracket is an item of a list. A mistyped heading, such as `[2` or
# `[hand 2]`, is known by the field after it. One with a dot is a table within a hand.
_HEADING_PATTERN = (
    rf"^[ \t]*+\[[ \t]*+(?:(?P<name>{KEY})[ \t]*+\][ \t]*+(?:\#.*+)?$(?!{_GAP}[\],])"
    rf"|(?P<mistyped>[^\[\]{{.\n]++)\]?[^\[\]{{\n]*+$(?={_GAP}{_ASSIGNMENT}))"
)
_HEADING = re.compile(_HEADING_PATTERN, re.MULTILINE)
_HEADING_OR_STRING = re.compile(f"{_HEADING_PATTERN}|{COMMENT_OR_STRING}", re.MULTILINE)
_BLANK = re.compile(rf"{_GAP}\Z")
_STARTS_AS_TOML = re.compile(rf"{_GAP}(?:\Z|{_ASSIGNMENT}|\[{KEY}\][ \t]*+(?:\#.*+)?(?:\n|\Z))")
_FILE_NAME = re.compile(r"[^\n=]{1,300}\.phhs?", re.IGNORECASE)
_FIELDS_OF_ANY_HAND = ("variant", "starting_stacks", "actions")
# A BOM as `Path.read_text` gives it on Windows.
_MISREAD_BOM = "\xef\xbb\xbf"
# How many times a file may be scanned for the ends of strings that are never closed.
_MOST_REREADINGS = 8
_START_OF_A_LOG = 10_000
# The first match is reported. A tool is suggested only for a format that it reads.
_OTHER_FORMATS = (
    (
        r'(?s)entry\W+at\W+order|-- (start|end)ing hand #|"gameId".*"hands"',
        "It is a PokerNow log, which wildpoker can neither read nor convert",
    ),
    (r'\A\{"format".*"variant"', "It is a saved hand, which Play.from_json reads"),
    (
        r"\A(?!(?s:.*)(\*\*\* FIRST|posts the ante))\s*PokerStars .* Hold'em No Limit",
        "PokerKit converts PokerStars' logs of no-limit hold'em to PHH",
    ),
    (r"(Hand|Game) #", "It is a card room's own log, which wildpoker can neither read nor convert"),
)


def sections(text: str) -> Iterator[Section]:
    """The hands of a `.phhs`, or the one of a `.phh`. Tables of users' own fields are skipped."""
    # Files that were joined into one keep their BOMs.
    text = tidy(text).removeprefix(_MISREAD_BOM).replace("\n\ufeff", "\n")
    _check_is_phh(text)
    rest = _cut_at_headings(text)
    top = next(rest)
    if _has_field(top, "variant|actions"):
        # The headings of a `.phh` are those of its own tables.
        rest = dropwhile(lambda it: _is_users(it) or not _has_field(it, "actions"), rest)
    first = next(rest, None)
    if first is None:
        if not _BLANK.match(text):
            yield Section(None, text, 0)
        return
    if not _holds_no_hand(top):
        yield top._replace(is_stray=True)
    for section in chain([first], rest):
        if not (_is_users(section) and _holds_no_hand(section)):
            yield section


def next_hand_number(text: str) -> int:
    """The heading for one more hand at the end of a `.phhs`, which may be empty."""
    number, not_phhs = 0, HistoryError(f"this is not a .phhs: {NEEDS_HEADING}")
    if not _STARTS_AS_TOML.match(text):
        raise not_phhs
    for section in sections(text):
        if section.heading is None or not _has_field(section, "actions"):
            raise not_phhs
        number = max(number + 1, int(section.heading) if section.heading.isdecimal() else 0)
    return number + 1


def _check_is_phh(text: str) -> None:
    if _FILE_NAME.fullmatch(text):
        raise HistoryError(f"give the text of a history, not its file's name ({printable(text)})")
    if _STARTS_AS_TOML.match(text) or _has_field(Section(None, text, 0), "variant|actions"):
        return
    cause = "this is not PHH, the one format that replay reads"
    found = (words for sign, words in _OTHER_FORMATS if re.search(sign, text[:_START_OF_A_LOG]))
    raise HistoryError(". ".join([cause, *islice(found, 1)]))


def _has_field(section: Section, names: str) -> bool:
    pattern = rf"""^[ \t]*+["']?(?:{names})["']?[ \t]*+="""
    return re.search(pattern, section.text, re.MULTILINE) is not None


def _is_users(section: Section) -> bool:
    return section.heading is not None and section.heading.startswith("_")


def _holds_no_hand(section: Section) -> bool:
    """Whether it is sound TOML with only users' fields. A hand may be named as one of those."""
    try:
        tables = read_tables(section)
    except HistoryError:
        return False
    is_hand = _is_users(section) and all(_has_field(section, name) for name in _FIELDS_OF_ANY_HAND)
    return not is_hand and all(is_users_field(*field) for field in tables.items())


def _cut_at_headings(text: str) -> Iterator[Section]:
    """What is above the first heading, and then each heading with what is under it."""
    name: str | None = None
    start = body = line = reread = 0
    while True:
        following = _HEADING.search(text, body)
        section = Section(name, text[start : following and following.start()], line)
        has_long_string = "'''" in section.text or '"""' in section.text
        if following and has_long_string and reread <= _MOST_REREADINGS * len(text):
            # What looks like a heading may be a line of that string, unless it is never closed.
            later = _heading_outside_strings(text, body)
            end = later.start() if later else min(len(text), start + 2 * MAX_HAND_CHARACTERS)
            if end != following.start():
                longer = section._replace(text=text[start:end])
                try:
                    read_tables(longer)
                    section, following = longer, later
                except HistoryError:
                    reread += end - start
        yield section
        if following is None:
            return
        name = short_name((following["name"] or following["mistyped"]).strip("\"'"))
        (start, body), line = following.span(), line + section.text.count("\n")


def _heading_outside_strings(text: str, start: int) -> re.Match[str] | None:
    """Looks only a little past the longest hand, so that a longer one is refused quickly."""
    matches = _HEADING_OR_STRING.finditer(text, start, start + 2 * MAX_HAND_CHARACTERS)
    return next((found for found in matches if found["name"] or found["mistyped"]), None)
