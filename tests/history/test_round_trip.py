"""Every game, under any options and stakes, comes back from its history."""

import copy
import re
import tomllib
from random import Random

import pytest

import wildpoker as wp
from effort import effort
from history.helpers import actions_of, money, play_on
from play.chance import RANKINGS, TYPICAL_GAMES, random_game, random_table
from play.helpers import act, asked_to, quietly, start
from wildpoker import parts

CARD = re.compile(r"[2-9TJQKAX][cdhsxrb]")


def random_plays(name):
    for number in range(effort(4 if name in TYPICAL_GAMES else 1, 8)):
        random = Random(f"{name} {number}")
        game = random_game(random, name) if number else wp.variant(name)
        table = random_table(random, game) if number else {"stacks": [60] * game.max_players}
        yield random, wp.Play(game, **table, seed=number)


def check_dealers_history(play):
    text = play.history()
    again = wp.replay(text)
    assert again.history() == text
    assert again.variant == play.variant
    assert (money(again), again.hands, again.result) == (money(play), play.hands, play.result)
    for seat in (None, 0, play.to_act):
        assert again.view(seat).to_dict() == play.view(seat).to_dict()


def check_seats_history(play, seat):
    text = play.history(seat=seat)
    again = wp.replay(text)
    assert money(again) == money(play)
    assert again.history(seat=seat) == text
    # Only in Night Baseball does a seat not know its own cards.
    known = play.view(seat) if play.variant.id == "night-baseball" else play
    assert again.hands[seat] == known.hands[seat]
    seen = set(CARD.findall(" ".join(play.view(seat).log)))
    for action in actions_of(text):
        if not re.search(" (cc|declare|forfeit|pass|pay|freeze)", action):
            assert set(CARD.findall(action.split()[-1])) <= seen, action


@pytest.mark.parametrize("name", wp.variants())
def test_every_game_comes_back_in_mid_hand_and_at_the_end(name):
    for random, play in random_plays(name):
        for moves in (random.randrange(30), None):
            play_on(random, play, moves, forfeits=random.choice((0, 0, 0.03)))
            check_dealers_history(play)
            check_seats_history(play, random.randrange(len(play.stacks)))


def test_a_dropped_card_stays_unknown_beside_an_unknown_card_that_was_exposed():
    four = parts.ExtraCard("4", when_exposed=True)
    game = wp.Variant(id="house", flow="ddu $ u $ u $ u $ d drop 1 $", triggers=[four])
    play = wp.replay(start(game, deck="2c 3c 5c 6c 7c 8c").history(seat=0))
    for action in ("pass", "expose ??"):
        play.apply(action)
    quietly(play, asked_to("discard")).apply("discard 2c")
    play.apply("discard ??")
    assert wp.replay(quietly(play).history()).stacks == play.stacks


def test_a_new_game_comes_back_whatever_its_title():
    title = 'Zoë\'s "best" \\ game = [1] # ♠'
    game = wp.Variant(id="FT", title=title, flow="ddd $ B2 $", wild_rules=(parts.BoardRank(1),))
    check_dealers_history(quietly(wp.Play(game, [50, 50, 50], seed=3)))


@pytest.mark.parametrize(
    ("flow", "deck"),
    [
        (("ddddd $", parts.Arrange(), parts.Show(2), "$"), None),
        (("ddu $", parts.Arrange(), "$"), "Xx 2c 3c 4c Xx 5c"),
        (("dd B1", parts.Ban(0), parts.Arrange(), parts.Show(2), "$"), "2c 3c 4c 5c 2d"),
        (("dd B1", parts.Ban(0), parts.Arrange(), parts.Show(1), "$"), "2c 3c 2h 5c 2d"),
    ],
)
def test_an_arrangement_that_is_not_all_shown_comes_back(flow, deck):
    game = wp.Variant(id="rolled", flow=parts.flow(*flow), jokers=2)
    play = quietly(start(game, deck=deck))
    check_dealers_history(play)
    for seat in range(2):
        check_seats_history(play, seat)


def test_an_arrangement_does_not_tell_of_a_card_thrown_unseen():
    game = wp.Variant(id="rolled", flow=parts.flow("dd B1", parts.Ban(0), parts.Arrange(), "$"))
    plays = [start(game, deck=f"{card} 3c 4c 5c 2d") for card in ("2c", "9c")]
    one, other = (quietly(play, asked_to("check")) for play in plays)
    assert (one.view(1), one.history(seat=1)) == (other.view(1), other.history(seat=1))


@pytest.mark.parametrize(
    "game",
    [
        *(wp.variant("stud5", high=ranking, wild="2") for ranking in RANKINGS),
        wp.variant("draw", deck="9 T J Q K A", jokers=1, draws=3),
        wp.variant("razzdugi", deck="short"),
        wp.Variant(id="kuhn", flow="d $", deck="Js Qs Ks", high=wp.Ranking([], cards=1)),
    ],
)
def test_a_ranking_and_a_deck_come_back(game):
    for number in range(3):
        play = play_on(Random(number), wp.Play(game, [60] * game.max_players, seed=number))
        check_dealers_history(play)
        check_seats_history(play, 0)


def test_the_stakes_come_back():
    stakes = wp.Stakes(
        limit="spread",
        small_bet=3,
        big_bet=9,
        ante=[0, 4],
        max_raises=None,
        freezer=9,
        odd_chip="carry",
        rake=wp.Rake(flat=1, share=0.05, min_pot=3),
        royalties={wp.Category.FOUR_OF_A_KIND: 12},
    )
    play = wp.Play(wp.variant("baseball"), [10**30, 40], stakes=stakes, carried=5)
    assert wp.replay(play.history()).stakes == play.stakes


def test_histories_can_be_put_under_headings_to_make_one_file():
    plays = [quietly(start(name)) for name in ("baseball", "holdem", "triple-option")]
    text = "".join(f"[{number}]\n{play.history()}" for number, play in enumerate(plays, 1))
    assert list(tomllib.loads(text)) == ["1", "2", "3"]
    assert [money(play) for play in wp.replay_all(text)] == [money(play) for play in plays]


def test_a_secret_declaration_is_masked_until_all_are_shown():
    play = quietly(start("low-for-high-stud6", [50] * 3), asked_to("declare"))
    act(play, "0 declare low")
    assert actions_of(play.history(seat=1))[-1] == "p1 declare ?"
    assert actions_of(play.history(seat=0))[-1] == "p1 declare low"
    act(play, "1 declare high, 2 declare both")
    assert "p1 declare low" in actions_of(play.history(seat=1))


def test_a_seat_sees_no_discards_and_no_folded_hand():
    deck = "2c 3c 4c 2d 3d 4d 2h 3h 4h 2s 3s 4s 5c 6c 7c Ac Kc"
    play = act(start("draw", [50] * 3, deck), "0 bet 2, 1 call, 2 fold, 0 discard 5c, 1 discard 6c")
    assert actions_of(play.history(seat=0)) == [
        *("d dh p1 2c2d2h2s5c", "d dh p2 ??????????", "d dh p3 ??????????"),
        *("p1 cbr 2", "p2 cc", "p3 f", "p1 sd 5c", "d dh p1 Ac", "p2 sd ??", "d dh p2 ??"),
    ]


def test_a_history_says_nothing_of_cards_not_yet_dealt():
    one, other = (wp.Play(wp.variant("bummer"), [9, 9], deck=range(10), seed=n) for n in (1, 2))
    assert one.history() == other.history()


@pytest.mark.parametrize("name", ["holdem", "baseball", "draw", "u-pick-stud5", "k2-draw"])
@pytest.mark.parametrize("seat", [None, 1])
def test_a_replayed_hand_can_be_kept_and_played_on(name, seat):
    random = Random(name)
    play = wp.replay(play_on(random, start(name, [200] * 4), 3).history(seat=seat))
    assert not play.over
    for kept in (copy.deepcopy(play), wp.Play.from_json(play.to_json()), play):
        play_on(Random(1), kept)
        assert sum(kept.payoffs) == 0
        assert money(wp.replay(kept.history())) == money(kept)
