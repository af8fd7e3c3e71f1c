"""What `batch` writes is safe to open, and whole or not there."""

import itertools
import os
import signal
import subprocess
import tracemalloc
import types

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wildpoker as wp
from cli.helpers import COMMAND, read_csv, result_cells
from effort import effort
from wildpoker.cli.batch.blocks import read_block
from wildpoker.cli.batch.cells import csv_column
from wildpoker.cli.batch.columns import ChosenColumns, Job
from wildpoker.cli.batch.layout import Layout
from wildpoker.cli.batch.ranking import Ranker
from wildpoker.cli.batch.results import CsvLines
from wildpoker.cli.batch.rows import Unquoted, read_rows, split_rows

GOOD = "As Kd Qh Js 9c"


def csv_line(cells):
    return ",".join(csv_column(cells)) + "\n"


def ranking(layout):
    """A function from rows to their lines of output."""
    job = Job(wp.Rules(), keep_going=True)
    ranker = Ranker(types.SimpleNamespace(unit="line", columns=layout.columns), job)
    lines = CsvLines(layout.header, job)
    return lambda rows: lines.of(block := read_block(rows, layout), ranker.rank(block))


@pytest.mark.parametrize(
    "formula",
    ["=1+1", "\uff1d1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "-cmd|' /C calc'!A0", '=F("a",1)'],
)
def test_a_formula_is_written_as_text(run, formula):
    quoted = '"' + formula.replace('"', '""') + '"'
    header, row = read_csv(run.out("batch", "-", stdin=f"hand,{quoted}\n{GOOD},{quoted}".encode()))
    assert row[1] == "'" + formula
    assert header[1] == "'" + formula.strip()


@pytest.mark.parametrize("cell", ["-5", "+3.25", "-1,5", "-1e-3", "-$20", "-", "a=b", "2024-05-03"])
def test_numbers_and_text_stay_as_they_are(cell):
    assert read_csv(csv_line([cell, "=x"])) == [[cell, "'=x"]]


def test_control_characters_are_escaped(run):
    data = f"na\x1b[2Jme,hand\nA\x07\x00\x9b\u202e,{GOOD}\nB,As \x1b[31m\n".encode()
    _, out, err = run("batch", "-", "--keep-going", stdin=b"\x1b]0;a title\x07\n" + data)
    assert (out + err).replace("\n", "").isprintable()
    assert read_csv(out)[1][0] == r"A\x07\x00\x9b\u202e"
    assert "line 3" in run.error("batch", "-", stdin=data)


@given(st.lists(st.text('a1 ,"\n\t;é=-'), min_size=2))
def test_written_cells_read_back(cells):
    (row,) = read_csv(csv_line(cells))
    assert [cell.removeprefix("'") for cell in row] == cells
    assert not any(cell.lstrip().startswith(("=", "-a")) for cell in row)
    assert list(csv_column(cells)) == [csv_column([cell])[0] for cell in cells]


@settings(max_examples=effort(300, 1000))
@given(
    st.sampled_from(",;\t"),
    st.booleans(),
    st.lists(
        st.tuples(
            st.text("a1 ,;\t\xa0\x1bé=-", max_size=3), st.sampled_from([GOOD, "", " 2c", "Zz"])
        ),
        max_size=3,
    ),
)
def test_clean_lines_give_what_their_cells_give(delimiter, both_are_cards, rows):
    hand = [0, 1] if both_are_cards else [1]
    layout = Layout(
        delimiter,
        ["a", "b"],
        ChosenColumns([hand], [], [], {}),
        first_line=1,
        titles=[],
        open_ended=False,
    )
    lines = [delimiter.join(row) + "\n" for row in rows]
    rank = ranking(layout)
    assert rank(Unquoted(lines, 1)) == rank(split_rows(lines, delimiter, 1))


def test_quotes_around_every_cell_give_what_the_cells_give():
    layout = Layout(
        ",", ["a", "b"], ChosenColumns([[0]], [], [], {}), first_line=1, titles=[], open_ended=False
    )
    rank = ranking(layout)
    for pieces in itertools.product(['"', ",", "\n", '","', '"\n"', " ", "As"], repeat=3):
        lines = f'"{"".join(pieces)}"\n'.splitlines(keepends=True)
        assert "".join(map(rank, read_rows([lines], ",", 1))) == rank(split_rows(lines, ",", 1))


def test_a_failed_run_leaves_the_output_as_it_was(run, tmp_path):
    output = tmp_path / "ranked.csv"
    output.write_text("precious")
    run.error("batch", "-", "--output", output, stdin=f"{GOOD}\n".encode() * 30_000 + b"As Zz\n")
    run.error("batch", tmp_path / "missing.csv", "--output", output)
    assert output.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_the_output_as_it_was(tmp_path, stop):
    output = tmp_path / "ranked.csv"
    output.write_text("precious")
    with subprocess.Popen([*COMMAND, "batch", "-", "-o", output], stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the run is under way once this is written.
        process.stdin.write(f"{GOOD}\n".encode() * 100_000)
        process.stdin.flush()
        process.send_signal(stop)
        process.stdin.close()
        assert process.wait() == 128 + stop
    assert output.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [output]


def test_the_output_may_replace_the_input(run, tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text(f"{GOOD}\n" * 30_000)
    assert run.out("batch", path, "-o", path) == ""
    assert read_csv(path.read_text())[1:] == [[GOOD, *result_cells(GOOD)]] * 30_000


def test_appending_to_the_input_is_refused(tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text(f"{GOOD}\n")
    with path.open("a") as appended:
        assert subprocess.run([*COMMAND, "batch", path], stdout=appended).returncode == 2
    assert path.read_text() == f"{GOOD}\n"


def test_the_output_is_utf8_in_any_locale():
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*COMMAND, "batch", "-"], input="A♠ K♦".encode(), env=ascii_only)
    assert read_csv(out.decode())[1][0] == "A♠ K♦"


def test_a_closed_pipe_is_no_error(tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text(f"{GOOD}\n" * 100_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "batch", path], **pipes) as process:
        assert process.stdout.readline().startswith(b"hand,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_memory_does_not_grow_with_the_file(run, tmp_path):
    def peak(rows):
        path = tmp_path / "hands.csv"
        # The error of a bad row must not keep its block alive.
        path.write_text((f"{GOOD}\n" * 29_999 + "As Zz\n") * (rows // 30_000))
        tracemalloc.start()
        try:
            run.out("batch", path, "--keep-going", "--output", os.devnull)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(effort(90_000, 150_000)) < 1.1 * peak(30_000)
