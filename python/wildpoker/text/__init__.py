"""Text for people: quoting what a user typed, lists and hints."""

import operator
import re
from collections.abc import Iterable

_LONGEST_QUOTE = 40
_LONGEST_NAME = 100
_MOST_LISTED = 16
_NEAR = 0.8
_MOST_WITH_A_FRAGMENT = 3
_SHORTEST_FRAGMENT = 3
_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

NUMBER = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
"""The pattern of a number with no sign."""

UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Controls, line ends, what reverses the direction of text, and what UTF-8 cannot hold."""


def printable(text: str) -> str:
    """`text` with each character that is `UNSAFE` written as an escape."""
    return text if text.isprintable() else UNSAFE.sub(lambda found: _escape(found[0]), text)


def _escape(character: str) -> str:
    return ascii(character)[1:-1]


def quote(text: object, limit: int = _LONGEST_QUOTE) -> str:
    """A value as a message shows it: short, printable and, if it is text, in quotes."""
    if isinstance(text, int) and text.bit_length() > 128:
        return "a huge number"  # Python refuses to write out the largest ones.
    whole = str(text)
    # An unseen character is shown too, since it may be what is wrong.
    shown = "".join(char if char.isprintable() else _escape(char) for char in whole[:limit])
    shown += "..." if len(whole) > limit else ""
    return f"'{shown}'" if isinstance(text, str) else shown


def shortened(text: str, limit: int) -> str:
    """`text`, with dots for what is past the limit."""
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def listing(items: Iterable[str], last: str = "and") -> str:
    """The items in a sentence: "a, b and c"."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def number_word(number: int) -> str:
    """A number as a sentence has it."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    """A number of things: "one card", "two cards"."""
    return f"{number_word(number)} {noun}{'' if number == 1 else 's'}"


def counted_in_digits(number: int, noun: str) -> str:
    """A number of things that may be many: "1 hand", "2,500 hands"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capitalized(text: str) -> str:
    """Text with a capital first, and its other letters as they are."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Text with a capital and a full stop."""
    return f"{capitalized(text)}."


def with_article(noun: str) -> str:
    """A noun after "a" or "an"."""
    return f"{'an' if noun[0] in 'aeiou8' else 'a'} {noun}"


def nearest(name: str, valid: Iterable[str]) -> str | None:
    """The valid name of which `name` may be a misspelling or a fragment, if there is one."""
    import difflib

    choices = {choice.lower(): choice for choice in valid}
    typed = name[:_LONGEST_NAME].lower()
    found = difflib.get_close_matches(typed, choices, 1, _NEAR)
    if not found and len(typed) >= _SHORTEST_FRAGMENT:
        words = {it: re.split(r"[-_ ]", it) for it in choices}
        found = [it for it in choices if it.startswith(typed) or typed in words[it]]
        found = found if len(found) <= _MOST_WITH_A_FRAGMENT else []
        found += [it for it in choices if _is_one_typo(typed, it)]
    return choices[found[0]] if found else None


def _is_one_typo(typed: str, name: str) -> bool:
    """One wrong letter, or two swapped. difflib misses these in a short name."""
    if len(typed) != len(name):
        return False
    wrong = sum(map(operator.ne, typed, name))
    return wrong == 1 or (wrong == 2 and sorted(typed) == sorted(name))


def did_you_mean(name: str, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name: one that is near, or else the choices if few."""
    choices = list(valid)
    if match := nearest(name, choices):
        return f"; did you mean {quote(match, _LONGEST_NAME)}?"
    if 0 < len(choices) <= _MOST_LISTED:
        return f"; choose {listing(map(quote, choices), 'or')}"
    return ""
