"""The commands about a game's rules: `games` and `showdown`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from ..errors import RulesError
from .flags import Board, Folded, Game, HouseRules, Json, read_game, read_seats, text_flag
from .readings import note_unknown_as_joker
from .terminal import show, show_json, table

if TYPE_CHECKING:
    from ..game import Variant

_NOT_GIVEN = ("", "-")


def list_games(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="An id, a title or a .toml file.")
    ] = None,
    options: HouseRules = None,
    as_json: Json = False,
) -> None:
    """List the games, or give one game's rules, board and options.

    \b
    Examples:
      wildpoker games
      wildpoker games "King Tut" --set pot=split
    """
    from ..catalogue.registry import variants
    from ..game import variant

    if game is not None:
        found = read_game(game, options)
        if as_json:
            show_json(_fields(found) | {"rules_text": found.rules_text()})
        else:
            show(f"{found.rules_text()}\n\n{_options_text(found)}")
    elif options:
        raise RulesError("--set needs a GAME")
    elif as_json:
        show_json([_fields(variant(name)) for name in variants()])
    else:
        show(catalogue_text())


def _fields(game: "Variant") -> dict[str, object]:
    return {name: getattr(game, name) for name in ("id", "title", "max_players", "options")}


def catalogue_text() -> str:
    """Every game by family, with what is wild in it."""
    from ..catalogue.registry import FAMILIES
    from ..prose.phrases import wild_summary

    def section(family: str) -> str:
        games = FAMILIES[family]
        rows = ([game.id, str(game.max_players), game.pot, wild_summary(game)] for game in games)
        return f"{family}\n{table(['game', 'seats', 'pot', 'wild'], rows, right=['seats'])}"

    return "\n\n".join(map(section, FAMILIES))


def _options_text(game: "Variant") -> str:
    from ..options import OPTIONS

    def typed(value: object) -> str:
        return value if isinstance(value, str) else str(value).lower()

    rows = ([name, typed(value), OPTIONS[name].meaning] for name, value in game.options.items())
    return f"Options, for --set OPTION=VALUE:\n{table(['option', 'value', 'meaning'], rows)}"


def settle_showdown(
    game: Game,
    hands: Annotated[
        list[str],
        Argument(metavar="HAND...", help="Each seat's cards in quotes, down cards in brackets."),
    ],
    board: Board = None,
    options: HouseRules = None,
    folded: Folded = None,
    declared: Annotated[
        list[str] | None,
        text_flag("HALVES", "Each seat's high, low or both, or - if it folded: high,-,both."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        text_flag("CARDS", "A two-card hand in Cow Pie, or - for the usual one. Once a seat."),
    ] = None,
    wild_rank: Annotated[
        str | None, text_flag("RANK", "The rank that the deal made wild, as the table recalls it.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Say who wins a showdown, and why.

    \b
    Examples:
      wildpoker showdown follow-the-queen "(Ks As Kc) 2d Qh 6h 6c" "(4c 4d 5s) Jd 5c Ad 2c"
      wildpoker showdown wild-widow "7c 7d Ks 4h 2c" "Ac Ad Ah 9s 3c" --board Kd --set pot=split
    """
    halves = [word for part in ",".join(declared or ()).split(",") for word in part.split() or [""]]
    result = read_game(game, options).showdown(
        hands,
        board,
        folded=read_seats("--folded", folded, hands),
        declared=_by_seat(halves) if declared else None,
        settings=_by_seat(settings) if settings else None,
        wild_rank=wild_rank,
    )
    note_unknown_as_joker([*hands, board or ""])
    if as_json:
        show_json(result.to_dict())
    else:
        show(str(result))


def _by_seat(texts: list[str]) -> list[str | None]:
    return [None if text.strip() in _NOT_GIVEN else text for text in texts]
