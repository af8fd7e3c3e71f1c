"""What each chart draws, and where."""

import sys

import numpy as np
import pytest

import wildpoker as wp
from evaluation.helpers import run_python
from wildpoker.cli.plots import save_chart
from wildpoker.display import charts

matplotlib = pytest.importorskip("matplotlib")

GRID = np.linspace(0.9, 0.1, 169).reshape(13, 13)
each_chart = pytest.mark.parametrize(
    "draw",
    [
        lambda ax, text: charts.equity_bars(ax, text, [text], {text: [0.5]}, [0.1]),
        lambda ax, text: charts.frequency_bars(ax, text, {text: 1, "never": 0}),
        lambda ax, text: charts.share_bars(ax, text, {text: {text: 1.0}}),
        lambda ax, text: charts.start_bars(ax, text, [text], [0.6], [0.1], 0.5),
        lambda ax, text: charts.start_grid(ax, text, GRID, {text: 0.5}),
    ],
    ids=["equity", "frequency", "shares", "starts", "grid"],
)


@pytest.fixture
def ax():
    return charts.blank_figure()[1]


@pytest.fixture
def pyplot():
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    yield pyplot
    pyplot.close("all")


def bars(ax):
    """The label of the row that each bar is in, and its length."""
    labels = [label.get_text() for label in ax.get_yticklabels()]
    return [(labels[round(it.get_center()[1])], round(it.get_width(), 6)) for it in ax.patches]


def intervals(ax):
    return [line[:, 0].round(6).tolist() for it in ax.collections for line in it.get_segments()]


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("margins", [None, (0.02, 0.01)])
def test_equity_bars(ax, margins):
    charts.equity_bars(ax, "", ["a", "b"], {"Equity": (0.7, 0.3), "Scoop": (0.6, 0.2)}, margins)
    assert bars(ax) == [("a", 70), ("b", 30), ("a", 60), ("b", 20)]
    assert intervals(ax) == ([[68, 72], [29, 31]] if margins else [])
    assert legend(ax) == ["Equity, with 95% interval" if margins else "Equity", "Scoop"]


def test_frequency_bars(ax):
    charts.frequency_bars(ax, "", {"rare": 1, "usual": 999})
    assert (bars(ax), ax.get_xscale()) == ([("rare", 0.1), ("usual", 99.9)], "log")


def test_two_contests_may_have_the_same_kind_of_hand(ax):
    charts.share_bars(ax, "", {"high": {"flush": 0.25, "pair": 0.75}, "low": {"pair": 1.0}})
    assert bars(ax) == [("flush", 25), ("pair", 75), ("pair", 100)]
    assert [it.get_text() for it in ax.get_yticklabels()[::3]] == ["high", "low"]


def test_only_the_best_starts_have_bars(ax):
    charts.start_bars(ax, "", "bc", [0.6, 0.4, 0.2], [0.02, 0.03, 0.01], 0.25)
    assert (bars(ax), intervals(ax)) == ([("b", 60), ("c", 40)], [[58, 62], [37, 43]])
    assert list(ax.lines[-1].get_xdata()) == [25, 25]
    assert "best 2 of 3" in ax.get_ylabel()


def test_the_grid_has_suited_starts_above_the_diagonal(ax):
    equities = GRID.copy()
    equities[0, 1], equities[1, 0], equities[12, 12] = 0.67, 0.65, np.nan
    charts.start_grid(ax, "", equities, {f"Xx {n}": 0.5 for n in range(14)})
    places = {text.get_text(): text.get_position() for text in ax.texts}
    assert len(places) == 168 + 14
    assert places["AA\n90.0%"] == (0.5, 0.5)
    assert (places["AKs\n67.0%"], places["AKo\n65.0%"]) == ((1.5, 0.5), (0.5, 1.5))
    assert places["Xx 13\n50.0%"] == pytest.approx((0.5, 14.8))
    assert ax.yaxis_inverted()


def test_the_grid_has_only_the_hands_of_the_deck(ax):
    game = wp.variant("guts", deck="As Ks 7s 7h", jokers=1)
    game.starting_hands(samples=1, seed=1).plot(ax)
    places = {text.get_text().split("\n")[0]: text.get_position() for text in ax.texts}
    assert {it for it in places if "X" not in it} == {"AKs", "A7s", "A7o", "K7s", "K7o", "77"}
    assert places["77"] == (2.5, 2.5)


def test_text_can_be_read_on_every_cell(ax):
    mesh = charts.start_grid(ax, "", GRID).collections[0]
    colours = mesh.to_rgba(100 * GRID.ravel())[:, :3]
    linear = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    paper = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    ink = np.array([{"black": 0.05, "white": 1.05}[text.get_color()] for text in ax.texts])
    assert np.maximum(paper / ink, ink / paper).min() >= 4.5


@each_chart
def test_text_is_never_a_formula(draw, tmp_path):
    text = r"$\nosuch{$ a_b"
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        save_chart(str(tmp_path / "chart.svg"), lambda ax: draw(ax, text))
    assert (tmp_path / "chart.svg").read_text(encoding="utf-8").count(f">{text}<") >= 2


@each_chart
def test_a_chart_makes_and_sizes_a_pyplot_figure(draw, pyplot):
    figure = draw(None, "title\nnote").figure
    assert figure is pyplot.gcf()
    assert (figure.get_suptitle(), figure.get_figwidth()) == ("title\nnote", 8)


@each_chart
def test_the_figure_of_the_caller_keeps_its_size(draw, pyplot):
    figure, (other, ax) = pyplot.subplots(1, 2, figsize=(9, 3))
    assert draw(ax, "title") is ax
    assert (ax.get_title(), figure.get_suptitle()) == ("title", "")
    assert list(figure.get_size_inches()) == [9, 3]
    assert not other.has_data()


def test_a_chart_is_saved_without_pyplot(tmp_path):
    program = f"""
        import sys
        from wildpoker.cli.plots import charts, save_chart

        save_chart({str(tmp_path / "a.png")!r}, lambda ax: charts.frequency_bars(ax, "", dict(a=1)))
        print("matplotlib.pyplot" in sys.modules)
    """
    assert run_python(program) == "False"
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_name_is_not_axes():
    with pytest.raises(TypeError, match="ax must be a matplotlib Axes or None, not str"):
        charts.frequency_bars("chart.png", "", {"a": 1})


@each_chart
def test_a_missing_library_says_how_to_install_it(draw, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        draw(None, "title")
