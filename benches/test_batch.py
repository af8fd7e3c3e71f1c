"""`wildpoker batch` beside a bare copy of the file by the csv module, and its memory."""

import csv

import pytest

import wildpoker as wp
from harness import CARD_TEXTS
from wildpoker.cli import main

AS_CSV = {"newline": "", "encoding": "utf-8"}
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
    body = "".join(row(n, cards) + "\n" for n, cards in enumerate(CARD_TEXTS[hands].tolist()))
    with path.open("w", encoding="utf-8") as file:
        file.writelines([header + "\n", *[body] * times])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_batch_against_a_copy(race, brief, tmp_path, layout):
    source, ranked = tmp_path / "hands.csv", tmp_path / "ranked.csv"
    hands = wp.random_hands(40_000 if brief else 500_000, 7, seed=1)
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
    assert race(name, rank, copy, "a csv copy", units=len(hands), at_most=3, rounds=6).ours == 0
    with ranked.open(**AS_CSV) as file:
        scores = [int(row["score"] or 0) for row in csv.DictReader(file)]
    assert scores == expected.tolist()


def test_batch_memory(report, peak_megabytes, brief, tmp_path):
    source, hands = tmp_path / "hands.csv", wp.random_hands(10_000 if brief else 100_000, 7, seed=1)

    def peak(name, times):
        write_hands(source, "plain lines", hands, times)
        program = "from wildpoker.cli import main; main()"
        megabytes, lines = peak_megabytes(program, "batch", source, "--wild", "2")
        assert lines == 1 + times * len(hands)
        return report(f"batch, memory, {name}", megabytes, "MB", count=times * len(hands)).value

    small, large = peak("a short file", 10), peak("a long file", 100)
    report("batch, ten times the rows", large / small, "x the memory", at_most=1.05)
