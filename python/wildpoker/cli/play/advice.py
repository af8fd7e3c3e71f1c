"""The hint that the person may ask for before they act."""

from ...bots import Bot, equity
from ...bots.odds import even_share, odds_input_against_ghost
from ...engine.views import View
from ...errors import DealError
from ...odds.equity import equity as equity_of
from ...odds.runner import Runner

_SAMPLES = 20_000


def hint(view: View) -> str:
    """The seat's equity, and a bot's move in its place. Asking again gives the same."""
    assert view.seat is not None
    move = Bot(0).choose(view)
    words = "stand pat" if str(move) == "discard" else str(move)
    try:
        if even_share(view) == 1:
            return f"{_when_alone(view)}\nThe bot would {words}."
        odds = equity(view, samples=_SAMPLES, seed=0)
    except DealError as error:
        return f"Your equity is not known: {error}.\nThe bot would {words}."
    even = even_share(view)
    return (
        f"Your equity is {odds.equity[view.seat]:.0%} of the pot; an even share is {even:.0%}.\n"
        f"{' '.join(['Nobody folds, and the bets so far are not counted.', *odds.assumptions])}\n"
        f"The bot would {words}."
    )


def _when_alone(view: View) -> str:
    if not view.variant.compiled.outline.has_ghost:
        return "Everyone else is out."
    odds = equity_of(odds_input_against_ghost(view), None, _SAMPLES, 0, Runner(1, None, None))
    return f"Everyone else is out, and you beat the ghost {odds.p_scoop[0]:.0%} of the time."
