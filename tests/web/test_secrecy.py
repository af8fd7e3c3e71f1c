"""Every byte that a visitor can get is the same in two evenings that differ in hidden cards."""

import asyncio
import contextlib
import json
from random import Random

import pytest

import wildpoker as wp
from effort import effort
from play.chance import TYPICAL_GAMES, random_game
from play.test_secrecy import CARD, cards_seen
from web.helpers import HOST, NAMES, SPECTATOR, Offline, actions_of, at_random
from wildpoker.cards import card_text
from wildpoker.web import limits
from wildpoker.web.app import make_app
from wildpoker.web.evening import Links
from wildpoker.web.evening_file import EveningFile
from wildpoker.web.people import Visitor, digest
from wildpoker.web.room import Room

LINKS = Links("1" * 32, "2" * 32)
COOKIE = "3" * 32
FIRST = '?q={"hand":1}'
READABLE = ("ledger", "invitation", "code.svg", "hands.phhs", f"hand{FIRST}", f"rules{FIRST}")


def with_deck(game, players, deck, seed=1):
    table = Offline(game, players=players, chips=30)
    table.evening.links = LINKS
    table.table.draw_seats()
    table.table._session.seed = seed
    table.table.start(game, deck=deck)
    table.evening.advance()
    return table


def downloads(table, name, path):
    """The bodies of the host's requests, from a browser with that name or with none."""
    names, received = table.evening.people.names, []

    async def receive():
        await asyncio.Event().wait()

    async def send(message):
        received.append(message.get("body") or message.get("status"))

    async def request_all(app):
        for address in READABLE:
            place, _, query = f"/{LINKS.host}/api/{address}".partition("?")
            headers = [(b"cookie", f"wildpoker={COOKIE}".encode())]
            scope = {"type": "http", "method": "GET", "path": place, "client": None}
            await app(scope | {"query_string": query.encode(), "headers": headers}, receive, send)

    with contextlib.closing(EveningFile(str(path))) as file:
        file.save(table.evening)
        if name is not None:
            names[digest(COOKIE)] = name
        asyncio.run(request_all(make_app(Room(table.evening, file, print), "http://table")))
    path.unlink()
    return received


def compare_twins(random, game, path):
    """How many messages were compared."""
    players = random.randint(2, game.max_players)
    deck = random.sample([*map(card_text, game.compiled.deck)], len(game.compiled.deck))
    name = random.choice([None, *NAMES[:players]])
    viewers = [SPECTATOR, HOST] if name is None else [Visitor(name), Visitor(name, is_host=True)]
    table, choose, moves = with_deck(game, players, deck), at_random(random), []
    hand = table.host.hand or table.evening.last
    texts = [[*map(table.text, viewers)]]
    # After some have folded, there are hidden cards at the end too.
    for _ in range(random.choice((8, 40, 400, 400))):
        if table.host.hand:
            table.move(lambda decision: moves.append(choose(decision)) or moves[-1])
            texts.append([*map(table.text, viewers)])
    has_thrown_unseen = "auto_discard" in game.options

    seen = cards_seen(hand.play, None if name is None else hand.names.index(name))
    sent = {card for text in texts[-1] for card in CARD.findall(text)}
    assert sent <= seen | set(CARD.findall(f"{game!r} {game.rules_text()}"))
    hidden = sorted(set(deck) - seen)
    swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
    # The key of the shuffle is a secret too. It can differ unless it orders a reshuffle.
    seed = 1 if any(event.kind == "reshuffle" for event in hand.view(None).events) else 2
    twin = with_deck(game, players, [swap.get(card, card) for card in deck], seed)
    for number, expected in enumerate(texts):
        # A showdown tells how many Bads a hand threw away unseen.
        if has_thrown_unseen and not twin.host.hand:
            return number
        assert [*map(twin.text, viewers)] == expected
        if number == len(moves):
            break
        move = CARD.sub(lambda card: swap.get(card[0], card[0]), moves[number])
        try:
            twin.send(twin.host.to_act, "Act", action=move)
        except wp.IllegalActionError:
            # Only an opening bet, or throwing a Bad away, needs certain hidden cards.
            assert game.openers or game.options.get("auto_discard") is False
            return number
    ours = downloads(table, name, path)
    assert ours == downloads(twin, name, path)
    assert ours.count(200) == len(READABLE) - (name is None) - (not hand.play.over)
    return len(texts)


@pytest.mark.parametrize("name", wp.variants())
def test_evenings_that_differ_only_in_hidden_cards_send_the_same(name, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_RATE", (1e6, 1e6))
    random, compared = Random(name), 0
    for number in range(effort(4 if name in TYPICAL_GAMES else 2, 16)):
        game = random_game(random, name, jokers=(0, 1, "Xx Xr Xs")) if number else wp.variant(name)
        compared += compare_twins(random, game, tmp_path / "evening")
    assert compared > 1


@pytest.mark.parametrize(
    ("game", "kind"),
    [("guts", "declare"), ("k2-draw", "arrange"), ("anaconda", "give"), ("draw", "discard")],
)
def test_a_secret_choice_is_sent_to_nobody_else(game, kind):
    texts = []
    for choice in (-1, -2):
        table = Offline(game).deal()
        while kind not in json.dumps(table.state(table.host.to_act)["hand"]["decision"]):
            table.move()
        name = table.host.to_act
        table.send(name, "Act", action=str(table.table.play.legal_actions()[choice]))
        others = [it for it in (*NAMES[:3], HOST, SPECTATOR) if it != name]
        texts.append([*map(table.text, others)])
    assert texts[0] == texts[1]


@pytest.mark.parametrize("name", wp.variants())
def test_a_page_is_offered_every_legal_action_and_no_other(name):
    random = Random(name)
    table, choose = (
        Offline(random_game(random, name, washout=(None,)), players=2).deal(),
        at_random(random),
    )
    assert table.host.hand

    def unordered(text):
        return tuple(sorted(str(text).split()))

    while table.host.hand:
        offered = actions_of(table.state(table.host.to_act)["hand"]["decision"])
        assert {*map(unordered, offered)} == {*map(unordered, table.table.play.legal_actions())}
        table.move(choose)
