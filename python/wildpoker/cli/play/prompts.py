"""Asking the person at the terminal, and reading their short ways of answering."""

import os
import re
import select
import sys
from collections.abc import Callable, Mapping, Sequence

from ...engine.actions import WAGERS, Action
from ...text import listing
from ..terminal import show

HELP = """\
Type an action as the prompt shows it, or its start: f, ch, ca, r 12, d 2c 7d.
A bet or raise is your total for the round: alone the least, with max the most.
Enter alone checks or passes.
A star marks a wild card, and brackets hold down cards.
On your turn, hint gives your equity and what the bot would do.
At any prompt: rules, games, ledger, help or quit."""

_LONGEST_ANSWER = 400
_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_SPELLED_OUT = 6
_LEAVING = ("q", "quit", "exit")
_QUOTES = " '\""
_BEFORE_AN_OPTION = re.compile(r"[\s,]++(?:(?:with|and|--set)[\s=]++)?+(?=[\w-]++\s*+=)")


class Leaving(Exception):
    """The person has had enough."""


def ask(prompt: str, pages: Mapping[str, Callable[[], str]]) -> str:
    """The next answer that does not just ask for one of the `pages`."""
    while True:
        show(f"{prompt}\n> ", end="")
        answer = _read_line().strip()
        word = "help" if answer == "?" else answer.lower()
        if word in _LEAVING:
            raise Leaving
        if word not in pages:
            return answer
        show(f"\n{pages[word]()}\n")


def _wait_for_typing() -> None:
    """Waits in short spells: a Ctrl-C just before a read begins does not interrupt that read."""
    if os.name == "posix" and sys.stdin.isatty():
        while not select.select([sys.stdin], [], [], _SECONDS_BETWEEN_LOOKS)[0]:
            pass


def _read_line() -> str:
    _wait_for_typing()
    # As bytes, so that one that is not text spoils only its own line.
    line = rest = sys.stdin.buffer.readline(_LONGEST_ANSWER)
    if not line:
        show()
        raise Leaving
    while rest and not rest.endswith(b"\n"):
        rest = sys.stdin.buffer.readline(_LONGEST_ANSWER)
    text = line.decode(sys.stdin.encoding, "replace")
    if not sys.stdin.isatty():
        show(text.strip())
    return text


def game_and_options(answer: str) -> tuple[str, list[str]]:
    """The name and the options in an answer such as `King Tut pot=split wild="2 J"`."""
    name, *options = _BEFORE_AN_OPTION.split(answer)
    pairs = (option.partition("=") for option in options)
    return name, [f"{key.strip()}={value.strip(_QUOTES)}" for key, _, value in pairs]


def choices_text(actions: Sequence[Action]) -> str:
    """The legal actions, with a long list of choices of cards cut down to an example."""
    words: list[str] = []
    for kind in dict.fromkeys(action.kind for action in actions):
        same = [action for action in actions if action.kind == kind]
        if len(same) <= _MOST_SPELLED_OUT:
            words += map(_with_range, same)
            continue
        if not same[0].cards:
            words.append(f"{kind} (to keep all)")
        words.append(f"{kind} CARDS (such as {same[-1]})")
    return listing(words, "or")


def _with_range(action: Action) -> str:
    return str(action) + ("" if action.max_amount == action.amount else f"..{action.max_amount}")


def spelled_out(answer: str, actions: Sequence[Action]) -> str:
    """The text of the action that a short answer means. Any other answer is left as it is."""
    kinds = {action.kind: action for action in actions}
    word, *rest = answer.lower().split() or [""]
    if not word:
        return next((kind for kind in ("check", "pass") if kind in kinds), "")
    if [word, *rest] == ["call"] and "check" in kinds:
        return "check"
    if "declare" in kinds:
        half = " ".join(rest if "declare".startswith(word) else [word, *rest])
        fitting = [str(action) for action in actions if (action.half or "").startswith(half)]
        return fitting[0] if len(fitting) == 1 else answer
    fitting = [kind for kind in kinds if kind.startswith(word)]
    if not fitting and any(kind.startswith(word) for kind in WAGERS):
        # Both name a total for the round, so either word will do for the one that is legal.
        fitting = [kind for kind in WAGERS if kind in kinds]
    if len(fitting) != 1:
        return answer
    action = kinds[fitting[0]]
    if action.amount is not None:
        rest = rest[1:] if rest[:1] == ["to"] else rest
        if rest in ([], ["max"]):
            rest = [str(action.max_amount if rest else action.amount)]
    return " ".join([action.kind, *rest])
