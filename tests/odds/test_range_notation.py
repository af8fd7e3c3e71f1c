"""Each kind of term of a range against a plain test of every hand, and what is refused."""

import collections
import itertools
import pickle
import random
import re

import numpy as np
import pytest

import wildpoker as wp
from effort import effort

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
HOLDEM, OMAHA = wp.variant("holdem"), wp.variant("omaha")
WILD = wp.variant("holdem", wild="2 Kd", jokers="Xr Xb")
THREE = wp.Variant(id="three", flow="ddd $ B2 $", wild="2 Kd", jokers="Xr")


def listed(text, game=HOLDEM):
    """Each hand of a range, as the set of its cards' texts, with its weight."""
    codes, weights = wp.Range(text).hands(game)
    texts = {code: str(wp.Card(code)) for code in np.unique(codes).tolist()}
    hands = [frozenset(map(texts.get, hand)) for hand in codes.tolist()]
    assert len(set(hands)) == len(hands)
    return dict(zip(hands, weights.tolist(), strict=True))


def every(size, test, deck=DECK):
    return {frozenset(hand): 1.0 for hand in itertools.combinations(deck, size) if test(hand)}


def shorthand(hand):
    low, high = hand
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")


def fits(hand, places):
    def has(place, card):
        is_wild = card[0] in "2X" or card == "Kd"
        return place in ("*", "x", card, card[0]) or (place == "W" and is_wild)

    return any(all(map(has, places, cards)) for cards in itertools.permutations(hand))


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("AA", "AA"),
        ("AK", "AKs AKo"),
        ("KAs", "AKs"),
        ("AKo", "AKo"),
        ("QQ+", "QQ KK AA"),
        ("AA+", "AA"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("KTo+", "KTo KJo KQo"),
        ("AJ+", "AJs AJo AQs AQo AKs AKo"),
        ("76s+", "76s"),
        ("22-66", "22 33 44 55 66"),
        ("66-22", "22 33 44 55 66"),
        ("77-77", "77"),
        ("A5s-A2s", "A2s A3s A4s A5s"),
        ("K9-KT", "K9s K9o KTs KTo"),
        ("76s-T9s", "76s 87s 98s T9s"),
        ("J9o-75o", "75o 86o 97o T8o J9o"),
        ("QQ+, KK, AKs, AK", "QQ KK AA AKs AKo"),
        ("22+!55-KK!33", "22 44 AA"),
        ("AK!AKs", "AKo"),
        ("TT+!KK, KK", "TT JJ QQ KK AA"),
        ("A*s!A2-AJ", "AQs AKs"),
        ("Axs!A2-AJ", "AQs AKs"),
        ("AXs!A2-AJ", "AQs AKs"),
        ("AXo!A2-AJ", "AQo AKo"),
        ("4xo:A, Kxo:Q", "A4o KQo"),
        ("**o:2:3*", "32o"),
        ("44-, A3s-, 54o-", "22 33 44 A2s A3s 52o 53o 54o"),
        ("A:K", "AKs AKo"),
        ("QQ+:A, AK-AQ:**s!Q", "AA AKs"),
        ("AA KK;QQ\nJJ\r\n\tTT, 99 ;", "99 TT JJ QQ KK AA"),
        ("22 - 44 AKs KK +", "22 33 44 AKs KK AA"),
        ("33- AKs", "22 33 AKs"),
    ],
)
def test_terms_of_two_cards(text, classes):
    assert listed(text) == every(2, lambda hand: shorthand(hand) in classes.split())


@pytest.mark.parametrize(
    "places",
    [
        "A",
        "A A",
        "As Ks",
        "As K",
        "K Kd",
        "A K *",
        "A x x",
        "* A *",
        "W W",
        "W 2",
        "W K Kd",
        "Xr W",
    ],
)
def test_a_pattern_has_a_different_card_for_each_place(places):
    places = places.split()
    expected = every(3, lambda hand: fits(hand, places), [*DECK, "Xr"])
    assert listed("".join(places), THREE) == expected


def test_random_patterns_with_weights_and_what_they_leave_out():
    chance, choices = random.Random(1), ["A", "K", "2", "W", "*", "As", "Kd", "2c", "Xr"]
    hands = every(2, bool, [*DECK, "Xr", "Xb"])
    for _ in range(20):
        terms, expected = [], {}
        for _ in range(3):
            taken, left_out = (chance.sample(choices, 2) for _ in range(2))
            weight = chance.choice([0, 0.25, 0.5, 1])
            # Sorted, a suit comes last only where it cannot mean "suited".
            texts = ("".join(sorted(it, key=len, reverse=True)) for it in (taken, left_out))
            terms.append(f"{'!'.join(texts)}:{weight}")
            expected |= {it: weight for it in hands if fits(it, taken) and not fits(it, left_out)}
        assert listed(", ".join(terms), WILD) == {k: v for k, v in expected.items() if v}, terms


@pytest.mark.parametrize(
    ("suits", "shapes"),
    [("ds", [[2, 2]]), ("ss", [[1, 1, 2], [1, 3], [4]]), ("r", [[1, 1, 1, 1]])],
)
def test_the_suits_of_four_cards(suits, shapes):
    def has_the_shape(hand):
        return sorted(collections.Counter(card[1] for card in hand).values()) in shapes

    hands = {hand: 1 for hand in listed("AK", OMAHA) if has_the_shape(hand)}
    for text in ("AK$", "AK", "AK:$", "AKxx", "A:K:$", "AK** "):
        assert listed(text + suits, OMAHA) == hands


@pytest.mark.parametrize(
    ("game", "text", "shape"),
    [
        ("holdem", "random", (1326, 2)),
        ("holdem", "*", (1326, 2)),
        ("holdem", "100%", (1326, 2)),
        ("holdem", "W", (0, 2)),
        ("holdem", "AXo", (144, 2)),
        ("wild-twist", "A*o", (144, 2)),
        ("holdem", "AXs", (48, 2)),
        ("stud5", "A K", (8, 1)),
        ("crazy-pineapple", "AA KK", (2 * (6 * 48 + 4), 3)),
        ("omaha", "AAKK QQJJ", (72, 4)),
        ("omaha", "AAKKds", (6, 4)),
        ("omaha", "AAKK@50,QQJJ@20", (72, 4)),
        ("omaha", "99:AA", (36, 4)),
        ("draw", "AAAxx", (4 * 1128 + 48, 5)),
        ("anaconda", "AAAAK:KKK:Q", (0, 7)),
        ("anaconda", "AAAAK:KK:Q", (6 * 4, 7)),
        ("stud5", "A, K", (8, 1)),
        ("stud7", "QQ+, AKs", (22, 2)),
        ("baseball", "W*", (1326 - 946, 2)),
        ("omaha", "AA!AAA", (6 * 1128, 4)),
        ("omaha", "AAxx", (6 * 1128 + 4 * 48 + 1, 4)),
        ("omaha", "$r", (13**4, 4)),
        ("omaha", "$ds", (6 * 78 * 78, 4)),
        ("deuces-wild", "WWWW", (48, 5)),
    ],
)
def test_a_range_is_of_the_down_cards_at_the_first_bet(game, text, shape):
    codes, weights = wp.Range(text).hands(wp.variant(game))
    assert (codes.shape, codes.dtype) == (shape, np.uint8)
    assert (weights.shape, weights.dtype) == (shape[:1], np.float64)
    assert (codes[:, :-1] // 4 >= codes[:, 1:] // 4).all()


def test_the_last_weight_holds():
    weights = {
        shorthand(sorted(hand, key=DECK.index)): weight
        for hand, weight in listed("JJ+:0.25, KK, QQ:0, AK:.5, AKs:1e-1").items()
    }
    assert weights == {"JJ": 0.25, "KK": 1, "AA": 0.25, "AKo": 0.5, "AKs": 0.1}


def test_changing_the_arrays_does_not_change_the_range():
    for array in wp.Range("AA").hands(HOLDEM):
        array[:] = 0
    assert listed("AA") == every(2, lambda hand: shorthand(hand) == "AA")


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        (" q q + ,\n ak S : 0.5 ,", "QQ+,AKs:0.5"),
        ("A10s+, 1010", "ATs+, TT"),
        ("A♠K♦️, 0h9h", "AsKd, Th9h"),
        ("🂡🂮, 🂱K", "AsKs, AhK"),
        ("ace of spades king of hearts:0.5", "AsKh:0.5"),
        ("HA SK", "AhKs"),
        ("As Ks:0.5, Qd *", "AsKs:0.5, Qd"),
        ("22–66，AK：0.5", "22-66,AK:0.5"),
        ("A?, K??", "A*, K*"),
        ("RANDOM", "**"),
        ("WAs", "AsW"),
        ("*As", "As*"),
    ],
)
def test_a_range_as_people_type_it(typed, usual):
    assert listed(typed, WILD) == listed(usual, WILD) != {}


def test_a_suited_ace_is_told_from_an_ace_with_the_spade_joker():
    game = wp.variant("holdem", jokers="Xs")
    with pytest.raises(
        wp.CardError, match=r"write A\*s for two suited cards, or XsA for the joker"
    ):
        listed("AXs", game)
    assert listed("XsA", game) == {frozenset(["A" + suit, "Xs"]): 1 for suit in "cdhs"}
    assert listed("A*s", game) == listed("AXs")


def test_two_plain_jokers_are_two_cards():
    game = wp.variant("holdem", jokers=2)
    counts = [len(wp.Range(text).hands(game)[0]) for text in ("XxXx", "WW", "XxAs", "**s")]
    assert counts == [1, 1, 2, 4 * 78]


def test_a_percentage_is_the_best_whole_classes():
    assert listed("3%") == listed("88+")
    assert listed("3%!1%:0.5") == listed("88-QQ:0.5")


def test_a_span_of_percentages_is_the_second_less_the_first():
    assert listed("1%-3%") == listed("1-3%") == listed("3% - 1%") == listed("88-QQ")
    assert listed("0%-3%") == listed("88+")
    assert listed("3%-100%") == listed("*!88+")
    assert listed("22+!1%-3%") == listed("22-77, KK+")
    assert listed("Q:1%-3%@50") == listed("1%-3%:Q:0.5") == listed("QQ:0.5")


@pytest.mark.parametrize("name", ["holdem", "wild-twist", "stud7"])
def test_a_percentage_is_about_that_share_of_the_hands(name):
    game = wp.variant(name)
    hands = listed("15%", game)
    assert abs(len(hands) - 0.15 * len(listed("*", game))) <= 6
    assert frozenset(["As", "Ah"]) in hands


def test_the_best_hands_are_those_of_the_game():
    assert listed("0.5%", wp.variant("holdem", wild="7")) == listed("77")
    assert listed("1%", wp.variant("razz")).keys() <= listed("A2, A3, 32").keys()


@pytest.mark.parametrize(
    ("term", "why"),
    [
        ("AKx+", "not one that can be read"),
        ("ZZ", "not one that can be read"),
        ("QQ++", "not one that can be read"),
        ("0.5", "a number with no hands"),
        ("AxKy", "another tool's letters"),
        ("AA:RROO", "another tool's letters"),
        ("AK:xx", "other tools use for suited"),
        ("(AK)(QJ)", "has brackets"),
        ("A[2-5]", "has brackets"),
        ("50:AKo", "starts with a weight"),
        ("AK:50%", "AKo@50; for hands that match both, write '50%:AK'"),
        ("AA:99", r"AKo@50; for hands that match both, write 'AA:99\*'"),
        *((f"AK@{weight}", "from 0 to 100") for weight in ("", "101", "-1", "half")),
        ("AA!", "not one that can be read"),
        (":0.5", "not one that can be read"),
        ("AsAs", "one card twice"),
        ("A5s-A2o", "same s or o"),
        ("A5s-K2s", "keep its higher card"),
        ("AA-A2", "keep its higher card"),
        ("AA$x", "ds, ss or r"),
        *((f"AK:{weight}", "from 0 to 1") for weight in ("", "2", "-1", "nan", "50%", "1:1", "٠")),
        *(
            (share, "above 0%")
            for share in ("0%", "5%-5%", "5%-101%", "101%", "-5%", "%", "1e999%")
        ),
    ],
)
def test_a_bad_term_is_named(term, why):
    with pytest.raises(wp.CardError, match=why) as caught:
        wp.Range(f"22, {term}, 33")
    assert f"the term {term!r}" in str(caught.value)


@pytest.mark.parametrize(
    ("game", "term", "why"),
    [
        ("omaha", "QQ+", "is for hands of two cards, but a range in omaha is of four down"),
        ("omaha", "A!AKo", "is for hands of two cards"),
        ("holdem", "AA$ds", "is for hands of four cards"),
        ("holdem", "AAKK", "has four cards.*commas between"),
        ("holdem", "75:AQs", "starts with a weight"),
        ("big-o", "AAds", "is for hands of four cards"),
        ("omaha", "AXs", "is for hands of two cards"),
        ("omaha", "66-", "is for hands of two cards"),
        *(("omaha", it, "x and w stand for suits") for it in ("AxKx", "Axx", "xx", "AXKX", "AwKw")),
        ("holdem", "AxKx", "x and w stand for suits"),
        ("draw", "AxKxQ", "x and w stand for suits"),
        *(("omaha", it, "for a spade.*for suited") for it in ("AKs", "AAs", "AKsxx", "AKQJs")),
        *((it, "AKs", "'KsA'.*'AsKs, AhKh") for it in ("crazy-pineapple", "draw", "anaconda")),
        ("follow-the-queen", "W*", "wild until the deal makes it so"),
        ("holdem", "AAs", "cannot be suited"),
        ("holdem", "QQs+", "cannot be suited"),
        ("holdem", "AXr", "joker Xr, which is not in the deck"),
        ("stud5", "AK", "is of one down card;"),
    ],
)
def test_a_term_that_does_not_fit_the_game_is_named(game, term, why):
    with pytest.raises(wp.CardError, match=why) as caught:
        wp.Range(f"A, {term}").hands(wp.variant(game))
    assert f"the term {term!r}" in str(caught.value)


def test_what_is_no_range():
    with pytest.raises(wp.CardError, match="the range is empty"):
        wp.Range(" , ")
    with pytest.raises(TypeError, match="a range must be text"):
        wp.Range(["AA"])
    with pytest.raises(TypeError, match="game must be a Variant"):
        wp.Range("AA").hands("holdem")
    with pytest.raises(wp.RulesError, match="no down card"):
        wp.Range("AA").hands(wp.Variant(id="open", flow="uu $ ddd $"))


def test_the_limit_on_text():
    assert listed("AA,".ljust(100_000)) == listed("AA")
    with pytest.raises(wp.CardError, match="at most 100,000 characters, not 100,001"):
        wp.Range("AA,".ljust(100_001))


@pytest.mark.parametrize("piece", ["A", "1", " ", "(", "A!", "A:", ".", "x", "AA,", "a-", "🂡"])
def test_a_long_bad_seat_has_a_short_message(piece):
    length = 99_990 if len(piece) == 1 else effort(1_990, 99_990)
    with pytest.raises(wp.WildPokerError) as caught:
        HOLDEM.equity([piece * (length // len(piece)) + "z%", ""])
    assert len(str(caught.value)) < 400


def test_the_limit_on_percentages():
    with pytest.raises(wp.CardError, match="at most 20 percentages, not 21"):
        wp.Range(",".join(f"{n}%" for n in range(1, 22))).hands(HOLDEM)


def test_the_limit_on_hands():
    seven = wp.Variant(id="seven", flow="ddddddd $")
    assert len(wp.Range("AAAAKK").hands(seven)[0]) == 6 * 44 + 4
    with pytest.raises(wp.DealError, match="the limit is 16,777,216 hands"):
        wp.Range("random").hands(seven)


def test_a_range_is_a_value():
    held = wp.Range("QQ+,\n AKs")
    assert (str(held), repr(held)) == ("QQ+, AKs", r"Range('QQ+,\n AKs')")
    assert str(wp.Range("AA\r\nKK;\n\nQQ  JJ\n")) == "AA, KK, QQ JJ"
    assert len({held, pickle.loads(pickle.dumps(held)), wp.Range("QQ+")}) == 2


@pytest.mark.parametrize(
    "text",
    ["AA:0,5", "AA: 0,25, KK", "KK, AA:0,75", "AA:1,0", "AA:0,33 KK", "AA:0,5;KK", "AA@12,5"],
)
def test_a_decimal_comma_is_refused(text):
    with pytest.raises(wp.CardError, match="write a weight with a point"):
        wp.Range(text)


def test_a_term_may_follow_a_whole_weight():
    assert listed("AA:1,55,KK:0,76s,QQ:0, 75") == listed("AA, 55, 76s, 75")
    assert listed("66:0,55,44:0.5") == listed("55, 44:0.5")


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("AKs,AA:0.5 99", "AKs, AA:0.5, 99"),
        ("QQ@1,22", "QQ:0.01, 22"),
        ("AKo @ 50 AQo@12.5%", "AKo:0.5, AQo:0.125"),
        ("[50]AKs[/50],AA", "AKs:0.5, AA"),
        ("AA-KK,[25.0]AKo, AhQh[/25.0],[5.00]99[/5]", "KK+, AKo:0.25, AhQh:0.25, 99:0.05"),
        ("[25%]AKs[/25%] [12,5]22[/12,5]", "AKs:0.25, 22:0.125"),
        ("2d2c: 1,AhKh: 0.25,AhQh: 0", "2d2c, AhKh:0.25"),
    ],
)
def test_weights_as_other_tools_write_them(text, usual):
    assert listed(text) == listed(usual)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[50]AKs", "has brackets"),
        ("[50]AKs[/40]", r"'\[/40\]': a weight in brackets"),
        ("AKs[/50]", r"'\[/50\]': a weight in brackets"),
        ("[50]AKs[/50], [20]AA", r"'\[20\]': a weight in brackets"),
        ("[50]AKs, [20]AA[/20][/50]", r"'\[20\]': a weight in brackets"),
        ("[150]AKs[/150]", "from 0 to 100"),
        ("[50]AKs:0.5[/50]", "a weight within another"),
        ("AA:0.5 11", "'11' of the range is a number"),
    ],
)
def test_a_weight_that_is_misplaced(text, why):
    with pytest.raises(wp.CardError, match=why):
        wp.Range(text)


@pytest.mark.parametrize(
    ("game", "text", "one"),
    [
        ("omaha", "AA KK", "AAKK"),
        ("omaha", "AA $ds", "AA$ds"),
        ("omaha", "AsKs QdQh", "AsKsQdQh"),
        ("omaha", "A Ks", "AKs"),
        ("omaha", "AA KK:0.5", "AAKK:0.5"),
        ("crazy-pineapple", "AA K", "AAK"),
        ("draw", "KKK 66", "KKK66"),
        ("anaconda", "AAAA KKK", "AAAAKKK"),
        ("holdem", "A K", "AK"),
        ("holdem", "66- 22", "66-22"),
        ("holdem", "AKo 50%", "AKo@50"),
    ],
)
def test_a_space_that_may_be_within_a_term_is_refused(game, text, one):
    readings = f"{text.replace(' ', ', ')!r} for two terms, or {one!r}"
    with pytest.raises(wp.CardError, match=re.escape(readings)):
        wp.Range(text).hands(wp.variant(game))


def random_part(chance):
    """The text of a part for two cards, and a plain test of a hand's ranks and suits."""
    low, high = sorted(chance.sample(range(13), 2))
    end, suits = chance.randrange(high), chance.choice(["", "s", "o"])
    a, b, c = RANKS[high], RANKS[low], RANKS[end]
    parts = {
        f"{a}{a}+": lambda x, y: x == y >= high,
        f"{a}{a}-": lambda x, y: x == y <= high,
        f"{a}{a}-{b}{b}": lambda x, y: low <= x == y <= high,
        f"{a}*": lambda x, y: high in (x, y),
        f"{a}{b}{suits}+": lambda x, y: x == high > y >= low,
        f"{a}{b}{suits}-": lambda x, y: x == high and y <= low,
        f"{a}{b}{suits}-{a}{c}{suits}": lambda x, y: x == high and (y - low) * (y - end) <= 0,
        f"{a}X{suits or 's'}": lambda x, y: x != y and high in (x, y),
    }
    text, has_its_ranks = chance.choice(list(parts.items()))
    return (
        text,
        lambda x, y, is_suited: has_its_ranks(x, y) and ("o" if is_suited else "s") not in text,
    )


def test_random_ranges_in_every_spelling():
    chance = random.Random(2)
    hands = {
        frozenset([low, high]): (RANKS.index(high[0]), RANKS.index(low[0]), low[1] == high[1])
        for low, high in itertools.combinations(DECK, 2)
    }
    for _ in range(150):
        text, expected = "", {}
        for _ in range(4):
            term, test = random_part(chance)
            matched = {hand for hand, facts in hands.items() if test(*facts)}
            for sign in chance.choices(":!", k=chance.randrange(3)):
                part, test = random_part(chance)
                term += sign + part
                matched = {hand for hand in matched if test(*hands[hand]) == (sign == ":")}
            percent = chance.choice([0, 25, 50, 100])
            spellings = [f"{term}:{percent / 100}", f"{term}@{percent}"]
            spellings += [f"[{percent}]{term}[/{percent}]", *[term] * 3 * (percent == 100)]
            text += chance.choice(spellings)
            text += chance.choice([", ", ";", "\n", ";" if text.endswith("-") else " "])
            expected |= dict.fromkeys(matched, percent / 100)
        assert listed(text) == {hand: it for hand, it in expected.items() if it}, text
