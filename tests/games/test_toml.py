"""House rules in TOML."""

import codecs
import dataclasses
import tomllib
from pathlib import Path

import pytest

import wildpoker as wp
from effort import LONG
from games.support import NEW_GAMES, TYPICAL_GAMES, assert_agrees, each_game, with_house_rules
from wildpoker import parts

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def load(tmp_path):
    def from_content(content):
        path = tmp_path / "rules.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return wp.load_variant(path)

    return from_content


@each_game
def test_every_game_survives_being_written_and_read(game, load):
    for each in with_house_rules(game) if LONG or game in TYPICAL_GAMES else [game]:
        for text in (each.to_toml(), each.to_toml(whole=True)):
            assert tomllib.loads(text)["format"] == 3
            assert load(text) == each, text


def test_a_built_in_game_is_written_as_its_changes():
    game = wp.variant("leaners", qualifier=None, purity=True)
    assert game.to_toml() == 'format = 3\nbase = "leaners"\nqualifier = "none"\npurity = true\n'


def test_a_changed_game_under_a_built_in_id_is_written_whole(load):
    game = dataclasses.replace(wp.variant("holdem"), title='"=1"\\', flow="ddd $ B5 $")
    assert "base" not in tomllib.loads(game.to_toml())
    assert load(game.to_toml()) == game


def test_the_stored_house_rules_of_format_1():
    options = {"form": "holdem", "declare": "consecutive", "low": "ace-to-six", "qualifier": None}
    game = wp.variant("leaners", wild="Kd", jokers="Xr Xb", purity="natural", **options)
    expected = dataclasses.replace(game, title="Friday Leaners")
    assert wp.load_variant(SAMPLES / "house-rules-1.toml") == expected


def test_the_stored_house_rules_of_format_3():
    game = wp.load_variant(SAMPLES / "house-rules-3.toml")
    assert game == wp.variant("chicago", declare="simultaneous", wild="three of spades")
    assert parts.Declare() in game.steps


@pytest.mark.parametrize(
    ("format", "written", "wild"),
    [(1, "3s 9s", "3♠ 9♠"), (1, "2s", "2♠"), (1, "2s Qs", "2♠ Q♠"), (2, "2s Ts", "2♠ T♠")],
)
def test_spades_that_a_release_wrote_like_plurals_are_still_spades(load, format, written, wild):
    rule = f'{{kind = "fixed", cards = "{written}", half = "high"}}'
    game = load(f'format = {format}\nform = "stud7"\nwild = "{written}"\nwild_rules = [{rule}]')
    assert (game.wild, game.wild_rules) == (wild, (parts.Fixed(wild, half="high"),))
    assert load(game.to_toml()) == game


@pytest.mark.parametrize(
    ("format", "wild"), [("", "3s 9s"), ("format = 1", "9s, 3s"), ("format = 2", "3s 9s")]
)
def test_spades_that_no_release_wrote_so_are_refused(load, format, wild):
    with pytest.raises(wp.RulesError, match="line 3: .*write '3 9' for every suit"):
        load(f'{format}\nbase = "stud7"\nwild = "{wild}"')


@pytest.mark.parametrize(
    "rules",
    [
        'base = "chicago"\ndeclare = "simultaneous"',
        'base = "low-for-high-stud7"\npot = "high"\nspade = "low"',
        'form = "stud7"\ndeclare = "consecutive"\ncontests = [{kind = "best-card"}]',
    ],
)
def test_up_to_format_2_nobody_declares_for_a_spade(load, rules):
    assert parts.Declare() in load(rules).steps
    old = load(f"format = 2\n{rules}")
    assert parts.Declare() not in old.steps + load(old.to_toml()).steps


def test_the_stored_whole_game_of_format_1():
    path = SAMPLES / "whole-game-1.toml"
    game = wp.load_variant(str(path))
    assert tomllib.loads(game.to_toml()) == tomllib.loads(path.read_text("utf-8")) | {"format": 3}
    assert game.wild_rules[4] == parts.OwnRank("all", False, "low", "red", True)
    assert_agrees(game, *game.deal(40, 4, seed=1))


@pytest.mark.parametrize(
    ("number", "text"),
    list(
        enumerate(
            [
                'base = "low-hole-stud7"\nwild = "kings"',
                'form = "draw"\nwild = ["10", "2", "4"]',
                'flow = "ddddd $ B1 $ B1 $ B1 $ B1 $ B1 $"\n'
                '[[wild_rules]]\nkind = "board-rank"\nplace = 4',
            ],
        )
    ),
)
def test_the_three_new_games_need_only_toml(number, text, load):
    game, loaded = NEW_GAMES[number], load(text)
    assert (loaded.flow, loaded.wild, loaded.wild_rules) == (game.flow, game.wild, game.wild_rules)


CLEAN = '# Lüneburg rules\nbase = "baseball"\npot = "split"\nwild = "3 9"\n'


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.upper(),
    ],
)
def test_a_file_as_people_save_it(content, load):
    assert load(content) == wp.variant("baseball", pot="split")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('base = "holdem"\npot = split', "not valid TOML.*line 2.*put 'split' in quotes"),
        ('base = "holdem"\nwild = 3 9  # both', "line 2.*put '3 9' in quotes"),
        ('base = "holdem"\nbug = True', "line 2.*write true in lower case"),
        ("base = “holdem”", "line 1.*use straight quotes"),
        ('flow = "stud7"', 'line 1: .*write form = "stud7"'),
        ('flow = "ddddd $"\nlow = "ace-to-six"', "the game has no low"),
        ('flow = "dd $"\n[[ways]]\n[[ways]]\nowns = 2\n[[ways]]', "line 3: unknown key 'owns'"),
        ('base = "holdem"\n\npot = "split', "not valid TOML.*line 3"),
        ('base = "holdem"\npurty = true', "line 2: unknown key 'purty'; did you mean 'purity'"),
        ('\nbase = "holdm"', "line 2: unknown game 'holdm'; did you mean 'holdem'"),
        ('base = "holdem"\n\nmax_draw = 2', "line 3: .*does not apply"),
        ('base = "holdem"\nwild = 2', "line 2: wild must be text"),
        ('base = "holdem"\nbug = "yes"', "line 2: bug must be True or False"),
        ('base = "holdem"\nflow = "dd $"', "line 2: .*whole new game"),
        ('base = "holdem"\n[options]\npot = "low"', "line 2: unknown key 'options'.* no heading"),
        ('format = 4\nbase = "holdem"\nnovelty = 1', "format 4, from a newer version"),
        ('format = "1"\nbase = "holdem"', "format must be a whole number"),
        ("base = 7", "line 1: .*must be text"),
        ("", "needs a base, a flow or a form"),
        ('flow = "dd $"\nwild_rules = [{ place = 1 }]', "line 2: a wild rule needs a kind"),
        ('flow = "dd $"\nwild_rules = [{ kind = "bord-rank" }]', "did you mean 'board-rank'"),
        ('flow = "dd $"\nwild_rules = [{ kind = "board-rank" }]', "needs the key 'place'"),
        ('flow = "dd $"\nways = [{ line = [] }]', "line 2: unknown key 'line' in way.*'lines'"),
        ('flow = "dd B3 $"\nways = [{ lines = [[1, 3]] }]', "points off the board"),
        ("flow = " + "[" * 5000 + "]" * 5000, "nests too deeply"),
        ("a" + ".a" * 45_000 + " = 1", "nests too deeply"),
        (("[" + '"a".' * 900 + "b]\n") * 20, "nests too deeply"),
        ("fee = " + "9" * 5000, "not valid TOML"),
        ("#" * 100_001, "larger than the limit"),
        (b"\x81\x8d\x8f", "not text"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_broken_file_names_its_fault(content, message, load):
    with pytest.raises(wp.RulesError, match=f"rules.toml.*{message}"):
        load(content)


def test_dots_in_a_comment_or_a_title_are_no_key(load):
    dots = ".-" * 100
    assert load(f'# {dots}\nbase = "draw"\ntitle = "a{dots}"').title == f"a{dots}"


def test_a_renamed_game_does_not_keep_the_title_of_its_base(load):
    assert load('base = "draw"\nid = "dr-pepper"\nwild = "T 2 4"').title == "Dr Pepper"


def test_none_is_taken_wherever_it_could_be_meant(load):
    game = load('base = "razz"\njokers = "none"\nwild = "none"\nqualifier = "none"')
    assert game == wp.variant("razz")


def test_a_missing_file_is_named(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(wp.RulesError, match=f"cannot read .*{path.name}"):
            wp.load_variant(path)
