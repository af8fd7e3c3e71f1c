import json
from pathlib import Path

import wildpoker as wp

_CASES = Path(__file__).parents[1] / "cases" / "spots.json"
CASES = {spot["id"]: spot for spot in json.loads(_CASES.read_text(encoding="utf-8"))}

KUHN = wp.Variant(id="kuhn", flow="d $", deck="Js Qs Ks")
KUHN_STAKES = wp.Stakes(small_bet=1, big_bet=1, ante=1, max_raises=0)
LEDUC = wp.Variant(id="leduc", flow="d $ B1 $", deck="Js Jh Qs Qh Ks Kh")
LEDUC_STAKES = wp.Stakes(small_bet=2, big_bet=4, ante=1, max_raises=1)
RIVER = {
    "ranges": ["QQ+, AKs", "22+, A2s+"],
    "board": "Ks Th 7s 4d 2s",
    "pot": 100,
    "stack": 1000,
    "stakes": wp.Stakes(limit="no"),
}


def solve(game="holdem", **changes):
    return wp.variant(game).solve(**RIVER | changes)


def check_value(solution, spot, target):
    """A strategy's value is within twice its exploitability of the game's."""
    least, most = spot["first_seat_value_between"]
    margin = 2 * solution.exploitability * spot["pot"]
    assert solution.exploitability <= target
    assert least - margin <= solution.value[0] <= most + margin
    assert abs(sum(solution.value) - spot["pot"]) < 1e-9


def solve_case(spot, game="holdem", **more):
    """Solves one of cases/spots.json."""
    names = "ranges", "board", "pot", "stack", "bets", "raises"
    given = {name: spot[name] for name in names if name in spot}
    return wp.variant(game).solve(**given, stakes=wp.Stakes(**spot["stakes"]), **more)
