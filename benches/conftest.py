"""Run `pytest benches`; add `--brief` for a quick look and `--figures FILE` to keep JSON."""

import dataclasses
import json
import platform
import shutil
from pathlib import Path

import pytest

from harness import YARDSTICK_SOURCE, Figure, Result, Stopwatch, Yardstick
from wildpoker import _core

FIGURES = pytest.StashKey[list[Figure]]()


def pytest_addoption(parser):
    parser.addoption("--brief", action="store_true", help="less work and fewer rounds")
    parser.addoption("--figures", type=Path, metavar="FILE", help="keep the figures as JSON")


def pytest_configure(config):
    config.stash[FIGURES] = []


@pytest.fixture(scope="session")
def brief(request):
    """Whether to do about a tenth of the work."""
    return request.config.getoption("--brief")


@pytest.fixture(scope="session")
def yardstick(tmp_path_factory, brief):
    """The peer of all bulk work."""
    if not YARDSTICK_SOURCE.is_file() or not shutil.which("cc"):
        pytest.skip("needs ../shared/yardstick and a C compiler")
    return Yardstick(tmp_path_factory.mktemp("yardstick"), 1_000_000 if brief else 4_000_000)


@pytest.fixture(scope="session")
def report(request):
    """Keeps a figure: `report(name, value, unit, at_least=..., at_most=..., detail=...)`."""
    return lambda *args, **kwargs: request.config.stash[FIGURES].append(Figure(*args, **kwargs))


@pytest.fixture
def race(benchmark, brief, report):
    """Times two functions in turns, once in a test, and returns a `Result` to check.

    `units` and `peer_units` are the work in one call of each. The figure is our speed over the
    peer's or, given `at_most` or `as_cost`, our cost over the peer's. With `quiet`, none is kept.
    """

    def run(
        name,
        ours,
        peer,
        peer_name,
        *,
        units=1,
        peer_units=None,
        at_least=None,
        at_most=None,
        rounds=9,
        as_cost=False,
        quiet=False,
    ):
        mine, theirs = Stopwatch(ours), Stopwatch(peer)
        benchmark.pedantic(mine, setup=theirs, rounds=min(rounds, 3) if brief else rounds)
        seconds = mine.best / units, theirs.best / (peer_units or units)
        result = Result(mine.answer, theirs.answer, *seconds)
        benchmark.extra_info.update(peer=peer_name, speedup=result.speedup)
        if not quiet:
            detail = "{:,.1f} ns against {:,.1f} ns".format(*(each * 1e9 for each in seconds))
            if at_most is None and not as_cost:
                report(name, result.speedup, f"x {peer_name}", at_least=at_least, detail=detail)
            else:
                report(name, result.cost, f"x cost of {peer_name}", at_most=at_most, detail=detail)
        return result

    return run


@pytest.fixture
def cost(race, yardstick):
    """As `race`, in yardstick hands. `at_most` is a target only for the wide kernels of x86."""

    def run(name, ours, units, at_most, **options):
        target = at_most if _core.kernel().startswith("avx") else None
        sizes = {"units": units, "peer_units": yardstick.rows}
        return race(
            name, ours, yardstick, "yardstick", at_most=target, as_cost=True, **sizes, **options
        )

    return run


def pytest_terminal_summary(terminalreporter, config):
    figures = config.stash[FIGURES]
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
        kept = [dataclasses.asdict(figure) for figure in figures]
        path.parent.mkdir(parents=True, exist_ok=True)
        record = machine | {"brief": config.getoption("--brief"), "figures": kept}
        path.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
