"""Columns and tables through the Arrow C interface, held to the same rows as Python objects."""

import ctypes
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import wildpoker as wp
from effort import effort
from evaluation.helpers import run_python, score, texts

CODES = wp.random_hands(1300, 7, jokers="Xx Xx Xr", seed=5)
PLAIN = wp.random_hands(1300, 7, seed=6)
TEXT_TYPES = [pa.string(), pa.large_string(), pa.string_view()]
LISTS = [pa.list_, pa.large_list, lambda item: pa.list_(item, 7)]


def as_texts(codes):
    return [texts(map(wp.Card, row)) for row in codes]


def as_cells(codes):
    return [text.split() for text in as_texts(codes)]


def table(rows, kind=None):
    return pa.table(
        {f"c{at}": pa.array(cells, kind) for at, cells in enumerate(zip(*rows, strict=True))}
    )


def encoded(column):
    return pa.array(column).dictionary_encode()


def in_chunks(values):
    """With an empty chunk, and with chunks that start within a byte of the mask of nulls."""
    parts = [values[start:end] for start, end in [(0, 3), (3, 3), (3, 700), (700, len(values))]]
    return pa.concat_tables(parts) if isinstance(values, pa.Table) else pa.chunked_array(parts)


class Stream:
    """It offers the interface and nothing else, not even a length."""

    def __init__(self, values):
        self.values = values

    def __arrow_c_stream__(self, requested_schema=None):
        return self.values.__arrow_c_stream__(requested_schema)


PYARROW = {
    **{str(kind): lambda it, kind=kind: pa.array(as_texts(it), kind) for kind in TEXT_TYPES},
    "dictionary": lambda it: encoded(as_texts(it)),
    **{
        str(kind(item)): lambda it, kind=kind, item=item: pa.array(it.tolist(), kind(item))
        for kind in LISTS
        for item in (pa.uint8(), pa.int8(), pa.uint16(), pa.int64())
    },
    "lists of texts": lambda it: pa.array(as_cells(it)),
    "ragged lists": lambda it: pa.array([[255] * (row[0] % 3) + row for row in it.tolist()]),
    "table of bytes": lambda it: table(it.tolist(), pa.uint8()),
    "table of integers": lambda it: table(it.tolist()),
    "table of texts": lambda it: table(as_cells(it)),
    "table of both": lambda it: table(it.tolist()).set_column(6, "c6", table(as_cells(it))[6]),
    "table of dictionaries": lambda it: pa.table(
        {f"c{at}": encoded(cells) for at, cells in enumerate(zip(*as_cells(it), strict=True))}
    ),
    "table of dictionaries of codes": lambda it: pa.table(
        {f"c{at}": encoded(codes) for at, codes in enumerate(it.T.astype(int))}
    ),
    "table of one text": lambda it: pa.table({"hand": as_texts(it)}),
    "table of one list": lambda it: pa.table({"hand": it.tolist()}),
    "structs": lambda it: table(it.tolist()).to_struct_array().combine_chunks(),
}
OTHERS = {
    "polars text": lambda it: pl.Series(as_texts(it)),
    "polars categories": lambda it: pl.Series(as_texts(it), dtype=pl.Categorical),
    "polars Array": pl.Series,
    "polars Array of integers": lambda it: pl.Series(it.astype(int)),
    "polars List": lambda it: pl.Series(it.tolist()),
    "polars List of texts": lambda it: pl.Series(as_cells(it)),
    "polars frame": pl.DataFrame,
    "polars frame of texts": lambda it: pl.DataFrame(as_cells(it), orient="row"),
    "polars frame of enums": lambda it: pl.DataFrame(as_cells(it), orient="row").cast(
        pl.Enum(sorted({str(wp.Card(code)) for code in range(64)}))
    ),
    "polars structs": lambda it: pl.DataFrame(it).to_struct(),
    "polars objects": lambda it: pl.Series(
        list(map(wp.parse_cards, as_texts(it))), dtype=pl.Object
    ),
    "pandas Arrow text": lambda it: pd.Series(as_texts(it), dtype="string[pyarrow]"),
    "pandas Python text": lambda it: pd.Series(as_texts(it), dtype="string[python]"),
    "pandas Arrow lists": lambda it: pd.Series(
        it.tolist(), dtype=pd.ArrowDtype(pa.list_(pa.uint8()))
    ),
    "pandas Arrow frame": lambda it: pd.DataFrame(
        it,
        index=[f"hand {row}" for row in range(len(it))],
        columns=["card"] * 7,
        dtype="uint8[pyarrow]",
    ),
    "pandas nullable frame": lambda it: pd.DataFrame(it, dtype="Int64"),
    "pandas frame of texts": lambda it: pd.DataFrame(as_cells(it), index=range(len(it), 0, -1)),
}
FORMS = PYARROW | OTHERS


@pytest.mark.parametrize("codes", [CODES, PLAIN], ids=["jokers", "plain"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_and_any_slice_of_it(form, codes):
    values, expected = FORMS[form](codes), np.array([score(row, wild="2") for row in codes])
    rows = getattr(values, "iloc", values)
    for part in (slice(None), slice(5, 1200), slice(1299, None), slice(7, 7)):
        assert np.array_equal(wp.evaluate_many(rows[part], wild="2"), expected[part])
    assert np.array_equal(wp.evaluate_many(rows[3:][9:], wild="2"), expected[12:])


@pytest.mark.parametrize("form", PYARROW)
def test_chunks_and_streams(form):
    values, expected = in_chunks(PYARROW[form](PLAIN)), wp.explain_many(PLAIN, wild="2")
    assert wp.explain_many(values, wild="2") == expected
    assert wp.explain_many(Stream(values), wild="2") == expected


@pytest.mark.parametrize("form", ["polars text", "polars Array", "polars List", "polars frame"])
def test_chunks_of_polars(form):
    values = OTHERS[form](PLAIN)
    joined = pl.concat([values[900:], values[:900]], rechunk=False)
    assert np.array_equal(wp.evaluate_many(joined), np.roll(wp.evaluate_many(PLAIN), -900))


def test_each_column_of_a_frame_may_have_chunks_of_its_own():
    columns = [
        pl.concat([column[: 100 * at], column[100 * at :]], rechunk=False)
        for at, column in enumerate(pl.DataFrame(PLAIN), 1)
    ]
    frame = pl.DataFrame(columns)
    chunks = frame.n_chunks("all")
    assert np.array_equal(wp.evaluate_many(frame), wp.evaluate_many(PLAIN))
    assert frame.n_chunks("all") == chunks == [2] * 7


CONTAINERS = {
    "array": np.asarray,
    "list": as_texts,
    "text": lambda it: in_chunks(pa.array(as_texts(it))),
    "lists": pl.Series,
    "table": pl.DataFrame,
    "stream": lambda it: Stream(pl.Series(as_texts(it))),
}


@pytest.mark.parametrize("hands", CONTAINERS)
@pytest.mark.parametrize("boards", CONTAINERS)
def test_hands_and_boards_may_come_in_any_two_forms(hands, boards):
    """A plain joker in text has to get a code that the other side does not have."""
    ranks = np.arange(len(CODES)) % 13
    found = wp.evaluate_many(
        CONTAINERS[hands](CODES[:, :2]), board=CONTAINERS[boards](CODES[:, 2:]), wild_ranks=ranks
    )
    assert np.array_equal(found, wp.evaluate_many(CODES, wild_ranks=ranks))


@pytest.mark.parametrize(
    "board",
    ["Qs Xx 3d", pa.array([43, 52, 5]), pa.array(["Qs Xx 3d"]), pl.DataFrame([[43], [52], [5]])],
    ids=["text", "codes", "one row", "a table of one row"],
)
def test_one_board_serves_a_column(board):
    found = wp.evaluate_many(pl.Series(["As Ad", "Xx Qd"]), board=board)
    assert found.tolist() == [score("As Ad Qs Xx 3d"), score("Xx Qd Qs Xx 3d")]


def outcome(cards, **arguments):
    try:
        return wp.evaluate_many(cards, **arguments).tolist()
    except (wp.WildPokerError, TypeError) as error:
        return type(error), str(error), getattr(error, "row", None)


@pytest.mark.parametrize("kind", [*TEXT_TYPES, pa.dictionary(pa.int32(), pa.string())], ids=str)
@pytest.mark.parametrize(
    "odd",
    [None, "", "As As", "As Kx", "As,Kd Qh", "AsKd", "10♠ joker", "As ??", "Xx " * 7, "é" * 2001],
    ids=lambda it: ascii(it)[:12],
)
def test_an_odd_text_is_read_or_refused_as_in_a_list(odd, kind):
    column = [*as_texts(PLAIN) * 7, odd, "2c", "zz"]
    for rows in (column, column[:-1]):
        values = in_chunks(pa.array(rows, kind))
        assert outcome(values) == outcome(rows)
        assert outcome(["Xr"] * len(rows), board=values) == outcome(["Xr"] * len(rows), board=rows)


@pytest.mark.parametrize("kind", LISTS[:2])
@pytest.mark.parametrize(
    "odd",
    [None, [], [1, 1], [64], [253], [254], [256], [-1], [2**40], [255] * 1001, [255] * 30 + [1]],
    ids=lambda it: ascii(it)[:12],
)
def test_an_odd_list_is_read_or_refused_as_in_a_list(odd, kind):
    column = [*PLAIN.tolist() * 7, odd, [0], [99]]
    for rows in (column, column[:-1]):
        values = in_chunks(pa.array(rows, kind(pa.int64())))
        assert outcome(values) == outcome(rows)
        assert outcome(["Xr"] * len(rows), board=values) == outcome(["Xr"] * len(rows), board=rows)


@pytest.mark.parametrize(
    ("rows", "odd"),
    [(PLAIN.tolist(), odd) for odd in (255, 253, 64, -1, 300)]
    + [(as_cells(PLAIN), odd) for odd in ("Xx", "king of spades", "zz", "", "As Kd")],
    ids=lambda it: "" if isinstance(it, list) else ascii(it),
)
def test_an_odd_cell_is_read_or_refused_as_in_a_list(rows, odd):
    rows = [list(row) for row in rows]
    rows[900][5] = rows[1000][2] = odd
    assert outcome(table(rows)) == outcome(pa.array(rows)) == outcome(rows)
    rows[800][0] = rows[800][6]
    assert outcome(table(rows)) == outcome(pa.array(rows)) == outcome(rows)


@pytest.mark.parametrize("cells", [PLAIN.tolist(), as_cells(PLAIN)], ids=["codes", "texts"])
@pytest.mark.parametrize(
    "form", [table, pa.array, pl.Series, lambda it: pl.DataFrame(it, orient="row")]
)
def test_a_null_card_is_refused_with_its_row(form, cells):
    rows = [list(row) for row in cells]
    rows[1000][3] = None
    with pytest.raises(TypeError, match="row 995: .*not null.* 255"):
        wp.evaluate_many(form(rows)[5:])
    assert np.array_equal(wp.evaluate_many(form(rows)[1001:]), wp.evaluate_many(PLAIN[1001:]))


@pytest.mark.parametrize("form", ["lists", "structs", "polars Array", "polars structs"])
def test_a_null_row_hides_whatever_is_under_it(form):
    is_null = np.arange(len(PLAIN)) % 5 == 4
    codes = np.where(is_null[:, None], 99, PLAIN).astype(np.uint8)
    mask = pa.array(is_null)
    if form.endswith("structs"):
        values = pa.StructArray.from_arrays(list(codes.T), list("abcdefg"), mask=mask)
    else:
        values = pa.FixedSizeListArray.from_arrays(pa.array(codes.ravel()), 7, mask=mask)
    values = (pl.Series(values) if form.startswith("polars") else values)[3:]
    with pytest.raises(wp.CardError, match="row 1: .*the cell is empty"):
        wp.evaluate_many(values)
    expected = [score("Xx", board=None if row[0] == 99 else row) for row in codes[3:]]
    assert wp.evaluate_many(["Xx"] * len(values), board=values).tolist() == expected


def test_a_column_with_nothing_in_it():
    nothing = pl.DataFrame({"a": [1, 2], "b": [None, None]})
    with pytest.raises(TypeError, match="row 0: .*not null"):
        wp.evaluate_many(nothing)
    hidden = pa.StructArray.from_arrays([["junk", "junk"]], ["b"], mask=pa.array([True, True]))
    untyped = pa.StructArray.from_arrays([pa.nulls(2)], ["b"], mask=pa.array([True, False]))
    for board in (nothing.select("b"), nothing["b"], pl.Series([[], []]), hidden, untyped):
        assert wp.evaluate_many(["As", "Kd"], board=board).tolist() == [score("As"), score("Kd")]


@pytest.mark.parametrize("form", [pl.Series, lambda it: pd.DataFrame(it, copy=False)])
def test_out_may_not_be_the_cards(form):
    hands = PLAIN[:, :4].copy()
    with pytest.raises(wp.WildPokerError, match="share memory"):
        wp.evaluate_many(form(hands), out=hands.view(np.uint32).ravel())
    assert np.array_equal(hands, PLAIN[:, :4])


def test_bytes_that_are_not_text_are_no_cards():
    with pytest.raises(wp.CardError, match="row 1: .* is not a card"):
        wp.evaluate_many(pa.array([b"As", b"K\xff"]).view(pa.string()))


@pytest.mark.parametrize(
    "values",
    [
        pl.Series([[1.0, 2.0]]),
        pl.DataFrame({"a": [1.0], "b": [2.0]}),
        Stream(pl.Series([1, 2])),
        pl.Series([1, 2]),
    ],
    ids=["lists", "table", "stream", "column of codes"],
)
def test_other_types_are_refused(values):
    with pytest.raises(TypeError, match="card"):
        wp.evaluate_many(values)


def batches(count, rows=PLAIN):
    batch = table(rows.tolist(), pa.uint8()).to_batches()[0]
    return pa.RecordBatchReader.from_batches(batch.schema, (batch for _ in range(count)))


def test_a_stream_is_read_as_it_comes():
    expected = np.tile(wp.evaluate_many(PLAIN), 500)
    assert np.array_equal(wp.evaluate_many(batches(500)), expected)
    out = np.empty_like(expected)
    hands, boards = batches(500, PLAIN[:, :2]), batches(500, PLAIN[:, 2:])
    assert np.array_equal(wp.evaluate_many(hands, board=boards, out=out), expected)


@pytest.mark.parametrize("rows", [649_999, 650_001, 5])
def test_what_goes_with_a_stream_must_be_as_long(rows):
    with pytest.raises(wp.CardError, match=f"650,000 hands but {rows:,} boards"):
        wp.evaluate_many(batches(500), board=np.full((rows, 1), 255, np.uint8))
    with pytest.raises(wp.CardError, match=f"{rows:,} hands but 650,000 boards"):
        wp.evaluate_many(np.full((rows, 1), 52, np.uint8), board=batches(500))
    with pytest.raises(wp.RulesError, match=r"shape \(650000,\)"):
        wp.evaluate_many(batches(500), wild_ranks=np.zeros(rows, np.uint8))
    with pytest.raises(wp.WildPokerError, match=r"shape \(650000,\)"):
        wp.evaluate_many(batches(500), out=np.zeros(rows, np.uint32))


def test_a_stream_that_fails_says_why():
    def failing():
        yield pa.record_batch({"hand": ["As"]})
        raise OSError("the disk is gone")

    with pytest.raises(wp.WildPokerError, match="the disk is gone"):
        wp.evaluate_many(
            pa.RecordBatchReader.from_batches(pa.schema({"hand": pa.string()}), failing())
        )


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize(
    "reader", ["pa.RecordBatchReader.from_batches(schema, slow())", "scanner()"]
)
def test_ctrl_c_stops_a_slow_stream(reader):
    """The first runs on the calling thread, and the second on one of its own."""
    program = f"""
        import itertools, os, signal, time
        import pyarrow as pa, pyarrow.dataset, wildpoker as wp

        schema, made = pa.schema({{"hand": pa.string()}}), itertools.count()

        def slow():
            while (number := next(made)) < 400:
                if number == 3:
                    os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.02)
                yield pa.record_batch([["As"]], schema)

        def scanner():
            return pyarrow.dataset.Scanner.from_batches(slow(), schema=schema).to_reader()

        try:
            wp.evaluate_many({reader})
        except KeyboardInterrupt:
            print(next(made) < 400, flush=True)
        os._exit(0)
    """
    assert run_python(program) == "True"


def test_polars_and_pandas_need_no_pyarrow():
    program = """
        import sys
        sys.modules["pyarrow"] = None
        import pandas as pd, polars as pl, wildpoker as wp

        for column in (pl.Series(["As Ad"]), pd.Series(["As Ad"]), pd.DataFrame([["As", "Ad"]])):
            print(*wp.evaluate_many(column))
    """
    assert run_python(program).split() == [str(score("As Ad"))] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(
    "values",
    [
        "pl.Series(codes).cast(pl.List(pl.Int16))",
        "pl.concat([pl.DataFrame(codes[:2_500_000])] * 2, rechunk=False)",
        "pd.Series(['As Kd 2h'] * len(codes), dtype=object)",
        *effort(
            [],
            [
                "pl.Series(codes)",
                "pl.DataFrame(codes)",
                "pl.Series(['As Kd Qh Jc 9s 2d 2h']).new_from_index(0, len(codes))",
                "pd.DataFrame(dict(enumerate(codes.T)), copy=False)",
            ],
        ),
    ],
)
def test_memory_is_the_output_and_little_more(values):
    program = f"""
        import {"pandas as pd" if "pd." in values else "polars as pl"}, wildpoker as wp

        def used(field):
            status = open("/proc/self/status").read()
            return 1024 * int(status.split(field + ":")[1].split()[0])

        codes = wp.random_hands(5_000_000, 7, seed=1)
        values = {values}
        wp.evaluate_many(values[:1000])
        open("/proc/self/clear_refs", "w").write("5")  # Forgets the peak.
        before = used("VmRSS")
        scores = wp.evaluate_many(values, wild="2", threads=2)
        print(used("VmHWM") - before - scores.nbytes)
    """
    assert int(run_python(program)) < 10_000_000


class ShiftedTwice:
    """A slice as old versions of polars export it, with an offset that its children have had."""

    def __init__(self, array):
        self.array = array

    def __arrow_c_array__(self, requested_schema=None):
        schema, array = self.array.__arrow_c_array__()
        kind = ctypes.PYFUNCTYPE(ctypes.POINTER(ctypes.c_int64), ctypes.py_object, ctypes.c_char_p)
        kind(("PyCapsule_GetPointer", ctypes.pythonapi))(array, b"arrow_array")[2] = 1
        return schema, array


@pytest.mark.parametrize(
    "array",
    [
        pa.array([[1, 2], [3, 4]], pa.list_(pa.uint8(), 2)),
        pa.array([{"a": "As", "b": "Kd"}] * 2),
        pa.array([[[1, 2], [3, 4]]] * 2, pa.list_(pa.list_(pa.uint8(), 2), 2)),
    ],
    ids=["lists", "table", "deals"],
)
def test_children_too_short_for_their_rows_are_refused(array):
    for call in (wp.evaluate_many, wp.variant("holdem").showdown_many):
        with pytest.raises(wp.WildPokerError, match="fewer items than its rows need"):
            call(ShiftedTwice(array))
