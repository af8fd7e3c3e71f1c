"""What a notebook shows of hands, showdowns, views and games."""

import itertools
from random import Random

import pytest

import wildpoker as wp
from display.pages import HOSTILE, Page, page_of
from effort import effort
from play.chance import random_action, random_game, random_table
from play.helpers import act, board_of, quietly, start
from play.test_secrecy import CARD, cards_seen


@pytest.mark.parametrize(
    ("cards", "shown"),
    [
        ("Ks Kc 2d 6h 6c", "Full house, kings over sixes: K♠ K♣ 2♦★→K 6♥ 6♣"),
        ("As Ks Qs Js Xx", "Royal flush: A♠ K♠ Q♠ J♠ Joker★→10♠"),
    ],
)
def test_a_hand_says_what_its_wild_cards_became(cards, shown):
    assert page_of(wp.evaluate(cards, wild="2")).text == shown


def test_many_hands_show_their_first_rows():
    hands = wp.explain_many(["Ks Kd"] + ["As 2d 3c 4h Xx"] * 30, ranking="ace-to-five", qualifier=8)
    page = page_of(hands)
    assert page.rows[1] == ["0", "No hand", "", "0", "0"]
    assert page.rows[2][2:] == ["Joker★→5 4♥ 3♣ 2♦ A♠", "1", str(hands.score[1])]
    assert "31 hands" in page.text
    assert "11 more rows" in page.text


def test_a_showdown_has_a_row_for_each_seat():
    hands = ["Ann: (Ks As Kc) 2d Qh 6h 6c", "(4c 4d 5s) Jd 5c Ad 2c"]
    page = page_of(wp.variant("follow-the-queen").showdown(hands))
    assert [(row[0], row[3]) for row in page.rows[1:]] == [("Ann", "0"), ("Seat 1", "1")]
    assert page.rows[2][1] == "(4♣ 4♦ 5♠★) J♦ 5♣★ A♦ 2♣"
    assert "4♦ 4♣ 5♣★→4 5♠★→4 A♦" in page.rows[2][2]
    assert "Wild: fives, which followed the queen of hearts" in page.text
    assert "Pot: all to seat 1." in page.text


def test_a_card_is_starred_only_for_the_seat_that_has_it_wild():
    hands = ["(3c 9d Kc) 4d 8h Jh Qs", "(4c 9s Kd) 3d 8s Jd Qc"]
    _, first, second = page_of(wp.variant("low-hole-stud7").showdown(hands)).rows
    assert first[1] == "(3♣★ 9♦ K♣) 4♦ 8♥ J♥ Q♠"
    assert second[1] == "(4♣★ 9♠ K♦) 3♦ 8♠ J♦ Q♣"


def test_a_showdown_hides_a_folded_hand():
    hands = ["As Ks Qs Js 9d", "2c 3c 4c 5c 7d", "2h 3h 4h 5h 8d"]
    page = page_of(wp.variant("draw").showdown(hands, folded=[0]))
    assert page.rows[1] == ["Seat 0", "folded", "", "0"]
    assert page.cards() == {*hands[1].split(), *hands[2].split()}


def test_a_view_has_the_seats_and_what_is_asked():
    play = start("deuces-wild", deck="2c Ah Kd Ad Ks Ac 7h As 4c 9d")
    page = page_of(act(play, "0 bet 2").view(0))
    assert page.rows[1:] == [
        ["Seat 0", "2♣★ K♦ K♠ 7♥ 4♣", "you, bet 2", "97"],
        ["Seat 1 ◂", "?? ?? ?? ?? ??", "", "99"],
    ]
    assert "K♠ K♦ 2♣★→K 7♥ 4♣" in page.text
    assert f"Seat 1 to act: {play.view(0).prompt}" in page.text


def test_a_board_keeps_its_shape():
    play = quietly(start("king-tut"), board_of(3))
    board = [line for line in page_of(play.view(None)).text.split("\n") if line][1:4]
    assert [(row.count("\xa0"), len(Page(row).cards())) for row in board] == [
        (1, 0),
        (2, 0),
        (0, 3),
    ]


@pytest.mark.parametrize("name", wp.variants())
def test_a_view_or_a_showdown_draws_only_cards_that_were_seen(name):
    random = Random(name)
    game = random_game(random, name, jokers=(0, 1, "Xx Xr Xs"))
    table = random_table(random, game)
    play = wp.Play(game, **table, seed=1)
    for move in itertools.count():
        viewers = None, random.randrange(len(table["stacks"]))
        for viewer in viewers if play.over or move % effort(13, 1) == 0 else ():
            view = play.view(viewer)
            page = page_of(view)
            assert page.cards() | set(CARD.findall(page.text)) <= cards_seen(play, viewer)
            assert page.cards() == {card for card in CARD.findall(str(view)) if card[0] != "X"}
        if play.over:
            break
        play.apply(random_action(random, play))
    if play.result:
        assert page_of(play.result).cards() <= set(CARD.findall(str(play.result)))


@pytest.mark.parametrize("name", wp.variants())
def test_the_rules_have_the_words_of_the_text(name):
    def words(text):
        return {word.strip(".,:").lower() for word in text.split() if word[0].isalpha()}

    game = wp.variant(name)
    assert words(game.rules_text()) - words(Page(game._repr_html_()).text) <= {"round", "by"}


@pytest.mark.parametrize(
    ("name", "cards"), [("one-eyed-jacks", {"Jh", "Js"}), ("count-down", set()), ("draw", set())]
)
def test_the_rules_draw_wild_cards_that_never_change(name, cards):
    page = Page(wp.variant(name)._repr_html_())
    assert (page.cards(), page.text.count("★")) == (cards, len(cards))


@pytest.mark.parametrize("text", HOSTILE)
def test_titles_and_names_are_only_text(text, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(f"base = 'draw'\ntitle = '{text}'\n", encoding="utf-8")
    game = wp.load_variant(path)
    showdown = page_of(game.showdown([f"{text}: As Ks Qs Js 9d", "2c 3c 4c 5c 7d"]))
    assert showdown.rows[1][0] == text
    for page in (showdown, page_of(start(game).view(0)), Page(game._repr_html_())):
        assert page.text.startswith(f"{text}\n")
