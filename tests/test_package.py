"""The package as a whole: what it exports, what it loads, and how it is laid out."""

import re
import shutil
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

import wildpoker as wp
from evaluation.helpers import run_python

ROOT = Path(__file__).parents[1]
PACKAGE = Path(wp.__file__).parent
LAZY = {
    *("parts", "spec", "game", "odds", "engine", "play", "history", "table", "cli", "video"),
    *("bots", "rl"),
}


@pytest.mark.parametrize("name", wp.__all__)
def test_a_public_name_exists_and_is_documented(name):
    assert name in dir(wp)
    assert getattr(wp, name).__doc__


def test_an_unknown_name_is_an_attribute_error():
    assert not hasattr(wp, "evalute")


def test_every_error_is_a_value_error():
    errors = [getattr(wp, name) for name in wp.__all__ if name.endswith("Error")]
    assert all(issubclass(error, wp.WildPokerError) for error in errors)
    assert issubclass(wp.WildPokerError, ValueError)
    assert issubclass(wp.DuplicateCardError, wp.CardError)


def test_the_version_is_that_of_the_workspace():
    manifest = (ROOT / "Cargo.toml").read_text(encoding="utf-8")
    assert wp.__version__ == tomllib.loads(manifest)["workspace"]["package"]["version"]


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
def test_each_linked_crate_has_its_notice():
    command = "cargo tree --locked -p wildpoker-bindings -e normal,no-proc-macro --prefix none"
    tree = subprocess.run(command.split(), cwd=ROOT, capture_output=True, text=True, check=True)
    linked = {" ".join(it) for it in re.findall(r"^(?!wildpoker)(\S+) v(\S+)", tree.stdout, re.M)}
    notices = (ROOT / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
    assert linked and linked - set(notices.splitlines()) == set(), "run scripts/notices"


def test_the_floors_that_are_tested_are_those_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / "requirements/floors.txt").read_text(encoding="utf-8")
    pinned = dict(re.findall(r"^(\S+)==(\S+)", pins, re.M))
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for needed in map(Requirement, group):
            (floor,) = (it.version for it in needed.specifier if it.operator == ">=")
            assert Version(pinned.get(needed.name, "0")) == Version(floor), f"lock {needed}"


def test_the_types_are_shipped():
    assert (PACKAGE / "py.typed").is_file()
    assert (PACKAGE / "_core.pyi").is_file()


def test_ranking_hands_loads_only_numpy():
    program = """
        import sys, numpy

        before = set(sys.modules)
        import wildpoker as wp

        wp.evaluate("As 2d", wild="deuces"), wp.evaluate_many(["As 2d"])
        print(*set(sys.modules) - before)
    """
    loaded = [name.split(".") for name in run_python(program).split()]
    assert {name[0] for name in loaded} - sys.stdlib_module_names <= {"wildpoker", "numpy"}
    assert not {name[-1] for name in loaded if name[0] == "wildpoker"} & LAZY


def test_no_folder_has_more_than_sixteen_modules():
    modules = Counter(path.parent for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.pyi")])
    assert max(modules.values()) <= 16


FAMILIES = wp.parts.WildRule, wp.parts.Trigger, wp.parts.ContestRule
RULES = [
    name
    for name in wp.parts.__all__
    if isinstance(kind := getattr(wp.parts, name), type)
    and issubclass(kind, FAMILIES)
    and kind not in FAMILIES
]


@pytest.mark.parametrize("part", [*RULES, "Give", "Drop", "NoPeek"])
def test_a_part_is_named_in_few_files(part):
    """But for the games and the options that are made of it."""
    sources = [*PACKAGE.rglob("*.py"), *(ROOT / "rust").glob("*/src/**/*.rs")]
    # "Fixed" and "Give" are also words of English.
    named = re.compile(rf"\b{part}\b(?! [-a-z])")
    files = [path for path in sources if named.search(path.read_text(encoding="utf-8"))]
    assert 2 <= len([it for it in files if it.parent.name not in ("catalogue", "options")]) <= 5


@pytest.mark.parametrize("word", ["knock", "promot", "no.?peek"])
def test_a_rare_rule_is_named_in_at_most_ten_files(word):
    sources = [*PACKAGE.rglob("*.py*"), *(ROOT / "rust").glob("*/src/**/*.rs")]
    texts = [
        path.read_text(encoding="utf-8")
        for path in sources
        if path.suffix != ".pyc" and path.parent.name != "catalogue"
    ]
    assert 2 <= sum(bool(re.search(word, text, re.IGNORECASE)) for text in texts) <= 10
