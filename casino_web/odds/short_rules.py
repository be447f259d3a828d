"""The chart in a dozen plain rules, the most valuable first, with the exact edge after each.

A rule is a block of the chart in which every cell has the same move, so no rule is ever wrong.
What the rules leave out is played by the first: stand on a high total, and otherwise hit.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement, groupby, pairwise
from typing import NamedTuple

from casino_web.engine.blackjack.round import Position, position_of
from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules
from casino_web.engine.blackjack.score import BLACKJACK
from casino_web.engine.cards import ACE
from casino_web.engine.moves import Move
from casino_web.odds.chart import Cell, Row, Situation, chart, column, listed, pair_name, row_of
from casino_web.odds.solver.dealer import up_cards
from casino_web.odds.solver.openings import openings

DOZEN = 12
#: Where several rules fit a hand, the first of these moves is made.
PRECEDENCE = (Move.SPLIT, Move.SURRENDER, Move.DOUBLE, Move.STAND)
_REORDERINGS = 4

Ups = tuple[int | None, ...]


class ShortRule(NamedTuple):
    move: Move
    rows: tuple[Row, ...]
    ups: Ups
    words: str

    def covers(self, row: Row, up: int | None) -> bool:
        return row in self.rows and up in self.ups

    @property
    def situations(self) -> set[Situation]:
        return {Situation(row, up) for row in self.rows for up in self.ups}


class Learnt(NamedTuple):
    rule: ShortRule
    #: The exact return of playing by this rule and those before it, and by nothing else.
    expected: float


@lru_cache(maxsize=32)
def short_rules(rules: BlackjackRules) -> tuple[Learnt, ...]:
    first = _first_rule(rules)
    others = _choose(rules, first)
    # What a rule is worth depends a little on those learnt before it, so the order has to settle.
    # Two of nearly equal worth that help each other never do, and either order serves.
    for _ in range(_REORDERINGS):
        learnt = _learn(rules, [first, *others])
        gains = {now.rule: now.expected - before.expected for before, now in pairwise(learnt)}
        if others == (others := sorted(others, key=lambda rule: -gains[rule])):
            break
    return learnt


def rule_for(
    known: Sequence[ShortRule], up: int | None, position: Position, legal: Sequence[Move]
) -> ShortRule | None:
    """The rule that decides a hand. If there is none, it hits."""
    rows = {row_of(position, False), row_of(position, Move.SPLIT in legal)}
    fitting = (r for r in known if r.move in legal and any(r.covers(row, up) for row in rows))
    return min(fitting, key=lambda rule: PRECEDENCE.index(rule.move), default=None)


def _learn(rules: BlackjackRules, order: list[ShortRule]) -> tuple[Learnt, ...]:
    def expected(known: list[ShortRule]) -> float:
        columns = ((up, frozenset(r for r in known if up in r.ups)) for up in up_cards(rules))
        return sum(_return_against(rules, *each) for each in columns)

    return tuple(Learnt(rule, expected(order[: at + 1])) for at, rule in enumerate(order))


@lru_cache(maxsize=512)
def _return_against(rules: BlackjackRules, up: int | None, known: frozenset[ShortRule]) -> float:
    played = openings(rules, up, partial(_ranking, known, up))
    return sum(opening.chance * opening.expected for opening in played)


def _ranking(known: frozenset[ShortRule], up: int | None, position: Position) -> tuple[Move, ...]:
    rows = {row_of(position, False), row_of(position, position.pair)}
    told = {rule.move for rule in known if any(rule.covers(row, up) for row in rows)}
    return (*(move for move in PRECEDENCE if move in told), *HIT_OR_STAND)


def _first_rule(rules: BlackjackRules) -> ShortRule:
    """Stand from the totals at which the chart no longer hits, whatever the dealer shows."""
    cells = [cell for row in chart(rules).values() for cell in row]
    hit = [cell.situation.row for cell in cells if _plain_move(cell) is Move.HIT]
    hard, soft = (1 + max(r.number for r in hit if r.kind == kind) for kind in ("hard", "soft"))
    rows = [Row("hard", total) for total in range(hard, BLACKJACK + 1)]
    rows += [Row("soft", total) for total in range(soft, BLACKJACK + 1)]
    words = f"Stand on hard {hard} or more, and soft {soft} or more. Otherwise hit"
    return ShortRule(Move.STAND, tuple(rows), up_cards(rules), words)


def _plain_move(cell: Cell) -> Move:
    return next(move for move in cell.values if move in HIT_OR_STAND)


def _choose(rules: BlackjackRules, first: ShortRule) -> list[ShortRule]:
    """Add the block that gains most; with a dozen, only in place of one that adds less."""
    blocks, chosen = list(_blocks(rules)), list[ShortRule]()

    def adds(rule: ShortRule) -> float:
        return _worths(rules, [rule], [first, *(each for each in chosen if each != rule)])[rule]

    for _ in blocks:
        worth = _worths(rules, blocks, [first, *chosen])
        best = max(blocks, key=lambda block: (worth[block], len(block.situations)))
        if len(chosen) == DOZEN - 1 and adds(weakest := min(chosen, key=adds)) < worth[best]:
            chosen.remove(weakest)
        if len(chosen) == DOZEN - 1 or not worth[best]:
            break
        chosen = list(_trimmed(rules, first, [*chosen, best]))
    return chosen


def _worths(
    rules: BlackjackRules, blocks: list[ShortRule], known: list[ShortRule]
) -> dict[ShortRule, float]:
    """Roughly what each block would add to the known rules, by the values of two-card hands."""

    @cache
    def gain(move: Move, situation: Situation) -> float:
        cell = column(rules, situation.up)[situation.row]
        ranked = _ranking(frozenset(known), situation.up, position_of(cell.hands[0]))
        now = next(each for each in ranked if each in cell.values)
        return cell.frequency * max(cell.values[move] - cell.values[now], 0)

    return {b: round(sum(gain(b.move, at) for at in b.situations), 12) for b in blocks}


def _blocks(rules: BlackjackRules) -> Iterator[ShortRule]:
    """For each move and each run of up cards: runs of totals, or all the pairs, that share it."""
    rows, ups = chart(rules), up_cards(rules)
    for move in PRECEDENCE:
        for start, last in combinations_with_replacement(range(len(ups)), 2):
            run = slice(start, last + 1)
            fits = {row: all(_teaches(cell, move) for cell in rows[row][run]) for row in rows}
            if move is Move.SPLIT:
                groups = [[row for row in rows if fits[row]]]
            else:
                kinds = {row: fits[row] and row.kind for row in rows if row.kind != "pair"}
                runs = groupby(kinds, kinds.get)
                groups = [list(group) for fitting, group in runs if fitting]
            yield from (_rule(rules, move, group, ups[run]) for group in groups if group)


def _teaches(cell: Cell, move: Move) -> bool:
    """A rule to stand may also cover "double, or else stand", where doubling goes first."""
    if cell.situation.row.kind == "pair" and move is not Move.SPLIT:
        return False
    return move is cell.move or move is cell.fallback is Move.STAND


def _trimmed(
    rules: BlackjackRules, first: ShortRule, chosen: list[ShortRule]
) -> Iterator[ShortRule]:
    """Without the rows that a wider rule of the same move has, so that nothing is said twice."""
    for rule in chosen:
        wider = [r for r in chosen if r.move is rule.move and set(r.ups) > set(rule.ups)]
        wider += [first] * (rule.move is first.move)
        if rows := [row for row in rule.rows if not any(row in each.rows for each in wider)]:
            yield _rule(rules, rule.move, rows, rule.ups)


def _rule(rules: BlackjackRules, move: Move, rows: list[Row], ups: Ups) -> ShortRule:
    numbers, kind = [row.number for row in rows], rows[0].kind
    if kind == "pair":
        hands = listed([pair_name(number) for number in numbers])
    else:
        is_run = numbers[-1] - numbers[0] < len(numbers)
        hands = "soft " * (kind == "soft") + _span(numbers, is_run=is_run)
    words = f"{move.label}{' on' * (move is Move.STAND)} {hands}"
    if ups != up_cards(rules):
        words += " against " + _span(["ace" if up == ACE else up for up in ups], is_run=True)
    elif not rules.dealer_waits:
        words += " against anything"
    return ShortRule(move, tuple(rows), ups, words.replace("against ace", "against an ace"))


def _span(items: Sequence[object], *, is_run: bool) -> str:
    if is_run and len(items) > 2:
        return f"{items[0]} to {items[-1]}"
    return listed(list(map(str, items)), "or")
