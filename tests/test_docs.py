"""Runs the examples of the README and of docs/.

A page's blocks run in order, in one namespace and one empty folder:

- `python` must run, and `pycon` is a doctest;
- `console` has `$ command` lines, each followed by its output if that is to be compared. A
  command must succeed unless it ends with a comment such as `# exit 2`;
- a block with `title="name"` is saved as that file;
- `sh` is for commands that build, install, test or time the project, which .ci/run runs.

In output, `...` matches anything and differences in white space are ignored.
"""

import doctest
import io
import os
import re
import shlex
import subprocess
import sysconfig
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

import wildpoker
from effort import LONG
from wildpoker.cli import main

ROOT = Path(__file__).resolve().parents[1]
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]
NOT_RUN = {"text", "toml", "json", "csv", "rust", "sh"}
DOCTEST_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
FENCE = re.compile(r"^( *)```(\w*)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
# Python's start-up is most of a command's time, so the quick tests run a command in this process
# if it has nothing for a shell to interpret but spaces and quotes.
PLAIN_COMMAND = re.compile(r'wildpoker( [\w.,=-]+| "[^"$`\\]*")+( +# exit \d+)?')

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


class Block(NamedTuple):
    language: str
    file_name: str | None
    text: str
    line: int


def blocks(markdown):
    for found in FENCE.finditer(markdown):
        title = re.search(r'title="([^"]+)"', found[3])
        line = markdown.count("\n", 0, found.start(4))
        yield Block(found[2], title and title[1], textwrap.dedent(found[4]), line)


def run_doctest(text, namespace, place, line=0):
    test = doctest.DocTestParser().get_doctest(text, {}, place, place, line)
    test.globs = namespace
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=DOCTEST_FLAGS)
    outcome = runner.run(test, out=report.append, clear_globs=False)
    assert outcome.attempted, f"{place}, line {line}: no >>> in the block"
    assert not outcome.failed, "".join(report)


def run_in_a_shell(command):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        encoding="utf-8",
        timeout=120,
    )
    return done.returncode, done.stdout


def run_in_this_process(command):
    output = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with redirect_stdout(output), redirect_stderr(output):
        status = main(shlex.split(command, comments=True)[1:])
    return status, output.buffer.getvalue().decode()


def run_commands(text):
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
    assert examples, "a console block needs a line that starts with $"
    for command, shown in examples:
        needs_a_shell = LONG or not PLAIN_COMMAND.fullmatch(command)
        status, output = (run_in_a_shell if needs_a_shell else run_in_this_process)(command)
        expected = re.search(r"# exit (\d+)$", command)
        problem = f"$ {command}\n{output}"
        assert status == (int(expected[1]) if expected else 0), problem
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, output, DOCTEST_FLAGS), problem


def run_page(markdown, place):
    namespace = {"__name__": "__main__"}
    for block in blocks(markdown):
        if block.file_name:
            Path(block.file_name).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, place, "exec"), namespace)
        elif block.language == "pycon":
            run_doctest(block.text, namespace, place, block.line)
        elif block.language == "console":
            run_commands(block.text)
        else:
            where = f"{place}, line {block.line}"
            assert block.language in NOT_RUN, f"{where}: name the block's language"
            assert not re.search(r"^(wildpoker|>>>) ", block.text, re.MULTILINE) or (
                block.language == "text" and ">>>" not in block.text
            ), f"{where}: an example that would not be run"


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    run_page(page.read_text(encoding="utf-8"), str(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_no_link_is_broken(page):
    prose = FENCE.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    paths = [page.relative_to(ROOT).as_posix() for page in MANUAL]
    assert [path for path in paths if f"({path})" not in readme] == []


def test_the_example_of_the_package_runs():
    run_doctest(wildpoker.__doc__, {}, "wildpoker")


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "assert 1 == 2"),
        ("pycon", ">>> 1 + 1\n3"),
        ("console", "$ echo one\ntwo"),
        ("console", "$ false"),
        ("console", "$ true  # exit 2"),
        ("console", "$ wildpoker eval As\nOne pair"),
        ("console", "$ wildpoker eval Zz"),
        ("console", "$ wildpoker eval (As)"),
        ("sh", "wildpoker games"),
        ("", "print(1)"),
    ],
)
def test_a_wrong_example_is_caught(language, text):
    with pytest.raises(AssertionError):
        run_page(f"```{language}\n{text}\n```\n", "a page")
