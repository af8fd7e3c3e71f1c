"""Cards and wild sets in the notations of other people and other programs."""

import dataclasses
import json
import pickle
import unicodedata
import warnings

import numpy as np
import pytest

import wildpoker as wp
from evaluation.helpers import texts
from reference import CARDS
from wildpoker._core import first_with_cards

WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_WORDS = dict(zip("23456789TJQKA", WORDS.split(), strict=True))
SUIT_WORDS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
SYMBOLS = dict(zip("cdhs", "♣♦♥♠", strict=True))


def in_words(card):
    return f"{RANK_WORDS[card[0]]} of {SUIT_WORDS[card[1]]}"


NOTATIONS = {
    "words": in_words,
    "title": lambda card: "the " + in_words(card).title(),
    "file name": lambda card: f"{card[0].replace('T', '10')}_of_{SUIT_WORDS[card[1]]}",
    "constant": lambda card: in_words(card).title().replace(" ", ""),
    "no of": lambda card: in_words(card).replace(" of", "")[:-1],
    "suit first": lambda card: card[::-1].upper(),
    "suit first, 10": lambda card: card[::-1].replace("T", "10"),
    "symbol first": lambda card: SYMBOLS[card[1]] + card[0],
    "emoji first": lambda card: SYMBOLS[card[1]] + "\ufe0f" + card[0],
    "symbol apart": lambda card: f"{card[0]} {SYMBOLS[card[1]]}",
    "zero": lambda card: card.replace("T", "0").upper(),
    "picture": lambda card: unicodedata.lookup(f"playing card {in_words(card)}"),
}


@pytest.mark.parametrize("between", [" ", ", ", " and "])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_whole_deck_in_each_notation(notation, between):
    written = list(map(NOTATIONS[notation], CARDS))
    assert texts(wp.parse_cards(between.join(written))) == " ".join(CARDS)
    assert texts(wp.parse_cards(written)) == " ".join(CARDS)
    assert [card for card in written if first_with_cards([card], []) != 0] == []
    assert wp.evaluate_many([between.join(written[30:37])]) == wp.evaluate(CARDS[30:37]).score


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("HASKS10", "Ah Ks Ts"),
        ("♠A♥K", "As Kh"),
        ("🂡🂮", "As Ks"),
        ("Jo Jkr JOKER AsJo", "Xx Xx Xx As Xx"),
        ("🂿 🃏 🃟", "Xx Xx Xx"),
        ("red joker, Black Joker", "Xr Xb"),
        ("['Ah', 'Kd']", "Ah Kd"),
        ("('Ah',)", "Ah"),
        ("{'Ah'}", "Ah"),
        (str(np.array(["Ah", "10d"])), "Ah Td"),
        (json.dumps(["A♥", "king of clubs"]), "Ah Kc"),
        (str([wp.Card("Ah"), wp.Card("Xr")]), "Ah Xr"),
        ("deuce of clubs HA 0h 🂮 2d", "2c Ah Th Ks 2d"),
        ("2h3h", "2h 3h"),
        ("XC", "Xc"),
    ],
)
def test_other_notations(text, cards):
    assert "\\" in text or first_with_cards([text], []) == 0
    assert texts(wp.parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((it, "suits are needed") for it in ["KKK66", "A K Q J T", "As K", "king", "two aces"]),
        *((it, "suits are needed") for it in ["1 10 1 11", "[51, 47]", "10"]),
        *((it, "but a range") for it in ["AKs", "QQ+", "22-66", "AKo:0.5", "15%", "As Kd, AJo"]),
        ("Ann: As Kd", "a name"),
        ("AsH2", "'H2' in 'AsH2' is not a card"),
        ("H1", "'H1' is not a card"),
        ("H13", "'H13' is not a card"),
        ("king of spadesx", "not a card"),
        ("🂬", "not a card"),
        ("🂠", "a card not known"),
        ("and As", "'and' is not a card"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(wp.CardError, match=cause):
        wp.evaluate(text)


@pytest.mark.parametrize(
    "call",
    [
        lambda card: wp.evaluate([card]),
        wp.evaluate,
        wp.Card,
        lambda card: wp.evaluate_many([[card]]),
        lambda card: wp.variant("holdem").equity([[card], ""]),
    ],
)
@pytest.mark.parametrize(
    ("methods", "advice"),
    [
        ({"__str__": lambda _: "As"}, r"str\(card\)"),
        ({"__str__": lambda _: "an ace", "__repr__": lambda _: "As"}, r"repr\(card\)"),
        ({}, "to text such as 'As'"),
    ],
)
def test_another_librarys_card_is_named_in_full(call, methods, advice):
    card = type("Card", (), {"__module__": "other.cards", **methods})()
    with pytest.raises(TypeError, match=rf"not other\.cards\.Card; convert .*{advice}"):
        call(card)


@pytest.mark.parametrize(
    ("wild", "ranks"),
    [("2s", "2"), ("3s and 9s", "3 9"), (["3S", "10s"], "3 T"), ("2s, jokers", "2")],
)
@pytest.mark.parametrize(
    "call",
    [
        lambda wild: wp.Rules(wild=wild),
        lambda wild: wp.evaluate("As", wild=wild),
        lambda wild: wp.evaluate_many(["As"], wild=wild),
        lambda wild: wp.variant("draw", wild=wild, pot="split", purity=True).rules_text(),
        wp.parts.Fixed,
    ],
)
def test_spades_that_look_like_ranks_warn_at_every_call(call, wild, ranks):
    for _ in range(2):
        with pytest.warns(UserWarning, match=f"of spades alone.* write '{ranks}' for") as caught:
            call(wild)
        assert [warning.filename for warning in caught] == [__file__]


def test_the_spades_keep_their_meaning_and_nobody_is_warned_twice(tmp_path):
    with pytest.warns(UserWarning):
        rules, game = wp.Rules(wild="3s and 9s"), wp.variant("baseball", wild="3s and 9s")
    with warnings.catch_warnings(action="error"):
        assert rules.wild == "3s 9s"
        assert wp.evaluate("Ah Ad 3h 9d 5c", rules, purity=True).ranks == "AA953"
        assert dataclasses.replace(pickle.loads(pickle.dumps(rules))) == rules
        (path := tmp_path / "game.toml").write_text(game.to_toml())
        assert wp.load_variant(path) == game.with_options(**game.options) == game
        play = wp.Play(game, [9, 9], seed=1)
        assert (
            wp.Play.from_json(play.to_json()).variant == wp.replay(play.history()).variant == game
        )


@pytest.mark.parametrize(
    ("wild", "kept"),
    [
        ("3♠ 9♠", "3s 9s"),
        ("three of spades", "3s"),
        (wp.Card("3s"), "3s"),
        ("3's and 9's", "3 9"),
        ("red 7s", "7d 7h"),
        ("2s 2h", "2h 2s"),
        ("Qs", "Qs"),
        ("['2', 'Kd']", "2 Kd"),
        ("SQ 🂾", "Qs Kh"),
        ("K ♠, black lady", "Qs Ks"),
        ("♠", " ".join(CARDS[3::4])),
        ("face cards", "J Q K"),
        ("spades", " ".join(CARDS[3::4])),
        ("deuces and clubs", " ".join(["2", *CARDS[4::4]])),
        ("2 of hearts, all clubs", " ".join(["2c", "2h", *CARDS[4::4]])),
    ],
)
def test_wild_sets_with_one_reading(wild, kept):
    with warnings.catch_warnings(action="error"):
        assert wp.Rules(wild=wild).wild == kept


@pytest.mark.parametrize("wild", ["queen spades", "2 hearts", "jack of hearts and spades"])
def test_a_suit_that_may_belong_to_a_card_is_refused(wild):
    with pytest.raises(wp.RulesError, match="one card or the whole suit"):
        wp.Rules(wild=wild)
