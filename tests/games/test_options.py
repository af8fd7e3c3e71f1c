"""House options: what each does, and what is refused."""

import pytest

import wildpoker as wp
from games.support import ranks
from wildpoker import parts
from wildpoker.options import read_option
from wildpoker.parts import Down, Up


@pytest.mark.parametrize(
    ("name", "options", "flow"),
    [
        ("wild-widow", {"form": "stud5"}, ["du $ u $ u $ B1 u $"]),
        ("count-down", {"form": "holdem"}, ["dd $ B3 $ B1 $ B1 $"]),
        ("leaners", {"draws": 2, "form": "draw"}, ["ddddd $ draw 3 $ draw 3 $"]),
        ("lowball-27", {"draws": 3, "max_draw": 4}, ["ddddd $", "draw 4 $" * 3]),
        ("spit-in-the-ocean", {"max_draw": 4}, ["dddd B1 $ draw 4 $"]),
        ("low-hole-stud6", {"dealing": "2-4"}, ["ddu $ u $ u $ u $"]),
        ("hole-card-stud5", {"roll": "first"}, ["d", Up(rolled=True), "$ u $ u $ u $"]),
        ("hole-card-stud5", {"roll": "all"}, ["d", *[Up(rolled=True), "$"] * 4]),
        ("master-baiter", {"last_card_up": True}, ["ddu $ u $ u $ u $", Down(True), "$"]),
        (
            "fill-your-crack",
            {"replace": True, "forfeit": True, "pay_for_wild": True, "hole_cards": 4},
            ["dddd $ B1 $ B1 $ u", parts.PayForWild(), parts.Forfeit(), parts.Replace(), "$"],
        ),
    ],
)
def test_options_that_change_the_flow_can_be_undone(name, options, flow):
    usual, game = wp.variant(name), wp.variant(name, **options)
    assert game.flow == parts.flow(*flow)
    assert options.items() <= game.options.items()
    assert game.with_options(**usual.options) == usual


@pytest.mark.parametrize("change", [{"pot": "low"}, {"pot": "split"}, {"form": "stud5"}])
def test_openers_lapse_where_they_no_longer_apply(change):
    game = wp.variant("wild-widow", openers=True)
    assert game.with_options(**change) == wp.variant("wild-widow", **change)
    assert game.with_options(pot="high", form="draw") == game


def test_a_declaration_comes_before_the_last_card_of_k2_is_shown():
    game = wp.variant("k2-draw", declare="consecutive")
    assert game.steps[-3:] == (parts.Bet(), parts.Declare(), parts.Show(1))
    assert parts.Declare() not in game.with_options(pot="high").steps


def test_wild_replaces_only_the_cards_that_are_always_wild():
    hands = ["(Qs 5d 9c) Qh 8d Kc 2s", "(3c 3d 7h) 5s Jd 4h Tc"]
    usual = wp.variant("queens-and-subjects")
    assert ranks(usual.showdown(hands).high) == ["KQJT9", "333JT"]
    assert ranks(usual.with_options(wild="2").showdown(hands).high) == ["QQQQK", "333JT"]
    k2 = wp.variant("k2-draw", wild="9").showdown(["2c 9d Kh 5s 6s", "Ac 3d 4h 7s 8s"])
    assert (k2.high[0].ranks, k2.low[0].ranks) == ("KKK65", "6532A")


def test_spellings_of_one_rule_are_one_game():
    assert wp.variant("draw", wild="Deuces, J") == wp.variant("DRAW", WILD="jacks 2")
    assert wp.variant("draw", jokers="Xx joker") == wp.variant("draw", jokers=2)
    assert wp.variant("holdem", pot="SPLIT").options["pot"] == "split"
    assert wp.variant("baseball", pay_on="nines") == wp.variant("baseball", pay_on=9)
    assert wp.variant("baseball", pay_on=[9, "3"]) == wp.variant("baseball")
    for none in (None, "None", ""):
        assert wp.variant("draw-joker", jokers=none) == wp.variant("draw-joker", jokers=0)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("holdem", {"max_draw": 2}, "'max_draw' does not apply to holdem; its options are pot, "),
        ("holdem", {"qualifier": 8}, "unless pot is 'low' or 'split'"),
        ("holdem", {"purty": True}, r"unknown option 'purty' \(did you mean 'purity'\?\)"),
        ("holdem", {"pot": "splt"}, "did you mean 'split'"),
        ("holdem", {"pot": "low", "POT": "high"}, "'pot' is given twice"),
        ("holdem", {"jokers": 7}, "from 0 to 6"),
        ("holdem", {"jokers": "As"}, "not a joker"),
        ("holdem", {"wild": "duces"}, "did you mean 'deuces'"),
        ("razz", {"qualifier": 4}, "from 5 to 14"),
        ("razz", {"low": "high"}, "unknown low"),
        ("cow-pie-joker", {"pot": "high"}, "does not apply"),
        ("cow-pie-joker", {"declare": "simultaneous"}, "does not apply"),
        ("deuces-wild", {"form": "holdem"}, "'draw', 'stud5' or 'stud7'"),
        ("deuces-wild", {"form": "stud7", "draws": 2}, "'draws' does not apply"),
        ("draw", {"draws": 4}, "from 1 to 3"),
        ("draw", {"pot": "low", "openers": True}, "'openers' does not apply"),
        ("spit-in-the-ocean", {"max_draw": 5}, "from 1 to 4"),
        ("low-hole-stud6", {"dealing": "2-4", "last_card_up": True}, "does not apply"),
        ("baseball", {"pay_on": "5"}, "'3 9', '3' or '9'"),
        ("baseball", {"fee": -1}, "fee must be from 0"),
        ("baseball", {"fee": "smal"}, "did you mean 'small'"),
        ("fill-your-crack", {"hole_cards": 3}, "from 4 to 5"),
    ],
)
def test_a_bad_option_is_refused(name, options, message):
    with pytest.raises(wp.RulesError, match=message):
        wp.variant(name, **options)


@pytest.mark.parametrize(
    "options", [{"wild": 2}, {"pot": 1}, {"bug": "no"}, {"jokers": 1.5}, {"max_draw": True}]
)
def test_an_option_of_the_wrong_type_is_a_type_error(options):
    with pytest.raises(TypeError, match=next(iter(options))):
        wp.variant("draw", **options)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("wild", "2", "2"),
        ("WILD", "2", "2"),
        ("qualifier", "8", 8),
        ("qualifier", "None", None),
        ("jokers", "none", None),
        ("purity", "TRUE", True),
        ("purity", "natural", "natural"),
        ("roll", "none", "none"),
    ],
)
def test_options_typed_as_text(name, text, value):
    assert read_option(name, text) == value
