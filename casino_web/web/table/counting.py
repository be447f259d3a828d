"""Counting at the casino blackjack tables: shown, or asked for now and then."""

import hmac
from typing import NamedTuple

from casino_web.odds.counting.systems import Count, CountSystem
from casino_web.training.betting import BettingPlan
from casino_web.training.drills.counts import TableQuestion
from casino_web.training.drills.question import Grade
from casino_web.training.topics import with_system
from casino_web.web.learn.drill import answered, mark
from casino_web.web.state.preferences import COUNTING, count_system
from casino_web.web.state.stored_game import Player
from casino_web.web.store import betting
from casino_web.web.store.database import db

DRILL = "table-count"
_ONE_ROUND_IN = 4


class CountPanel(NamedTuple):
    mode: str
    system: CountSystem
    plan: BettingPlan | None
    shown: Count | None = None
    asking: bool = False
    grade: Grade | None = None


def count_panel(player: Player, table: str) -> CountPanel | None:
    if not (rules := player.seat.rules_at(table)).countable:
        return None
    panel = CountPanel(
        COUNTING.get(), count_system(), betting.plan_at(db(), player.id, table, rules)
    )
    if panel.mode == "show":
        return panel._replace(shown=panel.system.count_from(player.seat.unseen(table)))
    if panel.mode == "off" or not (ticket := _ticket(player, table)):
        return panel
    if answer := answered(DRILL, ticket):
        return panel._replace(grade=TableQuestion(**answer.question).grade(answer.text))
    return panel._replace(asking=True)


def count_is_due(player: Player, table: str) -> bool:
    return _ticket(player, table) is not None


def answer_count(player: Player, table: str, running: str, true: str) -> None:
    if ticket := _ticket(player, table):
        system, unseen = count_system(), player.seat.unseen(table)
        cards_left = unseen.total if system.balanced else None
        question = TableQuestion(system.count_from(unseen).running, cards_left)
        mark(DRILL, ticket, question, f"{running}|{true}", filed_as=with_system(DRILL, system))


def _ticket(player: Player, table: str) -> str | None:
    """Names the pause after this round, if it is one at which to ask. A reload gets the same."""
    seat, record = player.seat, player.seat.record_at(table)
    if not record or seat.open_table or not seat.shoe.is_open_at(table):
        return None

    def lot(name: str) -> int:
        return hmac.digest(player.id.encode(), name.encode(), "sha256")[0]

    # One card in the first third of what is dealt always brings a question.
    sure = lot(str(record.shuffle)) * record.rules.size * record.rules.cut_at // (3 * 100 * 256)
    ticket = f"{record.shuffle}-{record.dealt}"
    has_that_card = sure in range(record.dealt, record.dealt + len(record.cards))
    return ticket if has_that_card or not lot(ticket) % _ONE_ROUND_IN else None
