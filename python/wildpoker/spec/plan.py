"""From a game's parts to the plan that Rust runs: the JSON of its `Spec`."""

import json
from typing import Any

from ..parts._base import Outline, WildRule
from ..parts._contest import Contest
from ..rules import PURITY_NAMES

_NO_WAY: dict[str, Any] = {"own": None, "lines": [[]], "wilds": []}


def plan_json(
    id: str,
    jokers: bytes,
    game: Outline,
    wild_rules: tuple[WildRule, ...],
    contests: tuple[Contest, ...],
    natural_sevens: bool,
) -> str:
    """The plan of a game. `wild_rules` are those of its rules that hold in some contest."""
    steps = [(step, game.before(index)) for index, step in enumerate(game.steps)]
    contest_rules = [(rule, game) for rule in game.contest_rules]
    spec = {
        "id": id,
        "jokers": list(jokers),
        "steps": [step._to_plan(before) for step, before in steps],
        "triggers": [trigger._to_plan(game) for trigger in game.triggers],
        "reads": [part._reads(seen)._asdict() for part, seen in (*steps, *contest_rules)],
        "wilds": [
            {
                "source": it._to_plan(game),
                "reads": it._reads(game)._asdict(),
                "own_only": it.own_only,
            }
            for it in wild_rules
        ],
        "contests": [_contest(it, game, wild_rules, natural_sevens) for it in contests],
        "is_split": game.pot == "split",
    }
    return json.dumps(spec)


def _contest(
    contest: Contest, game: Outline, wild_rules: tuple[WildRule, ...], natural_sevens: bool
) -> dict[str, Any]:
    rules = contest.rules.__getstate__() | {"purity": PURITY_NAMES[contest.rules.purity]}
    del rules["wild"]
    own = [(n, rule) for n, rule in enumerate(wild_rules) if rule._holds_in(contest)]
    ways = [
        {
            "own": game.ways[index].own,
            "lines": game.lines(game.ways[index]),
            "wilds": [number for number, rule in own if rule.way in (None, index)],
        }
        for index in contest.ways
    ]
    sevens = natural_sevens and not contest.is_low and not contest.is_for_a_card
    return {
        "rules": rules,
        "hand": contest.hand,
        "ways": ways or [_NO_WAY],
        "natural_sevens": sevens,
    }
