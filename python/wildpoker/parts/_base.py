"""What each kind of part must answer, and what it is told of the game that it is in.

The methods start with an underscore because they are no promise to users, who cannot add parts.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Annotated, Any, ClassVar, NamedTuple, TypeAlias, TypeVar, dataclass_transform

from ..forks import cached_property
from ._contest import Contest, Half
from ._fields import MAX_WAYS, PLAN_VALUES, Fee
from ._part import Part, field_hints
from .ways import Way

Faults: TypeAlias = Iterable[str]
_Kind = TypeVar("_Kind")

FEES_ARE_PAID = "Every fee for staying in is paid."
NOTHING_IS_BOUGHT = "Nobody pays for anything optional."


class Reads(NamedTuple):
    """The cards and facts that a part depends on.

    They decide who can know a wild rank, and which cards an exact count may swap.

    Attributes:
        board: Board places. With `any_order`, the cards at them may be swapped.
        down: A seat's own down cards; `up` is its own up cards, and `others` other seats'.
        order: When each up card came.
        players: How many players are in.
        choice: A wild rule names several ranks, and a seat takes the best for each contest.
    """

    board: tuple[int, ...] = ()
    any_order: bool = False
    down: bool = False
    up: bool = False
    order: bool = False
    others: bool = False
    players: bool = False
    choice: bool = False

    @property
    def follows_the_deal(self) -> bool:
        return self.order and self.others

    @property
    def is_remembered(self) -> bool:
        """Whether it names the rank that a table remembers, which `wild_rank` may then give."""
        return self.follows_the_deal or self.players


class Effect(NamedTuple):
    """What a step does to the cards and the chips.

    Attributes:
        own: The card that it gives each player, `d` or `u`.
        each: How many more cards it may take from the deck for each player.
        spare: How many it may take for the table, other than the `board`.
        drops: How many down cards every player gives up. Some players `may_drop` more.
        deals_up: Cards come face up in it, so triggers have something to watch.
        replaces: A board place, and the board card that may take it over.
        bets: It is sure to have a betting round.
        asks_who_stays: It is a round without betting, in which each player stays in or goes out.
        small_rounds: If it has all of the hand's betting, the rounds at the small bet.
        is_no_peek: Nobody sees the cards dealt before it until it turns them.
        is_public: It is betting, or follows from the board alone.
        puts_out: If it can put a player out, what the table is told; `{cards}` are the cause.
    """

    own: str = ""
    board: int = 0
    each: int = 0
    spare: int = 0
    drops: int = 0
    may_drop: int = 0
    deals_up: bool = False
    replaces: tuple[int, int] | None = None
    changes_cards: bool = False
    picks_down_card: bool = False
    charges_fee: bool = False
    only_once: bool = False
    bets: bool = False
    asks_who_stays: bool = False
    small_rounds: int | None = None
    is_no_peek: bool = False
    is_public: bool = False
    puts_out: str = ""


class Finding(NamedTuple):
    """The mask of the `cards` that a wild rule named in a deal, and the `causes` that Rust gives.

    `places` has the number of the `board` card that lies at each place, and `names` the seats'.
    """

    cards: int
    causes: bytes
    board: bytes
    places: Sequence[int]
    names: Sequence[str]


@dataclass_transform(frozen_default=True)
class RulePart(Part, ABC):
    """A step, a trigger or another rule of a game. A step's `game` has only earlier steps."""

    def __init_subclass__(cls) -> None:
        """Makes every kind of part a frozen dataclass."""
        # They share the methods below, since to compile them for each kind slows every start.
        dataclass(frozen=True, eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__qualname__}({fields})"

    @abstractmethod
    def _reads(self, game: "Outline") -> Reads:
        """What it looks at."""

    @abstractmethod
    def _describe(self, game: "Outline") -> str:
        """Its words in the game's rules."""

    @abstractmethod
    def _faults(self, game: "Outline") -> Faults:
        """Why it cannot work in this game."""


class ContestRule(RulePart):
    """Divides the pot in a way other than one high hand and one low."""

    @abstractmethod
    def _divide(self, contests: tuple[Contest, ...]) -> tuple[Contest, ...]:
        """The contests that it makes of those that the pot has so far."""


class PlanPart(RulePart):
    """A part that is an item of the plan."""

    _assumption: ClassVar[str] = ""

    def _to_plan(self, game: "Outline") -> dict[str, Any]:
        """The Rust variant of the same name, with its fields. Rust needs no fee and no scope."""
        fields: dict[str, Any] = {"kind": kind_name(type(self))}
        for name, hint in field_hints(type(self)).items():
            if hint != Fee | None and name not in WildRule.__dataclass_fields__:
                value, convert = getattr(self, name), PLAN_VALUES.get(hint)
                fields[name] = convert(value) if convert and value is not None else value
        return fields

    def _assumptions(self) -> Iterable[str]:
        """What odds take players to do about it, wherever in the hand they are."""
        return [self._assumption] if self._assumption else []


class Step(PlanPart):
    """One step of a hand."""

    # What stands before its one number in a flow's text, if it has such a short form.
    _word: ClassVar[str] = ""
    # What odds say of its choice among cards, if a seat has yet to make it.
    _choice_words: ClassVar[str] = ""
    # What the solver calls it, if it refuses a spot because this is still to come.
    _noun: ClassVar[str] = "a choice other than a bet"

    @abstractmethod
    def _effect(self) -> Effect: ...


class Trigger(PlanPart):
    """A rule that watches the cards dealt up."""

    _extra_cards: ClassVar[int] = 0
    # Whether it ends the hand. If so it comes first, and a rolled or picked card sets it off too.
    _ends_the_hand: ClassVar[bool] = False

    def _reads(self, game: "Outline") -> Reads:
        return Reads(up=True, order=True)

    def _faults(self, game: "Outline") -> Faults:
        if not (game.ends_with_up_cards if self._ends_the_hand else game.deals_up):
            yield "needs cards that are dealt up"

    def _charges_fee(self) -> bool:
        """Whether it charges the game's fee, and not one of its own."""
        return False

    def _brings_a_free_card(self) -> bool:
        return False


class WildRule(PlanPart):
    """Names some wild cards.

    It may hold in one `half` only, in one `way` only (counted from 0), or for a player's own
    cards and not the board's (`own_only`).
    """

    _: KW_ONLY
    half: Half | None = None
    way: Annotated[int, range(MAX_WAYS)] | None = None
    own_only: bool = False

    @abstractmethod
    def _explain(self, game: "Outline", found: Finding) -> str:
        """Why it named what it did, to follow the names of the cards."""

    def _faults(self, game: "Outline") -> Faults:
        reads = self._reads(game)
        yield from game.off_the_board(reads.board)
        if reads.down and not reads.up and "d" not in game.own:
            yield "needs a down card"
        if (reads.others or (reads.up and not reads.down)) and "u" not in game.own:
            yield "needs an up card"

    def _holds_in(self, contest: Contest) -> bool:
        is_in_a_way = any(self.way in (None, way) for way in contest.ways)
        return is_in_a_way and self.half in (None, contest.half)

    def _notes(self, game: "Outline") -> Iterable[str]:
        """Notes for the rules, on points that players argue about."""
        return ()

    def _takes_aces_wild(self) -> bool:
        """Whether the game's `aces_wild` bears on it."""
        return False


# The usual answers. They are not defaults, so that a new part cannot forget the question.
def reads_nothing(part: RulePart, game: "Outline") -> Reads:
    return Reads()


def no_faults(part: RulePart, game: "Outline") -> Faults:
    return ()


@dataclass(frozen=True)
class Outline:
    """What a part is told of its game: the other parts, and the cards that the steps deal.

    For a step, `steps` are those before it and `later` those after it.
    """

    steps: tuple[Step, ...]
    triggers: tuple[Trigger, ...] = ()
    wild_rules: tuple[WildRule, ...] = ()
    ways: tuple[Way, ...] = ()
    aces_wild: bool = True
    declare: str = ""
    pot: str = "high"
    contest_rules: tuple[ContestRule, ...] = ()
    later: tuple[Step, ...] = ()
    has_ghost: bool = False

    def before(self, index: int) -> "Outline":
        """The game as the step at an index finds it."""
        return replace(self, steps=self.steps[:index], later=self.steps[index + 1 :])

    @cached_property
    def effects(self) -> list[Effect]:
        return [step._effect() for step in self.steps]

    @cached_property
    def own(self) -> str:
        """The cards that every player ends with, in the order of the flow: `"dduu"`."""
        own = ""
        for effect in self.effects:
            own = "".join((own + effect.own).rsplit("d", effect.drops))
        return own

    @cached_property
    def dealt(self) -> int:
        """How many cards every player is dealt, with those that they drop."""
        return sum(len(effect.own) for effect in self.effects)

    @cached_property
    def down(self) -> int:
        """The down cards that are left to a player who has had to give up the most."""
        return self.own.count("d") - sum(effect.may_drop for effect in self.effects)

    @cached_property
    def is_no_peek(self) -> bool:
        return any(effect.is_no_peek for effect in self.effects)

    @cached_property
    def deals_up(self) -> bool:
        return any(effect.deals_up for effect in self.effects)

    @cached_property
    def ends_with_up_cards(self) -> bool:
        return self.deals_up or "u" in self.own

    @cached_property
    def replacements(self) -> dict[int, int]:
        """For each board place that another board card may take over, the number of that card."""
        return dict(effect.replaces for effect in self.effects if effect.replaces)

    @cached_property
    def first_round(self) -> int | None:
        """The index of the first step that is sure to have betting, or to ask who stays."""
        return next((n for n, it in enumerate(self.effects) if it.bets or it.asks_who_stays), None)

    @cached_property
    def opens_with_betting(self) -> bool:
        """Whether its first round is one that blinds or a bring-in could start."""
        return self.first_round is not None and self.effects[self.first_round].bets

    @cached_property
    def board(self) -> int:
        return sum(effect.board for effect in self.effects)

    @cached_property
    def extra(self) -> int:
        """The most down cards that a player can get beyond `own`."""
        return sum(trigger._extra_cards for trigger in self.triggers)

    def cards_needed(self, players: int) -> int:
        """The most cards that a hand can take from the deck, but for draws and extra cards."""
        cards = (players * (len(it.own) + it.each) + it.board + it.spare for it in self.effects)
        return sum(cards) + self.has_ghost * len(self.own)

    def lines(self, way: Way) -> tuple[tuple[int, ...], ...]:
        """A way's lines on this board."""
        return (tuple(range(self.board)),) if way.lines is None else way.lines

    def off_the_board(self, places: Iterable[int]) -> Faults:
        """The fault of naming any place that the board lacks."""
        if max(places, default=-1) >= self.board:
            numbered = f", whose cards are numbered 0 to {self.board - 1}"
            yield "points off the board" + (numbered if self.board else ": the flow turns none")


def every(kind: type[_Kind], parts: Iterable[object]) -> tuple[_Kind, ...]:
    """The parts of one kind, in order."""
    return tuple(part for part in parts if isinstance(part, kind))


def kind_name(kind: type) -> str:
    """What TOML and Rust call a class of part: `board-rank`."""
    return re.sub("(?<=[a-z])(?=[A-Z])", "-", kind.__name__).lower()
