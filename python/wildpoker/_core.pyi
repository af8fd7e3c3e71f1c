"""The Rust extension. Nothing here is public except as `wildpoker` exports it.

A card is its code; 254 is a card not known and 255 is no card. A rank is 0 (deuce) to 12 (ace).
A card mask is an int with bit `code` set for each card.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, Protocol, Self, TypeAlias, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from .cards import Card, CardsLike
from .scores import Category

POT_UNITS: Final[int]
"""The units in a pot, which any winners of its contests divide exactly."""

@final
class Evaluator:
    """`Rules` in the form that Rust runs."""

    def __new__(cls, rules: str, wild: int, deck: int) -> Self:
        """`rules` is the JSON of Rust's `Rules`, and `wild` and `deck` are card masks."""

def check_order(order: str) -> None:
    """Refuses the JSON of an `OrderSpec` that cannot work."""

@final
class Hand:
    score: Final[int]
    category: Final[Category]
    ranks: Final[str]
    cards: Final[tuple[Card, ...]]
    plays_as: Final[tuple[Card, ...]]
    wilds_used: Final[int]
    def __lt__(self, other: Hand, /) -> bool: ...
    def __le__(self, other: Hand, /) -> bool: ...
    def __gt__(self, other: Hand, /) -> bool: ...
    def __ge__(self, other: Hand, /) -> bool: ...
    def __hash__(self) -> int: ...

def read_cards(groups: Sequence[CardsLike], places: Sequence[str], unknown: bool) -> list[bytes]:
    """The codes of each group of cards of one call; `places` name the groups in errors.

    Plain jokers given as text become different ones, a repeated card is an error, 255 is left
    out, brackets only separate, and `??` is 254 if `unknown` allows it.
    """

@final
class Evaluators:
    """Keeps the evaluators of recent calls, by the identity of their arguments.

    `resolve` takes `rules`, `wild` and `fields`. `wild` is `...` unless it was given by itself.
    """

    def __new__(cls, resolve: Callable[[Any, Any, Mapping[str, Any]], Evaluator]) -> Self: ...
    def get(self, rules: object, fields: Mapping[str, Any]) -> Evaluator: ...
    def evaluate(
        self,
        cards: CardsLike,
        rules: object,
        wild: object,
        fields: Mapping[str, Any],
        board: CardsLike | None,
        use: int | None,
    ) -> Hand | None: ...

@final
class ArrowRows:
    """Some rows of an `ArrowStream`, still in the memory of whoever made it."""

    text_columns: Final[int]
    """How many columns a table of texts has: 1 for a column of texts, and 0 for anything else."""

    def __len__(self) -> int: ...
    def to_list(self, start: int, stop: int) -> list[Any]:
        """Some of them, as `ArrowStream.to_list` gives them."""

@final
class ArrowStream:
    """A column or a table, whose chunks are asked for only as its rows are taken."""

    @staticmethod
    def open(values: object, n_rows: int | None) -> ArrowStream:
        """From what offers an Arrow C stream or array, without its index if it is a table.

        A stream that gives other than `n_rows` is an error as it is read.
        """

    @staticmethod
    def of_columns(columns: Sequence[object], n_rows: int) -> ArrowStream:
        """The same for the columns of a table, of which there is at least one."""

    n_rows: Final[int | None]
    text_columns: Final[int]
    holds_rows: Final[bool]
    """Whether each row is the cards of a hand or a board, as `take` needs."""

    holds_only_numbers: Final[bool]
    """Whether its source is integers in rows of one length, and has no index."""

    def read_ahead(self) -> None:
        """Holds every chunk, so that its source is finished with and `n_rows` is known."""

    def to_list(self) -> list[Any]:
        """Every row, as a text, a number, `None`, or a list of those."""

    def take(self, most: int) -> ArrowRows:
        """The next rows, which are fewer than `most` only at the end."""

@type_check_only
class _ListPart(Protocol):
    items: list[object]
    start: int
    length: int

_Rows: TypeAlias = NDArray[np.uint8] | ArrowRows | list[object] | _ListPart | NDArray[np.object_]
_Given: TypeAlias = tuple[_Rows, _Rows | None, NDArray[np.uint8] | None]

def evaluate_rows(
    rows: _Given,
    evaluator: Evaluator,
    use: int | None,
    out: NDArray[np.uint32],
    threads: int,
    first_row: int,
    coerces: bool = False,
) -> None:
    """Checks and ranks hands, with a board for each or one for all, and `(n, 1)` wild ranks.

    An array is contiguous, in either order. Errors count rows from `first_row`. If it `coerces`,
    a bad row scores 0, as does one whose wild rank is 254.
    """

def evaluate_few(
    cards: object, evaluators: Evaluators, rules: object, fields: Mapping[str, Any]
) -> NDArray[np.uint32] | None:
    """The scores of a short list or a small contiguous array of bytes. For all else, `None`."""

def explain_rows(
    rows: _Given,
    evaluator: Evaluator,
    use: int | None,
    out: tuple[NDArray[np.uint32] | NDArray[np.uint8], ...],
    threads: int,
    first_row: int,
    coerces: bool,
) -> None:
    """As `evaluate_rows`, into the arrays of a `Hands`."""

def parse_rows(rows: _Given, threads: int, first_row: int, coerces: bool) -> NDArray[np.uint8]:
    """The padded codes of checked hands. If it `coerces`, a bad row is all padding."""

def read_rows(rows: _Given, first_row: int = 0, coerces: bool = False) -> NDArray[np.uint8]:
    """The padded codes of the boards if there are any, or else of the hands, not yet checked.

    If it `coerces`, a row that cannot be read has a 254.
    """

def read_ranks(rows: _Rows, number_of: Callable[[Any], int]) -> NDArray[np.uint8] | None:
    """A byte for each wild rank, with 255 for a null, or `None` for an Arrow type of another kind.

    `number_of` gives the byte of a text or an object, and is asked once about each text.
    """

def read_texts(
    plan: Plan,
    rows: _Rows,
    read_one: Callable[[str], bytes | int],
    is_board: bool,
    has_groups: bool,
    out: NDArray[np.uint8],
    statuses: NDArray[np.uint8],
    threads: int,
) -> None:
    """Fills `(n, columns, k)` codes, with 253 for a plain joker, and the status of each row.

    Objects are a sequence for each row, or else all the cells. `read_one` gives the codes of a
    text in their order, or else its status, and is asked about one text of each shape. With
    `has_groups`, separators may change that order. A board in several Arrow columns is one text,
    with `;` after each cell.
    """

def check_deals(
    plan: Plan,
    hands: NDArray[np.uint8],
    boards: NDArray[np.uint8],
    statuses: NDArray[np.uint8],
    are_texts: tuple[bool, bool],
    is_complete: bool,
) -> None:
    """Numbers the jokers of what was text, and checks the cards of each row and its board's size.

    Hands that were text become all 255 in a row whose status is not 0.
    """

def is_missing(item: object) -> bool:
    """Whether it is what pandas, polars or a spreadsheet leaves in an empty cell."""

def columns_without_index(names: Sequence[str], known: Sequence[str] = ...) -> list[int]:
    """The places of a table's columns that are not an index, by their names."""

def read_cells(
    hands: list[list[str]],
    boards: list[str] | None,
    players: int | None,
    jokers: Sequence[str],
    evaluator: Evaluator,
    use: int | None,
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], dict[int, str]]:
    """The hands and boards of the rows that can be ranked, each player's in turn, and the faults.

    `hands` is a column of texts for each player, or one column that is cut among them. `jokers`
    are more spellings of `Xx`. The faults are messages by row, in order. Without `players`, a row
    is one hand, unless it has so many cards that it may be several.
    """

def respelled(text: str, jokers: Sequence[str], is_cautious: bool) -> str | None:
    """A text with its cards in the usual notation, or `None` if it has none.

    If it `is_cautious`, what may as well be a name or a code is no card: words, `SK` and `Jo`.
    """

def first_with_cards(cells: list[str], jokers: Sequence[str], fewest: int) -> int | None:
    """The index of the first cell that is `fewest` cards or more, even as in `Qh-Jh-Th`."""

def detect_encoding(block: bytes, next_block: bytes) -> str | None:
    """UTF-8, UTF-16 with a BOM or Windows-1252, or `None` if `block` is ASCII and cannot tell.

    `next_block` finishes a character that `block` cuts short. It is empty at the end of a file.
    """

def wilds_used_rows(rows: _Given, evaluator: Evaluator, use: int | None) -> NDArray[np.uint8]:
    """`Hand.wilds_used` for each row of what `evaluate_rows` takes, and 255 for no hand."""

def random_hands(out: NDArray[np.uint8], deck: bytes, seed: int, threads: int) -> None: ...
def describe(score: int) -> str: ...
def describe_scores(
    known: dict[int, str], scores: NDArray[np.uint32], out: NDArray[np.object_], first_index: int
) -> None:
    """Fills `out` with the words of each score, which it takes from `known` or adds to it."""

def score_ranks(score: int, evaluator: Evaluator | None) -> str:
    """With an evaluator, a straight is spelled as its ranking has it."""

def category_name(number: int) -> str: ...
def categories(scores: NDArray[np.uint32], out: NDArray[np.uint8], first_index: int) -> None: ...
def kernel() -> str:
    """The kernel in use: portable, sse4, neon, avx2 or avx512. WILDPOKER_KERNEL forces one."""

def kernels() -> list[str]:
    """The kernels that this CPU can run."""

def shuffled_by(cards: bytes, entropy: bytes) -> bytes:
    """The cards in the order that 64 random bytes give."""

@final
class Deal:
    """Every card of a hand, with its owner, its face and the index of the `step` at which it came.

    A face is down, extra, shown, up, bought or exposed: see rust/game/src/deal/mod.rs. `up` has all
    the cards of a seat that everyone sees, and `cards` has those after the ones `down`.
    """

    step: int
    def __new__(cls, players: int) -> Self: ...
    players: Final[int]
    board: Final[bytes]
    wild_rank: Final[int | None]
    def down(self, seat: int) -> bytes: ...
    def up(self, seat: int) -> bytes: ...
    def cards(self, seat: int) -> bytes: ...
    def is_in(self, seat: int) -> bool: ...
    def down_as_seen(self, seat: int) -> int: ...
    def setting(self, seat: int) -> bytes | None: ...
    def legal_settings(self, seat: int) -> list[bytes]: ...
    def seen_by(self, viewer: int | None) -> Deal: ...
    def as_in_format_1(self) -> Deal: ...
    def add(self, seat: int, code: int, face: str) -> None: ...
    def turn_board(self, codes: bytes) -> None: ...
    def remove(self, seat: int, codes: bytes, unseen: bool = False) -> None: ...
    def gather(self, seat: int) -> None: ...
    def identify(self, seat: int, down: bytes, up: bytes) -> None: ...
    def leave(self, seat: int) -> None: ...
    def set_apart(self, seat: int, two: bytes) -> None: ...
    def __copy__(self) -> Deal: ...

@final
class BoardEffects:
    """This class and the next two are described in rust/game/src/showdown/details.rs."""

    places: Final[list[int]]
    banned: Final[int]
    put_out: Final[list[int]]
    in_the_gap: Final[list[int]]

@final
class Award:
    claimants: Final[list[list[int]]]
    winners: Final[list[list[int]]]
    failed: Final[list[int]]
    units: Final[list[int]]

@final
class ShowdownDetails:
    board: Final[BoardEffects]
    contenders: Final[list[int]]
    mucked: Final[list[int]]
    dead: Final[list[int]]
    fouled: Final[list[int]]
    def hands(self) -> list[tuple[Hand | None, ...]]:
        """For each contest, each seat's hand."""
    def origin(self, contest: int, seat: int) -> tuple[int, int]:
        """The way and the line of a hand."""
    def wild(self, seat: int, contest: int) -> list[tuple[int, bytes]]:
        """For each wild rule, the mask of the cards that it names, and what caused that."""
    def award(
        self, contenders: Sequence[int] | None, declared: Sequence[int | None] | None
    ) -> Award:
        """Without `contenders`, it is of the main pot."""

def read_usual_deal(
    plan: Plan,
    hands: list[object],
    folded: list[int],
    board: object,
    dead: object,
    wild_rank: int | None,
    is_complete: bool,
) -> tuple[Deal, list[bytes | list[bytes]], bytes] | None:
    """The deal, its hands' pieces and the dead cards; `None` if they must be read in full."""

@final
class Plan:
    """A game in the form that Rust runs; rust/game/src/plan/spec.rs has the JSON."""

    def __new__(cls, json: str) -> Self: ...
    def deal_from(
        self,
        hands: Sequence[bytes | list[bytes]],
        folded: Sequence[int],
        board: bytes,
        dead: bytes,
        wild_rank: int | None,
        is_complete: bool,
    ) -> Deal:
        """The deal of hands in the flow's order, or as a text's groups outside and inside brackets.

        `wild_rank` overrides the rules that follow the deal or count players; 13 is no rank.
        """
    def showdown(self, deal: Deal, mucked: Sequence[int]) -> ShowdownDetails: ...
    def board_effects(self, deal: Deal) -> BoardEffects: ...
    def wild_now(self, deal: Deal, viewer: int | None) -> tuple[list[int], int]:
        """The masks of what a viewer knows to be wild: in hand for each contest; on the board."""
    def counted_rank(self, deal: Deal) -> int | None: ...
    def best_so_far(self, deal: Deal, seat: int) -> list[Hand | None]: ...
    def best_showing(self, deal: Deal) -> int | None: ...
    def scores_showing(self, deal: Deal) -> list[int]:
        """The score of each seat's up cards, which is 0 if it has none or is out."""
    def triggered_by(self, code: int) -> list[int]: ...
    def cards_to_deal(self, deal: Deal, seat: int | None) -> int:
        """How many cards of the flow a seat or, for `None`, the board has yet to get."""
    def can_spare_card(self, deal: Deal, deck: int) -> bool: ...
    def deal(
        self, hands: NDArray[np.uint8], board: NDArray[np.uint8], seed: int, threads: int
    ) -> None:
        """Fills `(n, players, k)` and `(n, b)`, whose `k` and `b` come from `shape`."""
    may_take_cards: Final[bool]
    """Whether the board can take cards from a seat, or put it out."""
    def may_turn_common_card(self, players: int) -> bool: ...
    def shape(self, players: int) -> tuple[int, int]: ...
    starting_faces: Final[str]
    """A `d` or a `u` for each card that a seat has been dealt by the first betting round."""
    groups_starting_hands: Final[bool]
    """Whether it has so many starting hands that they are grouped by the cards that they keep."""
    samples_ranges: Final[bool]
    """Whether a wide range is stood for by a sample of its hands."""
    def boards_to_solve(self, board: bytes, draws: int, foreseen: bool) -> list[bytes]:
        """Those whose strategies serve the last `draws` draws; none if they are not solved.

        If the board is `foreseen`, seats see its known cards before their turn.
        """
    def showdown_rows(
        self,
        hands: NDArray[np.uint8],
        board: NDArray[np.uint8],
        scores: Sequence[NDArray[np.uint32]],
        shares: NDArray[np.float64],
        threads: int,
        first_row: int | None,
    ) -> None:
        """Checks and settles C-ordered deals, `(n, players, k)` with `(n, b)`, cards speaking.

        Without a `first_row` for errors to count from, a bad row gets shares of NaN.
        """

@final
class Observer:
    """Fills the observations of `wildpoker.rl`. `columns` has that of each card's code."""

    def __new__(
        cls,
        plan: Plan,
        layout: Mapping[str, object],
        size: int,
        columns: Sequence[int | None],
        n_actions: int,
        has_wild_cards: bool,
    ) -> Self:
        """Each field has a `start` and a `shape`."""
    def observe(
        self, state: object, big_bet: int, picked: bytes, legal: dict[int, Any]
    ) -> dict[str, NDArray[Any]]:
        """The `observation` of a `SeatState`, and the `action_mask` of the keys of `legal`."""

_Hands: TypeAlias = tuple[str, Sequence[bytes]]

@final
class RangeHands:
    """Weighted hands of the down cards that a seat has at the first betting round."""

    def __new__(
        cls,
        plan: Plan,
        terms: Sequence[
            tuple[Sequence[_Hands], Sequence[tuple[Sequence[_Hands], Sequence[_Hands]]], float]
        ],
        out: bytes | None,
        grouped_by: Strategies | None,
    ) -> Self:
        """Each term has the hands that it takes in, those that it leaves out, and a weight.

        Hands are "like" with a hand of each class, or else their suits ("any", "s", "o", "ds",
        "ss" or "r") with the cards that each place may have. Given the cards that are `out`,
        it has no hand with one, and may be a sample.
        """
    def __len__(self) -> int: ...
    nbytes: Final[int]
    def codes(self) -> NDArray[np.uint8]:
        """The cards of each hand in turn, from the highest."""
    def weights(self) -> NDArray[np.float64]: ...

@final
class SolvedDraw:
    """The best holds at the last `draws` draws, against opponents who draw in the same way."""

    def __new__(cls, plan: Plan, board: bytes, opponents: int, draws: int) -> Self: ...
    nbytes: Final[int]

@final
class Lookahead:
    """What a hand is worth after each choice of a game. It is empty if the game is too large."""

    def __new__(cls, plan: Plan, opponents: int) -> Self: ...
    nbytes: Final[int]

@final
class Strategies:
    """What has been worked out for a game. Any choice that it lacks goes by the hand so far."""

    def __new__(
        cls, plan: Plan, draws: Sequence[SolvedDraw], lookahead: Lookahead | None
    ) -> Self: ...
    def choose(self, plan: Plan, deal: Deal, seat: int, offered: bytes, may_decline: bool) -> bytes:
        """The cards that a seat chooses now, in a hand that is being played."""

@final
class PlayOptions:
    """How a deal goes on: from an input with so many board cards `turned`, or from a view."""

    def __new__(
        cls,
        policies: Sequence[tuple[str, bytes, int | None]],
        draws_left: int | None,
        foreseen: bool,
        turned: int,
        view: object | None,
    ) -> Self:
        """Each seat's policy is a `DrawPolicy`."""

@final
class EquityQuery:
    """A deal with some cards still to come, whose outcomes can be counted or sampled."""

    def __new__(
        cls,
        plan: Plan,
        deal: Deal,
        dead: bytes,
        ranges: dict[int, RangeHands] | None = None,
        options: PlayOptions | None = None,
    ) -> Self:
        """Its unknown cards are dealt, and so are all that the flow still gives.

        The first down cards of a seat in `ranges` must be unknown. Without `options`, nobody
        chooses anything.
        """
    def with_strategies(self, strategies: Strategies) -> EquityQuery: ...
    is_one_shuffle: Final[bool]
    """Whether its deals are equally likely. If not, only a `WeightedCount` counts them."""
    is_washed_out: Final[bool]
    turns: Final[list[tuple[int, int]]]
    """Each step whose choice some seat has yet to make, with that seat."""
    have_discarded: Final[list[int]]
    """The seats that are listed with the cards that they keep at the next draw."""
    draws_best: Final[bool]
    """Whether it has a use for the best draw."""
    looks_ahead: Final[bool]
    """Whether it has a use for a `Lookahead`, for a choice that is no draw."""
    estimated_deals: Final[float]
    """About how many deals a `WeightedCount` has."""
    has_weighted_samples: Final[bool]
    """Whether its samples have weights, so that only a `WeightedCount` can add them up."""
    deals: Final[int]
    """How many equally likely deals an enumeration has, or 2**128 - 1 if there are more."""
    cost: Final[int]
    """About how many plain hands' work one deal is."""
    def sum_equities(
        self, first: int, count: int, seed: int | None, threads: int
    ) -> list[tuple[int, int, int, int, int]]:
        """Sums over `count` deals from `first` of a seed's samples or, for `None`, of all deals.

        For each seat: its units of pots, their squares, its scoops, and its wins in
        two contests. They are whole numbers, so chunks add up alike however they are cut.
        """
    def count_scores(self, threads: int) -> dict[int, int]:
        """How many of all the deals give seat 0 each score in the first contest; 0 is none."""
    def winning_scores(
        self, first: int, count: int, seed: int, threads: int
    ) -> list[dict[int, int]]:
        """For each contest, how many of some samples have each score as the best."""
    def throw(self) -> bytes:
        """What seat 0 throws at the next draw, from the cards that are known."""
    def strength(self, kept: bytes) -> float | None:
        """Seat 0's chance of winning if it keeps these at the next draw; `None` if not solved."""
    def throw_rows(
        self, hands: NDArray[np.uint8], thrown: NDArray[np.bool_], first_row: int, threads: int
    ) -> None:
        """Marks what seat 0 throws at the next draw from each of some C-ordered hands."""

@final
class WeightedCount:
    """The exact count of a query with ranges or choices, or some weighted samples, in chunks."""

    def __new__(cls, query: EquityQuery, samples: int | None = None, seed: int = 0) -> Self: ...
    work: Final[float]
    """About how many plain hands' work it is."""
    chunks: Final[int]
    def run(self, first: int, count: int, threads: int) -> tuple[int, float, list[list[float]]]:
        """The deals of some chunks, their weight, and each seat's weighted share, scoops and wins.

        For samples, a seat's sums of weight squared follow: times 1, its share and its square.
        The last bits of their total depend on how the chunks are shared among calls.
        """

_Needs: TypeAlias = tuple[bool, bool, list[bytes]]

def equity_rows(
    plan: Plan,
    options: PlayOptions,
    strategies: list[tuple[_Needs, Strategies]],
    table: tuple[NDArray[np.uint8], int, dict[int, Deal]],
    run: tuple[int, int | None, int, bool, int],
    due: NDArray[np.bool_],
    out: NDArray[np.float64],
) -> list[_Needs]:
    """Writes the equities and their errors, `(n, 2, players)`, of the rows that are `due`.

    `table` is each row's seats and board, the width of the board, and the rows that are deals.
    `run` is the first row's number, the samples, the seed, whether it coerces, and the threads.
    A row stays due if it lacks its strategies. What those depend on is returned: whether a seat
    draws best, whether one looks ahead, and the boards to solve.
    """

def list_starting_hands(
    plan: Plan, only_down: bool, grouped_by: Strategies | None
) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    """The cards of one starting hand of each class, in the order of the flow, and their counts."""

def sum_starting_equities(
    plan: Plan,
    starts: bytes,
    only_down: bool,
    options: PlayOptions,
    strategies: Strategies,
    samples: int,
    first: int,
    seed: int,
    threads: int,
) -> NDArray[np.uint64]:
    """Each hand's units of pots and their squares. Each takes the next `samples` from `first`."""

def count_hands(
    evaluator: Evaluator, size: int, jokers: bytes, with_wilds_used: bool, threads: int
) -> list[tuple[int, int, int, int]]:
    """All hands of a size, as (score, wilds used, wilds held, how many), each key once.

    Wilds used is 0 for no hand, and unless it is asked for. Wilds held are jokers and the cards of
    `wild`, not chains. Work that is too large is refused at once, with its size.
    """

_Mistake: TypeAlias = tuple[float, int, int, int, int]
"""Its loss; the masks of its class, of a hand and of the cards kept; and how many deals."""

@final
class PayTable:
    """Each line is its hand, the masks of its ranks, kicker and cards, and its pay twice.

    The first is a whole number as text, in one unit for the table. An outcome is the place of the
    line that pays, or the number of lines for no pay.
    """

    def __new__(
        cls, jokers: bytes, wild: int, lines: list[tuple[str | None, int, int, int, str, float]]
    ) -> Self: ...
    def outcome(self, hand: bytes) -> int: ...

@final
class Machine:
    """A pay table that is ready to play. It shares what it can with `earlier` ones."""

    def __new__(cls, table: PayTable, earlier: list[Machine]) -> Self: ...
    nbytes: Final[int]
    deals: Final[int]
    def has_the_counts_of(self, table: PayTable) -> bool: ...
    def holds(self, hand: bytes) -> list[tuple[int, list[int]]]:
        """From the best: the mask of the cards kept, and how many draws have each outcome."""

    def hold_rows(
        self,
        hands: NDArray[np.uint8],
        kept: NDArray[np.bool_],
        means: NDArray[np.float64],
        first_row: int,
        threads: int,
    ) -> None: ...
    def analyze(self, threads: int) -> list[int]:
        """The chance of each outcome with the best play, in proportion to their sum."""

    def list_deals(self, first: int, count: int) -> NDArray[np.uint8]: ...
    def price(
        self,
        hands: NDArray[np.uint8],
        kept: NDArray[np.bool_],
        earlier: list[_Mistake],
        threads: int,
    ) -> tuple[list[int], list[_Mistake]]:
        """What some deals add to the chances, and the worst of their mistakes and the `earlier`."""

_Range: TypeAlias = tuple[NDArray[np.uint8], NDArray[np.float64]]
_Nodes: TypeAlias = Sequence[tuple[int | None, Sequence[int], float, float]]
"""Each node's seat, its children, and a leaf's gain and showdown: see rust/solver/src/tree.rs."""
_Line: TypeAlias = Sequence[int | bytes]
"""The index of each action, and the cards of each street."""

@final
class SolverSpot:
    """The cards of a spot. The arguments are described in rust/solver/src/cards/spot.rs."""

    def __new__(
        cls,
        plan: Plan,
        deal: Deal,
        dead: bytes,
        ranges: Sequence[_Range],
        steps: Sequence[int],
        fixed: bytes,
    ) -> Self: ...
    street_sizes: Final[list[int]]
    """How many cards are turned at the start of each street but the first."""
    n_hands: Final[tuple[int, int]]
    def boards(self) -> list[bytes]:
        """The cards turned on one board of each suit class, street by street."""
    def bytes_needed(self, nodes: _Nodes, target: float, threads: int) -> float: ...
    def hands(self, seat: int, turned: bytes) -> NDArray[np.uint8]:
        """The cards of each hand that the seat can still hold, in turn."""
    def made_hands(self, seat: int, turned: bytes) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
        """Each such hand's score so far in each contest, and how many of its cards are wild."""

@final
class SolverGame:
    """A spot with its betting. Each of the `boards` takes one of the `branches` of chance nodes."""

    def __new__(
        cls, spot: SolverSpot, nodes: _Nodes, branches: Sequence[int], threads: int
    ) -> Self: ...
    def node_after(self, line: _Line) -> int: ...
    def solve(
        self,
        locks: Sequence[tuple[_Line, NDArray[np.float32]]],
        target: float,
        progress: Callable[[int, int], object] | None,
        threads: int,
    ) -> tuple[SolverSolution, float, float, int]:
        """With seat 0's value, the exploitability, and the number of iterations."""
    def restore(self, stored: NDArray[np.float32]) -> SolverSolution: ...

@final
class SolverSolution:
    """Its arrays are flat, and are described in rust/solver/src/solution.rs."""

    def stored(self) -> NDArray[np.float32]: ...
    def strategy(self, line: _Line) -> NDArray[np.float64]: ...
    def chances_of_hands(self, line: _Line) -> NDArray[np.float64]: ...
    def values(self, line: _Line, threads: int) -> NDArray[np.float64]: ...
