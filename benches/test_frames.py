"""`wildpoker batch` on Parquet, and the polars expression."""

import numpy as np
import polars as pl
import pytest

import wildpoker as wp
from harness import CARD_TEXTS, MILLION
from wildpoker.cli import main
from wildpoker.polars import evaluate

MUCKED_EVERY = 10


def hands_frame(hands):
    cards = pl.DataFrame(np.asarray(CARD_TEXTS, str)[hands])
    return cards.select(no=pl.int_range(pl.len()), hand=pl.concat_str(pl.all(), separator=" "))


def ranking(source, output, *flags):
    return lambda: main(["batch", str(source), "--wild", "2", "--output", str(output), *flags])


def test_parquet_beside_csv(race, brief, tmp_path):
    hands = wp.random_hands(100_000 if brief else 2 * MILLION, 7, seed=1)
    frame = hands_frame(hands)
    frame.write_parquet(tmp_path / "hands.parquet")
    frame.write_csv(tmp_path / "hands.csv")
    ours, peer = (
        ranking(tmp_path / f"hands.{kind}", tmp_path / f"ranked.{kind}")
        for kind in ("parquet", "csv")
    )
    result = race("batch, Parquet beside CSV", ours, peer, "CSV", units=len(hands), rounds=6)
    assert (result.ours, result.peer) == (0, 0)
    ranked = pl.read_parquet(tmp_path / "ranked.parquet")
    assert ranked.equals(pl.read_csv(tmp_path / "ranked.csv", schema=ranked.schema))
    assert np.array_equal(ranked["score"], wp.evaluate_many(hands, wild="2"))


@pytest.mark.parametrize("shape", ["text", "codes", "null hands"])
def test_parquet_beside_a_copy(race, brief, tmp_path, shape):
    source, ranked = tmp_path / "hands.parquet", tmp_path / "ranked.parquet"
    hands = wp.random_hands(100_000 if brief else 2 * MILLION, 7, seed=1)
    frame, expected = hands_frame(hands), wp.evaluate_many(hands, wild="2")
    if shape == "codes":
        frame = frame.with_columns(hand=pl.Series(hands))
    if shape == "null hands":
        frame = frame.with_columns(pl.when(pl.col("no") % MUCKED_EVERY > 0).then("hand"))
        expected[::MUCKED_EVERY] = 0
    frame.write_parquet(source)
    rank = ranking(source, ranked, "--keep-going")
    rank()

    def copy():
        pl.scan_parquet(ranked).sink_parquet(tmp_path / "copy.parquet", compression="snappy")

    name = f"batch, Parquet of {shape}"
    assert race(name, rank, copy, "a polars copy", units=len(hands), at_most=3, rounds=6).ours == 0
    assert np.array_equal(pl.read_parquet(ranked)["score"].fill_null(0), expected)


def test_parquet_memory(report, peak_megabytes, brief, tmp_path):
    source, ranked = tmp_path / "hands.parquet", tmp_path / "ranked.parquet"
    part = hands_frame(wp.random_hands(20_000 if brief else MILLION, 7, seed=1)).lazy()

    def peak(name, times):
        pl.concat([part] * times).sink_parquet(source)
        program = "from wildpoker.cli import main; main()"
        megabytes, _ = peak_megabytes(program, "batch", source, "--wild", "2", "--output", ranked)
        count = pl.scan_parquet(ranked).select(pl.col("score").count()).collect().item()
        assert count == times * part.collect().height
        return report(f"batch, memory, {name} of Parquet", megabytes, "MB", count=count).value

    small, large = peak("a short file", 4), peak("a long file", 40)
    report("batch, ten times the rows of Parquet", large / small, "x the memory", at_most=1.2)


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_the_expression(race, brief, engine):
    frame = hands_frame(wp.random_hands(100_000 if brief else 2 * MILLION, 7, seed=1))
    query = frame.lazy().select(evaluate("hand", wild="2", threads=1))
    result = race(
        f"the polars expression, {engine}",
        lambda: query.collect(engine=engine),
        lambda: wp.evaluate_many(frame["hand"], wild="2", threads=1),
        "evaluate_many",
        units=frame.height,
        at_most=2,
    )
    assert np.array_equal(result.ours["score"], result.peer)
