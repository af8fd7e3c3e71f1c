"""The pages in Chromium, used by their labels as a person would."""

import re
import shutil
import tomllib

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import wildpoker as wp
from web.helpers import NAMES, seeded_evening, stay_in
from web.servers import SECONDS, as_a_command, deal, in_a_thread, move, play_out
from wildpoker.web import room

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 720}
MARKUP = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs a browser: apt-get install chromium")
expect.set_options(timeout=1000 * SECONDS)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # It can look up no name, so it reaches nothing but the address that it is given.
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[only_loopback])


@pytest.fixture
def visit(browser, closing):
    """Opens a link in a new browser. A script's error or a breach of the policy fails the test."""
    faults = []

    def open_page(link, name=None, viewport=PHONE, cookie=None, **options):
        context = closing.enter_context(browser.new_context(viewport=viewport, **options))
        if cookie:
            context.add_cookies([{"name": "wildpoker", "value": cookie[-32:], "url": link}])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda it: "Content Security" in it.text and faults.append(it.text))
        page.goto(link)
        if name:
            page.get_by_label("Your name").fill(name)
            tap(page, "Join")
            expect(page.get_by_label("Your name")).to_be_hidden()
        return page

    yield open_page
    assert faults == []


@pytest.fixture
def sit_down(visit):
    def seat(served, count=3):
        links = [served.host, *[served.players] * (count - 1)]
        return [visit(link, name) for link, name in zip(links, NAMES, strict=False)]

    return seat


def button(page, start):
    return page.get_by_role("button", name=re.compile(f"^({start})"))


def tap(page, *starts):
    for start in starts:
        button(page, start).click()


def whose_turn(pages):
    """The page that is asked, or `None` once the hand has ended."""
    for _ in range(100 * SECONDS):
        for page in pages:
            if page.locator("#dock fieldset:enabled .controls button").count():
                return page
        if pages[0].locator("#result section").count():
            return None
        pages[0].wait_for_timeout(10)
    raise AssertionError("nobody is asked")


def tap_through(pages):
    """Plays a hand by the last choice on offer, short of a bet. Gives the first words tapped."""
    verbs = set()
    while page := whose_turn(pages):
        cards, taps = page.locator("#dock button.card"), 0
        choice = page.locator("#dock .actions button:not(.strong)").last
        if cards.count():
            choice = page.locator("[data-key=selection]")
            while not taps or choice.is_disabled():
                # The first card is down, and the last is up if any is.
                cards.nth(-taps % cards.count()).click()
                taps += 1
        elif choice.inner_text() == "Out":
            choice = button(page, "In$")
        verbs.add(choice.inner_text().split()[0])
        choice.click()
        if (anyway := button(page, "Set apart anyway")).count():
            anyway.click()
    return verbs


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    return [(it["id"], it["nodes"][0]["html"]) for it in found if it["impact"] != "minor"]


@pytest.mark.parametrize(
    ("game", "options", "verbs"),
    [
        ("draw", {"pot": "split", "declare": "simultaneous"}, "Check Discard Both"),
        ("anaconda", {}, "Pass Arrange"),
        ("u-pick-stud5", {}, "Take"),
        ("hole-card-stud5", {"roll": "first"}, "Expose"),
        ("cow-pie-joker", {}, "Set"),
        ("fill-your-crack", {"replace": True}, "Pay Discard"),
        ("guts", {}, "In"),
    ],
)
def test_three_phones_tap_each_kind_of_decision(serve, sit_down, game, options, verbs):
    pages = sit_down(serve(wp.variant(game, **options)))
    tap(pages[0], "Deal")
    assert tap_through(pages) >= set(verbs.split())
    for page in pages:
        expect(page.get_by_role("heading", name="Showdown")).to_be_in_viewport()
        expect(page.get_by_text(re.compile("^Pot: "))).to_be_visible()


def test_cards_are_shown_in_the_order_tapped(serve, seat, visit):
    game = wp.Variant(id="ours", flow=["ddddd", wp.parts.Arrange(), wp.parts.Show(4), "$"])
    clients = seat(served := serve(game), 2)
    deal(clients)
    if not clients[0].state["hand"]["decision"]:
        move(clients, stay_in)
    page = visit(served.host, cookie=clients[0].cookie)
    for place in (3, 0):
        page.locator("#dock button.card").nth(place).click()
    (held,) = (it["down"] for it in clients[0].state["hand"]["seats"] if it["name"] == "Ann")
    tap(page, "Arrange")
    for client in clients:
        client.until(lambda state: "Ann arranges" in " ".join(state["hand"]["log"]))
    play_out(clients, stay_in)
    (up,) = (it["up"] for it in clients[1].state["hand"]["seats"] if it["name"] == "Ann")
    assert up == [held[place] for place in (3, 0, 1, 2)]


def test_bets_are_sized_and_an_all_in_is_confirmed(serve, sit_down):
    pages = sit_down(serve("nlhe"), 2)
    tap(pages[0], "Deal")
    first = whose_turn(pages)
    places = [button(first, it).bounding_box()["x"] for it in ("Fold", "Call 1", "Raise to 4")]
    assert places == sorted(places)
    tap(first, "Pot", "More")
    # Both taps are at once, so the second finds the first still on its way.
    button(first, "Raise to 8").dblclick()
    second = whose_turn(pages)
    second.get_by_label("Amount").fill("21")
    tap(second, "Raise to 21")
    tap(whose_turn(pages), "All in")
    button(first, "Raise to 200").dblclick()
    expect(button(second, "Call")).to_have_count(0)
    tap(first, "Raise to 200", "Raise to 200, all in")
    tap(second, "Call 179", "Call 179, all in")
    for page in pages:
        expect(page.get_by_role("heading", name="Showdown")).to_be_visible()
    (loser,) = (page for page in pages if button(page, "Buy chips").count())
    tap(loser, "Buy chips", "Buy 200", "Menu", "Ledger")
    expect(loser.get_by_role("row", name="400 200 −200")).to_be_visible()
    expect(loser.get_by_text(re.compile(r"^\w+ pays \w+ 200$"))).to_be_visible()


def test_a_page_has_its_own_cards_and_no_others(serve, sit_down):
    pages = sit_down(served := serve(wp.variant("holdem", wild="hearts")))
    screen = pages[1].context.new_page()
    screen.goto(f"{served.players}watch")
    tap(pages[0], "Deal")
    held = []
    for page in (*pages, screen):
        expect(page.get_by_text("Pot 3")).to_be_visible()
        labels = page.locator(".card").evaluate_all("all => all.map((it) => it.ariaLabel)")
        held.append({it.split(",")[0] for it in labels} - {"face-down card", "card to come"})
    assert [len(cards) for cards in held] == [2, 2, 2, 0]
    assert len(wp.parse_cards(", ".join(card for cards in held for card in cards))) == 6
    expect(screen.get_by_label("Your name")).to_be_hidden()
    expect(screen.get_by_role("img", name="QR code")).to_be_attached()


def test_the_shared_screen_does_not_show_the_hosts_link(serve, visit):
    page = visit((served := serve()).host, "Ann")
    tap(page, "Menu")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Shared screen").click()
    expect(opened.value).to_have_url(f"{served.players}watch")


def test_a_button_that_has_just_appeared_takes_no_tap(serve, seat, visit):
    """The page's clock is stopped, so that no time passes between a change and a tap."""
    clients = seat(serve("nlhe"), 2)
    pages = [visit(it.link, None, LAPTOP, it.cookie) for it in clients]
    for page in pages:
        expect(page.get_by_text("First game")).to_be_visible()
        page.clock.install(time=0)
        page.clock.pause_at(60)
    deal(clients)
    page = pages[NAMES.index(clients[0].state["hand"]["to_act"])]
    expect(button(page, "Raise")).to_be_disabled()
    page.clock.run_for(1000)
    tap(page, "All in", "Raise to 200")
    expect(button(page, "Raise to 200, all in")).to_be_disabled()
    page.clock.run_for(1000)
    expect(button(page, "Raise to 200, all in")).to_be_enabled()


def test_the_dealer_searches_and_sets_options_and_names_stay_text(serve, visit):
    ours = wp.Variant(id="ours", title=MARKUP, flow="ddddd $")
    served = serve(ours, "holdem")
    host, other = visit(served.host, "Ann"), visit(served.players, MARKUP)
    tap(host, "Choose game")
    expect(host.locator(".games button").first).to_contain_text(MARKUP)
    is_cut = "(all) => all.some((it) => it.scrollHeight > it.clientHeight)"
    assert not host.locator(".games button").evaluate_all(is_cut)
    host.get_by_label("Search games").fill("tut tomb")
    expect(host.locator(".games button")).to_have_count(1)
    tap(host, "King Tut's Tomb")
    host.get_by_text("Options", exact=True).click()
    host.locator("[data-key=pot]").select_option("split")
    host.locator("[data-key=qualifier]").select_option("8")
    host.locator("[data-key=wild]").fill("unicorns")
    tap(host, "Play this")
    expect(host.get_by_role("alert")).to_contain_text("unicorns")
    assert serious_faults(host) == []
    host.locator("[data-key=wild]").fill("deuces")
    tap(host, "Play this", "Deal")
    title = "King Tut's Tomb (pot=split, qualifier=8, wild=2)"
    expect(other.get_by_role("heading", name=title)).to_be_visible()
    expect(host.locator(".seat").get_by_text(MARKUP)).to_be_visible()
    tap(other, "Rules")
    expect(other.get_by_text("A low qualifies only")).to_be_visible()
    assert host.locator("img[src=x]").count() == other.locator("img[src=x]").count() == 0


def test_the_next_hand_waits_and_the_last_can_be_looked_at_and_downloaded(serve, sit_down):
    ann, bob = pages = sit_down(serve("three-card-guts"), 2)
    tap(ann, "Deal")
    tap_through(pages)
    tap(ann, "Next hand|Deal$")
    expect(ann.get_by_text("Waiting for Bob")).to_be_visible()
    tap(bob, "Next hand|Deal$")
    assert whose_turn(pages) is not None
    tap(bob, "Menu")
    with bob.expect_download() as download:
        bob.get_by_role("link", name="Download my hands").click()
    assert list(tomllib.loads(download.value.path().read_text())) == ["1"]
    tap(bob, "Earlier hands")
    expect(bob.get_by_role("dialog").get_by_role("heading", name="Showdown")).to_be_visible()
    assert serious_faults(bob) == []


def test_the_host_calls_the_clock_and_gives_a_seat_back(serve, sit_down, visit, monkeypatch):
    monkeypatch.setattr(room, "GRACE_SECONDS", 0)
    ann, bob = sit_down(served := serve("holdem"), 2)
    tap(ann, "Add a bot", "Deal", "Menu", "Remove Bot Ada", "Remove$")
    cards = bob.get_by_role("group", name="Your cards").aria_snapshot()
    bob.close()
    expect(ann.get_by_text("away")).to_be_visible()
    phone = visit(served.players)
    phone.get_by_label("Your name").fill("bob")
    tap(phone, "Join")
    code = re.search(r"\d{4}", phone.get_by_text("Ask the host").inner_text())[0]
    expect(ann.get_by_text(f"the code {code} asks for Bob's seat")).to_be_visible()
    tap(ann, "Give it", "Menu", "Start the clock", "5 minutes")
    assert phone.get_by_role("group", name="Your cards").aria_snapshot() == cards
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))


def test_pages_come_back_by_themselves_after_a_kill(visit, tmp_path):
    with as_a_command(tmp_path, "stud5") as served:
        pages = [visit(served.host, "Ann"), visit(served.players, "Bob")]
        tap(pages[0], "Deal")
        page = whose_turn(pages)
        cards = page.get_by_role("group", name="Your cards").aria_snapshot()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    with as_a_command(tmp_path, "stud5"):
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        page.reload()
        assert page.get_by_role("group", name="Your cards").aria_snapshot() == cards
        tap(page, "Fold")
        for it in pages:
            expect(it.get_by_role("heading", name="The hand is over")).to_be_visible()


def test_a_turn_is_taken_by_keyboard(serve, sit_down):
    pages = sit_down(serve("crazy-pineapple"), 2)
    tap(pages[0], "Deal")
    page = whose_turn(pages)
    expect(page.locator(":focus")).to_contain_text("Your turn")
    assert page.title().startswith("● Your turn")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(whose_turn(pages).locator("[aria-live]")).to_contain_text("calls 1")


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (PHONE, "dark"), (LAPTOP, "dark")]
)
def test_a_full_table_fits_and_axe_finds_nothing(visit, seat, tmp_path, viewport, scheme):
    evening = seeded_evening(wp.variant("king-tut", pot="split"), limit="pot")
    with in_a_thread(evening, tmp_path / "evening") as served:
        page = visit(served.host, viewport=viewport, color_scheme=scheme)
        expect(button(page, "Deal")).to_be_visible()
        assert serious_faults(page) == []
        deal(clients := seat(served, 10))
        move(clients, lambda decision: "bet 2")
        move(clients, lambda decision: "fold")
        while not ((hand := clients[0].state["hand"])["decision"] and hand["board"][5]["card"]):
            move(clients, stay_in)
        page = visit(served.host, None, viewport, clients[0].cookie, color_scheme=scheme)
        for it in (button(page, "Bet"), page.locator(".wild"), page.get_by_label("Board")):
            expect(it).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
        boxes = [it.bounding_box() for it in page.get_by_role("button").all()]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 44
        assert serious_faults(page) == []
        play_out(clients, stay_in)
        expect(page.get_by_role("heading", name="Showdown")).to_be_visible()
        assert serious_faults(page) == []
        tap(page, "Menu")
        club = page.locator(".card.suit-c svg").first
        black = club.evaluate("(it) => getComputedStyle(it).fill")
        page.get_by_label("Four-colour deck").check()
        assert serious_faults(page) == []
        page.reload()
        assert club.evaluate("(it) => getComputedStyle(it).fill") != black


def test_real_cards_are_tapped_in(serve, visit):
    page = visit(f"{serve().players}cards")
    tap(page, "Follow the Queen Wild", "Play this")
    page.get_by_label("Name of player 1").fill("Ann")
    suits = {"s": "Spades", "h": "Hearts", "d": "Diamonds", "c": "Clubs"}
    for number, card in enumerate(wp.parse_cards("Ks As Kc 2d Qh 6h 6c 4c 4d 5s Jd 5c Ad 2c")):
        if number == 9:
            tap(page, "Who wins")
            expect(page.get_by_role("dialog")).to_contain_text("Player 2")
            tap(page, "Close")
            assert serious_faults(page) == []
        tap(page, suits[card.suit])
        page.locator(f"[data-key='{card}']").click()
    tap(page, "Who wins")
    result = wp.variant("follow-the-queen").showdown(
        ["Ann: (Ks As Kc) 2d Qh 6h 6c", "Player 2: (4c 4d 5s) Jd 5c Ad 2c"]
    )
    (verdict,) = (line for line in str(result).splitlines() if line.startswith("High: "))
    expect(page.get_by_role("dialog")).to_contain_text(verdict)
    assert serious_faults(page) == []
