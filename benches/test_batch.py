"""`wildpoker batch` beside a bare copy of the file by the csv module, and its memory."""

import csv
import os
import subprocess
import sys

import numpy as np
import pytest

import wildpoker as wp
from wildpoker.cli import main

AS_CSV = {"newline": "", "encoding": "utf-8"}
TEXTS = np.array([str(wp.Card(code)) for code in range(52)])
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")
BAD_EVERY = 10
# Each has the letter of a suit, so it must be searched for cards.
NAMES = ("Charles", "Jessica", "Richard Smith")


def sometimes_mistyped(n, cards):
    return f"{n},Ann,{' '.join(cards)}" + "z" * (n % BAD_EVERY == 0)


# A header, and the row of a number and seven cards.
LAYOUTS = {
    "plain lines": ("hand", lambda n, cards: " ".join(cards)),
    "a column of hands": ("no,player,hand", lambda n, cards: f"{n},Ann,{' '.join(cards)}"),
    "a card in each column": ("c1,c2,c3,c4,c5,c6,c7", lambda n, cards: ",".join(cards)),
    "suit symbols": ("hand", lambda n, cards: " ".join(cards).translate(SYMBOLS)),
    "quoted cells": ('"no","hand"', lambda n, cards: f'"{n}","{" ".join(cards)}"'),
    "quoted commas": ("no,hand", lambda n, cards: f'{n},"{", ".join(cards)}"'),
    "names and dates": (
        "no,date,player,hand",
        lambda n, cards: f"{n},2024-05-03,{NAMES[n % len(NAMES)]},{' '.join(cards)}",
    ),
    "bad rows": ("no,player,hand", sometimes_mistyped),
}


def write_hands(path, layout, hands, times=1):
    header, row = LAYOUTS[layout]
    body = "".join(row(n, cards) + "\n" for n, cards in enumerate(TEXTS[hands].tolist()))
    with path.open("w", encoding="utf-8") as file:
        file.writelines([header + "\n", *[body] * times])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_batch_against_a_copy(race, brief, tmp_path, layout):
    source, ranked = tmp_path / "hands.csv", tmp_path / "ranked.csv"
    hands = wp.random_hands(100_000 if brief else 500_000, 7, seed=1)
    write_hands(source, layout, hands)
    expected = wp.evaluate_many(hands, wild="2")
    flags = ["--wild", "deuces", "--output", str(ranked)]
    if layout == "bad rows":
        expected[::BAD_EVERY] = 0
        flags.append("--keep-going")

    def rank():
        return main(["batch", str(source), *flags])

    def copy():
        with source.open(**AS_CSV) as old, (tmp_path / "copy.csv").open("w", **AS_CSV) as new:
            csv.writer(new).writerows(csv.reader(old))

    name = f"batch, {layout}"
    assert race(name, rank, copy, "a csv copy", units=len(hands), at_most=3, rounds=4).ours == 0
    with ranked.open(**AS_CSV) as file:
        scores = [int(row["score"] or 0) for row in csv.DictReader(file)]
    assert scores == expected.tolist()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_batch_memory(report, brief, tmp_path):
    hands = wp.random_hands(20_000 if brief else 100_000, 7, seed=1)
    # Not `getrusage`, whose peak for a child starts at that of its parent.
    measured = (
        "import sys, wildpoker.cli as c; c.main(); sys.exit(open('/proc/self/status').read())"
    )

    def peak(times):
        source = tmp_path / "hands.csv"
        write_hands(source, "plain lines", hands, times)
        command = [sys.executable, "-c", measured, "batch", source, "--wild", "2"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            blocks = iter(lambda: os.read(process.stdout.fileno(), 1 << 20), b"")
            assert sum(block.count(b"\n") for block in blocks) == 1 + times * len(hands)
            return int(process.stderr.read().split(b"VmHWM:")[1].split()[0]) / 1000

    small, large = peak(10), peak(100)
    detail = f"{large:.0f} MB for {100 * len(hands):,} rows, {small:.0f} MB for a tenth"
    report("batch, ten times the rows", large / small, "x the memory", at_most=1.05, detail=detail)
