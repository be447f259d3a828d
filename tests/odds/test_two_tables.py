"""The sentence that compares two tables is true of their figures."""

import random
import re
from types import SimpleNamespace

import pytest

from casino_web.odds.planning.two_tables import Offer, the_trade, where_to_sit

NAMED = {"a tenth": 0.1, "a fifth": 0.2, "a quarter": 0.25, "a third": 1 / 3, "half": 0.5}
NAMED |= {"two thirds": 2 / 3, "twice": 2, "three times": 3}


def offer(title, cost, ruin, error=0):
    trip, end = SimpleNamespace(bet=1000), SimpleNamespace(cost=cost * 100, ruin=ruin)
    return Offer(title, SimpleNamespace(trip=trip, end=end, cost_error=error * 100, odds=title))


def ratio_in(words):
    if words.endswith("%"):
        return float(words[:-1]) / 100
    return NAMED.get(words) or float(words.removesuffix(" times"))


def test_every_ratio_that_is_said_is_near_the_real_one():
    rng, said = random.Random(0), 0
    for _ in range(2000):
        figures = {name: (10 ** rng.uniform(0.1, 2), rng.random() ** 2) for name in "AB"}
        sentence = the_trade(*(offer(name, *its) for name, its in figures.items()))
        first, second = (figures[name] for name in re.findall(r"at ([AB])\b", sentence))
        for at, noun in enumerate(("much", "often")):
            if found := re.search(rf"(?:costs|out) about ([\w .%]+?) as {noun}", sentence):
                assert ratio_in(found[1]) == pytest.approx(first[at] / second[at], rel=0.2)
                said += 1
        assert "cannot tell" in sentence or first[0] < second[0]
    assert said > 3000


@pytest.mark.parametrize(
    ("one", "other", "says"),
    [
        ((20, 0.2, 3), (26, 0.2, 3), "cannot tell $10 at A from $10 at B, in cost or in the risk"),
        ((20, 0.1, 3), (26, 0.2, 3), "in cost, but the first runs out about half as often"),
        ((20, 0.2), (30, 0.2), "two thirds as much as $10 at B, and runs out about as often"),
        ((20, 0.001), (40, 0.2), "runs out under 1% of the time, against 20%"),
        ((9, 0.2), (-5, 0.2), "at B earns about $5.00 where $10 at A costs about $9.00"),
        ((0, 0.2), (9, 0.2), "at A costs nothing where"),
    ],
)
def test_what_makes_no_ratio_is_said_in_figures_or_owned_up_to(one, other, says):
    assert says in the_trade(offer("A", *one), offer("B", *other))


@pytest.mark.parametrize(
    ("other", "says"),
    [
        ((40, 0.4), "Take $10 at A to do better on average, and to go broke less often (20% ag"),
        ((40, 0.1), "Take $10 at A to do better on average, or $10 at B to go broke less often"),
        ((20, 0.1), "Take $10 at B to go broke less often (10% against 20%)."),
        ((10, 0.2), "Take $10 at B to do better on average."),
    ],
)
def test_the_advice_names_a_table_for_each_wish(other, says):
    assert where_to_sit(offer("A", 20, 0.2), offer("B", *other)).startswith(says)
    assert where_to_sit(offer("A", *other), offer("B", *other)) == ""
