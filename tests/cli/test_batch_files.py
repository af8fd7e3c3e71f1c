"""Files as people save them all give what a clean file gives."""

import codecs

import pytest

from cli.helpers import RESULT_COLUMNS, Terminal, needs_a_terminal, read_csv, result_cells

HANDS = ["Ks As Kc 2d 4h 6h 6c", "Th 9h 8h 7h 2c 3d 3s", "Ac Kd Qh Js Tc 2d 3s"]
NAMES = ["Ann", "Zoë", "Bob"]
RESULTS = [result_cells(hand, wild="2") for hand in HANDS]
CARD_COLUMNS = [f"card{number}" for number in range(1, 8)]
SYMBOLS = str.maketrans("cdhs", "♣♦♥♠")

TABLES = {
    "one column": (["hand"], [[hand] for hand in HANDS]),
    "hand first": (["hand", "column2"], [list(row) for row in zip(HANDS, NAMES, strict=True)]),
    "hand last": (["column1", "hand"], [list(row) for row in zip(NAMES, HANDS, strict=True)]),
    "a card in each": (CARD_COLUMNS, [hand.split() for hand in HANDS]),
    "numbered cards": (
        ["column1", *CARD_COLUMNS],
        [[str(number), *hand.split()] for number, hand in enumerate(HANDS)],
    ),
}


def text_of(rows, delimiter=","):
    return "".join(delimiter.join(row) + "\n" for row in rows)


def padded(title, rows):
    return [title] + [""] * (len(rows[0]) - 1)


SAVINGS = {
    "clean": lambda rows: text_of(rows).encode(),
    "semicolons": lambda rows: text_of(rows, ";").encode(),
    "tabs": lambda rows: text_of(rows, "\t").encode(),
    "bars": lambda rows: text_of(rows, "|").encode(),
    "spaces after semicolons": lambda rows: text_of(rows, "; ").encode(),
    "all quoted": lambda rows: text_of([[f'"{cell}"' for cell in row] for row in rows]).encode(),
    "sep line": lambda rows: b"sep=;\r\n" + text_of(rows, ";").encode(),
    "trailing delimiter": lambda rows: text_of([[*row, ""] for row in rows]).encode(),
    "utf-8 with a BOM": lambda rows: text_of(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: text_of(rows, "\t").replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big": lambda rows: codecs.BOM_UTF16_BE + text_of(rows).encode("utf-16-be"),
    "windows-1252": lambda rows: text_of(rows, ";").encode("cp1252"),
    "crlf": lambda rows: text_of(rows).replace("\n", "\r\n").encode(),
    "cr": lambda rows: text_of(rows).replace("\n", "\r").encode(),
    "doubled cr": lambda rows: text_of(rows).replace("\n", "\r\r\n").encode(),
    "no last line end": lambda rows: text_of(rows).rstrip("\n").encode(),
    "empty rows": lambda rows: ("\n" + text_of(rows).replace("\n", "\n\n  \n")).encode(),
    "rows of delimiters": lambda rows: text_of([padded("", rows), *rows, [""] * 9], ";").encode(),
    "title": lambda rows: b"Friday night hands\n" + text_of(rows).encode(),
    "title and gap": lambda rows: b"Hands as of May\n\n" + text_of(rows, "\t").encode(),
    "padded title": lambda rows: text_of([padded("Our game", rows), *rows], ";").encode(),
    "title with a year": lambda rows: b"Hands 2024\n" + text_of(rows).encode(),
    "title of wild cards": lambda rows: b"2s and 3s wild\n" + text_of(rows).encode(),
    "title with the delimiter": lambda rows: b"Poker night, 3 May\n" + text_of(rows).encode(),
    "dos end of file": lambda rows: text_of(rows).encode() + b"\x1a",
    "title with a comma": lambda rows: b"Friday, 3 May\n\n" + text_of(rows, ";").encode(),
}


@pytest.fixture
def batch(run):
    return lambda data, *flags: read_csv(run.out("batch", "-", "--wild", "2", *flags, stdin=data))


@pytest.mark.parametrize("with_header", [True, False], ids=["header", "no header"])
@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("table", TABLES)
def test_every_way_to_save_gives_the_same_output(batch, table, saving, with_header):
    header, rows = TABLES[table]
    assert batch(SAVINGS[saving]([header, *rows] if with_header else rows)) == [
        header + RESULT_COLUMNS,
        *(row + result for row, result in zip(rows, RESULTS, strict=True)),
    ]


@pytest.mark.parametrize(
    "spell",
    [
        str.lower,
        str.upper,
        lambda hand: hand.replace("T", "10"),
        lambda hand: hand.translate(SYMBOLS),
        lambda hand: hand.translate(str.maketrans("cdhs", "♧♢♡♤")),
        lambda hand: hand.translate(SYMBOLS).replace(" ", "\ufe0f "),
        lambda hand: hand.replace(" ", ""),
        lambda hand: hand.replace(" ", "\xa0"),
        lambda hand: hand.replace(" ", ","),
        lambda hand: hand.replace(" ", ", "),
        lambda hand: f"({hand[:8]}){hand[8:]}",
    ],
)
@pytest.mark.parametrize("row", ["{}", "Ann;{}", "{}\tAnn", 'Ann,"{}"', '"{}"'])
def test_every_spelling_of_the_cards(batch, spell, row):
    data = "\n".join(row.format(spell(hand)) for hand in HANDS).encode()
    assert [cells[-4:] for cells in batch(data)[1:]] == RESULTS


@pytest.mark.parametrize(
    ("top", "row", "header"),
    [
        ("Blatt", "{}", ["Blatt"]),
        ("Our game\n\nBlatt", "{}", ["Blatt"]),
        ("Hands\nhand", "{}", ["hand"]),
        ("Our game\nPoker Hand", "{}", ["Poker Hand"]),
        ("Hands,\nwho,dealt", "Ann,{}", ["who", "dealt"]),
        ("Hands,\ndealt,who", "{},Ann", ["dealt", "who"]),
        ("Exported,2024-05-03\nRows,3\n\nno,hand", "1,{}", ["no", "hand"]),
        ("Poker night, 3 May\nwho,dealt", "Ann,{}", ["who", "dealt"]),
        ("Round,3\nno,dealt,who", "1,{},Ann", ["no", "dealt", "who"]),
        ("Table,Kitchen,\nno,dealt,who", "1,{},Ann", ["no", "dealt", "who"]),
        ("who, dealt", "Ann,{}", ["who", "dealt"]),
        ("hand,note", "{},had As Kd before", ["hand", "note"]),
        ("hand,cards", "1,{}", ["hand", "cards"]),
        (",hand", "0,{}", ["", "hand"]),
        (",0", "0,{}", ["", "0"]),
        ("hand,note", "{}", ["hand", "note"]),
        ("hand,took", "{},5s", ["hand", "took"]),
    ],
)
def test_the_header_is_found(batch, top, row, header):
    first, *rows = batch("\n".join([top, *map(row.format, HANDS)]).encode())
    assert first == header + RESULT_COLUMNS
    assert [cells[-4:] for cells in rows] == RESULTS


@pytest.mark.parametrize(
    "header",
    [
        "0,1,2,3,4,5,6",
        "A,B,C,D,E,F,G",
        "c1,c2,c3,c4,c5,c6,c7",
        "c2,c3,c4,c5,c6,c7,c8",
        "h1,h2,f1,f2,f3,turn,river",
    ],
)
def test_any_header_over_single_cards(batch, header):
    first, *rows = batch("\n".join([header, *HANDS]).replace(" ", ",").encode())
    assert first[:7] == header.split(",")
    assert [cells[7:] for cells in rows] == RESULTS


def test_short_names_after_single_cards_are_not_cards(batch):
    names = ["Al", "Jo", "Ed"]
    rows = [[*hand.split(), name] for hand, name in zip(HANDS, names, strict=True)]
    assert [cells[-4:] for cells in batch(text_of(rows).encode())[1:]] == RESULTS


def test_plain_lines_may_mix_commas_and_spaces(batch):
    lines = [HANDS[0], HANDS[1].replace(" ", ", "), HANDS[2].replace(" ", ",")]
    rows = batch("\n".join(lines).encode())[1:]
    assert rows == [[line, *result] for line, result in zip(lines, RESULTS, strict=True)]


def test_a_title_is_mentioned(run):
    status, _, err = run("batch", "-", stdin=b"\nOur game\nhand\nAs Kd\n")
    assert status == 0
    assert "line 2" in err
    assert "Our game" in err


@pytest.mark.parametrize(
    ("header", "short"),
    [
        (",".join(CARD_COLUMNS) + "\n", "Ks,As,Kc,2d,4h,,\n"),
        ("h1,h2,f1,f2,f3,turn,river\n", "Ks,As,Kc,2d,4h\n"),
        ("", "Ks,As,Kc,2d,4h,,\n"),
        ("", "Ks,As,Kc,2d,4h\n"),
    ],
)
def test_cards_in_columns_that_begin_empty_are_counted(batch, header, short):
    rows = batch((header + short * 20_000 + "Ks,As,Kc,2d,4h,6h,6c\n").encode())
    assert rows[-2][-4:] == result_cells("Ks As Kc 2d 4h", wild="2")
    assert rows[-1][-4:] == RESULTS[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_the_first_accent_may_come_at_the_edge_of_a_block(batch, encoding, shift):
    row = f"Ann,{HANDS[0]}\r\n"
    top = "name,hand\r\n" + row * 2000
    name = "n" * (65_533 + shift - len(top)) + "é’s"
    rows = batch(f"{top}{name},{HANDS[1]}\r\n".encode(encoding))
    assert len(rows) == 2002
    assert rows[-1] == [name, HANDS[1], *RESULTS[1]]


def test_quoted_cells_may_run_over_lines_and_blocks(batch):
    note = 'one\n"two",\n\nthree'
    quoted = '"' + note.replace('"', '""') + '"'
    rows = batch(("hand,note\n" + f"{HANDS[0]},{quoted}\n" * 10_000).encode())
    assert rows[1:] == [[HANDS[0], note, *RESULTS[0]]] * 10_000


def test_loose_quoting_within_a_line_is_read(batch):
    rows = batch(f'name,hand\n"Big" Al,{HANDS[0]}\nBo "B",{HANDS[1]}\n'.encode())
    assert [cells[0] for cells in rows[1:]] == ["Big Al", 'Bo "B"']


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_can_be_named(batch, encoding):
    assert batch(f"Иван,{HANDS[0]}".encode(encoding), "--encoding", encoding)[1][0] == "Иван"


@pytest.mark.parametrize("shift", range(3))
def test_the_first_suit_symbol_may_be_split_between_blocks(batch, shift):
    top = "name,hand\n" + "n" * (65_521 + shift)
    assert batch(f"{top},A♠ 2d\n".encode())[1][1:] == ["A♠ 2d", *result_cells("As 2d", wild="2")]


@needs_a_terminal
def test_hands_typed_in_end_at_one_ctrl_d():
    with Terminal("batch", "-") as terminal:
        terminal.type("As Ad\n\x04")
        status, seen = terminal.finish()
    assert (status, "As Ad,ONE_PAIR" in seen) == (0, True)


def test_a_header_alone_gives_a_header(batch):
    assert batch(b"player;hand\n") == [["player", "hand", *RESULT_COLUMNS]]


def test_its_own_output_can_be_ranked_again(batch, run):
    ranked = run.out("batch", "-", stdin="\n".join(HANDS).encode())
    assert [cells[-4:] for cells in batch(ranked.encode())[1:]] == RESULTS
