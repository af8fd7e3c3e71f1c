"""How a seat's text is told apart: its name, its range with weights, its brackets and its cards."""

import pytest

import wildpoker as wp
from odds.support import ONE_THREAD
from wildpoker.odds.ranges.seats import read_seats

HOLDEM, STUD = wp.variant("holdem"), wp.variant("stud7")


def read(game, hand):
    """The name, the range and the known cards of a seat."""
    listing, ranges = read_seats(game, [hand, ""], None, (), None, ONE_THREAD)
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
    ],
)
def test_a_seat_of_holdem(hand, name, held, cards):
    assert read(HOLDEM, hand) == (name, held, cards)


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
        (HOLDEM, "AJ: 99", wp.CardError, "the term 'AJ: 99'.*weight"),
        (HOLDEM, "A5s-A2z:55", wp.CardError, "the term 'A5s-A2z:55'"),
        (HOLDEM, "As, As", wp.DuplicateCardError, "As"),
        (HOLDEM, "Ann: As, As,", wp.DuplicateCardError, "As"),
        (STUD, "(As, As) Kh", wp.DuplicateCardError, "As"),
        (wp.variant("stud5"), "As, Kh, As", wp.DuplicateCardError, "As"),
        (wp.variant("omaha"), "As Ks, Qd As", wp.DuplicateCardError, "As"),
        (STUD, "(AsKs, AhKh) 2c", wp.DealError, "end one in the weight :1"),
        (STUD, "(AK:half) 2c", wp.CardError, "the term 'AK:half'.*weight"),
        (STUD, "QQ+ Kh", wp.CardError, "a range goes in brackets"),
        (wp.variant("omaha"), "AsAhxx", wp.DealError, "write \\*\\* for any two cards"),
    ],
)
def test_a_fault_is_named_with_its_seat(game, hand, error, message):
    with pytest.raises(error, match=message) as caught:
        game.equity(["", hand])
    assert "seat 1" in str(caught.value)


def test_a_showdown_does_not_take_a_range_for_another_librarys_card():
    with pytest.raises(TypeError, match=r"not wildpoker\S*Range$"):
        wp.variant("holdem").showdown([wp.Range("AA"), "Kc Kd"], "2c 3c 4d 8h 9s")
