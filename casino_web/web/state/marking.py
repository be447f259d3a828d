"""Counting an answer towards a player's progress: once, however often it is sent."""

from casino_web.training.drills.question import Grade
from casino_web.web.state.player import current_player
from casino_web.web.store import progress
from casino_web.web.store.database import db, transaction
from casino_web.web.store.progress import Answer


def answered(drill: str, ticket: str) -> Answer | None:
    return progress.answer_to(db(), current_player().id, drill, ticket)


def mark(drill: str, ticket: str, answer: Answer, grade: Grade, filed_as: str) -> None:
    """Store the answer and update the tally named `filed_as`, unless it was answered before."""
    connection, player = db(), current_player().id
    with transaction(connection):
        if not progress.add_answer(connection, player, drill, ticket, answer):
            return
        tally = progress.add_to_tally(connection, player, filed_as, grade.right, answer.seconds)
        if grade.skill:
            skill = progress.skill(connection, player, *grade.skill)
            skill = skill.after(grade.right, grade.cost_per_bet, tally.asked)
            progress.set_skill(connection, player, *grade.skill, skill)
