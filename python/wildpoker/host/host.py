"""`Host`, which runs a table for people and bots."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ..bots import Bot, Caller
from ..catalogue.registry import variants
from ..engine.actions import CHECK, FOLD, OUT, PASS, Action
from ..engine.chips.stakes import Stakes
from ..engine.config import stakes_for
from ..engine.views import View
from ..errors import IllegalActionError, RulesError, with_names
from ..game import Variant, variant
from ..play import Play
from ..table import Table
from .settings import HostSettings

BOT_NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivo", "Jo")

Position: TypeAlias = tuple[int, int]
"""How many hands have been finished, and how many moves have been made since."""


class HandAtTable(NamedTuple):
    """A hand, with its `number` from 1 and the `names` in its seats."""

    number: int
    names: tuple[str, ...]
    dealer: str
    play: Play

    def view(self, name: str | None) -> View:
        """Anyone who was not dealt in is a spectator."""
        return self.play.view(self.names.index(name) if name in self.names else None)


class Roster(Struct, forbid_unknown_fields=True):
    """Who is a bot, and what waits for the end of the hand.

    The hands of the `absent` are checked or folded for them.
    """

    bots: list[str] = []
    joining: list[str] = []
    buying: list[str] = []
    leaving: list[str] = []
    sitting_out: list[str] = []
    absent: list[str] = []


def set_listed(names: list[str], name: str, is_listed: bool) -> None:
    """Adds a name or takes it out. Doing so twice changes nothing."""
    if is_listed != (name in names):
        (names.append if is_listed else names.remove)(name)


class Host:
    """Deals, finishes hands and plays the bots. A front end only asks people, and saves."""

    def __init__(self, table: Table, settings: HostSettings, roster: Roster) -> None:
        self.table, self.settings, self.roster = table, settings, roster

    @property
    def hand(self) -> HandAtTable | None:
        """The hand in progress."""
        table = self.table
        if table.play is None or table.dealer is None:
            return None
        return HandAtTable(table.hands_played + 1, table.seats, table.dealer, table.play)

    @property
    def position(self) -> Position:
        play = self.table.play
        return self.table.hands_played, 0 if play is None else len(play._engine.moves)

    @property
    def to_act(self) -> str | None:
        seat = None if self.table.play is None else self.table.play.to_act
        return None if seat is None else self.table.seats[seat]

    @property
    def seated(self) -> list[str]:
        """Everyone who will have a seat when this hand is over."""
        everyone = [*self.table.players, *self.roster.joining]
        return [name for name in everyone if name not in self.roster.leaving]

    @property
    def playing(self) -> list[str]:
        """Between hands, those who have chips and are not sitting out."""
        return [it for it in self.table._session.with_chips() if it not in self.roster.sitting_out]

    @property
    def next_dealer(self) -> str | None:
        """Between hands. It is `None` until seats are drawn, which the first deal does."""
        return self.table._session.seating.next_dealer(self.playing)

    def join(self, name: str) -> None:
        """A newcomer buys in. One who comes back has the chips that they left with."""
        set_listed(self.roster.joining, name, name not in self.table.players)
        for names in (self.roster.leaving, self.roster.absent, self.roster.sitting_out):
            set_listed(names, name, False)

    def leave(self, name: str, *, is_absent: bool = False) -> None:
        is_seated = name in self.table.players
        set_listed(self.roster.leaving, name, is_seated)
        set_listed(self.roster.absent, name, is_seated and is_absent)
        for names in (self.roster.joining, self.roster.buying):
            set_listed(names, name, False)

    def change_seats(self) -> list[str]:
        """Between hands, carries out what has waited, and gives the names of those who rebought."""
        table, roster, chips = self.table, self.roster, self.settings.chips
        for name in roster.leaving:
            table.leave(name)
        for name in roster.joining:
            table.join(name, 0 if name in table._session.members else chips)
        buyers = [
            name
            for name, stack in table.stacks.items()
            if name in roster.buying or (name in roster.bots and not stack)
        ]
        for name in buyers:
            table.buy(name, chips)
        roster.joining, roster.buying, roster.leaving, roster.absent = [], [], [], []
        return buyers

    def fits(self, game: Variant) -> bool:
        return len(self.playing) <= game.max_players

    def check_game(self, game: Variant) -> None:
        """Refuses a game that cannot be dealt next."""
        if not self.fits(game):
            seats = f"{game.id} seats {game.max_players}"
            raise RulesError(f"{seats}, and there are {len(self.playing)} of you")
        stakes_for(game, self._stakes(), game.max_players)

    def pick_game(self, favourites: Sequence[Variant] = ()) -> Variant:
        """A bot's choice: one of the `favourites` that fit, or else any game with wild cards."""
        games = [*filter(self.fits, favourites)]
        games = games or [*filter(self.fits, map(variant, variants(wild=True)))]
        return random.Random(self._seed()).choice(games)

    def deal(self, game: Variant, limit: str | None = None) -> None:
        """The deal skips those who sit out. If a carried game is short of seats, newcomers wait."""
        table = self.table
        if table.dealer is None:
            table.draw_seats()
        table._session.seating = replace(table._session.seating, dealer=self.next_dealer)
        out = {*table.players} - {*self.playing[: game.max_players]}
        table.start(game, stakes=self._stakes(limit), sitting_out=out)

    def act(self, name: str, action: Action | str, position: Position) -> None:
        """Makes a move in answer to a position. One that is refused changes nothing."""
        hand = self.hand_at(position)
        if name != self.to_act:
            raise IllegalActionError("it is not your turn")
        try:
            hand.play.apply(action)
        except IllegalActionError as error:
            raise IllegalActionError(with_names(error, hand.names.__getitem__)) from None

    def hand_at(self, position: Position) -> HandAtTable:
        """The hand in progress, if it is still at that position."""
        if (hand := self.hand) is None or position != self.position:
            raise IllegalActionError("that came too late: the hand has moved on")
        return hand

    def automatic_move(self) -> Callable[[], Action] | None:
        """If no person is to act, what decides the move. It has only a view, for any thread."""
        hand, name = self.hand, self.to_act
        if hand is None or name not in (*self.roster.bots, *self.roster.absent):
            return None
        view = hand.view(name)
        is_absent = name in self.roster.absent
        choose = give_up if is_absent else Bot(self._seed(len(view.events))).choose
        return lambda: choose(view)

    def call_clock(self, seconds: float, position: Position) -> None:
        self.hand_at(position)
        self.table._session.settings.clock = seconds
        self.table.call_clock()

    def check_clock(self) -> None:
        """If time has run out, that hand is dead, and its player sits out."""
        if (name := self.table.check_clock()) is not None:
            set_listed(self.roster.sitting_out, name, name not in self.roster.bots)

    def finish(self) -> HandAtTable | None:
        """Enters the hand in the ledger and gives it, if it has ended."""
        if (hand := self.hand) is None or not hand.play.over:
            return None
        self.table.finish(hand.play)
        return hand

    def _stakes(self, limit: str | None = None) -> Stakes:
        """No flag sets the rule for odd chips, so it stays the one that the table began with."""
        first = self.table._session.settings.stakes or Stakes()
        return replace(self.settings.stakes(limit), odd_chip=first.odd_chip)

    def _seed(self, *place: int) -> int | None:
        """One for each choice of a bot, so that a seeded session goes the same after a break."""
        if (seed := self.table._session.seed) is None:
            return None
        return random.Random(str((seed, self.table.hands_played, *place))).getrandbits(64)


def give_up(view: View) -> Action:
    """It adds no chips, but a hand that is all in keeps its chance."""
    free = (CHECK, PASS) if view.seat in view.all_in else (CHECK, PASS, FOLD, OUT)
    return next((it for it in free if it in view.legal_actions), None) or Caller().choose(view)
