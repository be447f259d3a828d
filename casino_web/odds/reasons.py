"""One plain sentence on why a move is the best, from its own numbers."""

from casino_web.engine.blackjack.score import score_of
from casino_web.engine.moves import Move
from casino_web.engine.view.decision import Decision
from casino_web.odds.solver.hand import Odds


def reason_for(best: Move, decision: Decision, odds: Odds) -> str:
    score = score_of(card.points for card in decision.hand)
    wins, busts = f"{odds.standing_wins:.0%}", f"{odds.bust_chance or 0:.0%}"
    match best:
        case Move.STAND if len(odds.values) == 1:
            return "This hand is complete, so there is nothing to choose."
        case Move.STAND if odds.bust_chance:
            return f"Standing wins {wins} of the time, and one more card busts {busts} of the time."
        case Move.STAND:
            return f"Standing on {score} wins {wins} of the time; a card will not improve on that."
        case Move.HIT if odds.bust_chance:
            return (
                f"Standing wins only {wins} of the time, so a {busts} risk of busting is worth it."
            )
        case Move.HIT:
            return f"No card can bust you, and standing on {score} wins only {wins} of the time."
        case Move.DOUBLE:
            return (
                f"The dealer busts {odds.dealer_finishes[-1][1]:.0%} of the time, and {score} "
                "with one more card wins often enough to earn a second bet."
            )
        case Move.SPLIT:
            start = decision.hand[0].name
            return f"Two hands that each start from one {start} are worth more than one {score}."
        case Move.SURRENDER if len(odds.values) == 1:
            return "You cannot match the bet, so surrender is the only move."
        case Move.SURRENDER:
            return "However you play on, you lose more than half your bet on average."
        case Move.WAR:
            return (
                f"A war is an even fight, and {odds.second_tie:.1%} of wars tie and pay double, "
                "so it loses less than surrender."
            )
        case Move.INSURE | Move.DECLINE:
            side = "more" if best is Move.INSURE else "no more"
            return (
                f"Tens are {odds.dealer_blackjack:.1%} of the unseen cards, "
                f"{side} than the third that insurance needs to break even."
            )
