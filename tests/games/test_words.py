"""What people read: the explanation of a showdown, the rules, and the pages made from them."""

import runpy
from pathlib import Path

import pytest

import wildpoker as wp
from games.support import each_typical_game, with_house_rules
from wildpoker.prose.board_diagram import draw_named_board

ROOT = Path(__file__).parents[2]
QUEEN = ["(Ks As Kc) 2d Qh 6h 6c", "(4c 4d 5s) Jd 6d Ad 2c"]
OMAHA = ["As Ad Ah 9c", "Qs Qd 8h 8c"]


def test_queens_are_said_not_to_be_wild_only_where_they_are_not():
    hands = ["(Qs Qd 4c) 2d 9h 6h Kc", "(Ac Ad 5s) Jd 5c 8d 2c"]
    game = wp.variant("follow-the-queen")
    for words in (str(game.showdown(hands)), " ".join(game.rules_text().split())):
        assert "Queens are not wild (they are in the game queens-and-subjects)." in words
    assert "not wild" not in str(game.showdown(["(Ks Kd 4c) 2d 9h 6h Kc", hands[1]]))
    for wild in (game.with_options(wild="Q"), wp.variant("queens-and-subjects")):
        assert "not wild" not in wild.rules_text()
        assert str(wild.showdown(hands)).splitlines()[1:4] == [
            "Wild: queens",
            "No other card is wild, as no queen was dealt up.",
            "",
        ]


def test_a_whole_explanation():
    game = wp.variant("follow-the-queen", pot="split", qualifier=8)
    assert str(game.showdown([*QUEEN, "(7c 7d) 9s"], folded=[2])).splitlines() == [
        "Follow the Queen",
        "Wild: sixes, which followed the queen of hearts",
        "Queens are not wild (they are in the game queens-and-subjects).",
        "",
        "Seat 0: (Ks As Kc) 2d Qh 6h 6c",
        "  high: Four of a kind, kings, with an ace: Ks Kc 6c(K) 6h(K) As",
        "  low: none that is eight or better",
        "Seat 1: (4c 4d 5s) Jd 6d Ad 2c",
        "  high: Straight, five high: 5s 4d 6d(3) 2c Ad",
        "  low: Low, 5-4-3-2-A: 5s 4d 6d(3) 2c Ad",
        "Seat 2: folded",
        "",
        "High: seat 0 wins with four of a kind, K-K-K-K-A.",
        "  Next is seat 1: a straight loses to four of a kind.",
        "Low: seat 1 wins with 5-4-3-2-A.",
        "Pot: 1/2 to seat 0, 1/2 to seat 1.",
    ]


@pytest.mark.parametrize(
    ("name", "options", "deal", "words"),
    [
        ("return-of-the-king", {}, [QUEEN], "queens, as the queen of hearts was the last queen"),
        ("count-down", {}, [QUEEN], "deuces, as two players were in"),
        ("low-hole-stud7", {}, [QUEEN], "own wild: fours, the rank of their lowest down card"),
        ("red-razz-berry", {}, [QUEEN], "own wild: nothing, as they have no highest red down card"),
        ("kings-and-commoners", {}, [QUEEN], "Wild: kings for low"),
        (
            "master-baiter",
            {},
            [QUEEN],
            "as seat 1 does not show the rank of their lowest down card",
        ),
        ("good-bad-ugly", {}, [QUEEN, "9c 9d Jh"], "nine of clubs, but they are thrown away"),
        ("good-bad-ugly", {}, [QUEEN, "9c 9d Jh"], "Seat 1: out of the hand"),
        ("good-bad-ugly", {}, [QUEEN, "9c 9d Jh"], "Thrown away: nines, as board card 1 is"),
        ("good-bad-ugly", {}, [QUEEN, "9c 9d Jh"], "Out if they are up: jacks, as board card 2"),
        ("king-tuts-revenge", {}, [OMAHA, "2c 3d 4h 5s 6c 7d Kh"], "hearts, takes the place of"),
        ("king-tuts-revenge", {}, [OMAHA, "2c 3d 4h 5s 6c Kh 7d"], "does not take the place of"),
        (
            "trinity",
            {},
            [["As Ad 2c", "Kc Qd 3h"], "4c Ah 9d 8s Ac Th 7s"],
            "line 1-6-4 (Ah 7s Ac)",
        ),
        (
            "triple-option",
            {},
            [["As Ad 2c 2d 9h", "Kc Qd 3h 4h 6s"], "5c Jh 8d 2s Tc 7s"],
            "by the second way (the player's own five cards)",
        ),
        (
            "holdem",
            {},
            [["Ac Jd", "Ad Th"], "As Kd 7c 4h 2s"],
            "their A-A-K-T-7 loses, with ten against jack at the fourth card",
        ),
        (
            "deuces-wild",
            {"purity": True},
            [["Ac Ad 9h 7s 4c", "Ah 2d 9c 7d 4s"]],
            "their hand is equal, but uses one wild card against none",
        ),
    ],
)
def test_an_explanation_gives_the_reason(name, options, deal, words):
    assert words in str(wp.variant(name, **options).showdown(*deal))


def test_an_explanation_says_why_a_declaration_failed():
    result = wp.variant("kings-and-commoners").showdown(QUEEN, declared=["high", "both"])
    assert "Seat 1 declared both and fails: seat 0 beats their high." in str(result)


def test_names_stay_text():
    result = wp.variant("stud7").showdown(QUEEN)
    explanation = result.explain(["ann", "Bo\x1b[2J\nb"])
    assert "all to ann" in explanation
    assert "Bo\\x1b[2J\\nb: (4c" in explanation
    with pytest.raises(wp.DealError, match="2 seats"):
        result.explain(["ann"])


@each_typical_game
def test_the_rules_follow_the_options(game):
    games = set(with_house_rules(game))
    texts = {each.rules_text() for each in games}
    assert len(texts) == len(games)
    assert all(len(line) <= 88 for text in texts for line in text.splitlines())


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("stud7", {"wild": "black sevens"}, "Wild: black sevens."),
        ("baseball", {"pay_on": "9", "fee": 5}, "dealt a nine up pays"),
        ("baseball", {"fee": "pot"}, "The fee is the size of the pot."),
        ("draw", {"max_draw": 4}, "exchange up to four cards"),
        ("razz", {"qualifier": 9}, "none above a nine"),
        ("low-hole-stud7", {"aces_wild": False}, "not counting aces"),
        ("king-tuts-tomb", {}, "Board card 6 is not played."),
        ("wild-widow", {}, "Board card 0 is not played."),
    ],
)
def test_the_rules_say(name, options, words):
    assert words in wp.variant(name, **options).rules_text()


def test_the_rules_of_a_low_game_leave_out_what_bears_only_on_highs():
    low = wp.variant("deuces-jacks-axe", pot="low", jokers=1)
    idle = low.with_options(natural_sevens=True, double_ace_flush=True, bug=True)
    assert idle.rules_text() == low.rules_text()
    assert "beats all others for high" in idle.with_options(pot="split").rules_text()


def test_the_ace_is_mentioned_only_where_ranks_are_compared():
    assert "ace counts as high" in wp.variant("low-hole-stud6").rules_text()
    assert "ace counts as high" not in wp.variant("hole-card-stud5").rules_text()


def test_a_board_is_drawn_in_its_shape():
    game = wp.variant("criss-cross")
    assert "        [ 0]\n  [ 3]  [ 4]  [ 1]\n        [ 2]\n" in game.rules_text()
    drawn = draw_named_board(game, bytes([51, 0]), wild=1)
    assert drawn.splitlines() == ["      [As]", "[  ]  [  ]  [2c*]", "      [  ]"]


def test_the_catalogue_page_is_current():
    page = runpy.run_path(str(ROOT / "scripts" / "write_docs.py"))["games_page"]()
    kept = (ROOT / "docs/reference/games.md").read_text(encoding="utf-8")
    assert kept == page, "run: python scripts/write_docs.py games"


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (wp.variant("good-bad-ugly"), "board card 0 is the Good, board card 1 is the Bad and"),
        (wp.variant("chicago"), "half to the high spade. - The high spade is the highest"),
        (wp.variant("fill-your-crack", forfeit=True), "between board cards 0 and 1 discards"),
        (wp.variant("sequence"), "once a deuce is dealt up, then threes instead once a three is"),
        (wp.variant("yankey-baseball"), "whichever of threes, fives, sevens and nines was"),
    ],
)
def test_the_rules_name_the_cards_that_they_speak_of(game, words):
    assert words in " ".join(game.rules_text().split())
