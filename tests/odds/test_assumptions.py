"""The solver refuses rules that it would misprice."""

from dataclasses import dataclass

import pytest

from casino_web.engine import Move
from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.rules import DEALER_BLACKJACK, EQUAL, BlackjackRules
from casino_web.engine.blackjack.spanish import SpanishRules
from casino_web.odds.bots import expected_return
from casino_web.odds.solver.assumptions import CannotPrice
from casino_web.odds.values import odds_of
from tests.helpers import FIVE_CARD, play, typed
from tests.variants import DoublesTwice


class FreeStakesAreRescued(SpanishRules):
    def is_free(self, move, position):
        return move is Move.DOUBLE


class LongFlushesPay(SpanishRules):
    def bonus(self, points, suit):
        return super().bonus(points, suit) if suit else None


class Player22Ties(BlackjackRules):
    def settled_alone(self, player):
        return EQUAL if player.total == 22 else super().settled_alone(player)


class Dealt20Wins(BlackjackRules):
    def settled_at_deal(self, player, dealer):
        return DEALER_BLACKJACK if dealer.total >= 20 else None


class PairsMayDouble(BlackjackRules):
    def moves(self, position):
        return super().moves(position) + (Move.DOUBLE,) * position.pair


class SixteenSplits(CasinoRules):
    def moves(self, position):
        return (*super().moves(position), Move.SPLIT) if position.score.total == 16 else ()


@pytest.mark.parametrize(
    "variant",
    [
        *(DoublesTwice, FreeStakesAreRescued, LongFlushesPay),
        *(Player22Ties, Dealt20Wins, PairsMayDouble, SixteenSplits),
    ],
)
def test_rules_outside_the_assumptions_get_no_figure(variant):
    with pytest.raises(CannotPrice, match="the solver assumes"):
        expected_return(variant())
    with pytest.raises(CannotPrice):
        odds_of(typed(variant(), "T 6", "7"))


@dataclass(frozen=True)
class NoPeek(BlackjackRules):
    def settled_at_deal(self, player, dealer):
        return None


def test_a_dealer_blackjack_beats_a_drawn_21_in_the_engine_and_in_the_solver():
    assert play(NoPeek(), "5 6 T A T", "hit").net == -1000
    # The hole card is an ace or a ten, as likely as not.
    standing = odds_of(typed(NoPeek(), "5 6 T", "T", unseen="9,0,0,0,0,0,0,0,0,9")).values
    assert standing == pytest.approx({"stand": 0})


def test_at_five_card_the_dealers_two_card_21_is_just_21():
    assert play(FIVE_CARD, "5 6 T A K", "hit stand").net == 0
