"""Breaks off a session at each step of its writing. As a script, it kills real processes."""

import contextlib
import io
import itertools
import os
import signal
import sys
import tempfile
from pathlib import Path
from unittest import mock

from wildpoker.cli import main

FLAGS = ["play", "holdem", "--bots", "1", "--seed", "1", "--save", "s.json", "--history", "h.phhs"]
HANDS = 2
# The shortest hands that have a turn.
ANSWERS = b"fold\ncall\n" * 50


@contextlib.contextmanager
def breaking(step, fault):
    """Calls `fault` after one of the calls that change a file. Gives the count of steps."""
    steps = itertools.count()

    def watched(call):
        def run(*arguments, **keywords):
            result = call(*arguments, **keywords)
            if next(steps) == step:
                fault()
            return result

        return run

    calls = {name: watched(getattr(os, name)) for name in ("chmod", "fsync", "replace")}
    with mock.patch.multiple(os, **calls):
        yield steps


def play(step):
    sys.stdin, sys.stdout = io.TextIOWrapper(io.BytesIO(ANSWERS), "utf-8"), io.StringIO()
    with breaking(step, lambda: os.kill(os.getpid(), signal.SIGKILL)):
        return main([*FLAGS, "--hands", str(HANDS)])


if __name__ == "__main__":
    # One whole run first, so that no fork has to import anything or build a table.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        play(None)
    # A folder for each step, until a process lives.
    for step in itertools.count():
        (folder := Path(sys.argv[1], str(step))).mkdir()
        os.chdir(folder)
        if not (child := os.fork()):
            os._exit(play(step))
        if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != -signal.SIGKILL:
            os._exit(status)
