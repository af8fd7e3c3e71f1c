"""The columns, tables and streams of each library, for every argument that takes rows.

scripts/test-floors runs it with old versions of pandas and DuckDB too.
"""

import io

import arro3.core as arro3
import duckdb
import nanoarrow
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet as pq
import pytest

import wildpoker as wp
from effort import effort
from evaluation.helpers import score
from evaluation.test_arrow import Stream, as_cells, as_texts, table

HOLDEM = wp.variant("holdem", wild="2")
DEALS = HOLDEM.deal(40, 2, seed=1)
HANDS, BOARDS = DEALS.hands[:, 0], DEALS.board
CODES, RANKS = np.hstack([HANDS, BOARDS]), np.arange(40) % 13
SEATS = [as_texts(deal) for deal in DEALS.hands]
EXPLAINED = wp.explain_many(CODES, wild_ranks=RANKS)
SETTLED = HOLDEM.showdown_many(*DEALS)


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as connection:
        yield connection


def as_table(values):
    return values if isinstance(values, pa.Table) else pa.table({"only": values})


def as_array(values):
    return values.to_struct_array().combine_chunks() if isinstance(values, pa.Table) else values


SOURCES = {
    "pyarrow": lambda it: it,
    "pyarrow reader": lambda it: as_table(it).to_reader(7),
    "nanoarrow": nanoarrow.Array,
    "nanoarrow C array": lambda it: nanoarrow.c_array(as_array(it)),
    "nanoarrow stream": nanoarrow.ArrayStream,
    "arro3 array": lambda it: arro3.Array.from_arrow(as_array(it)),
    "arro3 chunks": arro3.ChunkedArray.from_arrow,
    "arro3 table": lambda it: arro3.Table.from_arrow(as_table(it)),
    "arro3 reader": arro3.ArrayReader.from_arrow,
    "polars": pl.from_arrow,
    "polars stream": lambda it: Stream(pl.from_arrow(it)),
    "pandas": lambda it: it.to_pandas(),
    "pandas of Arrow": lambda it: it.to_pandas(types_mapper=pd.ArrowDtype),
    "DuckDB": None,
}
LAYOUTS = {
    "texts": lambda it: pa.array(as_texts(it)),
    "lists": lambda it: pa.array(it.tolist()),
    "table of codes": lambda it: table(it.tolist()),
    "table of texts": lambda it: table(as_cells(it)),
    "table of one text": lambda it: pa.table({"cards": as_texts(it)}),
}


@pytest.fixture(params=SOURCES)
def source(request, connection):
    """Makes a column or a table of pyarrow's into one of another library's."""
    return SOURCES[request.param] or (lambda it: connection.from_arrow(as_table(it)))


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_hands_boards_and_wild_ranks(source, layout):
    def given():
        ranks = source(pa.array(RANKS))
        return {
            "cards": source(layout(HANDS)),
            "board": source(layout(BOARDS)),
            "wild_ranks": ranks,
        }

    assert wp.explain_many(**given()) == EXPLAINED
    assert np.array_equal(wp.evaluate_many(**given()), EXPLAINED.score)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_showdowns(source, layout):
    assert HOLDEM.showdown_many(DEALS.hands, source(layout(BOARDS))) == SETTLED
    for hands in (table(SEATS), pa.array(SEATS)):
        assert HOLDEM.showdown_many(source(hands), source(layout(BOARDS))) == SETTLED


@pytest.mark.parametrize("source", [it for it in SOURCES if it != "pandas"], indirect=True)
def test_showdowns_of_lists_of_codes(source):
    hands = source(pa.array(DEALS.hands.tolist()))
    assert HOLDEM.showdown_many(hands, BOARDS) == SETTLED


def test_two_boards_in_a_text_are_read_board_by_board(source):
    game = wp.variant("double-board-omaha")
    seats = [[int(card) for card in wp.parse_cards(it)] for it in ("Qh Qd 9c 2d", "Jh Th 8c 3d")]
    board = "Qs 6c 2c 5h 4h / Kh Qc 7s 7c Js"
    for given in (board, source(pa.array([board] * 2))):
        assert game.showdown_many([seats] * 2, given).shares.tolist() == [[1, 0]] * 2
    with pytest.raises(wp.DealError, match="row 1: .*two boards"):
        game.showdown_many([seats] * 2, source(pa.array([board, board.replace("/ ", "")])))


@pytest.mark.parametrize("layout", ["texts", "table of codes"])
def test_holds(source, layout):
    machine = wp.video.pay_table("jacks-or-better")
    found, expected = (machine.holds_many(it) for it in (source(LAYOUTS[layout](BOARDS)), BOARDS))
    assert all(map(np.array_equal, found, expected))


@pytest.mark.parametrize("kind", [pa.null(), pa.string(), pa.int32(), pa.float64()], ids=str)
def test_a_board_of_nothing_but_nulls_is_no_board(source, kind):
    nulls, stud = pa.nulls(2, kind), wp.variant("stud5")
    deals = stud.deal(2, 2, seed=1).hands
    for board in (nulls, pa.table({"board": nulls}), pa.table({"flop": nulls, "turn": nulls})):
        found = wp.evaluate_many(["As", "Kd"], board=source(board))
        assert found.tolist() == [score("As"), score("Kd")]
        for hands in (deals, [as_texts(deal) for deal in deals]):
            assert stud.showdown_many(hands, source(board)) == stud.showdown_many(deals)


def test_a_null_row_of_a_table_is_no_board_and_no_hand(source):
    rows = table([["Ks", "Kh"], [None, None]])
    found = wp.evaluate_many(["As", "Kd"], board=source(rows))
    assert found.tolist() == [score("As Ks Kh"), score("Kd")]
    with pytest.raises(wp.CardError, match="row 1: .*empty"):
        wp.evaluate_many(source(rows))


def test_wild_ranks_may_be_text_and_a_null_is_none(source):
    hands = ["2c Td Kh Ks 9c"] * 4
    expected = wp.evaluate_many(hands, wild_ranks=[0, 255, 8, 11])
    for ranks in (source(pa.array(["2", None, "10", "kings"])), ["2", None, "T", 11]):
        assert np.array_equal(wp.evaluate_many(hands, wild_ranks=ranks), expected)
    for wrong in ("Kd", "2 3", ""):
        with pytest.raises(wp.RulesError, match="row 1: .*rank") as caught:
            wp.evaluate_many(hands[:2], wild_ranks=source(pa.array(["2", wrong])))
        assert caught.value.row == 1


@pytest.mark.parametrize("name", [it for it in SOURCES if it.startswith(("nano", "arro3 a"))])
def test_a_column_of_codes_is_one_board(name):
    def board():
        return SOURCES[name](pa.array(BOARDS[0]))

    assert wp.evaluate_many(["Xx", "Xr"], board=board())[1] == score("Xr", board=BOARDS[0])
    first = DEALS.hands[[0, 0]]
    assert HOLDEM.showdown_many(first, board()) == HOLDEM.showdown_many(first, BOARDS[0])


TEXT_DTYPES = [object, "str", "string[python]", "string[pyarrow]", "category"]
TEXT_DTYPES += [pd.ArrowDtype(pa.string()), pd.ArrowDtype(pa.large_string())]
TEXT_DTYPES += ["string[pyarrow_numpy]"] * pd.__version__.startswith("2.2")
CODE_DTYPES = ["uint8", "int64", "UInt8", "Int64", "uint8[pyarrow]", "category", object]


@pytest.mark.parametrize("dtype", TEXT_DTYPES, ids=repr)
def test_every_pandas_type_of_text(dtype):
    def frame(rows):
        return pd.DataFrame(rows, index=range(40, 0, -1)).astype(dtype)

    hands, boards = frame(as_texts(HANDS)), frame(as_texts(BOARDS))
    ranks = frame(["23456789TJQKA"[rank] for rank in RANKS])[0]
    mixed = frame(as_cells(BOARDS)).astype({0: object, 1: "string[pyarrow]"})
    for cards, board in [(hands[0], boards[0]), (hands, boards), (frame(as_cells(HANDS)), mixed)]:
        assert wp.explain_many(cards, board=board, wild_ranks=ranks) == EXPLAINED
        assert HOLDEM.showdown_many(frame(SEATS), board) == SETTLED
        assert HOLDEM.showdown_many(DEALS.hands, board) == SETTLED
    gap = boards[0][:2].where([True, False])
    found = wp.evaluate_many(HANDS[:2], board=gap)
    assert found.tolist() == [score(CODES[0]), score(HANDS[1])]


@pytest.mark.parametrize("dtype", CODE_DTYPES, ids=repr)
def test_every_pandas_type_of_number(dtype):
    hands, boards, ranks = (pd.DataFrame(it).astype(dtype) for it in (HANDS, BOARDS, RANKS))
    assert wp.explain_many(hands, board=boards, wild_ranks=ranks[0]) == EXPLAINED
    assert wp.explain_many(hands, board=boards, wild_ranks=ranks) == EXPLAINED
    assert HOLDEM.showdown_many(DEALS.hands, boards) == SETTLED
    assert wp.evaluate_many(["Xx", "Xr"], board=boards.iloc[0])[0] == score("Xx", board=BOARDS[0])


ORDER = np.random.default_rng(1).permutation(40)
INDEXES = {
    "unnamed": lambda it: it,
    "named": lambda it: it.rename_axis("deal"),
    "text": lambda it: it.rename(index="deal {}".format),
    "two levels": lambda it: it.set_index(pd.date_range("2020", periods=40), append=True),
}
READERS = {
    "table": pq.read_table,
    "batches": lambda path: pyarrow.dataset.dataset(path).scanner().to_reader(),
    "nanoarrow": lambda path: nanoarrow.Array(pq.read_table(path)),
    "arro3": lambda path: arro3.Table.from_arrow(pq.read_table(path)),
    "pandas": pd.read_parquet,
}
# These drop the record of which columns were the index, so only pandas' own names tell.
FORGETFUL = {
    "polars": pl.read_parquet,
    "polars to pandas": lambda path: pl.read_parquet(path).to_pandas(),
    "DuckDB": lambda path: duckdb.connect().read_parquet(str(path)),
}

STORED = [(it, reader) for reader in READERS for it in INDEXES] + [
    (it, reader) for reader in FORGETFUL for it in INDEXES if it != "named"
]
# Each reader once, and each kind of index at least once.
SOME_STORED = [
    *zip([*INDEXES, "text"], READERS, strict=True),
    *zip(["text", "two levels", "unnamed"], FORGETFUL, strict=True),
]


@pytest.mark.parametrize(("index", "reader"), effort(SOME_STORED, STORED))
def test_a_stored_index_is_left_out(index, reader, tmp_path):
    def stored(rows):
        path = tmp_path / "rows.parquet"
        frame = INDEXES[index](pd.DataFrame(rows).rename(columns=str).iloc[ORDER])
        pq.write_table(pa.Table.from_pandas(frame), path)
        return (READERS | FORGETFUL)[reader](path)

    for rows in (BOARDS, as_texts(BOARDS), as_cells(BOARDS)):
        assert wp.explain_many(stored(rows)) == wp.explain_many(BOARDS[ORDER])
        assert wp.explain_many(HANDS[ORDER], board=stored(rows)) == wp.explain_many(CODES[ORDER])
        found = HOLDEM.showdown_many(DEALS.hands[ORDER], stored(rows))
        assert np.array_equal(found.high, SETTLED.high[ORDER])
    found = HOLDEM.showdown_many(stored(SEATS), BOARDS[ORDER])
    assert np.array_equal(found.high, SETTLED.high[ORDER])


def test_an_index_that_was_made_a_column_is_left_out():
    frame = pd.DataFrame(BOARDS, columns=list("abcde"))
    saved = pd.read_csv(io.StringIO(frame.to_csv()))
    unheaded = pd.read_csv(io.StringIO(frame.to_csv(index=False, header=[""] * 5)))
    for rows in (frame.reset_index(), pl.DataFrame(BOARDS).with_row_index(), saved, unheaded):
        assert np.array_equal(wp.evaluate_many(rows), wp.evaluate_many(BOARDS))


@pytest.mark.filterwarnings("ignore:Arrow output on a DB-API result")  # DuckDB's own advice
def test_a_query_and_its_results(connection):
    query = "select 'As Ks Kd 2c 3c' h"
    for run in (connection.sql, connection.execute):
        found = [wp.evaluate_many(run(query)).tolist()]
        for fetch in ("to_arrow_reader", "to_arrow_table", "df"):
            found.append(wp.evaluate_many(getattr(run(query), fetch)()).tolist())
        assert found == [[score("As Ks Kd 2c 3c")]] * 4
    assert wp.evaluate_many(connection.sql(query + " where false")).shape == (0,)
    found = wp.evaluate_many(["Xx", "Xr"], board=connection.sql(query))
    assert found.tolist() == [score("Xx As Ks Kd 2c 3c")] * 2


def test_a_query_runs_once(connection):
    once = connection.from_arrow(pa.table({"hand": as_texts(CODES)}).to_reader())
    assert np.array_equal(wp.evaluate_many(once), wp.evaluate_many(CODES))


def test_long_queries_of_one_connection(connection):
    rows = connection.sql("select range % 40 code from range(1_100_000)")
    found = wp.evaluate_many(rows, board=rows.select("code + 4"))
    assert np.array_equal(found, np.tile([score([it, it + 4]) for it in range(40)], 27_500))


def test_a_query_that_fails_says_why(connection):
    query = "select if(range < 1_500_000, 0, error('no more cards')) from range(1_600_000)"
    with pytest.raises((wp.WildPokerError, duckdb.Error), match="no more cards"):
        wp.evaluate_many(connection.sql(query))


class Miscounted(Stream):
    """A source that is wrong about its length, which may not be asked for once it is open."""

    def __init__(self, values, length):
        self.values, self.length, self.is_open = values, length, False

    def __len__(self):
        assert not self.is_open
        return self.length

    def __arrow_c_stream__(self, requested_schema=None):
        self.is_open = True
        return super().__arrow_c_stream__()


@pytest.mark.parametrize(("given", "said"), [(0, 1), (0, 40), (39, 40), (40, 39), (2, 1), (2, 0)])
def test_a_stream_must_be_as_long_as_its_source_says(given, said):
    for call, rows in [
        (wp.evaluate_many, table(CODES.tolist())),
        (lambda it: wp.explain_many(HANDS[:said], board=it), table(BOARDS.tolist())),
        (lambda it: HOLDEM.showdown_many(it, BOARDS[:said]), table(SEATS)),
    ]:
        with pytest.raises(wp.WildPokerError, match=f"length is {said}, but its stream gave"):
            call(Miscounted(rows[:given], said))


def test_a_capsule_that_has_been_read_is_refused():
    class Once:
        capsule = pa.table({"hand": ["As"]}).__arrow_c_stream__()

        def __arrow_c_stream__(self, requested_schema=None):
            return self.capsule

    assert wp.evaluate_many(Once()).tolist() == [score("As")]
    with pytest.raises(wp.WildPokerError, match="read already"):
        wp.evaluate_many(Once())


def test_other_layouts_of_pyarrow():
    for values in (pa.array([[1, 2]], pa.list_view(pa.int8())), pa.array([b"\1\2"], pa.binary(2))):
        assert wp.evaluate_many(values).tolist() == [score([1, 2])]


def test_a_row_has_only_one_wild_rank():
    with pytest.raises(wp.RulesError, match="wild_ranks"):
        wp.evaluate_many(["As", "Kd"], wild_ranks=pl.Series([[1], [2, 3]]))
