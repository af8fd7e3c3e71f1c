"""`batch` reads and writes Parquet by the rules that it has for CSV."""

import datetime
import decimal
import os
import signal
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

import wildpoker as wp
from cli.helpers import COMMAND, RESULT_COLUMNS, read_csv, result_cells
from effort import effort
from wildpoker.cli.batch.parquet import reading

GOOD = "As Kd Qh Js 9c"
CODES = wp.random_hands(40, 7, seed=1)
CARDS = [[str(wp.Card(code)) for code in row] for row in CODES.tolist()]
TEXTS = [" ".join(row) for row in CARDS]
SCORES = wp.evaluate_many(CODES, wild="2").tolist()


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(reading, "_MOST_ROWS", 16)


@pytest.fixture
def saved(tmp_path):
    def save(columns, name="hands.parquet"):
        pl.DataFrame(columns).write_parquet(tmp_path / name)
        return tmp_path / name

    return save


@pytest.fixture
def ranked(run, saved, tmp_path):
    """The frame that the command makes of a frame."""

    def rank(columns, *flags):
        assert run.out("batch", saved(columns), "-o", tmp_path / "ranked.parquet", *flags) == ""
        return pl.read_parquet(tmp_path / "ranked.parquet")

    return rank


def as_cells(frame):
    rows = [["" if it is None else str(it) for it in row] for row in frame.rows()]
    return [frame.columns, *rows]


def in_columns(rows, names, dtype=None):
    columns = zip(names.split(), zip(*rows, strict=True), strict=True)
    return {name: pl.Series(column, dtype=dtype) for name, column in columns}


SEVEN = "c1 c2 c3 c4 c5 c6 c7"
SHAPES = {
    "text": {"hand": TEXTS},
    "any heading": {"no": range(40), "dealt": TEXTS},
    "suit symbols": {"hand": [it.translate(str.maketrans("cdhs", "♣♦♥♠")) for it in TEXTS]},
    "categories": {"hand": pl.Series(TEXTS, dtype=pl.Categorical)},
    "bytes": {"hand": [it.encode() for it in TEXTS]},
    "card columns": in_columns(CARDS, SEVEN),
    "enums": in_columns(CARDS, SEVEN, pl.Enum([str(wp.Card(it)) for it in range(52)])),
    "lists": {"hand": CARDS},
    "structs": {"hand": pl.DataFrame(in_columns(CARDS, SEVEN)).to_struct()},
    "a date of infinity": {"day": pl.Series([2**31 - 1] * 40).cast(pl.Date), "hand": TEXTS},
    "arrays": {"hand": pl.Series(CARDS, dtype=pl.Array(pl.String, 7))},
    "lists of codes": {"hand": CODES.tolist(), "bets": [[1, 2]] * 40},
    "padded arrays of codes": {"dealt": np.pad(CODES, [(0, 0), (1, 1)], constant_values=255)},
    "an array as a frame": pl.DataFrame(CODES),
    "columns of codes": {"hand": range(40), **in_columns(CODES.tolist(), SEVEN)},
    "codes as floats": in_columns(CODES.tolist(), SEVEN, pl.Float64) | {"c8": [np.nan] * 40},
    "a board": {"hand": [it[:5] for it in TEXTS], "board": [it[6:] for it in TEXTS]},
    "a board of codes": {"hand": [it[:2] for it in CARDS], "board": CODES[:, 2:].tolist()},
    "streets of codes": {"hand": [it[:5] for it in TEXTS]}
    | in_columns(CODES[:, 2:].tolist(), "flop1 flop2 flop3 turn river"),
    "numbers that are no cards": {"hand": range(40), "board": range(40), "cards": TEXTS},
    "headings like patterns": {"*": range(40), "^h.*$": TEXTS, "": range(40)},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_hands_in_any_shape(ranked, shape):
    result = ranked(SHAPES[shape], "--wild", "2")
    assert result.drop(RESULT_COLUMNS).equals(pl.DataFrame(SHAPES[shape]))
    expected = [result_cells(text, wild="2") for text in TEXTS]
    assert as_cells(result[:, -4:]) == [RESULT_COLUMNS, *expected]


def test_numbers_that_may_be_ranks_are_codes_only_if_a_flag_names_them(run, saved, ranked):
    uci = in_columns([[1, 10, 2, 11, 3, 13]], "S1 C1 S2 C2 S3 C3")
    assert "--column, which reads numbers as codes" in run.error("batch", saved(uci))
    result = ranked(uci, "--column", "C1,C2,C3")
    assert result["score"].to_list() == [wp.evaluate([10, 11, 13]).score]


@pytest.mark.parametrize("bad", [64, 254, 256, -1, 1.5, 2**40])
def test_a_number_that_is_no_code_is_a_bad_row(run, saved, bad):
    hands = pl.Series([[1, 2], [3, bad]], dtype=pl.List(type(bad)))
    assert f"row 1: {bad} is not a card's code" in run.error("batch", saved({"hand": hands}))


TYPED = pl.DataFrame(
    {
        "id": pl.Series([7, None], dtype=pl.Int16),
        "zip": ["007", ""],
        "pot": [decimal.Decimal("-1.50"), None],
        "share": pl.Series([0.5, -np.inf], dtype=pl.Float32),
        "won": [True, None],
        "day": [datetime.date(2024, 5, 3), None],
        "at": [datetime.datetime(2024, 5, 3, 20, tzinfo=datetime.UTC), None],
        "took": [datetime.timedelta(seconds=90), None],
        "room": pl.Series(["=den", "hall"], dtype=pl.Enum(["hall", "=den"])),
        "key": [b"\xff\x00", None],
        "bets": [[1, None], []],
        "who": [{"name": "Zoë", "age": 30}, None],
        "nothing": [None, None],
        "hand": [GOOD, "2c 2d"],
    }
)


def test_columns_keep_their_types(ranked):
    result = ranked(TYPED, "--keep-going")
    assert_frame_equal(result.select(TYPED.columns), TYPED)
    assert result.dtypes[-5:] == [pl.String, pl.String, pl.UInt8, pl.UInt32, pl.String]


def test_typed_columns_as_csv(run, saved):
    _, first, second = read_csv(run.out("batch", saved(TYPED)))
    assert first[:6] == ["7", "007", "-1.50", "0.5", "true", "2024-05-03"]
    assert datetime.datetime.fromisoformat(first[6]) == TYPED["at"][0]
    assert first[7:13] == ["PT90S", "'=den", "0xff00", "[1,null]", '{"name":"Zoë","age":30}', ""]
    assert second[:3] + second[4:13] == [""] * 7 + ["hall", "", "[]", "", ""]


def test_text_stays_text_in_csv(run, saved):
    names = ["=1+1", "a,b", 'say "no"', "two\nlines", "\x1b[2J"]
    header, *rows = read_csv(run.out("batch", saved({"@name": names, "hand": [GOOD] * 5})))
    assert header[0] == "'@name"
    assert [row[0] for row in rows] == ["'=1+1", *names[1:4], r"\x1b[2J"]


def test_csv_becomes_columns_of_text_with_no_escapes(run, tmp_path):
    data = f"Friday\n\nno;name;hand\n007;=1+1;{GOOD}\n\n8;;2c 2d\n".encode()
    run.out("batch", "-", "-o", tmp_path / "ranked.PARQUET", stdin=data)
    rows = pl.read_parquet(tmp_path / "ranked.PARQUET")[:, :3].rows()
    assert rows == [("007", "=1+1", GOOD), ("8", None, "2c 2d")]


def test_a_long_csv_of_card_columns(run, tmp_path):
    data = "".join(",".join(row) + "\n" for row in CARDS) * 400 + "As,As\n"
    flags = ["--wild", "2", "--keep-going", "-o", tmp_path / "ranked.parquet"]
    run.out("batch", "-", *flags, stdin=data.encode())
    result = pl.read_parquet(tmp_path / "ranked.parquet")
    assert result["score"].to_list() == [*SCORES * 400, None]
    assert result[:-1, :7].rows() == list(map(tuple, CARDS)) * 400
    assert result["error"][-1] == "line 16001: As appears twice in the cards"


ODD = [
    None,
    "",
    "mucked",
    "??",
    "*",
    "Xx",
    "Xr",
    "10h",
    "As",
    "As Kd",
    "2c\v3c",
    "7c 8c 9c / 2d 3d 4d",
]
FLAGS = [
    [],
    ["--players", "1", "--wild", "2", "--purity"],
    ["--players", "2", "--joker", "*"],
    ["--players", "4"],
    ["--use", "2", "--ranking", "ace-to-five", "--qualifier", "8"],
    ["--board", "Xx 2c 3d", "--column", "c1,c2"],
    ["--board", "", "--players", "1"],
    ["--deck", "short"],
]


@settings(max_examples=effort(100, 1000), suppress_health_check=list(HealthCheck), deadline=None)
@given(
    st.sampled_from(FLAGS),
    st.sampled_from(
        ["hand", "hand board", "hand1 hand2 board", "c1 c2 c3 c4 flop turn", "hand wild"]
    ),
    st.lists(st.tuples(st.integers(0, 39), st.integers(0, 5), st.sampled_from(ODD)), max_size=4),
    st.lists(
        st.tuples(st.integers(0, 39), st.sampled_from(["Xx", "As", "2c 3c 4c 5c"])), max_size=2
    ),
)
def test_every_mix_of_formats_gives_the_same(run, saved, tmp_path, flags, names, swaps, extras):
    sizes = {"hand": 4, "hand1": 2, "hand2": 2, "board": 3, "flop": 2}
    columns, start = {"no": list(map(str, range(40)))}, 0
    for name in names.split():
        stop = start + sizes.get(name, 1)
        columns[name], start = [" ".join(row[start:stop]) for row in CARDS], stop
    if "wild" in columns:
        columns["wild"] = [card[0] for card in columns["wild"]]
    for row, cards in extras:
        columns[names.split()[0]][row] += f" {cards}"
    for row, at, cell in swaps:
        columns[names.split()[at % len(names.split())]][row] = cell
    source, as_text = saved(columns), tmp_path / "hands.csv"
    pl.DataFrame(columns).write_csv(as_text)
    output, flags = tmp_path / "ranked.parquet", [*flags, "--keep-going"]

    def added(table):
        """A message is compared without its place."""
        return [[*row[len(columns) : -1], row[-1].partition(": ")[2]] for row in table]

    expected = run("batch", as_text, *flags)
    for given_file, to in [(source, "-"), (source, output), (as_text, output)]:
        status, out, _ = run("batch", given_file, "-o", to, *flags)
        assert status == expected.status
        if status == 0:
            table = read_csv(out) if to == "-" else as_cells(pl.read_parquet(output))
            assert added(table) == added(read_csv(expected.out))


def test_a_null_hand_is_a_bad_row(run, saved, ranked):
    hands = {"hand": [*TEXTS[:20], None, "As As", *TEXTS[20:]]}
    assert "row 20: the hand is empty (--keep-going" in run.error("batch", saved(hands))
    assert "marked: 2, from row 20" in run("batch", saved(hands), "--keep-going").err
    result = ranked(hands, "--keep-going", "--wild", "2")
    assert result["score"].to_list() == [*SCORES[:20], None, None, *SCORES[20:]]
    assert result.row(21) == ("As As", *[None] * 4, "row 21: As appears twice in the cards")


def test_a_null_card_or_board_is_an_empty_cell(ranked):
    columns = {"hand": [["As", None, "Ad"], ["2c"], None, []], "board": [None, [4, None], [], []]}
    scores = [wp.evaluate("As Ad").score, wp.evaluate("2c 3c").score, None, None]
    assert ranked(columns, "--keep-going")["score"].to_list() == scores


def test_padding_between_codes_hides_no_card(ranked):
    rows = [[0, 1, 2, 3, 4, 5, 6, 255, 7], [255, 255, 0, 255, 4, 8, 255, 255, 12]]
    assert "8 cards may be several" in ranked({"hand": rows}, "--keep-going")["error"][0]
    assert ranked({"hand": rows}, "--players", "2").select("ranks1", "ranks2")[1].row(0) == (
        "32",
        "54",
    )


def test_a_number_in_the_wild_column_is_its_rank_as_in_csv(ranked):
    result = ranked({"hand": ["2c 4d 9h"] * 3, "wild": [2, 10, None]})
    assert result["ranks"].to_list() == ["994", "942", "942"]


def test_cards_far_down_another_column_are_refused(run, saved):
    columns = {"hand": [GOOD] * 300, "other": [None] * 299 + ["2c 3c"]}
    assert "row 299: column 2 ('other') has cards too" in run.error("batch", saved(columns))


def test_a_name_that_is_taken_gets_a_number(run, saved, tmp_path):
    source = saved({"hand": [GOOD], "score": [1], "score_2": [2]})
    assert "'score', so the next is 'score_3'" in run("batch", source, "-o", source).err
    result = pl.read_parquet(source).select("score", "score_2", "score_3")
    assert result.rows() == [(1, 2, wp.evaluate(GOOD).score)]


def test_no_rows(run, saved, ranked):
    empty = pl.DataFrame(schema={"no": pl.Int8, "hand": pl.String})
    assert ranked(empty).schema == ranked({"no": np.int8([1]), "hand": [GOOD]}).schema
    assert read_csv(run.out("batch", saved(empty))) == [["no", "hand", *RESULT_COLUMNS]]


def test_files_of_other_libraries(run, tmp_path):
    path, output = tmp_path / "day=1" / "[hands]", tmp_path / "ranked.parquet"
    path.parent.mkdir()
    pd.DataFrame({"hand": TEXTS}, index=[5, 3] * 20).to_parquet(path, row_group_size=7)
    run.out("batch", path, "--wild", "2", "-o", output)
    table = pq.read_table(output)
    assert table.column_names == ["hand", "__index_level_0__", *RESULT_COLUMNS]
    assert table["score"].equals(pa.chunked_array([SCORES], pa.uint32()))


def test_what_cannot_be_read_is_refused(run, saved, tmp_path):
    source = saved({"hand": TEXTS})
    data = source.read_bytes()
    assert "--skip is for text" in run.error("batch", source, "--skip", "1")
    assert "--encoding is for text" in run.error("batch", source, "--encoding", "utf-8")
    assert "Parquet is read only from a whole file" in run.error("batch", "-", stdin=data)
    for broken in (b"", GOOD.encode(), data[:-20], data[:4] + bytes(200) + data[204:]):
        source.write_bytes(broken)
        assert "hands.parquet cannot be read as Parquet" in run.error("batch", source)


def test_a_failed_run_leaves_the_files_as_they_were(run, saved, tmp_path):
    source = saved({"hand": [GOOD] * 500 + ["As Zz"]})
    data = source.read_bytes()
    for output in (source, tmp_path / "new.parquet"):
        assert "row 500" in run.error("batch", source, "-o", output)
    assert source.read_bytes() == data
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_full_disk_is_an_error(saved, tmp_path):
    source, output = saved({"no": range(400_000), "hand": TEXTS * 10_000}), tmp_path / "o.parquet"
    output.write_text("precious")
    limited = ["bash", "-c", 'ulimit -f 20; exec "$@"', "-", *COMMAND]
    done = subprocess.run(
        [*limited, "batch", source, "-o", output], capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"too large" in done.stderr
    assert output.read_text() == "precious"
    assert set(tmp_path.iterdir()) == {source, output}


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_leaves_the_output_as_it_was(tmp_path, stop):
    output = tmp_path / "ranked.parquet"
    output.write_text("precious")
    with subprocess.Popen([*COMMAND, "batch", "-", "-o", output], stdin=subprocess.PIPE) as process:
        process.stdin.write(f"{GOOD}\n".encode() * 200_000)
        process.stdin.flush()
        process.send_signal(stop)
        process.stdin.close()
        assert process.wait(60) == 128 + stop
    assert output.read_text() == "precious"
    assert list(tmp_path.iterdir()) == [output]


def test_a_closed_pipe_is_no_error(saved):
    source = saved({"hand": TEXTS * 20_000})
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "batch", source], **pipes) as process:
        assert process.stdout.readline().startswith(b"hand,")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_without_polars(run, saved, tmp_path, monkeypatch):
    source = saved({"hand": TEXTS})
    monkeypatch.setitem(sys.modules, "polars", None)
    assert "wildpoker[polars]" in run.error("batch", source)
    output = tmp_path / "ranked.parquet"
    assert "wildpoker[polars]" in run.error("batch", "-", "-o", output, stdin=GOOD.encode())
    assert list(tmp_path.iterdir()) == [source]
