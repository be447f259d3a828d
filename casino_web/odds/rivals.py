"""A rival is a computer player in a match. It is given only what a person would see."""

from collections.abc import Callable
from dataclasses import dataclass

from casino_web.engine.blackjack.rules import DEALER_STANDS_ON, as_the_dealer
from casino_web.engine.blackjack.score import hand_score
from casino_web.engine.match.match import SMALLEST_BET, Match, Standings, nearest_bet
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.analysis import analysis_of

#: In this many last rounds, the standings are worth betting to.
_ENDGAME = 4


@dataclass(frozen=True)
class Rival:
    name: str
    ways: str
    #: What it would like to bet, and its moves in the order that it likes them.
    wants_to_bet: Callable[[Standings], int]
    likes: Callable[[Decision], list[Move]]

    def choose(self, match: Match) -> int | Move:
        if not match.round:
            standings = match.standings()
            return nearest_bet(self.wants_to_bet(standings), standings.own)
        decision = match.decision()
        return next(move for move in self.likes(decision) if move in decision.legal_moves)


def _timid_bet(standings: Standings) -> int:
    is_last = standings.own < min(standings.chips[seat] for seat in standings.others)
    return SMALLEST_BET * (3 if is_last else 1)


def _timid_moves(decision: Decision) -> list[Move]:
    score = hand_score(decision.hand)
    cannot_bust = score.total <= 11 or (score.soft and score.total < DEALER_STANDS_ON)
    return [Move.INSURE, Move.HIT if cannot_bust else Move.STAND]


def _wild_bet(standings: Standings) -> int:
    """Bet a third to a sixth of the chips, and in the last round all that is allowed."""
    left = standings.rounds_left
    return standings.own if left == 1 else standings.own // (3, 6, 5, 4)[left % 4]


def _wild_moves(decision: Decision) -> list[Move]:
    score = hand_score(decision.hand)
    gamble = [Move.DOUBLE] if 8 <= score.hard <= 12 and score.total < 19 else []
    return [Move.SPLIT, *gamble, *_dealers_moves(decision)]


def _copied_bet(standings: Standings) -> int:
    return next(reversed(standings.bets.values()), 100)


def _dealers_moves(decision: Decision) -> list[Move]:
    return [Move.DECLINE, as_the_dealer(hand_score(decision.hand).total)]


def _bet_to_the_standings(standings: Standings) -> int:
    """Bet a part of the gap while there is time, then just enough to lead if every hand wins.

    All play against one dealer's hand, so they do tend to win and lose together.
    """
    highest = max(standings.chips[seat] + standings.bets.get(seat, 0) for seat in standings.others)
    gap = highest - standings.own + 2 * SMALLEST_BET
    return gap if standings.rounds_left <= _ENDGAME else gap // standings.rounds_left


def _charted_moves(decision: Decision) -> list[Move]:
    return [analysis_of(decision.rules).chart.move(decision)]


#: The rivals, by the keys under which they are stored, which also name their faces.
RIVALS = {
    "owl": Rival(
        "Sage", "Plays the chart, and bets to the standings", _bet_to_the_standings, _charted_moves
    ),
    "fox": Rival("Blaze", "Bets wildly, and splits anything", _wild_bet, _wild_moves),
    "mouse": Rival("Pip", "Bets little, and never risks a bust", _timid_bet, _timid_moves),
    "parrot": Rival("Echo", "Copies the last bet, and the dealer", _copied_bet, _dealers_moves),
}
#: The rivals of a match that is started with one tap.
USUAL_RIVALS = ("owl", "fox")
#: The timid one plays for someone who is away, so that they find their chips much as they were.
STAND_IN = "mouse"
