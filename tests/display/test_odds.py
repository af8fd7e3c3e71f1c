"""Equities, winning hands, starting hands and outs as frames, charts and HTML."""

import dataclasses
import re

import numpy as np
import pytest

import wildpoker as wp
from display.pages import HOSTILE, page_of
from wildpoker.display import charts

HOLDEM = wp.variant("holdem")
SPLIT = wp.variant("holdem", wild="2", pot="split", qualifier=8)
HANDS, TURN = ["Ann: Ah 2h", "QQ+, As*:0.5", ""], "3h 7h Jc Kd"


@pytest.fixture(params=["pandas", "polars"])
def columns(request):
    pytest.importorskip(request.param)

    def of(result):
        frame = result.to_frame(request.param)
        return {name: frame[name].to_list() for name in frame.columns}

    return of


@pytest.fixture
def ax():
    pytest.importorskip("matplotlib")
    return charts.blank_figure()[1]


@pytest.fixture(scope="module")
def odds():
    return SPLIT.equity(HANDS, TURN, dead="4c", samples=2000, seed=1)


@pytest.fixture(scope="module")
def winners():
    return SPLIT.winning_hands(3, samples=2000, seed=1)


@pytest.fixture(scope="module")
def starts():
    return wp.variant("holdem", wild="2").starting_hands(samples=200, seed=1)


def widths(ax):
    return [bar.get_width() / 100 for bar in ax.patches]


def labels(ax):
    return [label.get_text() for label in ax.get_yticklabels()]


def cells(ax):
    """Each cell of a grid by its name: its row, its column and its figure."""
    named = ((*text.get_text().split("\n"), *text.get_position()) for text in ax.texts)
    return {name: (int(y), int(x), float(figure[:-1]) / 100) for name, figure, x, y in named}


def test_the_frame_of_an_equity(odds, columns):
    fields = "equity", "stderr", "p_scoop", "p_high", "p_low"
    assert columns(odds) == {
        "seat": [0, 1, 2],
        "name": ["Ann", "1", "2"],
        "cards": ["Ah 2h", "QQ+, As*:0.5", ""],
        **{name: list(getattr(odds, name)) for name in fields},
    }


def test_a_long_range_is_whole_in_a_frame_and_cut_in_a_table(columns):
    held = ", ".join(f"A{rank}s:0.5" for rank in "23456789TJQK")
    odds = HOLDEM.equity([held, ""], samples=9)
    assert columns(odds)["cards"][0] == held
    assert len(page_of(odds).rows[1][1]) < 70


def test_the_frame_of_winning_hands(winners, columns):
    rows = list(zip(*columns(winners).values(), strict=True))
    assert rows == [
        (half, getattr(category, "name", "NONE"), n, n / 2000)
        for half in ("high", "low")
        for category, n in getattr(winners, half).items()
    ]


def test_the_frame_of_starts(starts, columns):
    fields = "cards", "count", "equity", "stderr"
    assert columns(starts) == {name: [getattr(row, name) for row in starts] for name in fields}


def test_the_frame_of_outs(columns):
    outs = SPLIT.outs(HANDS[:2], TURN, samples=99, seed=1)
    rows = [(str(card), *odds.equity, *odds.stderr) for card, odds in outs.items()]
    assert list(columns(outs)) == ["card", "equity_0", "equity_1", "stderr_0", "stderr_1"]
    assert list(zip(*columns(outs).values(), strict=True)) == rows


def test_the_page_of_an_equity_draws_cards_and_leaves_a_range_as_text(odds):
    page = page_of(odds)
    assert page.rows[0] == ["seat", "cards", "equity", "std err", "scoop", "high", "low"]
    assert [row[1] for row in page.rows[1:]] == ["A♥ 2♥★", "QQ+, As*:0.5", "any"]
    assert [row[2] for row in page.rows[1:]] == [f"{share:.2%}" for share in odds.equity]
    assert "Board: 3♥ 7♥ J♣ K♦\nDead: 4♣" in page.text


def test_the_page_of_a_stud_range_draws_its_other_cards():
    hands = ["(As*) 9h 5c 6c 7c (Kd)", "(QQ+) 2c", ""]
    page = page_of(wp.variant("baseball").equity(hands, folded=[1], samples=9))
    assert [row[1] for row in page.rows[1:3]] == ["(As*) 9♥★ 5♣ 6♣ 7♣ (K♦)", "(QQ+) 2♣ folded"]


def test_a_way_to_draw_keeps_each_of_its_hands_on_one_line():
    ways = [wp.Keep("7c 4d 3h 2s", until="9s 7c 4d 3h 2s"), "pat"]
    odds = wp.variant("lowball-27").equity(["7c 4d 3h 2s Kc", "9c 8d 6h 5s 3c"], draw=ways)
    assert page_of(odds).rows[1][2] == "keep 7♣ 4♦ 3♥ 2♠ until 9♠ 7♣ 4♦ 3♥ 2♠"
    assert re.findall('nowrap">(keep|until) ', odds._repr_html_()) == ["keep", "until"]


def test_the_page_of_winning_hands_has_the_words_of_its_text(winners):
    assert page_of(winners).text.split() == str(winners).split()


def test_the_page_of_starts_has_the_best(starts):
    page = page_of(starts)
    assert page.rows[1][:4] == ["1", "2♣★ 2♦★", "6", f"{starts[0].equity:.2%}"]
    assert (len(page.rows), "149 more rows" in page.text) == (21, True)


def test_the_page_of_outs_has_every_card():
    outs = SPLIT.outs(HANDS[:2], TURN)
    page = page_of(outs)
    assert page.rows[0] == ["card", "Ann", "seat 1"]
    assert len(page.rows) == 1 + len(outs)
    assert ["2♣★", *(f"{share:.2%}" for share in outs[wp.Card("2c")].equity)] in page.rows
    assert "Ann: A♥ 2♥★\nseat 1: QQ+, As*:0.5\nBoard: 3♥ 7♥ J♣ K♦\n" in page.text


@pytest.mark.parametrize("text", [*HOSTILE, "Mr As"])
def test_titles_and_names_are_only_text(text):
    game, hands = wp.Variant(id="mine", title=text, flow="dd $ B5 $"), [f"{text}: As Ks", "QQ"]
    odds, outs = page_of(game.equity(hands, TURN)), page_of(game.outs(hands, TURN))
    assert odds.rows[1][0] == outs.rows[0][1] == text
    assert f"\n{text}: A♠ K♠" in outs.text
    others = game.winning_hands(2, samples=9), game.starting_hands(samples=1)
    for page in (odds, outs, *map(page_of, others)):
        assert page.text.startswith(text)


def test_the_chart_of_an_equity(odds, ax):
    assert odds.plot(ax) is ax
    assert labels(ax) == ["Ann: Ah 2h", "1: QQ+, As*:0.5", "2: any"]
    assert widths(ax) == pytest.approx([*odds.equity, *odds.p_scoop, *odds.p_high, *odds.p_low])
    assert ax.figure.get_suptitle().endswith(f"Board: {TURN}\nDead: 4c")
    ends = [line[:, 0] / 100 for line in ax.collections[0].get_segments()]
    assert np.ptp(ends, axis=1) == pytest.approx(2 * 1.96 * np.array(odds.stderr))


def test_an_interval_stays_within_the_pot(ax):
    HOLDEM.equity(["As Ah", "7c 2d"], "Ac Ad Kh", samples=1).plot(ax)
    ends = np.array([line[:, 0] for line in ax.collections[0].get_segments()])
    assert ends == pytest.approx(np.array([[2, 100], [0, 98]]))


def test_the_chart_of_winning_hands(winners, ax):
    winners.plot(ax)
    n_high = labels(ax).index("Best low") - 1
    assert widths(ax)[:n_high] == pytest.approx([n / 2000 for n in winners.high.values()])
    assert (labels(ax)[-1], sum(widths(ax)[n_high:])) == ("none", pytest.approx(1))


def test_each_start_of_two_down_cards_has_its_cell(starts, ax):
    grid = cells(starts.plot(ax))
    assert (len(grid), grid["AKs"][:2], grid["AKo"][:2]) == (169, (0, 1), (1, 0))
    for row in starts:
        high, low = row.cards.split()
        name = high[0] + low[0] + {6: "", 4: "s", 12: "o"}[row.count]
        assert grid[name][2] == pytest.approx(row.equity, abs=0.00051)


@pytest.mark.parametrize("flow", ["du $ uuu $", "ud $ uuu $"])
def test_the_down_card_gives_the_row_and_classes_share_a_cell(flow, ax):
    starts = wp.Variant(id="mine", flow=flow, jokers=1).starting_hands(samples=50, seed=1)
    grid = cells(starts.plot(ax))
    rows = [row for row in starts if (row.cards[1], row.cards[5]) == ("A", "2")]
    mean = np.average([row.equity for row in rows], weights=[row.count for row in rows])
    assert grid["(A) 2"] == (0, 12, pytest.approx(mean, abs=0.00051))
    assert {name for name in grid if "X" in name} == {it.cards for it in starts if "X" in it.cards}


def test_longer_starts_are_bars_of_the_best(ax):
    starts = wp.variant("stud7").starting_hands(3, samples=5, seed=1)
    starts.plot(ax)
    assert labels(ax) == [row.cards for row in starts[:25]]
    assert widths(ax) == pytest.approx([row.equity for row in starts[:25]])
    assert f"the best 25 of {len(starts):,}" in ax.get_ylabel()


def test_the_heading_of_odds_names_the_house_rules():
    game, hands, flop = wp.variant("holdem", wild="2"), ["Ah Kh", "Qd Qs"], "3h 7h Jc"
    results = [
        game.equity(hands, flop),
        game.outs(hands, flop),
        game.winning_hands(2, samples=10),
        game.starting_hands(samples=10),
    ]
    assert all(str(it).startswith("Texas Hold'em (wild=2)") for it in results)
    titled = dataclasses.replace(game, title="Friday")
    assert str(titled.equity(hands, flop)).startswith("Friday: exact")
