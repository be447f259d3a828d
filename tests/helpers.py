"""Short ways to set up cards, rounds and accounts."""

import json
import os
import random
import re
import shutil
import time
from pathlib import Path

import pytest

from casino_web.engine import Deck
from casino_web.engine.account.account import Account
from casino_web.engine.blackjack.casino import BLACKJACK_PAYS, DOUBLE_ON, CasinoRules
from casino_web.engine.money import largest_bet
from casino_web.engine.parsing.hands import parse_cards
from casino_web.engine.play.layout import Layout
from casino_web.engine.shuffle.shoe import FairShoe
from casino_web.engine.tables import TABLES, start_round
from casino_web.odds.analysis import analysis_of
from casino_web.odds.bots import expected_return, others_choose
from casino_web.odds.calculator import read_question
from casino_web.odds.counting.systems import HI_LO
from casino_web.odds.strategy.exact import ExactCards
from casino_web.odds.strategy.short_rules import ShortRules

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

STRIP = "blackjack/strip"
DOWNTOWN = "blackjack/downtown"
EUROPEAN = "blackjack/european"
SPANISH = "blackjack/spanish"
FREE_BET = "blackjack/free-bet"
QUICK = "blackjack/quick"
FIVE_CARD = "blackjack/five-card"


def only_long(*cases):
    """Parameters for a test that run only with the long tests. A tuple is several arguments."""
    return [
        pytest.param(*(case if type(case) is tuple else [case]), marks=pytest.mark.long)
        for case in cases
    ]


def first_is_quick(first, *others):
    return [first, *only_long(*others)]


def cannot_run(why):
    """Skip the test. On CI, where nothing may be missing, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def need(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        cannot_run(f"{missing} are not on PATH")


def figures(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def play(table, cards, moves="", bet=10, bankroll=1000):
    """A round from its cards in drawing order. `table` is a name or a rules object."""
    rules = TABLES[table].rules if isinstance(table, str) else table
    deck = Deck.stacked(parse_cards(cards))
    round_ = start_round(rules, deck.draw_next_card, bet * 100, int(bankroll * 100))
    for move in moves.split():
        round_.play(move)
    return round_


def seeded_account(seed=0, **fields):
    return Account(
        FairShoe(random.Random(seed).randbytes(32)), others_choose=others_choose, **fields
    )


def stack(account, table, cards, leave=None):
    """Bring cards to the top of the table's deck; with `leave`, discard all but that many."""
    deck, _ = account.shoe.deck_for(table, account.rules_at(table))
    rest, top = [*deck, *deck.discards], []
    for word, wanted in zip(cards.split(), parse_cards(cards), strict=True):
        suited = word[-1] in "HDSC"
        alike = (c for c in rest if (c == wanted if suited else c.value == wanted.value))
        top.append(next(alike))
        rest.remove(top[-1])
    order = top + rest
    account.shoe.deck = Deck.stacked(
        order[: leave or len(deck)], shuffler=account.shoe.shuffle_cards
    )
    account.shoe.deck.discard_all(order[len(account.shoe.deck) :])


def random_rules(rng):
    return CasinoRules(
        decks=rng.randint(1, 8),
        hits_soft_17=rng.random() < 0.5,
        blackjack_pays=rng.choice(list(BLACKJACK_PAYS)),
        double=rng.choice(list(DOUBLE_ON)),
        double_after_split=rng.random() < 0.5,
        max_hands=rng.randint(1, 4),
        surrender=rng.random() < 0.5,
        surrender_against_ace=rng.random() < 0.5,
        peek=rng.random() < 0.5,
        resplit_aces=rng.random() < 0.5,
        hit_split_aces=rng.random() < 0.5,
        penetration=rng.choice([None, None, 0, 25, 85, rng.randint(25, 85)]),
    )


def random_layout(rules, rng):
    spots = rng.randint(1, 3)
    stakes = ((game.name, rng.randint(1, 9) * 100) for game in rules.side_games)
    side_bets = tuple(each for each in stakes if rng.random() < 0.5)
    return Layout(spots, rng.randint(0, rules.most_spots - spots), side_bets)


def random_step(account, table, rng):
    """One legal step: a move, a deal, or a new start."""
    if account.open_table:
        account.play(account.open_table, rng.choice(account.round.legal_moves))
    elif account.broke:
        account.start_again()
    else:
        account.deal(table, min(rng.randint(1, 60) * 100, largest_bet(account.bankroll)))


def wait_for_edges():
    """So that no page shows "Working out the house edge" at one moment and a figure at the next."""
    for table in TABLES.values():
        expected_return(table.rules)


def typed(rules, *texts, **named_texts):
    """The decision that some typed cards describe."""
    return read_question(rules, *texts, **named_texts).decision


def policy_at(rules, advice):
    """What a player with this preference goes by. Nothing is worked out for the others."""
    analysis = analysis_of(rules)
    return {
        "chart": lambda: analysis.chart,
        "exact": lambda: ExactCards(analysis.chart),
        "short": lambda: ShortRules(analysis.chart, analysis.short_rules()),
        "count": lambda: analysis.counter(HI_LO),
    }[advice]()


def policies_at(rules):
    """Every policy that a player can go by under these rules, by its preference."""
    offered = {
        "chart": True,
        "exact": True,
        "short": rules.game == "blackjack",
        "count": rules.countable,
    }
    return {advice: policy_at(rules, advice) for advice in offered if offered[advice]}


def until(condition):
    for _ in range(6_000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("it never came about")
