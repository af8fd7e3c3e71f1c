import dataclasses
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wildpoker as wp
from reference import CARDS, RANKS

PLURALS = "deuces threes fours fives sixes sevens eights nines tens jacks queens kings aces"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *zip(PLURALS.split(), RANKS, strict=True),
        ("", ""),
        (None, ""),
        ("jokers", ""),
        ("9 3", "3 9"),
        ("3,9", "3 9"),
        ("2 j KD", "2 J Kd"),
        ("10", "T"),
        ("2♠", "2♠"),
        ("2's", "2"),
        ("2c 2d 2h 2s 2", "2"),
        ("\ufeffK♦\ufe0f", "Kd"),
        ("Red Deuces", "2d 2h"),
        ("red-deuces", "2d 2h"),
        ("black sevens", "7c 7s"),
        ("red 7s", "7d 7h"),
        ("black A", "Ac As"),
        ("one-eyed jacks", "Jh Js"),
        ("One Eyed Jacks", "Jh Js"),
        ("mustached jacks", "Jh Js"),
        ("man with the axe", "Kd"),
        ("profile kings", "Kd"),
        ("suicide king", "Kh"),
        ("queen of spades", "Qs"),
        ("deuces, jacks and the man with the axe", "2 J Kd"),
        ("3 red deuces one-eyed jacks As", "3 2d 2h Jh Js As"),
        (["2", wp.Card("Kd"), "red nines"], "2 9d 9h Kd"),
    ],
)
def test_wild_cards_as_people_type_them(typed, kept):
    assert wp.Rules(wild=typed).wild == kept
    assert wp.Rules(wild=typed) == wp.Rules(wild=kept)


@given(st.sets(st.sampled_from(CARDS)))
def test_exactly_the_cards_named_are_wild(wild):
    rules = wp.Rules(wild=wp.Rules(wild=[*map(wp.Card, sorted(wild))]).wild)
    for card in CARDS:
        other = "9c" if card[0] != "9" else "8c"
        is_pair = wp.evaluate([card, other], rules).category is wp.Category.ONE_PAIR
        assert is_pair == bool({card, other} & wild)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"wild": "duces"}, "'duces' .* did you mean 'deuces'"),
        ({"wild": "3 duces 9 J"}, "'duces.* did you mean 'deuces'"),
        ({"wild": "suicde king"}, "did you mean 'suicide king'"),
        ({"wild": "2 Kx"}, "'Kx' is not a rank"),
        ({"wild": "red"}, "'red' is not a rank"),
        ({"wild": "2-4"}, "'2-4' is not a rank"),
        ({"wild": "twos-fours"}, "'twos-fours' is not a rank"),
        ({"wild": "23"}, "spaces or commas"),
        ({"wild": "??"}, "is not a rank"),
        ({"wild": "\x1b[2J"}, r"'\\x1b\[2J'"),
        ({"wild": "2 " * 501}, "the limit is 1,000"),
        ({"wild": ["2"] * 1001}, "1,001 items"),
        ({"ranking": "ace-to-fiv"}, "did you mean 'ace-to-five'"),
        (
            {"ranking": "low"},
            "choose 'high', 'short-deck', 'short-deck-trips', 'wheel-second', 'three-card', "
            "'ace-to-five'",
        ),
        ({"runs": "leaner"}, "did you mean 'leaners'"),
        ({"purity": "pure"}, "'natural'"),
        ({"qualifier": 8}, "needs a low ranking"),
        ({"qualifier": 4, "ranking": "ace-to-five"}, "from 5 to 14, not 4"),
        ({"qualifier": 15, "ranking": "ace-to-five"}, "from 5 to 14, not 15"),
    ],
)
def test_a_wrong_rule_is_named(fields, message):
    with pytest.raises(wp.RulesError, match=message):
        wp.Rules(**fields)
    with pytest.raises(wp.RulesError, match=message):
        wp.evaluate("As", **fields)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"wild": 2}, "a rank or a code"),
        ({"wild": ["3", 2]}, "a rank or a code"),
        ({"bug": "no"}, "True or False"),
        ({"bug": 1}, "True or False"),
        ({"ranking": None}, "a name or a Ranking"),
        ({"ranking": "ace-to-five", "qualifier": 8.0}, "whole number"),
        ({"rules": "2"}, "wild="),
        ({"use": True}, "whole number"),
        ({"use": "2"}, "whole number"),
    ],
)
def test_a_wrong_type_is_a_type_error(arguments, message):
    # An equal value of the right type is remembered by now, and must not stand in for it.
    wp.evaluate("As", bug=True), wp.evaluate("As", ranking="ace-to-five", qualifier=8)
    with pytest.raises(TypeError, match=message):
        wp.evaluate("As", **arguments)
    with pytest.raises(TypeError, match=message):
        wp.evaluate_many(["As"], **arguments)


@pytest.mark.parametrize("error", [wp.RulesError, TypeError])
def test_a_misspelled_field_is_an_unknown_rule_and_an_unknown_keyword(error):
    for call, cards in [(wp.evaluate, "As"), (wp.evaluate_many, ["As"]), (wp.frequencies, 2)]:
        with pytest.raises(error, match="'wilds'; did you mean 'wild'"):
            call(cards, wilds="2")


@pytest.mark.parametrize("use", [-1, 6, 2**80])
def test_use_is_none_to_five(use):
    with pytest.raises(wp.RulesError, match="0 to 5"):
        wp.evaluate("As Ks", board="2c 3c 4c", use=use)
    with pytest.raises(wp.RulesError, match="0 to 5"):
        wp.evaluate_many(["As Ks"], board="2c 3c 4c", use=use)


def test_names_are_read_in_any_case():
    loud = wp.Rules(ranking="Ace-To-Five", purity="NATURAL", runs="Leaners")
    assert loud == wp.Rules(ranking="ace-to-five", purity="natural", runs="leaners")


def test_fields_replace_those_of_the_rules():
    rules = wp.Rules(wild="2", ranking="ace-to-five")
    assert wp.evaluate("2c 3d 9h", rules).ranks == "93A"
    assert wp.evaluate("2c 3d 9h", rules, ranking="high").ranks == "993"
    assert wp.evaluate("2c 3d 9h", rules, wild=["3"]).ranks == "92A"


def test_rules_are_a_frozen_value():
    rules = wp.Rules(wild="deuces", purity=True)
    hand = wp.evaluate("2c 3d", rules)
    restored = pickle.loads(pickle.dumps(rules))
    assert {rules, restored} == {wp.Rules(wild="2", purity=True)}
    assert wp.evaluate("2c 3d", restored) == hand
    assert repr(rules) == "Rules(wild='2', purity=True)"
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.wild = "3"
