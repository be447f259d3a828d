"""The `casino` command gets these ready as it starts, so that a first look waits for nothing."""

from collections.abc import Iterator
from typing import Any

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.tables import PRESETS, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.counting.plays import Plays
from casino_web.odds.counting.systems import HI_LO


def wanted_at_the_start() -> Iterator[tuple[Any, ...]]:
    """Yield the work behind every named table's pages, with Hi-Lo, in the order that players go."""
    named = [analysis_of(table.rules) for table in TABLES.values()]
    blackjack = [each for each in named if is_blackjack(each.rules)]
    counted = [each for each in named if each.rules.countable]
    yield from ((each.expected_return,) for each in named)
    variants = [analysis_of(table.rules) for table in TABLES.values() if table.is_variant]
    yield from ((each.cost_of_the_usual_chart,) for each in variants)
    yield from ((analysis_of(rules).edge,) for rules in PRESETS.values())
    for each in blackjack:
        yield from ((each.short_rules,), (each.chart_return,), (each.round_odds,))
    for each in counted:
        yield from ((each.plain_ramp, HI_LO), (each.count_plays, HI_LO))
    yield from ((each.run, HI_LO, plays) for plays in Plays for each in counted)
