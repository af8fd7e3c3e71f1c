"""How much `bots.Bot` wins from simple players, in each family of games."""

import pytest

import wildpoker as wp
from bots.helpers import RIVALS, winnings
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
