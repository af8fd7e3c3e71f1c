"""The quick way to read a deal, against the full one."""

import random

import pytest

import wildpoker as wp
from wildpoker.showdown import deal_input

GAMES = [
    wp.variant("holdem"),
    wp.variant("baseball", jokers=2),
    wp.variant("follow-the-queen"),
    wp.variant("criss-cross"),
]
NOISE = [*"()[]:：'\"‘“,;/ \n", "??", "Xx", "As", "10♥", "Ann: ", "Card(", "ace of clubs", "\ud800"]


def typed(chance, cards):
    """The cards in one of the usual styles, and sometimes with a slip."""
    words = [str(wp.Card(code)) for code in cards if code != 255]
    if len(words) > 5 and chance.random() < 0.8:
        first, up, last = " ".join(words[:2]), " ".join(words[2:6]), " ".join(words[6:])
        words = chance.choice([[f"({first} {last})", up], [f"({first})", up, f"({last})"]])
    text = chance.choice([" ", "", ", "]).join(words)
    while chance.random() < 0.25:
        at = chance.choice([0, len(text), chance.randint(0, len(text))])
        text = text[:at] + chance.choice(NOISE) + text[at:]
    return text


def outcome(game, hands, board, dead, is_complete):
    try:
        deal, dead, labels = deal_input.read_deal(game, hands, board, (), dead, None, is_complete)
    except wp.WildPokerError as error:
        return type(error), str(error)
    return deal.__getstate__(), dead, list(labels)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_quick_way_reads_what_the_full_one_does(game, monkeypatch):
    chance, cases = random.Random(1), []
    for hands, board in zip(*game.deal(1500, 2, seed=1), strict=True):
        dead = chance.choice([None, None, "", "2c", ["2c"]])
        texts = [typed(chance, hand) for hand in hands]
        cases.append((texts, typed(chance, board), dead, chance.random() < 0.5))
    with monkeypatch.context() as patch:
        patch.setattr(deal_input, "read_usual_deal", lambda *_: None)
        expected = [outcome(game, *case) for case in cases]
    read_in_full, calls = deal_input._read_in_full, []
    monkeypatch.setattr(
        deal_input, "_read_in_full", lambda *given: calls.append(1) or read_in_full(*given)
    )
    assert [outcome(game, *case) for case in cases] == expected
    assert 300 < len(calls) < 1200


@pytest.mark.parametrize("name", wp.variants())
def test_every_game_is_entered_alike_in_both_ways(name, monkeypatch):
    game, chance, cases = wp.variant(name), random.Random(2), []
    for seed in range(4):
        play = wp.Play(game, [50] * min(2 + seed, game.max_players), seed=seed)
        while not play.over:
            play.apply(chance.choice([it for it in play.legal_actions() if it.kind != "fold"]))
            board = [str(card) for card in play.board]
            cases.append((play.hands, board, None, play.over))
            cases.append((play.hands, board[: chance.randint(0, 3)], None, False))
    cases = cases[::-5] + cases[-2:]
    found = [outcome(game, *case) for case in cases]
    monkeypatch.setattr(deal_input, "read_usual_deal", lambda *_: None)
    assert found == [outcome(game, *case) for case in cases]


@pytest.mark.parametrize("name", wp.variants())
def test_lists_of_cards_are_entered_alike_in_both_ways(name, monkeypatch):
    game, chance, cases = wp.variant(name), random.Random(3), []
    slips = ["??", "(2c)", "[2c", "2c 3c", "Xx", "As", "", 255, None]

    def listed(codes):
        cards = [wp.Card(code) for code in codes if code != 255]
        if chance.random() < 0.15:
            at = chance.randint(0, len(cards))
            return [*map(str, cards[:at]), chance.choice(slips), *map(str, cards[at + 1 :])]
        return chance.choice([codes, codes.tolist(), tuple(cards), [*map(str, cards)]])

    def read(case):
        try:
            return outcome(game, *case)
        except TypeError as error:
            return str(error)

    for hands, board in zip(*game.deal(40, 2, seed=1), strict=True):
        cases.append(([*map(listed, hands)], listed(board), None, chance.random() < 0.5))
    found = [*map(read, cases)]
    monkeypatch.setattr(deal_input, "read_usual_deal", lambda *_: None)
    assert found == [*map(read, cases)]


def test_a_board_that_can_be_read_once_is_not_lost():
    result = GAMES[0].showdown(["Ann: As Ks", "Qd Qc"], iter(["2s", "7s", "Qh", "3s", "9c"]))
    assert result.shares == (1, 0)
    with pytest.raises(wp.DuplicateCardError, match="seat 0"):
        GAMES[0].showdown(["As Ks", "Qd Qc"], iter(["As", "7s", "Qh", "3s", "9c"]))
