"""How long a game of Full War lasts, and how often each rival wins a match."""

import random
from collections import Counter
from statistics import mean, median, stdev

from casino_web.engine.full_war import FullWar
from casino_web.engine.match.match import leaders
from casino_web.odds.rivals import RIVALS
from tests.matches import between_rivals

WARS, MATCHES = 10_000, 4_000
LINE_UPS = [tuple(RIVALS), *(("owl", other) for other in RIVALS if other != "owl")]


def battles(seed):
    game = FullWar(shuffler=random.Random(seed).shuffle)
    game.play_to_the_end()
    return len(game.battles), sum(len(battle.clashes) for battle in game.battles)


def shares_of_the_wins(keys, matches):
    """The seats are drawn for each match, and a shared win is divided."""
    wins = Counter()
    for seed in range(matches):
        seated = random.Random(seed).sample(keys, len(keys))
        winners = leaders(between_rivals(seated, seed).chips)
        wins.update({seated[seat]: 1 / len(winners) / matches for seat in winners})
    return wins


def figures():
    fought, turned = zip(*map(battles, range(WARS)), strict=True)
    for name, counts in (("Battles", fought), ("Pairs of cards turned", turned)):
        average = f"mean {mean(counts):.0f} ± {stdev(counts) / WARS**0.5:.0f}"
        spread = f"median {median(counts):.0f}, {min(counts)} to {max(counts):,}"
        yield f"{name} in {WARS:,} whole games", f"{average}, {spread}"
    for keys in LINE_UPS:
        wins = shares_of_the_wins(keys, MATCHES)
        shares = (f"{RIVALS[key].name} {wins[key]:.1%}" for key in keys)
        yield f"Wins in {MATCHES:,} matches of {len(keys)} rivals", ", ".join(shares)
