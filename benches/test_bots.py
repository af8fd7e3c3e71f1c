"""How much the bots of `wildpoker play` win from simple players, in each family of games."""

import pytest

import wildpoker as wp
from cli.matches import RIVALS, winnings
from wildpoker.catalogue.registry import FAMILIES


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_bot_wins(report, brief, family, rival):
    games = [wp.variant(game.id) for game in FAMILIES[family]]
    deals = 40 if brief else 300
    gain, error = winnings(games, RIVALS[rival], deals)
    detail = f"standard error {error:.2f}, {2 * deals} hands; {family}"
    report(f"a bot against {rival}", gain, "big bets a hand", at_least=0, detail=detail)
    assert brief or gain > 2 * error
