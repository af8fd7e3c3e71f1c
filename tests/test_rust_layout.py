"""No Rust modules import each other in a circle. Between crates, Cargo sees to that."""

import graphlib
import re
from collections import Counter
from pathlib import Path

import pytest

RUST = Path(__file__).parents[1] / "rust"
CRATES = sorted(path.parent.name for path in RUST.glob("*/src"))


def read_modules(crate):
    """Each module's source by its path in the crate, which is `()` for lib.rs."""
    folder = RUST / crate / "src"
    modules = {}
    for file in folder.rglob("*.rs"):
        names = file.relative_to(folder).with_suffix("").parts
        modules[names[:-1] if names[-1] in ("lib", "mod") else names] = file.read_text("utf-8")
    return modules


def paths_in(source):
    """Every path with `::` outside comments and unit tests, with braces multiplied out."""
    code = re.sub(r"//.*", "", source.split("#[cfg(test)]\nmod tests")[0])
    group = re.compile(r"((?:\w+::)+)\{([^{}]*)\}")

    def multiplied(match):
        return ",".join(match[1] + item.strip() for item in match[2].split(",") if item.strip())

    while group.search(code):
        code = group.sub(multiplied, code)
    return [path.split("::") for path in re.findall(r"\w+(?:::[\w*]+)+", code)]


def imports_of(module, modules):
    for names in paths_in(modules[module]):
        if names[0] not in ("crate", "super", "self") and (*module, names[0]) not in modules:
            continue
        target = () if names[0] == "crate" else module
        for name in names:
            if name == "super":
                target = target[:-1]
            elif (*target, name) in modules:
                target = (*target, name)
        if target != module:
            yield target


def check_for_circles(modules):
    """Among files, and among the entries of each folder, where a subfolder counts as one."""
    files, entries = graphlib.TopologicalSorter(), graphlib.TopologicalSorter()
    for module in modules:
        for target in imports_of(module, modules):
            files.add(module, target)
            for depth, (one, other) in enumerate(zip(module, target, strict=False), 1):
                if one != other:
                    entries.add(module[:depth], target[:depth])
                    break
    files.prepare()
    entries.prepare()


@pytest.mark.parametrize("crate", CRATES)
def test_a_crate_has_no_circle_of_imports(crate):
    check_for_circles(read_modules(crate))


@pytest.mark.parametrize(
    ("module", "line"),
    [
        (("card",), "use crate::{error::Kind, rules::Rules, score::{Score, Value}};"),
        (("lanes", "scalar"), "fn rank() { crate::lookup::rank() }"),
        (("lookup", "high"), "use super::rank;"),
        (("search", "best"), "use super::ranker::Ranker;"),
        (("score", "shapes"), "use crate::rows::Rows;\nuse crate::lookup::wilds::Wilds;"),
    ],
)
def test_a_planted_circle_is_found(module, line):
    modules = read_modules("eval")
    with pytest.raises(graphlib.CycleError):
        check_for_circles(modules | {module: f"{line}\n{modules[module]}"})


def test_lanes_know_nothing_of_poker():
    modules = read_modules("eval")
    lanes = [module for module in modules if module[:1] == ("lanes",)]
    used = {target[0] for module in lanes for target in imports_of(module, modules)}
    assert used == {"lanes", "error"}


def test_no_folder_has_more_than_sixteen_files():
    folder, count = Counter(file.parent for file in RUST.rglob("*.rs")).most_common(1)[0]
    assert count <= 16, folder
