"""The names of games, options, actions and players, and what an explanation echoes."""

import pickle

import pytest

import wildpoker as wp
from wildpoker.catalogue.other_names import OTHER_NAMES

STUD = ["Ks As Kc 2d Qh 6h 6c", "4c 4d 5s Jd 5c Ad 2c"]


@pytest.mark.parametrize(
    ("name", "id", "options"),
    [
        ("plo", "omaha", {}),
        ("NLHE", "holdem", {}),
        ("No Limit Texas Hold’em", "holdem", {}),
        ("follow the lady", "follow-the-queen", {}),
        ("Omaha Hi/Lo", "omaha-8", {}),
        ("Seven Card Stud Eight or Better", "stud-8", {}),
        ("2-7 Triple Draw", "triple-draw-27", {}),
        ("A-5 triple draw", "triple-draw-a5", {}),
        ("Pass the Trash", "anaconda", {}),
    ],
)
def test_a_game_by_another_name(name, id, options):
    assert wp.variant(name) == wp.variant(id, **options)
    assert wp.variant(name, wild="2") == wp.variant(id, wild="2", **options)


def test_no_other_name_is_hidden_by_a_title():
    for name, meant in OTHER_NAMES.items():
        assert wp.variant(name) == wp.variant(meant.id, **meant.options), name


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ({"pot": "hi-lo"}, {"pot": "split"}),
        ({"pot": "High/Low", "declare": "cards speak"}, {"pot": "split"}),
        ({"pot": "lo", "low": "2-7"}, {"pot": "low", "low": "deuce-to-seven"}),
        ({"jacks_or_better": True, "max-draw": 4}, {"openers": True, "max_draw": 4}),
    ],
)
def test_an_option_by_another_name(typed, usual):
    assert wp.variant("draw", **typed) == wp.variant("draw", **usual)


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        *((it, "discard") for it in ["stand pat", "Pat", "stand", "draw none"]),
        ("draw 2c 7d", "discard 2c 7d"),
        ("discard the king of spades", "discard Ks"),
        ("raise to 12", "raise 12"),
        ("re-raise 12", "raise 12"),
        ("muck", "fold"),
        ("knock", "check"),
        ("declare hi-lo", "declare both"),
    ],
)
def test_an_action_by_another_name(typed, usual):
    assert str(wp.Action.parse(typed)) == usual


@pytest.mark.parametrize(
    ("limit", "stacks", "before", "meant"),
    [
        ("no", [50, 30], [], "raise 30"),
        ("no", [50, 30], ["call"], "raise 50"),
        ("no", [20, 30], ["shove"], "call"),
        ("no", [50, 30], ["shove"], "call"),
        ("fixed", [50, 3], [], "raise 3"),
    ],
)
def test_all_in(limit, stacks, before, meant):
    def history(last):
        play = wp.Play(wp.variant("holdem"), stacks, stakes=wp.Stakes(limit=limit), seed=1)
        for action in (*before, last):
            play.apply(action)
        return play.history()

    assert history("All-in") == history(meant)


def test_all_in_past_the_limit_is_refused():
    with pytest.raises(wp.IllegalActionError, match="all in is not legal now. Seat 1 may fold"):
        wp.Play(wp.variant("holdem"), [50, 30]).apply("all in")


@pytest.mark.parametrize("typed", ["draw", "draw 2", "stand pat 2c", "stand up"])
def test_a_draw_must_name_its_cards(typed):
    with pytest.raises(wp.IllegalActionError):
        wp.Action.parse(typed)


@pytest.mark.parametrize(
    ("call", "far", "slip", "meant"),
    [
        (wp.variant, "canasta", "basebal", "baseball"),
        (wp.variant, "cribbage", "tut", "king-tut"),
        (lambda it: wp.variant("draw", pot=it), "scoop", "spilt", "split"),
        (lambda it: wp.variant("draw", **{it: 1}), "kitty", "jokerz", "jokers"),
        (lambda it: wp.Rules(wild=it), "trumps", "dueces", "deuces"),
        (lambda it: wp.Rules(wild=it), "AKs", "one eyd jacks", "one-eyed jacks"),
        (lambda it: wp.Rules(wild=it), "red", "suicide", "suicide king"),
        (wp.variant, "horse", "jakpots", "jackpots"),
        (lambda it: wp.Rules(ranking=it), "whist", "ace-to-fiv", "ace-to-five"),
        (wp.Action.parse, "straddle", "bte", "bet"),
    ],
)
def test_only_a_near_name_is_suggested(call, far, slip, meant):
    with pytest.raises(wp.WildPokerError) as caught:
        call(far)
    assert "did you mean" not in str(caught.value)
    with pytest.raises(wp.WildPokerError, match=f"did you mean '{meant}'"):
        call(slip)


@pytest.mark.parametrize("name", ["Ann", "Jo", "Thad", "Thad Jones", "JD", "Zoë 👩‍💻", "Al (host)"])
def test_the_explanation_uses_a_seats_name(name):
    game = wp.variant("baseball")
    result = game.showdown([f"{name}: {STUD[0]}", STUD[1]])
    assert result == game.showdown(STUD)
    assert str(result) == game.showdown(STUD).explain([name, "seat 1"])
    assert str(pickle.loads(pickle.dumps(result))) == str(result)
    assert f"\n{name}  " in str(game.equity([f"{name}: As", ""], samples=10))


def test_names_stay_text_and_tell_seats_apart():
    explanation = str(wp.variant("baseball").showdown([f"A\x1b[2J: {hand}" for hand in STUD]))
    assert "\nA\\x1b[2J (seat 0): Ks" in explanation
    assert "\nA\\x1b[2J (seat 1): 4c" in explanation


@pytest.mark.parametrize(
    "hand", ["Ah Kh: Qh", "AhKh: Qh", "Ah Kh board: Qh", "Al: As, Bo: Ks", "Ah Kh: QQ+"]
)
def test_what_is_not_a_name(hand):
    with pytest.raises(wp.DealError, match="one name"):
        wp.variant("holdem").equity([hand, ""])


def test_a_weight_does_not_end_a_name():
    game, hands, board = wp.variant("holdem"), ["QQ+, AKs:0.5", "7c 7d"], "2c 3d 8h 9s Jc"
    with pytest.raises(wp.CardError, match="a range"):
        game.showdown(hands, board)
    # The 18 pairs win, and the four suited hands lose at half their weight.
    assert game.equity(hands, board).equity == pytest.approx((0.9, 0.1))


@pytest.mark.parametrize("form", [str, str.split, lambda hand: str(hand.split())])
def test_no_brackets_are_added(form):
    game, hands = wp.variant("stud7"), [form(STUD[0]), "(4c 4d 5s) Jd 5c Ad 2c"]
    for text in (str(game.showdown(hands)), str(game.equity(hands))):
        assert f" {STUD[0]}" in text
        assert hands[1] in text


def test_the_text_of_a_list_is_that_sequence():
    game, hands = wp.variant("low-hole-stud7"), [hand.split() for hand in STUD]
    assert str(game.showdown(list(map(str, hands)))) == str(game.showdown(hands))


@pytest.mark.parametrize(
    ("game", "hand", "board", "stopped"),
    [
        ("omaha", "Ah Kc Kd 3c", "Qh 9h 7h 4h 2s", ["not a flush, A-Q-9-7-4"]),
        ("omaha", "Ah Kh 3c 3d", "Qh 9h 7h 4c 2s", []),
        ("plo8", "Ah Kh Kc Kd", "Qh 3h 7h 4c 2s", ["not 7-4-3-2-A"]),
        ("king-tut", "Ah Kh Qh Jh", "Th 3c 3d 7c 7d 2s", ["not a royal flush, A-K-Q-J-T"]),
    ],
)
def test_a_hand_that_the_exactly_two_rule_stopped(game, hand, board, stopped):
    explanation = str(wp.variant(game).showdown([hand, "5c 5d 6c 6d"], board)).partition("Seat 1")[
        0
    ]
    said = [line.strip() for line in explanation.splitlines() if "exactly" in line]
    assert said == [f"{it}: a hand must use exactly two own cards" for it in stopped]


@pytest.mark.parametrize(
    ("rest", "heading"),
    [
        ("wild = '3'", "House game (friday.toml)"),
        ("wild = '3'\ntitle = 'Treys'", "Treys"),
        ("wild = '3'\ntitle = 'Deuces Wild'", "Deuces Wild"),
        ("", "Deuces Wild"),
    ],
)
def test_a_house_game_is_not_announced_as_its_base(tmp_path, rest, heading):
    (path := tmp_path / "friday.toml").write_text(f"base = 'deuces-wild'\n{rest}")
    game, hands = (
        wp.load_variant(path).with_options(purity=True),
        ["2c 3c 4c 5c 7d", "As Ks Qs Js 9d"],
    )
    answers = game.showdown(hands), game.equity(hands), game.winning_hands(2, samples=9)
    for text in (*map(str, answers), game.rules_text(), str(wp.Play(game, [9, 9]).view(0))):
        assert text.startswith(heading)


@pytest.mark.parametrize("title", ["Friday\u00a0night", "👨‍👩‍👧 game", "🩷", "1\u202f000"])
def test_a_title_as_people_type_it(tmp_path, title):
    (path := tmp_path / "game.toml").write_text(f"base = 'draw'\ntitle = '{title}'", "utf-8")
    game = wp.load_variant(path)
    assert game.rules_text().startswith(title + "\n")
    assert wp.replay(wp.Play(game, [9, 9]).history()).variant.title == title


@pytest.mark.parametrize("title", ["a\nb", "\x1b[2J", "\u202eevil", "a\u2028b"])
def test_a_title_is_one_line_of_text(title):
    with pytest.raises(wp.RulesError, match="one line"):
        wp.Variant(id="mine", title=title, flow="ddddd $")


@pytest.mark.parametrize(("name", "limit"), [("nlhe", "no"), ("PLO", "pot"), ("holdem", "fixed")])
def test_a_name_that_gives_a_limit_is_played_at_it(name, limit, tmp_path):
    (path := tmp_path / "game.toml").write_text(f'base = "{name}"')
    game = wp.variant(name)
    for each in (
        game.with_options(wild="2"),
        pickle.loads(pickle.dumps(game)),
        wp.load_variant(path),
    ):
        assert wp.Play(each, [9, 9]).stakes.limit == limit
    assert wp.Play(game, [9, 9], stakes=wp.Stakes(limit="spread")).stakes.limit == "spread"
    assert wp.Play(wp.variant(game.id), [9, 9]).stakes.limit == "fixed"
