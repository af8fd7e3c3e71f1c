"""Games under other rankings and from other decks: their options, words, files and table rules."""

import pickle

import pytest

import wildpoker as wp
from play.helpers import quietly
from wildpoker import parts
from wildpoker.catalogue.toml_files import from_toml

FLUSH_FIRST = wp.Ranking(["flush", "one pair"], cards=2)
PAIR_FIRST = wp.Ranking(["one pair", "flush", "three of a kind"], cards=3)


def words(game):
    return " ".join(game.rules_text().split())


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("badugi", {}, "Hand: the player's own four cards."),
        ("razzdugi", {}, "five of the player's own cards for the low; any four of the"),
        ("badacey", {}, "own five cards for the low; any four of the player's own cards for the"),
        ("omaha", {"pot": "split", "low": "badugi"}, "with two of the board for the low"),
        ("stud7", {"pot": "split", "high": "three-card"}, "three of the player's own cards for"),
        ("badacey", {"pot": "high", "jokers": 1, "bug": True}, "in a low it is any card"),
    ],
)
def test_the_rules_give_each_hand_its_own_cards(name, options, said):
    assert said in words(wp.variant(name, **options))


def test_the_rules_leave_out_what_a_small_hand_cannot_make():
    options = {"wild": "2", "double_ace_flush": True, "five_of_a_kind": False}
    for rule in ("two or more aces", "may not make five"):
        assert rule in words(wp.variant("holdem", **options))
        assert rule not in words(wp.variant("holdem", high="three-card", **options))


def test_the_rules_give_the_bug_in_a_high_hand_beside_a_low_pot():
    fields = {"pot": "low", "contests": [parts.BestHand("high")], "jokers": 1, "bug": True}
    assert "The bug is an ace" in words(wp.Variant(id="house", flow="ddddd $", **fields))


@pytest.mark.parametrize("name", ["guts", "three-card-guts"])
def test_a_low_that_fits_only_as_badugi_may_be_set_with_its_pot(name):
    game = wp.variant(name, pot="low", low="badugi")
    assert (game.pot, game.low) == ("low", "badugi")
    assert from_toml(f'base = "{name}"\nlow = "badugi"\npot = "low"', wp.Variant) == game
    assert from_toml(game.to_toml(), wp.Variant) == game
    with pytest.raises(wp.RulesError, match="a low needs five"):
        wp.variant(name, pot="low", low="ace-to-six")


def test_a_form_may_be_set_with_the_deck_that_it_needs():
    small = wp.variant("deuces-wild", deck="2 K A")
    assert small.with_options(form="stud7", deck="short").max_players == 5


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("holdem", {"deck": "J Q"}, "too small: two players need 9 cards, and the deck has 8"),
        ("guts", {"deck": "A", "ghost": True}, "too small: two players need 6"),
        ("cow-pie-joker", {"high": "three-card"}, "need a high ranking of five cards"),
        ("triple-option", {"high": "three-card"}, "cannot make three cards with exactly 4"),
        ("holdem", {"high": "badugi"}, "unknown high"),
    ],
)
def test_what_does_not_fit_a_game_is_refused(name, options, message):
    with pytest.raises(wp.RulesError, match=message):
        wp.variant(name, **options)


@pytest.mark.parametrize(
    "text",
    [
        '[high]\ncards = 2\norder = ["flush", "pair"]',
        'high = {order = ["flush", "pair"], cards = 2}',
    ],
)
def test_a_ranking_in_a_file(text, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(f'base = "guts"\ndeck = "short"\n{text}')
    game = wp.load_variant(path)
    assert game == wp.variant("guts", high=FLUSH_FIRST, deck="short")
    result = game.showdown(["7s 6s", "Ac Ad"])
    assert result.shares == (1, 0)
    assert pickle.loads(pickle.dumps((game, result))) == (game, result)
    path.write_text(path.read_text().replace("cards = 2", "cards = 3"))
    with pytest.raises(wp.RulesError, match=r"line 3: the order lacks .* three of a kind"):
        wp.load_variant(path)


@pytest.mark.parametrize(
    ("cards", "may_open"),
    [("Jc Jd 9h 5s 2c", True), ("Tc Td 9h 5s 2c", False), ("Ac Kc 9c 5c 2c", False)],
)
def test_openers_are_a_pair_of_jacks_in_the_games_own_order(cards, may_open):
    pairs = zip(cards.split(), ["3d", "4h", "6s", "7h", "8d"], strict=True)
    game = wp.variant("draw", openers=True, high=PAIR_FIRST)
    play = wp.Play(game, [50, 50], deck=[card for pair in pairs for card in pair])
    assert ("bet" in {action.kind for action in play.legal_actions()}) == may_open


def test_a_royalty_goes_by_the_category_in_the_games_own_order():
    game = wp.Variant(id="house", flow="dd $", high=FLUSH_FIRST)
    stakes = wp.Stakes(royalties={wp.Category.FLUSH: 5})
    play = quietly(wp.Play(game, [50, 50], stakes=stakes, deck="7s Ac 6s Ad"))
    assert tuple(play.payoffs) == (6, -6)


def test_the_rules_list_a_deck_that_lacks_some_suits():
    rules = wp.variant("guts", deck="Js Jh Qs Qh Ks Kh").rules_text()
    assert "the deck is only Jh Js Qh Qs Kh Ks." in rules
