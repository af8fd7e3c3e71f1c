"""How much `bots.Bot` wins from simple players, and what short strategies win from it."""

import pytest

import wildpoker as wp
from bots.exploiters import EXPLOITERS
from bots.helpers import RIVALS, winnings
from wildpoker.bots import Bot
from wildpoker.catalogue.registry import FAMILIES


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_bot_wins(report, brief, family, rival):
    games = [wp.variant(game.id) for game in FAMILIES[family]]
    deals = max(2, (40 if brief else 300) // len(games))
    gain, error = winnings(games, RIVALS[rival], deals)
    detail = f"standard error {error:.2f}, {2 * deals * len(games)} hands; {family}"
    report(f"a bot against {rival}", gain, "big bets a hand", at_least=0, detail=detail)
    assert brief or gain > 2 * error


@pytest.mark.parametrize("name", ["holdem", "omaha", "stud7", "deuces-wild", "baseball"])
@pytest.mark.parametrize("title", EXPLOITERS)
def test_a_short_strategy_against_a_bot(report, brief, title, name):
    (rival, limit, most), hands = EXPLOITERS[title], 100 if brief else 10_000
    match = wp.match(
        wp.variant(name), [rival, Bot(1)], hands, seed=1, stakes=wp.Stakes(limit=limit)
    )
    detail = f"standard error {match.stderr[0]:.2f}, {hands:,} hands"
    at_most = None if brief else most
    report(
        f"{title} against a bot, {name}",
        match.mean[0],
        "big bets a hand",
        at_most=at_most,
        detail=detail,
    )
    assert match.mean[0] < most + 4 * match.stderr[0]
