"""Someone who plays by the printed words alone earns the figure that is printed beside them."""

import random
import re
from dataclasses import dataclass, replace
from functools import partial

import pytest

from casino_web.engine.blackjack.rules import position_of
from casino_web.engine.moves import Move
from casino_web.engine.tables import CUSTOM, PRESETS, STRIP_RULES, TABLES
from casino_web.odds.simulation.results import outcomes, summary_of
from casino_web.odds.simulation.run import Simulator
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.openings import return_against
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.training.drills.examples import examples_of, situations_at
from tests.helpers import (
    DOWNTOWN,
    EUROPEAN,
    FIVE_CARD,
    QUICK,
    STRIP,
    policy_at,
    random_rules,
)
from tests.training.reader import ACE, Hand, Reader

EARLY_SURRENDER = replace(STRIP_RULES, peek=False)  # which takes in hard 17 and pairs
YOUR_RULES = [
    *(PRESETS[name] for name in ("Vegas 6:5", "Vegas double deck", "British")),
    EARLY_SURRENDER,
    replace(STRIP_RULES, max_hands=1, hits_soft_17=True),
    *(random_rules(random.Random(seed)) for seed in range(3)),
]
EVERYWHERE = pytest.mark.parametrize(
    ("table", "rules"),
    [
        *((name, TABLES[name].rules) for name in (STRIP, QUICK, FIVE_CARD)),
        *(pytest.param(n, TABLES[n].rules, marks=pytest.mark.long) for n in (DOWNTOWN, EUROPEAN)),
        *(pytest.param(CUSTOM, rules, marks=pytest.mark.long) for rules in YOUR_RULES),
    ],
)


def page_at(visitor, table, rules):
    if table == CUSTOM:
        visitor.rig(lambda account: setattr(account, "custom_rules", rules))
    return visitor.get("/learn/rules", table=table)


def reader_of_the_card(page):
    for number in page.soup.select(".wallet li i"):
        number.decompose()
    lines = [" ".join(line.get_text().split()) for line in page.soup.select(".wallet li")]
    return Reader(lines, page.text_of(".wallet"))


def hand_at(up, position):
    def high(points):
        return ACE if points == 1 else points

    pair = high(position.first_card) if position.pair else None
    return Hand(position.score.total, position.score.soft, pair, high(up))


def ranking(reader, up, position):
    return tuple(map(Move, reader.moves(hand_at(up, position))))


def cents_per_100_dollars(reader, rules):
    columns = (return_against(rules, up, partial(ranking, reader, up)) for up in up_cards(rules))
    return round(10_000 * sum(columns))


def promised_by_the_card(page):
    found = re.search(r"card alone (costs|earns) about (\S+) per \$100", page.text_of("#summary"))
    return int(re.sub(r"\D", "", found[2])) * (1 if found[1] == "earns" else -1)


@dataclass(frozen=True)
class ByTheCard(Policy):
    reader: Reader

    def advise(self, decision):
        moves = (
            Move.DECLINE,
            *ranking(self.reader, decision.up_points, position_of(decision.points)),
        )
        return Advice(next(move for move in moves if move in decision.legal_moves))


@EVERYWHERE
def test_the_card_earns_what_it_says_and_the_coach_agrees_on_every_hand(visitor, table, rules):
    page, coach = page_at(visitor, table, rules), policy_at(rules, "short")
    reader = reader_of_the_card(page)
    assert cents_per_100_dollars(reader, rules) == promised_by_the_card(page)
    assert ("Never take insurance" in page.text_of(".wallet")) == rules.offers_insurance(1)
    for situation in situations_at(coach.chart):
        for examples in examples_of(coach.chart, situation):
            for decision, _ in examples:
                assert ByTheCard(reader).move(decision) is coach.move(decision), situation


@pytest.mark.long
@pytest.mark.parametrize(
    ("table", "rules"),
    [
        *((name, TABLES[name].rules) for name in (STRIP, QUICK, FIVE_CARD, EUROPEAN)),
        (CUSTOM, EARLY_SURRENDER),
    ],
)
def test_the_first_few_rules_of_the_list_earn_the_edge_beside_the_last(visitor, table, rules):
    page, lines = page_at(visitor, table, rules), []
    for entry in page.soup.select("#short-rules li"):
        lines.append(entry.b.get_text().partition(". ")[2])
        whose, percent = re.fullmatch(r"(\w+) edge (.+)%", entry.small.get_text()).groups()
        earned = cents_per_100_dollars(Reader(lines, page.text_of("#how-to-read")), rules)
        assert earned == round(100 * float(percent)) * (1 if whose == "Player" else -1)
    assert lines


@pytest.mark.long
@pytest.mark.parametrize("table", [STRIP, EUROPEAN])
def test_dealt_rounds_played_by_the_card_return_what_it_says(visitor, table):
    page = visitor.get("/learn/rules", table=table)
    rules = replace(TABLES[table].rules, penetration=0)
    simulator = Simulator(rules, ByTheCard(reader_of_the_card(page)))
    summary = summary_of(outcomes(simulator.play(4_000_000, cores=1)))
    assert summary.mean == pytest.approx(promised_by_the_card(page) / 10_000, abs=3 * summary.error)


@pytest.mark.parametrize("table", [STRIP, QUICK, FIVE_CARD])
def test_the_card_has_a_key_to_the_words_that_it_uses_and_to_no_others(visitor, table):
    page = visitor.get("/learn/rules", table=table)
    rules, key = page.text_of(".wallet li").lower(), page.text_of(".wallet .key").lower()
    for word in ("hard", "soft", "against", "split"):
        assert (word in key) == (word in rules)


@pytest.mark.long
def test_a_preset_has_its_card_without_becoming_your_rules(visitor):
    page = visitor.get("/learn/rules", table="vegas-6-5")
    assert page.text_of(".wallet h2").startswith("Vegas 6:5")
    earned = cents_per_100_dollars(reader_of_the_card(page), PRESETS["Vegas 6:5"])
    assert earned == promised_by_the_card(page)
    assert "at Vegas 6:5?" in visitor.get(page.links("#short-rules a")[0]).text
    assert visitor.account().rules_at(CUSTOM) == STRIP_RULES
