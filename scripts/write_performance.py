"""Runs the benchmarks, saves their figures, and rewrites the tables of docs/performance.md.

Each table stands between `<!-- name -->` and `<!-- end -->`, and the rest of the page is kept.
"""

import argparse
import importlib.metadata
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "performance.md"
SAVED = ROOT / "benches" / "figures.json"
STRENGTH_TESTS = "benches/test_strength.py"

PYTHON_PEERS = [
    "eval7",
    "open-spiel",
    "pettingzoo",
    "phevaluator",
    "poker-equity",
    "pokerfast",
    "pokerkit",
]
RUST_PEERS = ["aya_poker", "rs_poker"]
RUST_SOLVER = "native-solver"
# The saved figures are in groups: these two, and one for each kernel.
RUST, STRENGTH = "Rust", "strength"
SAVED_FIELDS = ("value", "seconds", "peer_seconds", "count", "stderr", "detail")

TIME = "Time (lower is better)"
SPEED_UP = "Speed-up (higher is better)"
COST = "In yardstick hands (lower is better)"
RATIO = "Ratio of the times (lower is better)"
MEMORY = "Peak memory (lower is better)"


def run(*command, **options):
    done = subprocess.run(command, cwd=ROOT, text=True, check=False, **options)
    if done.returncode:
        sys.exit(f"this command failed, so the page is as it was: {' '.join(command)}")
    return done.stdout


def run_python_benchmarks(*arguments, **environment):
    """What the benchmarks say of the machine, and their figures by name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "figures.json")
        pytest = [sys.executable, "-m", "pytest", "-q", "--benchmark-quiet", f"--figures={path}"]
        run(*pytest, *arguments, env=os.environ | environment)
        machine = json.loads(path.read_text(encoding="utf-8"))
    return machine, {it["name"]: shortened(it) for it in machine.pop("figures")}


def shortened(figure):
    """The fields that have a value, with six digits of each float."""
    fields = {name: figure[name] for name in SAVED_FIELDS if figure[name] not in (None, "")}
    return {name: float(f"{it:.6g}") if type(it) is float else it for name, it in fields.items()}


def rust_figures(output):
    """The figures in the output of benches/rust."""
    lines = re.findall(r"^(\S.*?) +([\d.]+) (ns a hand|ms a spot)", output, re.MULTILINE)
    exponents = {"ns a hand": -9, "ms a spot": -3}
    return {name: {"seconds": float(f"{time}e{exponents[unit]}")} for name, time, unit in lines}


def measure_speed():
    """The machine, and the groups of figures that are times or memory."""
    crates = tomllib.loads((ROOT / "Cargo.lock").read_text(encoding="utf-8"))["package"]
    peers = {name: importlib.metadata.version(name) for name in PYTHON_PEERS}
    peers |= {
        it["name"]: it["version"] for it in crates if it["name"] in (*RUST_PEERS, RUST_SOLVER)
    }
    output = run("cargo", "bench", "--package", "wildpoker-benches", stdout=subprocess.PIPE)
    machine, figures = run_python_benchmarks("benches", "--ignore", STRENGTH_TESTS)
    groups = {RUST: rust_figures(output), machine["kernel"]: figures}
    for kernel in machine["kernels"]:
        if kernel not in groups:
            some = "benches", "-m", "each_kernel"
            _, groups[kernel] = run_python_benchmarks(*some, WILDPOKER_KERNEL=kernel)
    rust = run("rustc", "--version", stdout=subprocess.PIPE).split()[1]
    system = f"{platform.system()} on {platform.machine()}"
    return machine | {"system": system, "rust": rust, "peers": peers}, groups


class PageError(Exception):
    """The page cannot be made."""


class Figures:
    """Saved figures, by name."""

    def __init__(self, saved):
        self.machine, self._groups = saved["machine"], saved["figures"]
        # The one that the package chose comes first, and then the others from the widest.
        chosen = self.machine["kernel"]
        self.kernels = [chosen, *(it for it in reversed(self.machine["kernels"]) if it != chosen)]

    def get(self, name, group=None):
        """A figure from a group, which is by default that of the chosen kernel."""
        group = group or self.machine["kernel"]
        try:
            return self._groups[group][name]
        except KeyError:
            raise PageError(
                f"there is no figure {name!r} for {group}: was its benchmark skipped or renamed?"
            ) from None


def number(value, digits=2):
    """So many significant digits, with no exponent."""
    rounded = f"{value:.{digits - 1}e}"
    return f"{float(rounded):,.{max(0, digits - 1 - int(rounded.split('e')[1]))}f}"


def duration(seconds):
    units = [("s", 1), ("ms", 1e-3), ("µs", 1e-6)]
    unit, size = next((it for it in units if float(f"{seconds:.2g}") >= it[1]), ("ns", 1e-9))
    return f"{number(seconds / size)} {unit}"


def our_time(figure):
    return duration(figure["seconds"])


def peer_time(figure):
    return duration(figure["peer_seconds"])


def speed_up(figure):
    """The peer's time over ours, in bold if the peer is faster."""
    ratio = figure["peer_seconds"] / figure["seconds"]
    return f"{number(ratio)}×" if ratio >= 1 else f"**{number(ratio)}×**"


def time_and_speed_up(figure):
    return f"{our_time(figure)} ({speed_up(figure)})"


def cost(figure):
    ratio = figure["seconds"] / figure["peer_seconds"]
    return f"{number(ratio / 1e6)} million" if ratio >= 1e6 else number(ratio)


def time_ratio(figure):
    return f"{figure['seconds'] / figure['peer_seconds']:.2f}"


def megabytes(figure):
    return f"{figure['value']:.0f} MB"


def estimate(figure):
    return f"{figure['value']:+z.2f} ± {figure['stderr']:.2f}".replace("-", "−")


def table(head, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def by_figure(figures, head, columns, rows):
    """A table with a row for each figure.

    `rows` has each figure's name and first cells, under `head`. `columns` has the other headings,
    each with the function that makes its cell.
    """
    cells = [
        [*first, *(cell(figures.get(name)) for cell in columns.values())] for name, *first in rows
    ]
    return table([*head, *columns], cells)


def by_kernel(figures, head, cell, rows):
    """As `by_figure`, with a column for each kernel."""
    cells = [
        [*first, *(cell(figures.get(name, kernel)) for kernel in figures.kernels)]
        for name, *first in rows
    ]
    return table([*head, *(f"`{kernel}`" for kernel in figures.kernels)], cells)


def beside_peers(figures, title, rows):
    columns = {TIME: our_time, "Peer's time": peer_time, SPEED_UP: speed_up}
    return by_figure(figures, [title, "Peer"], columns, rows)


def in_yardstick_hands(figures, title, rows):
    return by_figure(figures, [title], {TIME: our_time, COST: cost}, rows)


def beside_itself(figures, rows):
    columns = {"Time": our_time, "Other time": peer_time, RATIO: time_ratio}
    return by_figure(figures, ["Work", "Against"], columns, rows)


def by_strength(figures, head, columns, rows):
    """A table of estimates. A row's name has `{}` where the key of each column goes."""
    cells = [
        [first, *(estimate(figures.get(name.format(key), STRENGTH)) for key in columns)]
        for name, first in rows
    ]
    return table([head, *columns.values()], cells)


def machine(figures):
    about = figures.machine
    peers = ", ".join(f"{name} {version}" for name, version in sorted(about["peers"].items()))
    yardstick = peer_time(figures.get("evaluate_many, seven cards, no wilds"))
    return (
        f"**Machine:** {about['cpu']}, {about['system']}, with the `{about['kernel']}` kernel,"
        f" Python {about['python']} and Rust {about['rust']}.\n"
        f"The yardstick takes {yardstick} a hand.\n\n**Peers:** {peers}."
    )


def seven_cards(figures):
    rules = {
        "no wilds": "no wild cards",
        "deuces": "deuces wild",
        "nine wilds": "deuces, jacks and the king of diamonds wild",
        "deuces, no threes": "deuces wild, in a deck without threes",
        "the bug": "a joker as the bug",
        "deuces, purity": "deuces wild, and `purity`",
        "deuces, ace-to-five": "deuces wild, ace-to-five low",
        "deuces, deuce-to-seven": "deuces wild, deuce-to-seven low",
    }
    rows = [(f"evaluate_many, seven cards, {key}", words) for key, words in rules.items()]
    count = figures.get(rows[0][0])["count"]
    return by_kernel(figures, [f"One of {count:,} hands, with"], time_and_speed_up, rows)


def omaha_and_dealing(figures):
    rules = {
        "deuces": "with deuces wild",
        "deuces, purity": "with deuces wild and `purity`",
        "the bug": "with a joker as the bug",
        "deuce-to-seven": "for deuce-to-seven low",
    }
    rows = [
        *((f"evaluate_many, Omaha, {k}", f"an Omaha hand {v}") for k, v in rules.items()),
        ("random_hands, seven cards", "seven cards from `random_hands`"),
        ("deal, four-handed stud", "a four-handed `deal` of stud"),
    ]
    return by_kernel(figures, ["One row"], cost, rows)


def rankings(figures):
    rules = {
        "short-deck": "`short-deck`, with sevens wild",
        "wheel-second": "`wheel-second`",
        "three-card": "`three-card`",
        "a royal first": "a royal flush above five of a kind",
        "median random order": "the median of 20 random orders",
        "worst random order": "the slowest of them",
        "badugi": "`badugi`",
    }
    rows = [(f"rankings, {key}", words) for key, words in rules.items()]
    peers = [
        (f"rankings, {name} from text", f"`{name}`", "PokerKit")
        for name in ("short-deck", "badugi")
    ]
    ready = our_time(figures.get("rankings, a new one"))
    return "\n\n".join(
        [
            by_kernel(figures, ["Seven cards under"], cost, rows),
            f"A new `Ranking` has ranked its first thousand hands in {ready}.",
            beside_peers(figures, "`evaluate` of one text, with no wild cards, under", peers),
        ]
    )


def rust(figures):
    peer = figures.get("rs_poker", RUST)["seconds"]
    rows = [(name, name, "none") for name in RUST_PEERS] + [
        (f"{kernel}, {key}", f"wildpoker, `{kernel}`", wild)
        for kernel in figures.kernels
        for key, wild in [("no wilds", "none"), ("deuces", "deuces")]
    ]
    cells = []
    for name, *first in rows:
        figure = figures.get(name, RUST) | {"peer_seconds": peer}
        # Bold is for a peer that beats wildpoker, and not for one that beats another peer.
        ratio = speed_up(figure).strip("*") if name in RUST_PEERS else speed_up(figure)
        cells.append([*first, our_time(figure), ratio])
    head = ["One hand in Rust", "Wild cards", TIME, "Speed-up over rs_poker (higher is better)"]
    return table(head, cells)


def scaling(figures):
    large = "evaluate_many, a row of a large array"
    rows = [
        ("evaluate_many, two threads", "a hand, on two threads", "two processes, with half each"),
        *(
            (
                f"evaluate_many, {size} rows, 8 threads allowed",
                f"a hand in an array of {size}, with `threads=8`",
                "`threads=1`",
            )
            for size in ("1,000", "100,000")
        ),
        (large, f"a hand in an array of {figures.get(large)['count']:,}", "an array of a million"),
    ]
    start = our_time(figures.get("import and a first hand"))
    return (
        f"{beside_itself(figures, rows)}\n\n"
        f"Once numpy is loaded, `import wildpoker` and a first `evaluate` take {start}."
    )


def containers(figures):
    sources = {
        "a polars Array": "a polars `Array` of codes",
        "seven polars columns": "seven polars columns of `UInt8`",
        "seven polars columns of Int64": "seven polars columns of `Int64`",
        "polars text": "a polars column of text",
        "polars text with 10 for T": "a polars column of text, with `10` for `T`",
        "pandas text": "a pandas column of text, stored in Arrow",
        "pandas text as objects": "a pandas column of text, stored as objects",
        "a list of text": "a list of strings",
    }
    rows = [
        *((f"evaluate_many, from {k}", f"`evaluate_many` from {v}") for k, v in sources.items()),
        ("evaluate_many, with wild_ranks", "`evaluate_many` from `uint8`, with `wild_ranks`"),
        ("evaluate_many, with wild_ranks of polars text", "the same, with ranks in polars text"),
        (
            "evaluate_many, from polars text, half mucked",
            '`evaluate_many` from polars text, half of it bad, with `errors="coerce"`',
        ),
        ("parse_many, from polars text", "`parse_many` from a polars column of text"),
        (
            "showdown_many, a heads-up row of polars text",
            "`showdown_many` of heads-up hold'em, from polars text",
        ),
        *(
            (f"equity_many, a heads-up {key}, codes", f"`equity_many` of heads-up hold'em {words}")
            for key, words in [
                ("deal before the flop", "before the flop"),
                ("flop", "on a flop"),
                ("river", "on a river"),
            ]
        ),
        ("explain_many", "`explain_many`"),
        ("explain_many, Omaha hands", "`explain_many` of Omaha hands: four cards and a board"),
        ("categories", "`categories` of an array of scores"),
        ("describe, of an array", "`describe` of an array of scores"),
    ]
    return in_yardstick_hands(figures, "One row of", rows)


def small_calls(figures):
    showdown, play = "showdown, heads-up from text, holdem", "Play in mid-hand, seven-card-stud"
    rows = [
        ("one evaluate, from text", '`evaluate(text, wild="2")`'),
        ("one evaluate, from an array's row", "the same, from a row of an array"),
        ("one evaluate_many of ten rows, from codes", "`evaluate_many` of ten rows"),
        ("one explain_many of ten rows", "`explain_many` of ten rows"),
        ("one showdown_many of ten rows", "`showdown_many` of ten rows"),
        (f"{showdown}, shares", "`showdown` of heads-up hold'em, from text"),
        (f"{showdown}, str", "the same, with its explanation"),
        ("equity, one heads-up flop from text", "`equity` of heads-up hold'em on a flop"),
        (f"{play}, to_json", "`Play.to_json` in mid-hand, in six-handed stud"),
        (f"{play}, from_json", "`Play.from_json` of that hand"),
        (f"{play}, from_json, new game", "the same, the first time that its game is loaded"),
    ]
    processes = {
        "wildpoker eval": "`wildpoker eval`",
        "wildpoker showdown": "`wildpoker showdown`",
        "a first showdown": "a program that settles one showdown",
    }
    started = [
        (f"process, {key}, default BLAS threads", words, '`python -c "import numpy"`')
        for key, words in processes.items()
    ]
    return (
        f"{in_yardstick_hands(figures, 'One call of', rows)}\n\n{beside_itself(figures, started)}"
    )


def text(figures):
    one, many = 'evaluate(text, wild="2").score', 'evaluate_many(texts, wild="2")'
    rows = [
        ("evaluate(text, rules).score", "`evaluate(text, rules).score`", "poker-equity"),
        *((f"{one} beside {peer}", f"`{one}`", peer) for peer in ("phevaluator", "eval7")),
        (many, f"`{many}`", "poker-equity"),
    ]
    return beside_peers(figures, "One hand by", rows)


def batch(figures):
    layouts = {
        "plain lines": "one hand on each line",
        "a column of hands": "a number, a name and a hand",
        "a card in each column": "a card in each column",
        "suit symbols": "suit symbols",
        "quoted cells": "quoted cells",
        "quoted commas": "commas between the cards, in quotes",
        "names and dates": "dates, and names with the letters of suits",
        "bad rows": "some bad rows, under `--keep-going`",
    }
    columns = {"Time of `batch`": our_time, "Time of the copy": peer_time, RATIO: time_ratio}
    rows = [(f"batch, {key}", words) for key, words in layouts.items()]
    names = [f"batch, memory, a {length} file" for length in ("short", "long")]
    sizes = [(name, f"{figures.get(name)['count']:,} rows") for name in names]
    times = by_figure(figures, ["One row of a file with"], columns, rows)
    return f"{times}\n\n{by_figure(figures, ['`batch` on'], {MEMORY: megabytes}, sizes)}"


def frames(figures):
    rows = [
        ("batch, Parquet beside CSV", "a row of `batch`, from Parquet to Parquet", "CSV to CSV"),
        ("batch, Parquet of text", "the same", "a copy of its output by polars"),
        *(
            (
                f"the polars expression, {engine}",
                f"a row of `wildpoker.polars.evaluate`, {engine}",
                "`evaluate_many`",
            )
            for engine in ("in-memory", "streaming")
        ),
    ]
    return beside_itself(figures, rows)


def showdowns(figures):
    def cell(figure):
        return our_time(figure) + (f" (`{figure['detail']}`)" if "detail" in figure else "")

    games = {
        "holdem": "hold'em",
        "omaha": "Omaha",
        "median game": "the median built-in game",
        "worst game": "the slowest built-in game",
    }
    rows = [(f"showdown_many, a seat, {key}", words) for key, words in games.items()]
    return by_kernel(figures, ["One seat in"], cell, rows)


def odds(figures):
    eval7, stud = "eval7, at hold'em", "poker-equity, at plain stud"
    rows = [
        ("equity, sampled holdem", "a sample of hold'em, AsKs against QdQh", "eval7"),
        ("equity, sampled wild-twist", "a sample of Wild Twist, with the same hands", eval7),
        ("equity, sampled omaha, 2 players", "a sample of heads-up Omaha", "poker-equity"),
        ("equity, sampled stud7, 3 players", "a sample of three-handed stud", "poker-equity"),
        (
            "equity, sampled follow-the-queen, 3 players",
            "a sample of three-handed Follow the Queen",
            stud,
        ),
        ("equity, exact holdem", "exact hold'em equity, AsKs against QdQh", "pokerfast"),
        (
            "frequencies, seven cards, deuces",
            '`frequencies(7, wild="2")`',
            "the yardstick, on every hand",
        ),
    ]
    alone = [
        ("equity, a sampled deal, holdem, 6 players", "a sample of six unknown hold'em hands"),
        (
            "equity, exact holdem, against any two as an unknown hand",
            "exact hold'em equity, AsKs against any two cards",
        ),
    ]
    return "\n\n".join(
        [
            by_kernel(figures, ["Work", "Peer"], time_and_speed_up, rows),
            by_kernel(figures, ["Work with no peer"], our_time, alone),
        ]
    )


def ranges(figures):
    pair = "`QQ+, AKs` against `22+, A2s+, KTs+, AJo+`"
    work = {
        "exact, before the flop": f"{pair}, exact, before the flop",
        "sampled to 0.0002": "the same, sampled to a standard error of 0.0002",
        "exact, any two on a flop": "any two cards against any two, exact, on a flop",
    }
    rows = [(f"ranges, {key}", words, "pokerfast") for key, words in work.items()]
    return beside_peers(figures, "Hold'em equity of", rows)


def draws(figures):
    rows = [
        ("draws, solving deuces-wild", "solving the draw of four-handed Deuces Wild"),
        ("draws, solving triple draw", "solving heads-up deuce-to-seven triple draw"),
        ("draws, a deal of deuces-wild, 4 players", "a sample of that Deuces Wild, once solved"),
    ]
    return in_yardstick_hands(figures, 'With `draw="best"`', rows)


GAMES_WITH_CHOICES = {
    "anaconda": "Anaconda",
    "bummer-draw": "Bummer Draw",
    "crazy-pineapple": "Crazy Pineapple",
    "drawmaha": "Drawmaha",
    "shifting-sands": "Shifting Sands",
    "u-pick-stud5": "U Pick",
}


def choices(figures):
    games = GAMES_WITH_CHOICES | {"baseball": "Baseball", "triple-draw-27": "triple draw"}
    rows = [(f"choices, a deal of {key}, 4 players", title) for key, title in games.items()]
    return in_yardstick_hands(figures, "A sample with four unknown hands of", rows)


def percentages(figures):
    games = {
        "anaconda": "Anaconda",
        "big-o": "Big O",
        "drawmaha": "Drawmaha",
        "omaha6": "6 Card Omaha",
        "one-eyed-jacks": "One-Eyed Jacks",
    }
    rows = [(f"choices, the first 15% of {key}", title) for key, title in games.items()]
    return by_figure(
        figures, ["The first `equity` with the range `15%` in"], {TIME: our_time}, rows
    )


def rules_for_choices(figures):
    rows = [
        (f"the rule over sampling in {key}, {{}} players", title)
        for key, title in GAMES_WITH_CHOICES.items()
    ]
    hands = figures.get(rows[0][0].format(2), STRENGTH)["count"]
    columns = {2: "Two players", 4: "Four players"}
    return by_strength(figures, f"{hands:,} hands of", columns, rows)


def video(figures):
    tables = {
        "jacks-or-better": "Jacks or Better",
        "deuces-wild": "Deuces Wild",
        "one-eyed-jacks": "One-Eyed Jacks",
    }
    rows = [
        *((f"video, new {key}", f"`analyze` of {title}") for key, title in tables.items()),
        ("video, new with no suits alike", "`analyze` with Ac, Kd and Qh wild: no suits alike"),
        *(
            (f"video, another pay of {key}", f"`analyze` of {title} again, with one pay changed")
            for key, title in tables.items()
        ),
        ("video, a best hold", "one row of `holds_many` in Deuces Wild"),
    ]
    processes = {
        "one table": "Jacks or Better",
        "every table": "every built-in table in turn",
        "the largest table": "a table with the most lines and jokers allowed, and no suits alike",
    }
    sizes = [(f"video, memory, {key}", words) for key, words in processes.items()]
    head = ["A process that analyses, on eight threads"]
    memory = by_figure(figures, head, {MEMORY: megabytes}, sizes)
    return f"{in_yardstick_hands(figures, 'Work', rows)}\n\n{memory}"


def play(figures):
    step = "a step of heads-up limit hold'em in `rl.env`"
    rows = [
        ("random six-handed stud, a decision", "a decision in six-handed limit stud", "PokerKit"),
        ("a step of rl.env beside texas_holdem_v4", step, "PettingZoo's `texas_holdem_v4`"),
        ("a step of rl.env beside OpenSpiel", step, "OpenSpiel's `universal_poker`"),
    ]
    games = {
        "stud7, 6": "six-handed stud",
        "holdem, 2": "heads-up hold'em",
        "baseball, 5": "five-handed Baseball",
    }
    session = "a hand in a long session"
    hands = figures.get(session)["count"]
    others = [
        *(
            (f"view(seat) in {k} seats", f"`view(seat)` in {v}", "`apply`")
            for k, v in games.items()
        ),
        (session, f"a hand in a `Table` session of {hands:,}", f"a session of {hands // 10:,}"),
    ]
    return f"{beside_peers(figures, 'Random play', rows)}\n\n{beside_itself(figures, others)}"


def serve(figures):
    def value(name, unit, digits=2):
        return f"{number(figures.get(f'serve, {name}')['value'], digits)} {unit}"

    hands = figures.get("serve, memory at the end")["count"]
    parts = {
        "all hands": (f"all {hands:,}", ""),
        "the first tenth": ("the first tenth", value("memory after the first tenth", "MB", 3)),
        "the last tenth": ("the last tenth", value("memory at the end", "MB", 3)),
    }
    rows = [
        [
            words,
            f"{figures.get(f'serve, median of {part}')['count']:,}",
            value(f"median of {part}", "ms"),
            value(f"99th percentile of {part}", "ms"),
            memory,
        ]
        for part, (words, memory) in parts.items()
    ]
    head = ["Hands", "Actions", "Median", "99th percentile", "The server's memory after them"]
    page = f"The first page, with all its files and headers, is {value('the first page', 'kB')}."
    return f"{table(head, rows)}\n\n{page}"


def solver(figures):
    spots = {
        "R1": "a river, any hand against any",
        "R2": "a river, wide ranges",
        "L1": "a river at fixed limit, any hand against any",
        "T1": "a turn, narrow ranges",
        "T2": "a turn, wide ranges",
        "F1": "a flop, narrow ranges",
    }
    rows = [
        [
            f"{name}: {words}",
            our_time(figures.get(f"solve {name}")),
            cost(figures.get(f"solve {name}")),
            f"{number(figures.get(f'solve {name}, speed-up')['value'])}×",
            time_ratio(figures.get(f"solve {name} in Wild Twist")),
        ]
        for name, words in spots.items()
    ]
    head = ["Hold'em", TIME, COST, "Speed-up over postflop-solver", "Wild Twist's time over it"]
    mean, memory = figures.get("solve, mean speed-up"), figures.get("solve F1, memory")
    threads, omaha = figures.get("solve T2, two threads"), figures.get("solve Omaha hi-lo")
    notes = [
        f"The geometric mean of the first five speed-ups is {number(mean['value'])}×.",
        f"F1 adds {megabytes(memory)} to the process, where {memory['detail']}.",
        f"Two threads solve T2 {speed_up(threads)} as fast as one.",
        f"A pot-limit Omaha hi-lo river, any hand against any, takes {our_time(omaha)} to reach"
        f" 0.5%, or {cost(omaha)} yardstick hands.",
    ]
    return f"{table(head, rows)}\n\n" + "\n".join(f"- {note}" for note in notes)


def solver_from_rust(figures):
    rows = []
    for name in ("river", "turn"):
        ours, peers = (figures.get(f"{it}, {name}", RUST) for it in ("wildpoker", RUST_SOLVER))
        both = ours | {"peer_seconds": peers["seconds"]}
        rows.append([f"a {name}", our_time(both), peer_time(both), speed_up(both)])
    return table(["From Rust", TIME, "native-solver's time", SPEED_UP], rows)


def bot_wins(figures):
    families = [
        "Card-room games without wild cards",
        "Home games without wild cards",
        "Draw games",
        "Board games: exactly two own cards",
        "Board games: any five",
        "Stud games: the wild cards are fixed",
        "Stud games: each player has their own wild rank",
        "Stud games: the table shares its wild rank",
    ]
    rivals = {"a random player": "From `RandomBot`", "a player who always calls": "From `Caller`"}
    rows = []
    for family in families:
        name = f"a bot against {{}}, {family}"
        hands = figures.get(name.format("a random player"), STRENGTH)["count"]
        rows.append((name, f"{family} ({hands:,} hands)"))
    return by_strength(figures, "Family", rivals, rows)


def exploiters(figures):
    strategies = {
        "a bully": "bets until `Bot` shows strength, and then tightens",
        "a rock": "bets only good hands",
        "a trapper": "at no limit, bets the least and moves in with its best hands",
    }
    games = {
        "holdem": "Hold'em",
        "omaha": "Omaha",
        "stud7": "Stud",
        "deuces-wild": "Deuces Wild",
        "baseball": "Baseball",
    }
    rows = [(f"{key} against a bot, {{}}", words) for key, words in strategies.items()]
    hands = figures.get(rows[0][0].format("holdem"), STRENGTH)["count"]
    return by_strength(figures, f"Over {hands:,} hands, a strategy that", games, rows)


BLOCKS = {
    block.__name__: block
    for block in (
        machine,
        seven_cards,
        omaha_and_dealing,
        rankings,
        rust,
        scaling,
        containers,
        small_calls,
        text,
        batch,
        frames,
        showdowns,
        odds,
        ranges,
        draws,
        choices,
        percentages,
        rules_for_choices,
        video,
        solver,
        solver_from_rust,
        play,
        bot_wins,
        exploiters,
        serve,
    )
}


def render(page, saved):
    """The page with each of its blocks made again from the saved figures."""
    figures = Figures(saved)
    for name, block in BLOCKS.items():
        before, start, rest = page.partition(f"<!-- {name} -->\n")
        old, end, after = rest.partition("<!-- end -->\n")
        if not end or "<!--" in old:
            raise PageError(f"the page needs <!-- {name} --> and then <!-- end -->")
        page = f"{before}{start}\n{block(figures)}\n\n{end}{after}"
    return page


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--strength", action="store_true", help="also play the bots' long, seeded matches")
    option("--saved", action="store_true", help="use the saved times, and measure none")
    args = parser.parse_args(arguments)
    saved = json.loads(SAVED.read_text(encoding="utf-8"))
    if args.strength:
        _, saved["figures"][STRENGTH] = run_python_benchmarks(STRENGTH_TESTS)
    if not args.saved:
        saved["machine"], groups = measure_speed()
        saved["figures"] = groups | {STRENGTH: saved["figures"][STRENGTH]}
    # Before the page is made, so that a missing figure does not cost the others.
    SAVED.write_text(one_figure_a_line(saved), encoding="utf-8", newline="\n")
    try:
        page = render(PAGE.read_text(encoding="utf-8"), saved)
    except PageError as error:
        sys.exit(f"{PAGE.name} is as it was, because {error}")
    PAGE.write_text(page, encoding="utf-8", newline="\n")


def one_figure_a_line(saved):
    return re.sub(r"\n {4,}|\n {3}(?=})", " ", json.dumps(saved, indent=1)) + "\n"


if __name__ == "__main__":
    main()
