"""A session as JSON. Loading checks that its ledger sums to zero."""

import json
from collections.abc import Callable, Container, Sequence
from inspect import signature
from typing import Annotated, Any

from msgspec import Meta, Struct, structs, to_builtins

from ..catalogue.house_rules import from_dict, to_dict
from ..checks import check_size, whole_number
from ..engine.chips.stakes import MAX_CHIPS
from ..errors import HistoryError, WildPokerError
from ..files import old_formats
from ..files.json import known_keys, read_as, read_json
from ..game import Variant
from ..history.saved_hand import dump_hand, load_hand, stakes_from_dict, stakes_to_dict
from ..spec.fields import MAX_PLAYERS
from ..text import quote
from .hand import HandInProgress
from .seating import Seating
from .session import MAX_MEMBERS, Count, Member, Session, read_name
from .settings import TableSettings, seconds

FORMAT = 3
MAX_BYTES = 20_000_000


class _Hand(Struct, forbid_unknown_fields=True):
    seats: tuple[str, ...]
    dealer: str
    time_left: float | None
    play: str


class _Session(Struct, omit_defaults=True):
    format: int
    house: dict[str, Any]
    seed: int | None
    shuffles: Count
    hands_played: Count
    players: list[str]
    dealer: str | None
    waiting: list[str]
    members: Annotated[list[Member], Meta(max_length=MAX_MEMBERS)]
    raked: Count
    carried: Count
    hand: _Hand | None
    next_game: dict[str, Any] | None = None
    terminal: dict[str, Any] | None = None


def dump(session: Session) -> str:
    """The JSON of a session. It stores durations, so that no time passes while it is saved."""
    settings, seating, hand = session.settings, session.seating, session.hand
    now = session.time_charged()
    saved = _Session(
        format=FORMAT,
        house={
            **vars(settings),
            "stakes": settings.stakes and stakes_to_dict(settings.stakes),
            "chip_value": settings.chip_value and f"{settings.chip_value:f}",
        },
        seed=session.seed,
        shuffles=session.shuffles,
        hands_played=session.hands_played,
        players=list(seating.players),
        dealer=seating.dealer,
        waiting=sorted(seating.waiting),
        members=[
            structs.replace(member, seconds=session.seconds_seated(name, now))
            for name, member in session.members.items()
        ],
        raked=session.raked,
        carried=session.carried,
        hand=None,
        next_game=to_dict(session.next_game, whole=True) if session.next_game else None,
        terminal=session.terminal,
    )
    if hand is not None:
        saved.hand = _Hand(hand._seats, hand._dealer, hand._time_left(), dump_hand(hand._engine))
    return json.dumps(to_builtins(saved), ensure_ascii=False, indent=1) + "\n"


def encode(session: Session) -> bytes:
    """The file of a session, which must be small enough to be loaded."""
    data = dump(session).encode()
    check_size(len(data), MAX_BYTES, "the saved session", "bytes")
    return data


def load(text: str, time_source: Callable[[], float]) -> Session:
    data = read_json(text, "a saved table", FORMAT, MAX_BYTES)
    try:
        # The table does not read this, but a lone surrogate in it could not be saved again.
        json.dumps(data.get("terminal"), ensure_ascii=False).encode()
        return _read(read_as(_Session, data, "the table"), time_source)
    except (WildPokerError, TypeError, UnicodeEncodeError) as error:
        raise HistoryError._around(error, "a saved table is broken: ") from error


def _read(saved: _Session, time_source: Callable[[], float]) -> Session:
    house = known_keys(saved.house, "house", signature(TableSettings).parameters)
    house = old_formats.house_of_a_session(house, saved.format)
    if house.get("stakes") is not None:
        house["stakes"] = stakes_from_dict(house["stakes"])
    members = _members(saved)
    players = _names(saved.players, "players", members)
    dealer = None if saved.dealer is None else _names([saved.dealer], "dealer", players)[0]
    seating = Seating(players, dealer, frozenset(_names(saved.waiting, "waiting", players)))
    seed = None if saved.seed is None else whole_number(saved.seed, "seed", 0, 2**64 - 1)
    counts = saved.shuffles, saved.hands_played
    session = Session(TableSettings(**house), time_source, seed, *counts, seating, members)
    session.raked, session.carried = saved.raked, saved.carried
    if saved.next_game is not None:
        session.next_game = from_dict(saved.next_game, Variant)
        if not (session.carried and session.next_game.settlement):
            raise HistoryError("next_game is only for a pot that is carried in a game like Guts")
    session.terminal = saved.terminal
    session.seated_since = dict.fromkeys(players, session.time_charged())
    session.hand = None if saved.hand is None else _hand(saved.hand, session)
    return session


def _members(saved: _Session) -> dict[str, Member]:
    members = {}
    for member in saved.members:
        member.name = read_name(member.name)
        members[member.name] = member
        largest = max(member.bought, member.holds, abs(member.lent))
        whole_number(largest, f"the chips of {quote(member.name)}", 0, MAX_MEMBERS * MAX_CHIPS)
    if len(members) != len(saved.members):
        raise HistoryError("members must be different players")
    missing = sum(m.bought - m.holds for m in members.values()) - saved.raked - saved.carried
    if missing or sum(member.lent for member in members.values()):
        raise HistoryError("its ledger does not sum to zero")
    return members


def _names(listed: Sequence[str], key: str, among: Container[str]) -> tuple[str, ...]:
    names = tuple(map(read_name, listed[:MAX_PLAYERS]))
    if len(set(names)) != len(listed):
        raise HistoryError(f"{key} must be at most {MAX_PLAYERS} different players")
    for name in names:
        if name not in among:
            raise HistoryError(f"{key} names {quote(name)}, who is not at the table")
    return names


def _hand(saved: _Hand, session: Session) -> HandInProgress:
    seats = _names(saved.seats, "seats", session.seating.players)
    (dealer,) = _names([saved.dealer], "dealer", session.seating.players)
    engine = load_hand(saved.play)
    stacks = tuple(session.members[name].holds for name in seats)
    if (engine.config.stacks, engine.config.carried) != (stacks, session.carried):
        raise HistoryError("the hand in progress was not started with the players' chips")
    hand = HandInProgress(engine, seats, dealer, session.now, session.lock)
    if saved.time_left is not None:
        if seconds(saved.time_left, "time_left") < 0:
            raise HistoryError("time_left cannot be negative")
        hand._start_clock(saved.time_left)
    return hand
