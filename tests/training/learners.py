"""Simulated players, who take the real sets of practice with no pages in between."""

from datetime import date, timedelta

from casino_web.engine.moves import Move
from casino_web.engine.tables import TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.card import StrategyCard, costs_of
from casino_web.odds.strategy.chart import Code
from casino_web.odds.strategy.situations import Kind, Situation
from casino_web.training.card_starts import like_the_dealer
from casino_web.training.drills.asking import ask_strategy
from casino_web.training.drills.sets import SET_SIZE
from casino_web.training.memory import Skill, Trial
from casino_web.training.practice.blocks import blocks_at
from casino_web.training.practice.pace import Pace
from casino_web.training.practice.plan import plan_set
from casino_web.training.practice.played import after_a_miss
from casino_web.training.practice.standing import Standing
from tests.helpers import STRIP

FIRST_DAY = date(2027, 3, 1)


class Student:
    """Answers with `choose(decision)`. `hears(ask)` is called before each question."""

    def __init__(self, choose, rng, table=STRIP, trip=None, hears=lambda ask: None):
        self.choose, self.rng, self.table, self.trip, self.hears = (
            choose,
            rng,
            TABLES[table],
            trip,
            hears,
        )
        self.memory, self.today, self.answers = {}, FIRST_DAY, 0

    @property
    def standing(self):
        return Standing(self.table.rules, dict(self.memory), self.today)

    def take_a_set(self):
        """Return what was asked, and whether each was missed."""
        asks, missed = plan_set(self.standing, Pace.of(self.standing, self.trip), self.rng), []
        for at in range(SET_SIZE):
            self.hears(ask := asks[at])
            question = ask_strategy(self.table, ask.play, 0, self.rng)
            grade = question.grade(move := self.choose(question.decision))
            self.answers, day = self.answers + 1, self.today.toordinal()
            trial = Trial(self.answers, day, day * 86400, grade.mark, move, ask.teaches)
            self.memory[ask.play] = self.memory.get(ask.play, Skill()).after(trial)
            missed.append(not grade.right)
            asks = asks if grade.right else after_a_miss(asks, at)
        return asks, missed

    def practise(self, days):
        """Take a set on each of so many days, and stay on the last."""
        for _ in range(days):
            self.today += timedelta(bool(self.answers))
            self.take_a_set()
        return self.standing


def never_doubles(chart, rng):
    return {
        at: Code(code.fallback) for at, code in chart.codes().items() if code.move is Move.DOUBLE
    }


def fears_to_hit(chart, rng):
    return {
        at: Code(*(Move.STAND if move is Move.HIT else move for move in code.moves))
        for at, code in chart.codes().items()
        if at.row.kind is Kind.HARD and 14 <= at.row.number <= 16
    }


def wrong_blocks(chart, rng):
    """Three of the blocks that practice teaches, each played by the better of hit and stand."""
    blocks = [each for each in blocks_at(chart.rules)[1:] if each.plays[0].move is not Move.DECLINE]
    cells = [(chart.cell(at), move) for block in rng.sample(blocks, 3) for at, move in block.plays]
    return {
        cell.situation: Code(next(m for m in cell.values if m in {Move.HIT, Move.STAND} - {move}))
        for cell, move in cells
        if cell.move is move
    }


def wrong_patches(chart, rng):
    """Three rectangles that pay no heed to the blocks, each with any one move."""
    own, ups = {}, [*range(2, 11), 1]
    for _ in range(3):
        kind = rng.choice([Kind.HARD, Kind.HARD, Kind.SOFT, Kind.PAIR])
        rows = [row for row in chart.plain_rows() if row.kind is kind]
        code = rng.choice([Code(Move.HIT), Code(Move.STAND)] * 2 + [Code(Move.DOUBLE, Move.HIT)])
        rows = rows[rng.randrange(len(rows)) :][: rng.randint(1, 3)]
        columns = ups[rng.randrange(8) :][: rng.randint(3, 5)]
        own |= {Situation(row, up): code for row in rows for up in columns}
    return own


CARDS = {
    "the chart": lambda chart, rng: {},
    "never doubles": never_doubles,
    "fears to hit 14 to 16": fears_to_hit,
    "the dealer's way": lambda chart, rng: like_the_dealer(chart, chart.rules),
    "wrong blocks": wrong_blocks,
    "wrong patches": wrong_patches,
}


def card_called(name, rng, table=STRIP):
    chart = analysis_of(TABLES[table].rules).chart
    return StrategyCard.of(chart, CARDS[name](chart, rng))


def true_cost(card, slips=0):
    """Without slips, this is the figure that `casino score` prints.

    A slip is any other move. Its cost leaves out the hands that only an earlier slip leads to.
    """
    prices = analysis_of(card.rules).prices().values()
    at_random = sum(sum(its.values()) / len(its) for its in prices)
    return (1 - slips) * sum(each.cost for each in costs_of(card)) + slips * at_random


def is_close(figure, truth):
    return abs(figure.cost - truth) <= max(truth / 4, 0.002)


def slipping(card, chance, rng):
    def choose(decision):
        others = [move for move in decision.legal_moves if move is not card.move(decision)]
        return rng.choice(others) if rng.random() < chance else card.move(decision)

    return choose
