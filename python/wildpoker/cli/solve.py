"""The command `solve`."""

import dataclasses
import re
from typing import Annotated

from ..errors import DealError, WildPokerError
from ..text import NUMBER, quote
from . import flags
from .flags import number_flag, read_board, read_game, split_words, text_flag
from .parameters import Argument
from .plots import check_plot, save_chart
from .terminal import progress, show, show_json

_DECIMAL_COMMA = re.compile(r"(?<![0-9.])[0-9]+,[0-9]++(?![.%])")
_AMBIGUOUS_SIZE, _AMBIGUOUS_TARGET = 10, 0.05


def solve_spot(
    game: flags.Game,
    ranges: Annotated[
        list[str] | None,
        Argument(metavar="[RANGE RANGE]", help="Each seat's range or cards, in quotes."),
    ] = None,
    board: flags.Board = None,
    dead: flags.Dead = None,
    pot: Annotated[int | None, number_flag("The chips in the pot; else from the ante.")] = None,
    stack: Annotated[int | None, number_flag("The chips that each seat has behind.")] = None,
    line: Annotated[
        str, text_flag("STEPS", 'The node to show: "check, bet 50, call, 7h"; else the first.')
    ] = "",
    limit: flags.Limit = None,
    small_bet: flags.SmallBet = None,
    big_bet: Annotated[int | None, number_flag("The big bet; by default twice the small.")] = None,
    ante: flags.Ante = None,
    max_raises: Annotated[
        int | None, number_flag("The most in a round, in fixed or spread limit; 3 by default.")
    ] = None,
    bets: Annotated[
        list[str] | None,
        text_flag("SIZES", 'Shares of the pot, all-in or none; "0.5, 1" by default.'),
    ] = None,
    raises: Annotated[
        list[str] | None, text_flag("SIZES", "The same, of the pot after calling; 1 by default.")
    ] = None,
    target: Annotated[
        str | None, text_flag("SHARE", "The most exploitability, of the pot; 0.1% by default.")
    ] = None,
    max_memory_gb: Annotated[
        str | None, text_flag("N", "A spot that needs more is refused; 4 by default.")
    ] = None,
    options: flags.HouseRules = None,
    threads: flags.Threads = None,
    plot: flags.Plot = None,
    as_json: flags.Json = False,
) -> None:
    """Solve a heads-up spot: how often each hand should bet, call or fold.

    \b
    Examples:
      wildpoker solve wild-twist "22+, A2s+, W*" 30% --board "Ks Th 7s 4d 2s" --pot 100 --stack 400
      wildpoker solve holdem QQ+ 22+ --board "Ks Th 7s 4d" --pot 8 --stack 40 --line "check, bet 4"
      wildpoker solve stud5 "(A, K) Kh 7d 2c Js" "(random) 8d 8c Jh 5s" --pot 40 --stack 200
    """
    from ..engine.chips.stakes import Stakes
    from ..engine.config import stakes_for
    from ..game import BETS, MAX_MEMORY_GB, RAISES, TARGET
    from ..odds.runner import Runner
    from ..solver import Arguments, solve
    from ..solver.solution import summary

    check_plot(plot)
    found = read_game(game, options)
    if stack is None:
        raise DealError("give --stack, the chips that each seat has behind")
    if pot is not None and ante is not None:
        raise DealError("give --pot or --ante, not both: the pot holds the antes")
    stakes = Stakes(limit=limit, small_bet=small_bet, big_bet=big_bet, ante=ante)
    limit = stakes_for(found, stakes, 2).limit
    if (bets or raises) and limit == "fixed":
        raise WildPokerError("fixed limit has no sizes to choose: add --limit no, or --limit pot")
    if max_raises is not None:
        if limit not in ("fixed", "spread"):
            raise WildPokerError(f"{limit} limit has no --max-raises: for no raise, --raises none")
        stakes = dataclasses.replace(stakes, max_raises=max_raises)
    given = Arguments(
        *(found, ranges, read_board(board), " ".join(dead or ()), pot, stack, stakes),
        _sizes(bets, "--bets") if bets else BETS,
        _sizes(raises, "--raises") if raises else RAISES,
    )
    most = TARGET if target is None else _share(target, "--target", _AMBIGUOUS_TARGET)
    memory = MAX_MEMORY_GB if max_memory_gb is None else _gigabytes(max_memory_gb)
    with progress("Solving") as report:
        solution = solve(given, None, most, memory, Runner.read(threads, None, report), [line])
    node = solution.node(line)
    if plot is not None:
        save_chart(plot, node.plot)
    if as_json:
        show_json(solution.to_dict() | node.to_dict())
    else:
        show(f"{node}\n\n{summary(solution)}")


def _sizes(texts: list[str], flag: str) -> list[float | str]:
    text = re.sub(r"all\s+in", "all-in", " ".join(texts).lower())
    if found := _DECIMAL_COMMA.search(text):
        raise WildPokerError(
            f"{quote(found[0])} in {flag} has two readings: write a half as 0.5 or 50%, and put a "
            "space after a comma between sizes"
        )
    if not (words := split_words([text])):
        raise WildPokerError(f"{flag} takes some sizes, or none")
    sizes = (word for word in words if word != "none")
    return [it if it[0].isalpha() else _share(it, flag, _AMBIGUOUS_SIZE) for it in sizes]


def _share(text: str, flag: str, ambiguous: float) -> float:
    """A share of the pot. A number as large as `ambiguous` must say that it is a percentage."""
    found = re.fullmatch(f"({NUMBER}) ?(%?)", text.strip())
    if found is None:
        raise WildPokerError(f"{flag} takes a share of the pot, as 0.5 or 50%, not {quote(text)}")
    number = float(found[1])
    if not found[2] and number >= ambiguous:
        raise WildPokerError(
            f"{quote(text)} in {flag} has two readings: write {number:g}% or {100 * number:g}% "
            "of the pot"
        )
    return number / 100 if found[2] else number


def _gigabytes(text: str) -> float:
    if not re.fullmatch(NUMBER, text.strip()):
        raise WildPokerError(f"--max-memory-gb takes a number, not {quote(text)}")
    return float(text)
