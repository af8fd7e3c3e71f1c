"""Keeping a hand in mid-play, and what a seed deals."""

import copy
import json
import pickle
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import wildpoker as wp
from play.chance import random_action
from play.helpers import act, asked_to, board, legal, quietly, start
from wildpoker._core import shuffled_by
from wildpoker.engine.deck import shuffle_key, shuffled

SAMPLE = Path(__file__).parents[1] / "samples" / "play-1.json"
COPIES = {
    "json": lambda play: wp.Play.from_json(play.to_json()),
    "pickle": lambda play: pickle.loads(pickle.dumps(play)),
    "deepcopy": copy.deepcopy,
    "copy": copy.copy,
}


def everything(play):
    return play.hands, play.payoffs, play.stakes, play.view(play.to_act), play.to_json()


@pytest.mark.parametrize("way", COPIES)
@pytest.mark.parametrize(
    ("game", "players"),
    [(wp.variant("baseball"), 3), (wp.variant("lowball-joker", draws=2, jokers=2), 8)],
    ids=["baseball", "reshuffled draw"],
)
def test_a_copy_made_at_any_decision_goes_on_as_the_original_does(game, players, way):
    stakes = wp.Stakes(rake=wp.Rake(share=Fraction(1, 30)), royalties={wp.Category.FLUSH: 2})
    play, chance = wp.Play(game, [60] * players, stakes=stakes, deck="As Kd"), random.Random(1)
    while not play.over:
        twin, before, action = COPIES[way](play), everything(play), random_action(chance, play)
        twin.apply(action)
        assert everything(play) == before
        play.apply(action)
        assert everything(twin) == everything(play)
    assert everything(COPIES[way](play)) == everything(play)


def test_the_sample_of_format_1_still_loads_and_plays_on():
    play = wp.Play.from_json(SAMPLE.read_text(encoding="utf-8"))
    assert play.variant == wp.variant("baseball", pot="split", jokers=1)
    assert (play.hands, play.stacks, legal(play)) == (
        ("(Xx 7h) 3h 4c 2h Jc", "(2d Td) Kd 9h 6c", "(5s Kh) 6h Js 5h", "(7s 8c) 6d"),
        (91, 0, 93, 99),
        "0: pass",
    )
    assert (quietly(play).hands, play.payoffs, play.rake) == (
        (
            "(Xx 7h Kc) 3h 4c 2h Jc 9c",
            "(2d Td Th) Kd 9h 6c Qs",
            "(5s Kh 3d) 6h Js 5h Jh",
            "(7s 8c) 6d",
        ),
        (19, -9, -7, -1),
        1,
    )


def changed(**changes):
    return json.dumps(json.loads(act(start("holdem"), "1 call").to_json()) | changes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (changed(format=5, novelty=1), "format 5, from a newer version"),
        (changed(format="1"), "format must be a whole number from 1, not '1'"),
        (changed(moves=[[1, "call"], [0, "bet 2"]]), "move 2: 'bet 2' is not legal"),
        (changed(moves=[[0, "call"]]), "move 1: it is seat 1's turn"),
        (changed(moves=[[1, None]]), "move 1"),
        (changed(stacks=[100, -1]), r"stacks\[1\]"),
        (changed(stacks=None), "stacks"),
        (changed(stakes={"limt": "no"}), "did you mean 'limit'"),
        (changed(variant="holdem"), "broken"),
        (changed(deck=[3, 3]), "2s"),
        (changed(key="00"), "key must be"),
        (changed()[:-20], "not valid JSON"),
        ("[]", "not a saved play"),
        ("[" * 100_000, "nests"),
        (" " * 3_000_000, "at most 2,000,000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_or_newer_text_is_refused_with_its_cause(text, words):
    with pytest.raises(wp.HistoryError, match=words):
        wp.Play.from_json(text)


def test_a_bom_is_no_fault():
    assert wp.Play.from_json("\ufeff" + changed()).to_act == 0


def test_what_a_seed_deals_never_changes():
    def dealt(seed, deck=None):
        play = quietly(wp.Play(wp.variant("wild-twist"), [9, 9], seed=seed, deck=deck))
        return " | ".join((*play.hands, board(play)))

    assert [dealt(7), dealt(-(2**70)), dealt(7, "As Kd")] == [
        "Ad 8s | 4c As | 7s Xh Qs 5c Ac",
        "6c 5s | Xd Kc | 6h 4s 8c 7d 3c",
        "As 4s | Kd 2c | Kh Ah Xh 8s Qc",
    ]


def test_what_a_seed_reshuffles_never_changes():
    play = wp.Play(wp.variant("lowball-27"), [100] * 8, seed=7)
    while not quietly(play, asked_to("discard")).over:
        play.apply(play.legal_actions()[-1])
    assert play.hands[6:] == ("Jc 3c 4s 7h 4c", "5h Js Jh Qh Ah")


def test_without_a_seed_the_shuffle_owes_nothing_to_the_random_module():
    def dealt():
        random.seed(1)
        return wp.Play(wp.variant("omaha"), [9] * 10).hands

    assert dealt() != dealt()


def test_every_order_is_equally_likely():
    counts = Counter(tuple(shuffled(range(4), shuffle_key(seed))) for seed in range(24_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # A fair shuffle passes this 999 times in 1,000.


def test_the_shuffle_reads_its_hash_as_the_digits_of_one_number():
    def slowly(cards, entropy):
        order, number = list(cards), int.from_bytes(entropy, "little")
        for last in range(len(order) - 1, 0, -1):
            number, pick = divmod(number, last + 1)
            order[last], order[pick] = order[pick], order[last]
        return bytes(order)

    chance = random.Random(1)
    for size in range(65):
        for entropy in (bytes(64), b"\xff" * 64, chance.randbytes(64), chance.randbytes(64)):
            assert shuffled_by(bytes(range(size)), entropy) == slowly(range(size), entropy)
