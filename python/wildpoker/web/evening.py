"""An evening of people with browsers: who may do what, and when the next hand is dealt."""

from collections.abc import Collection
from typing import assert_never

from msgspec import Struct, field

from ..catalogue.registry import variants
from ..errors import IllegalActionError
from ..game import Variant, variant
from ..host.host import BOT_NAMES, HandAtTable, Host, Position, set_listed
from ..spec.fields import MAX_PLAYERS
from ..table.session import read_name
from ..text import quote
from . import commands, limits
from .games import find_game
from .people import People, Visitor, lookalike, new_secret, plain


class Links(Struct, forbid_unknown_fields=True):
    """The secret of each link, and the port that they were printed with."""

    host: str = field(default_factory=new_secret)
    players: str = field(default_factory=new_secret)
    port: int | None = None


class Evening:
    """It does no input or output.

    `offered` are the host's games, and `chosen` is the dealer's. `last` is the hand that ended
    last, and `unsaved` are those that the file lacks. `present` are the browsers with a page open.
    """

    def __init__(self, host: Host, links: Links, people: People, bots_flag: int = 0) -> None:
        self.host, self.links, self.people, self.bots_flag = host, links, people, bots_flag
        self.offered: list[Variant] = []
        self.chosen: Variant | None = None
        self.last: HandAtTable | None = None
        self.unsaved: list[HandAtTable] = []
        self.present: Collection[str] = ()
        self.ready: set[str] = set()

    @property
    def only_game(self) -> Variant | None:
        """The game that must be dealt next, if the dealer has no choice."""
        return self.host.table.next_game or (self.offered[0] if len(self.offered) == 1 else None)

    @property
    def next_game(self) -> Variant:
        """Until the dealer chooses, the last game again, or else the first in the list."""
        if game := self.only_game or self.chosen:
            return game
        return next(filter(self.host.fits, [*self.offered, variant(variants()[0])]))

    @property
    def most_seats(self) -> int:
        return self.offered[0].max_players if len(self.offered) == 1 else MAX_PLAYERS

    @property
    def names_present(self) -> set[str]:
        return {name for browser, name in self.people.names.items() if browser in self.present}

    @property
    def awaited(self) -> list[str]:
        """Those who hold up the next hand: its dealer, and anyone still reading a showdown."""
        last, present = self.last, self.names_present
        readers = last.names if last and last.play._engine.state.shown_down else ()
        needed = ({*readers, self.host.next_dealer} & present) - {*self.host.roster.sitting_out}
        return [name for name in self.host.table.players if name in needed - self.ready]

    def may_deal(self, visitor: Visitor) -> bool:
        name = self.people.name_of(visitor)
        return visitor.is_host or (name is not None and name == self.host.next_dealer)

    def handle(self, visitor: Visitor, command: commands.Command) -> None:
        """Carries out a command. One that is refused is a `WildPokerError`, and changes nothing."""
        host, roster = self.host, self.host.roster
        if isinstance(command, commands.HostCommand) and not visitor.is_host:
            raise IllegalActionError("only the host can do that")
        match command:
            case commands.Join(name):
                self._join(visitor, read_name(name))
            case commands.Leave():
                host.leave(self._seated(visitor))
            case commands.SitOut(is_out):
                set_listed(roster.sitting_out, self._seated(visitor), is_out)
            case commands.Buy(bought, is_wanted):
                name = self._seated(visitor)
                if name in host.table.players and bought == self.bought(name):
                    set_listed(roster.buying, name, is_wanted)
            case commands.Act(position, action):
                if (name := self.people.name_of(visitor) or "") in roster.absent:
                    raise IllegalActionError("the host has removed you, so this hand plays itself")
                host.act(name, action, position)
            case commands.Choose(position, key, options):
                self._check_deal(visitor, position)
                if self.only_game is not None:
                    raise IllegalActionError("there is no choice of game for this hand")
                host.check_game(game := find_game(self.offered, key, options))
                self.chosen = game
            case commands.Ready(position):
                self._check_between_hands(position)
                self.ready.add(self._seated(visitor))
            case commands.Deal(position):
                self._check_deal(visitor, position)
                self._deal()
            case commands.Remove(name):
                name = self._at_the_table(name)
                host.leave(name, is_absent=True)
                set_listed(self.people.removed, name, name not in roster.bots)
            case commands.SetBots(count):
                self.set_bots(count)
            case commands.AnswerClaim(code, is_granted):
                self._answer_claim(code, is_granted)
            case commands.CallClock(position, seconds):
                host.call_clock(seconds, position)
            case _:
                assert_never(command)
        self.advance()

    def advance(self) -> None:
        """Does what needs nobody: ends a hand, changes seats, and deals if all are ready."""
        host = self.host
        host.check_clock()
        if ended := host.finish():
            self.last = ended
            self.unsaved.append(ended)
        if host.hand is not None:
            return
        host.change_seats()
        if ended and self.only_game is None and host.next_dealer in host.roster.bots:
            self.chosen = host.pick_game(self.offered)
        self.ready &= {*host.table.players}
        if self.chosen is not None and not host.fits(self.chosen):
            self.chosen, self.ready = None, set()
        if self.last and self.ready and not self.awaited and len(host.playing) > 1:
            self._deal()
            self.advance()  # The antes may have put everyone all in.

    def bought(self, name: str) -> int:
        member = self.host.table._session.members.get(name)
        return 0 if member is None else member.bought

    def seated_bots(self) -> list[str]:
        return [name for name in self.host.seated if name in self.host.roster.bots]

    def set_bots(self, count: int) -> None:
        host, bots = self.host, self.seated_bots()
        if len(host.seated) - len(bots) + count > self.most_seats:
            raise IllegalActionError(
                f"there is no seat for that bot: the table has {self.most_seats}"
            )
        for name in bots[count:]:
            host.leave(name)
        spare = [name for name in map(_bot_name, BOT_NAMES) if name not in bots]
        for name in spare[: max(0, count - len(bots))]:
            set_listed(host.roster.bots, name, True)
            host.join(name)

    def _join(self, visitor: Visitor, typed: str) -> None:
        people = self.people
        if visitor.browser is None:
            raise IllegalActionError("this page cannot take a seat: allow cookies, and reload")
        if not plain(typed) or lookalike(typed, map(_bot_name, BOT_NAMES)):
            raise IllegalActionError(f"{quote(typed)} cannot be a player's name: choose another")
        own, known = people.name_of(visitor), lookalike(typed, people.names.values())
        if own is not None and own != known:
            raise IllegalActionError(f"you are {quote(own)} for this evening")
        if known is not None and (own is None or own in people.removed):
            if own is None and known in self.names_present:
                advice = "choose another name or, if that is you, close your other page"
                raise IllegalActionError(f"{quote(known)} is here already: {advice}")
            return people.claim(visitor.browser, known)
        if own is None and len(people.names) >= limits.NAMES:
            raise IllegalActionError(f"an evening has room for {limits.NAMES} names")
        self._seat(own or typed)
        return people.bind(visitor.browser, own or typed)

    def _seat(self, name: str) -> None:
        """At a full table, a bot makes room."""
        host = self.host
        if name in host.seated:
            return
        if len(host.seated) >= self.most_seats:
            if not (bots := self.seated_bots()):
                raise IllegalActionError(f"the table is full, with {self.most_seats} seats")
            host.leave(bots[-1])
        host.join(name)

    def _answer_claim(self, code: str, is_granted: bool) -> None:
        people = self.people
        claim = next((it for it in people.claims if it.code == code), None)
        if claim is None:
            return
        if not is_granted:
            people.claims.remove(claim)
            return
        has_moved = people.names.get(claim.browser) != claim.name
        # Or the host could look at anyone's cards, by asking for their seat.
        if has_moved and claim.name in self.names_present:
            raise IllegalActionError(f"{quote(claim.name)} is still here, and keeps the seat")
        self._seat(claim.name)
        people.bind(claim.browser, claim.name)
        if has_moved:
            people.given_back[claim.name] = self.host.table.hands_played

    def _seated(self, visitor: Visitor) -> str:
        if (name := self.people.name_of(visitor)) is None or name not in self.host.seated:
            raise IllegalActionError("you have no seat")
        return name

    def _at_the_table(self, name: str) -> str:
        return name if name in self.host.seated else self.host.table._session.seated(name)

    def _check_between_hands(self, position: Position) -> None:
        if self.host.hand is not None or position != self.host.position:
            raise IllegalActionError("that came too late: the hand has been dealt")

    def _check_deal(self, visitor: Visitor, position: Position) -> None:
        if not self.may_deal(visitor):
            raise IllegalActionError("it is not your deal")
        self._check_between_hands(position)

    def _deal(self) -> None:
        if len(self.host.playing) < 2:
            raise IllegalActionError("a hand needs two players with chips")
        self.host.deal(game := self.next_game)
        self.chosen, self.ready = game, set()


def _bot_name(name: str) -> str:
    return f"Bot {name}"
