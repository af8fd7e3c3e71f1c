"""The result of a hand played with real cards, as the caller gives it."""

from collections.abc import Iterable
from itertools import islice

from ..checks import is_in_order, whole_number, wrong_type
from ..engine.chips.stakes import MAX_CHIPS
from ..errors import IllegalActionError
from ..spec.fields import MAX_PLAYERS
from ..text import listing, quote
from .session import Session


def read_names(session: Session, names: Iterable[str], what: str) -> list[str]:
    """The players named, who must be at the table. One name may stand alone."""
    if not isinstance(names, Iterable):
        raise wrong_type(what, "a sequence of names", names)
    return [session.seated(name) for name in ([names] if isinstance(names, str) else names)]


def read_payoffs(
    session: Session, seats: tuple[str, ...], payoffs: object, left_over: int
) -> dict[str, int]:
    """Each seat's gain or loss. With what is `left_over`, they must total the pot carried in."""
    read = dict.fromkeys(seats, 0)
    for name, value in _by_name(session, seats, payoffs):
        payoff = whole_number(value, f"the payoff of {quote(name)}", -MAX_CHIPS, MAX_CHIPS)
        holds = session.members[name].holds
        if -payoff > holds:
            raise IllegalActionError(f"{quote(name)} cannot lose {-payoff:,}, holding {holds:,}")
        if payoff and name not in seats:
            raise IllegalActionError(f"{quote(name)} is not dealt in: {_order(seats)} are")
        if name in seats:
            read[name] = payoff
    total, carried_in = sum(read.values()) + left_over, session.carried
    if total != carried_in:
        wanted = f"the {carried_in:,} carried from the last hand" if carried_in else "0"
        raise IllegalActionError(f"payoffs, rake and carried must sum to {wanted}, not {total:,}")
    return read


def _by_name(session: Session, seats: tuple[str, ...], payoffs: object) -> list[tuple[str, object]]:
    if hasattr(payoffs, "items"):
        pairs = [(session.seated(name), payoff) for name, payoff in payoffs.items()]
        if len(dict(pairs)) < len(pairs):
            raise IllegalActionError("payoffs names one player twice")
        return pairs
    if not is_in_order(payoffs):
        raise wrong_type("payoffs", "a mapping of names to chips, or a sequence by seat", payoffs)
    amounts = list(islice(payoffs, MAX_PLAYERS + 1))
    if len(amounts) != len(seats):
        raise IllegalActionError(f"payoffs needs {len(seats)} amounts, for {_order(seats)}")
    return list(zip(seats, amounts, strict=True))


def _order(seats: tuple[str, ...]) -> str:
    return listing(map(quote, seats))
