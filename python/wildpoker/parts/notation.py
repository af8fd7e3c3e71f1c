"""The short way to write a flow: `"ddu $ B1 $ draw 3 $"`."""

import re
from collections.abc import Callable

from ..checks import wrong_type
from ..errors import RulesError
from ..text import listing, quote
from ._base import Step
from ._part import MAX_TEXT
from .steps import Bet, Down, Up

_LETTERS: dict[str, Step] = {"d": Down(), "u": Up(), "$": Bet()}


def flow(*pieces: str | Step) -> tuple[Step, ...]:
    """Steps from text such as `"ddu $ B1 $ draw 3 $"`, mixed with steps that have no short form.

    `d` is a card down to each player, `u` one up, `B3` three board cards and `$` a betting round.
    """
    steps: list[Step] = []
    for piece in pieces:
        if isinstance(piece, Step):
            steps.append(piece)
        elif isinstance(piece, str):
            steps += _read_steps(piece)
        else:
            raise wrong_type("a piece of a flow", "text or a Step", piece)
    return tuple(steps)


def short_form(step: Step) -> str | None:
    """What `flow` reads as this step, if anything does."""
    if step._word:
        (number,) = vars(step).values()
        return f"{step._word}{number}"
    return next((letter for letter, plain in _LETTERS.items() if plain == step), None)


def _read_steps(text: str) -> list[Step]:
    if len(text) > MAX_TEXT:
        raise RulesError(f"a flow may have at most {MAX_TEXT} characters")
    kinds: dict[str, Callable[..., Step]] = {
        kind._word: kind for kind in Step.__subclasses__() if kind._word
    }
    groups = "".join(f"{word}([0-9]{{1,3}})|".replace(" ", r"\s*") for word in kinds)
    pattern = re.compile(rf"\s*(?:{groups}([du$]))\s*", re.IGNORECASE)
    steps: list[Step] = []
    text, offset = text.strip(), 0
    while offset < len(text):
        found = pattern.match(text, offset)
        if found is None:
            known = listing([*_LETTERS, *(f"{word}3" for word in kinds)])
            raise RulesError(
                f"cannot read the flow from {quote(text[offset:])}: "
                f"its steps are {known}, with any number for 3. Any other step is an item of "
                "the flow's list by itself, in TOML a table with its kind"
            )
        *numbers, letter = found.groups()
        if letter:
            steps.append(_LETTERS[letter.lower()])
        else:
            steps += [kind(int(it)) for kind, it in zip(kinds.values(), numbers, strict=True) if it]
        offset = found.end()
    return steps
