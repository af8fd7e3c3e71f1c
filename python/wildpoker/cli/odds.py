"""The commands about chances in a game: `odds`, `discard` and `wins`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..cards import cards_text
from ..errors import DealError
from ..scores import category_words
from .flags import (
    Board,
    Dead,
    Folded,
    Game,
    HouseRules,
    Json,
    Plot,
    Samples,
    Seed,
    Threads,
    number_flag,
    read_game,
    read_seats,
)
from .plots import check_plot, plot_equity
from .readings import note_unknown_as_joker, show_wild_if_not_obvious
from .terminal import progress, show, show_json, table

if TYPE_CHECKING:
    from ..odds.discards import Discard

_LIKELY_HANDS = 3


def find_odds(
    game: Game,
    hands: Annotated[
        list[str] | None,
        Argument(metavar="[HAND...]", help="The cards known for each seat, in quotes; ?? is any."),
    ] = None,
    players: Annotated[
        int | None, number_flag("Add seats with no card known, to make N in all.")
    ] = None,
    board: Board = None,
    dead: Dead = None,
    folded: Folded = None,
    options: HouseRules = None,
    exact: Annotated[bool, Option("--exact", help="Count every deal, even if slowly.")] = False,
    samples: Samples = None,
    seed: Seed = None,
    threads: Threads = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Find each seat's equity, dealing the other cards at random.

    \b
    Examples:
      wildpoker odds baseball "(3c 9d) Ah" --players 5 --samples 1000000 --seed 1
      wildpoker odds holdem "As Ks" "Qd Qh" --set wild=deuces --plot odds.png
    """
    from ..showdown.listing import check_players

    check_plot(plot)
    found, hands = read_game(game, options), hands or []
    if exact and samples is not None:
        raise DealError("give --exact or --samples, not both")
    if players is None:
        players = max(2, len(hands))
    if players < len(hands):
        raise DealError(f"--players is {players}, but {len(hands)} hands are given")
    check_players(found, players)
    hands += [""] * (players - len(hands))
    out = read_seats("--folded", folded, hands)
    with progress("Dealing") as report:
        odds = found.equity(
            hands,
            board,
            folded=out,
            dead=dead,
            exact=exact or None,
            samples=samples,
            seed=seed,
            threads=threads,
            progress=report,
        )
    note_unknown_as_joker([*hands, board or ""])
    if plot is not None:
        seats = [
            f"{name}: {'folded' if seat in out else odds._cards(seat) or 'any cards'}"
            for seat, name in enumerate(odds._names())
        ]
        title, turned = f"{found._heading}: {odds._method()}", odds._listing.deal.board
        title += f"; board {cards_text(turned)}" if turned else ""
        plot_equity(plot, title, seats, odds, split=found.pot == "split")
    if as_json:
        show_json(odds.to_dict())
    else:
        show(str(odds))
        if options:
            show_wild_if_not_obvious(found.wild)


def rank_discards(
    game: Game,
    cards: Annotated[list[str], Argument(metavar="CARDS...", help="The hand before the draw.")],
    board: Board = None,
    dead: Dead = None,
    opponents: Annotated[int, number_flag("How many hands to beat.", show_default=True)] = 1,
    options: HouseRules = None,
    as_json: Json = False,
) -> None:
    """Rank every way to draw to a hand, best first.

    Strength is the chance of beating that many hands as they are dealt.

    \b
    Example:
      wildpoker discard wild-widow "7c 7d Ks 4h 2c" --board Kd
    """
    found = read_game(game, options)
    with progress("Counting"):
        ways = found.discards(" ".join(cards), board, dead=dead, opponents=opponents)
    if as_json:
        show_json([way.to_dict() for way in ways])
    else:
        headings = ["discard", "keep", "strength", "most often makes"]
        show(table(headings, map(_discard_cells, ways), right=["strength"]))


def _discard_cells(way: "Discard") -> list[str]:
    total = sum(way.frequencies.values())
    likely = sorted(way.frequencies.items(), key=lambda item: -item[1])[:_LIKELY_HANDS]
    makes = (
        f"{'no low' if category is None else category_words(category)} {count / total:.0%}"
        for category, count in likely
    )
    sides = (" ".join(map(str, cards)) or "nothing" for cards in (way.discard, way.keep))
    return [*sides, f"{way.strength:.2%}", ", ".join(makes)]


def what_wins(
    game: Game,
    players: Annotated[
        int | None, number_flag("How many are dealt in; 5 by default, if the game seats them.")
    ] = None,
    options: HouseRules = None,
    samples: Samples = None,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Show what it usually takes to win a game.

    \b
    Example:
      wildpoker wins baseball --players 5 --seed 1
    """
    found = read_game(game, options)
    with progress("Dealing") as report:
        winners = found.winning_hands(
            min(5, found.max_players) if players is None else players,
            samples=samples,
            seed=seed,
            threads=threads,
            progress=report,
        )
    if as_json:
        show_json(winners.to_dict())
    else:
        show(str(winners))
