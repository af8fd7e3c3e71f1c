"""Seats, deals and the host's powers, without a server."""

import pytest

import wildpoker as wp
from play.helpers import round_robin
from web.helpers import HOST, NAMES, SPECTATOR, Offline, fold, stay_in
from wildpoker.host.settings import HostSettings
from wildpoker.web import limits, saved_evening
from wildpoker.web.people import Visitor


def refused(table, who, kind, cause, **fields):
    """Checks that it changes nothing, too."""
    table.table._session.time_source = lambda: 0
    before = saved_evening.dump(table.evening), set(table.evening.ready)
    with pytest.raises(wp.WildPokerError, match=cause):
        table.send(who, kind, **fields)
    assert (saved_evening.dump(table.evening), table.evening.ready) == before


def not_to_act(table):
    return next(name for name in table.host.hand.names if name != table.host.to_act)


def test_only_the_host_starts_the_first_hand():
    table = Offline("holdem")
    for name in NAMES[:3]:
        table.send(name, "Ready")
    refused(table, "Ann", "Deal", "not your deal")
    assert table.host.hand is None
    assert sorted(table.deal().host.hand.names) == ["Ann", "Bob", "Cy"]
    refused(Offline("holdem", players=1), HOST, "Deal", "needs two players")


@pytest.mark.parametrize("who", ["Ann", "a stranger", SPECTATOR])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("Remove", {"name": "Bob"}),
        ("SetBots", {"count": 1}),
        ("AnswerClaim", {"code": "1000", "is_granted": True}),
        ("CallClock", {"seconds": 30}),
    ],
)
def test_only_the_host_runs_the_table(who, kind, fields):
    refused(Offline("holdem").deal(), who, kind, "only the host", **fields)


def test_a_stale_repeated_or_out_of_turn_action_changes_nothing():
    table = Offline("holdem", players=2).deal()
    for who in (not_to_act(table), HOST, SPECTATOR, "a stranger"):
        refused(table, who, "Act", "not your turn", action="fold")
    refused(table, table.host.to_act, "Act", f"{table.host.to_act} may", action="raise 3")
    table.move()
    name, position = table.host.to_act, table.host.position
    table.send(name, "Act", action="check")
    assert table.host.to_act == name
    refused(table, name, "Act", "too late", action="check", position=position)
    table.play_out().deal()
    refused(table, table.host.to_act, "Act", "too late", action="call", position=(0, 0))
    table.play_out()
    for kind in ("Deal", "Ready"):
        refused(table, table.host.next_dealer, kind, "too late", position=(1, 0))


def test_changes_of_seats_and_chips_wait_for_the_end_of_the_hand():
    table = Offline("holdem").deal()
    table.send("Dee", "Join", name="Dee")
    table.send("Ann", "Leave")
    table.send("Bob", "SitOut", is_out=True)
    for _ in range(2):
        table.send("Cy", "Buy", bought=200, is_wanted=True)
    assert table.table.stacks == dict.fromkeys(NAMES[:3], 200)
    assert table.state("Dee")["hand"] == table.state(SPECTATOR)["hand"]
    table.play_out()
    table.send("Cy", "Buy", bought=200, is_wanted=True)
    accounts = table.table.ledger().accounts
    assert [accounts[name].bought for name in NAMES[:4]] == [200, 200, 400, 200]
    assert sorted(table.deal().host.hand.names) == ["Cy", "Dee"]
    table.send("Ann", "Join", name="ann")
    assert table.play_out().table.ledger().accounts["Ann"] == accounts["Ann"]
    assert "Ann" in table.table.players


def test_a_change_of_mind_before_the_end_of_the_hand():
    table = Offline("holdem").deal()
    table.send("Ann", "Leave")
    table.send("Ann", "Join", name="Ann")
    table.send("Dee", "Join", name="Dee")
    table.send("Dee", "Leave")
    for is_wanted in (True, False):
        table.send("Cy", "Buy", bought=200, is_wanted=is_wanted)
    accounts = table.play_out().table.ledger().accounts
    assert {name: it.bought for name, it in accounts.items()} == dict.fromkeys(NAMES[:3], 200)
    assert len(table.table.players) == 3


def test_the_deal_skips_one_who_sits_out():
    table, dealers = Offline("holdem"), []
    table.send("Bob", "SitOut", is_out=True)
    for _ in range(4):
        dealers.append(table.deal().host.hand.dealer)
        table.play_out(fold)
    assert sorted(dealers[:2]) == ["Ann", "Cy"]
    assert dealers[:2] == dealers[2:]


def test_a_showdown_stays_up_until_those_who_are_here_have_read_it():
    table = Offline("holdem").deal().play_out()
    table.send("Ann", "Ready")
    table.send("Bob", "Ready")
    assert table.state("Cy")["hand"]["showdown"]["outcome"][0].startswith("High: ")
    assert table.state("Ann")["table"]["next"]["awaited"] == ["Cy"]
    table.present.remove("Cy")
    table.evening.advance()
    assert table.host.hand.number == 2


def test_one_who_has_lost_every_chip_is_waited_for_too():
    table = Offline("holdem", chips=1, ante=1).deal()
    assert 0 in table.table.stacks.values()
    assert sorted(table.evening.awaited) == ["Ann", "Bob", "Cy"]


def test_a_showdown_names_each_side_pot_and_its_winner():
    table = Offline("holdem", players=0)
    for name, chips in (("Ann", 1), ("Bob", 2), ("Cy", 3), ("Dee", 3)):
        table.host.settings = HostSettings(chips=chips)
        table.send(name, "Join", name=name)
    table.table.draw_seats()
    cards = {"Ann": "As Ad", "Bob": "7c 2d", "Cy": "Ks Kd", "Dee": "8c 3d"}
    deck = round_robin(*map(cards.get, table.table.seats)) + "Qh Jh 9s 5c 4h"
    table.table.start("holdem", stakes=wp.Stakes(limit="no", blinds=(1, 3)), deck=deck)
    hand = table.play_out().state(SPECTATOR)["hand"]
    assert hand["ending"] == ["Ann wins 4", "Cy wins 5"]
    main, first, second = hand["showdown"]["outcome"][-3:]
    assert main == "Main pot: all to Ann."
    assert first.startswith("Side pot 1, of 3 for ") and first.endswith(": to Cy.")
    assert second.startswith("Side pot 2, of 2 for ") and "Bob" not in second
    assert {it["name"] for it in hand["showdown"]["seats"] if it["wins"]} == {"Ann", "Cy"}


def test_without_a_showdown_only_the_dealer_is_awaited():
    table = Offline("holdem").deal().play_out(fold)
    assert table.state("Ann")["hand"]["ending"][0].endswith("wins 2")
    table.send(table.host.next_dealer, "Ready")
    assert table.host.hand.number == 2


def test_nothing_is_dealt_when_everyone_has_gone():
    table = Offline("holdem", bots=2).deal().play_out()
    table.present.clear()
    table.evening.advance()
    assert table.host.hand is None


def test_the_dealer_chooses_a_game_that_seats_the_table():
    table = Offline(players=8).deal().play_out(fold)
    dealer = table.host.next_dealer
    other = next(name for name in NAMES if name != dealer)
    refused(table, other, "Choose", "not your deal", game="draw")
    refused(table, dealer, "Choose", "baseball seats 7, and there are 8", game="baseball")
    refused(table, dealer, "Choose", "does not apply", game="holdem", options={"draws": "2"})
    refused(table, dealer, "Choose", "jokers", game="holdem", options={"jokers": "true"})
    table.send(dealer, "Choose", game="draw", options={"pot": "split", "wild": "2 J"})
    table.send(dealer, "Ready")
    assert table.host.hand.play.variant == wp.variant("draw", pot="split", wild="2 J")
    table.send("Ida", "Join", name="Ida")
    assert len(table.play_out().deal().host.hand.names) == 9


def test_no_choice_of_a_game_reads_a_file(tmp_path):
    (game := tmp_path / "game.toml").write_text('base = "holdem"')
    (order := tmp_path / "order.toml").write_text('order = ["pair"]')
    refused(Offline(), HOST, "Choose", "unknown game", game=str(game))
    refused(Offline(), HOST, "Choose", "unknown", game="holdem", options={"high": str(order)})


def test_a_single_game_is_the_game_and_bots_pick_among_several():
    refused(Offline("draw"), HOST, "Choose", "no choice", game="holdem")
    table, played = Offline("draw", "stud5", players=1, bots=2), set()
    for _ in range(8):
        played.add(table.deal().host.hand.play.variant.id)
        table.play_out(fold)
    assert played == {"draw", "stud5"}


def test_a_carried_pot_of_guts_is_dealt_again_and_a_newcomer_waits_for_a_seat():
    table = Offline(wp.Variant(**wp.variant("guts").__getstate__() | {"seats": 3}), "holdem")
    table.deal().send("Dee", "Join", name="Dee")
    table.play_out()
    assert table.state("Ann")["table"]["next"]["carried"] == 6
    refused(table, HOST, "Choose", "no choice", game="holdem")
    assert sorted(table.deal().host.hand.names) == ["Ann", "Bob", "Cy"]


def test_bots_fill_the_table_and_make_room():
    table = Offline("baseball", bots=6, players=2)
    assert len(table.table.players) == 7
    assert table.state(HOST)["table"]["bots"] == 5
    refused(table, HOST, "SetBots", "no seat", count=6)
    for name in NAMES[2:7]:
        table.send(name, "Join", name=name)
    refused(table, "Hal", "Join", "full, with 7 seats", name="Hal")


def test_a_bot_rebuys_and_a_person_is_asked():
    table = Offline("holdem", players=2, bots=2, chips=1, ante=1).deal().play_out()
    accounts = table.table.ledger().accounts
    assert all(table.table.stacks[name] for name in table.host.roster.bots)
    assert sum(account.bought for account in accounts.values()) > 4
    assert (accounts["Ann"].bought, accounts["Bob"].bought) == (1, 1)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "here already") for name in ("Ann", " aNN ", "Ａｎｎ", "A\u200bnn")),
        *((name, "cannot be a player's name") for name in ("bot ada", "\u200b")),
        *((name, "printable") for name in ("", "x" * 61, "A\u202eb")),
    ],
)
def test_a_name_is_one_players_own(name, cause):
    refused(Offline(), "another phone", "Join", cause, name=name)


def test_a_browser_has_one_name_and_a_spectator_none(monkeypatch):
    table = Offline()
    refused(table, "Ann", "Join", "you are 'Ann'", name="Zed")
    refused(table, SPECTATOR, "Join", "cannot take a seat", name="Zed")
    monkeypatch.setattr(limits, "NAMES", 3)
    refused(table, "Zed", "Join", "room for 3 names", name="Zed")


def test_the_host_gives_a_seat_back_in_the_open_and_only_if_its_phone_has_gone():
    table = Offline("holdem").deal()
    own = table.state("Bob")["hand"]
    table.present.remove("Bob")
    table.send("new phone", "Join", name="bob")
    waiting, claims = table.state("new phone"), table.state(HOST)["you"]["claims"]
    assert [waiting["you"]["claim"]] == claims
    assert waiting["hand"] == table.state(SPECTATOR)["hand"]
    assert table.state("Ann")["you"]["claims"] == []
    answer = {"code": claims[0]["code"], "is_granted": True}
    table.present.add("Bob")
    refused(table, HOST, "AnswerClaim", "still here", **answer)
    table.present.remove("Bob")
    table.send(HOST, "AnswerClaim", **answer)
    assert table.state("new phone")["hand"] == own
    assert table.state("Bob")["hand"] == waiting["hand"]
    assert "gave Bob's seat" in table.state("Ann")["table"]["notices"][0]


def test_a_refused_claim_gets_nothing_and_claims_are_few():
    table = Offline()
    table.present.clear()
    for number in range(2 * limits.CLAIMS):
        table.send(f"phone {number}", "Join", name="Ann")
    *_, claim = claims = table.state(HOST)["you"]["claims"]
    assert len(claims) == limits.CLAIMS
    table.send(HOST, "AnswerClaim", code=claim["code"], is_granted=False)
    you = table.state(f"phone {number}")["you"]
    assert (you["name"], you["claim"]) == (None, None)


def test_a_removed_player_adds_no_chips_and_comes_back_only_if_the_host_agrees():
    table = Offline("holdem").deal()
    name = table.host.to_act
    table.send(HOST, "Remove", name=name)
    table.play_out()
    assert f"{name} folds" in table.state(HOST)["hand"]["log"]
    table.send(name, "Join", name=name)
    assert name not in table.table.players
    code = table.state(name)["you"]["claim"]["code"]
    table.send(HOST, "AnswerClaim", code=code, is_granted=True)
    assert table.table.stacks[name] == 200


def test_a_removed_bot_or_person_bets_no_more():
    table = Offline("holdem", players=2, bots=4, ante=1).deal()
    for name in table.host.hand.names:
        table.send(HOST, "Remove", name=name)
    while table.host.to_act not in NAMES:
        table.move()
    refused(table, table.host.to_act, "Act", "removed you", action="bet 2")
    log = table.play_out().state(HOST)["hand"]["log"]
    assert {line.split()[-1] for line in log if "board" not in line} == {"checks"}


@pytest.mark.parametrize("game", ["draw", "guts"])
def test_a_removed_player_who_is_all_in_keeps_the_hand(game):
    table = Offline(game, players=2, chips=1).deal()
    table.send(HOST, "Remove", name="Bob")
    assert len(table.play_out().state(HOST)["hand"]["showdown"]["seats"]) == 2


def test_the_clock_is_off_until_it_is_called():
    table, now = Offline("holdem"), [0.0]
    table.table._session.time_source = lambda: now[0]
    name = table.deal().host.to_act
    now[0] = 1e6
    table.evening.advance()
    assert (table.host.to_act, table.state(name)["table"]["seconds_left"]) == (name, None)
    table.send(HOST, "CallClock", seconds=30)
    now[0] += 29
    table.evening.advance()
    assert table.state(name)["table"]["seconds_left"] == 1
    now[0] += 1
    table.evening.advance()
    assert f"{name} forfeits" in table.state(name)["hand"]["log"]
    assert name not in table.play_out().deal().host.hand.names


def test_a_person_is_asked_even_with_one_legal_action():
    """Passing for those who hold no four would show who holds one."""
    table, asked = Offline("baseball", players=6).deal(), []
    while (decision := table.state(table.host.to_act)["hand"]["decision"])["wager"] is None:
        asked.append((table.host.to_act, stay_in(decision), decision["selection"] is None))
        table.move()
    assert {name for name, action, _ in asked if action == "pass"} == set(NAMES[:6])
    assert {is_only for *_, is_only in asked} == {True, False}


def test_a_setting_that_would_foul_has_a_warning():
    table = Offline("cow-pie-joker").deal()
    while not (selection := table.state(table.host.to_act)["hand"]["decision"]["selection"]):
        table.move()
    name = table.host.to_act
    foul = next(it for it in selection["choices"] if it["warning"])
    assert not all(it["warning"] for it in selection["choices"])
    table.send(name, "Act", action=" ".join(["arrange", *foul["cards"]]))
    shown = table.play_out().state(name)["hand"]["showdown"]["seats"]
    assert next(it for it in shown if it["name"] == name)["lines"][-1].startswith("fouled")


def test_the_hosts_link_and_a_seat_are_separate():
    table = Offline("holdem").deal()
    assert table.state(Visitor("Ann", is_host=True))["hand"] == table.state("Ann")["hand"]
