"""At the casino blackjack tables the count can be shown, or asked for now and then."""

from random import Random
from typing import NamedTuple

from casino_web.odds.counting.systems import Count, CountSystem
from casino_web.training.betting import BettingPlan
from casino_web.training.codecs import store_question, with_system
from casino_web.training.drills.counts import TableQuestion
from casino_web.training.question import Grade
from casino_web.web.state.preferences import COUNTING, count_system
from casino_web.web.state.saved_game import Player
from casino_web.web.store.database import db, transaction
from casino_web.web.store.learning import answers, betting
from casino_web.web.store.learning.answers import Answer

DRILL = "table-count"
_ONE_ROUND_IN = 4


class CountPanel(NamedTuple):
    mode: str
    system: CountSystem
    plan: BettingPlan | None
    #: This says whether the latest bet was on the plan's ramp.
    bet_check: str
    shown: Count | None = None
    asking: bool = False
    grade: Grade | None = None


def count_panel(player: Player, table: str) -> CountPanel | None:
    if not (own := player.account.table(table)).rules.countable:
        return None
    plan, record = betting.plan_at(db(), player.id, own), player.account.record_at(table)
    check = plan.check(record) if plan and record else None
    # A right bet is praised at the deal alone.
    words = check.in_words if check and not (check.right and record and record.moves) else ""
    panel = CountPanel(COUNTING.get(), count_system(), plan, words)
    if panel.mode == "show":
        return panel._replace(shown=panel.system.count_from(player.account.unseen(table)))
    if panel.mode == "off" or not (ticket := ticket_due(player, table)):
        return panel
    if answer := answers.get(db(), player.id, DRILL, ticket):
        return panel._replace(grade=TableQuestion(**answer.question or {}).grade(*answer.typed))
    return panel._replace(asking=True)


def answer_count(player: Player, table: str, ticket: str, running: str, true: str) -> None:
    system, unseen = count_system(), player.account.unseen(table)
    cards_left = unseen.total if system.balanced else None
    question = TableQuestion(system.count_from(unseen).running, cards_left)
    answer = Answer(DRILL, ticket, (running, true), store_question(question))
    grade = question.grade(running, true)
    with transaction(db()):
        answers.add(db(), player.id, answer, grade, with_system(DRILL, system))


def ticket_due(player: Player, table: str) -> str | None:
    """Return the name of the question that is due after this round, or None if there is none."""
    account, record = player.account, player.account.record_at(table)
    if not record or account.open_table or not account.shoe.is_open_at(table):
        return None
    ticket = f"{record.shuffle}-{record.dealt}"
    # Both draws are seeded, so that a reload does not change them.
    by_chance = Random(f"{player.id} {ticket}").randrange(_ONE_ROUND_IN) == 0
    # So that no shoe goes unasked, one card in its first third always brings a question.
    first_third = record.rules.size * record.rules.cut_at // 100 // 3
    sure_card = Random(f"{player.id} {record.shuffle}").randint(0, first_third)
    has_sure_card = record.dealt <= sure_card < record.dealt + len(record.cards)
    return ticket if by_chance or has_sure_card else None
