"""`wildpoker.polars.evaluate` gives the scores of `evaluate_many` in any kind of query."""

import pickle

import numpy as np
import polars as pl
import pytest

import wildpoker as wp
from evaluation.helpers import run_python
from wildpoker.polars import evaluate

CODES = wp.random_hands(300, 7, seed=1)
CARDS = np.array([str(wp.Card(code)) for code in range(52)])[CODES]
SCORES = wp.evaluate_many(CODES, wild="2").tolist()
DEALS = pl.DataFrame(
    {
        "table": np.arange(300) // 7,
        "hand": [" ".join(row) for row in CARDS[:, :2]],
        "board": [" ".join(row) for row in CARDS[:, 2:]],
        "codes": CODES,
        "lists": CARDS.tolist(),
        **{f"c{at}": CARDS[:, at] for at in range(7)},
        **{f"n{at}": CODES[:, at].astype(int) for at in range(7)},
    }
)
SCORE = evaluate("hand", board="board", wild="2")


@pytest.fixture(params=["eager", "in-memory", "streaming"])
def run(request):
    def collect(frame, query):
        if request.param == "eager":
            return query(frame)
        with pl.Config(streaming_chunk_size=32):
            return query(frame.lazy()).collect(engine=request.param)

    return collect


@pytest.fixture
def scores(run):
    def of(columns, expression):
        result = run(pl.DataFrame(columns), lambda it: it.with_columns(expression))
        assert result.schema["score"] == pl.UInt32
        return result["score"].to_list()

    return of


@pytest.mark.parametrize(
    ("cards", "board"),
    [
        ("hand", "board"),
        (pl.col("hand").cast(pl.Categorical), pl.col("board").str.to_lowercase()),
        ("codes", None),
        ("lists", None),
        (["c0", "c1"], pl.col("^c[2-6]$")),
        (pl.struct(pl.col(r"^n\d$")), None),
        (pl.col("^n[0-5]$"), "n6"),
        ([pl.col("hand").str.head(2), pl.col("hand").str.tail(2)], "board"),
        ([pl.col("n0").alias("index"), "n1"], "board"),
    ],
)
def test_cards_in_any_columns(scores, cards, board):
    assert scores(DEALS, evaluate(cards, board=board, wild="2")) == SCORES


def test_the_arguments_of_evaluate_many(scores):
    rules = wp.Rules(ranking="ace-to-five", qualifier=8)
    ranks = pl.Series(["7", None, "K"] * 100)
    given = {"use": 2, "wild": "2", "threads": 1}
    expected = wp.evaluate_many(CODES[:, :2], rules, board=CODES[:, 2:], wild_ranks=ranks, **given)
    assert 0 < np.count_nonzero(expected) < 300
    for wild in (ranks, pl.Series([5, None, 11] * 100)):
        expression = evaluate("hand", rules, board="board", wild_ranks="wild", **given)
        assert scores(DEALS.with_columns(wild=wild), expression) == expected.tolist()


def test_a_literal_serves_every_row(scores):
    expression = evaluate("hand", board=pl.lit("Qs Js 2d"), wild_ranks=pl.lit("2"))
    expected = wp.evaluate_many(["As Ks", "7h 7d"], board="Qs Js 2d", wild="2").tolist()
    assert scores({"hand": ["As Ks", "7h 7d"]}, expression) == expected


@pytest.mark.parametrize("errors", ["raise", "coerce"])
def test_a_null_hand_has_a_null_score(scores, errors):
    ace, pair = wp.evaluate("As Kd").score, wp.evaluate("As Kd Ac").score
    columns = {"hand": [None, "As Kd", None, "As Kd"], "board": ["junk", None, None, "Ac"]}
    assert scores(columns, evaluate("hand", board="board", errors=errors)) == [
        None,
        ace,
        None,
        pair,
    ]
    columns = {"a": ["As", None], "b": ["Kd", None], "list": [None, [51, 45]], "none": [None] * 2}
    assert scores(columns, evaluate(["a", "b"], board="none", errors=errors)) == [ace, None]
    assert scores(columns, evaluate("list", errors=errors)) == [None, ace]
    assert scores(columns, evaluate("none", errors=errors)) == [None, None]


def test_a_bad_row_may_score_zero(scores):
    hands = {"hand": ["mucked", None, "As As", "As Kd"]}
    assert scores(hands, evaluate("hand", errors="coerce")) == [
        0,
        None,
        0,
        wp.evaluate("As Kd").score,
    ]


def test_an_error_shows_the_cards_and_no_row_number(scores):
    columns = {"hand": [None] * 50 + ["As Kd"] * 50 + ["Qh 2c"], "board": ["Qh 7d 3s"] * 101}
    with pytest.raises(wp.DuplicateCardError, match="hand 'Qh 2c', board 'Qh 7d 3s': Qh") as caught:
        scores(columns, evaluate("hand", board="board"))
    assert "row" not in str(caught.value)
    with pytest.raises(TypeError, match=r"hand \['Kd', None\]: "):
        scores({"a": ["As", "Kd"], "b": ["2c", None]}, evaluate(["a", "b"]))
    with pytest.raises(wp.RulesError, match="hand 'As', wild rank 'Z': "):
        scores({"hand": ["Ks", "As"], "wild": ["2", "Z"]}, evaluate("hand", wild_ranks="wild"))


def test_in_filters_windows_and_groups(run):
    known, middle = (
        DEALS.with_columns(score=pl.Series(SCORES, dtype=pl.UInt32)),
        sorted(SCORES)[150],
    )
    queries = [
        lambda it, score: it.filter(score > middle).select("hand"),
        lambda it, score: it.select(score.over("table")),
        lambda it, score: it.select(score == score.max().over("table")),
        lambda it, score: it.group_by("table").agg(score, best=score.max()).sort("table"),
        lambda it, score: it.group_by(score // 2**26).len().sort("score"),
        lambda it, score: it.sort(score, "hand").head(5).select("hand"),
    ]
    for query in queries:
        assert run(DEALS, lambda it, q=query: q(it, SCORE)).equals(query(known, pl.col("score")))


def test_rows_that_were_filtered_out_are_not_ranked(run):
    frame = pl.DataFrame({"hand": ["As Kd", "mucked"]})
    shown = pl.col("hand") != "mucked"
    result = run(frame, lambda it: it.filter(shown).with_columns(evaluate("hand")))
    assert result.rows() == [("As Kd", wp.evaluate("As Kd").score)]


def test_no_rows(run, scores):
    assert scores(DEALS.clear(), SCORE) == []
    assert run(DEALS.clear(), lambda it: it.group_by("table").agg(SCORE.max())).is_empty()


def test_from_file_to_file(tmp_path):
    DEALS.write_parquet(tmp_path / "in.parquet", row_group_size=16)
    query = pl.scan_parquet(tmp_path / "in.parquet").select(SCORE)
    assert query.collect_schema() == {"score": pl.UInt32}
    query.sink_parquet(tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet")["score"].to_list() == SCORES


def test_it_can_be_pickled(scores):
    assert scores(DEALS, pickle.loads(pickle.dumps(SCORE))) == SCORES


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"wild": "duces"}, wp.RulesError, "deuces"),
        ({"wlid": "2"}, TypeError, "did you mean 'wild'"),
        ({"board": "board", "use": 6}, wp.RulesError, "use"),
        ({"use": 2}, wp.WildPokerError, "board"),
        ({"errors": "ignore"}, wp.WildPokerError, "coerce"),
        ({"threads": 0}, wp.WildPokerError, "threads"),
        ({"board": []}, wp.WildPokerError, "board has no columns"),
        ({"board": [3, 4]}, TypeError, "board must be the name of a column"),
    ],
)
def test_bad_arguments_are_refused_before_any_query(arguments, error, cause):
    with pytest.raises(error, match=cause):
        evaluate("hand", **arguments)


def test_without_polars():
    program = """
        import sys
        sys.modules["polars"] = None
        try:
            import wildpoker.polars
        except ImportError as error:
            print(error)
    """
    assert "pip install polars" in run_python(program)
