"""A set of practice follows from its plan, its seed and the answers, since a miss comes back."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from casino_web.engine.tables import Table
from casino_web.training.attempt import Attempt
from casino_web.training.drills.asking import ask_strategy
from casino_web.training.drills.choosing import COMES_BACK_AFTER
from casino_web.training.practice.blocks import Block, blocks_at
from casino_web.training.practice.plan import Ask


class PlayedSet(NamedTuple):
    asks: list[Ask]
    attempt: Attempt

    @property
    def taught(self) -> list[Block]:
        return [self.block_of(ask) for ask in self.asks if ask.teaches]

    def block_of(self, ask: Ask) -> Block:
        blocks = blocks_at(self.attempt.questions[0].table.rules)
        return next(block for block in blocks if ask.play in block.plays)


def replay_set(table: Table, plan: Sequence[Ask], seed: str, inputs: tuple[str, ...]) -> PlayedSet:
    asks, moves, questions = list(plan), inputs[::2], []
    for at in range(len(plan)):
        question = ask_strategy(table, asks[at].play, 0, Random(f"{seed} {at}"))
        questions.append(question)
        if at < len(moves) and not question.grade(moves[at]).right:
            asks = after_a_miss(asks, at)
    return PlayedSet(asks, Attempt(tuple(questions), inputs))


def after_a_miss(asks: list[Ask], at: int) -> list[Ask]:
    """Bring a miss back once, a few hands on or as late as can be.

    The last hand that neither teaches nor has come back makes room for it.
    """
    plain = [to for to in range(at + 1, len(asks)) if not (asks[to].comes_back or asks[to].teaches)]
    if asks[at].comes_back or not plain:
        return asks
    to = next((to for to in plain if to > at + COMES_BACK_AFTER), plain[-1])
    return [
        *asks[:to],
        Ask(asks[at].play, comes_back=True),
        *asks[to : plain[-1]],
        *asks[plain[-1] + 1 :],
    ]
