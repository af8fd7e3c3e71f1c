"""Run `pytest benches`; add `--brief` for a quick look and `--figures FILE` to keep JSON.

scripts/write_performance.py finds the figures by name, to make the manual's tables.
"""

import dataclasses
import json
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from harness import MILLION, YARDSTICK_SOURCE, Figure, Result, Stopwatch, Yardstick
from wildpoker import _core

FIGURES = pytest.StashKey[dict[str, Figure]]()


def pytest_addoption(parser):
    parser.addoption("--brief", action="store_true", help="less work and fewer rounds")
    parser.addoption("--figures", type=Path, metavar="FILE", help="keep the figures as JSON")


def pytest_configure(config):
    config.stash[FIGURES] = {}
    config.addinivalue_line("markers", "each_kernel: the manual has this figure for every kernel")


@pytest.fixture(scope="session")
def brief(request):
    """Whether to do only enough work to check the answers and see a rough time."""
    return request.config.getoption("--brief")


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory, brief):
    """The peer of all bulk work."""
    if not YARDSTICK_SOURCE.is_file() or not shutil.which("cc"):
        pytest.skip("needs ../shared/yardstick and a C compiler")
    return Yardstick(tmp_path_factory.mktemp("yardstick"), 400_000 if brief else 4 * MILLION)


@pytest.fixture(scope="session")
def report(request):
    """Keeps a `Figure`, made of the arguments, and returns it."""
    figures = request.config.stash[FIGURES]

    def keep(name, *args, **kwargs):
        assert name not in figures, "two figures have one name"
        figures[name] = Figure(name, *args, **kwargs)
        return figures[name]

    return keep


@pytest.fixture
def race(benchmark, brief, report):
    """Times two functions in turns, once in a test, and returns a `Result` to check.

    `units` and `peer_units` are the work in one call of each, and `setup` runs untimed before ours.
    The figure is our speed over the peer's or, given `at_most`, our time over the
    peer's. A brief run has a third of the `rounds`, and at most three.
    """

    def run(
        name,
        ours,
        peer,
        peer_name,
        *,
        units=1,
        peer_units=None,
        setup=None,
        rounds=9,
        **target,
    ):
        mine, theirs = Stopwatch(ours, setup), Stopwatch(peer)
        benchmark.pedantic(mine, setup=theirs, rounds=min(rounds // 3, 3) if brief else rounds)
        seconds, peer_seconds = mine.best / units, theirs.best / (peer_units or units)
        benchmark.extra_info.update(peer=peer_name, speedup=peer_seconds / seconds)
        if "at_most" in target:
            value, unit = seconds / peer_seconds, f"x cost of {peer_name}"
        else:
            value, unit = peer_seconds / seconds, f"x {peer_name}"
        figure = report(
            name, value, unit, seconds=seconds, peer_seconds=peer_seconds, count=units, **target
        )
        return Result(mine.answer, theirs.answer, figure)

    return run


@pytest.fixture
def cost(race, yardstick):
    """As `race`, in yardstick hands. `at_most` is a target only for the wide kernels of x86."""

    def run(name, ours, units, at_most, **options):
        target = at_most if _core.kernel().startswith("avx") else None
        sizes = {"units": units, "peer_units": yardstick.rows}
        return race(name, ours, yardstick, "yardstick", at_most=target, **sizes, **options)

    return run


@pytest.fixture
def peak_megabytes():
    """Runs a Python program, and returns its peak memory and the number of lines it printed."""
    if sys.platform != "linux":
        pytest.skip("reads the peak from /proc")

    def run(program, *arguments):
        # Not `getrusage`, whose peak for a child starts at that of its parent.
        program += "\nimport sys; sys.exit(open('/proc/self/status').read())"
        command = [sys.executable, "-c", program, *arguments]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            lines = sum(block.count(b"\n") for block in iter(process.stdout.read1, b""))
            status = process.stderr.read().decode()
        assert "VmHWM:" in status, status
        return int(status.split("VmHWM:")[1].split()[0]) / 1000, lines

    return run


def pytest_terminal_summary(terminalreporter, config):
    figures = config.stash[FIGURES].values()
    if not figures:
        return
    from pytest_benchmark.plugin import get_cpu_info

    machine = {
        "cpu": get_cpu_info().get("brand_raw", platform.machine()),
        "kernel": _core.kernel(),
        "python": platform.python_version(),
    }
    terminalreporter.section(", ".join(machine.values()))
    for figure in figures:
        terminalreporter.write_line(str(figure))
    if path := config.getoption("--figures"):
        record = machine | {
            "kernels": _core.kernels(),
            "brief": config.getoption("--brief"),
            "figures": [dataclasses.asdict(figure) for figure in figures],
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
