import wildpoker as wp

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


def solve_case(spot, game="holdem", **more):
    """Solves one of cases/spots.json."""
    names = "ranges", "board", "pot", "stack", "bets", "raises"
    given = {name: spot[name] for name in names if name in spot}
    return wp.variant(game).solve(**given, stakes=wp.Stakes(**spot["stakes"]), **more)
