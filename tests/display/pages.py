"""HTML read back as a browser would read it."""

import re
from html.parser import HTMLParser

HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "</td></table><!-- &lt; &",
    r"$5 to $10 \(x\) \begin{a}",
]

_TAGS = {"div", "span", "strong", "table", "thead", "tbody", "tr", "th", "td"}
_CARD = re.compile("(?<!→)(?<!→1)(10|[2-9JQKA])([♣♦♥♠])")
_SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))


class Page(HTMLParser):
    """The `text` and the `rows` of HTML, which must be well nested and have nothing active."""

    def __init__(self, html):
        super().__init__()
        self.nodes, self.rows, self.open, self.text = [], [], [], ""
        self.feed(html)
        self.close()
        assert not self.open

    def handle_starttag(self, tag, attrs):
        assert tag in _TAGS
        assert {name for name, _ in attrs} <= {"style"}
        self.open.append(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag
        self.text += "\n" * (tag in ("div", "td", "th"))

    def handle_data(self, data):
        self.nodes.append(data)
        data = data.replace("\ufe0e", "")
        self.text += data
        if "tr" in self.open:
            self.rows[-1][-1] += data

    def cards(self):
        """The cards drawn, without those that wild cards became."""
        return {rank.replace("10", "T") + _SUITS[suit] for rank, suit in _CARD.findall(self.text)}


def page_of(result):
    return Page(result._repr_html_())
