"""Every kernel that this CPU can run, against the portable path."""

import json

import pytest

from effort import effort
from evaluation.helpers import run_python
from evaluation.kernel_work import JOBS
from wildpoker import _core

NAMES = [job.__name__ for job in JOBS]


@pytest.mark.parametrize(
    "jobs", effort([NAMES], [[name] for name in NAMES]), ids=effort(["every job"], NAMES)
)
def test_every_kernel_agrees(jobs):
    program = f"from evaluation.kernel_work import report; report({jobs})"
    runs = dict(json.loads(run_python(program, WILDPOKER_KERNEL=it)) for it in _core.kernels())
    assert list(runs) == _core.kernels()
    portable = runs.pop("portable")
    assert {name.partition(":")[0] for name in portable} == set(jobs)
    for kernel, outcomes in runs.items():
        different = [name for name in portable if outcomes[name] != portable[name]]
        assert different[:5] == [], kernel


def test_the_fastest_kernel_is_the_default():
    program = "from wildpoker import _core; print(_core.kernel())"
    assert run_python(program, WILDPOKER_KERNEL="") == _core.kernels()[-1]


def test_an_unknown_kernel_is_refused_by_name():
    program = """
        import wildpoker as wp

        try:
            wp.evaluate_many(["As"])
        except wp.WildPokerError as error:
            print(error)
    """
    message = run_python(program, WILDPOKER_KERNEL="avx3")
    assert message.startswith("WILDPOKER_KERNEL is 'avx3'")
    assert "portable" in message
