"""The commands about a game's rules: `games` and `showdown`."""

from typing import TYPE_CHECKING, Annotated

from ..display.report import Column
from ..errors import RulesError
from ..rankings import Ranking, ranking_table
from ..text import quote
from . import flags
from .flags import read_board, read_game, read_seats, text_flag
from .parameters import Argument
from .terminal import show, show_json, table

if TYPE_CHECKING:
    from ..game import Variant
    from ..spec.game import GameSpec

_NOT_GIVEN = ("", "-")


def list_games(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="An id, a title or a .toml file.")
    ] = None,
    options: flags.HouseRules = None,
    search: Annotated[
        str | None,
        text_flag("WORDS", "List only the games whose names, group or rules have all these words."),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """List or search the games, or give one game's rules, board and options.

    \b
    Examples:
      wildpoker games
      wildpoker games --search "stud spade"
      wildpoker games "King Tut" --set pot=split
    """
    from ..game import variant

    if game is not None and search is not None:
        raise RulesError("--search lists games, so it takes no GAME: put several words in quotes")
    if game is not None:
        found = read_game(game, options)
        if as_json:
            show_json(_fields(found) | {"rules_text": found.rules_text()})
        else:
            show(f"{found.rules_text()}\n\n{_options_text(found)}")
    elif options:
        raise RulesError("--set needs a GAME")
    elif as_json:
        show_json([_fields(variant(it.id)) for games in _found(search).values() for it in games])
    else:
        show(catalogue_text(search))


def _fields(game: "Variant") -> dict[str, object]:
    options = game.options
    if isinstance(high := options.get("high"), Ranking):
        options["high"] = ranking_table(high)
    return {"id": game.id, "title": game.title, "max_players": game.max_players, "options": options}


def _found(search: str | None) -> "dict[str, tuple[GameSpec, ...]]":
    from ..catalogue.registry import FAMILIES
    from ..prose.search import search_games

    return FAMILIES if search is None else search_games(search)


def catalogue_text(search: str | None = None) -> str:
    """Every game by family, or those that a `search` finds, with what is wild in each."""
    from ..prose.phrases import pot_summary, wild_summary

    def section(family: str, games: "tuple[GameSpec, ...]") -> str:
        columns = (
            Column("game", (it.id for it in games)),
            Column("seats", (it.max_players for it in games), "d"),
            Column("pot", map(pot_summary, games)),
            Column("wild", map(wild_summary, games)),
        )
        return f"{family}\n{table(*columns)}"

    sections = [section(family, games) for family, games in _found(search).items()]
    return "\n\n".join(sections) or f"No game has all the words of {quote(search)}."


def _options_text(game: "Variant") -> str:
    from ..options import OPTIONS
    from ..prose.titles import option_as_typed

    values = Column("value", map(option_as_typed, game.options.values()))
    meanings = Column("meaning", (OPTIONS[name].meaning for name in game.options))
    listed = table(Column("option", game.options), values, meanings)
    return f"Options, for --set OPTION=VALUE:\n{listed}"


def settle_showdown(
    game: flags.Game,
    hands: Annotated[
        list[str],
        Argument(metavar="HAND...", help="Each seat's cards in quotes, down cards in brackets."),
    ],
    board: flags.Board = None,
    options: flags.HouseRules = None,
    folded: flags.Folded = None,
    declared: Annotated[
        list[str] | None,
        text_flag("HALVES", "Each seat's high, low, both, in or out, or - if it folded: low,-."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        text_flag("CARDS", "A two-card hand in Cow Pie, or - for the usual one. Once a seat."),
    ] = None,
    wild_rank: Annotated[
        str | None, text_flag("RANK", "The rank that the deal made wild, as the table recalls it.")
    ] = None,
    as_json: flags.Json = False,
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
        read_board(board),
        folded=read_seats("--folded", folded, hands),
        declared=_by_seat(halves) if declared else None,
        settings=_by_seat(settings) if settings else None,
        wild_rank=wild_rank,
    )
    if as_json:
        show_json(result.to_dict())
    else:
        show(str(result))


def _by_seat(texts: list[str]) -> list[str | None]:
    return [None if text.strip() in _NOT_GIVEN else text for text in texts]
