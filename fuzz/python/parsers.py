"""Each parser as a function of bytes, with samples to start from.

A function may refuse its input with a `WildPokerError`. What it accepts must work and must survive
being written and read again. Any other exception is a fault.
"""

import contextlib
import csv
import functools
import io
import json
import random
import re
import sqlite3
import tempfile
import unicodedata
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

import wildpoker as wp
from wildpoker import cli
from wildpoker.cli.flags import read_game
from wildpoker.cli.play.prompts import game_and_options
from wildpoker.cli.play.session_files import SessionFiles
from wildpoker.files.rules import load_ranking
from wildpoker.web import commands, saved_evening
from wildpoker.web.messages.table import TableMessages
from wildpoker.web.opening import new_evening
from wildpoker.web.people import Visitor
from wildpoker.web.real_cards import EnteredDeal, who_wins

SAMPLES = Path(__file__).resolve().parents[2] / "tests" / "samples"
MOST_MOVES = 2000
RANGE_GAMES = ("baseball", "stud5", "omaha")


def check_printable(message):
    assert all(char == "\n" or unicodedata.category(char) != "Cc" for char in message), message
    assert len(message) < 5000, message


def attempt(read, *arguments):
    """What a reader gives, or `None` if it refuses in words that are fit for a terminal."""
    try:
        return read(*arguments)
    except wp.WildPokerError as error:
        check_printable(str(error))
        return None


def as_text(data):
    return data.decode(errors="surrogateescape")


@contextlib.contextmanager
def as_file(data):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(data)
        yield path


def play_on(play, moves=MOST_MOVES):
    choose = random.Random(0).choice
    for _ in range(moves):
        if not play.over:
            play.apply(choose(play.legal_actions()))
    return play


def cards(data):
    text = as_text(data)
    if (read := attempt(wp.parse_cards, text)) is not None:
        assert wp.parse_cards(" ".join(map(str, read))) == read
    if hand := attempt(wp.evaluate, text):
        assert wp.evaluate_many([text])[0] == hand.score
    for game in ("follow-the-queen", "baseball", "good-bad-ugly", "anaconda", "night-baseball"):
        if result := attempt(wp.variant(game).showdown, text.split("|")):
            assert sum(result.shares) == 1
            check_printable(str(result))


def board(data):
    for name in ("double-board-omaha", "king-tut"):
        game, hands = wp.variant(name), ["Qh Qd 9c 2d", "Jh Th 8c 3d"]
        if result := attempt(game.showdown, hands, as_text(data)):
            assert sum(result.shares) == 1


def column(data):
    """Arrow's texts, lists and tables are read, or refused, as the same Python objects are."""

    def outcome(rows):
        try:
            return wp.evaluate_many(rows, wild="2").tolist()
        except wp.WildPokerError as error:
            check_printable(str(error))
            return str(error)

    texts = data.decode(errors="replace").split("|")
    # A row of more cards than a deck has two faults, of which either may be named.
    cells = [text.split(" ")[:64] for text in texts]
    codes = [[byte - 32 for byte in text.encode()[:64]] for text in texts]
    for rows in (texts, cells, codes):
        assert outcome(pa.array([rows[0], *rows])[1:]) == outcome(rows)
    for rows in (cells, codes):
        if (width := min(map(len, rows))) > 1:
            table = pa.table({str(at): [row[at] for row in rows] for at in range(width)})
            assert outcome(table) == outcome([row[:width] for row in rows])


def deals(data):
    """Each line is settled among many, or marked as bad, as it is alone."""
    lines = data.decode(errors="replace").split("\n")
    rows = [[*line.split("\t"), "", ""][:3] for line in lines[:20]]
    # With other suits, a text has the same shape, and is read by what was learned of the first.
    rows += [[it.translate(str.maketrans("cdhs", "dhsc")) for it in row] for row in rows]
    hands, boards = [row[:2] for row in rows], pa.array([row[2] for row in rows])
    for name in ("holdem", "baseball", "follow-the-queen", "double-board-omaha", "good-bad-ugly"):
        game = wp.variant(name)
        many = game.showdown_many(hands, boards, errors="coerce")
        for row, scores, shares in zip(rows, many.high, many.shares, strict=True):
            if one := attempt(game.showdown, row[:2], row[2]):
                assert scores.tolist() == [hand.score if hand else 0 for hand in one.high]
                assert shares.tolist() == list(map(float, one.shares))
            else:
                assert np.isnan(shares).all()


def deal_samples():
    return [
        "As Ks\tBo: Qd Qh\t2c 7d 9h Js 3s\n['Ah', '10h']\t?? ??\t[2c 7d 9h] [Js] [3s]",
        "(Ks As Kc) 2d Qh 6h 6c\t[4c 4d 5s] [Jd 6d Ad 2c]\n(Ks As Kc 9d) 4d Qh 6h 6c\tmucked",
        "Qh Qd 9c 2d\tJh Th 8c 3d\tQs 6c 2c 5h 4h / Kh Qc 7s 7c Js",
        "(Ks As Kc) 2d Qh 6h 6c\t(4c 4d 5s) Jd 6d Ad 2c\t3c 7d Qs",
    ]


def wild(data):
    if rules := attempt(lambda: wp.Rules(wild=as_text(data))):
        assert wp.Rules(wild=rules.wild) == rules


def deck(data):
    if (rules := attempt(lambda: wp.Rules(deck=as_text(data)))) is None:
        return
    assert wp.Rules(deck=rules.deck) == rules
    size = sum(wp.frequencies(1, rules).values())
    assert wp.evaluate_many(wp.random_hands(3, min(size, 7), deck=rules.deck, seed=1), rules).all()
    if game := attempt(lambda: wp.variant("guts", deck=rules.deck)):
        assert game.max_players == min(10, size // 2)


def ranking(data):
    with as_file(data) as path:
        if (order := attempt(load_ranking, path)) is None:
            return
    assert wp.Ranking(order.order, cards=order.cards, straights=order.straights) == order
    rules, hands = wp.Rules(ranking=order, wild="2"), wp.random_hands(8, 7, jokers=1, seed=1)
    scores = [wp.evaluate(hand, rules).score for hand in hands]
    assert wp.evaluate_many(hands, rules).tolist() == scores
    check_printable(wp.variant("holdem", high=order).rules_text()[:4000])


def ranges(data):
    # Each percentage takes most of a second to sample for.
    text = re.sub(r"(?<!100)%", "&", as_text(data))
    if held := attempt(wp.Range, text):
        check_printable(str(held)[:4000])
    for game in (wp.variant("holdem", wild="2", jokers="Xx Xs"), *map(wp.variant, RANGE_GAMES)):
        if listed := held and attempt(held.hands, game):
            codes, weights = listed
            assert len(np.unique(codes, axis=0)) == len(codes) == len(weights)
            assert ((weights > 0) & (weights <= 1)).all()
        if odds := attempt(functools.partial(game.equity, samples=16, seed=1), text.split("|") * 2):
            assert abs(sum(odds.equity) - 1) < 1e-9
            check_printable(str(odds)[:4000])


def house_rules(data):
    with as_file(data) as path:
        if (game := attempt(wp.load_variant, path)) is None:
            return
        path.write_text(game.to_toml(), encoding="utf-8")
        assert wp.load_variant(path) == game
    check_printable(game.rules_text()[:4000])
    deals = game.deal(4, players=game.max_players, seed=1)
    assert abs(game.showdown_many(deals.hands, deals.board).shares.sum() - 4) < 1e-9
    play = play_on(wp.Play(game, [50] * game.max_players, seed=1))
    assert sum(play.payoffs) + play.carried == 0
    check_printable(str(play.result))


def pay_table(data):
    # The same bytes as a name, unless they are the path of some file.
    if not Path(name := data[:60].decode(errors="replace").replace("\0", "")).exists():
        attempt(wp.video.pay_table, name)
    with as_file(data) as path:
        if (table := attempt(wp.video.pay_table, path)) is None:
            return
        path.write_text(table.to_toml(), encoding="utf-8")
        assert wp.video.pay_table(path) == table
    check_printable(str(table)[:4000])
    # To solve it would take a thousand times as long as to read it.
    for hand in wp.random_hands(20, 5, jokers=table.jokers, seed=1):
        assert table.pays(hand) in (*table.lines, None)


def history(data):
    for play in attempt(lambda: list(wp.replay_all(as_text(data)))) or ():
        assert wp.replay(play.history()).stacks == play.stacks
        assert wp.Play.from_json(play.to_json()).stacks == play.stacks


def saved_play(data):
    if play := attempt(wp.Play.from_json, as_text(data)):
        assert wp.Play.from_json(play.to_json()).to_json() == play.to_json()
        check_printable(str(play.view(0))[:4000])
        attempt(play_on, play)
        play.history()


def table(data):
    with as_file(data) as path:
        if session := attempt(wp.Table.load, path):
            check_printable(str(session.ledger())[:4000])
            session.save(path)
            assert wp.Table.load(path).stacks == session.stacks
            if play := session.play or attempt(session.start, wp.variant("baseball")):
                session.finish(play_on(play))


def solution(data):
    """The bytes as a whole file, and as the header of a real one."""
    archive = io.BytesIO()
    with zipfile.ZipFile(SAMPLES / "solution-1.npz") as old, zipfile.ZipFile(archive, "w") as new:
        for name in old.namelist():
            new.writestr(name, data if name == "solution.json" else old.read(name))
    for contents in data, archive.getvalue():
        with as_file(contents) as path:
            if loaded := attempt(functools.partial(wp.Solution.load, max_memory_gb=0.01), path):
                check_printable(str(attempt(loaded.node)))
                loaded.save(path)
                assert wp.Solution.load(path).to_dict() == loaded.to_dict()


@functools.cache
def sample_solution():
    return wp.Solution.load(SAMPLES / "solution-1.npz")


def line_of_play(data):
    if node := attempt(sample_solution().node, *as_text(data).split(",")):
        assert sample_solution().node(*node.line).to_dict() == node.to_dict()


def solution_samples():
    with zipfile.ZipFile(SAMPLES / "solution-1.npz") as archive:
        return [archive.read("solution.json").decode()]


def terminal(data):
    """The same bytes as a saved session, as a file of histories, and as the name of a game."""
    with as_file(data) as path:
        if opened := attempt(SessionFiles, str(path), None, {}):
            assert SessionFiles(str(path), None, {}).settings == opened.settings
    with as_file(data) as path:
        flags = {"history": "hands", "seed": 1}
        if opened := attempt(SessionFiles, None, str(path), flags):
            play_on(opened.host.table.start("draw"))
            opened.finish(opened.host.hand)
            opened.write_history()
            SessionFiles(None, str(path), flags)
    name, options = game_and_options(data[:400].decode(errors="replace"))
    # Such a name is a path, and could be any file.
    if not name.lower().endswith(".toml"):
        attempt(read_game, name, options)


def chip_counts(data):
    with as_file(data) as path, contextlib.redirect_stderr(io.StringIO()) as messages:
        for players in ([str(path)], ["--", "Ann 1 1", *as_text(data).split("\n")]):
            with contextlib.redirect_stdout(io.StringIO()) as output:
                assert cli.main(["settle", *players]) in (0, 2)
            check_printable(output.getvalue()[:4000])
        check_printable(messages.getvalue())


def carry_on(evening):
    """Shows it to everyone, and plays its hand to the end."""
    for _ in range(MOST_MOVES):
        evening.advance()
        messages = TableMessages(evening)
        if (hand := evening.host.hand) is None:
            break
        hand.play.apply(hand.play.legal_actions()[0])
    for browser in (None, *evening.people.names):
        assert json.loads(messages.text_for(Visitor(browser, True)))["table"]


def socket_messages(data):
    """Each line is a command from the browser that its first byte picks, of which one is host."""
    evening = new_evening()
    evening.host.table._session.seed = 1
    for line in data.split(b"\n")[:50]:
        visitor = Visitor("abc"[sum(line[:1]) % 3], is_host=sum(line[:1]) % 3 == 0)
        if command := attempt(commands.read, line[1:], commands.Command):
            attempt(evening.handle, visitor, command)
    carry_on(saved_evening.load(saved_evening.dump(evening)))


def real_cards(data):
    if entered := attempt(commands.read, data, EnteredDeal):
        for name in ("follow-the-queen", "cow-pie-joker", "king-tut", "low-for-high-stud7"):
            attempt(who_wins, wp.variant(name), entered)


def evening(data):
    if opened := attempt(saved_evening.load, as_text(data)):
        carry_on(opened)
        saved_evening.load(saved_evening.dump(opened))


def batch(data):
    flags = ["--players", "2", "--joker", "*"] if len(data) % 3 == 0 else []
    with as_file(data) as path, contextlib.redirect_stderr(io.StringIO()) as messages:
        output = path.with_name("output")
        status = cli.main(["batch", str(path), "--wild", "2", "--output", str(output), *flags])
        check_printable(messages.getvalue())
        assert (status, output.exists()) in [(0, True), (2, False)]
        if status == 0:
            with output.open(encoding="utf-8", newline="") as file:
                header, *rows = csv.reader(file)
            assert all(len(row) == len(header) and row[-1][:1].isdigit() for row in rows)
            assert not any(cell.startswith(("=", "@")) for row in (header, *rows) for cell in row)


def stored(pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob(pattern))]


def every_game():
    return [wp.variant(name) for name in wp.variants()]


def some_plays(moves):
    return [play_on(wp.Play(game, [30, 9, 50], seed=1), moves) for game in every_game()]


def card_samples():
    return [
        "as, 10h K♦️ joker Xr",
        "the king of spades and 10 of hearts, HA S10 ♠2 0c 🂱 Jo Jkr",
        "['Ks', 'As', '2d', 'Qh', '6h', '6c', 'Kc']|Ann: (4c 4d 5s) Jd 5c Ad 2c",
        "(Ks As Kc) 2d Qh 6h 6c|(4c 4d 5s) Jd 5c Ad 2c",
        "(Ks As) 2d 4h 6h 6c (Kc 9s)|(4c 4d) Jd 5c Ad 2c (5s)",
        "[Ks As] [2d Qh 6h 6c] [Kc]|[4c 4d 5s] [Jd 5c Ad 2c]",
    ]


def board_samples():
    return [
        "[Qs 6c 2c 5h 4h] [Kh Qc 7s 7c Js]",
        "Qs,6c,2c,5h,4h / KhQc7s7cJs",
        "2c 3c 4c, Ks Kd, As",
    ]


def wild_samples():
    return [
        "2 J Kd",
        "red deuces, one-eyed jacks and the man with the axe",
        "10's, ace of spades",
        "3s and 9s, two jokers and a suicide king",
        "['hearts', 'Jo']",
    ]


def deck_samples():
    return ["short", "J Q K", "Js Qs Ks", "all hearts, black tens; 9♣", "['A', 'Kd', 'sevens']"]


def ranking_samples():
    return [
        'cards = 2\norder = ["straight", "pair", "flush"]\nstraights = ["AK", "2-A", ["10", "9"]]',
        'order = ["royal", "5 of a kind", "straight flush", "quads", "flush", "full house",\n'
        '"double-ace flush", "trips", "straight", "two pair", "ONE_PAIR", "high card"]',
        "order = []\ncards = 1",
    ]


def range_samples():
    return [
        "QQ+, AKs:0.5, A5s-A2s, 76s-T9s, KTo+, 22-66!44",
        "Ann: (W*, AsK:1e-1, A10s) Kh 7d|[random!AA] 2c",
        "AAKx$ds, AKQJ$r:.25, AA23!AAA, A♠K♦QQ$ss",
        "AJ: 99, XxA, 🂡?|100%|As Ks",
        "Al: A:K!Q@50 66-;A5s-\nAXo|([50]AKo, AQo[/50]) Kh",
        "AA:$ds, AAKKds QQJJr|0%-100%|AsAhxx",
    ]


def house_rule_samples():
    return [
        *stored("house-rules-*"),
        *stored("whole-game-*"),
        *(f'base = "baseball"\ndeck = "short"\n[high]\n{it}' for it in ranking_samples()),
        'flow = "d $ B1 $"\ndeck = "Js Jh Qs Qh"\nhigh = {order = ["pair"], cards = 2}',
        'flow = "dddd $ draw 2 $"\npot = "low"\nlow = "badugi"\ndeck = ["A", "2", "3", "Kd"]\n'
        f'[[contests]]\nkind = "best-hand"\n[contests.ranking]\n{ranking_samples()[0]}',
        *(game.to_toml(whole=True) for game in every_game()),
    ]


def pay_table_samples():
    built_in = (wp.video.pay_table(name).to_toml() for name in wp.video.pay_tables())
    return [
        *stored("pay-table-*"),
        '[[lines]]\nPays = 2.5e0\nhand = "Pair"\nranks = [2]',
        'coins = 5\nlines = [{pays = 4763, hand = "natural royal"}, {pays = 30, hand = "flush"}]',
        "9/6 Jacks or Better",
        *built_in,
    ]


def history_samples():
    plays = some_plays(MOST_MOVES)
    hands = (f"[1]\n{play.history(seat)}" for play in plays for seat in (None, 1))
    return [*stored("history-*"), *hands]


def saved_play_samples():
    return [*stored("play-*"), *(play.to_json() for play in some_plays(8))]


def batch_samples():
    return [
        "As Kd 2c 9h 9s\n10h, joker\n",
        'Friday\r\n\r\nname;hand;note\r\nAnn;A♠ K♦ 2♣;"=1+1; ""x"""\r\nBo;7c 7d;\r\n',
        "id,c1,c2,c3,c4,c5\n1,As,Kd,2c,9h,9s\n2,3c,4c,5c,6c,Xx\n",
        "hand,board,seat\nHA SK,\"['Qh', 'Jh', 'Th']\",S2\nace of clubs,,Jo\n",
        "p1c1,p2c1,p1c2,p2c2,flop,wild\nAh,Kh,Qh,Jh,Th 2c 3d,9\n4c,5c,6c,7c,,one-eyed jacks\n",
        "\ufeffhand\tplayer\nAsKd2c\t@cy\n",
    ]


def terminal_samples():
    hands = "".join(f"[{n}]\n{text}" for n, text in enumerate(stored("history-*.phh"), 1))
    return [*stored("table-[23]*"), hands, 'King Tut with pot=split, wild="2 J" --set jokers=2']


def chip_count_samples():
    return [
        "Ann 100 138\nMary Jo 50+50 62",
        'Friday\r\nplayer;stack;buy-in;note\r\nAnn;"1,038";1000.0;x\r\nBob;62;100\r\nTotal;1100;1100',
    ]


def socket_message_samples():
    lines = [
        '0{"type": "Join", "name": "Ann"}',
        '1{"type": "Join", "name": "Bob"}',
        '0{"type": "SetBots", "count": 1}',
        '0{"type": "Choose", "position": [0, 0], "game": "draw", "options": {"wild": "2 J"}}',
        '0{"type": "Deal", "position": [0, 0]}',
        *(f'{n}{{"type": "Act", "position": [0, 0], "action": "bet 2"}}' for n in range(2)),
        '0{"type": "CallClock", "position": [0, 1], "seconds": 30}',
        '1{"type": "Buy", "bought": 200, "is_wanted": true}',
        '1{"type": "SitOut", "is_out": true}',
        '2{"type": "Join", "name": "bob"}',
        '0{"type": "AnswerClaim", "code": "1000", "is_granted": true}',
        '0{"type": "Remove", "name": "Bob"}',
        '0{"type": "Leave"}',
    ]
    return ["\n".join(lines)]


def real_card_samples():
    hands = [
        {"name": "Ann", "down": ["Ks", "As", "Kc"], "up": ["2d", "Qh", "6h", "6c"]},
        {"name": "Bob", "down": ["4c", "4d", "5s"], "up": ["Jd", "5c", "Ad", "2c"]},
    ]
    hands[0] |= {"declared": "both", "setting": ["As", "Qh"], "has_folded": False}
    return [json.dumps({"hands": hands, "board": [None], "wild_rank": it}) for it in ("6", None)]


def evening_samples():
    with as_file((SAMPLES / "evening-1.db").read_bytes()) as path:
        database = sqlite3.connect(path)
        with contextlib.closing(database):
            return [*database.execute("SELECT saved FROM evening").fetchone()]


class Parser(NamedTuple):
    check: Callable[[bytes], None]
    samples: Callable[[], list[str]]


PARSERS = {
    "cards": Parser(cards, card_samples),
    "board": Parser(board, board_samples),
    "column": Parser(column, lambda: ["As Kd 2c|Xx 10h Xx|Qs,Js|AsKs", "0123|ABCD|TUVW"]),
    "deals": Parser(deals, deal_samples),
    "wild": Parser(wild, wild_samples),
    "deck": Parser(deck, deck_samples),
    "ranking": Parser(ranking, ranking_samples),
    "ranges": Parser(ranges, range_samples),
    "house-rules": Parser(house_rules, house_rule_samples),
    "pay-table": Parser(pay_table, pay_table_samples),
    "history": Parser(history, history_samples),
    "saved-play": Parser(saved_play, saved_play_samples),
    "table": Parser(table, lambda: stored("table-*")),
    "solution": Parser(solution, solution_samples),
    "line": Parser(line_of_play, lambda: ["bet 10, call, As, knock, check, Xx, check", "shove"]),
    "terminal": Parser(terminal, terminal_samples),
    "chip-counts": Parser(chip_counts, chip_count_samples),
    "socket": Parser(socket_messages, socket_message_samples),
    "real-cards": Parser(real_cards, real_card_samples),
    "evening": Parser(evening, evening_samples),
    "batch": Parser(batch, batch_samples),
}
