"""A finished round leaves behind its record, the running totals and its coached moves."""

import time
from sqlite3 import Connection

from casino_web.engine.account.account import Account
from casino_web.engine.account.record import Record
from casino_web.engine.play.round import Round
from casino_web.engine.play.side_bets import SIDE_GAMES
from casino_web.engine.play.spot import Hand
from casino_web.engine.shuffle.fair import Shuffle
from casino_web.engine.tables import table_with
from casino_web.engine.view.narration import narrate
from casino_web.odds.side_bets import side_odds
from casino_web.odds.strategy.judge import Ruling, Verdict
from casino_web.training.drills.habits import Mistake
from casino_web.training.evenings import Evening, Played
from casino_web.training.question import Grade, subject_of
from casino_web.web.store.history import evenings, rounds, totals
from casino_web.web.store.history.rounds import Ending, StoredRound
from casino_web.web.store.history.totals import SideTotals
from casino_web.web.store.learning import answers, betting
from casino_web.web.store.learning.answers import Answer


def record_round(
    db: Connection,
    player: str,
    account: Account,
    revealed: list[Shuffle],
    verdicts: list[Verdict] | None,
    hinted: bool = False,
) -> None:
    """Store an account's round that has just ended. It has no verdicts if it was not coached."""
    record, round_ = account.record, account.round
    assert record and round_ and round_.net is not None
    choices = [each for each in verdicts or () if _was_a_choice(each)]
    mistakes = [each for each in choices if each.mistake]
    ending = _ending(record, round_, [*revealed, account.shoe.shuffle])
    new = StoredRound(account.start, int(time.time()), round_.net, account.bankroll, record, ending)
    number = rounds.add(db, player, new, len(choices), len(mistakes))

    others = evenings.every(db, player)
    evening = others.pop(new.start, Evening(new.start, number, 0, record.bankroll, record.bankroll))
    multiple = new.main_net / new.main_bets
    played = Played(number, new.net, new.bankroll, multiple, len(choices), len(mistakes))
    evenings.save(db, player, evening.after(played, list(others.values())))

    cost = sum(each.cost_in_cents(record.bet) for each in mistakes)
    totals.add_round(db, player, new, None if verdicts is None else cost)
    table = table_with(record.table, record.rules)
    if plan := betting.plan_at(db, player, table):
        betting.add_check(db, player, record.table, plan.check(record))
    for name in ending.side_bets:
        stake, net, *_ = round_.side_bet(name)
        expected = stake * side_odds(SIDE_GAMES[name], record.unseen).expected
        totals.add_side_bet(db, player, SideTotals(name, 1, stake, net, expected))
    for verdict in mistakes:
        moves, cost = (verdict.move, verdict.right_move), verdict.cost_in_cents(record.bet)
        totals.add_mistake(db, player, Mistake(table, verdict.situation, *moves, 1, cost))
    # A hint gives the move away, so then only a mistake says anything.
    for place, verdict in enumerate(mistakes if hinted else choices):
        grade = Grade(
            not verdict.mistake, "", "", skill=(table, subject_of(verdict)), verdict=verdict
        )
        answer = Answer("table", f"{number} {place}", (verdict.move,))
        answers.add(db, player, answer, grade, told=hinted)


def _ending(record: Record, round_: Round, shuffles: list[Shuffle | None]) -> Ending:
    used = {each.number: each for each in shuffles if each}
    side_bets = () if round_.called_off else record.layout.side_bets
    return Ending(
        narrate(round_),
        list(map(_in_short, round_.hands)),
        _in_short(round_.dealer),
        [(used[run.shuffle].commitment, used[run.shuffle].phrase) for run in record.runs()],
        [_in_short(hand) for spot in round_.others for hand in spot.hands],
        {name: round_.side_bet(name).net for name, _ in side_bets},
    )


def _was_a_choice(verdict: Verdict) -> bool:
    return len(verdict.decision.legal_moves) > 1 and verdict.kind is not Ruling.NOT_JUDGED


def _in_short(hand: Hand) -> str:
    return " ".join([card.short for card in hand.cards])
