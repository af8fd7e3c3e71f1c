"""The command about video poker."""

from typing import TYPE_CHECKING, Annotated

from ..arrays import thread_count
from ..cards import count_cards
from ..checks import whole_number
from ..display.report import Column
from ..errors import RulesError
from ..text import quote
from .flags import Json, Plot, Threads, number_flag, text_flag
from .parameters import Argument
from .plots import check_plot, show_result
from .terminal import progress, show, show_json, table

if TYPE_CHECKING:
    from ..video import PayTable

_HOLDS_SHOWN = 10


def solve_video_poker(
    name: Annotated[
        str | None, Argument(metavar="[TABLE]", help="An id, a name or a .toml file.")
    ] = None,
    cards: Annotated[
        list[str] | None, Argument(metavar="[CARDS...]", help="The five cards dealt.")
    ] = None,
    pays: Annotated[
        list[str] | None,
        text_flag("LINE=PAY", "Another pay for a line. Repeat it for more.", "--pay"),
    ] = None,
    coins: Annotated[
        int | None, number_flag("How many coins each --pay is for; without one, a file's pays.")
    ] = None,
    top: Annotated[int | None, number_flag("How many holds to list; 10 by default.")] = None,
    threads: Threads = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """List the video-poker pay tables, analyse one, or rank the holds of a hand.

    --json has all 32 holds, or the --top.

    \b
    Examples:
      wildpoker video
      wildpoker video jacks-or-better --pay "natural royal=976" --plot return.png
      wildpoker video "9/6 Jacks or Better" --pay "natural royal=4700" --coins 5
      wildpoker video deuces-wild "2c 2d 2h 9s 9c"
    """
    thread_count(threads)
    if name is not None and count_cards(name):
        raise RulesError("give a TABLE before the cards; 'wildpoker video' lists them")
    if name is None and (pays or coins is not None):
        raise RulesError(f"{'--pay' if pays else '--coins'} needs a TABLE")
    if plot is not None and (name is None or cards):
        raise RulesError("--plot draws where a return comes from, so it needs a TABLE and no cards")
    if top is not None and not cards:
        raise RulesError("--top is for the holds of a hand, so it needs a TABLE and five cards")
    check_plot(plot)
    if name is None:
        _list_tables(threads, as_json)
    elif cards:
        _show_holds(_read_table(name, pays or [], coins), " ".join(cards), top, as_json)
    else:
        show_result(_read_table(name, pays or [], coins).analyze(threads=threads), plot, as_json)


def _read_table(name: str, assignments: list[str], coins: int | None) -> "PayTable":
    from ..video import PayTable, pay_table, toml_files
    from ..video.coins import read_coins
    from ..video.names import built_in_id

    if coins is not None and not assignments:
        if built_in_id(name):
            raise RulesError("--coins is for pays that you give, with --pay or in a file")
        return toml_files.load(name, PayTable, read_coins(coins))
    pays = {}
    for given in assignments:
        line, equals, pay = given.rpartition("=")
        if not equals:
            raise RulesError(f'--pay takes LINE=PAY, such as "flush=6", not {quote(given)}')
        if line in pays:
            raise RulesError(f"--pay is given twice for {quote(line)}")
        pays[line] = pay
    return pay_table(name).with_pays(pays, coins=coins)


def _show_holds(found: "PayTable", hand: str, top: int | None, as_json: bool) -> None:
    most = None if top is None else whole_number(top, "--top", 1)
    holds = found.holds(hand)
    if as_json:
        show_json([hold.to_dict() for hold in holds[:most]])
    else:
        show(holds._report().text(most or _HOLDS_SHOWN))


def _list_tables(threads: int | None, as_json: bool) -> None:
    from ..video import pay_table, pay_tables

    tables = {name: pay_table(name) for name in pay_tables()}
    with progress("Analysing"):
        results = {name: it.analyze(threads=threads) for name, it in tables.items()}
    if as_json:
        show_json([{"id": name, **result.to_dict()} for name, result in results.items()])
        return
    columns = (
        Column("table", tables),
        Column("title", (it.title for it in tables.values())),
        Column("wild", (it._wild_words for it in tables.values())),
        Column("best return", (float(it.expected_return) for it in results.values()), ".4%"),
    )
    show(table(*columns))
