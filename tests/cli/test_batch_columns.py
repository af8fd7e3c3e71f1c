"""Every column of cards is used or named; boards, jokers and several players in a row."""

import pytest

import wildpoker as wp
from cli.helpers import RESULT_COLUMNS, read_csv, result_cells

GOOD = "As Kd Qh Js 9c"
ROYAL = result_cells("Ah Kh Qh Jh Th")
STARS = "Kh,Qh,Jh,Th,*\n9h,9d,9c,4s,*\n8h,8d,8c,4s,8s\n"


@pytest.fixture
def batch(run):
    def rows_and_notes(text, *flags):
        status, out, err = run("batch", "-", *flags, stdin=text.encode())
        assert status == 0, err
        return read_csv(out), err

    return rows_and_notes


@pytest.mark.parametrize(
    "text",
    [
        "hand,board\nAh Kh,\"['Qh', 'Jh', 'Th']\"",
        "Board;no;Hand\nQh Jh Th;1;Ah Kh",
        "hole cards,community cards\nAh Kh,Qh Jh Th",
        "hand,flop,turn,river\nAh Kh,Qh Jh 2c,Th,",
        "c1,c2,board1,board2,board3\nAh,Kh,Qh,Jh,Th",
        "hand,board\n" + "Ah Kh,\n" * 20_000 + "Ah Kh,Qh Jh Th",
        "hand,board\nAh Kh Qh Jh Th,7",
        "c1,c2,c3,c4,c5\nHA,HK,HQ,HJ,H10",
        "HA,HK,HQ,HJ,HT",
        "As Kd\n🂱 🂾 🂽 🂻 🂺",
        "ace of hearts, king of hearts, queen of hearts, jack of hearts, ten of hearts",
        '["Ah", "Kh", "Qh", "Jh", "0h"]',
        "hand,flop,turn\nAh Kh Qh Jh Th,True,3",
        "c1,c2,flop1,flop2,flop3,turn\nAh,Kh,Qh,Jh,2c,Th",
        "hand,ranks\nAh Kh Qh Jh Th,AKQJT",
        "name,hand\nJo,Ah Kh Qh Jh Th",
    ],
    ids=lambda text: text[:30],
)
def test_no_flag_and_no_note_is_needed(batch, text):
    rows, notes = batch(text)
    assert (rows[-1][-4:], notes) == (ROYAL, "")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("hand,board\nAKs,Qh Jh Th", ["line 2", "'AKs'", "range"]),
        ("mine,board\nAKs,Qh Jh Th", ["line 2", "'AKs'"]),
        ("hand,shared\npocket aces,Qh Jh Th", ["line 2", "'pocket'"]),
        ("hand,table\n14h 13h,Qh Jh Th 2c 3d", ["line 2", "'14h'"]),
        ('hand,table\n"[50, 46]",Qh Jh Th 2c 3d', ["line 2", "'50'"]),
        ("player_hand,community_cards\nAce King,Qh Jh Th 2c 3d", ["line 2", "'Ace'"]),
        ("hand1,hand2\nAKs,2s 2d", ["line 2", "'AKs'"]),
        ("hand,board\nAh Kh,12 13 14", ["line 2", "the board"]),
        ("Kh Qh Jh Th JK", ["'JK'", "--joker"]),
        ("hand,board\n,Qh Jh Th", ["line 2", "empty"]),
        ("hand,board\n[],Qh Jh Th", ["line 2", "empty"]),
        ("hand,board\nAh Kh,Q-J-T", ["line 2", "the board"]),
        (STARS, ["line 1", "'*'", "--joker"]),
        ("Kh,Qh,Jh,Th,*", ["'*'", "--joker"]),
        ("a,b,c,d,e,f\n2c,Kh,Qh,Jh,Th,W\n2c,Kh,Qh,Jh,Th,W\n2c,Kh,Qh,Jh,Th,3c", ["'W'", "--joker"]),
        ("1,10,1,11,1,13,1,12,1,1,9", ["suits are needed", "'As Kd"]),
        ("KKK66", ["suits are needed"]),
        (" ".join(str(wp.Card(code)) for code in range(20)), ["16", "--players"]),
    ],
)
def test_cards_that_cannot_be_read_are_an_error(run, text, named):
    message = run.error("batch", "-", stdin=text.encode())
    assert [word for word in named if word not in message] == []


@pytest.mark.parametrize("cell", ["2c", "Jo", "2c 3c", "2c-3c", "had 2c 3c", "C2", "two of clubs"])
@pytest.mark.parametrize("quotes", ["{}", '"{}"'])
@pytest.mark.parametrize("before", [3, 20_000])
def test_a_column_with_cards_in_any_row_is_named_once(batch, cell, quotes, before):
    row = f"{GOOD},{quotes.format(cell)}\n"
    rows, notes = batch("hand,extra\n" + f"{GOOD},text\n" * before + row * 2)
    assert rows[-1][-4:] == result_cells(GOOD)
    assert notes.count("\n") == 1
    assert f"column 2 ('extra'), which holds cards, such as '{cell}' on line {before + 2}" in notes


@pytest.mark.parametrize(
    ("text", "flags", "named"),
    [
        (f"hand,board\n{GOOD},2c 3c 4c", ["--column", "hand"], "column 2 ('board')"),
        (f"hand,board\n{GOOD},A", [], "column 2 ('board')"),
        (f"hand,cards\nAKs,{GOOD}", [], "column 1 ('hand')"),
        ("hand,board\nAs Kd,2c 3c 4c", ["--board", "Qh Js 9c"], "column 2 ('board')"),
        (f"hand,villain\n{GOOD},2c 3c 4c 5c 6c", [], "column 2 ('villain')"),
        (f"S2,{GOOD}", [], "column 1"),
        (f"{GOOD.replace(' ', ',')},CA\n" * 2, [], "column 6"),
        (f"{GOOD.replace(' ', ',')},*", [], "'*'"),
        (f"AKs,{GOOD}", [], "'AKs'"),
        (f"id,board\n1,{GOOD}", [], "the board is ranked alone"),
    ],
)
def test_a_column_that_is_left_out_is_named(batch, text, flags, named):
    rows, notes = batch(text, *flags)
    assert rows[-1][-4:] == result_cells(GOOD)
    assert named in notes


@pytest.mark.parametrize("joker", ["*", "JK", "X", "0", "??", "Xc", "big joker", "★"])
@pytest.mark.parametrize("between", [",", " ", ""])
def test_another_spelling_of_the_joker(batch, joker, between):
    text = STARS.replace(",", between).replace("*", joker.lower())
    rows, notes = batch(text, "--joker", joker)
    assert [row[-3] for row in rows[1:]] == ["AKQJT", "99994", "88884"]
    assert (joker.lower() in "".join(rows[1]), notes) == (True, "")


def test_a_joker_named_x_hides_no_other(batch):
    rows, _ = batch("X Xx Xs Ah\n", "--joker", "X", "--board", "X")
    assert rows[1][-4:] == result_cells("Xx Xx Xs Ah Xx")


@pytest.mark.parametrize("flags", [["--joker", "2c"], ["--joker", " "], ["--players", "0"]])
def test_bad_flags(run, flags):
    assert flags[0] in run.error("batch", "-", *flags, stdin=GOOD.encode())


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"{GOOD}\n" + f"{GOOD} 2c 3c 4c\n" * 9000, "line 2 has 8 cards.*--players"),
        (f"{GOOD}\n" + "Ah Kd XC 7s 2d\n" * 9000, "line 2: Xc is read as the club joker"),
        (f"{GOOD}\n" + "Ah Kd xx Xx\n" * 9000, "line 2: 'xx' is read as a joker"),
    ],
    ids=["many cards", "X for a ten", "xx"],
)
def test_one_note_for_a_second_reading(batch, text, note):
    assert batch(text)[1].count("\n") == 1
    assert all(part in batch(text)[1] for part in note.split(".*"))


@pytest.mark.parametrize("between", [" ", ","])
@pytest.mark.parametrize(
    ("players", "own", "flags", "fields"),
    [
        (2, 5, ["--wild", "2"], {"wild": "2"}),
        (9, 2, [], {}),
        (3, 4, ["--use", "2"], {"use": 2}),
        (2, 4, ["--ranking", "A-5", "--qualifier", "7"], {"ranking": "A-5", "qualifier": 7}),
    ],
)
def test_players_are_ranked_as_by_evaluate(batch, between, players, own, flags, fields):
    deals = [
        [str(wp.Card(c)) for c in row] for row in wp.random_hands(200, players * own + 5, seed=1)
    ]
    names = ["hand"] if between == " " else [f"card{n + 1}" for n in range(players * own)]
    lines = [f"{between.join(cards[5:])},{' '.join(cards[:5])}" for cards in deals]
    text = "\n".join([",".join([*names, "board"]), *lines])
    (header, *rows), notes = batch(text, "--players", players, *flags)
    added = [f"{name}{n + 1}" for n in range(players) for name in RESULT_COLUMNS]
    assert (header, notes) == ([*names, "board", *added, "winner"], "")
    for cards, row in zip(deals, rows, strict=True):
        hands = [cards[5 + n * own :][:own] for n in range(players)]
        results = [result_cells(hand, board=cards[:5], **fields) for hand in hands]
        best = max(int(cells[-1]) for cells in results)
        winners = [str(n + 1) for n, cells in enumerate(results) if 0 < best == int(cells[-1])]
        assert row[len(names) + 1 :] == [
            *(it for cells in results for it in cells),
            " ".join(winners),
        ]


@pytest.mark.parametrize(
    "text", ["ann,bob\nAs Ad Ah,2c\n", "a1,a2,a3,b1,b2,b3\nAs,Ad,Ah,2c,3c,4c\nAs,Ad,Ah,2c,,\n"]
)
def test_players_with_columns_of_their_own_are_not_cut_evenly(batch, text):
    row = batch(text, "--players", 2)[0][-1]
    assert row[-9:] == [*result_cells("As Ad Ah"), *result_cells("2c"), "1"]


@pytest.mark.parametrize("header", ["ann,bob,middle", "ann,bob,turn"])
def test_a_third_column_is_not_cut_among_two_players(run, header):
    data = f"{header}\nAs Ad,Ks Kd,2c 3c 4c 5c\n".encode()
    assert "--column" in run.error("batch", "-", "--players", 2, stdin=data)


@pytest.mark.parametrize("unread", ["AKs", "?? ??", "KKK66"])
def test_a_player_who_cannot_be_read_is_not_left_out(run, unread):
    data = f"hand,villain,board\n2s 2d,{unread},Qh Jh Th\n".encode()
    assert f"line 2: '{unread.split()[0]}'" in run.error("batch", "-", "--players", 2, stdin=data)


@pytest.mark.parametrize("cell", ["$", "BUG", "0"])
def test_whatever_stands_where_a_fifth_card_would_is_named(batch, cell):
    assert f"'{cell}'" in batch(f"Kh,Qh,Jh,Th,{cell}\n9h,9d,9c,4s,{cell}\n")[1]


def test_an_accent_beside_a_terminals_colours(run):
    assert "José" in run.out("batch", "-", stdin=b"name,hand\nJos\xe9\x1b[0m,Ah Kh\n")


def test_bad_rows_among_several_players(batch):
    (_, *rows), _ = batch("As Kd 2c\nAs Kd 2c As\nAs Kd 2c 2d\n", "--players", 2, "--keep-going")
    assert [row[-2:] for row in rows] == [
        ["", "line 1: 3 cards cannot be cut into 2 hands of one size"],
        ["", "line 2: As appears twice: in hand 1 and in hand 2"],
        ["2", ""],
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-16"])
def test_a_short_file_of_suit_symbols(run, encoding):
    out = run.out("batch", "-", stdin="A♥K♥Q♥J♥T♥\n\x1a".encode(encoding))
    assert read_csv(out)[1][1:] == ROYAL
