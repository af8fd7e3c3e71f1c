"""How a seat's text is told apart: its name, its range with weights, its brackets and its cards."""

import json

import pytest

import wildpoker as wp
from odds.support import ONE_THREAD
from wildpoker import cli
from wildpoker.odds.odds_input import OddsArguments

HOLDEM, OMAHA, STUD = map(wp.variant, ["holdem", "omaha", "stud7"])


def read(game, hand):
    """The name, the range and the known cards of a seat."""
    _, listing, ranges, *_ = OddsArguments(game, [hand, ""]).read(ONE_THREAD)
    known = [str(wp.Card(code)) for code in listing.deal.cards(0) if code < 52]
    return listing.labels[0].name or None, str(ranges[0]) if ranges else None, " ".join(known)


@pytest.mark.parametrize(
    ("hand", "name", "held", "cards"),
    [
        ("AsKs", None, None, "As Ks"),
        ("As, Ks", None, None, "As Ks"),
        ("As", None, None, "As"),
        ("As ??", None, None, "As"),
        ("", None, None, ""),
        ("AKs", None, "AKs", ""),
        ("AsK", None, "AsK", ""),
        ("99", None, "99", ""),
        ("random", None, "random", ""),
        ("(QQ+)", None, "QQ+", ""),
        ("[QQ+, AK:0.5]", None, "QQ+, AK:0.5", ""),
        (wp.Range("As, Ks"), None, "As, Ks", ""),
        ("AK:1", None, "AK:1", ""),
        ("AK: 0.5", None, "AK: 0.5", ""),
        ("AK:5e-1, QQ", None, "AK:5e-1, QQ", ""),
        ("AsKs:1, AhKh", None, "AsKs:1, AhKh", ""),
        ("AsKs, AsKh", None, "AsKs, AsKh", ""),
        ("Ann: 99", "Ann", "99", ""),
        ("Ann：99, 88", "Ann", "99, 88", ""),
        ("Ann: AK:0.5, QQ+", "Ann", "AK:0.5, QQ+", ""),
        ("Mary-Jo: 99", "Mary-Jo", "99", ""),
        ("Mary-Jo: 22-66", "Mary-Jo", "22-66", ""),
        ("Jean-Luc: 100%", "Jean-Luc", "100%", ""),
        ("AJ: QQ+", "AJ", "QQ+", ""),
        ("AJ: (99)", "AJ", "99", ""),
        ("AJ: As Ks", "AJ", None, "As Ks"),
        ("Al (host): QQ+", "Al (host)", "QQ+", ""),
        ("Seat 2: AKs", "Seat 2", "AKs", ""),
        ("JD: As Kd", "JD", None, "As Kd"),
        ("JD:As", "JD", None, "As"),
        ("K9: QQ+", "K9", "QQ+", ""),
        ("QQ+, A:AsKs", None, "QQ+, A:AsKs", ""),
        ("A:AsKd", "A", None, "As Kd"),
        ("[A]: As Kd", "[A]", None, "As Kd"),
        ("Jack: 99", "Jack", "99", ""),
        ("Kat:AK", "Kat", "AK", ""),
        ("A: (K)", "A", "K", ""),
        ("A:K", None, "A:K", ""),
        ("AXs", None, "AXs", ""),
        ("AA:0.5 99", None, "AA:0.5 99", ""),
        ("AsKs AsKh", None, "AsKs AsKh", ""),
        ("AsKs, QdQh:1", None, "AsKs, QdQh:1", ""),
        ("[55]AKs, A:K[/55]", None, "[55]AKs, A:K[/55]", ""),
        ("Ann: [50]AKs[/50], QQ@1", "Ann", "[50]AKs[/50], QQ@1", ""),
    ],
)
def test_a_seat_of_holdem(hand, name, held, cards):
    assert read(HOLDEM, hand) == (name, held, cards)


@pytest.mark.parametrize(
    ("hand", "name", "held", "cards"),
    [
        *((it, None, it, "") for it in ("AA:$ds", "A:K", "AA:As", "$r:AA", "AAxx", "AsAhxx")),
        ("Al: AA:$ds", "Al", "AA:$ds", ""),
        ("AA: ($ds)", "AA", "$ds", ""),
        ("AA: ??", "AA", None, ""),
        ("JD: As Kd", "JD", None, "As Kd"),
        *((it, None, None, "As Ks Qd Qh") for it in ("AsKs QdQh", "As, Ks, Qd, Qh")),
    ],
)
def test_a_seat_of_omaha(hand, name, held, cards):
    assert read(OMAHA, hand) == (name, held, cards)


def test_double_suited_aces_are_not_a_seat_named_aa():
    odds = OMAHA.equity(["AA:$ds", "KK"], samples=50_000, seed=1)
    assert odds.equity[0] == pytest.approx(0.726, abs=0.01)


@pytest.mark.parametrize("hand", ["Al: AA:$ds", "Al: AK:0.5 QQ", "Al: 99", f"Al: {'AA,' * 99}K:1"])
def test_a_seat_with_a_range_can_be_folded_by_its_name(capsys, hand):
    arguments = ["odds", "omaha", hand, f"{'KK,' * 99}QQ:1", "JJ", "--folded", "Al", "--json"]
    assert cli.main([*arguments, "--samples", "9"]) == 0
    assert json.loads(capsys.readouterr().out)["equity"][0] == 0


@pytest.mark.parametrize(
    "hand", ["XX XX", "xx xx", "AH XC", "As xx", "Asxx", "xx", "Ann: XX XX", "(xx xx)"]
)
def test_masked_cards_are_not_a_range(hand):
    with pytest.raises(wp.WildPokerError, match=r"\?\?|ten") as caught:
        HOLDEM.equity([hand, ""])
    assert "range" not in str(caught.value)


@pytest.mark.parametrize(
    ("hand", "name", "held", "cards"),
    [
        ("(QQ+, AKs) Kh 7d", None, "QQ+, AKs", "Kh 7d"),
        ("(AK:0.5) Kh", None, "AK:0.5", "Kh"),
        ("Ann: [AK:0.5, 99] Kh", "Ann", "AK:0.5, 99", "Kh"),
        ("(A*) Kh 7d 8d 9d (2c)", None, "A*", "2c Kh 7d 8d 9d"),
        ("(As Ks) Kh", None, None, "As Ks Kh"),
        ("(?? ??) Kh", None, None, "Kh"),
        ("QQ+", None, "QQ+", ""),
        ("AA KK", None, "AA KK", ""),
        ("(AA KK; A:K) Kh", None, "AA KK; A:K", "Kh"),
        ("[99] Kh", None, "99", "Kh"),
        ("[[50]AKs[/50], QQ] Kh", None, "[50]AKs[/50], QQ", "Kh"),
        ("AJ: (99) Kh", "AJ", "99", "Kh"),
    ],
)
def test_a_seat_of_stud(hand, name, held, cards):
    assert read(STUD, hand) == (name, held, cards)


@pytest.mark.parametrize(
    ("game", "hand"),
    [
        (HOLDEM, "QQ+, AKs:0.5"),
        (STUD, "(QQ+) Kh 7d"),
        (STUD, "(A*) Kh 7d 8d 9d (2c)"),
        (wp.variant("stud5"), "(A, K) Kh"),
    ],
)
def test_a_range_is_shown_as_it_was_typed(game, hand):
    assert f"\nAnn   {hand}  " in str(game.equity([f"Ann: {hand}", ""], samples=9))


@pytest.mark.parametrize(
    ("game", "hand", "error", "message"),
    [
        (HOLDEM, "QQ+, AKz", wp.CardError, "the term 'AKz'"),
        (HOLDEM, "Ann: QZ+", wp.CardError, "the term 'QZ\\+'"),
        (HOLDEM, "AK:2", wp.CardError, "the term 'AK:2'.*weight"),
        (HOLDEM, "AK:NaN", wp.CardError, "the term 'AK:NaN'.*weight"),
        (HOLDEM, "AKs:half", wp.CardError, "the term 'AKs:half'.*weight"),
        (HOLDEM, "QQ+:50", wp.CardError, "the term 'QQ\\+:50'.*weight"),
        (HOLDEM, "QQ+:50%", wp.CardError, "the term 'QQ\\+:50%'.*weight"),
        (HOLDEM, "AZ:0.5", wp.CardError, "the term 'AZ:0.5'"),
        (HOLDEM, "As Kz", wp.CardError, "'Kz'"),
        (HOLDEM, "AA!A", wp.DealError, "no hand of holdem"),
        (HOLDEM, "AA:0", wp.DealError, "no hand of holdem"),
        (HOLDEM, "AsKs, AhKh", wp.DealError, "end one in the weight :1"),
        (HOLDEM, "AJ: 99", wp.CardError, r"write 'AJ: \(99\)'; for a weight"),
        (HOLDEM, "A: K", wp.CardError, r"write 'A: \(K\)'; for hands that match both"),
        (HOLDEM, "AJ:QQ+, AKs", wp.CardError, r"write 'AJ: \(QQ\+, AKs\)'"),
        (HOLDEM, "100: AA, 75: AQs", wp.CardError, "'75:AQs'.*starts with a weight"),
        (HOLDEM, "AA, AKz:A", wp.CardError, "the term 'AKz:A'"),
        (HOLDEM, "QQ+ AKz", wp.CardError, "the term 'AKz'"),
        (HOLDEM, "AsKs AhKh", wp.DealError, "end one in the weight :1"),
        (OMAHA, "AA: $ds", wp.CardError, r"write 'AA: \(\$ds\)'"),
        (HOLDEM, "QQ+:", wp.CardError, "has a weight"),
        (OMAHA, "(As,Ks):AA", wp.CardError, "has brackets"),
        (OMAHA, "AA:", wp.CardError, "single quotes"),
        (OMAHA, "xxyy:AA", wp.CardError, "another tool's letters"),
        (OMAHA, "RR:$ds", wp.CardError, "another tool's letters"),
        *(
            (OMAHA, it, wp.CardError, "has brackets")
            for it in ("(AA,KK):$ds", "AA:(K,Q)", "(AK)QJ")
        ),
        *((OMAHA, it, wp.DealError, "two readings") for it in ("AsKs, QdQh", "As Ks; Qd Qh")),
        (OMAHA, "AsKs AsQd", wp.DuplicateCardError, "As"),
        (wp.variant("draw"), "AsKs, QdQhJc", wp.DealError, "two readings"),
        (STUD, "AA KhQd", wp.CardError, "a range goes in brackets"),
        (wp.variant("stud5"), "As K", wp.CardError, "a range goes in brackets"),
        (HOLDEM, "A5s-A2z:55", wp.CardError, "the term 'A5s-A2z:55'"),
        (HOLDEM, "As, As", wp.DuplicateCardError, "As"),
        (HOLDEM, "Ann: As, As,", wp.DuplicateCardError, "As"),
        (STUD, "(As, As) Kh", wp.DuplicateCardError, "As"),
        (wp.variant("stud5"), "As, Kh, As", wp.DuplicateCardError, "As"),
        (OMAHA, "As Ks, Qd As", wp.DuplicateCardError, "As"),
        (STUD, "(AsKs, AhKh) 2c", wp.DealError, "end one in the weight :1"),
        (STUD, "(AK:half) 2c", wp.CardError, "the term 'AK:half'.*weight"),
        (STUD, "QQ+ Kh", wp.CardError, "a range goes in brackets"),
    ],
)
def test_a_fault_is_named_with_its_seat(game, hand, error, message):
    with pytest.raises(error, match=message) as caught:
        game.equity(["", hand])
    assert "seat 1" in str(caught.value)


def test_a_showdown_does_not_take_a_range_for_another_librarys_card():
    with pytest.raises(TypeError, match=r"not wildpoker\S*Range$"):
        wp.variant("holdem").showdown([wp.Range("AA"), "Kc Kd"], "2c 3c 4d 8h 9s")


@pytest.mark.parametrize("text", ["X♣ 4♠", "X♣4♠, AA", "AA, A♤X♧"])
def test_an_x_with_a_suit_sign_may_be_a_ten(text):
    with pytest.raises(wp.CardError, match="may be a ten, or the joker"):
        wp.variant("holdem", jokers="Xc").equity([text, "Kh Kd"], "2c 7d 9h")
