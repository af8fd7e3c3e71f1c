"""From a game's parts to the plan that Rust runs, whose form is in rust/core/src/plan/spec.rs."""

import json

from ..parts._base import Lowered, Outline, PlanPart, WildRule, kind_name
from ..parts._contest import Contest
from ..rules import PURITY_NAMES

_NO_WAY: Lowered = {"own": None, "lines": [[]], "wilds": []}


def plan_json(
    id: str,
    jokers: bytes,
    game: Outline,
    wild_rules: tuple[WildRule, ...],
    contests: tuple[Contest, ...],
    natural_sevens: bool,
) -> str:
    """The plan of a game, of whose wild rules only `wild_rules` hold in some contest."""
    steps = [(step, game.before(index)) for index, step in enumerate(game.steps)]
    contest_rules = [(rule, game) for rule in game.contest_rules]
    spec = {
        "id": id,
        "jokers": list(jokers),
        "steps": [_lower(step, before) for step, before in steps],
        "triggers": [_lower(trigger, game) for trigger in game.triggers],
        "reads": [part._reads(seen)._asdict() for part, seen in (*steps, *contest_rules)],
        "wilds": [
            {
                "source": _lower(it, game),
                "reads": it._reads(game)._asdict(),
                "own_only": it.own_only,
            }
            for it in wild_rules
        ],
        "contests": [_contest(it, game, wild_rules, natural_sevens) for it in contests],
        "is_split": game.pot == "split",
    }
    return json.dumps(spec)


def _lower(part: PlanPart, game: Outline) -> Lowered:
    return {"kind": kind_name(type(part)), **part._lower(game)}


def _contest(
    contest: Contest, game: Outline, wild_rules: tuple[WildRule, ...], natural_sevens: bool
) -> Lowered:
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
