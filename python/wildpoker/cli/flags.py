"""Arguments and flags that several commands share."""

import collections
import functools
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

import click

from ..checks import TRUTHS, one_of
from ..errors import RulesError, WildPokerError
from ..rankings import HIGHS, LOWS, RankingLike, read_ranking
from ..rules import Rules
from ..showdown.labels import split_name
from ..text import printable, quote
from .parameters import Argument, Option, call, parameters_of
from .terminal import writing_output

if TYPE_CHECKING:
    from ..game import Variant

STANDARD_STREAM = "-"

_RANKING_HELP = f"{', '.join((*HIGHS, *LOWS))}, or a .toml file."
_PURITIES: dict[str, bool | Literal["natural"]] = {**TRUTHS, "natural": "natural"}


def text_flag(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False)


def number_flag(help: str, *, show_default: bool = False) -> Any:
    return Option(metavar="N", help=help, type=read_number, show_default=show_default)


def read_number(given: str | int) -> int:
    try:
        return int(given)
    except ValueError:
        raise click.BadParameter(f"{quote(given)} is not a whole number in plain digits") from None


Game = Annotated[str, Argument(metavar="GAME", help="An id, a title or a .toml file.")]
HouseRules = Annotated[
    list[str] | None,
    text_flag("OPTION=VALUE", "A house rule, such as pot=split. Repeat it for more.", "--set"),
]
Board = Annotated[
    list[str] | None,
    text_flag("CARDS", "The board, in the order turned. Give each of several boards by itself."),
]
Use = Annotated[
    int | None, number_flag("Play exactly N cards of the hand, and the rest from the board.")
]
Dead = Annotated[list[str] | None, text_flag("CARDS", "Cards known to be out of the deck.")]
Folded = Annotated[
    list[str] | None, text_flag("SEATS", "Seats that folded, by name or from 0: 1 or 1,3.")
]
Seed = Annotated[int | None, number_flag("Gives the same result every time.")]
Samples = Annotated[int | None, number_flag("How many deals to sample.")]
Threads = Annotated[int | None, number_flag("How many cores to use; all by default.")]
Plot = Annotated[str | None, text_flag("FILE", "Draw a chart to a .png, .svg or .pdf file.")]
Chips = Annotated[int | None, number_flag("What each player buys at a time; 200 by default.")]
Limit = Annotated[
    str | None, text_flag("NAME", "fixed, spread, pot or no; by default the game's usual one.")
]
SmallBet = Annotated[
    int | None, number_flag("The small bet, from which the other stakes follow; 2 by default.")
]
Ante = Annotated[
    int | None, number_flag("What each player antes, in place of the game's usual forced bets.")
]
ChipValue = Annotated[str | None, text_flag("CASH", "What one chip is worth, such as 0.25.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


def rule_flags(
    wild: Annotated[
        list[str] | None, text_flag("CARDS", 'Wild ranks, cards or names: deuces, "2 J Kd".')
    ] = None,
    ranking: Annotated[str, Option(metavar="NAME", help=_RANKING_HELP)] = "high",
    qualifier: Annotated[int | None, number_flag("The highest top card of a low.")] = None,
    bug: Annotated[bool, Option(help="A joker is an ace, or fills a straight or flush.")] = False,
    purity: Annotated[
        str, text_flag("[natural]", "Fewer wilds win a tie; with natural, only none do.")
    ] = "false",
    double_ace_flush: Annotated[bool, Option(help="A flush may hold several aces.")] = False,
    five_of_a_kind: Annotated[bool, Option(help="Wild cards may make five of a kind.")] = True,
    runs: Annotated[str | None, text_flag("NAME", "leaners or jumpers: a chain is wild.")] = None,
    deck: Annotated[str, text_flag("CARDS", 'short, or the cards in use: "J Q K".')] = "",
) -> Rules:
    order = read_ranking(ranking_in_file(ranking))
    if qualifier is not None and order not in LOWS:
        raise RulesError("--qualifier needs a low ranking, such as --ranking ace-to-five")
    return Rules(
        wild=", ".join(wild or ()),
        ranking=order,
        qualifier=qualifier,
        bug=bug,
        purity=_PURITIES[one_of(purity, "purity", _PURITIES)],
        double_ace_flush=double_ace_flush,
        five_of_a_kind=five_of_a_kind,
        runs=runs,
        deck=deck,
    )


def ranking_in_file(given: str) -> RankingLike:
    """The `Ranking` in a file, if that is what a flag names."""
    if not given.lower().endswith(".toml"):
        return given
    from ..files.rules import load_ranking

    return load_ranking(given)


def from_flags(
    name: str, build: Callable[..., object]
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the flags of `build`, and passes what that returns as the argument `name`."""
    flags = inspect.signature(build).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**given: Any) -> None:
            built = build(**{flag: given.pop(flag) for flag in flags})
            command(**given, **{name: built})

        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for own in inspect.signature(command).parameters.values()
            for parameter in (flags.values() if own.name == name else [own])
        ]
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        return run

    return decorate


class Command(click.Command):
    """A function as a command, with switches that may have a value, and plainer help."""

    allow_extra_args = True  # They are refused below.

    def __init__(self, name: str, function: Callable[..., None]) -> None:
        run, parameters = functools.partial(call, function), parameters_of(function)
        super().__init__(name, callback=run, params=parameters, help=inspect.getdoc(function))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        self._check_for_game_options(args)
        args = list(self._respelled(args))
        self._check_for_repeats(ctx, args)
        with writing_output():
            extra = super().parse_args(ctx, args)
        if extra:
            ctx.fail(f"Got unexpected extra argument(s) ({' '.join(extra)})")
        return extra

    def _check_for_repeats(self, ctx: Any, args: list[str]) -> None:
        """Refuses a second value of a flag that has only one, which would replace the first."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for flag, times in collections.Counter(given).items():
            if times > 1 and not flag.multiple:
                raise RulesError(f"{flag.opts[0]} is given {times} times, but takes one value")

    def _respelled(self, args: list[str]) -> Iterator[str]:
        """`--bug false` as `--no-bug`, a bare `--purity` as `--purity=true`, and so on."""
        opposites = {on: off for it in self.params for on in it.opts for off in it.secondary_opts}
        rest = collections.deque(args)
        while rest:
            word = rest.popleft()
            flag, _, value = word.lower().replace("_", "-").partition("=")
            if flag == "--purity" or flag in opposites:
                if not value and rest and rest[0].lower() in _PURITIES:
                    value = rest.popleft()
                value = one_of(value or "true", flag, TRUTHS if flag in opposites else _PURITIES)
                word = f"{flag}={value}"
                if flag in opposites:
                    word = flag if TRUTHS[value] else opposites[flag]
            yield word

    def _check_for_game_options(self, args: list[str]) -> None:
        """Points to `--set` if a game is given a flag of `eval`, such as `--wild`."""
        own = {flag for parameter in self.params for flag in parameter.opts}
        flags = [word.partition("=")[0] for word in args if word.startswith("--")]
        for flag in flags if "--set" in own else ():
            if flag not in own:
                from ..options import OPTIONS, option_name

                if (option := option_name(flag[2:])) in OPTIONS:
                    raise RulesError(f"{option} is a house rule: give it as --set {option}=VALUE")

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(metavar for metavar, _ in self._arguments()), "[OPTIONS]"]

    def format_arguments(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Arguments"):
            formatter.write_dl(self._arguments())

    def _arguments(self) -> list[tuple[str, str]]:
        arguments = (each for each in self.params if isinstance(each, click.Argument))
        return [(each.metavar or "", each.help or "") for each in arguments]


def read_game(name: str, assignments: list[str] | None) -> "Variant":
    """The game that GAME and `--set` describe."""
    from ..game import find_variant
    from ..options import option_name, read_option

    options = {}
    for given in assignments or ():
        option, equals, value = given.partition("=")
        if not equals:
            raise RulesError(f"--set takes OPTION=VALUE, such as pot=split, not {quote(given)}")
        option = option_name(option)
        if option in options:
            several = '; write several wild cards as --set "wild=3 9"' * (option == "wild")
            raise RulesError(f"--set gives {quote(option)} twice, but it has one value{several}")
        is_file = option == "high" and value.lower().endswith(".toml")
        options[option] = ranking_in_file(value) if is_file else read_option(option, value)
    try:
        return find_variant(name, **options)
    except TypeError as error:
        raise RulesError(f"--set: {error}") from None


def read_board(texts: list[str] | None) -> str:
    """What `--board` says. Each repeat is one more board, or more cards of the only one."""
    return "\n".join(texts or ())


def matching_files(names: list[str]) -> list[str]:
    """The files that patterns such as `*.phh` stand for, which no shell on Windows finds for us.

    Click would expand every argument, and so make file names of `??` and `--joker *`.
    """
    import glob

    files = []
    for name in names:
        path = name if os.path.exists(name) else os.path.expanduser(name)
        matches = [] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))
        files += matches or [path]
    return files


def input_name(file: str) -> str:
    return "standard input" if file == STANDARD_STREAM else printable(file)


def read_input(file: str, limit: int, error: type[WildPokerError]) -> str:
    """The text of a file or of standard input, of at most `limit` bytes."""
    from ..files import decode, read_text

    if file != STANDARD_STREAM:
        return read_text(file, limit, error)
    if len(data := sys.stdin.buffer.read(limit + 1)) > limit:
        raise error(f"{input_name(file)} is larger than the limit of {limit:,} bytes")
    return decode(data, error, input_name(file))


def split_words(texts: list[str] | None) -> list[str]:
    """The words of a flag that may be repeated, or given a list with commas."""
    return " ".join(texts or ()).replace(",", " ").split()


def read_seats(flag: str, texts: list[str] | None, hands: list[str]) -> list[int]:
    """The seats that a flag gives, by their numbers or by the names of their `hands`."""
    names = [(split_name(it, f"seat {n}")[0] or "").casefold() for n, it in enumerate(hands)]
    seats = []
    for text in ",".join(texts or ()).split(","):
        name = text.strip().casefold()
        if name and not is_count(name) and names.count(name) == 1:
            seats.append(names.index(name))
            continue
        for word in text.split():
            if not is_count(word):
                raise RulesError(f"{flag} takes seat numbers from 0, or names, not {quote(word)}")
            seats.append(int(word))
    return seats


def is_count(text: str) -> bool:
    """Whether `int` reads this as a number of ordinary size, not below 0."""
    return text.isdecimal() and len(text) < 20
