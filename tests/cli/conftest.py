import io
import json
import sys
from typing import NamedTuple

import pytest

from wildpoker.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Runner:
    """Runs the command in this process."""

    def __init__(self, capsys, monkeypatch):
        self._capsys = capsys
        self._monkeypatch = monkeypatch

    def __call__(self, *arguments, stdin=b""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), "utf-8"))
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *self._capsys.readouterr())

    def out(self, *arguments, stdin=b""):
        status, out, err = self(*arguments, stdin=stdin)
        assert status == 0, err
        return out

    def json(self, *arguments, stdin=b""):
        return json.loads(self.out(*arguments, "--json", stdin=stdin))

    def error(self, *arguments, stdin=b""):
        """The one line with which the command refuses."""
        status, _, err = self(*arguments, stdin=stdin)
        assert status == 2
        assert err.startswith("wildpoker: error: ")
        assert err.removesuffix("\n").isprintable()
        return err


@pytest.fixture(autouse=True)
def one_blas_thread(monkeypatch):
    """Numpy starts no threads in the commands' processes, which halves the cost of importing it."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def run(capsys, monkeypatch):
    return Runner(capsys, monkeypatch)
