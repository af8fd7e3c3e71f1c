"""Playing bots against each other, with each deal played from every seat."""

import copy
import dataclasses
import functools
import math
import pickle
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from typing import Any, Protocol, TypeAlias

from ..checks import is_in_order, whole_number, wrong_type
from ..display.json_values import json_fields
from ..display.report import Column, Report, Table, Tabular
from ..engine.actions import Action
from ..engine.chips.stakes import Stakes
from ..engine.config import HandConfig
from ..engine.deck import hand_key
from ..engine.engine import Engine
from ..engine.views import View, make_view
from ..errors import BotError, IllegalActionError
from ..files import PathLike
from ..game import Variant
from ..history.saved_hand import dump_hand
from ..odds.runner import Progress, Runner, added, standard_error
from ..prose.titles import title_with_options
from ..seeds import read_seed
from ..spec.fields import MAX_PLAYERS
from ..text import counted_in_digits, listing, printable, quote, shortened
from .base import SeededBot
from .bot import Bot
from .series import per_big_bet, series_config, winnings
from .simple import Caller, RandomBot

MAX_HANDS = 10**12

_CHUNKS = 64
_MOST_DEALS_IN_A_CHUNK = 500
_LONGEST_NAME = 60
_LONGEST_FAULT = 300


class Chooser(Protocol):
    def choose(self, view: View, /) -> Action | str: ...


BotLike: TypeAlias = Chooser | Callable[[View], Action | str]


@dataclasses.dataclass(frozen=True, repr=False)
class Match(Tabular):
    """What each bot of a match won, in the order in which they were given.

    `str()` gives a table, and `to_frame()` a row for each bot.

    Attributes:
        names: A bot's `name` if it has one, or else that of its function or its class.
        mean: The big bets won a hand.
        stderr: The standard error of `mean`, from the spread between deals; `inf` after only one.
        n_hands: How many hands were played.
        n_deals: How many deals that was, each played once in each rotation of the seats.
        seed: The seed that deals the same cards again, which is a random one if none was given.
    """

    names: tuple[str, ...]
    mean: tuple[float, ...]
    stderr: tuple[float, ...]
    n_hands: int
    n_deals: int
    seed: int
    _config: HandConfig = dataclasses.field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON, which has `None` for `inf`."""
        return json_fields(self)

    def __repr__(self) -> str:
        means = ", ".join(f"{mean:+.3f}" for mean in self.mean)
        return f"<Match of {self._config.variant.id}: {means}; {self._size()}>"

    def _size(self) -> str:
        return f"{self.n_hands:,} hands from {counted_in_digits(self.n_deals, 'deal')}"

    def _report(self) -> Report:
        stakes, stacks = self._config.stakes, self._config.stacks
        sizes = listing(f"{stack:,}" for stack in (stacks if len(set(stacks)) > 1 else stacks[:1]))
        limit = f"{stakes.limit} limit".capitalize()
        columns = [
            Column("bot", range(len(self.names)), key="bot"),
            Column("name", self.names, key="name"),
            Column("big bets a hand", self.mean, "+.3f", key="mean"),
            Column("std err", self.stderr, ".3f", key="stderr"),
        ]
        title = f"{title_with_options(self._config.variant)}: {self._size()}"
        note = f"{limit}, a big bet of {stakes.big_bet:,}, stacks of {sizes}"
        return Report(title, [note], [Table(columns)])


def match(
    game: Variant | PathLike,
    bots: Sequence[BotLike],
    hands: int = 1000,
    *,
    seed: int | None = None,
    stakes: Stakes | None = None,
    stacks: int | Sequence[int] | None = None,
    executor: Any = None,
    progress: Progress = None,
) -> Match:
    """What each bot wins from the others, in big bets a hand.

    Each deal is played once in each rotation of the seats, so that luck cancels. A bot that raises
    an error or makes an illegal move is a `BotError`.

    Args:
        game: A `Variant`, a game's name or a `.toml` file.
        bots: One for each seat: an object with `choose(view)`, or a function of the view, that
            gives an `Action` or its text.
        hands: How many to play in all, which is rounded up to whole rotations.
        seed: Fixes the cards, and the built-in bots' random choices.
        stakes: By default the game's usual ones.
        stacks: The chips at the start of every hand, for all seats or for each; by default 50 big
            bets.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the deals on.
        progress: `True` for a bar, or a function of `(done, total)` in hands.
    """
    players = read_bots(bots, "bots")
    config, seats = series_config(game, len(players), stakes, stacks), len(players)
    deals = -(-whole_number(hands, "hands", 1, MAX_HANDS) // seats)
    runner = Runner.read(1, executor, progress)
    if isinstance(executor, ProcessPoolExecutor):
        _check_that_they_pickle(players)
    start = read_seed(seed)
    job = functools.partial(_play_hands, config, players, start, executor is not None)
    chunk = min(-(-deals // _CHUNKS), _MOST_DEALS_IN_A_CHUNK)
    sums, unit = runner.run(job, deals * seats, chunk * seats), seats * per_big_bet(config)
    # Errors are over deals, since the hands of one deal are far from independent.
    errors = (standard_error(won, squares, deals, unit) for won, squares in sums)
    return Match(
        names=tuple(map(_name, players)),
        mean=tuple(won / (deals * unit) for won, _ in sums),
        stderr=tuple(errors) if deals > 1 else (math.inf,) * seats,
        n_hands=deals * seats,
        n_deals=deals,
        seed=start,
        _config=config,
    )


def _play_hands(
    config: HandConfig, bots: Sequence[BotLike], seed: int, copies_bots: bool, *chunk: int
) -> Any:
    """For each bot, the sums of what it won in each deal and of the squares of that."""
    first, count, _ = chunk
    bots, seats, sums = own_bots(bots) if copies_bots else bots, len(bots), None
    for deal in range(first // seats, (first + count) // seats):
        sums = added(sums, [(won, won * won) for won in _play_deal(config, bots, seed, deal)])
    return sums


def _play_deal(config: HandConfig, bots: Sequence[BotLike], seed: int, deal: int) -> list[int]:
    config, seats = config.replace(key=hand_key(seed, deal)), len(bots)
    for index, bot in enumerate(bots):
        if isinstance(bot, SeededBot):
            bot._reseed(f"{seed} {deal} {index}")
    won = [0] * seats
    for turn in range(seats):
        engine = Engine(config)
        while (decision := engine.decision) is not None:
            index = (decision.seat - turn) % seats
            take_turn(engine, decision.seat, bots[index], index, deal * seats + turn + 1)
        for seat, amount in enumerate(winnings(engine)):
            won[(seat - turn) % seats] += amount
    return won


def own_bots(bots: Sequence[BotLike]) -> Sequence[BotLike]:
    """Threads must not share a built-in bot's generator. A subclass may have state to keep."""
    copies = {id(bot): copy.copy(bot) for bot in bots if type(bot) in (Bot, RandomBot)}
    return [copies.get(id(bot), bot) for bot in bots]


def take_turn(engine: Engine, seat: int, bot: BotLike, index: int, hand: int) -> None:
    """Makes a bot's move, or raises a `BotError`."""

    def blame(fault: str) -> BotError:
        return BotError(
            f"bot {index}, {_name(bot)}, in seat {seat} of hand {hand:,}, {fault}. "
            "Play.from_json(error.saved) opens the hand at that decision",
            bot=index,
            seat=seat,
            hand=str(hand),
            saved=dump_hand(engine),
        )

    choose: Any = getattr(bot, "choose", bot)
    try:
        action = choose(make_view(engine, seat))
    except Exception as error:
        words = printable(shortened(str(error), _LONGEST_FAULT))
        raise blame(f"raised {type(error).__name__}{words and ': '}{words}") from error
    if not isinstance(action, (Action, str)):
        raise blame(f"gave {quote(action)}, which is not an Action or its text")
    try:
        engine.act(action, None)
    except IllegalActionError as error:
        raise blame(f"made the illegal move {quote(str(action))}: {error}") from error


def read_bots(bots: object, name: str) -> tuple[BotLike, ...]:
    if not is_in_order(bots):
        raise wrong_type(name, "a list with a bot for each seat", bots)
    listed = tuple(bots if isinstance(bots, Sequence) else islice(bots, MAX_PLAYERS + 1))
    for index, bot in enumerate(listed):
        if isinstance(bot, type):
            raise TypeError(f"bot {index} is a class: make one of it, as in {bot.__name__}()")
        if not callable(getattr(bot, "choose", bot)):
            raise wrong_type(f"bot {index}", "an object with choose(view), or a function", bot)
    return listed


def _check_that_they_pickle(bots: Sequence[BotLike]) -> None:
    for index, bot in enumerate(bots):
        try:
            pickle.dumps(bot)
        except Exception as error:
            raise TypeError(
                f"bot {index}, {_name(bot)}, cannot be sent to another process ({error}): "
                "define it at the top level of a module"
            ) from error


def _name(bot: BotLike) -> str:
    for attribute in ("name", "__name__"):
        if isinstance(name := getattr(bot, attribute, None), str):
            return printable(shortened(name, _LONGEST_NAME))
    return repr(bot) if isinstance(bot, SeededBot | Caller) else printable(type(bot).__name__)
