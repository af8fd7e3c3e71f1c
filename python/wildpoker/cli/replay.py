"""`wildpoker replay`: checks hand histories and says how each ended."""

import functools
import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, count
from typing import TYPE_CHECKING, Annotated

from ..cards import cards_text
from ..display.report import Column
from ..errors import HistoryError, with_names
from ..text import printable
from .flags import Json, input_name, matching_files, read_input
from .parameters import Argument, Option
from .terminal import note, progress, show, show_json, table

if TYPE_CHECKING:
    from ..game import Variant
    from ..history.reading import Replayed

MAX_HISTORY_BYTES = 500_000_000
_LONGEST_NAME = 40


def replay_hands(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="A .phh or .phhs; - is standard input.")
    ],
    log: Annotated[bool, Option("--log", help="Also tell each step of each hand.")] = False,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Report each bad hand or file, and go on.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Play hand histories again, checking each step.

    \b
    Example:
      wildpoker replay hands.phhs
    """
    kept: list[dict[str, object]] = []
    good = bad_hands = bad_files = 0
    fault = None
    with progress("Replaying", wanted=as_json or not sys.stdout.isatty()):
        for replayed in chain.from_iterable(map(_hands_in, matching_files(files))):
            if isinstance(replayed, HistoryError):
                kept.append({"file": replayed.file, "name": replayed.hand, "error": str(replayed)})
                if not keep_going:
                    fault = replayed
                    break
                note(str(replayed))
                bad_hands += replayed.hand is not None
                bad_files += replayed.hand is None
                continue
            if as_json:
                kept.append(_fields(replayed, log))
            else:
                show("\n" * bool(good) + "\n".join(_report(replayed, log)))
            good += 1
    if as_json and (good or keep_going):
        show_json(kept)
    if fault is not None:
        raise fault
    if bad_files and not good + bad_hands:
        raise HistoryError("no file could be read")
    if bad_hands or bad_files:
        others = f"; files not read in full: {bad_files:,}" if bad_files else ""
        note(f"bad hands: {bad_hands:,} of {good + bad_hands:,}{others}")


def _hands_in(file: str) -> Iterator["Replayed | HistoryError"]:
    """Each hand of a file, or the fault in its place."""
    from ..history.reading import replay_each

    name = input_name(file)
    try:
        hands = replay_each(read_input(file, MAX_HISTORY_BYTES, HistoryError))
    except HistoryError as error:
        yield HistoryError._around(error, "", file=name)
        return
    for number in count():
        try:
            yield next(hands)
        except HistoryError as error:
            yield HistoryError._around(error, f"{name}: ", file=name)
        except StopIteration:
            if not number:
                yield HistoryError(f"there are no hands in {name}", file=name)
            return


def _fields(replayed: "Replayed", log: bool) -> dict[str, object]:
    from ..engine.events import event_of
    from ..play import play_of

    engine, play = replayed.engine, play_of(replayed.engine)
    plain = ("over", "hands", "folded", "payoffs", "rake", "carried", "scale")
    return {
        "name": replayed.name,
        "variant": play.variant.id,
        "players": replayed.players,
        **{name: getattr(play, name) for name in plain},
        "stacks": engine.config.where_known(play.stacks),
        "unsettled": engine.unsettled and str(engine.unsettled),
        "board": [str(card) for card in play.board],
        "result": play.result and play.result.to_dict(),
        **({"log": [str(event_of(entry)) for entry in engine.state.log]} if log else {}),
    }


@functools.lru_cache(maxsize=64)
def _heading(game: "Variant") -> str:
    from ..prose.titles import house_rules_words

    words = house_rules_words(game)
    return printable(f"{game.id} with {words}" if words else game.title)


def _report(replayed: "Replayed", log: bool) -> Iterator[str]:
    from ..engine.events import event_of, event_words
    from ..history.amounts import in_units
    from ..play import play_of
    from ..showdown.boards import named_boards

    engine, play = replayed.engine, play_of(replayed.engine)
    given = replayed.players or [""] * len(play.stacks)
    names = [printable(name[:_LONGEST_NAME]) or f"Seat {seat}" for seat, name in enumerate(given)]
    stacks = [in_units(stack, play.scale) for stack in engine.config.where_known(play.stacks)]
    unfinished = "" if play.over else ", which stops in mid-hand"
    if unknown := engine.unsettled:
        unfinished = f", which has no result: {with_names(unknown, names.__getitem__)}"
    yield f"=== Hand {replayed.name}: {_heading(play.variant)}{unfinished} ==="
    if log:
        if play.scale != 1:
            yield f"The steps count {play.scale} chips to the unit."
        yield from (event_words(event_of(it), names.__getitem__) for it in engine.state.log)
    if play.result is not None:
        yield "\n".join(play.result._account(replayed.players and names)).strip("\n") + "\n"
    else:
        for name, codes in named_boards(play.variant, engine.state.deal.board):
            yield f"{name}: {cards_text(codes)}"

    columns = [Column("player", names), Column("cards", play.hands)]
    columns.append(Column("stack", map(_stack_text, stacks), ">"))
    if play.payoffs is not None:
        columns.append(Column("payoff", (in_units(it, play.scale) for it in play.payoffs), "+,f"))
    if replayed.finishing_stacks is not None and list(replayed.finishing_stacks) != stacks:
        columns.append(Column("recorded", map(_stack_text, replayed.finishing_stacks), ">"))
    yield table(*columns)


def _stack_text(stack: Decimal) -> str:
    return f"{stack:,f}" if stack.is_finite() else "inf"
