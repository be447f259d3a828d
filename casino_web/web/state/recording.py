"""What a finished round leaves behind: its record, the running totals and any mistakes."""

import time
from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import NamedTuple

from casino_web.engine.play.round import Round
from casino_web.engine.play.side_bets import SIDE_GAMES
from casino_web.engine.play.spot import Hand
from casino_web.engine.seat.record import Record
from casino_web.engine.seat.seat import Seat
from casino_web.engine.tables import table_with
from casino_web.engine.view.narration import narrate
from casino_web.odds.side_bets import side_odds
from casino_web.odds.strategy.judge import Ruling, Verdict
from casino_web.odds.strategy.situations import situation_of
from casino_web.training.drills.habits import Mistake
from casino_web.training.evenings import Evening, Played
from casino_web.web.store import betting, evenings, progress, rounds, totals
from casino_web.web.store.rounds import Ending, NewRound
from casino_web.web.store.totals import SideTotals


class Finished(NamedTuple):
    round: NewRound
    #: Each with its cost per bet. None if the round was not coached.
    mistakes: list[tuple[Mistake, float]] | None
    side_bets: list[SideTotals]


def finished_round(seat: Seat, review: Callable[[Record], list[Verdict] | None]) -> Finished | None:
    """What to store of a round that has just ended. `review` gives None for an uncoached one.

    It is worked out before the transaction begins, so that no lock is held while the solver runs.
    """
    record, round_, shoe = seat.record, seat.round, seat.shoe
    if not (seat.just_finished and record and round_) or round_.net is None:
        return None
    used = {each.number: each for each in (*shoe.retired, shoe.shuffle) if each}
    side_bets = [] if round_.called_off else list(_side_bets(record, round_))
    ending = Ending(
        narrate(round_),
        list(map(_in_short, round_.hands)),
        _in_short(round_.dealer),
        [(used[run.shuffle].commitment, used[run.shuffle].phrase) for run in record.runs()],
        [_in_short(hand) for spot in round_.others for hand in spot.hands],
        {each.name: each.net for each in side_bets},
    )
    verdicts = review(record) if record.rules.all_moves() and not round_.called_off else None
    judged = [each for each in verdicts or () if _was_a_choice(each)]
    mistakes = [(_mistake(record, each), each.cost_per_bet) for each in judged if each.mistake]
    choices = len(judged), len(mistakes)
    new = NewRound(
        seat.start, int(time.time()), round_.net, seat.bankroll, record, ending, *choices
    )
    return Finished(new, None if verdicts is None else mistakes, side_bets)


def _side_bets(record: Record, round_: Round) -> Iterator[SideTotals]:
    for name, _ in record.layout.side_bets:
        stake, net, *_ = round_.side_bet(name)
        expected = stake * side_odds(SIDE_GAMES[name], record.unseen).expected
        yield SideTotals(name, 1, stake, net, expected)


def _was_a_choice(verdict: Verdict) -> bool:
    return len(verdict.decision.legal_moves) > 1 and verdict.kind is not Ruling.NOT_JUDGED


def _mistake(record: Record, verdict: Verdict) -> Mistake:
    table, situation = table_with(record.table, record.rules), situation_of(verdict.decision)
    cents = verdict.cost_in_cents(record.bet)
    return Mistake(table, situation, verdict.move, verdict.better, 1, cents)


def _in_short(hand: Hand) -> str:
    return " ".join([card.short for card in hand.cards])


def record_round(db: Connection, player: str, finished: Finished) -> None:
    new, mistakes, side_bets = finished
    _add_to_the_evening(db, player, rounds.add(db, player, new), new)
    cost = None if mistakes is None else sum(mistake.cost for mistake, _ in mistakes)
    totals.add_round(db, player, new, cost)
    if plan := betting.plan_at(db, player, new.record.table, new.record.rules):
        betting.add_check(db, player, new.record.table, plan.check(new.record))
    for side_bet in side_bets:
        totals.add_side_bet(db, player, side_bet)
    for mistake, per_bet in mistakes or ():
        totals.add_mistake(db, player, mistake)
        skill = progress.skill(db, player, mistake.table, mistake.situation)
        weaker = skill.after_table_mistake(per_bet)
        progress.set_skill(db, player, mistake.table, mistake.situation, weaker)


def _add_to_the_evening(db: Connection, player: str, number: int, new: NewRound) -> None:
    others, opening = evenings.every(db, player), new.record.bankroll
    evening = others.pop(new.start, Evening(new.start, number, 0, opening, opening))
    multiple = new.main_net / new.main_bets
    played = Played(number, new.net, new.bankroll, multiple, new.choices, new.mistakes)
    evenings.save(db, player, evening.after(played, list(others.values())))
