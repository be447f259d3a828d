"""Made-up rules on top of casino blackjack, each a hook or two. Any of them can be combined."""

from fractions import Fraction

from casino_web.engine.blackjack.casino import CasinoRules
from casino_web.engine.blackjack.rules import EQUAL, HIGHER
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Outcome


def pays(bets):
    return Outcome("Bonus", Fraction(bets), "A bonus.")


class FreeDoublesOnSoftHands(CasinoRules):
    def is_free(self, move, position):
        return move is Move.DOUBLE and position.score.soft


class Long21PaysMore(CasinoRules):
    def showdown(self, player, dealer):
        outcome = super().showdown(player, dealer)
        return (
            pays("3/2")
            if player.total == 21 and player.cards >= 4 and outcome.pays > 0
            else outcome
        )


class DoubleOnThreeCards(CasinoRules):
    def moves(self, position):
        moves = super().moves(position)
        return (*moves, Move.DOUBLE) if moves and position.score.cards == 3 else moves


class SplitHandsStopAtThreeCards(CasinoRules):
    def moves(self, position):
        return () if position.hands > 1 and position.score.cards >= 3 else super().moves(position)


class DealerDrawsToAShort17(CasinoRules):
    def dealer_draws(self, dealer):
        return super().dealer_draws(dealer) or (dealer.total, dealer.cards) == (17, 2)


class Dealt20WinsAtOnce(CasinoRules):
    def settled_at_deal(self, player, dealer):
        at_once = pays(1) if (player.total, player.cards) == (20, 2) else None
        return super().settled_at_deal(player, dealer) or at_once


class InsuranceAgainstTens(CasinoRules):
    def offers_insurance(self, up):
        return up in (1, 10)

    def insurance_pays(self, dealer):
        return 3 if dealer.natural else -1


class TiesWin(CasinoRules):
    def showdown(self, player, dealer):
        outcome = super().showdown(player, dealer)
        return HIGHER if outcome is EQUAL else outcome


VARIANTS = [
    *(FreeDoublesOnSoftHands, Long21PaysMore, DoubleOnThreeCards, SplitHandsStopAtThreeCards),
    *(DealerDrawsToAShort17, Dealt20WinsAtOnce, InsuranceAgainstTens, TiesWin),
]


class Dealer22Ties(CasinoRules):
    def showdown(self, player, dealer):
        return EQUAL if dealer.total == 22 else super().showdown(player, dealer)


class DealerStandsOn16(CasinoRules):
    def dealer_draws(self, dealer):
        return dealer.total < 16


class BlackjackPays5To4(CasinoRules):
    def blackjack(self):
        return pays("5/4")


class BlackjackPays30(CasinoRules):
    def blackjack(self):
        return pays(30)


class DoublesTwice(CasinoRules):
    def moves(self, position):
        return super().moves(position._replace(doubled=False))


#: Those that the simulator refuses where there is no hole card, and what it says.
REFUSED = {
    Dealer22Ties: "one of 7 ways at most",
    DealerStandsOn16: "never stands below 17",
    BlackjackPays5To4: "whole number of tenths",
    BlackjackPays30: "25 bets at most",
    DoublesTwice: "a doubled hand can only stand",
}
