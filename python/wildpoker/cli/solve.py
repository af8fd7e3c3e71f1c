"""The command `solve`."""

import re
from typing import Annotated

from ..errors import DealError, WildPokerError
from ..text import quote
from . import flags
from .flags import number_flag, read_board, read_game, split_words, text_flag
from .parameters import Argument
from .plots import check_plot, save_chart
from .terminal import progress, show, show_json

_SHARE = re.compile(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]{1,2})?(%?)")
_DECIMAL_COMMA = re.compile(r"(?<![0-9.])0,[0-9]")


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
        int, number_flag("The most in a round, in fixed or spread limit.", show_default=True)
    ] = 3,
    bets: Annotated[
        list[str] | None,
        text_flag("SIZES", 'Shares of the pot, all-in or none; "0.5, 1" by default.'),
    ] = None,
    raises: Annotated[
        list[str] | None, text_flag("SIZES", "The same, of the pot after calling; 1 by default.")
    ] = None,
    target: Annotated[
        str, text_flag("SHARE", "The most exploitability, of the pot; 0.1% by default.")
    ] = "0.1%",
    max_memory_gb: Annotated[
        int, number_flag("A spot that needs more is refused.", show_default=True)
    ] = 4,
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
    from ..odds.runner import Runner
    from ..solver import Arguments, solve
    from ..solver.solution import summary

    check_plot(plot)
    found = read_game(game, options)
    if stack is None:
        raise DealError("give --stack, the chips that each seat has behind")
    stakes = Stakes(
        limit=limit, small_bet=small_bet, big_bet=big_bet, ante=ante, max_raises=max_raises
    )
    if (bets or raises) and stakes_for(found, stakes, 2).limit == "fixed":
        raise WildPokerError("fixed limit has no sizes to choose: add --limit no, or --limit pot")
    cards = ranges, read_board(board), " ".join(dead or ())
    sizes = _sizes(bets or ["0.5 1"], "--bets"), _sizes(raises or ["1"], "--raises")
    steps = [step for step in re.split("[,;\n]", line) if step.strip()]
    with progress("Solving") as report:
        given = Arguments(found, *cards, pot, stack, stakes, *sizes)
        runner = Runner.read(threads, None, report)
        solution = solve(given, None, _share(target, "--target"), max_memory_gb, runner, steps)
    node = solution.node(*steps)
    if plot is not None:
        save_chart(plot, node.plot)
    if as_json:
        show_json(solution.to_dict() | node.to_dict())
    else:
        show(f"{node}\n\n{summary(solution)}")


def _sizes(texts: list[str], flag: str) -> list[float | str]:
    text = re.sub(r"all\s+in", "all-in", " ".join(texts).lower())
    if _DECIMAL_COMMA.search(text):
        raise WildPokerError(f"{flag} has commas between its sizes, so write a half as 0.5 or 50%")
    words = [word for word in split_words([text]) if word != "none"]
    if large := [word for word in words if word.isdecimal() and len(word) > 1]:
        raise WildPokerError(
            f"{quote(large[0])} in {flag} may be chips, percent or pots: write a half of the pot "
            "as 50% or 0.5, and ten pots as 1000%"
        )
    return [word if word[0].isalpha() else _share(word, flag) for word in words]


def _share(text: str, flag: str) -> float:
    found = _SHARE.fullmatch(text.strip().lower())
    if found is None:
        raise WildPokerError(f"{flag} takes a share of the pot, as 0.5 or 50%, not {quote(text)}")
    return float(found[1] + (found[2] or "")) / (100 if found[3] else 1)
