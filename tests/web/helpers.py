"""Evenings without a server, and a player that knows only what a page is sent."""

import json

import wildpoker as wp
from wildpoker.web import commands
from wildpoker.web.messages.table import TableMessages
from wildpoker.web.opening import Flags, new_evening
from wildpoker.web.people import Visitor

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eli", "Fay", "Gil", "Hal", "Ida", "Jon")
HOST, SPECTATOR = Visitor("the host's laptop", is_host=True), Visitor(None)


def seeded_evening(*games, bots=None, seed=1, chip_value=None, **stakes):
    evening = new_evening()
    evening.host.table._session.seed = seed
    offered = [wp.variant(game) if isinstance(game, str) else game for game in games]
    return Flags(offered, bots, stakes, chip_value).applied_to(evening)


class Offline:
    """An evening whose players are each in a browser that has their name."""

    def __init__(self, *games, players=3, **settings):
        self.evening = seeded_evening(*games, **settings)
        self.evening.present = self.present = set(NAMES[:players])
        self.host, self.table = self.evening.host, self.evening.host.table
        for name in NAMES[:players]:
            self.send(name, "Join", name=name)

    def send(self, who, kind, /, **fields):
        if "position" in getattr(commands, kind).__struct_fields__:
            fields.setdefault("position", self.host.position)
        command = commands.read(json.dumps({"type": kind, **fields}), commands.Command)
        self.evening.handle(Visitor(who) if isinstance(who, str) else who, command)

    def text(self, who):
        return TableMessages(self.evening).text_for(Visitor(who) if isinstance(who, str) else who)

    def state(self, who):
        return json.loads(self.text(who))

    def deal(self):
        self.send(HOST, "Deal")
        return self

    def move(self, choose=None):
        """Makes one move: a bot's own, or else the cheapest way to stay in."""
        name = self.host.to_act
        if automatic := self.host.automatic_move():
            self.host.act(name, automatic(), self.host.position)
            return self.evening.advance()
        decision = self.state(name)["hand"]["decision"]
        return self.send(name, "Act", action=(choose or stay_in)(decision))

    def play_out(self, choose=None):
        while self.host.hand:
            self.move(choose)
        return self


def actions_of(decision):
    """The text of each action that a page offers, with the least of a bet."""
    actions = [button["action"] for button in decision["buttons"]]
    if selection := decision["selection"]:
        actions += [" ".join([selection["kind"], *it["cards"]]) for it in selection["choices"]]
    if wager := decision["wager"]:
        actions.append(f"{wager['kind']} {wager['least']}")
    return actions


def stay_in(decision):
    actions = actions_of(decision)
    return next((it for it in actions if it not in ("fold", "declare out")), actions[0])


def fold(decision):
    return "fold" if "fold" in actions_of(decision) else actions_of(decision)[-1]


def at_random(random):
    """Folds are rare, so that hands go to the end."""

    def choose(decision):
        actions, selection = actions_of(decision), decision["selection"]
        if selection and selection["is_ordered"]:
            cards = selection["choices"][0]["cards"]
            return " ".join([selection["kind"], *random.sample(cards, len(cards))])
        if (wager := decision["wager"]) and random.random() < 0.1:
            return f"{wager['kind']} {random.choice(wager['sizes'])['amount']}"
        return stay_in(decision) if random.random() < 0.7 else random.choice(actions)

    return choose
