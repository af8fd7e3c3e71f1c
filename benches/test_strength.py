"""How well `bots.Bot` plays and chooses its cards. These figures are seeded, and are not times."""

import pytest

import wildpoker as wp
from bots.exploiters import EXPLOITERS
from bots.helpers import RIVALS, winnings
from bots.sampling import by_sampling, gain_over
from wildpoker.bots import Bot
from wildpoker.catalogue.registry import FAMILIES

BIG_BETS = "big bets a hand"


@pytest.mark.parametrize("rival", RIVALS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_bot_wins(report, brief, family, rival):
    games = [wp.variant(game.id) for game in FAMILIES[family]]
    deals = max(2, (40 if brief else 300) // len(games))
    gain, stderr = winnings(games, RIVALS[rival], deals)
    title, hands = f"a bot against {rival}, {family}", 2 * deals * len(games)
    report(title, gain, BIG_BETS, at_least=0, stderr=stderr, count=hands)
    assert brief or gain > 2 * stderr


@pytest.mark.parametrize("name", ["holdem", "omaha", "stud7", "deuces-wild", "baseball"])
@pytest.mark.parametrize("strategy", EXPLOITERS)
def test_a_short_strategy_against_a_bot(report, brief, strategy, name):
    (rival, limit, most), hands = EXPLOITERS[strategy], 50 if brief else 10_000
    stakes = wp.Stakes(limit=limit)
    match = wp.match(wp.variant(name), [rival, Bot(1)], hands, seed=1, stakes=stakes)
    title, gain, stderr = f"{strategy} against a bot, {name}", match.mean[0], match.stderr[0]
    report(title, gain, BIG_BETS, at_most=None if brief else most, stderr=stderr, count=hands)
    assert gain < most + 4 * stderr


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    "name",
    ["anaconda", "drawmaha", "u-pick-stud5", "shifting-sands", "bummer-draw", "crazy-pineapple"],
)
def test_a_rule_against_sampling_each_choice(report, brief, name, players):
    hands = 40 if brief else 20_000
    gain, stderr = gain_over(by_sampling, wp.variant(name), players, hands)
    title = f"the rule over sampling in {name}, {players} players"
    report(title, 100 * gain, "points of the pot", stderr=100 * stderr, count=hands)
    assert gain >= -4 * stderr
