"""The commands about hands outside any game: `eval` and `freq`."""

from typing import Annotated

import click

from ..cards import count_cards, count_groups, read_jokers
from ..decks import deck_words
from ..display.report import Column
from ..errors import DealError, WildPokerError
from ..hands import evaluate
from ..rankings import LOWS
from ..rules import Rules
from ..scores import Category, category_words, describe
from ..showdown.labels import split_name
from ..wilds.masks import has_single_cards, wild_words
from ..wilds.parsing import check_something_is_wild, read_wild
from . import flags
from .flags import from_flags, is_count, read_board, read_number, rule_flags, split_words, text_flag
from .parameters import Argument
from .terminal import note, progress, show, show_json, table

_MOST_BARS = 80


@from_flags("rules", rule_flags)
def evaluate_hand(
    cards: Annotated[list[str], Argument(metavar="CARDS...", help="From 1 to 16 cards.")],
    rules: Rules,
    board: flags.Board = None,
    use: flags.Use = None,
    as_json: flags.Json = False,
) -> None:
    """Find the best hand in some cards.

    \b
    Examples:
      wildpoker eval "Ks As Kc 2d 4h 6h 6c" --wild deuces
      wildpoker eval "Ad 3c 6h 6s" --board "4s 5h 8s Jd Kd" --use 2
    """
    name, text = split_name(" ".join(cards), "the cards")
    _check_it_is_one_hand([split_name(it, "the cards")[1] for it in cards])
    shared = read_board(board)
    hand = evaluate(text, rules, board=shared, use=use)
    if as_json:
        from ..display.json_values import json_value

        show_json(json_value(hand))
        return
    show((f"{name}: " if name else "") + ("No low qualifies" if hand is None else str(hand)))
    show_wild_if_not_obvious(rules.wild)
    if use is not None:
        from ..showdown.explanation import stopped_words

        of_any_five = evaluate(text, rules, board=shared)
        if of_any_five and (hand is None or of_any_five > hand):
            note(stopped_words(of_any_five, use, rules.ranking in LOWS))


def _check_it_is_one_hand(arguments: list[str]) -> None:
    """Two cards and then three to five are a hand and its board. Other groups may be rivals."""
    sizes = [size for size in map(count_cards, arguments) if size > 1]
    has_a_board = sizes in ([2, 3], [2, 4], [2, 5])
    if (len(sizes) > 1 and not has_a_board) or count_groups(" ".join(arguments), 5) > 1:
        raise DealError(
            "the groups of cards may be several hands, or one: 'wildpoker showdown GAME HAND HAND' "
            "compares hands; for one, give its cards as one run, and any board with --board"
        )


def show_wild_if_not_obvious(wild: str) -> None:
    """Whole ranks are just what was typed, but a name such as `suicide king` may surprise."""
    if has_single_cards(mask := read_wild(wild)):
        show(f"Wild: {wild_words(mask)}")


@from_flags("rules", rule_flags)
def count_hands(
    k: Annotated[int, Argument(metavar="K", type=read_number, help="How many cards a hand has.")],
    rules: Rules,
    jokers: Annotated[
        str, text_flag("N|CARDS", 'Jokers in the deck: a count, or cards such as "Xr Xb".')
    ] = "0",
    by: Annotated[
        list[str] | None,
        text_flag("KEYS", "score; or any of category (the default), wilds_used, wilds_held."),
    ] = None,
    plot: flags.Plot = None,
    threads: flags.Threads = None,
    as_json: flags.Json = False,
) -> None:
    """Count exactly how often each kind of hand is dealt.

    \b
    Examples:
      wildpoker freq 7 --wild deuces --plot deuces.png
      wildpoker freq 5 --jokers 1 --bug --by category,wilds_used
    """
    from ..display.charts import frequency_bars
    from ..odds.frequencies import frequencies
    from .plots import check_plot, save_chart

    check_plot(plot)
    keys = tuple(word.lower().replace("-", "_") for word in split_words(by)) or ("category",)
    added = int(jokers) if is_count(jokers) else jokers
    # `rules` has dropped any jokers that `--wild` named.
    typed = click.get_current_context().params["wild"]
    check_something_is_wild(", ".join(typed or ()), read_jokers(added))
    with progress("Counting"):
        counts = frequencies(k, rules, jokers=added, by=keys, threads=threads)
    title = f"{sum(counts.values()):,} hands of {k} cards: {_rules_words(rules, added)}"
    if plot is not None:
        labelled = {_label(keys, parts): count for parts, count in counts.items()}
        if len(labelled) > _MOST_BARS:
            raise WildPokerError(
                f"--plot draws at most {_MOST_BARS} bars, not {len(labelled):,}: "
                "count --by category"
            )
        save_chart(plot, lambda ax: frequency_bars(ax, title, labelled))
    if as_json:
        show_json(_counts_fields(keys, counts))
    else:
        show(f"{title}\n\n{_counts_table(keys, counts)}")


_Counts = dict[tuple[int | None, ...], int]


def _rules_words(rules: Rules, jokers: int | str) -> str:
    words = [f"{wild_words(read_wild(rules.wild))} wild"] if rules.wild else []
    if jokers:
        words.append("one joker" if jokers == 1 else f"jokers: {jokers}")
    if rules.bug:
        words.append("the bug")
    if rules.runs:
        words.append(rules.runs)
    words.append(f"ranked {rules.ranking if isinstance(rules.ranking, str) else 'as given'}")
    if rules.deck:
        words.append(deck_words(rules.deck))
    if rules.qualifier is not None:
        words.append(f"{rules.qualifier} or better")
    if rules.double_ace_flush:
        words.append("double-ace flushes")
    if not rules.five_of_a_kind:
        words.append("no five of a kind")
    return ", ".join(words)


def _words(name: str, value: int | None) -> str:
    if name not in ("category", "score"):
        return "-" if value is None else str(value)
    if value is None:
        return "No low"
    return describe(value) if name == "score" else category_words(Category(value)).capitalize()


def _label(keys: tuple[str, ...], parts: tuple[int | None, ...]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {value}" if name.startswith("wilds") else _words(name, value)
        for name, value in zip(keys, parts, strict=True)
        if value is not None or not name.startswith("wilds")
    )


def _counts_table(keys: tuple[str, ...], counts: _Counts) -> str:
    total = sum(counts.values())
    return table(
        *(
            Column(key, [_words(key, it[at]) for it in counts], ">" * key.startswith("wilds"))
            for at, key in enumerate(keys)
        ),
        Column("hands", counts.values(), ","),
        Column("share", (count / total for count in counts.values()), ".4%"),
        Column("1 in", (total / count for count in counts.values()), ",.1f"),
    )


def _counts_fields(keys: tuple[str, ...], counts: _Counts) -> object:
    def field(value: int | None) -> int | str | None:
        return value.name if isinstance(value, Category) else value

    if len(keys) == 1:
        return {"NONE" if key is None else field(key): count for (key,), count in counts.items()}
    return [
        {**dict(zip(keys, map(field, parts), strict=True)), "count": count}
        for parts, count in counts.items()
    ]
