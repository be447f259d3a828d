"""The short rules are the chart in a dozen sentences, best first, with the exact edge after each.

A rule is a block of the chart in which every cell has the same move. What the rules
leave out is played by the first: stand on a high total, and otherwise hit.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, groupby, product
from typing import NamedTuple

import numpy as np

from casino_web.engine.blackjack.rules import (
    HIT_OR_STAND,
    BlackjackRules,
    Position,
    is_blackjack,
    position_of,
)
from casino_web.engine.blackjack.score import BLACKJACK, Score
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.engine.words import listed
from casino_web.odds.progress import report
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.later import MOST_CARDS
from casino_web.odds.solver.openings import return_against
from casino_web.odds.solver.tree import first_move
from casino_web.odds.strategy.chart import Cell, Chart
from casino_web.odds.strategy.policy import Advice, Policy
from casino_web.odds.strategy.situations import Kind, Row, Situation, pair_name, row_at, rows_at

DOZEN = 12
#: No cell may lose this much per bet, however rare. Some of its hands lose a little more.
_BLUNDER = 0.22
#: Where several rules fit a hand, the first of these moves is made. Only long hands have a rule
#: to hit, and only where the count of cards can win.
PRECEDENCE = (Move.HIT, Move.SPLIT, Move.SURRENDER, Move.DOUBLE, Move.STAND)

UpCards = tuple[int | None, ...]


class ShortRule(NamedTuple):
    move: Move
    rows: tuple[Row, ...]
    ups: UpCards
    words: str
    #: Its place in the order of learning, and the return of playing by the rules up to it.
    number: int = 0
    expected: float = 0

    @property
    def situations(self) -> set[Situation]:
        return {Situation(row, up) for row in self.rows for up in self.ups}

    @property
    def sentence(self) -> str:
        return f"Rule {self.number}: {self.words}."


@dataclass(frozen=True)
class ShortRules(Policy):
    chart: Chart
    known: tuple[ShortRule, ...]

    name = "the short rules"
    says = "the short rules say"

    def advise(self, decision: Decision) -> Advice:
        legal = decision.legal_moves
        if Move.INSURE in legal:
            return Advice(Move.DECLINE)
        for rule in _fitting(
            self.known, decision.up_points, position_of(decision.points, doubled=decision.doubled)
        ):
            if rule.move in legal:
                return Advice(rule.move, rule)
        return Advice(Move.HIT, self.known[0]) if Move.HIT in legal else Advice(legal[0])

    def teachers(self) -> tuple[Policy, ...]:
        return self, self.chart


def derive_short_rules(chart: Chart, rules: BlackjackRules) -> tuple[ShortRule, ...]:
    @cache
    def column_return(up: int | None, known: frozenset[ShortRule]) -> float:
        likely = DOZEN * len(up_cards(rules))  # the columns that will have been solved, roughly
        report("Finding the short rules", min(column_return.cache_info().currsize / likely, 1))
        return return_against(rules, up, partial(_ranking, known, up))

    def return_by(known: Sequence[ShortRule]) -> float:
        columns = {
            up: frozenset(rule for rule in known if up in rule.ups) for up in up_cards(rules)
        }
        return sum(column_return(up, its_rules) for up, its_rules in columns.items())

    first = _first_rule(chart)
    # What a rule adds depends a little on those learnt before it. So the rules are sorted by
    # what they add, again and again, until that gives an order which has been tried.
    chosen = _choose(chart, first, _choose(chart, first, []), minds_blunders=True)
    order, tried = (first, *chosen), []
    while order not in tried:
        tried.append(order)
        returns = [return_by(order[:known]) for known in range(1, len(order) + 1)]
        adds = dict(zip(order[1:], np.diff(returns), strict=True))
        order = (first, *sorted(adds, key=lambda rule: -adds[rule]))
    return tuple(
        rule._replace(number=number, expected=expected)
        for number, (rule, expected) in enumerate(zip(tried[-1], returns, strict=True), 1)
    )


def _fitting(known: Iterable[ShortRule], up: int | None, position: Position) -> list[ShortRule]:
    """Return the rules that fit a hand, in order of precedence. A pair fits by its total too."""
    rows = {*rows_at(position), row_at(position._replace(pair=False)).plain}
    fitting = (rule for rule in known if up in rule.ups and not rows.isdisjoint(rule.rows))
    return sorted(fitting, key=lambda rule: PRECEDENCE.index(rule.move))


def _ranking(known: Iterable[ShortRule], up: int | None, position: Position) -> tuple[Move, ...]:
    return (*(rule.move for rule in _fitting(known, up, position)), *HIT_OR_STAND)


def _first_rule(chart: Chart) -> ShortRule:
    """Return the rule to stand from the totals at which the chart never hits."""
    cells = [cell for row in chart.plain_rows().values() for cell in row if Move.HIT in cell.values]
    hit = [each.situation.row for each in cells if each.values[Move.HIT] > each.values[Move.STAND]]
    hard = 1 + max(row.number for row in hit if row.kind is Kind.HARD)
    soft = 1 + max(row.number for row in hit if row.kind is Kind.SOFT)
    rows = [Row(Kind.HARD, total) for total in range(hard, BLACKJACK + 1)]
    rows += [Row(Kind.SOFT, total) for total in range(soft, BLACKJACK + 1)]
    words = f"Stand on hard {hard} or more, and soft {soft} or more. Otherwise hit"
    return ShortRule(Move.STAND, tuple(rows), up_cards(chart.rules), words)


def _choose(
    chart: Chart, first: ShortRule, chosen: list[ShortRule], minds_blunders: bool = False
) -> list[ShortRule]:
    """Keep adding the block that gains most; with a dozen, only in place of one that adds less."""
    blocks = [*_blocks(chart), *_blocks_of_long_hands(chart)]
    worths = partial(_worths, chart, minds_blunders)

    def adds(rule: ShortRule) -> float:
        return worths([rule], [first, *(each for each in chosen if each != rule)])[rule]

    for _ in blocks:
        worth = worths(blocks, [first, *chosen])
        best = max(blocks, key=lambda block: (worth[block], len(block.situations)))
        if len(chosen) == DOZEN - 1 and adds(weakest := min(chosen, key=adds)) < worth[best]:
            chosen.remove(weakest)
        if len(chosen) == DOZEN - 1 or not worth[best]:
            break
        chosen = list(_trimmed(chart, first, [*chosen, best]))
    return chosen


def _worths(
    chart: Chart, minds_blunders: bool, blocks: list[ShortRule], known: list[ShortRule]
) -> dict[ShortRule, float]:
    """Estimate what each block would add to the known rules, by the values of two-card hands.

    If it `minds_blunders`, ending one counts for a whole bet, which is more than any block adds.
    """

    @cache
    def gain(move: Move, situation: Situation) -> float:
        if not (cell := chart.cell(situation)):  # a long hand that is played as a short one
            return 0
        position = position_of(cell.hands[0], doubled=situation.row.kind is Kind.DOUBLED)
        ranked = _ranking(known, situation.up, position)
        now = next(each for each in ranked if each in cell.values)
        ends_a_blunder = cell.values[now] < cell.values[cell.move] - _BLUNDER < cell.values[move]
        gains = cell.frequency * max(cell.values[move] - cell.values[now], 0)
        return gains + (minds_blunders and ends_a_blunder)

    return {b: round(sum(gain(b.move, at) for at in b.situations), 12) for b in blocks}


def _blocks(chart: Chart) -> Iterator[ShortRule]:
    """Yield, for each move and run of up cards, all the pairs or each run of totals that has it."""
    rows, ups = chart.plain_rows(), up_cards(chart.rules)
    for move, (start, end) in product(PRECEDENCE[1:], combinations(range(len(ups) + 1), 2)):
        fits = {row: all(_teaches(cell, move) for cell in rows[row][start:end]) for row in rows}
        if move is Move.SPLIT:
            groups = [[row for row in rows if fits[row]]]
        else:
            runs = groupby(fits.items(), lambda item: (item[0].kind, item[1]))
            groups = [[row for row, _ in run] for (_, is_fit), run in runs if is_fit]
        yield from (_rule(chart, move, group, ups[start:end]) for group in groups if group)


def _blocks_of_long_hands(chart: Chart) -> Iterator[ShortRule]:
    """Yield, for each hand length and run of up cards, the totals up to which the chart hits."""
    rules, ups = chart.rules, up_cards(chart.rules)
    assert is_blackjack(rules)

    @cache
    def hits(row: Row, up: int | None) -> bool:
        scores = (
            Score(row.number, row.kind is Kind.SOFT, n) for n in range(row.cards, MOST_CARDS + 1)
        )
        open_hands = (Position(score) for score in scores if rules.moves(Position(score)))
        by = partial(chart.ranking_against, up)
        return all(first_move(rules, each, by) is Move.HIT for each in open_hands)

    for kind, cards in sorted({(row.kind, row.cards) for row in chart.rows() if row.cards}):
        totals = [row._replace(cards=cards) for row in chart.plain_rows() if row.kind is kind]
        for start, end in combinations(range(len(ups) + 1), 2):
            fits = [all(hits(row, up) for up in ups[start:end]) for row in totals]
            if rows := totals[: [*fits, False].index(False)]:
                yield _rule(chart, Move.HIT, rows, ups[start:end])


def _teaches(cell: Cell, move: Move) -> bool:
    """Return whether a rule with this move covers a cell. Stand covers "double, or else stand"."""
    if cell.situation.row.kind is Kind.PAIR and move is not Move.SPLIT:
        return False
    if cell.situation.row.kind is Kind.DOUBLED and move is Move.STAND:  # as it does with no rule
        return False
    return move is cell.move or (move is Move.STAND and cell.code.fallback is Move.STAND)


def _trimmed(chart: Chart, first: ShortRule, chosen: list[ShortRule]) -> Iterator[ShortRule]:
    """Yield the rules without the rows that a wider rule of the same move already has."""
    for rule in chosen:
        wider = [first, *(each for each in chosen if set(each.ups) > set(rule.ups))]
        said = {row for each in wider if each.move is rule.move for row in each.rows}
        if rows := [row for row in rule.rows if row not in said]:
            yield _rule(chart, rule.move, rows, rule.ups)


def _rule(chart: Chart, move: Move, rows: list[Row], ups: UpCards) -> ShortRule:
    numbers, kind = [row.number for row in rows], rows[0].kind
    if kind is Kind.PAIR:
        hands = listed(map(pair_name, numbers))
    else:
        has_gaps = numbers[-1] - numbers[0] >= len(numbers)
        hands = f"{kind} {listed(numbers, 'or') if has_gaps else _span(numbers)}"
    words = f"Stand on {hands}" if move is Move.STAND else f"{move.label} {hands}"
    if cards := rows[0].cards:
        words = f"With {cards} cards or more, hit {kind} {numbers[-1]} or less"
    if kind is Kind.DOUBLED:
        words = f"Rescue a doubled {numbers[-1]} or less"
    if ups == (ACE,):
        words += " against an ace"
    elif ups != up_cards(chart.rules):
        words += " against " + _span(["ace" if up == ACE else up for up in ups])
    elif len(ups) > 1:
        words += " against anything"
    return ShortRule(move, tuple(rows), ups, words)


def _span(run: Sequence[object]) -> str:
    return f"{run[0]} to {run[-1]}" if len(run) > 2 else listed(run, "or")
