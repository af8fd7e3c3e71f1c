"""The commands about odds in a game: `odds`, `discard`, `wins` and `starts`."""

from collections import Counter
from typing import Annotated

from ..cards import count_cards
from ..checks import whole_number
from ..display.report import Column, cards_or_nothing
from ..errors import DealError
from ..scores import Category, category_words
from . import flags
from .draws import Draw, DrawOfEachSeat, DrawsLeft, Until, read_way, read_ways
from .flags import number_flag, read_board, read_game, read_seats
from .hands import show_wild_if_not_obvious
from .parameters import Argument, Option
from .plots import check_plot, save_chart, show_result
from .terminal import progress, show, show_json, table

_LIKELY_HANDS = 3
_USUAL_PLAYERS = 5


def find_odds(
    game: flags.Game,
    hands: Annotated[
        list[str] | None,
        Argument(
            metavar="[HAND...]", help="Each seat's known cards or range, in quotes; ?? is any."
        ),
    ] = None,
    players: Annotated[
        int | None, number_flag("Add seats with no card known, to make N in all.")
    ] = None,
    board: flags.Board = None,
    dead: flags.Dead = None,
    folded: flags.Folded = None,
    draw: DrawOfEachSeat = None,
    until: Until = None,
    draws_left: DrawsLeft = None,
    options: flags.HouseRules = None,
    exact: Annotated[bool, Option("--exact", help="Count every deal, even if slowly.")] = False,
    samples: flags.Samples = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    plot: flags.Plot = None,
    as_json: flags.Json = False,
) -> None:
    """Find each seat's equity, if all stay to the end and choose their cards well.

    \b
    Examples:
      wildpoker odds baseball "(3c 9d) Ah" --players 5 --samples 1000000 --seed 1
      wildpoker odds holdem "As Ks" "Qd Qh" --set wild=deuces --plot odds.png
      wildpoker odds holdem "QQ+, AKs" "22+, A2s+, KTs+, AJo+" --exact
      wildpoker odds deuces-wild "Ac Ad Ks 7h 4c" --players 4
    """
    from ..showdown.deal_input import check_players

    check_plot(plot)
    found, hands = read_game(game, options), hands or []
    if exact and samples is not None:
        raise DealError("give --exact or --samples, not both")
    if players is None:
        players = max(2, len(hands))
    if players < len(hands):
        raise DealError(f"--players is {players}, but {len(hands)} hands are given")
    check_players(found, players)
    _check_for_missing_quotes(hands)
    hands += [""] * (players - len(hands))
    out = read_seats("--folded", folded, hands)
    with progress("Dealing") as report:
        odds = found.equity(
            hands,
            read_board(board),
            folded=out,
            dead=" ".join(dead or ()),
            draw=read_ways(draw, until, players),
            draws_left=draws_left,
            exact=exact or None,
            samples=samples,
            seed=seed,
            threads=threads,
            progress=report,
        )
    show_result(odds, plot, as_json)
    if options and not as_json:
        show_wild_if_not_obvious(found.wild)


def _check_for_missing_quotes(hands: list[str]) -> None:
    if len(hands) > 1 and all(count_cards(hand) == 1 and hand[-1] not in ")]" for hand in hands):
        one, each = " ".join(hands[:2]), " ".join(f'"{card} ??"' for card in hands[:2])
        raise DealError(
            f'single cards may be one hand without its quotes, or a seat each: write "{one}" '
            f"for a hand, or {each} for two seats"
        )


def rank_discards(
    game: flags.Game,
    cards: Annotated[list[str], Argument(metavar="CARDS...", help="The hand before the draw.")],
    board: flags.Board = None,
    dead: flags.Dead = None,
    opponents: Annotated[int, number_flag("How many hands to beat.", show_default=True)] = 1,
    draw: Draw = None,
    draws_left: DrawsLeft = None,
    options: flags.HouseRules = None,
    as_json: flags.Json = False,
) -> None:
    """Rank every way to draw to a hand, best first.

    Strength is the chance of beating that many hands after they have drawn too or, with --draw pat,
    as they are dealt.

    \b
    Examples:
      wildpoker discard wild-widow "7c 7d Ks 4h 2c" --board Kd
      wildpoker discard deuces-wild "Ac Ad Ks 7h 4c" --opponents 3
    """
    found = read_game(game, options)
    with progress("Counting"):
        ways = found.discards(
            " ".join(cards),
            read_board(board),
            dead=" ".join(dead or ()),
            opponents=opponents,
            draw=read_way(draw),
            draws_left=draws_left,
        )
    if as_json:
        show_json([way.to_dict() for way in ways])
    else:
        show("\n".join(ways[0].assumptions))
        show(
            table(
                Column("discard", (cards_or_nothing(way.discard) for way in ways)),
                Column("keep", (cards_or_nothing(way.keep) for way in ways)),
                Column("strength", (way.strength for way in ways), ".2%"),
                Column("most often makes", (_likely_hands(way.frequencies) for way in ways)),
            )
        )
        if error := max(way.stderr for way in ways):
            show(f"Each strength is sampled, to a standard error of {error:.2%} or less.")


def _likely_hands(counts: dict[Category | None, int]) -> str:
    total = sum(counts.values())
    return ", ".join(
        f"{'no low' if category is None else category_words(category)} {count / total:.0%}"
        for category, count in Counter(counts).most_common(_LIKELY_HANDS)
    )


def what_wins(
    game: flags.Game,
    players: Annotated[
        int | None, number_flag("How many are dealt in; 5 by default, if the game seats them.")
    ] = None,
    draw: Draw = None,
    draws_left: DrawsLeft = None,
    options: flags.HouseRules = None,
    samples: flags.Samples = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    plot: flags.Plot = None,
    as_json: flags.Json = False,
) -> None:
    """Show what it usually takes to win a game.

    \b
    Examples:
      wildpoker wins baseball --players 5 --seed 1
      wildpoker wins deuces-wild --players 4
    """
    check_plot(plot)
    found = read_game(game, options)
    with progress("Dealing") as report:
        winners = found.winning_hands(
            min(_USUAL_PLAYERS, found.max_players) if players is None else players,
            draw=read_way(draw),
            draws_left=draws_left,
            samples=samples,
            seed=seed,
            threads=threads,
            progress=report,
        )
    show_result(winners, plot, as_json)


def rank_starts(
    game: flags.Game,
    players: Annotated[int, number_flag("How many are dealt in.", show_default=True)] = 2,
    top: Annotated[int | None, number_flag("How many of the best to list; 200 by default.")] = None,
    draw: Draw = None,
    draws_left: DrawsLeft = None,
    options: flags.HouseRules = None,
    samples: Annotated[int | None, number_flag("How many deals to sample for each class.")] = None,
    seed: flags.Seed = None,
    threads: flags.Threads = None,
    plot: flags.Plot = None,
    as_json: flags.Json = False,
) -> None:
    """Rank a game's starting hands by their equity against random hands.

    Hands whose suits the game cannot tell apart are listed once. --json has all, or the --top.

    \b
    Examples:
      wildpoker starts baseball --players 5 --top 20 --samples 1000
      wildpoker starts holdem --set wild=deuces --plot starts.png
    """
    check_plot(plot)
    found = read_game(game, options)
    most = None if top is None else whole_number(top, "--top", 1)
    with progress("Dealing") as report:
        starts = found.starting_hands(
            players,
            draw=read_way(draw),
            draws_left=draws_left,
            samples=samples,
            seed=seed,
            threads=threads,
            progress=report,
        )
    if plot is not None:
        save_chart(plot, starts.plot)
    if as_json:
        show_json(starts._dict(most))
    else:
        show(starts._report().text(most))
