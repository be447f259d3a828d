"""An analysis is all that is known of a table. Each part is worked out once, when first needed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.rules import BlackjackRules, is_blackjack
from casino_web.engine.blackjack.score import Points
from casino_web.engine.rules import Rules
from casino_web.engine.tables import STRIP_RULES
from casino_web.engine.war import WarRules
from casino_web.odds.counting.plays import CountPlay, CountPlays, Plays
from casino_web.odds.counting.ramp import Ramp, plain_ramp
from casino_web.odds.counting.shoes import ShoeAtCount, Shoes
from casino_web.odds.counting.systems import CountSystem
from casino_web.odds.counting.thresholds import derive_plays, insurance_play
from casino_web.odds.planning.forecast import Forecast, forecasts
from casino_web.odds.planning.round_odds import RoundOdds, round_odds
from casino_web.odds.planning.trip import Trip
from casino_web.odds.progress import tracked
from casino_web.odds.simulation.results import Results
from casino_web.odds.simulation.run import DEALING, Simulator, batch_size
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.strategy.card import Changes, Cost, StrategyCard, costs_of
from casino_web.odds.strategy.chart import Chart, Column, derive_column, return_by_chart
from casino_web.odds.strategy.policy import Policy
from casino_web.odds.strategy.prices import Prices, prices_of
from casino_web.odds.strategy.short_rules import ShortRule, derive_short_rules
from casino_web.odds.war import war_column

P = ParamSpec("P")
T = TypeVar("T")

#: The batches of a table's first simulation, those that each step of a long one adds, and its end.
FIRST_BATCHES, MORE_BATCHES, LONG_BATCHES = 2, 5, 100


class Store(Protocol):
    """A store keeps the parts of analyses after the process has ended."""

    def load(self, rules: Rules, key: str) -> Any: ...
    def save(self, rules: Rules, key: str, part: Any) -> None: ...


def part_key(name: str, *arguments: object) -> str:
    return f"{name} {arguments}"


def kept(
    method: Callable[Concatenate["TableAnalysis", P], T],
) -> Callable[Concatenate["TableAnalysis", P], T]:
    """Keep a method's answers among the analysis's `parts`."""

    @wraps(method)
    def answer(self: "TableAnalysis", /, *arguments: P.args, **options: P.kwargs) -> T:
        key = part_key(method.__name__, *arguments)
        if self.known(key) is None:
            self.keep(key, method(self, *arguments, **options))
        return cast(T, self.parts[key])

    return answer


@dataclass(eq=False)
class TableAnalysis:
    rules: Rules
    #: Plain data, so that it can come from another process or from a file.
    parts: dict[str, Any] = field(default_factory=dict)
    store: Store | None = None

    def known(self, key: str) -> Any:
        """Return a part that has been worked out, here or for the store, or else None."""
        part = self.parts.get(key)
        if part is None and self.store and (part := self.store.load(self.rules, key)) is not None:
            return self.parts.setdefault(key, part)
        return part

    def keep(self, key: str, part: Any) -> None:
        self.parts[key] = part
        if self.store:
            self.store.save(self.rules, key, part)

    @property
    def chart(self) -> Chart:
        return Chart(self.rules, self.column)

    def whole_chart(self) -> Chart:
        """Return the chart with every column worked out now, not when it is first looked at."""
        self.expected_return()
        return self.chart

    @kept
    def column(self, up: int | None) -> Column:
        if isinstance(self.rules, WarRules):
            return war_column(self.rules)
        return derive_column(self._blackjack, up)

    @kept
    def expected_return(self) -> float:
        """Return what best play earns per bet, just after a shuffle. It fills the chart in."""
        ups = tracked("Working out the chart", up_cards(self.rules))
        return sum(self.column(up).expected for up in ups)

    @kept
    def edge(self) -> float:
        """Return `expected_return` without keeping the chart, for rules that are only priced."""
        return TableAnalysis(self.rules, self.parts.copy()).expected_return()

    @kept
    def chart_return(self) -> float:
        """Return what the chart earns per bet. It sees totals, and not the cards in them."""
        if isinstance(self.rules, WarRules):
            return self.expected_return()
        return return_by_chart(self.chart, self._blackjack)

    @kept
    def cost_of_the_usual_chart(self) -> float:
        """Return what a player gives up, against this table's chart, by playing that of Strip."""
        usual = analysis_of(STRIP_RULES).chart.codes()
        card = StrategyCard.brought(self.whole_chart(), usual)
        return self.chart_return() - return_by_chart(card, self._blackjack)

    def card_costs(self, changes: Changes) -> tuple[Cost, ...]:
        """Return what each departure from the chart costs. Cards are too many to keep."""
        return costs_of(StrategyCard.of(self.chart, changes))

    @kept
    def prices(self) -> Prices:
        return prices_of(self.whole_chart(), self._blackjack)

    @kept
    def short_rules(self) -> tuple[ShortRule, ...]:
        return derive_short_rules(self.whole_chart(), self._blackjack)

    @kept
    def count_plays(self, system: CountSystem) -> tuple[CountPlay, ...]:
        """Return the count plays that are worth learning, the most valuable first."""
        return derive_plays(self.whole_chart(), Shoes(self._blackjack, system))

    @kept
    def shoes_by_count(self, system: CountSystem, out: Points) -> dict[int, ShoeAtCount]:
        return Shoes(self._blackjack, system).by_count(out)

    @kept
    def plain_ramp(self, system: CountSystem) -> Ramp:
        return plain_ramp(self.shoes_by_count(system, ()))

    def counter(self, system: CountSystem, plays: Plays = Plays.ALL) -> Policy:
        """Return the policy of someone who keeps a count, and makes these of its plays."""
        if plays is Plays.NONE:
            return self.chart
        if plays is Plays.ALL:
            return CountPlays(self.chart, system, self.count_plays(system))
        return CountPlays(self.chart, system, tuple(insurance_play(Shoes(self._blackjack, system))))

    @kept
    def run(self, system: CountSystem, plays: Plays) -> Results:
        """Return the simulation behind a counter's plans, as far as it has been dealt."""
        return self._batches(self.counter(system, plays), system, range(self._first_batches))

    def extend_run(self, system: CountSystem, plays: Plays) -> bool:
        """Deal some more of a run, and say whether a long run needs more still."""
        results = self.run(system, plays)
        start = results.total() // batch_size(self.rules)
        stop = min(start + MORE_BATCHES, LONG_BATCHES)
        more = self._batches(self.counter(system, plays), system, range(start, stop))
        self.keep(part_key("run", system, plays), results + more)
        return stop < LONG_BATCHES

    @kept
    def round_odds(self) -> RoundOdds:
        """Return what a round by the chart can come to, for the planner."""
        return round_odds(self.whole_chart(), self._first_batches)

    def forecasts(self, trip: Trip, mistakes: float = 0, changes: Changes = ()) -> list[Forecast]:
        """Return how a trip goes by the chart but for these `changes`.

        The player's `mistakes` cost so much a bet.
        """
        card = StrategyCard.of(self.whole_chart(), changes)
        odds = round_odds(card, self._first_batches) if changes else self.round_odds()
        return forecasts(trip, odds.less(mistakes))

    def work_out(self, method: str, *arguments: object) -> tuple[Any, dict[str, Any]]:
        """Return a method's answer and the parts that it added, for a worker to send back."""
        before = self.parts.copy()
        answer = getattr(self, method)(*arguments)
        parts = self.parts.copy().items()
        return answer, {key: part for key, part in parts if part is not before.get(key)}

    @property
    def _first_batches(self) -> int:
        return FIRST_BATCHES if self.rules.has_cut_card else 1

    def _batches(self, policy: Policy, system: CountSystem, numbers: range) -> Results:
        self.whole_chart()
        simulator = Simulator(self.rules, policy, system, seed="planner")
        return sum(map(simulator.batch, tracked(DEALING, numbers)), Results())

    @property
    def _blackjack(self) -> BlackjackRules:
        assert is_blackjack(self.rules)
        return self.rules


def as_priced(rules: Rules) -> Rules:
    """Drop the rules that cannot change the edge, so that it is not worked out again."""
    assert isinstance(rules, CasinoRules)
    against_ace = rules.surrender_against_ace or not rules.surrender
    return replace(rules, penetration=None, surrender_against_ace=against_ace)


@lru_cache(maxsize=64)
def analysis_of(rules: Rules) -> TableAnalysis:
    """Return the one analysis of these rules. Those of the latest rules asked about are kept."""
    return TableAnalysis(rules)
