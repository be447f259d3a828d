"""What a finished round leaves behind: its record, the running totals and any mistakes."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.seat.seat import Seat
from casino_web.engine.spot import Hand
from casino_web.engine.view.narration import narrate
from casino_web.odds.advice import INSURANCE
from casino_web.odds.coach import Review, Verdict, review
from casino_web.training.moves import plays_topic, strategy_topic
from casino_web.web.store import evenings, progress, rounds, totals
from casino_web.web.store.rounds import Ending, NewRound
from casino_web.web.store.totals import Habit


class Finished(NamedTuple):
    round: NewRound
    review: Review | None


def finished_round(seat: Seat, coached: bool) -> Finished | None:
    """Worked out before the transaction begins, so that no lock is held while the solver runs."""
    record, round_, shoe = seat.record, seat.round, seat.shoe
    if not (seat.just_finished and record and round_) or round_.net is None:
        return None
    used = {each.number: each for each in (*shoe.retired, shoe.shuffle) if each}
    ending = Ending(
        narrate(round_),
        list(map(_in_short, round_.hands)),
        _in_short(round_.dealer),
        [(used[run.shuffle].commitment, used[run.shuffle].phrase) for run in record.runs()],
    )
    reviewed = review(record, round_.net) if coached and record.rules.all_moves() else None
    verdicts = reviewed.verdicts if reviewed else ()
    choices = len(verdicts), sum(bool(verdict.cost) for verdict in verdicts)
    new = NewRound(
        seat.start, int(time.time()), round_.net, seat.bankroll, record, ending, *choices
    )
    return Finished(new, reviewed)


def _in_short(hand: Hand) -> str:
    return " ".join([card.short for card in hand.cards])


def record_round(db: Connection, player: str, finished: Finished) -> None:
    new, reviewed = finished
    record = new.record
    evenings.add_round(db, player, rounds.add(db, player, new), new)
    totals.add_round(db, player, record.table, new.net, new.bankroll, reviewed)
    for verdict in reviewed.verdicts if reviewed else ():
        if verdict.cost:
            _record_mistake(db, player, record.table, record.bet, verdict)


def _record_mistake(db: Connection, player: str, table: str, bet: int, verdict: Verdict) -> None:
    advice, situation = verdict.advice, verdict.advice.situation
    cents = round(verdict.cost * bet)
    totals.add_habit(db, player, Habit(table, situation, verdict.move, advice.chart, 1, cents))
    topic = (plays_topic if situation == INSURANCE else strategy_topic)(
        table, advice.decision.rules
    )
    skill = progress.skill(db, player, topic, situation).after_table_mistake(verdict.cost)
    progress.set_skill(db, player, topic, situation, skill)
