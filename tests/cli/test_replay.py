"""`wildpoker replay`."""

import json

import pytest

import wildpoker as wp
from play.helpers import quietly

CENTS = """
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [0.25, 0.5, 0]
min_bet = 0.5
starting_stacks = [10, 10, 10]
players = ['Ann', "B\\u001b[2Job", 'Cy']
actions = ['d dh p1 AsKs', 'd dh p2 7h2d', 'd dh p3 ????', 'p3 f', 'p1 f']
"""


def played(name, seed):
    return quietly(wp.Play(wp.variant(name), [50] * 3, seed=seed))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_our_own_hands(run, tmp_path, encoding):
    plays = [played("baseball", 1), played("king-tut", 2)]
    text = "".join(f"[{number}]\n{play.history()}\n" for number, play in enumerate(plays, 1))
    path = tmp_path / "hands.phhs"
    path.write_text(text, encoding, newline="\r\n")
    found = run.json("replay", path)
    assert [hand["name"] for hand in found] == ["1", "2"]
    assert [hand["variant"] for hand in found] == ["baseball", "king-tut"]
    assert [hand["payoffs"] for hand in found] == [list(play.payoffs) for play in plays]
    assert [hand["result"] for hand in found] == [play.result.to_dict() for play in plays]
    out = run.out("replay", "-", stdin=path.read_bytes())
    assert "Hand 2: King Tut" in out
    assert str(plays[1].result).splitlines()[-1] in out


def test_every_game_and_a_ranking_of_our_own(run):
    house = wp.variant("holdem", deck="T J Q K A", high=wp.Ranking(["flush", "pair"], cards=2))
    games = [*map(wp.variant, wp.variants()), house]
    plays = [quietly(wp.Play(game, [50] * 3, seed=1)) for game in games]
    data = "".join(f"[{n}]\n{play.history()}\n" for n, play in enumerate(plays)).encode()
    found = [(it["variant"], tuple(it["payoffs"])) for it in run.json("replay", "-", stdin=data)]
    assert found == [(play.variant.id, play.payoffs) for play in plays]
    assert run.out("replay", "-", "--log", stdin=data).count("=== Hand") == len(plays)


def test_amounts_keep_their_units_and_names_stay_text(run):
    out = run.out("replay", "-", "--log", stdin=CENTS.encode())
    assert out.replace("\n", "").isprintable()
    assert "Ann folds" in out
    assert out.splitlines()[-3].split() == ["Ann", "As", "Ks", "9.75", "-0.25"]
    (hand,) = run.json("replay", "-", stdin=CENTS.encode())
    assert (hand["payoffs"], hand["scale"]) == ([-25, 25, 0], 100)


def test_a_hand_that_stops_early(run):
    data = CENTS.replace(", 'p1 f'", "").encode()
    assert "stops in mid-hand" in run.out("replay", "-", stdin=data)
    assert run.json("replay", "-", stdin=data)[0]["payoffs"] is None


def test_recorded_stacks_are_shown_if_they_differ(run):
    def out(stacks):
        return run.out("replay", "-", stdin=f"{CENTS}finishing_stacks = {stacks}".encode())

    assert "recorded" not in out("[9.75, 10.25, 10]")
    assert "10.2\n" in out("[9.75, 10.2, 10]")


def test_a_broken_hand_is_named(run, tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text(f"[1]{CENTS}[2]{CENTS.replace('p3 f', 'p2 f')}")
    message = run.error("replay", path)
    assert all(part in message for part in ("hands.phhs", "hand 2", "p2 f"))


def test_real_hands(run, public_data):
    files = sorted((public_data / "phh" / "wsop").glob("*.phh"))
    out = run.out("replay", *files)
    assert out.count("=== Hand ") == len(files)
    assert "recorded" not in out


def test_an_unknown_stack_is_inf_and_in_json_null(run):
    text = CENTS.replace("[10, 10, 10]", "[inf, inf, 10]") + "finishing_stacks = [inf, inf, 10]"
    out = run.out("replay", "-", "--log", stdin=text.encode())
    assert out.splitlines()[-3].split() == ["Ann", "As", "Ks", "inf", "-0.25"]
    out = run.out("replay", "-", stdin=text.removesuffix("10]").encode() + b"9]")
    assert out.splitlines()[-3].split()[-3:] == ["inf", "-0.25", "inf"]
    (hand,) = run.json("replay", "-", stdin=text.encode())
    assert (hand["stacks"], hand["payoffs"]) == ([None, None, 1000], [-25, 25, 0])


def test_a_hand_with_no_result_says_why(run):
    ending = "'p1 f', 'p2 cbr 10', 'p3 cc', 'd db 2c5h9d', 'd db Jc', 'd db 3s'"
    data = CENTS.replace("'p3 f', 'p1 f'", f"'p3 cc', {ending}").encode()
    out = run.out("replay", "-", stdin=data)
    assert "has no result: a card of Cy is not known" in out
    assert "payoff" not in out
    (hand,) = run.json("replay", "-", stdin=data)
    assert (hand["payoffs"], hand["unsettled"]) == (None, "a card of seat 2 is not known")


@pytest.fixture
def one_bad(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text(f"[1]{CENTS}[2]{CENTS.replace('p3 f', 'p2 f')}[3]{CENTS}")
    return path


def test_keep_going_reports_each_bad_hand_and_file(run, one_bad, tmp_path):
    status, out, err = run("replay", one_bad, tmp_path / "gone.phh", one_bad, "--keep-going")
    assert (status, out.count("=== Hand ")) == (0, 4)
    first, second, third, count = err.splitlines()
    assert "hands.phhs: hand 2, action 4" in first == third
    assert "gone.phh" in second
    assert count == "wildpoker: bad hands: 2 of 6; files not read in full: 1"


def test_keep_going_says_nothing_of_a_good_file(run):
    assert run("replay", "-", "--keep-going", stdin=CENTS.encode()).err == ""


@pytest.mark.parametrize(
    ("flags", "status", "names"), [(["--keep-going"], 0, "123"), ([], 2, "12")]
)
def test_json_has_the_good_hands_and_an_item_for_a_bad_one(run, one_bad, flags, status, names):
    outcome = run("replay", one_bad, "--json", *flags)
    found = json.loads(outcome.out)
    assert (outcome.status, [item["name"] for item in found]) == (status, list(names))
    bad = found.pop(1)
    assert bad["file"] == str(one_bad)
    assert bad["error"] in outcome.err
    assert all(item["payoffs"] == [-25, 25, 0] and "error" not in item for item in found)


def test_another_format_is_named_as_that(run):
    data = b"PokerStars Hand #1: Hold'em No Limit\n"
    assert "not PHH" in run.error("replay", "-", stdin=data)
    assert run("replay", "-", "--json", stdin=data).out == ""
    status, out, _ = run("replay", "-", "--keep-going", "--json", stdin=data)
    assert (status, "PokerKit" in json.loads(out)[0]["error"]) == (2, True)
