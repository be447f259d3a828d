"""A chart is learnt in blocks: the short rules, and then each row that they leave out."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move, label_of
from casino_web.engine.rules import Rules
from casino_web.engine.words import listed
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.odds.strategy.short_rules import ShortRule, ShortRules
from casino_web.odds.strategy.situations import INSURANCE, Kind
from casino_web.training.drills.examples import plays_at
from casino_web.training.memory import Skill

Memory = Mapping[ChartPlay, Skill]

_OUTSIDE_SHARE = 0.35


@dataclass(frozen=True, eq=False)
class Block:
    words: str
    #: This is its number among the short rules, or 0 if they leave it out.
    number: int
    plays: list[ChartPlay]
    #: These are its plays that lie next to another move, and those others in earlier blocks.
    edge: list[ChartPlay]
    outside: list[ChartPlay]

    @property
    def sentence(self) -> str:
        return f"Rule {self.number}: {self.words}." if self.number else f"{self.words}."

    def any_play(self, rng: Random) -> ChartPlay:
        """Return one of its plays, or now and then one just outside it."""
        is_outside = self.outside and rng.random() < _OUTSIDE_SHARE
        return rng.choice(self.outside if is_outside else self.plays)

    def skill(self, memory: Memory) -> Skill:
        return Skill.of_all(memory[play] for play in self.plays if play in memory)


@lru_cache(maxsize=16)
def blocks_at(rules: Rules) -> list[Block]:
    """Return a table's blocks, the costliest to forget first. Each play is in one of them."""
    analysis = analysis_of(rules)
    known, prices = analysis.short_rules(), analysis.prices()
    policy, by_rule = ShortRules(analysis.chart, known), defaultdict(list)
    left_out = defaultdict(list)
    for play, examples in plays_at(analysis.chart).items():
        move, rule = policy.advise(examples.usual[0].decision)
        if isinstance(rule, ShortRule) and move is play.move:
            by_rule[rule].append(play)
        else:
            left_out[play.situation.row, play.move].append(play)

    def worth(plays: list[ChartPlay]) -> float:
        return sum(min(prices[play].values()) for play in plays if play in prices)

    groups = [(rule.words, rule.number, by_rule[rule]) for rule in known]
    groups += [(_words(its), 0, its) for its in sorted(left_out.values(), key=worth, reverse=True)]
    blocks, earlier = [], list[ChartPlay]()
    for words, number, plays in groups:
        edge = _next_to(plays, list(plays_at(analysis.chart))) or plays
        cells = {play.situation for play in plays}
        outside = [play for play in _next_to(earlier, plays) if play.situation not in cells]
        blocks.append(Block(words, number, plays, edge, outside))
        earlier += plays
    return blocks


def place_of(play: ChartPlay) -> tuple[int, int]:
    """Return a play's row and column on the chart of its kind of hand, where aces come last."""
    row, up = play.situation
    return 11 if row.number == ACE else row.number, 11 if up == ACE else up or 0


def _next_to(plays: list[ChartPlay], others: list[ChartPlay]) -> list[ChartPlay]:
    """Return the plays that are next to one of the others that has another move."""
    moves_near = defaultdict(set)
    for other in others:
        row, column = place_of(other)
        for down, across in (1, 0), (-1, 0), (0, 1), (0, -1):
            moves_near[other.situation.row.kind, row + down, column + across].add(other.move)
    return [p for p in plays if moves_near[p.situation.row.kind, *place_of(p)] - {p.move}]


def _words(plays: list[ChartPlay]) -> str:
    situation, move = plays[0]
    if situation == INSURANCE:
        return "Never take insurance"
    label = label_of(move, doubled=situation.row.kind is Kind.DOUBLED)
    verb = "Stand on" if move is Move.STAND else label
    ups = ["ace" if each.situation.up == ACE else each.situation.up for each in plays]
    against = f" against {listed(ups, 'or')}" if situation.up else ""
    return f"{verb} {situation.row}{against}"
