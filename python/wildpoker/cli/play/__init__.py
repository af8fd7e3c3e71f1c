"""`wildpoker play`: a sitting against bots."""

from typing import Annotated

from typer import Argument

from ...checks import whole_number
from ...errors import RulesError
from ..flags import HouseRules, Seed, number_flag, read_game, text_flag


def play_bots(
    game: Annotated[
        str | None,
        Argument(metavar="[GAME]", help="An id, a title or a .toml file; else dealer's choice."),
    ] = None,
    bots: Annotated[int, number_flag("How many bots sit down with you.", show_default=True)] = 3,
    options: HouseRules = None,
    chips: Annotated[int, number_flag("What each player buys at a time.", show_default=True)] = 200,
    limit: Annotated[
        str | None, text_flag("NAME", "fixed, spread, pot or no; by default the game's usual one.")
    ] = None,
    small_bet: Annotated[
        int, number_flag("The small bet, from which the other stakes follow.", show_default=True)
    ] = 2,
    hands: Annotated[int | None, number_flag("Stop after so many hands.")] = None,
    seed: Seed = None,
) -> None:
    """Sit down to a game, or to dealer's choice, against bots.

    Type help at any prompt. Leave with quit, Ctrl-C or the end of input.

    \b
    Examples:
      wildpoker play follow-the-queen --bots 3
      wildpoker play --bots 5 --limit pot
    """
    from ...catalogue.registry import limit_named
    from ...engine.chips.stakes import Stakes
    from .sitting import BOT_NAMES, Sitting

    if game is None and options:
        raise RulesError("--set needs a GAME")
    found = None if game is None else read_game(game, options)
    if found is None:
        whole_number(bots, "--bots", 1, len(BOT_NAMES))
    else:
        whole_number(bots, f"--bots for {found.id}", 1, found.max_players - 1)
    if hands is not None:
        whole_number(hands, "--hands", 1)
    if limit is None and game is not None:
        limit = limit_named(game)
    stakes = Stakes(limit=limit, small_bet=whole_number(small_bet, "--small-bet", 1))
    Sitting(found, bots, whole_number(chips, "--chips", 1), stakes, seed).run(hands)
