"""The list of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

from .batch import batch
from .flags import Command
from .games import list_games, settle_showdown
from .hands import count_hands, evaluate_hand
from .odds import find_odds, rank_discards, rank_starts, what_wins
from .play import play_bots
from .replay import replay_hands
from .video import solve_video_poker

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={
        "help_option_names": ["--help", "-h"],
        "max_content_width": 100,
        # So that a field of `Rules` can be typed as it is spelled in Python.
        "token_normalize_func": lambda word: word.lower().replace("_", "-"),
    },
)


def _print_version(asked: bool) -> None:
    if asked:
        from .. import __version__

        print(f"wildpoker {__version__}")
        raise typer.Exit


@app.callback()
def wildpoker(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Poker with wild cards: rank hands, settle showdowns, find the odds and play.

    \b
    Examples:
      wildpoker eval "Ks As Kc 2d 4h 6h 6c" --wild deuces
      wildpoker games follow-the-queen
      wildpoker showdown --help
    """


COMMANDS: dict[str, Callable[..., None]] = {
    "eval": evaluate_hand,
    "showdown": settle_showdown,
    "odds": find_odds,
    "freq": count_hands,
    "discard": rank_discards,
    "wins": what_wins,
    "starts": rank_starts,
    "video": solve_video_poker,
    "batch": batch,
    "games": list_games,
    "play": play_bots,
    "replay": replay_hands,
}
for name, function in COMMANDS.items():
    app.command(name, cls=Command)(function)
