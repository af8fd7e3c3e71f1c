"""From a game's parts to the plan that Rust runs, whose form is in rust/core/src/plan/spec.rs."""

import json

from ..parts._base import Lowered, Outline, RulePart, WildRule, kind_name
from ..rules import PURITY_NAMES
from .contests import Contest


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
    spec = {
        "id": id,
        "jokers": list(jokers),
        "steps": [_lower(step, before) for step, before in steps],
        "triggers": [_lower(trigger, game) for trigger in game.triggers],
        "reads": [step._reads(before)._asdict() for step, before in steps],
        "wilds": [
            {
                "source": _lower(it, game),
                "reads": it._reads(game)._asdict(),
                "own_only": it.own_only,
            }
            for it in wild_rules
        ],
        "contests": [_contest(it, game, wild_rules, natural_sevens) for it in contests],
    }
    return json.dumps(spec)


def _lower(part: RulePart, game: Outline) -> Lowered:
    return {"kind": kind_name(type(part)), **part._lower(game)}


def _contest(
    contest: Contest, game: Outline, wild_rules: tuple[WildRule, ...], natural_sevens: bool
) -> Lowered:
    rules = contest.rules.__getstate__() | {"purity": PURITY_NAMES[contest.rules.purity]}
    del rules["wild"]
    own = [(n, rule) for n, rule in enumerate(wild_rules) if rule.half in (None, contest.half)]
    ways = [
        {
            "own": way.own,
            "lines": game.lines(way),
            "wilds": [number for number, rule in own if rule.way in (None, index)],
        }
        for index, way in enumerate(game.ways)
    ]
    sevens = natural_sevens and not contest.is_low
    return {"rules": rules, "hand": contest.hand, "ways": ways, "natural_sevens": sevens}
