"""The solver, on one core."""

from dataclasses import replace
from random import Random
from statistics import median

from casino_web.engine.tables import CUSTOM, STRIP_RULES, TABLES
from casino_web.engine.view.decision import decisions_of
from casino_web.odds.bots import expected_return
from casino_web.odds.solver.hand import hand_odds
from casino_web.odds.values import exact_odds
from tests.benchmarks.measuring import in_new_process, ms, peak_megabytes, seconds
from tests.helpers import random_rules, seeded_account


def cold_edge(rules=STRIP_RULES):
    return seconds(expected_return, rules), peak_megabytes()


def slowest_hand():
    unseen = (24, 21, 24, 24, 24, 24, 24, 24, 24, 96)
    return [seconds(hand_odds, STRIP_RULES, (2, 2), 2, unseen) for _ in range(2)]


def decision_times(rules, rounds):
    account = seeded_account(bankroll=10**8, custom_rules=rules)
    for _ in range(rounds):
        account.deal(CUSTOM, 100)
        while account.open_table:
            decision = decisions_of(account.record)[-1]
            yield seconds(exact_odds.__wrapped__, decision)
            account.play(CUSTOM, exact_odds(decision).best)


def first_decisions(rules):
    """In a new process, so that the first of them build the rules' tables."""
    return median(decision_times(rules, 1_000))


def variants():
    charlie = replace(STRIP_RULES, charlie=5)
    named = {table.title: table.rules for table in TABLES.values() if table.is_variant}
    for title, rules in (named | {"A five-card Charlie": charlie}).items():
        pairs = [
            [in_new_process(cold_edge, each)[0] for each in (rules, STRIP_RULES)] for _ in range(7)
        ]
        ratio, decision = (
            median(its / strip for its, strip in pairs),
            in_new_process(first_decisions, rules),
        )
        yield (
            f"{title}: cold edge against Strip's; median decision",
            f"{ratio:.2f}×; {ms(decision)}",
        )


def figures():
    times, memory = zip(*(in_new_process(cold_edge) for _ in range(5)), strict=True)
    yield "Strip house edge, new process", f"{median(times):.2f} s, {max(memory):.0f} MB"
    cold, warm = zip(*(in_new_process(slowest_hand) for _ in range(5)), strict=True)
    yield "2,2 v 2 with resplits, new process", ms(median(cold))
    yield "2,2 v 2 with resplits, tables built but no value cached", ms(median(warm))
    yield "Median decision in 1,000 Strip rounds", ms(median(decision_times(STRIP_RULES, 1_000)))
    placards = (random_rules(Random(seed)) for seed in range(10))
    slowest = max(median(decision_times(rules, 300)) for rules in placards)
    yield "The slowest median under ten random placards", ms(slowest)
    yield from variants()
