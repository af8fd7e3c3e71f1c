"""The short way to write a flow: `"ddu $ B1 $ draw 3 $"`."""

import re

from ..checks import wrong_type
from ..errors import RulesError
from ..text import quote
from ._base import Step
from ._part import MAX_TEXT
from .steps import Bet, Board, Down, Draw, Up

_WORD = re.compile(r"\s*(?:draw\s*([0-9]{1,3})|b([0-9]{1,3})|([du$]))\s*", re.IGNORECASE)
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
    if isinstance(step, Board):
        return f"B{step.count}"
    if isinstance(step, Draw):
        return f"draw {step.most}"
    return next((letter for letter, plain in _LETTERS.items() if plain == step), None)


def _read_steps(text: str) -> list[Step]:
    if len(text) > MAX_TEXT:
        raise RulesError(f"a flow may have at most {MAX_TEXT} characters")
    steps: list[Step] = []
    text, position = text.strip(), 0
    while position < len(text):
        word = _WORD.match(text, position)
        if word is None:
            raise RulesError(
                f"cannot read the flow from {quote(text[position:])}: "
                "its steps are d, u, $, B3 and draw 3, with any number for 3"
            )
        most, count, letter = word.groups()
        if letter:
            steps.append(_LETTERS[letter.lower()])
        else:
            steps.append(Draw(int(most)) if most else Board(int(count)))
        position = word.end()
    return steps
