"""The built-in games: their names, flows, seats and options."""

import copy
import dataclasses
import pickle

import pytest

import wildpoker as wp
from games.support import GAMES, TYPICAL_GAMES, each_typical_game, with_house_rules
from wildpoker import parts
from wildpoker.catalogue.registry import FAMILIES

DRAW, STUD5, STUD6 = "ddddd $ draw 3 $", "du $ u $ u $ u $", "du $ u $ u $ u $ d $"
STUD7, HOLDEM, OMAHA = "ddu $ u $ u $ u $ d $", "dd $ B3 $ B1 $ B1 $", "dddd $ B3 $ B1 $ B1 $"
PYRAMID, REELS = "dddd $ B3 $ B2 $ B1 $", "dddd $ B3 $ B3 $ B3 $"
STUD7_FOR_EIGHT = ["ddu $ u $ u $ u $", parts.Down(or_common=True), "$"]
SHOWING = [parts.Arrange(), parts.Show(2), "$", parts.Show(), "$", parts.Show(), "$", parts.Show()]
TRIPLE_DRAW = "ddddd $ draw 5 $ draw 5 $ draw 5 $"
CINCINNATI = "ddddd $ B1 $ B1 $ B1 $ B1 $ B1 $"
ANACONDA = ["ddddddd $ give 3 $ give 2 $ give 1 drop 2", parts.Arrange(), *[parts.Show(), "$"] * 4]
BAD_AND_UGLY = [parts.Ban(1), "u $ B1", parts.KnockOut(2), "d $"]

EVERY_GAME = "pot declare purity double_ace_flush five_of_a_kind bug wild jokers deck"
LOW, DRAWS, HOLE = "low qualifier", "max_draw draws", "aces_wild roll"
LAST_UP = f"{HOLE} last_card_up fee"

# id: flow, pot, most players, the options beyond those of every game and every game of stud
ROWS = {
    "holdem": (HOLDEM, "high", 10, ""),
    "omaha": (OMAHA, "high", 10, ""),
    "stud7": (STUD7_FOR_EIGHT, "high", 8, ""),
    "stud5": (STUD5, "high", 10, ""),
    "draw": (DRAW, "high", 8, f"{DRAWS} openers"),
    "razz": (STUD7_FOR_EIGHT, "low", 8, LOW),
    "lowball-27": ("ddddd $ draw 5 $", "low", 8, f"{DRAWS} {LOW}"),
    "omaha-8": (OMAHA, "split", 10, LOW),
    "stud-8": (STUD7_FOR_EIGHT, "split", 8, LOW),
    "big-o": ("ddddd $ B3 $ B1 $ B1 $", "split", 9, LOW),
    "triple-draw-27": (TRIPLE_DRAW, "low", 8, f"{DRAWS} {LOW}"),
    "triple-draw-a5": (TRIPLE_DRAW, "low", 8, f"{DRAWS} {LOW}"),
    "badugi": ("dddd $ draw 4 $ draw 4 $ draw 4 $", "low", 8, f"{DRAWS} {LOW}"),
    "badacey": (TRIPLE_DRAW, "low", 8, f"{DRAWS} {LOW}"),
    "badeucy": (TRIPLE_DRAW, "low", 8, f"{DRAWS} {LOW}"),
    "razzdugi": (STUD7_FOR_EIGHT, "low", 8, LOW),
    "short-deck": (HOLDEM, "high", 9, ""),
    "omaha5": ("ddddd $ B3 $ B1 $ B1 $", "high", 9, ""),
    "omaha6": ("dddddd $ B3 $ B1 $ B1 $", "high", 7, ""),
    "courchevel": ("ddddd B1 $ B2 $ B1 $ B1 $", "high", 9, ""),
    "chicago": (STUD7, "high", 7, ""),
    "low-chicago": (STUD7, "high", 7, ""),
    "black-mariah": (STUD7, "high", 7, ""),
    "anaconda": (ANACONDA, "split", 7, LOW),
    "cincinnati": (CINCINNATI, "high", 9, ""),
    "iron-cross": (CINCINNATI, "high", 9, ""),
    "pineapple": ("ddd $ drop 1 B3 $ B1 $ B1 $", "high", 10, ""),
    "crazy-pineapple": ("ddd $ B3 $ drop 1 B1 $ B1 $", "high", 10, ""),
    "irish": ("dddd $ B3 $ drop 2 B1 $ B1 $", "high", 10, ""),
    "super-holdem": ("ddd $ B3 $ B1 $ B1 $", "high", 10, ""),
    "double-board-omaha": ("dddd $ B6 $ B2 $ B2 $", "high", 10, ""),
    "drawmaha": ("ddddd $ B3 $ draw 5 B1 $ B1 $", "high", 8, "max_draw"),
    "guts": (["dd", parts.InOrOut()], "high", 10, "ghost cap"),
    "three-card-guts": (["ddd", parts.InOrOut()], "high", 10, "ghost cap"),
    "deuces-wild": (DRAW, "high", 8, f"{DRAWS} openers form"),
    "one-eyed-jacks": (DRAW, "high", 8, f"{DRAWS} openers form"),
    "deuces-jacks-axe": (DRAW, "high", 8, f"{DRAWS} openers natural_sevens"),
    "low-card-wild": (DRAW, "high", 8, f"{DRAWS} openers aces_wild"),
    "draw-joker": (DRAW, "high", 8, f"{DRAWS} openers"),
    "lowball-joker": ("ddddd $ draw 5 $", "low", 8, f"{DRAWS} {LOW}"),
    "spit-in-the-ocean": ("dddd B1 $ draw 3 $", "high", 8, "max_draw"),
    "wild-widow": ("dddd B1 d $ draw 3 $", "high", 8, "max_draw openers form"),
    "bummer-draw": ("ddddd $ B1 draw 2 $ B1 $", "high", 8, "max_draw"),
    "k2-draw": (["ddddd $ draw 3", *SHOWING], "split", 8, f"max_draw {LOW}"),
    "wild-butterfly": ("dddd $ B6 $ B4 $ B1 $", "high", 10, ""),
    "king-tut": (PYRAMID, "high", 10, ""),
    "king-tuts-tomb": (f"{PYRAMID} B1 $", "high", 10, ""),
    "king-tuts-revenge": ([f"{PYRAMID} B1", parts.Promote(5, 6), parts.Bet(True)], "high", 10, ""),
    "trinity": ("ddd $ B3 $ B3 $ B1 $", "high", 10, ""),
    "slot-machine-omaha": (REELS, "high", 10, ""),
    "leaners": (OMAHA, "split", 10, f"{LOW} form"),
    "jumpers": (OMAHA, "split", 10, f"{LOW} form"),
    "wild-twist": (HOLDEM, "high", 9, ""),
    "holdem-stud-joker": ("dd $ u B1 $ u B1 $ d B1 $", "high", 10, ""),
    "bummer": ("ddddd $ B1 $ B1 $", "high", 10, ""),
    "west-cincinnati": ("ddddd $ B1 $ B1 $ B1 $ B1 $", "high", 9, ""),
    "cincinnati-liz": (CINCINNATI, "high", 9, ""),
    "criss-cross": ("dddd $ B1 $ B1 $ B1 $ B1 $ B1 $", "high", 10, ""),
    "express-elevator": ("dddd $ B3 $ B3 $ B1 $", "high", 10, ""),
    "slot-machine-stud": (REELS, "high", 10, ""),
    "wild-hex": ("dddd $ B2 $ B2 $ B2 $ B1 $", "high", 10, ""),
    "fill-your-crack": (
        *("ddddd $ B1 $ B1 $ u $", "high", 8),
        "hole_cards pay_for_wild forfeit replace fee",
    ),
    "triple-option": ("ddddd $ B3 $ B2 $ B1 $", "high", 9, ""),
    "dr-pepper": (STUD7, "high", 7, "form"),
    "heinz-57": (STUD7, "high", 7, "form"),
    "pregnant-threes": (STUD7, "high", 7, "form"),
    "woolworth": (STUD7, "high", 7, ""),
    "baseball": (STUD7, "high", 7, "fee pay_on"),
    "rainy-day-baseball": (STUD7, "high", 7, "fee pay_on"),
    "night-baseball": (["ddddddd", parts.NoPeek(3)], "high", 7, "fee"),
    "low-hole-stud7": (STUD7, "high", 7, LAST_UP),
    "low-hole-stud6": (STUD6, "high", 8, f"{LAST_UP} dealing"),
    "hole-card-stud5": (STUD5, "high", 10, HOLE),
    "u-pick-stud5": (["d", *[parts.Pick(2), "$"] * 4], "high", 8, "aces_wild fee"),
    "low-for-high-stud7": (STUD7, "split", 7, f"{LAST_UP} {LOW}"),
    "low-for-high-stud6": (STUD6, "split", 8, f"{LAST_UP} {LOW} dealing"),
    "low-in-the-high": (STUD7, "split", 7, LOW),
    "wild-razz-berry": (STUD7, "low", 7, f"{LAST_UP} {LOW}"),
    "red-razz-berry": (STUD7, "low", 7, f"{LAST_UP} {LOW}"),
    "black-razz-berry": (STUD7, "low", 7, f"{LAST_UP} {LOW}"),
    "master-baiter": (STUD7, "high", 7, LAST_UP),
    "kings-and-little-ones": (STUD7, "high", 7, LAST_UP),
    "shifting-sands": (["d", *[parts.Up(rolled=True), "$"] * 4], "high", 10, HOLE),
    "pick-your-wild": (STUD7, "high", 7, LAST_UP),
    "yankey-baseball": (STUD7, "high", 7, "fee buy_on_four queen_of_hearts"),
    "follow-the-queen": (STUD7, "high", 7, ""),
    "queens-and-subjects": (STUD7, "high", 7, ""),
    "return-of-the-king": (STUD7, "high", 7, ""),
    "sequence": (STUD7, "high", 7, ""),
    "kings-and-commoners": (STUD7, "split", 7, f"{LOW} form"),
    "count-down": (STUD7, "high", 7, "form"),
    "good-bad-ugly": (["ddu $ u $ B1 u $ B1", *BAD_AND_UGLY], "high", 7, "auto_discard"),
    "cow-pie-joker": ([STUD7, parts.SetHands(), "$"], "split", 7, ""),
}


def test_the_lists_of_games():
    assert wp.variants() == list(ROWS)
    assert wp.variants(wild=False) == list(ROWS)[:34]
    assert wp.variants(wild=True) == list(ROWS)[34:]
    assert len(wp.variants(wild=True)) == 59


@pytest.mark.parametrize("name", ROWS)
def test_a_game_is_its_row(name):
    flow, pot, seats, options = ROWS[name]
    game = wp.variant(name)
    assert game.flow == parts.flow(*([flow] if isinstance(flow, str) else flow))
    assert (game.id, game.pot, game.max_players) == (name, pot, seats)
    has_up_cards = any(isinstance(step, parts.Up | parts.Pick) for step in game.flow)
    if has_up_cards or name == "night-baseball":
        options += " washout"
    if has_up_cards and pot == "high" and name not in ("holdem-stud-joker", "fill-your-crack"):
        options += " spade"
    if pot != "low":
        options += " high"
    lacks = {"pot", "declare"} if name == "cow-pie-joker" else set()
    assert set(game.options) == set(f"{EVERY_GAME} {options}".split()) - lacks


def having(**fields):
    games = map(wp.variant, wp.variants())
    return {game.id for game in games if all(getattr(game, f) == v for f, v in fields.items())}


def test_the_defaults_that_rows_set():
    assert having(forced_bet="blinds") == {
        *("holdem", "omaha", "leaners", "jumpers", "wild-twist", "omaha-8", "big-o"),
        *("triple-draw-27", "crazy-pineapple", "double-board-omaha", "drawmaha"),
        *("short-deck", "badugi", "triple-draw-a5", "badacey", "badeucy", "pineapple", "irish"),
        *("super-holdem", "omaha5", "omaha6", "courchevel"),
    }
    assert having(forced_bet="bring-in") == {"stud7", "stud5", "razz", "stud-8", "razzdugi"}
    assert having(limit="no") == {"wild-twist", "short-deck"}
    assert having(checking=False) == {"bummer", "bummer-draw"}
    assert having(fee="small") == {name for name in ROWS if name.endswith("baseball")}
    assert having(qualifier=8) == {
        *("leaners", "jumpers", "low-in-the-high"),
        *("omaha-8", "stud-8", "big-o"),
    }
    assert having(declare="simultaneous") == {
        *("low-for-high-stud7", "low-for-high-stud6", "guts", "three-card-guts")
    }
    assert having(bug=True, jokers=1) == {"draw-joker", "holdem-stud-joker", "cow-pie-joker"}
    assert having(low="deuce-to-seven") == {"lowball-27", "triple-draw-27", "badeucy"}
    assert having(low="badugi") == {"badugi"}
    assert having(high="short-deck") == having(deck="short") == {"short-deck"}
    assert having(high="three-card") == {"three-card-guts"}


@pytest.mark.parametrize(
    ("name", "options", "seats"),
    [
        ("fill-your-crack", {"replace": True}, 7),
        ("fill-your-crack", {"hole_cards": 4}, 10),
        ("deuces-wild", {"form": "stud5"}, 10),
        ("deuces-wild", {"form": "stud7"}, 7),
        ("wild-widow", {"form": "stud5"}, 10),
        ("count-down", {"form": "draw"}, 8),
        ("leaners", {"form": "stud6"}, 8),
        ("baseball", {"jokers": 4}, 8),
        ("west-cincinnati", {"jokers": 2}, 10),
        ("stud7", {"jokers": 6}, 8),
    ],
)
def test_seats_follow_the_options(name, options, seats):
    assert wp.variant(name, **options).max_players == seats


@pytest.mark.parametrize("name", ROWS)
def test_a_game_is_found_by_its_title_and_its_id_in_words(name):
    game = wp.variant(name)
    for text in (game.title, name.replace("-", " "), name.replace("-", "_")):
        for spelling in (text, text.upper(), f"the {text} poker", f"{text}, wild"):
            assert wp.variant(spelling) == game, spelling


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Ace to Five Lowball with Joker", "lowball-joker"),
        ("Draw Poker with Joker", "draw-joker"),
        ("Deuces, Jacks & the Man with the Ax", "deuces-jacks-axe"),
        ("Hold’em Stud with Joker", "holdem-stud-joker"),
        ("Cow Pie Stud with Joker", "cow-pie-joker"),
        ("Good, the Bad & the Ugly", "good-bad-ugly"),
        ("Seven Card Stud, Low Hole Card", "low-hole-stud7"),
        ("6-card stud, low hole card wild", "low-hole-stud6"),
        ("5 Card Stud, Hole Card Wild", "hole-card-stud5"),
        ("U-Pick five card stud", "u-pick-stud5"),
        ("Seven Card Low for High, High for Low", "low-for-high-stud7"),
        ("6 Card Low for High High for Low", "low-for-high-stud6"),
        ("Low in the High, High in the Low", "low-in-the-high"),
        ("Texas Holdem", "holdem"),
        ("texas hold em poker", "holdem"),
        ("Seven-Card Stud", "stud7"),
        ("5 Card Stud", "stud5"),
        ("5 Card Draw", "draw"),
        ("Deuce to 7 Lowball", "lowball-27"),
        ("Queens & Subjects", "queens-and-subjects"),
        ("Deuces", "deuces-wild"),
        ("Butterfly", "wild-butterfly"),
        ("Razzberry", "wild-razz-berry"),
        ("King Tuts Tomb", "king-tuts-tomb"),
    ],
)
def test_titles_as_people_write_them(title, name):
    assert wp.variant(title).id == name


@pytest.mark.parametrize(
    ("typed", "name"), [("basebal", "baseball"), ("folow the quen", "follow-the-queen")]
)
def test_an_unknown_game_names_the_nearest(typed, name):
    with pytest.raises(wp.RulesError, match=f"unknown game '{typed}'; did you mean '{name}'"):
        wp.variant(typed)


@pytest.mark.parametrize("name", ["", " ", "\0", "x" * 10**6, "holdem" + " " * 300 + "x"])
def test_no_name_is_no_game(name):
    with pytest.raises(wp.RulesError, match="unknown game"):
        wp.variant(name)


def test_the_typical_games_have_every_family_part_and_option():
    def features(games):
        used = (it for g in games for it in (*g.steps, *g.triggers, *g.wild_rules, *g.contests))
        ids = {game.id for game in games}
        families = (name for name, members in FAMILIES.items() for g in members if g.id in ids)
        return {*map(type, used), *families, *(option for g in games for option in g.options)}

    assert features(TYPICAL_GAMES) == features(GAMES)


@each_typical_game
def test_a_game_is_a_frozen_value(game):
    for each in with_house_rules(game):
        each.deal(1, 2)
        for twin in (pickle.loads(pickle.dumps(each)), copy.deepcopy(each)):
            assert twin == each
            assert hash(twin) == hash(each)
    assert game != game.with_options(purity=True)
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.pot = "low"
    game.options["purity"] = True
    assert game.options["purity"] is False


@each_typical_game
def test_its_own_options_make_a_game_again(game):
    for each in with_house_rules(game):
        assert game.with_options(**each.options) == each
