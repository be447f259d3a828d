"""A player at the Flask test client, who finds things as a screen reader would."""

import csv
import io
import re
from decimal import Decimal
from functools import cached_property
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from lxml import etree

from casino_web import create_app
from casino_web.web.state.player import current_player
from casino_web.web.state.saved_game import Player, seal
from casino_web.web.store import players
from casino_web.web.store.database import db
from tests.helpers import stack

COOKIE = "antonellas_casino"


def cents(text):
    return int(Decimal(text.replace("$", "").replace(",", "").replace("−", "-")) * 100)


def _words_in(elements):
    shown = ".//text()[not(ancestor::script or ancestor::style or ancestor::template)]"
    texts = ("".join(each.xpath(shown, smart_strings=False)) for each in elements)
    return " ".join(" ".join(texts).split())


def _as_xpath(selector):
    """Of a selector such as `#coach .analysis b`. None if it has more to it than that."""
    steps = {
        "": "//{}",
        "#": "//*[@id='{}']",
        ".": "//*[contains(concat(' ', normalize-space(@class), ' '), ' {} ')]",
    }
    parts = [re.fullmatch(r"([#.]?)([\w-]+)", part) for part in selector.split()]
    return "".join(steps[part[1]].format(part[2]) for part in parts) if all(parts) else None


class Page:
    def __init__(self, html, path="", status=200):
        self.html, self.path, self.status = html, path, status

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "lxml")

    @cached_property
    def _tree(self):
        """For what is read at nearly every step, since it is parsed ten times as fast as soup."""
        return etree.HTML(self.html or "<html>")

    def text_of(self, selector):
        if "soup" not in vars(self) and (path := _as_xpath(selector)):
            return _words_in(self._tree.xpath(path))
        return " ".join(" ".join(e.get_text() for e in self.soup.select(selector)).split())

    @property
    def text(self):
        return self.text_of("main")

    @property
    def alerts(self):
        return _words_in(self._tree.xpath("//main//*[@role='alert']"))

    @property
    def bankroll(self):
        return cents(self.text_of("#bankroll"))

    @property
    def enabled(self):
        buttons = self._tree.xpath("//button[@name='move' and not(@disabled)]")
        return {"".join(button.itertext()) for button in buttons}

    def hand(self, label="Your hand"):
        cards = self.soup.find(attrs={"aria-label": label}).select("[role=img]")
        return [card["aria-label"] for card in cards]

    def links(self, selector="a"):
        return [link["href"] for link in self.soup.select(f"main {selector}")]

    def form(self, label, /, **changes):
        """The address and the fields that pressing a button would send, even a disabled one."""
        button = next(
            b for b in self._tree.iter("button") if "".join(b.itertext()).strip() == label
        )
        form = next(button.iterancestors("form"))
        inputs = form.xpath(".//input[@name and not(@type='radio') or @checked]")
        fields = {field.attrib["name"]: field.get("value", "") for field in inputs}
        for chosen in form.xpath(".//select/option[@selected]"):
            fields[chosen.getparent().attrib["name"]] = chosen.get("value", chosen.text)
        if "name" in button.attrib:
            fields[button.attrib["name"]] = button.attrib["value"]
        fields = {name: value for name, value in (fields | changes).items() if value is not None}
        return form.attrib["action"], fields


class Visitor:
    def __init__(self, app, cookie=None):
        self.app, self.client, self.page = app, app.test_client(), None
        if cookie:
            self.cookie = cookie

    @property
    def cookie(self):
        return self.client.get_cookie(COOKIE).value

    @cookie.setter
    def cookie(self, value):
        self.client.set_cookie(COOKIE, value)

    def restart(self, **config):
        """Meet a newly started casino, with the same cookies."""
        self.app = self.client.application = create_app(config)
        return self

    def _arrive(self, response):
        self.page = Page(response.text, response.request.path, response.status_code)
        return self.page

    def get(self, path, **query):
        return self._arrive(
            self.client.get(path, query_string=query or None, follow_redirects=True)
        )

    def post(self, path, fields):
        return self._arrive(self.client.post(path, data=fields, follow_redirects=True))

    def press(self, label, /, **changes):
        return self.post(*self.page.form(label, **changes))

    def choose(self, label="Show", /, **changes):
        """Send the form of the page's choosers, which asks for a page."""
        path, fields = self.page.form(label, **changes)
        return self.get(path, **fields)

    def rig(self, change):
        if not self.client.get_cookie(COOKIE):
            self.get("/")
        rig(self.app, self.cookie, change)

    def account(self):
        with as_holder_of(self.app, self.cookie):
            return current_player().account

    def deal(self, table, cards, *presses, bet=10, leave=None):
        """Play a round with these cards on top of the deck."""
        self.rig(lambda account: stack(account, table, cards, leave))
        self.get(f"/{table}")
        self.press("Deal", bet=str(bet))
        for label in presses:
            self.press(label)
        return self.page

    def play(self, table, bet=10):
        """Play a round with whatever cards come, taking no card."""
        self.get(f"/{table}")
        self.press("Deal", bet=str(bet))
        while choices := self.page.enabled & {"No insurance", "Stand", "Go to war"}:
            self.press(choices.pop())
        return self.page

    def add_player(self, name, **fields):
        self.get("/players")
        return self.press("Add player", name=name, **fields)

    def play_as(self, name):
        self.get("/players")
        return self.press(f"Play as {name}")

    def players(self):
        """Each name that this browser lists, with its bankroll."""
        rows = self.get("/players").soup.select("#players li")
        return {row.bdi.text: row.small.text.partition("·")[0].strip() for row in rows}

    def private_address(self):
        return urlsplit(self.get("/saved-game").links("#address")[0]).path

    def take_up(self, address):
        self.get(address)
        return self.press("Use this game")

    def history(self):
        text = self.client.get("/history.csv").data.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline="")))


def as_holder_of(app, cookie):
    return app.test_request_context(headers={"Cookie": f"{COOKIE}={cookie}"})


def rig(app, cookie, change):
    """Change a player's account behind their back, as a later move that their cookie follows."""
    with as_holder_of(app, cookie):
        player = current_player()
        change(player.account)
        players.advance(db(), seal(Player(player.id, player.revision + 1, player.account)))
