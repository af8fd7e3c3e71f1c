"""Video poker as text, frames, charts and HTML."""

import json

import pytest

from display.pages import HOSTILE, page_of
from video.support import keeping_deuces
from wildpoker.display import charts
from wildpoker.video import Line, PayTable, pay_table

DEUCES = pay_table("deuces-wild")
NAMES = [line.name for line in DEUCES.lines]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_the_frames(library):
    result = DEUCES.analyze()
    lines, holds = result.to_frame(library), DEUCES.holds("2c 2d 2h 9s 9c").to_frame(library)
    assert list(lines.columns) == ["line", "pays", "probability", "contribution"]
    assert list(lines["line"]) == [*NAMES, "no pay"]
    assert (lines["pays"] * lines["probability"]).sum() == pytest.approx(result.expected_return)
    assert lines["contribution"].sum() == pytest.approx(result.expected_return)
    best = [holds[name][0] for name in ("keep", "discard", "draws", "n_four deuces", "n_no pay")]
    assert (len(holds), best, holds["value"][1]) == (32, ["2c 2d 2h", "9s 9c", 1081, 46, 0], 15)


def test_a_notebook_shows_the_lines_and_the_holds():
    assert page_of(DEUCES).rows[1:3] == [["natural royal", "800"], ["four deuces", "200"]]
    analysis, holds = page_of(DEUCES.analyze()), page_of(DEUCES.holds("2c 2d 2h 9s 9c"))
    assert analysis.rows[1] == ["natural royal", "800", "0.002208%", "45,281.9", "1.7667%"]
    assert "52 cards, deuces wild" in analysis.text
    assert "best play: 100.7620%" in analysis.text
    assert (holds.rows[1][0], holds.rows[1][-1]) == ("2♣★ 2♦★ 2♥★", "15.0574")


def test_the_price_of_a_strategy_shows_its_mistakes():
    result = keeping_deuces(threads=4)
    for shown in (str(result), page_of(result).text):
        assert f"It costs {float(result.cost):.4%}: the best play returns 100.7620%" in shown
        assert f"{float(result.mistakes[0].loss):.4f}" in shown
    worst = json.loads(json.dumps(result.to_dict()))["mistakes"][0]
    assert (worst["keep"], worst["best"], worst["deals"]) == ([], ["Tc", "Jc", "Qc", "Kc", "Ac"], 4)


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text(name):
    table = PayTable([Line(1, "pair", name=name)], title=name)
    for shown in (table, table.analyze(), table.holds("2c 2d 5h 7s 9c")):
        assert page_of(shown).text.count(name) >= 2


def test_a_pay_that_is_rounded_says_so():
    table = PayTable([Line("1/3", "pair"), Line(976.5, "flush"), Line(10**9, "wild royal")])
    assert [row[1] for row in page_of(table).rows[1:]] == ["0.333333...", "976.5", "1000000000"]
    assert "never" in str(table.analyze())


def test_the_chart_has_a_bar_for_each_part_of_the_return():
    pytest.importorskip("matplotlib")
    result, ax = DEUCES.analyze(), charts.blank_figure()[1]
    assert result.plot(ax) is ax
    assert [label.get_text() for label in ax.get_yticklabels()] == NAMES
    widths = [bar.get_width() / 100 for bar in ax.patches]
    assert widths == pytest.approx([result.contributions[name] for name in NAMES])
