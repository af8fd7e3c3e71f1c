"""A hand as JSON: its configuration and its moves, which loading checks by making them again."""

import functools
import json
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta, Struct, structs, to_builtins

from ..cards import DECK, UNKNOWN
from ..catalogue.house_rules import from_dict, to_dict
from ..checks import check_size, whole_number
from ..engine.actions import Action
from ..engine.chips.stakes import Rake, Stakes, chips
from ..engine.config import HandConfig, checked_config
from ..engine.deck import KEY_BYTES, TABLE
from ..engine.engine import Engine, Move
from ..errors import HistoryError, WildPokerError
from ..files import old_formats
from ..files.json import known_keys, read_as, read_json
from ..game import Variant
from .replay.recorded_deck import HandRecord
from .replay.replay_engine import ReplayEngine

FORMAT = 4
MAX_CHARACTERS = 2_000_000
SEAT_SETS = ("must_cover", "keep_behind", "posts", "unknown_stacks")

_FORFEIT = "forfeit"
_Code = Annotated[int, Meta(ge=0, le=UNKNOWN)]


class _Hand(Struct, omit_defaults=True):
    format: int
    variant: Any
    stakes: Any
    stacks: list[int]
    carried: int
    key: str
    deck: list[Annotated[int, Meta(ge=0, lt=len(DECK))]]
    moves: list[tuple[int, Any]]
    must_cover: list[int] = []
    keep_behind: list[int] = []
    posts: list[int] = []
    unknown_stacks: list[int] = []
    scale: int = 1
    record: Any = None
    format_1_rules: bool = False


class _Record(Struct, omit_defaults=True, rename={"completes_bring_in": "completes"}):
    """A `HandRecord`, and how many of the `moves` are its own."""

    dealt: list[tuple[Annotated[int, Meta(ge=TABLE)], list[_Code]]]
    shown: list[tuple[int, list[_Code]]]
    mucked: tuple[int, ...]
    bring_in: int | None
    completes_bring_in: bool
    lenient: bool
    moves: int | None
    opener: int | None = None
    calls_short: bool = False


def dump_hand(engine: Engine) -> str:
    config = engine.config
    hand = _Hand(
        format=FORMAT,
        variant=to_dict(config.variant, whole=True),
        stakes=stakes_to_dict(config.stakes),
        stacks=list(config.stacks),
        carried=config.carried,
        key=config.key.hex(),
        deck=list(config.top),
        moves=[(seat, str(action or _FORFEIT)) for seat, action in engine.moves],
        **{name: sorted(getattr(config, name)) for name in SEAT_SETS},
        scale=config.scale,
        format_1_rules=config.is_format_1,
    )
    if isinstance(engine, ReplayEngine):
        record = vars(engine.record).copy()
        for name in ("dealt", "shown"):
            record[name] = [(place, list(cards)) for place, cards in record[name].items()]
        hand.record = _Record(**record, moves=engine.recorded_moves)
    text = json.dumps(to_builtins(hand))
    check_size(len(text), MAX_CHARACTERS, "the saved hand")
    return text


def load_hand(text: str) -> Engine:
    data = read_json(text, "a saved play", FORMAT, MAX_CHARACTERS)
    try:
        game = _read_game(data.get("variant"))
        return _read(read_as(_Hand, data, "the play"), game)
    except (WildPokerError, TypeError) as error:
        raise HistoryError._around(error, "a saved play is broken: ") from error


def _read_game(table: object) -> Variant:
    """Hands share a few games, and checking and compiling one costs more than all its moves."""
    try:
        return _game_of(json.dumps(table))
    except RecursionError:
        return from_dict(table, Variant)


@functools.lru_cache(maxsize=128)
def _game_of(text: str) -> Variant:
    return from_dict(json.loads(text), Variant)


def stakes_to_dict(stakes: Stakes) -> dict[str, Any]:
    """Stakes as JSON-ready values."""
    data = vars(stakes).copy()
    if stakes.rake:
        share = stakes.rake.share
        data["rake"] = asdict(stakes.rake)
        if isinstance(share, Fraction):
            data["rake"]["share"] = [share.numerator, share.denominator]
    if stakes.royalties:
        data["royalties"] = {key.name: amount for key, amount in stakes.royalties.items()}
    return data


def stakes_from_dict(value: object) -> Stakes:
    """The stakes that `stakes_to_dict` gave. A fault is a `WildPokerError` or a `TypeError`."""
    data = known_keys(value, "stakes", [field.name for field in fields(Stakes)])
    stakes = Stakes(**{name: item for name, item in data.items() if name != "rake"})
    if data.get("rake") is None:
        return stakes
    rake = known_keys(data["rake"], "rake", [field.name for field in fields(Rake)])
    if isinstance(rake.get("share"), list) and len(rake["share"]) == 2:
        above, below = rake["share"]
        share = Fraction(chips(above, "the share's numerator"), chips(below, "its denominator", 1))
        rake = rake | {"share": share}
    return replace(stakes, rake=Rake(**rake))


def read_seats(seats: Sequence[object], name: str, config: HandConfig) -> frozenset[int]:
    last = len(config.stacks) - 1
    return frozenset(whole_number(seat, f"a seat in {name}", 0, last) for seat in seats)


def _read(hand: _Hand, game: Variant) -> Engine:
    if len(hand.key) != 2 * KEY_BYTES or hand.key.strip("0123456789abcdef"):
        raise HistoryError(f"key must be {2 * KEY_BYTES} hexadecimal digits")
    stakes, key = stakes_from_dict(hand.stakes), bytes.fromhex(hand.key)
    config = checked_config(game, hand.stacks, stakes, hand.carried, key, hand.deck)
    seats = {name: read_seats(getattr(hand, name), name, config) for name in SEAT_SETS}
    is_format_1 = hand.format_1_rules or old_formats.has_format_1_rules(hand.format)
    config = config.replace(is_format_1=is_format_1, scale=chips(hand.scale, "scale", 1), **seats)
    moves = [_move(seat, text, number) for number, (seat, text) in enumerate(hand.moves, 1)]
    if hand.record is None:
        return Engine(config, moves)
    saved = read_as(_Record, hand.record, "record")
    places = [max(place, 0) for place, _ in saved.dealt] + [seat for seat, _ in saved.shown]
    places += [*saved.mucked, saved.bring_in or 0, saved.opener or 0]
    read_seats(places, "the record", config)
    whole_number(saved.moves or 0, "the record's moves", 0, len(moves))
    record = structs.asdict(saved)
    for name in ("dealt", "shown"):
        record[name] = {place: _cards(codes) for place, codes in record[name]}
    del record["moves"]
    return ReplayEngine(config, HandRecord(**record), moves, saved.moves)


def _cards(codes: list[int]) -> bytes:
    if any(len(DECK) <= code < UNKNOWN for code in codes):
        raise HistoryError("the record has a number that is no card's")
    return bytes(codes)


def _move(seat: int, text: Any, number: int) -> Move:
    try:
        return seat, None if text == _FORFEIT else Action.parse(text)
    except (WildPokerError, TypeError) as error:
        raise HistoryError._around(error, f"move {number}: ", move=number) from error
