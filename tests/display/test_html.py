"""The pieces of notebook HTML."""

import itertools

import numpy as np
import pytest

import wildpoker as wp
from display.pages import HOSTILE, Page
from wildpoker.display import html
from wildpoker.display.report import Cards, Column, Report, Table, frame_only


@pytest.mark.parametrize("text", HOSTILE)
def test_text_is_only_text_wherever_it_goes(text):
    table = Table([Column(text, [text]), Column(text, [Cards(text)])])
    page = Page(Report(text, [text], [table, [text]]).html())
    assert page.text.count(text) == 7


def test_no_piece_of_text_can_hold_a_formula():
    nodes = Page(html.join([r"$a$ $$b$$ \(c\) \[d\] \begin{e}"])).nodes
    assert {node for node in nodes if "$" in node or "\\" in node} == {"$", "\\"}


def test_controls_are_shown_as_escapes():
    assert Page(html.join(["a\u202eb\x00\udcff"])).text == r"a\u202eb\x00\udcff"


def test_markup_with_text_added_is_text_again():
    assert Page(html.join([html.tag("span") + "<b>"])).text == "<span></span><b>"


def test_wild_cards_and_jokers_have_a_star():
    drawn = html.with_cards("Ts 2d Xx Xr Xb Xh ??", wild=1 << int(wp.Card("2d")))
    assert Page(drawn).text == "10♠ 2♦★ Joker★ Red joker★ Black joker★ Joker♥★ ??"


def test_cards_may_be_a_padded_array():
    codes = np.array([51, 0, 255], np.uint8)
    assert Page(html.played(codes, codes)).text == "A♠ 2♣"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("(3c 9d*) Ah", "(3♣★ 9♦★) A♥"),
        ("(?? Xx) Kh", "(?? Joker★) K♥"),
        ("QQ+, AKs, A2s+", "QQ+, AKs, A2s+"),
        ("(W*) Ah", "(W*) A♥"),
        ("", ""),
    ],
)
def test_only_the_cards_of_a_listed_hand_are_drawn(text, shown):
    assert Page(html.with_cards(text, wild=1 << int(wp.Card("3c")))).text == shown


def test_a_down_card_looks_unlike_an_up_card():
    up = html.with_cards("Ah")
    assert up not in html.with_cards("(Ah) Kd")
    assert up in html.with_cards("(Kd) Ah")


def test_text_is_to_the_left_and_figures_to_the_right():
    table = Table([Column("a", "d"), Column("b", [1]), Column("c", [2], "d")]).markup()
    assert (table.count("text-align:left"), table.count("text-align:right")) == (4, 2)


@pytest.mark.parametrize(("n", "end"), [(0, "n"), (2, "1"), (3, "1 more row"), (9, "7 more rows")])
def test_a_long_table_is_cut(n, end):
    page = Page(Table([Column("n", range(n))], most_in_html=2).markup())
    assert len(page.rows) == 1 + min(n, 2)
    assert page.text.strip().endswith(end)


def test_rows_that_are_not_shown_are_not_made():
    numbers = itertools.count()
    table = Table([Column("n", numbers)], most_in_text=2, most_in_html=3, n_rows=5000)
    assert "4,997 more rows" in table.markup()
    assert list(table.lines()) == ["n", "3", "4", "... and 4,998 more"]
    assert next(numbers) == 5


def test_one_report_is_text_html_and_a_frame():
    pytest.importorskip("pandas")
    columns = [
        Column("hand", [Cards("As 2d", wild=1 << int(wp.Card("2d")))], key="cards"),
        Column("share", [0.125], ".1%", key="p"),
        Column("note", ["shown"]),
        *frame_only({"n": [3]}),
    ]
    report = Report("Title", ["above"], [Table(columns), "", "below"])
    assert report.text() == "Title\nabove\nhand   share  note\nAs 2d  12.5%  shown\n\nbelow"
    assert Page(report.html()).rows == [["hand", "share", "note"], ["A♠ 2♦★", "12.5%", "shown"]]
    assert report.frame("pandas").to_dict("list") == {"cards": ["As 2d"], "p": [0.125], "n": [3]}
