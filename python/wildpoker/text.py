"""Text for people: quoting what a user typed, lists, hints and small tables."""

from collections.abc import Iterable, Sequence

_LONGEST_QUOTE = 40
_LONGEST_NAME = 100
_MOST_LISTED = 12
_SURE = 0.7
_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def printable(text: str) -> str:
    """`text` with every control character, line ends too, written as an escape."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(text: object, limit: int = _LONGEST_QUOTE) -> str:
    """A value as a message shows it: short, printable and, if it is text, in quotes."""
    if isinstance(text, int) and text.bit_length() > 128:
        return "a huge number"  # Python refuses to write out the largest ones.
    whole = str(text)
    shown = printable(whole[:limit]) + ("..." if len(whole) > limit else "")
    return f"'{shown}'" if isinstance(text, str) else shown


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


def sentence(text: str) -> str:
    """Text with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:]}."


def with_article(noun: str) -> str:
    """A noun after "a" or "an"."""
    return f"{'an' if noun[0] in 'aeiou8' else 'a'} {noun}"


def nearest(name: str, valid: Iterable[str], cutoff: float = 0.5) -> str | None:
    """The valid name most like `name`, if any is at least `cutoff` alike (0 to 1)."""
    import difflib

    by_lower_case = {choice.lower(): choice for choice in valid}
    found = difflib.get_close_matches(name[:_LONGEST_NAME].lower(), by_lower_case, 1, cutoff)
    return by_lower_case[found[0]] if found else None


def did_you_mean(name: str, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest name, the choices, or both."""
    choices = list(valid)
    few = len(choices) <= _MOST_LISTED
    match = nearest(name, choices, 0.5 if few else 0.0)
    if match is None:
        return f"; choose {listing(map(quote, choices), 'or')}" if choices else ""
    guess = f"; did you mean {quote(match, _LONGEST_NAME)}?"
    if few and nearest(name, choices, _SURE) is None:
        return f"{guess} Choose {listing(map(quote, choices), 'or')}"
    return guess


def table(rows: Sequence[Sequence[str]], n_left: int) -> list[str]:
    """Rows as lines of columns: the first `n_left` to the left, and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if index < n_left else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
