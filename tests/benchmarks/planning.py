"""The simulator beside the real engine, and the planner, on one core."""

import tempfile
from functools import cache
from statistics import median

from casino_web import create_app
from casino_web.engine.tables import PRESETS, STRIP_RULES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO
from casino_web.odds.planning.betting_systems import BETTING_SYSTEMS
from casino_web.odds.planning.trip import Trip
from casino_web.odds.simulation.run import Simulator
from casino_web.odds.strategy.card_words import ROWS
from tests.benchmarks.measuring import in_new_process, peak_megabytes, seconds

ROUNDS, ENGINE_ROUNDS = 10_000_000, 40_000
MARTINGALE = "martingale", 1_000
CARD_ROWS = [f"{row.kind[0]}{row.number}" for rows in ROWS.values() for row in rows]


def simulator(plays):
    @cache
    def made():
        return Simulator(STRIP_RULES, analysis_of(STRIP_RULES).counter(HI_LO, Plays(plays)))

    ready, speeds = seconds(made), []
    engine = Simulator(STRIP_RULES, analysis_of(STRIP_RULES).chart)
    engine.automaton = None
    for seed in range(3):
        fast = ROUNDS / seconds(made().play, ROUNDS, 1)
        real = ENGINE_ROUNDS / seconds(engine.batch, seed, ENGINE_ROUNDS)
        speeds.append((fast, real, fast / real))
    return ready, *map(median, zip(*speeds, strict=True)), peak_megabytes()


def trip(rules, bankroll, rounds, system="flat", bet=1_500):
    forecast = analysis_of(rules).forecasts
    forecast(Trip(1_500, 1_500, 1))
    trip = Trip(bankroll, bet, rounds, system=BETTING_SYSTEMS[system])
    return seconds(forecast, trip), peak_megabytes()


def first_and_next_answer(first, second):
    with tempfile.TemporaryDirectory() as folder:
        client = create_app({"DATA_DIR": folder}).test_client()
        client.get("/plan")
        return seconds(client.get, first), seconds(client.get, second)


def figures():
    for plays in ("insurance", "all"):
        ready, fast, real, ratio, memory = in_new_process(simulator, plays)
        speed = f"{fast / 1e6:.2f} million a second, {ratio:.0f}× the real engine's {real:,.0f}"
        yield f"Strip, Hi-Lo, plays: {plays}", f"{speed}; ready in {ready:.1f} s; {memory:.0f} MB"
    for name, question in {
        "The usual trip, $500 for 280 rounds": (STRIP_RULES, 50_000, 280),
        "Ten times that": (STRIP_RULES, 500_000, 2_800),
        "The longest, at 6:5": (PRESETS["Vegas 6:5"], 15_000_000, 20_000),
        "Martingale from $10, $1,000 for 280 rounds": (STRIP_RULES, 100_000, 280, *MARTINGALE),
        "The same for as long as is allowed": (STRIP_RULES, 100_000, 2_007, *MARTINGALE),
    }.items():
        duration, memory = in_new_process(trip, *question)
        yield name, f"{duration:.2f} s, {memory:.0f} MB"
    for name, addresses in {
        "/plan, first and with another bankroll": ("/plan?bet=15", "/plan?bankroll=900"),
        "/plan with Martingale, first and with Paroli": (
            "/plan?bankroll=1000&bet=10&system=martingale",
            "/plan?bankroll=1000&bet=10&system=paroli",
        ),
        "A card that always hits or splits, first and with another": tuple(
            "/strategy/score?card="
            + ".".join(f"{row}_{('P' if row[0] == 'p' else code) * 10}" for row in CARD_ROWS)
            for code in ("H", "Dh")
        ),
        "/plan/counting, first and with another ramp": (
            "/plan/counting",
            "/plan/counting?ramp=2:9",
        ),
    }.items():
        yield name, "{:.1f} s, {:.2f} s".format(*in_new_process(first_and_next_answer, *addresses))
