"""Betting systems, against their definition carried out plainly and against the real engine."""

import random
import re
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from statistics import mean, stdev

import pytest

from casino_web.engine import Refused
from casino_web.engine.shuffle.shoe import Shoe
from casino_web.engine.tables import STRIP_RULES, TABLES, start_round
from casino_web.engine.view.decision import decision_for
from casino_web.odds.analysis import analysis_of
from casino_web.odds.planning import progression
from casino_web.odds.planning.base_bet import BaseBet
from casino_web.odds.planning.betting_systems import (
    BETTING_SYSTEMS,
    NetSign,
    own_system,
    parse_steps,
)
from casino_web.odds.planning.comparison import the_catch
from casino_web.odds.planning.forecast import endings, forecast
from casino_web.odds.planning.progression import chance_of_a_run
from casino_web.odds.planning.round_odds import RoundOdds
from casino_web.odds.planning.trip import Trip
from tests.odds.test_planning import SIX_TO_FIVE, bet_at, next_step, plainly

MARTINGALE = BETTING_SYSTEMS["martingale"]
SIMPLE_WAR = RoundOdds(({10: 24 / 51, -10: 27 / 51},))


@pytest.mark.parametrize("seed", range(12))
def test_a_system_equals_its_definition_carried_out_plainly(seed):
    rng = random.Random(seed)
    own = own_system(tuple(rng.choices(range(1, 7), k=4)), rng.choice([NetSign.WIN, NetSign.LOSS]))
    system = [*BETTING_SYSTEMS.values(), own, own][seed % 6]
    bankroll = rng.choice([1_000, 4_350, 30_000])
    goal, chances = rng.choice([None, 2 * bankroll]), [SIX_TO_FIVE, SIMPLE_WAR][seed // 6]
    trip = Trip(bankroll, 1_000, rng.randint(5, 16), goal, system, rng.choice([6_500, 50_000]))
    (ends, staked), found = plainly(trip, chances), forecast(trip, chances)
    tests = (lambda m: m < 1_000, lambda m: m > bankroll, lambda m: m >= (goal or 1e18))
    expected = [sum(chance for money, chance in ends.items() if test(money)) for test in tests]
    assert found.end[:3] == pytest.approx(expected, abs=1e-11)
    assert found.end.staked == pytest.approx(staked, rel=1e-10)
    for low, high, (chance,) in endings([found]):
        within = sum(p for money, p in ends.items() if low <= money < high)
        assert chance == pytest.approx(within, abs=1e-11)


@pytest.mark.parametrize("name", BETTING_SYSTEMS)
def test_with_no_second_stake_the_average_loss_is_the_edge_times_what_is_staked(name):
    found = forecast(Trip(50_000, 1_000, 200, system=BETTING_SYSTEMS[name]), SIMPLE_WAR)
    kept = (50_000 + found.survivors.values * found.cents) @ found.survivors.chances
    assert (
        50_000 - kept == pytest.approx(found.end.cost) == pytest.approx(found.end.staked * 3 / 51)
    )


@pytest.mark.parametrize(
    ("name", "table_max", "bets"),
    [("martingale", 100, [10, 20, 40, 80]), ("1-3-2-6", 25, [10]), ("paroli", 40, [10, 20, 40])],
)
def test_a_step_above_the_maximum_is_dropped_with_all_that_follow(name, table_max, bets):
    trip = Trip(100_000, 1_000, 5, None, BETTING_SYSTEMS[name], 100 * table_max)
    assert trip.steps == [100 * bet for bet in bets]


@pytest.mark.parametrize("seed", range(8))
def test_the_longest_trip_that_is_allowed_keeps_to_the_limits_on_work(seed, monkeypatch):
    monkeypatch.setattr(progression, "MOST_WORK", 10**8)
    monkeypatch.setattr(progression, "MOST_BANKROLLS", 30_000)
    rng, rules = random.Random(seed), [STRIP_RULES, TABLES["war/even"].rules][seed % 2]
    steps = rng.choices([1, 30, 300], k=1 + seed // 2)
    trip = Trip(10**6, 100, 20_000, None, own_system(tuple(steps), NetSign.LOSS))
    with pytest.raises(Refused) as refusal:
        trip.check_work(rules)
    most = int(re.search(r"limit is (\d+)", str(refusal.value))[1])
    additions, widths, staked_from = [], [], BaseBet.staked_from

    def counted(self, money, bets):
        additions.append(len(money.chances) * len(self.results))
        widths.append(len(money.chances))
        return staked_from(self, money, bets)

    monkeypatch.setattr(BaseBet, "staked_from", counted)
    forecast(replace(trip, rounds=most), analysis_of(rules).round_odds())
    assert (sum(additions) < 10**8, max(widths) < 30_000) == (True, True)


def test_the_chance_of_a_run_of_losses_passes_over_ties():
    chances = {"w": 0.4, "l": 0.5, "t": 0.1}
    games = ("".join(each) for each in product(chances, repeat=7))
    counted = sum(prod(map(chances.get, game)) for game in games if "lll" in game.replace("t", ""))
    assert chance_of_a_run(3, 7, 0.4, 0.5) == pytest.approx(counted)


@pytest.mark.parametrize(
    ("system", "table_max", "says"),
    [
        (
            MARTINGALE,
            10_000,
            "6 losses from the start takes $630. The system then asks for $640, and you have $370.",
        ),
        (MARTINGALE, 100, "4 losses from the start takes $150. The table allows no higher bet"),
        (own_system((1, 3), NetSign.LOSS), 100, "takes $40. There is no further step"),
    ],
)
def test_the_catch_names_what_stops_the_system(system, table_max, says):
    trip = Trip(100_000, 1_000, 50, None, system, 100 * table_max)
    assert says in the_catch(forecast(trip, SIMPLE_WAR))


@pytest.mark.parametrize(
    "text", ["1,3,2,6", "1-3-2-6", " 1 3 2 6", "1, 3, 2, 6,", "1x; 3x; 2x; 6x", "1 – 3 – 2 – 6"]
)
def test_steps_are_read_as_people_type_them(text):
    assert parse_steps(text) == (1, 3, 2, 6)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "1 to 20 steps"),
        ("1," * 21, "1 to 20 steps"),
        ("1,0", "1 to 10,000 base bets"),
        ("1,-2", "1 to 10,000 base bets, not -2"),
        ("1,1.5", "it has decimals"),
        ("512 1,024", "write 1,024 as 1024"),
        ("£10 £20", "multiples of your bet"),
        ("1,two", "not a whole number"),
    ],
)
def test_bad_steps_name_their_fault(text, says):
    with pytest.raises(Refused, match=says):
        parse_steps(text)


def through_the_engine(rules, trip, trips, seed):
    """What each of some trips ended with and staked, where only what can be paid for is played."""
    shoe, chart = Shoe(random.Random(seed).shuffle), analysis_of(rules).chart
    choose = cache(lambda hand, up, legal: chart.move(decision_for(rules, hand, up, legal)))
    for _ in range(trips):
        money, step, staked = trip.bankroll, 0, 0
        for _ in range(trip.rounds):
            if not (bet := bet_at(trip, step, money)):
                break
            cards_before = len(shoe.open(rules))
            round_ = start_round(rules, shoe.next_card, bet, money)
            while round_.net is None:
                hand, up = round_.hand_in_play.points, round_.dealer.points[0]
                round_.play(choose(hand, up, round_.legal_moves))
            shoe.clear_away(round_, cards_before)
            money, step, staked = (
                money + round_.net,
                next_step(trip, step, round_.net),
                staked + bet,
            )
        yield money, staked


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (TABLES["war/simple"].rules, "martingale"),
        (STRIP_RULES, "martingale"),
        (STRIP_RULES, "1-3-2-6"),
    ],
)
def test_the_real_engine_agrees(rules, name):
    trip = Trip(30_000, 1_000, 50, system=BETTING_SYSTEMS[name])
    ends, stakes = zip(*through_the_engine(rules, trip, 2_500, seed=1), strict=True)
    found = analysis_of(rules).forecasts(trip)[-1].end
    for expected, sample in (
        (found.ruin, [float(money < trip.bet) for money in ends]),
        (found.ahead, [float(money > trip.bankroll) for money in ends]),
        (found.staked, stakes),
        (trip.bankroll - found.cost, ends),
    ):
        assert mean(sample) == pytest.approx(expected, abs=3 * stdev(sample) / len(sample) ** 0.5)
