"""What tables return with the best play, and the pay at which they break even."""

import pickle
import runpy
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import wildpoker as wp
from evaluation.helpers import run_python
from video.brute_force import PUBLISHED
from wildpoker.video import Line, PayTable, machines, pay_table, pay_tables

each_table = pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["id"])


def test_the_built_in_tables_are_the_published_ones():
    assert pay_tables() == [case["id"] for case in PUBLISHED]
    for case in PUBLISHED:
        table = PayTable([Line(**it) for it in case["lines"]], case["wild"], case["jokers"])
        assert pay_table(case["id"]) == pay_table(case["title"]) == table
        assert pay_table(case["id"].upper().replace("-", " ")).title == case["title"]


@each_table
def test_the_return_is_the_published_one(case):
    result, published = pay_table(case["id"]).analyze(), case["published_return"]
    assert result.expected_return == Fraction(case["computed_return"])
    assert round(result.expected_return, len(published.partition(".")[2])) == Fraction(published)
    assert result.variance == pytest.approx(case["computed_variance"], abs=1e-6)
    assert list(result.probabilities) == [*(line["name"] for line in case["lines"]), None]
    assert sum(result.probabilities.values()) == 1
    assert sum(result.contributions.values()) == result.expected_return
    assert (result.cost, result.mistakes) == (0, ())
    if counts := case.get("published_counts"):
        assert list(result.probabilities.values()) == [Fraction(n, sum(counts)) for n in counts]


def test_the_page_has_the_returns_of_today():
    root = Path(__file__).parents[2]
    page = runpy.run_path(str(root / "scripts" / "write_docs.py"))["video_poker_page"]()
    kept = (root / "docs/guides/video-poker.md").read_text(encoding="utf-8")
    assert kept == page, "run: python scripts/write_docs.py video-poker"
    assert all(f"| `{case['id']}` | {case['title']} |" in kept for case in PUBLISHED)


def test_one_card_pays_as_often_as_it_is_among_ten():
    result = PayTable([Line(2, holds="As")]).analyze()
    assert result.probabilities == {"As": Fraction(10, 52), None: Fraction(42, 52)}
    assert result.variance == pytest.approx(4 * 10 * 42 / 52**2)


def test_a_joker_in_a_line_is_either_joker():
    result = PayTable([Line(1, holds="joker")], jokers=2).analyze()
    assert result.probabilities[None] == Fraction(comb(52, 10), comb(54, 10))


def test_a_table_that_pays_nothing_stands_pat():
    result = PayTable([Line(0, "flush")]).analyze()
    assert (result.expected_return, result.variance) == (0, 0)
    assert result.probabilities["flush"] == Fraction(4 * comb(13, 5), comb(52, 5))


def test_every_card_may_be_wild():
    table = PayTable(pay_table("double-joker").lines, wild="clubs, diamonds, hearts, spades")
    assert table.analyze().probabilities[None] == 0
    assert table.pays("2c 7d 9h Js 4s").name == "wild royal"


@pytest.mark.parametrize("factor", [Fraction(1, 3), Fraction(1, 10**90), 10**6 + Fraction(1, 7)])
def test_scaling_every_pay_scales_the_return(factor):
    table = pay_table("deuces-wild")
    scaled = table.with_pays({line.name: line.pays * factor for line in table.lines}).analyze()
    assert scaled.probabilities == table.analyze().probabilities
    assert scaled.expected_return == table.analyze().expected_return * factor


@pytest.mark.parametrize("pay", [8.1, "8.1", " 81/10 ", "81e-1", Decimal("8.10"), Fraction(81, 10)])
def test_a_pay_is_taken_as_it_is_written(pay):
    assert Line(pay, "flush").pays == Fraction(81, 10)


def test_other_pays_make_the_other_table():
    table = pay_table("jacks-or-better")
    changed = table.with_pays({"Full House": 8}).with_pays({"flush": 5})
    assert changed == pay_table("jacks-or-better-8-5") != table
    assert changed.title == "Jacks or Better 9/6, with other pays"
    assert table.with_pays({"flush": 6}).title == table.title


@pytest.mark.parametrize("pays", [{"natural royal": 976.5}, {"straight": 30}, {"four deuces": 1}])
def test_a_result_does_not_depend_on_what_was_analysed_before(pays):
    table = pay_table("deuces-wild")
    machines._CACHE.clear()
    alone = table.with_pays(pays).analyze()
    machines._CACHE.clear()
    for earlier in (pay_table("bonus"), PayTable(table.lines, "3"), table):
        earlier.holds("2c 3c 4c 5c 6c")
    assert table.with_pays(pays).analyze() == alone


def test_a_table_that_fills_the_cache_is_kept_until_another_needs_the_room(monkeypatch):
    monkeypatch.setattr(machines, "MAX_CACHED_BYTES", 1000)
    machines._CACHE.clear()
    table = pay_table("bonus")
    for other, n_kept in (
        (table, 1),
        (table.with_pays({"flush": 6}), 2),
        (pay_table("bonus-deluxe"), 1),
    ):
        assert machines.machine_of(other) is machines.machine_of(other)
        assert len(machines._CACHE) == n_kept


def test_a_result_does_not_depend_on_the_threads():
    tables = [pay_table(name) for name in ("bonus", "joker-kings", "bonus") * 2]
    expected = [table.analyze(threads=1) for table in tables]
    machines._CACHE.clear()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda table: table.analyze(threads=5), tables)) == expected


@pytest.mark.parametrize("kernel", wp._core.kernels())
def test_every_kernel_gives_the_same_return(kernel, monkeypatch):
    monkeypatch.setenv("WILDPOKER_KERNEL", kernel)
    program = (
        "import wildpoker; print(wildpoker.video.pay_table('bonus').analyze().expected_return)"
    )
    assert run_python(program).strip() == "1647248502503/1661102543100"


def test_tables_and_results_can_be_sent_to_another_process():
    table = pay_table("deuces-and-joker")
    for value in (table.analyze(), table.holds("Xx 2c 5d 6d Kh"), table):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, str(copy)) == (value, str(value))


@pytest.mark.parametrize(
    ("name", "line", "about"),
    [
        ("jacks-or-better", "natural royal", 976),
        ("jacks-or-better", "full house", 9.4),
        ("deuces-wild", "four deuces", 162),
    ],
)
def test_the_break_even_pay_returns_exactly_one(name, line, about):
    table = pay_table(name)
    pay = table.break_even(line)
    assert pay == pytest.approx(about, rel=0.005)
    assert table.with_pays({line: pay}).analyze().expected_return == 1


def test_a_line_that_another_hides_can_break_even():
    table = PayTable([Line(1, holds="As"), Line(0, holds="As Ah")])
    assert table.analyze().probabilities["Ah As"] == 0
    assert table.with_pays({"Ah As": table.break_even("Ah As")}).analyze().expected_return == 1


def test_a_table_that_cannot_break_even_says_why():
    table = PayTable([Line(6, holds="As"), Line(9, "flush"), Line(1, "five of a kind")])
    for line in ("flush", "five of a kind"):
        with pytest.raises(wp.RulesError, match=f"'{line}': .* even if that line pays nothing"):
            table.break_even(line)
    with pytest.raises(wp.RulesError, match="'five of a kind': no hand makes it"):
        table.with_pays({"As": 0}).break_even("five of a kind")
