"""Generates the manual's tables of games and pay tables: `python scripts/write_docs.py PAGE`."""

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

This page has the rules of every built-in game. To see them with your own options applied, use
`game.rules_text()` or the command:

```console
$ wildpoker games baseball --set pot=split
```

You can name a game by its id, its title or a common name, such as `nlhe`, `plo`, `stud`, `spit`,
`follow the lady`, `kansas city`, `omaha hi-lo`, `triple draw` or `pass the trash`. Case and
punctuation do not matter. Some names, such as `jacks or better`, also set options, and `nlhe` and
`plo` set the [betting limit](../guides/play.md#stakes).

In all the games:

- Seat 0 is on the dealer's left, and cards are dealt one at a time from there. No card is burned.
- Board cards are numbered from 0, in the order in which they are turned up.
- When a card's rank is wild, all four cards of that rank are wild, wherever they are.

Each entry lists its "extra options", beyond those that nearly every game has, such as `wild` and
`pot`. Its last line names the options for the most common house variations. The
[glossary](glossary.md) explains terms such as *fee*, *line* and *way*.

[Showdowns](../guides/showdowns.md) shows how to find the winner of a hand.
[House rules](../guides/house-rules.md) lists the options and shows how to define a new game.
`python scripts/write_docs.py games` generates this page from the games' definitions.
"""

WHAT_WINS_INTRODUCTION = f"""\
# What wins here?

A straight is a good hand in plain stud, but it seldom wins at Baseball. These tables give the
median winning hand of each wild-card game: about half of all deals are won with a better hand, and
half with a worse one. For the whole distribution, another table size or your own house rules, use
[`winning_hands`](../guides/odds.md#what-wins) or the command:

```console
$ wildpoker wins baseball --players 5 --seed 1
```

- Everyone stays to the showdown, and cards speak. In a real game players fold, so read the column
  for the number of players who usually stay.
- Everyone [draws, passes and discards sensibly](choices.md), and nobody pays for an extra card.
- "(87%)" means that only 87% of deals have such a winning hand, and the median is for those deals.
  In the rest, no low qualifies or the deal ends without a winner, as after a washout.
- For a split pot, the high hand comes first and then the low. For Cow Pie, the five-card hand comes
  first and then the two-card hand.

`python scripts/write_docs.py what-wins` generates this page from {SAMPLES:,} deals for each cell,
with seed {SEED}.
"""


def table(rows):
    head, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body)) + "\n"


def link(game, page=""):
    anchor = re.sub(r"[^\w -]", "", game.title.lower()).replace(" ", "-")
    return f"[`{game.id}`]({page}#{anchor})"


def games_page():
    games = [wp.variant(name) for name in wp.variants()]
    usual = [name for name in OPTIONS if sum(name in it.options for it in games) > 0.8 * len(games)]
    rows = [(link(it), wild_summary(it), pot_summary(it), f"2-{it.max_players}") for it in games]
    blocks = [GAMES_INTRODUCTION, table([("game", "wild", "pot", "players"), *rows])]
    for family, members in FAMILIES.items():
        blocks.append(f"## {family}\n")
        for game in (wp.variant(member.id) for member in members):
            own = ", ".join(f"`{name}`" for name in game.options if name not in usual)
            rules = game.rules_text().removeprefix(f"{game.title}\n")
            options = f" Extra options: {own}." if own else ""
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
    """The current page, with its table of returns regenerated."""
    cases = json.loads((DOCS.parent / "tests/cases/pay_tables.json").read_text(encoding="utf-8"))
    head = ("id", "title", "return", "variance", "published", "by")
    returns = table([head, *map(returns_row, cases)])
    page = (DOCS / "guides/video-poker.md").read_text(encoding="utf-8")
    return re.sub(r"^\| id \|.*\n(\|.*\n)*", lambda _: returns, page, flags=re.MULTILINE)


if __name__ == "__main__":
    pages = {"games": games_page, "what-wins": what_wins_page, "video-poker": video_poker_page}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", choices=pages)
    page = parser.parse_args().page
    [path] = DOCS.glob(f"*/{page}.md")
    path.write_text(pages[page](), encoding="utf-8", newline="\n")
