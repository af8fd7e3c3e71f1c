"""A solution as a file: NumPy arrays and a JSON header in a zip archive, with no pickle."""

import io
import json
import math
import zipfile
import zlib
from typing import Annotated, Any, BinaryIO, NamedTuple

import numpy as np
from msgspec import Meta, Struct, to_builtins
from numpy.typing import NDArray

from .._core import SolverSolution
from ..arrays import thread_count
from ..cards import DECK
from ..catalogue.house_rules import from_dict, to_dict
from ..engine.config import stakes_for
from ..errors import Argument, HistoryError, WildPokerError
from ..files import PathLike, decode, path_text
from ..files.json import read_as, read_json
from ..game import Variant
from ..history.saved_hand import MAX_CHARACTERS, stakes_from_dict, stakes_to_dict
from ..text import printable
from .arguments import Hands, Setup, checked
from .sizes import read_sizes
from .spot import Spot

FORMAT = 1

_Codes = list[Annotated[int, Meta(ge=0, lt=len(DECK))]]
_BROKEN_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, MemoryError)


class Contents(NamedTuple):
    """The fields of a `Solution`. They are pickled as its file."""

    value: tuple[float, float]
    exploitability: float
    iterations: int
    spot: Spot
    solved: SolverSolution

    def __reduce__(self) -> tuple[Any, ...]:
        write(file := io.BytesIO(), self)
        return _read, (file, math.inf)


class _Header(Struct):
    format: int
    variant: Any
    seats: tuple[str, str]
    board: _Codes
    dead: _Codes
    pot: int | None
    stack: int
    stakes: Any
    bets: list[float | str]
    raises: list[float | str]
    fixed: _Codes
    value: tuple[float, float]
    exploitability: float
    iterations: int


def write(file: BinaryIO, contents: Contents) -> None:
    setup = contents.spot.setup
    header = _Header(
        format=FORMAT,
        variant=to_dict(setup.game, whole=True),
        seats=(setup.seats[0], setup.seats[1]),
        board=list(setup.board),
        dead=list(setup.dead),
        pot=setup.pot,
        stack=setup.stack,
        stakes=stakes_to_dict(setup.stakes),
        bets=list(setup.bets),
        raises=list(setup.raises),
        fixed=list(setup.fixed),
        value=contents.value,
        exploitability=contents.exploitability,
        iterations=contents.iterations,
    )
    arrays: dict[str, Any] = {"strategy": contents.solved.stored()}
    for seat, (hands, weights) in enumerate(setup.ranges):
        arrays |= {f"hands_{seat}": hands, f"weights_{seat}": weights}
    with zipfile.ZipFile(file, "w") as archive:
        # A `ZipInfo` has a fixed date, so the same solution gives the same file.
        archive.writestr(zipfile.ZipInfo("solution.json"), json.dumps(to_builtins(header)))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def load(path: PathLike, limit: float) -> Contents:
    """What is in a file, if it needs at most `limit` bytes."""
    location = path_text(path)
    name = printable(location)
    try:
        with open(location, "rb") as file:
            return _read(file, limit)
    except WildPokerError as fault:
        raise HistoryError._around(fault, f"{name}: ", file=name) from None
    except OSError as fault:
        raise HistoryError(f"cannot read {name}: {fault.strerror or fault}", file=name) from fault
    except (ValueError, TypeError, *_BROKEN_ARCHIVE) as fault:
        cause = printable(str(fault)[:200])
        raise HistoryError(f"{name} is not a saved solution: {cause}", file=name) from None


def _read(file: BinaryIO, limit: float) -> Contents:
    with zipfile.ZipFile(file) as archive:
        with archive.open("solution.json") as member:
            text = decode(member.read(MAX_CHARACTERS + 1), HistoryError, "its header")
        data = read_json(text, "a saved solution", FORMAT, MAX_CHARACTERS)
        header = read_as(_Header, data, "its header")
        if (size := sum(member.file_size for member in archive.infolist())) > limit:
            raise HistoryError(
                f"it holds {size:,} bytes, which is past the limit: raise ",
                Argument("max_memory_gb"),
            )
        ranges = _range(archive, 0), _range(archive, 1)
        spot = Spot(_setup(header, ranges), limit, thread_count(None))
        solved = spot.layout.restore(_array(archive, "strategy", np.float32, 1))
    return Contents(header.value, header.exploitability, header.iterations, spot, solved)


def _setup(header: _Header, ranges: tuple[Hands, Hands]) -> Setup:
    game = from_dict(header.variant, Variant)
    cards = header.seats, ranges, bytes(header.board), bytes(header.dead)
    chips = header.pot, header.stack, stakes_for(game, stakes_from_dict(header.stakes), 2)
    sizes = read_sizes(header.bets, "bets"), read_sizes(header.raises, "raises")
    return checked(Setup(game, *cards, *chips, *sizes, bytes(header.fixed)))


def _range(archive: zipfile.ZipFile, seat: int) -> Hands:
    hands = _array(archive, f"hands_{seat}", np.uint8, 2)
    weights = _array(archive, f"weights_{seat}", np.float64, 1)
    masks = np.left_shift(np.uint8(1), hands, dtype=np.uint64).sum(axis=1)
    are_hands = (hands < len(DECK)).all() and np.diff(np.sort(hands)).all()
    are_weights = ((weights > 0) & (weights <= 1)).all()
    if not (are_hands and are_weights and len(np.unique(masks)) == len(hands) == len(weights)):
        raise HistoryError(f"the range of seat {seat} is not different hands, each with a weight")
    return hands, weights


def _array(archive: zipfile.ZipFile, name: str, dtype: type, ndim: int) -> NDArray[Any]:
    with archive.open(f"{name}.npy") as member:
        array: NDArray[Any] = np.load(member, allow_pickle=False)
    if not isinstance(array, np.ndarray) or array.dtype != dtype or array.ndim != ndim:
        raise HistoryError(f"its {name} is not an array of the right kind")
    return array
