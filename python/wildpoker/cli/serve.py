"""`wildpoker serve`: a table that friends join from their phones."""

import contextlib
import importlib.util
import io
import re
from typing import TYPE_CHECKING, Annotated

import click

from ..checks import whole_number
from ..errors import RulesError, WildPokerError
from ..text import counted_in_digits, listing, quote
from . import flags
from .flags import number_flag, read_game, text_flag
from .parameters import Argument
from .terminal import note, show

if TYPE_CHECKING:
    from ..web.evening import Evening

_FILE = "wildpoker-evening.db"
_URL = re.compile(r"https?://[\w.:-]{1,260}(/[\w.~/-]{0,200})?", re.ASCII)
_LIBRARIES = ("segno", "starlette", "uvicorn", "websockets")


def serve(
    games: Annotated[
        list[str] | None,
        Argument(
            metavar="[GAME]...",
            help="Ids, titles or .toml files to offer the dealer first. A single one is the game.",
        ),
    ] = None,
    options: flags.HouseRules = None,
    host: Annotated[
        str | None, text_flag("ADDRESS", "Listen only here; by default on every network.")
    ] = None,
    port: Annotated[int | None, number_flag("The port to listen on; 0 picks a free one.")] = None,
    url: Annotated[
        str | None, text_flag("URL", "The start of the links, as behind an HTTPS proxy.")
    ] = None,
    save: Annotated[
        str, text_flag("FILE", f"Keep the evening here, and resume it; {_FILE} by default.")
    ] = _FILE,
    bots: Annotated[int | None, number_flag("How many bots sit down; none by default.")] = None,
    chips: flags.Chips = None,
    limit: flags.Limit = None,
    small_bet: flags.SmallBet = None,
    ante: flags.Ante = None,
    chip_value: flags.ChipValue = None,
) -> None:
    """Open a table that friends join from their phones.

    Stop it with Ctrl-C. The same command then resumes the evening, with the same links and seats.

    \b
    Examples:
      wildpoker serve
      wildpoker serve follow-the-queen --bots 2
      wildpoker serve baseball king-tut ours.toml --ante 1 --chip-value 0.05 --save friday.db
    """
    if missing := [name for name in _LIBRARIES if importlib.util.find_spec(name) is None]:
        cause = f"serve needs {listing(missing)}, which the extra wildpoker[serve] adds"
        raise WildPokerError(f"{cause}: pip install {' '.join(missing)}")
    from ..web import limits, server
    from ..web.evening_file import EveningFile
    from ..web.opening import Flags, new_evening
    from ..web.room import Room

    if options and len(games or ()) != 1:
        raise RulesError("--set needs one GAME: put the house rules of several in .toml files")
    if save in ("", flags.STANDARD_STREAM):
        raise RulesError("--save needs a file's name")
    if url is not None and not _URL.fullmatch(url):
        raise RulesError(f"--url is such as https://poker.example.org, not {quote(url)}")
    whole_number(len(games or ()), "the number of games", 0, limits.GAMES)
    whole_number(port or 0, "--port", 0, 65535)
    stakes = {"chips": chips, "limit": limit, "small_bet": small_bet, "ante": ante}
    given = Flags([read_game(name, options) for name in games or ()], bots, stakes, chip_value)
    # Tried on a new evening first, so that a mistake leaves no file behind.
    evening = given.applied_to(new_evening())
    with contextlib.closing(EveningFile(save)) as file:
        if saved := file.load():
            evening = given.applied_to(saved)
        with server.listen(evening.links, host, port, note) as listener:
            file.save(evening)
            address = url.rstrip("/") if url else server.address_of(listener, note)
            running = server.make_server(Room(evening, file, note), address)
            with contextlib.suppress(KeyboardInterrupt):
                _show_links(evening, address)
                if saved:
                    show(f"The evening goes on from {file.name}, after {_hands(evening)}.")
                    show("To start a new evening, give --save a new file.")
                show(f"It is saved in {file.name} after every action. Ctrl-C stops the server.")
                running.run([listener])
        show(f"\nLedger after {_hands(evening)}\n{evening.host.table.ledger()}")
        file.save(evening)
        with_hand = ", with the hand in progress" if evening.host.hand else ""
        show(f"The evening is saved in {file.name}{with_hand}.")


def _hands(evening: "Evening") -> str:
    return counted_in_digits(evening.host.table.hands_played, "hand")


def _show_links(evening: "Evening", address: str) -> None:
    import segno

    players, code = f"{address}/{evening.links.players}/", io.StringIO()
    segno.make_qr(players).terminal(code, compact=True, border=2)
    # Not `show`, which would wrap them. The colours make the code the same on any background.
    lines = [click.style(it, fg="bright_white", bg="black") for it in code.getvalue().splitlines()]
    links = f"Host: {address}/{evening.links.host}/", f"Players: {players}"
    click.echo("\n".join([*links, *lines, f"Spectators: {players}watch"]))
