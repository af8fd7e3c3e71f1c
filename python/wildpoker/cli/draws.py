"""The flags that say how seats draw."""

from typing import TYPE_CHECKING, Annotated

from ..cards import Card, count_cards, parse_cards
from ..checks import one_of
from ..errors import CardError, DealError, RulesError
from ..text import counted, quote
from .flags import number_flag, split_words, text_flag

if TYPE_CHECKING:
    from ..odds.choices.draw_policies import DrawLike

Draw = Annotated[str | None, text_flag("WAY", "best, the default: every seat draws well; or pat.")]
DrawOfEachSeat = Annotated[
    list[str] | None,
    text_flag("WAY", "best, pat or the cards to keep: once for all, or once for each seat."),
]
Until = Annotated[
    list[str] | None,
    text_flag("HAND", "Draw to the cards kept until as good as this: once for each who keeps."),
]
DrawsLeft = Annotated[int | None, number_flag("How many draws are to come; all by default.")]

_WAYS = ("best", "pat")
_NO_CARDS = ("", "nothing", "none")


def read_ways(ways: list[str] | None, untils: list[str] | None, players: int) -> "DrawLike":
    """What `--draw` and `--until` say. An empty `--until` is for a seat that draws only once."""
    from ..odds.choices.draw_policies import Keep

    ways, untils = ways or [], untils or []
    if len(ways) not in (0, 1, players):
        times = counted(len(ways), "time")
        raise DealError(f"give --draw once, or once for each of {players} seats, not {times}")
    whose = [f" of seat {seat}" if len(ways) > 1 else "" for seat in range(len(ways))]
    given = [_way_or_cards(way, f"--draw{seat}") for way, seat in zip(ways, whose, strict=True)]
    keepers = [seat for seat, way in enumerate(given) if not isinstance(way, str)]
    if keepers and len(ways) == 1 and given[0]:
        raise DealError(
            f"only one seat can keep those cards: give --draw for each of the {players}"
        )
    if untils and not keepers:
        raise RulesError("--until needs a --draw that has cards to keep")
    if len(untils) not in (0, len(keepers)):
        raise RulesError(
            f"give one --until for each --draw that has cards to keep: {len(keepers)}, not "
            f'{len(untils)}; --until "" is for a seat that draws only once'
        )
    until = {
        seat: _cards(text, f"--until{whose[seat]}") or None
        for seat, text in zip(keepers, untils, strict=False)
    }
    read = [it if isinstance(it, str) else Keep(it, until.get(at)) for at, it in enumerate(given)]
    return read[0] if len(read) == 1 else read or None


def read_way(way: str | None) -> str | None:
    """What `--draw` says in the commands that take only best or pat."""
    return None if way is None else one_of(way, "--draw", _WAYS)


def _way_or_cards(way: str, flag: str) -> str | tuple[Card, ...]:
    words = split_words([way.lower()])
    if " ".join(words) in _NO_CARDS:
        return ()
    if len(words) == 1 and words[0] in _WAYS:
        return words[0]
    # A mistake in several words is taken to be one in cards.
    if count_cards(way) or (len(words) > 1 and set(words).isdisjoint(_WAYS)):
        return _cards(way, flag)
    raise RulesError(f"{flag} takes one of best, pat or the cards to keep, not {quote(way)}")


def _cards(text: str, flag: str) -> tuple[Card, ...]:
    try:
        return parse_cards(text)
    except CardError as fault:
        raise fault._around(fault, f"{flag}: ") from None
