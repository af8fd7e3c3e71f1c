import pytest

PLAYERS = "Ann 1000 1038", "Bob 100 75", "Mary Jo 100 87"
PAYMENTS = [("Bob", "Ann", 25), ("Mary Jo", "Ann", 13)]


def payments(result):
    return [tuple(payment.values()) for payment in result["payments"]]


def test_who_pays_whom_in_chips_and_cash(run):
    out = run.out("settle", *PLAYERS, "--chip-value", "0.25")
    assert out.endswith("Bob pays Ann 25 (6.25 in cash)\nMary Jo pays Ann 13 (3.25 in cash)\n")


def test_a_name_may_end_in_a_seats_number(run):
    assert payments(run.json("settle", "Seat 1 5 7", "Seat 10 5 3")) == [("Seat 10", "Seat 1", 2)]


def test_players_as_people_type_them(run):
    typed = "Ann: 1,000 1,038", "Bob, 100, 75", " Mary  Jo 50+50 87.0 "
    assert payments(run.json("settle", *typed)) == PAYMENTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "\n".join(PLAYERS),
        "holds bought\nAnn 1038 1000\nBob 75 100\nMary Jo 87 100",
        "Ann,1000,1038\r\nBob,100,75\r\n\r\nMary Jo,100,87,\r\n",
        'Friday\n\nname,bought,holds\n"Ann","1,000","1,038"\nBob, 100, 75\nMary Jo,100,87',
        "Stack;Net;Player;Buy-in\n1038;38;Ann;1\xa0000\n75;-25;Bob;100\n87,00;-13;Mary Jo;100",
        "\tAnn\t1000\t1038\n\tBob\t100\t75\n\tMary Jo\t100\t87\n\tTotal\t1200\t1200",
        ",name,buy_in,cash_out\n0,Ann,1000,1038\n1,Bob,100,75\n2,Mary Jo,100,87",
    ],
)
def test_a_file_as_people_save_it(run, tmp_path, text, encoding):
    (path := tmp_path / "friday 2").write_text(text, encoding=encoding, newline="")
    assert payments(run.json("settle", path)) == PAYMENTS
    assert payments(run.json("settle", "-", stdin=path.read_bytes())) == PAYMENTS


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        (["Ann 100 138", "Bob 100 67"], "miscounted: the players hold 5 too many (205, of 200"),
        (["Ann 100 138", "Bob 100 50"], "miscounted: the players hold 12 too few"),
        (["Ann 100 100 150", "Bob 100 50"], 'as in "Ann 100+50 138"'),
        (["Ann 100 138", "ann 100 62"], "'ann' is given twice"),
        (["Ann 20 27.50", "Bob 20 12.50"], "'27.50' is not a whole number"),
        (["Ann 1.000 1.000", "Bob 1 1"], "'1.000' is not a whole number"),
        (["Ann 100 -5", "Bob 100 205"], "'-5' is not a whole number"),
        (["Ann 100", "Bob 100 100"], "'Ann 100': each player needs"),
        (["Ann 100 100"], "give 2 to 10,000 players"),
        (["A\x1b[2J 1 1", "Bob 1 1"], "printable"),
        (["missing.csv"], "cannot read missing.csv"),
        ([*PLAYERS, "--chip-value", "a dime"], "a number such as 0.25"),
    ],
)
def test_a_mistake_is_named(run, players, cause):
    assert cause in run.error("settle", *players)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,after,before\nAnn,138,100\nBob,62,100", "line 1: the headings are not known"),
        ("after before\nAnn 138 100\nBob 62 100", "line 1: the headings are not known"),
        ("who,after,before\nFriday\nAnn,138,100\nBob,62,100", "line 1: the headings"),
        ("Al,1,2\nBo,1,0\nname,in,out\nCy,1,1\nDee,1,1", "line 3: 'in' is not"),
        ("day,guest,in,out\nMon,Al,1,2\nTue,Bo,1,0", "no heading is for the names"),
        ("name,in,rebuy,out\nAl,1,1,2\nBo,1,0,0", "put rebuys in the column"),
        ("name,in,chips,stack\nAnn,1,1,1\nBob,1,1,1", "line 1: two headings"),
        ("Ann,100,138\nBob,100,62\nTotal,200,205", "line 3: this is not a player, or the totals"),
        ("Ann,100,138\nBob,100,62,7\nCy,1,1", "line 2: each player needs"),
        ("Ann,100\nBob,100,100\nCy,1,1", "line 1: each player needs"),
        ("A" * 200_000, "over 100,000 characters"),
        ("A,1,1\n" * 200_000, "larger than the limit"),
    ],
    ids=range(12),
)
def test_a_file_with_two_readings_or_none_is_refused(run, text, cause):
    assert cause in run.error("settle", "-", stdin=text.encode())
