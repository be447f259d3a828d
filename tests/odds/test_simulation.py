"""The automaton, with the real engine as its referee."""

import random
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from casino_web.engine import Card, Deck
from casino_web.engine.account.codecs import write_rules
from casino_web.engine.cards import PACK
from casino_web.engine.errors import Refused
from casino_web.engine.tables import STRIP_RULES, TABLES, start_round
from casino_web.engine.view.decision import hand_to_play
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.ramp import parse_ramp
from casino_web.odds.counting.systems import HI_LO, SYSTEMS, ZEN
from casino_web.odds.simulation import lockstep
from casino_web.odds.simulation.results import by_count, outcomes, summary_of
from casino_web.odds.simulation.run import MONEY_ENOUGH, Simulator
from casino_web.odds.simulation.stand_ins import faces_in_a_pack
from casino_web.odds.solver.openings import UpCard
from casino_web.odds.workers import Workers
from tests.helpers import EUROPEAN, FIVE_CARD, FREE_BET, SPANISH, STRIP, figures, random_rules
from tests.variants import REFUSED, VARIANTS

INSURED, WITH_PUBLISHED_PLAYS = figures("counting")["runs"]


def simulator(rules, system=HI_LO, plays="none", seed="1"):
    return Simulator(rules, analysis_of(rules).counter(system, Plays(plays)), system, seed)


def refereed(simulator, cards, spare):
    """Each round of one shoe: the count at its deal, and its result in tenths."""
    rules, system = simulator.rules, simulator.system
    kinds = PACK
    if rules.game == "blackjack":
        kinds = [Card(points, suit or "Clubs") for points, suit in faces_in_a_pack(rules)]
    deck, seen = Deck.stacked(kinds[card] for card in cards), []

    def count_after(shown):
        running = system and system.start(rules.decks) + system.running(shown)
        return system.acted_on(running, rules.size - len(shown)) if system else 0

    while not seen or not rules.ends_the_deck(rules.size - len(seen)):
        round_ = start_round(rules, deck.draw_next_card, 1000, 1000 * (1 + spare))
        while not round_.over:
            shown = [card for at, card in enumerate(round_.cards) if at not in round_.face_down]
            round_.play(simulator.policy.at(count_after(seen + shown)).move(hand_to_play(round_)))
        yield count_after(seen), round_.net / 100
        seen += round_.cards


def assert_plays_as_the_engine(simulator, width, spare=MONEY_ENOUGH):
    rules, automaton = simulator.rules, simulator.automaton
    rng, kinds = np.random.default_rng(1), len(automaton.pack)
    # Half the shoes are of few kinds of card, which brings up resplits, long hands and far counts.
    weights = np.where(
        np.arange(width)[:, None] % 2, automaton.pack, rng.random((width, kinds)) ** 4
    )
    shoes = np.array([rng.choice(kinds, rules.size + 90, p=each / each.sum()) for each in weights])
    lockstep_ = lockstep.Lockstep(automaton, rules, simulator.system, width, spare)
    dealt = lockstep_.deal(iter(shoes.T.astype(np.uint8)))
    for shoe, cards in enumerate(shoes):
        played = zip(*(each[dealt.shoes == shoe] for each in dealt[1:]), strict=True)
        assert list(played) == list(refereed(simulator, cards, spare))


def any_way_to_play(seed):
    rng = random.Random(seed)
    plays = "all" if seed % 2 else rng.choice(["none", "insurance"])
    return random_rules(rng), rng.choice(list(SYSTEMS.values())), plays


@pytest.mark.parametrize(
    "way",
    [
        (STRIP_RULES, HI_LO, "all"),
        (TABLES["war/casino"].rules,),
        pytest.param((TABLES[EUROPEAN].rules, ZEN, "insurance"), marks=pytest.mark.long),
        pytest.param((TABLES[SPANISH].rules,), marks=pytest.mark.long),
        pytest.param((TABLES[FREE_BET].rules,), marks=pytest.mark.long),
        pytest.param((replace(STRIP_RULES, charlie=5), HI_LO, "all"), marks=pytest.mark.long),
        pytest.param((replace(STRIP_RULES, charlie=7, peek=False),), marks=pytest.mark.long),
        *(pytest.param(any_way_to_play(seed), marks=pytest.mark.long) for seed in range(2)),
    ],
)
def test_the_same_shoes_give_the_same_rounds_as_the_real_engine(way):
    assert_plays_as_the_engine(simulator(*way), 120)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(len(VARIANTS)))
def test_a_made_up_variant_is_played_as_the_real_engine_plays_it(seed):
    rng = random.Random(seed)
    hooks = VARIANTS[seed], rng.choice(VARIANTS)
    variant = type("Variant", tuple(dict.fromkeys(hooks)), {})
    rules = variant(**write_rules(random_rules(rng)) | {"decks": 2, "penetration": None})
    assert_plays_as_the_engine(simulator(rules, plays="insurance"), 300)


@pytest.mark.long
@pytest.mark.parametrize("table", [STRIP, SPANISH, FREE_BET])
def test_with_few_bets_to_spare_it_plays_as_the_engine_and_returns_what_the_solver_says(table):
    chart = analysis_of(rules := TABLES[table].rules).chart
    short = Simulator(rules, chart, minds_money=True)
    columns = [UpCard(rules, up, partial(chart.ranking_against, up)) for up in range(1, 11)]
    for spare in (0, 1, 3):
        assert_plays_as_the_engine(short, 60, spare)
        dealt = summary_of(outcomes(short.batch(0, spare=spare)))
        exact = sum(column.expected(spare) for column in columns)
        assert dealt.mean == pytest.approx(exact, abs=3 * dealt.error)


@pytest.mark.long
def test_a_five_card_charlie_is_simulated_at_its_exact_return():
    rules = replace(STRIP_RULES, charlie=5, max_hands=2, penetration=0)
    summary = summary_of(outcomes(simulator(rules).play(1_000_000, cores=1)))
    assert summary.mean == pytest.approx(analysis_of(rules).chart_return(), abs=3 * summary.error)
    assert summary.mean > 0.003


@pytest.mark.parametrize(("variant", "says"), REFUSED.items())
def test_a_variant_that_the_simulator_cannot_follow_is_refused(variant, says):
    with pytest.raises(Refused, match=says):
        simulator(variant(decks=1, max_hands=1, peek=False)).play(1_000, cores=1)


def test_shuffled_rows_deal_each_shoe_whole_and_any_card_anywhere_alike():
    shoe, rng = np.arange(6, dtype=np.uint8), np.random.default_rng(0)
    rows = np.array(list(islice(lockstep.shuffled_rows(shoe, 60_000, rng), 6)))
    assert (np.sort(rows, 0) == np.arange(6)[:, None]).all()
    assert np.abs([np.bincount(row) - 10_000 for row in rows]).max() < 400


@cache
def european(penetration):
    rules = TABLES[EUROPEAN].rules
    return Simulator(replace(rules, penetration=penetration), analysis_of(rules).chart)


@pytest.mark.parametrize("rounds", [1, 777, 100_001])
@pytest.mark.parametrize("penetration", [None, 0])
def test_exactly_the_rounds_asked_for_are_played(rounds, penetration):
    assert european(penetration).play(rounds, cores=1).total() == rounds


@pytest.mark.long
def test_the_same_seed_gives_the_same_result_on_any_number_of_cores():
    seven, eight = (simulator(TABLES["war/casino"].rules, seed=seed) for seed in "78")
    one, three = (seven.play(4_100_000, cores) for cores in (1, 3))
    assert one == three != eight.play(4_100_000, 1)


def test_windows_gets_61_workers_at_most(monkeypatch):
    assert Workers(128)._max_workers == 128
    monkeypatch.setattr(
        "casino_web.odds.workers.sys", SimpleNamespace(platform="win32", warnoptions=[])
    )
    assert Workers(128)._max_workers == 61


@pytest.mark.parametrize(
    ("table", "rounds"),
    [(STRIP, 1_000_000), ("war/casino", 1_000_000), (FIVE_CARD, 20_000), ("war/simple", 20_000)],
)
def test_simulation_agrees_with_the_exact_figure(table, rounds):
    summary = summary_of(outcomes(simulator(TABLES[table].rules).play(rounds, cores=1)))
    assert abs(summary.mean - analysis_of(TABLES[table].rules).chart_return()) < 3 * summary.error
    assert 0.9 < summary.deviation < 1.2


@pytest.mark.long
def test_a_counters_results_match_an_outside_simulation():
    ramp = parse_ramp(INSURED["ramp"])
    results = simulator(STRIP_RULES, HI_LO, "insurance").play(60_000_000)
    summary, counts = summary_of(outcomes(results, ramp)), {c.count: c for c in by_count(results)}
    assert summary.mean == pytest.approx(INSURED["mean_return"], abs=3 * summary.error)
    assert summary.deviation == pytest.approx(INSURED["standard_deviation"], abs=0.01)
    for count, expected in INSURED["by_count"].items():
        found = counts[int(count)]
        assert found.frequency == pytest.approx(expected["frequency"], abs=5e-4)
        assert found.summary.mean == pytest.approx(
            expected["mean_return"], abs=4 * found.summary.error
        )

    results = simulator(STRIP_RULES, HI_LO, "all").play(20_000_000)
    summary = summary_of(outcomes(results, ramp))
    assert summary.mean > WITH_PUBLISHED_PLAYS["mean_return"] - 2 * summary.error
