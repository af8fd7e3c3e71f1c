"""Writes what docs/ has of the games and the pay tables: `python scripts/write_docs.py PAGE`."""

import argparse
import json
import re
from decimal import Decimal
from pathlib import Path

import wildpoker as wp
from wildpoker.catalogue.registry import FAMILIES
from wildpoker.options import OPTIONS
from wildpoker.prose.phrases import pot_summary, wild_summary

DOCS = Path(__file__).resolve().parents[1] / "docs"

SAMPLES, SEED = 200_000, 1
TABLE_SIZES = (2, 4, 7)

GAMES_INTRODUCTION = """\
# The games

`wildpoker games GAME` and `game.rules_text()` give the rules below, under any options. A game is
found by its id or by its title, whatever the case and punctuation, or by
[another usual name](glossary.md#other-names-that-are-read).
[Showdowns](showdowns.md) says how to settle one, and [house rules](house-rules.md) has the options
and how to make a new game.

Seat 0 is left of the dealer, and cards go out one at a time from there. Nothing is burned. Board
cards are numbered from 0 in the order in which they are turned. Where a card's rank is wild, all
four cards of that rank are wild, wherever they lie.

`python scripts/write_docs.py games` writes this page from the games' definitions.
"""

WHAT_WINS_INTRODUCTION = f"""\
# What wins here?

A straight is a good hand in plain stud, and seldom wins at Baseball. For each wild game, these
tables give the median winning hand: it ties or beats the best hand at the table in half of all
deals.

- Everyone stays to the showdown and cards speak. In a real game players fold, so read the column
  for the number who usually stay.
- Everyone [chooses their cards well](choices.md), and nobody buys one.
- A percentage is the share of deals in which anyone has such a hand, with no washout. The median
  is of those.
- A split game has its high and then its low; Cow Pie has its five cards and then its two.

For the whole distribution, another number of players or your own house rules:

```console
$ wildpoker wins baseball --players 5 --seed 1
```

[Odds](odds.md#what-wins) has the Python form. `python scripts/write_docs.py what-wins` writes this
page from {SAMPLES:,} deals for each cell, with seed {SEED}.
"""


def table(rows):
    head, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)) + "\n"


def link(game, page=""):
    anchor = re.sub(r"[^\w -]", "", game.title.lower()).replace(" ", "-")
    return f"[`{game.id}`]({page}#{anchor})"


def games_page():
    games = [wp.variant(name) for name in wp.variants()]
    usual = [name for name in OPTIONS if sum(name in it.options for it in games) >= len(games) - 1]
    rows = [(link(it), wild_summary(it), pot_summary(it), f"2-{it.max_players}") for it in games]
    blocks = [GAMES_INTRODUCTION, table([("game", "wild", "pot", "players"), *rows])]
    for family, members in FAMILIES.items():
        blocks.append(f"## {family}\n")
        for game in (wp.variant(member.id) for member in members):
            own = ", ".join(f"`{name}`" for name in game.options if name not in usual)
            rules = game.rules_text().removeprefix(f"{game.title}\n")
            options = f" Its own options: {own}." if own else ""
            blocks.append(
                f"### {game.title}\n\nId: `{game.id}`.{options}\n\n```text\n{rules}\n```\n"
            )
    return "\n".join(blocks)


def medians(game, players):
    wins = game.winning_hands(players, samples=SAMPLES, seed=SEED)
    cells = []
    for median, counts in ((wins.median_high, wins.high), (wins.median_low, wins.low)):
        if median is not None:
            made = 1 - counts.get(None, 0) / wins.n_deals
            words = wp.describe(median).split(", with ")[0]
            cells.append(words + (f" ({made:.0%})" if made < 0.995 else ""))
    return "; ".join(cells)


def what_wins_row(name):
    game = wp.variant(name)
    return (link(game, "games.md"), *(medians(game, players) for players in TABLE_SIZES))


def what_wins_page():
    blocks, wild = [WHAT_WINS_INTRODUCTION], wp.variants(wild=True)
    head = ("game", *(f"{players} players" for players in TABLE_SIZES))
    for family, members in FAMILIES.items():
        if rows := [what_wins_row(game.id) for game in members if game.id in wild]:
            blocks += [f"## {family}\n", table([head, *rows])]
    return "\n".join(blocks)


def returns_row(case):
    result = wp.video.pay_table(case["id"]).analyze()
    published = f"{Decimal(case['published_return']):%}"
    figures = f"{float(result.expected_return):.8%}", f"{result.variance:.2f}"
    return f"`{case['id']}`", case["title"], *figures, published, case["published_by"]


def video_poker_page():
    """The page as it is, with its one table of returns made again."""
    cases = json.loads((DOCS.parent / "tests/cases/pay_tables.json").read_text(encoding="utf-8"))
    head = ("id", "title", "return", "variance", "published", "by")
    returns = table([head, *map(returns_row, cases)])
    page = (DOCS / "video-poker.md").read_text(encoding="utf-8")
    return re.sub(r"^\| id \|.*\n(\|.*\n)*", lambda _: returns, page, flags=re.MULTILINE)


if __name__ == "__main__":
    pages = {"games": games_page, "what-wins": what_wins_page, "video-poker": video_poker_page}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", choices=pages)
    page = parser.parse_args().page
    (DOCS / f"{page}.md").write_text(pages[page](), encoding="utf-8", newline="\n")
