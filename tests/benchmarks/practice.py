"""Practice is tried on simulated players: its speed, its figure, and what two weeks of it leave.

The learners do not forget as FSRS assumes. They follow ACT-R (Anderson and Lebiere, 1998): each
verdict leaves a trace that fades as a power of its age, and a hand's traces add up to a chance of
recalling its move. One who does not recall it plays as the dealer would.
"""

import tempfile
from datetime import datetime, timedelta
from random import Random
from statistics import mean

import numpy as np
import time_machine

from casino_web import create_app
from casino_web.engine.tables import STRIP_RULES, TABLES
from casino_web.odds.analysis import analysis_of
from casino_web.odds.strategy.prices import ChartPlay
from casino_web.odds.strategy.situations import INSURANCE
from casino_web.training.drills.asking import ask_strategy
from casino_web.training.drills.examples import examples_of, plays_at, situations_at
from casino_web.training.practice.blocks import blocks_at
from casino_web.web.state.player import current_player
from casino_web.web.store.database import db, transaction
from casino_web.web.store.learning import answers
from casino_web.web.store.learning.answers import Answer
from tests.benchmarks.history import compare, reader
from tests.helpers import STRIP
from tests.practising import answer, start
from tests.training.learners import CARDS, Student, card_called, is_close, slipping, true_cost
from tests.visitor import Visitor, as_holder_of

DAYS, ANSWERS_A_DAY, LEARNERS = 14, 20, 30
#: These are not the seeds that the weights were chosen on.
SEEDS = range(3000, 3040)
#: A verdict leaves this much of its trace on the other hands of its rule, under any schedule.
CARRY_OVER = 0.3, 0.1, 0


class Forgetful:
    def __init__(self, rng, carry_over):
        self.rng, self.chart = rng, analysis_of(STRIP_RULES).chart
        self.guess = card_called("the dealer's way", rng)
        self.rows = {play: row for row, play in enumerate(plays_at(self.chart))}
        self.traces = np.eye(len(self.rows))
        for block in blocks_at(STRIP_RULES):
            rows = [self.rows[play] for play in block.plays]
            self.traces[np.ix_(rows, rows)] += carry_over * (1 - np.eye(len(rows)))
        # Traces of this strength are recalled half the time. Some learners need far more.
        self.threshold, self.seen = rng.lognormvariate(0, 0.5), []

    def recall(self, now):
        fading = np.array([(now - then) ** -0.5 for then, _ in self.seen])
        strength = self.traces[:, [row for _, row in self.seen]] @ fading
        return 1 / (1 + (self.threshold / (strength + 1e-9)) ** 2.5)

    def choose(self, decision):
        """Answer, and see the verdict. A question takes 15 seconds."""
        day, number = divmod(len(self.seen), ANSWERS_A_DAY)
        now, play = day + number * 15 / 86400, ChartPlay.of(self.chart, decision)
        recalled = self.rng.random() < self.recall(now)[self.rows[play]]
        self.seen.append((now, self.rows[play]))
        return play.move if recalled else self.guess.move(decision)

    def cost(self):
        """Return what its mistakes cost at a table, twelve hours after its last answer."""
        prices = analysis_of(STRIP_RULES).prices()
        if_guessed = [
            prices.get(play, {}).get(self.guess.move(examples.usual[0].decision), 0)
            for play, examples in plays_at(self.chart).items()
        ]
        return (1 - self.recall(self.seen[-1][0] + 0.5)) @ if_guessed


def after_practice(seed, carry_over):
    learner = Forgetful(Random(seed), carry_over)
    standing = Student(learner.choose, Random(seed)).practise(DAYS)
    return learner.cost(), standing


def after_random_hands(seed, carry_over, as_dealt):
    """Hands come as often as a table deals them, or else all alike, as flash cards do."""
    learner, rng = Forgetful(Random(seed), carry_over), Random(seed)
    every = {at: often for at, often in situations_at(learner.chart).items() if at != INSURANCE}
    weights = list(every.values()) if as_dealt else None
    for situation in rng.choices(list(every), weights, k=DAYS * ANSWERS_A_DAY):
        usual, longer, _ = examples_of(learner.chart, situation)
        learner.choose(rng.choice(longer if longer and rng.random() < 0.2 else usual).decision)
    return learner.cost()


def schedules():
    for carry_over in CARRY_OVER:
        costs, standings = zip(
            *(after_practice(n, carry_over) for n in SEEDS[:LEARNERS]), strict=True
        )
        name = f"Day {DAYS}, with {carry_over:.0%} carried over within a rule"
        yield f"{name}: mistakes", f"${100 * mean(costs):.2f}"
        for as_dealt, baseline in (True, "hands as they are dealt"), (False, "flash cards"):
            its = mean(after_random_hands(n, carry_over, as_dealt) for n in SEEDS[:LEARNERS])
            yield f"{name}: after {baseline}", f"${100 * its:.2f}; {mean(costs) / its:.2f}×"
        figures = [each.figure for each in standings]
        held = sum(its.low <= cost <= its.high for its, cost in zip(figures, costs, strict=True))
        said, ready = mean(its.cost for its in figures), sum(each.is_ready for each in standings)
        yield (
            f"{name}: the figure",
            f"${100 * said:.2f}; {held} of {LEARNERS} in range, {ready} ready",
        )


def known_players():
    """Each figure is that after ten days."""
    for name, slips in [*((name, 0) for name in CARDS), ("the chart", 0.02), ("the chart", 0.1)]:
        found = []
        for rng in map(Random, SEEDS):
            card = card_called(name, rng)
            student = Student(slipping(card, slips, rng), rng)
            found.append((student.practise(10).figure, true_cost(card, slips)))
        said, truth = mean(figure.cost for figure, _ in found), mean(cost for _, cost in found)
        close = sum(is_close(*each) for each in found)
        held = sum(figure.low <= cost <= figure.high for figure, cost in found)
        yield (
            f"The figure for {name}, with {slips:.0%} slips, of {len(SEEDS)}",
            f"${100 * said:.2f} for ${100 * truth:.2f}; {close} close, {held} in range",
        )


def veteran(folder, count):
    """A player with so many answers, 200 a day up to yesterday, from all over the chart."""
    visitor, rng = Visitor(create_app({"DATA_DIR": f"{folder}/{count}"})), Random(0)
    plays, table = list(plays_at(analysis_of(STRIP_RULES).chart)), TABLES[STRIP]
    questions = [ask_strategy(table, play, 0, rng) for play in plays]
    grades = [[each.grade(move) for move in each.choices] for each in questions]
    visitor.get("/")
    first_day = datetime.now() - timedelta(count // 200 + 1)
    with as_holder_of(visitor.app, visitor.cookie), transaction(db()):
        player = current_player().id
        with time_machine.travel(first_day.timestamp()) as clock:
            for number in range(count):
                its = rng.choice(grades)
                grade = rng.choice(its if rng.random() < 0.1 else [g for g in its if g.right])
                given = Answer("strategy", str(number), (grade.verdict.move,))
                answers.add(db(), player, given, grade, "strategy")
                clock.shift(timedelta(1 / 200))
    return visitor


def asker(visitor):
    start(visitor)
    return reader("/practice")(visitor)


def answerer(visitor):
    """Answer a question of practice, go on to the next, and start another set after the last."""

    def work():
        answer(visitor) if visitor.page.enabled else start(visitor)

    visitor.get("/practice")
    return work


def long_logs():
    with tempfile.TemporaryDirectory() as folder:
        few, many = (veteran(folder, count) for count in (100, 100_000))
        for name, prepare in {
            "The front page": reader("/"),
            "/practice between sets": reader("/practice"),
            "/stats": reader("/stats"),
            "A question of the strategy drill": reader("/train/strategy"),
            "A question of practice": asker,
            "Answering in practice, and going on": answerer,
        }.items():
            yield f"{name}, 100,000 answers against 100", compare(prepare, few, many)


def figures():
    yield from long_logs()
    yield from known_players()
    yield from schedules()
