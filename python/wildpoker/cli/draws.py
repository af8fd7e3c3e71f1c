"""The flags that say how seats draw."""

from typing import TYPE_CHECKING, Annotated

from ..cards import count_cards
from ..checks import one_of
from ..errors import CardError, DealError, RulesError
from ..text import counted
from .flags import number_flag, text_flag

if TYPE_CHECKING:
    from ..odds.draws import DrawLike

Draw = Annotated[str | None, text_flag("WAY", "best: every seat draws as well as it can; or pat.")]
DrawOfEachSeat = Annotated[
    list[str] | None,
    text_flag("WAY", "best, pat or the cards to keep: once for all, or once for each seat."),
]
Until = Annotated[
    list[str] | None,
    text_flag("HAND", "Draw to the cards kept until as good as this: once for each who keeps."),
]
DrawsLeft = Annotated[int | None, number_flag("How many draws are to come; all by default.")]

_NO_CARDS = ("", "nothing", "none")


def read_ways(ways: list[str] | None, untils: list[str] | None, players: int) -> "DrawLike":
    """What `--draw` and `--until` say. An empty `--until` is for a seat that draws only once."""
    from ..odds.draws import Keep

    ways, untils = ways or [], untils or []
    if len(ways) not in (0, 1, players):
        times = counted(len(ways), "time")
        raise DealError(f"give --draw once, or once for each of {players} seats, not {times}")
    keepers = [seat for seat, way in enumerate(ways) if _is_cards(way)]
    if len(untils) not in (0, len(keepers)):
        raise RulesError(
            f"give one --until for each --draw that has cards to keep: {len(keepers)}, not "
            f'{len(untils)}; --until "" is for a seat that draws only once'
        )
    until, read = dict(zip(keepers, untils, strict=False)), list["str | Keep"](ways)
    for seat in keepers:
        kept = "" if ways[seat].strip().lower() in _NO_CARDS else ways[seat]
        try:
            read[seat] = Keep(kept, until.get(seat) or None)
        except CardError as fault:
            whose = f" of seat {seat}" if len(ways) > 1 else ""
            raise fault._around(fault, f"--draw or --until{whose}: ") from None
    return read[0] if len(read) == 1 else read or None


def read_way(way: str | None) -> str | None:
    """What `--draw` says where no seat's cards are its own to choose."""
    return None if way is None else one_of(way, "--draw", ("best", "pat"))


def _is_cards(way: str) -> bool:
    """A mistake in several words is taken to be one in cards."""
    return way.strip().lower() in _NO_CARDS or count_cards(way) > 0 or len(way.split()) > 1


def in_flags(text: str) -> str:
    """A heading or a message that names the flags, where Python's names the arguments."""
    return text.replace('draw="best"', "--draw best").replace("draws_left", "--draws-left")
