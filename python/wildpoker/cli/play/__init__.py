"""`wildpoker play`: a session against bots."""

import contextlib
import os
from typing import Annotated

from ...checks import whole_number
from ...errors import RulesError
from ...text import printable
from .. import flags
from ..flags import STANDARD_STREAM, number_flag, read_game, text_flag
from ..parameters import Argument


def play_bots(
    game: Annotated[
        str | None,
        Argument(metavar="[GAME]", help="An id, a title or a .toml file; else dealer's choice."),
    ] = None,
    bots: Annotated[
        int | None, number_flag("How many bots sit down with you; 3 by default, if they fit.")
    ] = None,
    options: flags.HouseRules = None,
    name: Annotated[str | None, text_flag("NAME", "Your name at the table.", "--name")] = None,
    chips: flags.Chips = None,
    limit: flags.Limit = None,
    small_bet: flags.SmallBet = None,
    ante: flags.Ante = None,
    hands: Annotated[int | None, number_flag("Stop after so many hands.")] = None,
    seed: flags.Seed = None,
    save: Annotated[
        str | None, text_flag("FILE", "Keep the session here, and go on with one that is here.")
    ] = None,
    history: Annotated[str | None, text_flag("FILE", "Add each hand to this .phhs file.")] = None,
) -> None:
    """Sit down to a game, or to dealer's choice, against bots.

    Type help at any prompt, and hint on your turn. Leave with quit, Ctrl-C or the end of input.

    \b
    Examples:
      wildpoker play follow-the-queen --bots 3
      wildpoker play --bots 5 --limit pot
      wildpoker play --name Ann --ante 2 --save friday.json --history friday.phhs
    """
    from ...catalogue.registry import limit_named
    from ...files.locks import locked
    from .session import TerminalSession
    from .session_files import SessionFiles

    if game is None and options:
        raise RulesError("--set needs a GAME")
    if hands is not None:
        whole_number(hands, "--hands", 1)
    if {"", STANDARD_STREAM} & {save, history}:
        raise RulesError("--save and --history each need a file's name")
    if save and history and os.path.realpath(save) == os.path.realpath(history):
        raise RulesError("--save and --history need two different files")
    given = {
        "name": name,
        "bots": bots,
        "seed": seed,
        "game": None if game is None else read_game(game, options),
        "game_limit": None if game is None else limit_named(game),
        "chips": chips,
        "limit": limit,
        "small_bet": small_bet,
        "ante": ante,
        "history": history and printable(history),
    }
    with contextlib.nullcontext() if save is None else locked(save, seconds=0):
        TerminalSession(SessionFiles(save, history, given)).run(hands)
