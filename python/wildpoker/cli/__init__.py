"""The `wildpoker` command. Each command imports what it needs when it runs, to start quickly."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click

from ..errors import Argument, WildPokerError, reworded
from ..text import printable
from .commands import wildpoker
from .terminal import abandon, note, writing_output

_BAD_INPUT = 2
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command with these arguments, or the process's own, and returns its exit status."""
    if arguments is None:
        # What is loaded by now lasts as long as the process, so no collection need look at it.
        gc.freeze()
    _prepare_streams()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        with writing_output():
            sys.stdout.flush()
    except BrokenPipeError:
        abandon(sys.stdout)
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except click.NoSuchOption as error:
        near = ", ".join(sorted(error.possibilities or ()))
        advice = f" (Possible options: {near})" if near else ""
        return _refuse(f"No such option: {printable(error.option_name)}{advice}")
    except click.ClickException as error:
        return _refuse(error.format_message())
    except WildPokerError as error:
        return _refuse(reworded(error, _as_flag))
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        return _refuse(f"{place}{error.strerror or error}")
    return status


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Python has no stream for one that the shell closed.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _run(arguments: list[str]) -> int:
    if arguments[:1] in ([], ["help"]):
        arguments = [*arguments[1:2], "--help"]
    # Click's own `main` would make a closed pipe a failure, and add the usage to each error.
    try:
        with writing_output():
            context = wildpoker.make_context("wildpoker", arguments)
        with context:
            wildpoker.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    return 0


def _as_flag(piece: object) -> object:
    """The library's advice about an argument, as advice about its flag."""
    if not isinstance(piece, Argument):
        return piece
    return f"--{piece.name.replace('_', '-')} {piece.value or ''}".rstrip()


def _refuse(message: str) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        abandon(sys.stdout)
    note(f"error: {message}")
    return _BAD_INPUT
