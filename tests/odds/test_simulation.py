"""The automaton, with the real engine as its referee."""

import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from casino_web.engine import Deck
from casino_web.engine.blackjack.round import position_of
from casino_web.engine.cards import PACK
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.chart import charted_move
from casino_web.odds.counting.advice import lines_for
from casino_web.odds.counting.ramp import parse_ramp
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, ZEN
from casino_web.odds.edge import chart_return
from casino_web.odds.simulation import lockstep, workers
from casino_web.odds.simulation.results import by_count, outcomes, summary_of
from casino_web.odds.simulation.run import Strategy, automaton_for, simulate
from tests.helpers import EUROPEAN, FIVE_CARD, STRIP, figures, random_rules

INSURED, WITH_PUBLISHED_PLAYS = figures("counting")["runs"]


def move_in(round_, strategy, seen_before):
    rules, legal = strategy.rules, round_.legal_moves
    if "war" in legal:
        return "war"
    up, hand = round_.up_card.points, tuple(card.points for card in round_.hand_in_play.cards)
    if strategy.plays == "none" or (strategy.plays == "insurance" and "insure" not in legal):
        return charted_move(rules, up, position_of(hand_to_play(round_).points), legal)
    shown = [card for at, card in enumerate(round_.cards) if at not in round_.face_down]
    count = count_after(strategy, seen_before + shown)
    return lines_for(rules, strategy.system, hand, up, legal).move_at(count)


def count_after(strategy, seen):
    rules, system = strategy.rules, strategy.system
    running = system.start(rules.decks) + system.running(seen)
    return system.acted_on(running, rules.size - len(seen)) if rules.countable else 0


def refereed(strategy, kinds):
    """Each round of one shoe: where it began, the count at its deal, and its result in tenths."""
    deck, seen = Deck.stacked(PACK[kind] for kind in kinds), []
    while not seen or not strategy.rules.ends_the_deck(strategy.rules.size - len(seen)):
        round_ = strategy.rules.deal(deck.draw_next_card, 100, 10**6)
        while not round_.over:
            round_.play(move_in(round_, strategy, seen))
        yield len(seen), count_after(strategy, seen), round_.net // 10
        seen += round_.cards


def any_strategy(seed):
    rng = random.Random(seed)
    plays = "all" if seed % 2 else rng.choice(["none", "insurance"])
    return Strategy(random_rules(rng), rng.choice(list(SYSTEMS.values())), plays)


@pytest.mark.parametrize(
    "strategy",
    [
        Strategy(STRIP_RULES, HI_LO, "all"),
        Strategy(TABLES[EUROPEAN].rules, ZEN, "insurance"),
        Strategy(TABLES["war/casino"].rules),
        *(pytest.param(any_strategy(seed), marks=pytest.mark.long) for seed in range(10)),
    ],
)
def test_the_same_shoes_give_the_same_rounds_as_the_real_engine(strategy):
    rules, automaton, width = strategy.rules, automaton_for(strategy), 160
    rng, kinds = np.random.default_rng(1), len(automaton.pack)
    # Half the shoes are of few kinds of card, which brings up resplits and far counts.
    weights = np.where(
        np.arange(width)[:, None] % 2, automaton.pack, rng.random((width, kinds)) ** 4
    )
    shoes = np.array([rng.choice(kinds, rules.size + 90, p=each / each.sum()) for each in weights])
    system = strategy.system if rules.countable else None
    dealt = lockstep.deal(automaton, rules, system, iter(shoes.T.astype(np.uint8)), width)

    rows, which = np.divmod(dealt.began, width)
    for shoe, cards in enumerate(shoes):
        played = zip(*(each[which == shoe] for each in (rows, *dealt[1:])), strict=True)
        assert list(played) == list(refereed(strategy, cards))


def test_shuffled_rows_deal_each_shoe_whole_and_any_card_anywhere_alike():
    shoes = np.arange(6, dtype=np.uint8)[:, None].repeat(60_000, 1)
    rows = np.array(list(islice(lockstep.shuffled_rows(shoes, np.random.default_rng(0)), 6)))
    assert (np.sort(rows, 0) == np.arange(6)[:, None]).all()
    assert np.abs([np.bincount(row) - 10_000 for row in rows]).max() < 400


@pytest.mark.parametrize("rounds", [1, 777, 100_001])
@pytest.mark.parametrize("penetration", [None, 0])
def test_exactly_the_rounds_asked_for_are_played(rounds, penetration):
    strategy = Strategy(replace(TABLES[EUROPEAN].rules, penetration=penetration))
    assert simulate(strategy, rounds, "1", cores=1).total() == rounds


def test_the_same_seed_gives_the_same_result_on_any_number_of_cores():
    strategy = Strategy(TABLES["war/casino"].rules)
    one, three = (simulate(strategy, 4_100_000, "7", cores) for cores in (1, 3))
    assert one == three != simulate(strategy, 4_100_000, "8", 2)


def test_windows_gets_61_workers_at_most(monkeypatch):
    assert workers.workers_for(500, 128) == 128
    monkeypatch.setattr(workers.sys, "platform", "win32")
    assert workers.workers_for(500, 128) == 61


@pytest.mark.parametrize(
    ("table", "rounds"),
    [(STRIP, 1_000_000), ("war/casino", 1_000_000), (FIVE_CARD, 20_000), ("war/simple", 20_000)],
)
def test_simulation_agrees_with_the_exact_figure(table, rounds):
    summary = summary_of(outcomes(simulate(Strategy(TABLES[table].rules), rounds, "1", cores=1)))
    assert abs(summary.mean - chart_return(TABLES[table].rules)) < 3 * summary.error
    assert 0.9 < summary.deviation < 1.2


@pytest.mark.long
def test_a_counters_results_match_an_outside_simulation():
    ramp = parse_ramp(INSURED["ramp"])
    results = simulate(Strategy(STRIP_RULES, HI_LO, "insurance"), 60_000_000, "1")
    summary, counts = summary_of(outcomes(results, ramp)), {c.count: c for c in by_count(results)}
    assert summary.mean == pytest.approx(INSURED["mean_return"], abs=3 * summary.error)
    assert summary.deviation == pytest.approx(INSURED["standard_deviation"], abs=0.01)
    for count, expected in INSURED["by_count"].items():
        found = counts[int(count)]
        assert found.frequency == pytest.approx(expected["frequency"], abs=5e-4)
        assert found.summary.mean == pytest.approx(
            expected["mean_return"], abs=4 * found.summary.error
        )

    results = simulate(Strategy(STRIP_RULES, HI_LO, "all"), 60_000_000, "1")
    summary = summary_of(outcomes(results, ramp))
    assert summary.mean > WITH_PUBLISHED_PLAYS["mean_return"] - 2 * summary.error
