"""Players at rules that nobody has asked about."""

import random
from itertools import product

from casino_web.engine.account.codecs import write_rules
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.tables import CUSTOM
from tests.processes import Client

CHART, COUNT_PLAYS = (
    f"{room}?table={CUSTOM}" for room in ("/strategy", "/train/count-plays/chart")
)

_CHOICES = {
    "decks": range(1, 9),
    "hits_soft_17": (False, True),
    "blackjack_pays": ("3:2", "6:5"),
    "double": ("any", "9-11"),
    "double_after_split": (False, True),
    "max_hands": (3, 4),
    "surrender": (False, True),
}
_USUAL = write_rules(CasinoRules(penetration=70))


class Placards:
    """A server's players are given the same placards, in the same order, on every run."""

    def __init__(self, port):
        self.port, self._left = port, list(product(*_CHOICES.values()))
        random.Random(0).shuffle(self._left)

    def next_for(self, player=None):
        """A player, new unless one is given, who has just set the next placard."""
        player = player or Client(self.port)
        player.connection.timeout = 300  # the last in a queue waits for all the others
        player.look("/shuffles")
        rules = dict(zip(_CHOICES, self._left.pop(), strict=True))
        player.request(f"/{CUSTOM}/rules", player.form(**_USUAL | rules))
        assert "rules are in use" in player.look("/shuffles")
        return player


def play_a_round(player):
    path, rng = f"/{CUSTOM}", random.Random(0)
    player.look(path)
    player.request(path, player.form(move="deal", bet="1"))
    player.finish_round(path, rng)
