"""Answers for `wildpoker play`, and what its output says."""

import re

# Whatever is asked, one of these answers is legal.
PASSIVE = b"check\ncall\npass\npay\ndiscard\nhigh\nbet\n" * 200
# The same without a bet, which could make the bots fold.
CALLING = b"call\npass\npay\ndiscard\nhigh\n" * 300

_ROW = re.compile(r"^(\w+) +[\d,]+ +[\d,]+ +(is even|is owed|owes) ?([\d,]*)$", re.MULTILINE)


def owed(out):
    """What the last ledger says that each player is owed."""
    rows = _ROW.findall(out.split("Ledger after")[-1])
    signs = {"is even": 0, "is owed": 1, "owes": -1}
    return {name: signs[words] * int(chips.replace(",", "") or 0) for name, words, chips in rows}


def results(out):
    totals = {}
    for line in re.findall(r"^Result: (.*)", out, re.MULTILINE):
        for name, chips in map(str.split, line.split(", ")):
            totals[name] = totals.get(name, 0) + int(chips)
    return totals
