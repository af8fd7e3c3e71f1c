"""`wildpoker replay`: checks hand histories and says how each ended."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import HistoryError
from ..files import decode, read_text
from ..text import printable
from .flags import STANDARD_STREAM, Json
from .terminal import progress, show, show_json, table

if TYPE_CHECKING:
    from ..history.reading import Replayed

MAX_HISTORY_BYTES = 500_000_000
_LONGEST_NAME = 40


def replay_hands(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="A .phh or .phhs; - is standard input.")
    ],
    log: Annotated[bool, Option("--log", help="Also tell each step of each hand.")] = False,
    as_json: Json = False,
) -> None:
    """Play hand histories again, checking each step.

    \b
    Example:
      wildpoker replay hands.phhs
    """
    kept = []
    with progress("Replaying", wanted=as_json or not sys.stdout.isatty()):
        records = (record for file in files for record in _records(file))
        for number, record in enumerate(records):
            if as_json:
                kept.append(_fields(record, log))
            else:
                show("\n" * bool(number) + "\n".join(_account(record, log)))
    if as_json:
        show_json(kept)


def _records(file: str) -> Iterator["Replayed"]:
    from ..history.reading import replay_records

    name = "standard input" if file == STANDARD_STREAM else printable(file)
    if file != STANDARD_STREAM:
        text = read_text(file, MAX_HISTORY_BYTES, HistoryError)
    elif len(data := sys.stdin.buffer.read(MAX_HISTORY_BYTES + 1)) <= MAX_HISTORY_BYTES:
        text = decode(data, HistoryError, name)
    else:
        raise HistoryError(f"{name} is larger than the limit of {MAX_HISTORY_BYTES:,} bytes")
    found = False
    try:
        for record in replay_records(text):
            found = True
            yield record
    except HistoryError as error:
        raise HistoryError._around(error, f"{name}: ", file=name) from None
    if not found:
        raise HistoryError(f"there are no hands in {name}")


def _fields(record: "Replayed", log: bool) -> dict[str, object]:
    from ..play import play_of

    play = play_of(record.engine)
    plain = ("over", "hands", "folded", "stacks", "payoffs", "rake", "carried", "scale")
    return {
        "name": record.name,
        "variant": play.variant.id,
        "players": record.players,
        **{name: getattr(play, name) for name in plain},
        "board": [str(card) for card in play.board],
        "result": play.result and play.result.to_dict(),
        **({"log": [event.text() for event in record.engine.state.log]} if log else {}),
    }


def _account(record: "Replayed", log: bool) -> Iterator[str]:
    from ..history.amounts import in_units
    from ..play import play_of

    play = play_of(record.engine)
    given = record.players or [""] * len(play.stacks)
    names = [printable(name[:_LONGEST_NAME]) or f"Seat {seat}" for seat, name in enumerate(given)]
    stacks = [in_units(stack, play.scale) for stack in play.stacks]
    unfinished = "" if play.over else ", which stops in mid-hand"
    yield f"=== Hand {record.name}: {printable(play.variant.title)}{unfinished} ==="
    if log:
        if play.scale != 1:
            yield f"The steps count {play.scale} chips to the unit."
        yield from (event.text(names.__getitem__) for event in record.engine.state.log)
    if play.result is not None:
        yield "\n".join(play.result._account(record.players and names)).strip("\n") + "\n"
    elif play.board:
        yield f"Board: {' '.join(map(str, play.board))}"

    columns = {"player": names, "cards": play.hands, "stack": [f"{n:,f}" for n in stacks]}
    if play.payoffs is not None:
        columns["payoff"] = [f"{in_units(payoff, play.scale):+,f}" for payoff in play.payoffs]
    if record.finishing_stacks is not None and list(record.finishing_stacks) != stacks:
        columns["recorded"] = [f"{stack:,f}" for stack in record.finishing_stacks]
    rows = zip(*columns.values(), strict=True)
    yield table(list(columns), rows, right=["stack", "payoff", "recorded"])
