"""What a finished round leaves behind: its record, the running totals and any mistakes."""

import time
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.round import Hand
from casino_web.engine.seat.seat import Seat
from casino_web.engine.view.narration import narrate
from casino_web.odds.coach import INSURANCE, Review, Verdict, review
from casino_web.training.moves import plays_topic, strategy_topic
from casino_web.web.store import progress, rounds, totals
from casino_web.web.store.rounds import NewRound, Record
from casino_web.web.store.totals import Habit


class Finished(NamedTuple):
    round: NewRound
    review: Review | None


def finished_round(seat: Seat, coached: bool) -> Finished | None:
    """Worked out before the transaction begins, so that no lock is held while the solver runs."""
    log, round_, shoe = seat.log, seat.round, seat.shoe
    if not log or not round_ or round_.net is None:
        return None
    used = {each.number: each for each in (*shoe.retired, shoe.shuffle) if each}
    record = Record(
        log,
        narrate(round_),
        list(map(_in_short, round_.hands)),
        _in_short(round_.dealer),
        [(used[run.shuffle].commitment, used[run.shuffle].phrase) for run in log.runs()],
    )
    reviewed = review(log, round_.net) if coached and log.rules.all_moves() else None
    verdicts = reviewed.verdicts if reviewed else ()
    choices = len(verdicts), sum(bool(verdict.cost) for verdict in verdicts)
    new = NewRound(seat.start, int(time.time()), round_.net, seat.bankroll, record, *choices)
    return Finished(new, reviewed)


def _in_short(hand: Hand) -> str:
    return " ".join([card.short for card in hand.cards])


def record_round(db: Connection, player: str, finished: Finished) -> None:
    new, reviewed = finished
    log = new.record.log
    rounds.add(db, player, new)
    totals.add_round(db, player, log.table, new.net, new.bankroll, reviewed)
    for verdict in reviewed.verdicts if reviewed else ():
        if verdict.cost:
            _record_mistake(db, player, log.table, log.bet, verdict)


def _record_mistake(db: Connection, player: str, table: str, bet: int, verdict: Verdict) -> None:
    advice, spot = verdict.advice, verdict.advice.spot
    cents = round(verdict.cost * bet)
    totals.add_habit(db, player, Habit(table, spot, verdict.move, advice.chart, 1, cents))
    topic = (plays_topic if spot == INSURANCE else strategy_topic)(table, advice.decision.rules)
    skill = progress.skill(db, player, topic, spot).after_table_mistake(verdict.cost)
    progress.set_skill(db, player, topic, spot, skill)
