"""The list of games, their options, and showdowns of real cards."""

import msgspec
import pytest

import wildpoker as wp
from play.helpers import quietly
from wildpoker.options import read_option
from wildpoker.web import games
from wildpoker.web.cards import board_places
from wildpoker.web.real_cards import EnteredDeal, EnteredHand, entry_form, who_wins

OURS = wp.Variant(id="ours", title="Granny's <b>Ruin</b>", flow="ddddd $", wild="7")


def keys(search="", players=2):
    return [
        it["key"] for family in games.game_list([OURS], search, players) for it in family["games"]
    ]


def test_the_list_has_the_hosts_games_first_and_only_those_that_fit():
    assert keys() == ["#0", *wp.variants()]
    assert keys(players=9) == [
        "#0",
        *(it for it in wp.variants() if wp.variant(it).max_players > 8),
    ]
    assert (keys("hold em")[0], keys("seven card stud")[0]) == ("holdem", "stud7")
    assert keys("granny") == ["#0"]
    assert keys("TUT tomb") == ["king-tuts-tomb"]
    assert games.find_game([OURS], "#0", {"jokers": "2"}) == OURS.with_options(jokers=2)


@pytest.mark.parametrize("name", wp.variants())
def test_each_listed_value_of_an_option_is_taken_and_shown_as_listed(name):
    game = wp.variant(name)
    for option in games.option_list(game):
        assert games.find_game([], name, {option["name"]: option["value"]}) == game
        for value in option["values"]:
            try:
                changed = game.with_options(**{option["name"]: read_option(option["name"], value)})
            except wp.RulesError as error:
                # It does not fit this game's other rules.
                assert not str(error).startswith("unknown"), error
                continue
            shown = {it["name"]: it["value"] for it in games.option_list(changed)}
            assert shown[option["name"]] in option["values"]


def test_an_option_goes_when_another_ends_it():
    chosen = {"qualifier": "8", "pot": "high", "jokers": "1"}
    assert games.still_applying(wp.variant("omaha-8"), chosen, "pot") == {
        "pot": "high",
        "jokers": "1",
    }


def test_a_board_has_its_shape():
    places = [(it["row"], it["column"]) for it in board_places(wp.variant("king-tut"))]
    assert places == [(2, 0), (2, 2), (2, 4), (1, 1), (1, 3), (0, 2)]
    named = [(it["column"], it["name"]) for it in board_places(wp.variant("good-bad-ugly"))]
    assert named == [(0, "Good"), (2, "Bad"), (4, "Ugly")]


@pytest.mark.parametrize("name", wp.variants())
def test_the_cards_of_a_hand_fit_the_form_and_settle_as_they_did(name):
    game, form, shown = wp.variant(name), entry_form(wp.variant(name)), 0
    for seed in range(12):
        play = quietly(wp.Play(game, [99] * min(game.max_players, 2 + seed), seed=seed))
        if play.result is None or play.folded:
            continue
        view, hands, shown = play.view(None), [], shown + 1
        for seat, (down, up) in enumerate(zip(view.down, view.up, strict=True)):
            down, up = [*map(str, down)], [*map(str, up)]
            if not form["has_up_cards"]:
                down, up = down + up, []
            assert form["may_vary"] or (len(down) <= form["down"] and len(up) <= form["up"])
            setting = view.settings[seat] and view.settings[seat].split()
            hands.append(EnteredHand(f"P{seat}", down, up, False, view.declared[seat], setting))
        assert len(view.board) <= len(form["board"])
        result = who_wins(game, EnteredDeal(hands, [*map(str, view.board)]))
        explained = play.result.explain([hand.name for hand in hands])
        assert result["outcome"][-1] == explained.splitlines()[-1]
    assert shown or game.openers


@pytest.mark.parametrize(
    ("hands", "board", "cause"),
    [
        ("As Ks|Qd", "2c 3c 4c 5d 9h", "^Bob"),
        ("As Ks|Qd Qh", "2c - 4c 5d 9h", "place 1 of the board has no card"),
        ("As Ks|As Qh", "2c 3c 4c 5d 9h", "Ann.*Bob"),
    ],
)
def test_a_mistake_in_real_cards_is_told_with_the_players_names(hands, board, cause):
    named = zip(("Ann", "Bob"), hands.split("|"), strict=True)
    entered = {
        "hands": [{"name": name, "down": cards.split()} for name, cards in named],
        "board": [None if card == "-" else card for card in board.split()],
    }
    with pytest.raises(wp.DealError, match=cause):
        who_wins(wp.variant("holdem"), msgspec.convert(entered, EnteredDeal))
