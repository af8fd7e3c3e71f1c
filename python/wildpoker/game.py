"""`Variant`, whose methods leave the work to other modules, and how to find or load a game."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import options
from .arrays import Errors
from .bulk.readers import RowsLike
from .cards import CardsLike
from .catalogue import registry, toml_files
from .checks import flag
from .files import PathLike
from .odds.choices.draw_policies import DrawLike
from .odds.discards import Discard, discards, discards_many
from .odds.equity import Equity, equity
from .odds.many import Equities, equity_many
from .odds.odds_input import OddsArguments, before_deal
from .odds.outs import Outs, outs
from .odds.ranges.seats import SeatLike
from .odds.runner import Progress, Runner
from .odds.starting_hands import StartingHands, starting_hands
from .odds.winning_hands import WinningHands, winning_hands
from .options.differences import differences
from .prose.rules_html import rules_html
from .prose.rules_text import rules_text
from .showdown import bulk
from .showdown.arguments import (
    check_no_ghost_is_due,
    read_declared,
    read_wild_rank,
    seats_out,
    set_hands,
)
from .showdown.deal_input import per_seat, read_deal
from .showdown.many.hands import DealsLike
from .showdown.result import Showdown, settle
from .spec.game import GameSpec, Origin, origin_of, with_origin
from .spec.validation import validate

if TYPE_CHECKING:
    from .solver import LocksLike, Sizes, Solution, Stakes

# The defaults of the solver, which its command shares.
BETS, RAISES, TARGET, MAX_MEMORY_GB = (0.5, 1), (1,), 0.001, 4


class Variant(GameSpec):
    """A game of poker. Get one from `variant` or `load_variant`, or make one of `wildpoker.parts`.

    Games compare by value, and one that cannot work is a `RulesError`.

    Attributes:
        id: A short name.
        title: The name for people; by default the id in words.
        flow: The steps of a hand, or text that `parts.flow` reads.
        triggers: What cards set off when they are dealt up.
        deck: The natural cards: `"short"`, or a set such as `"J Q K"`. By default the 52, or the
            deck that the name of `high` implies.
        jokers: The jokers in the deck: a count of plain ones, or their text.
        wild: The cards that are always wild.
        wild_rules: Whatever else makes cards wild.
        aces_wild: Whether an ace can be the rank that a player's own card makes wild.
        runs: `"leaners"` or `"jumpers"` makes one suited chain in a hand wild.
        ways: The ways to make a hand, of which each player has the best.
        pot: `"high"`, `"low"` or `"split"`.
        contests: Whatever else shares the pot out: a contest for a card, for a hand under another
            ranking, or one for each way.
        settlement: `parts.MatchPot` if the losers match the pot.
        declare: How a split pot is claimed or, with `parts.InOrOut`, how players say which.
        high: The ranking of the high: a name, or a `Ranking`.
        low: The ranking of the low. It and the fields down to `bug` are as in `Rules`.
        natural_sevens: Exactly two real sevens beat every other high hand.
        openers: The first bet needs a pair of jacks or better.
        checking: Whether a player may check.
        fee: What a rule that charges one costs: chips, `"small"`, `"big"` or `"pot"`.
        limit: The usual limit.
        forced_bet: The usual forced bet; `"bring-in"` comes with an ante.
        seats: The most players, if that is fewer than the deck can serve.
        layout: Rows of text that put the number of each board card where it lies.
        forms: The values of its `form` option.
        house_options: The options that it takes beyond those that follow from its parts.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        validate(self)

    @property
    def options(self) -> dict[str, Any]:
        """Every option that applies to the game, with its value."""
        return options.current(self)

    def with_options(self, /, **changes: Any) -> "Variant":
        """This game under other house rules. An option that does not apply is a `RulesError`."""
        return with_origin(options.apply(self, changes), origin_of(self))

    def rules_text(self) -> str:
        """The rules in plain words, with a drawing of the board and a line on how houses differ."""
        return rules_text(self, differences(self))

    def to_toml(self, *, whole: bool = False) -> str:
        """The game as `load_variant` reads it.

        A built-in game is written as a base with options, unless `whole` asks for all its parts.
        """
        return toml_files.to_toml(self, flag(whole, "whole"))

    def showdown(
        self,
        hands: Sequence[CardsLike],
        board: CardsLike | None = None,
        *,
        folded: Iterable[int] | None = (),
        declared: Sequence[str | None] | None = None,
        settings: Sequence[CardsLike | None] | None = None,
        wild_rank: str | None = None,
    ) -> Showdown:
        """Who wins, with what and why.

        Args:
            hands: Each seat's cards, from the dealer's left. A stud hand has its down cards in
                brackets, `"(Ks As Kc) 2d 4h 6h 6c"`, or is a sequence in the order of the flow.
                A text may start with a name, `"Ann: ..."`, which the explanation then uses.
            board: The board cards in the order in which they were turned. In text, several boards
                are given one by one: as a list of texts, or with `/` between them.
            folded: The seats that folded. Their hands may be short, and have `??` in them.
            declared: `"high"`, `"low"` or `"both"` for each seat; without it cards speak. In a
                game with in or out, `"in"` or `"out"`, which is the same as to have folded.
            settings: Each seat's two-card hand where hands are set, or `None` for the usual one.
            wild_rank: The rank that the order of the deal or the count of players made wild, as
                the table remembers it, or `"none"`.
        """
        rank = read_wild_rank(self, wild_rank)
        if declared is not None and self.compiled.has_in_or_out:
            hands = per_seat(hands, "hands", "a hand")
            folded, declared = seats_out(declared, folded, len(hands)), None
        deal, _, labels = read_deal(self, hands, board, folded, None, rank, is_complete=True)
        check_no_ghost_is_due(self, deal)
        words = [] if declared is None else read_declared(self, declared, deal)
        if settings is not None:
            set_hands(self, settings, deal)
        return settle(self, deal, words, labels=labels)

    def deal(self, n: int, players: int = 2, *, seed: int | None = None) -> bulk.Deals:
        """`n` deals in which every automatic rule is applied and every choice is declined."""
        return bulk.deal(self, n, players, seed)

    def showdown_many(
        self,
        hands: DealsLike,
        board: CardsLike | RowsLike | None = None,
        *,
        errors: Errors = "raise",
        threads: int | None = None,
    ) -> bulk.Showdowns:
        """Settles many deals, with cards speaking. Every row is checked.

        Args:
            hands: Codes, `(n, players, k)`, in the order of the flow and padded with 255, where a
                seat of all 255 is empty. Or text as `showdown` takes it: a table with a column
                for each seat, or a list of deals.
            board: Codes, `(n, b)`, a text for each deal, or one board for all the deals.
            errors: With `"coerce"`, a bad row, or one with a null hand, gets scores of 0 and
                shares of NaN. A wrong type or shape is still raised.
            threads: How many to use; by default every core. The result does not depend on it.
        """
        return bulk.showdown_many(self, hands, board, threads, errors)

    def equity(
        self,
        hands: Sequence[SeatLike],
        board: CardsLike | None = None,
        *,
        folded: Iterable[int] | None = (),
        dead: CardsLike | None = None,
        draw: DrawLike = None,
        draws_left: int | None = None,
        exact: bool | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        executor: Any = None,
        progress: Progress = None,
    ) -> Equity:
        """Each seat's mean share of the pot, if all stay to the end and choose their cards well.

        Args:
            hands: The cards known of those that each seat holds now, or a `Range` or its text. In
                a draw game, fewer cards than a hand are those kept at the next draw.
            board: The board cards turned so far.
            folded: The seats that have folded.
            dead: Other cards that cannot be dealt.
            draw: How every seat draws, or a list with a way for each: `"best"`, `"pat"` or a
                `Keep`. With it, every hand is entered as it is held before the next draw.
            draws_left: How many draws are still to come; by default all of the game's.
            exact: `True` enumerates every deal. By default that is done up to 2,000,000.
            samples: How many deals to sample; 200,000 by default.
            seed: Gives one answer, whatever `threads` and `executor` are.
            threads: How many to use; by default every core.
            executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the work on.
            progress: `True` for a bar, or a function of `(done, total)`.
        """
        runner = Runner.read(threads, executor, progress)
        given = OddsArguments(self, hands, board, folded, dead, draw, draws_left)
        return equity(given.read(runner), exact, samples, seed, runner)

    def equity_many(
        self,
        hands: DealsLike,
        board: CardsLike | RowsLike | None = None,
        *,
        samples: int | None = None,
        seed: int | None = None,
        errors: Errors = "raise",
        threads: int | None = None,
        executor: Any = None,
        progress: Progress = None,
    ) -> Equities:
        """The `equity` of many deals, with a situation in each row. Every row is checked.

        Args:
            hands: As in `showdown_many`, with 255 or `??` for a card that is not known. A hand may
                be short, and one with no known card is a random hand.
            board: The same for the boards.
            samples: How many deals to sample for each row. By default a row of at most 2,000
                deals is counted, and any other has 1,000 samples.
            seed: With it, a row's answer depends only on its cards and its position.
            errors: With `"coerce"`, a bad row, or one with a null hand, is NaN.
            threads: How many to use; by default every core.
            executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the rows on.
            progress: `True` for a bar, or a function of `(done, total)`, which are rows.
        """
        runner = Runner.read(threads, executor, progress)
        return equity_many(self, hands, board, samples, seed, errors, runner)

    def outs(
        self,
        hands: Sequence[SeatLike],
        board: CardsLike | None = None,
        *,
        folded: Iterable[int] | None = (),
        dead: CardsLike | None = None,
        draw: DrawLike = None,
        draws_left: int | None = None,
        exact: bool | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        executor: Any = None,
        progress: Progress = None,
    ) -> Outs:
        """The `equity` after each card that can be turned next on the board, by `Card`."""
        runner = Runner.read(threads, executor, progress)
        given = OddsArguments(self, hands, board, folded, dead, draw, draws_left)
        return outs(given, exact, samples, seed, runner)

    def discards(
        self,
        hand: CardsLike,
        board: CardsLike | None = None,
        *,
        dead: CardsLike | None = None,
        opponents: int = 1,
        draw: DrawLike = None,
        draws_left: int | None = None,
    ) -> list[Discard]:
        """Every legal discard from a hand in a draw game, best first against `opponents`.

        Every draw is made well. With `draw="pat"` they stand pat, and only one draw is counted.
        """
        return discards(self, hand, board, dead, opponents, draw, draws_left)

    def discards_many(
        self,
        hands: ArrayLike,
        board: CardsLike | None = None,
        *,
        opponents: int = 1,
        draws_left: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.bool_]:
        """For `(n, k)` codes, or a text for each hand, which cards the best draw throws."""
        return discards_many(self, hands, board, opponents, draws_left, threads)

    def winning_hands(
        self,
        players: int,
        *,
        draw: DrawLike = None,
        draws_left: int | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        executor: Any = None,
        progress: Progress = None,
    ) -> WinningHands:
        """What wins among so many players, from sampled deals. The rest is as in `equity`."""
        runner = Runner.read(threads, executor, progress)
        return winning_hands(before_deal(self, players, draw, draws_left), samples, seed, runner)

    def starting_hands(
        self,
        players: int = 2,
        *,
        draw: DrawLike = None,
        draws_left: int | None = None,
        samples: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        executor: Any = None,
        progress: Progress = None,
    ) -> StartingHands:
        """The equity of each class of the cards that a seat has at the first bet, best first.

        `samples` is for each class: by default 20,000, or fewer if there are over 2,000 classes.
        The starting hand is seat 0's, the others hold random hands, and the rest is as in `equity`.
        """
        runner = Runner.read(threads, executor, progress)
        return starting_hands(before_deal(self, players, draw, draws_left), samples, seed, runner)

    def solve(
        self,
        ranges: Sequence[SeatLike] | None = None,
        board: CardsLike | None = None,
        *,
        stack: int,
        pot: int | None = None,
        stakes: "Stakes | None" = None,
        bets: "Sizes" = BETS,
        raises: "Sizes" = RAISES,
        dead: CardsLike | None = None,
        lock: "LocksLike | None" = None,
        target: float = TARGET,
        max_memory_gb: float = MAX_MEMORY_GB,
        threads: int | None = None,
        progress: Progress = None,
    ) -> "Solution":
        """How two seats should play from the betting round that follows a board.

        Args:
            ranges: Each seat's range or cards, as in `equity`; by default any cards. In stud and
                in draw games, they are those of the last round.
            board: The board cards turned so far.
            stack: The chips that each seat has behind.
            pot: The chips in the pot, with any antes. Without it, the hand starts from the ante.
            stakes: The limit and its sizes; by default the game's usual ones.
            bets: Where the limit leaves a choice, shares of the pot or `"all-in"`.
            raises: The same, as shares of the pot after calling.
            dead: Other cards that cannot be dealt.
            lock: For some lines, the strategy at their node: the chance of each action, or an
                array like the node's `strategy`. The rest is solved against it.
            target: The most exploitability, as a share of the pot.
            max_memory_gb: A spot that needs more is refused.
            threads: How many to use; by default every core. The result does not depend on it.
            progress: `True` for a bar, or a function of `(done, total)`, which is an estimate.
        """
        # The solver plays on the engine, which is a layer above games.
        from .solver import Arguments, solve

        given = Arguments(self, ranges, board, dead, pot, stack, stakes, bets, raises)
        return solve(given, lock, target, max_memory_gb, Runner.read(threads, None, progress))

    def _repr_html_(self) -> str:
        return rules_html(self, differences(self))

    def __repr__(self) -> str:
        changes = registry.changed_options(self) or {}
        words = [self.id, *(f"{name}={value!r}" for name, value in changes.items())]
        return f"<Variant {' '.join(words)}>"


def variant(name: str, /, **options: Any) -> Variant:
    """A built-in game by its id, its title or another usual name, under any house options.

    >>> variant("Follow the Queen", pot="split")
    <Variant follow-the-queen pot='split'>
    """
    game = with_origin(registry.built_in(name, Variant), Origin(limit=registry.limit_named(name)))
    return game.with_options(**options)


def load_variant(path: PathLike) -> Variant:
    """The game in a TOML file: `base = "baseball"` with options beside it, or a whole new game."""
    return toml_files.load(path, Variant)


def find_variant(name: str, /, **options: Any) -> Variant:
    """A game by its id, its title or the path of a `.toml` file, under any options."""
    game = load_variant(name) if name.lower().endswith(".toml") else variant(name)
    return game.with_options(**options)
