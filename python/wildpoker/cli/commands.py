"""The list of commands. Only the one that is asked for is loaded."""

import importlib

import click

from .flags import Command

COMMANDS = {
    "eval": ("hands", "evaluate_hand"),
    "showdown": ("games", "settle_showdown"),
    "odds": ("odds", "find_odds"),
    "freq": ("hands", "count_hands"),
    "discard": ("odds", "rank_discards"),
    "wins": ("odds", "what_wins"),
    "starts": ("odds", "rank_starts"),
    "solve": ("solve", "solve_spot"),
    "video": ("video", "solve_video_poker"),
    "batch": ("batch", "batch"),
    "games": ("games", "list_games"),
    "play": ("play", "play_bots"),
    "serve": ("serve", "serve"),
    "settle": ("settle", "settle"),
    "replay": ("replay", "replay_hands"),
}
"""The module and the function of each."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name]
        module = f"{__package__}.{module}"
        return Command(cmd_name, getattr(importlib.import_module(module), function))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        typed = args[0]
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            from difflib import get_close_matches

            near = ", ".join(map(repr, get_close_matches(typed, COMMANDS)))
            ctx.fail(f"No such command {typed!r}." + (f" Did you mean {near}?" if near else ""))


def _print_version(context: click.Context, flag: click.Parameter, asked: bool) -> None:
    if asked:
        from .. import __version__

        print(f"wildpoker {__version__}")
        context.exit()


@click.group(
    cls=_Commands,
    context_settings={
        "help_option_names": ["--help", "-h"],
        "max_content_width": 100,
        # So that a field of `Rules` can be typed as it is spelled in Python.
        "token_normalize_func": lambda word: word.lower().replace("_", "-"),
    },
)
@click.option("--version", is_flag=True, callback=_print_version, help="Print the version.")
def wildpoker(version: bool) -> None:
    """Poker with wild cards: rank hands, settle showdowns, find the odds and play.

    \b
    Examples:
      wildpoker eval "Ks As Kc 2d 4h 6h 6c" --wild deuces
      wildpoker games follow-the-queen
      wildpoker showdown --help
    """
