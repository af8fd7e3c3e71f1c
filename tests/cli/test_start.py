"""What a command loads, and the messages of the parser of arguments."""

import sys

import pytest

from evaluation.helpers import run_python


def test_eval_loads_no_other_command_and_no_game():
    program = """
        import sys, numpy

        before = set(sys.modules)
        from wildpoker.cli import main

        main(["eval", "As Ks Qs Js 2d", "--wild", "2"])
        print(*set(sys.modules) - before)
    """
    answer, modules = run_python(program).splitlines()
    assert answer.startswith("Royal flush")
    libraries = {name.partition(".")[0] for name in modules.split()} - sys.stdlib_module_names
    assert libraries <= {"wildpoker", "numpy", "click", "colorama"}
    unused = ("cli.batch", "cli.odds", "cli.games", "game", "files", "display.charts")
    assert not {f"wildpoker.{name}" for name in unused} & {*modules.split()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evl"], "No such command 'evl'. Did you mean 'eval'?"),
        (["Zzz"], "No such command 'Zzz'."),
        (["eval", "As", "--jsn"], "No such option: --jsn (Possible options: --json, --use)"),
        (["eval", "As", "-\x1b"], r"No such option: -\x1b"),
        (["eval"], "Missing argument 'CARDS...'."),
        (["freq", "2", "3", "4"], "Got unexpected extra argument(s) (3 4)"),
        (["freq", "x"], "Invalid value for 'K': 'x' is not a whole number in plain digits"),
    ],
)
def test_a_mistake_in_the_arguments(run, arguments, message):
    assert run.error(*arguments) == f"wildpoker: error: {message}\n"
