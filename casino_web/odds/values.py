"""This module says what each legal move of a decision is worth, at either game."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from casino_web.engine.blackjack.rules import HIT_OR_STAND, BlackjackRules, is_blackjack
from casino_web.engine.moves import Move
from casino_web.engine.unseen import Unseen
from casino_web.engine.view.decision import Decision
from casino_web.engine.war import CasinoWarRules
from casino_web.odds.analysis import analysis_of
from casino_web.odds.solver.bonuses import bonuses_of
from casino_web.odds.solver.hand import Odds, Setting, TooFewCards, hand_odds, insurance_odds
from casino_web.odds.solver.last_cards import last_cards_odds
from casino_web.odds.solver.supply import surely_enough
from casino_web.odds.war import tie_odds


def odds_of(decision: Decision) -> Odds:
    """Return exact odds if they can be had, or else approximate ones with the discards mixed in."""
    try:
        return exact_odds(decision)
    except TooFewCards:
        mixed = decision._replace(unseen=decision.unseen + decision.discards, discards=Unseen())
        return replace(exact_odds(mixed), approximate=True)


# A move is valued for its hint, for its review and for the statistics, all within a round.
@lru_cache(maxsize=128)
def exact_odds(decision: Decision) -> Odds:
    """Return exact odds. Raise `TooFewCards` if the deck could run out and so prevent that."""
    rules = decision.rules
    if is_blackjack(rules):
        odds = _blackjack_odds(rules, decision)
    else:
        assert isinstance(rules, CasinoWarRules)
        odds = tie_odds(rules, decision.unseen.by_value)
    return odds.of(decision.legal_moves)


def _blackjack_odds(rules: BlackjackRules, decision: Decision) -> Odds:
    hand, up, unseen = decision.points, decision.up_points, decision.unseen.by_points
    by_the_chart = partial(analysis_of(rules).chart.ranking_against, up)
    if up and Move.INSURE in decision.legal_moves:
        spots = (decision._replace(hand=cards) for cards in (decision.hand, *decision.later))
        hands = [(each.points, _setting(each)) for each in spots]
        return insurance_odds(rules, hands, up, unseen, by_the_chart, decision.spare)
    try:
        split = Move.SPLIT in decision.legal_moves
        return hand_odds(
            rules, hand, up, unseen, _setting(decision), split=split, or_by=by_the_chart
        )
    except TooFewCards:
        discards = decision.discards.by_points
        is_plain = rules.all_moves() == HIT_OR_STAND and not bonuses_of(rules).exist()
        if not (is_plain and surely_enough(discards, hands=1)):
            raise
        return last_cards_odds(rules, hand, up, unseen, discards)


def _setting(decision: Decision) -> Setting:
    return Setting(
        decision.hands,
        decision.waiting,
        len(decision.later),
        decision.free,
        decision.doubled,
        tuple(card.suit for card in decision.hand),
        decision.drawn_from or decision.unseen,
        float(np.floor(decision.spare)),
    )
