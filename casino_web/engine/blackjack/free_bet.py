"""At Free Bet Blackjack the house pays for most doubles and splits, and the dealer's 22 ties."""

from dataclasses import dataclass

from casino_web.engine.blackjack.casino import VariantRules
from casino_web.engine.blackjack.rules import Position
from casino_web.engine.blackjack.score import DealerResult, Score
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Outcome

_TYING_TOTAL = 22
_TIED_BY_22 = Outcome("Tie", 0, "{dealer_play}", note="Here her 22 does not lose: it ties.")


@dataclass(frozen=True)
class FreeBetRules(VariantRules):
    hits_soft_17: bool = True
    surrender: bool = False
    resplit_aces: bool = True

    gives = (
        "The house pays for your double on hard 9, 10 or 11, and your split of any pair but tens."
    )
    takes_back = (
        "A dealer's 22 ties instead of busting. She hits soft 17, and you cannot surrender."
    )
    not_counted = "The usual counts are made for a game in which every dealer bust pays."
    differences = (
        "Doubling two cards that make hard 9, 10 or 11 is free: the house puts up the second bet.",
        "Splitting is free too, for any pair but tens. Your bet stays on the first hand, and each "
        "new hand gets the house's.",
        "A hand that wins is paid on both your bets and the house's. One that loses costs only "
        "yours, so a free hand has nothing to lose.",
        "Other doubles, and splits of tens, you pay for as usual.",
        "A dealer's 22 is no bust: it ties every hand that is still in.",
    )

    def is_free(self, move: Move, position: Position) -> bool:
        if move is Move.SPLIT:
            return position.first_card != 10
        return move is Move.DOUBLE and not position.score.soft and 9 <= position.score.total <= 11

    def dealer_busts(self, total: int) -> bool:
        return total > _TYING_TOTAL

    def showdown(self, player: Score, dealer: DealerResult) -> Outcome:
        return _TIED_BY_22 if dealer.total == _TYING_TOTAL else super().showdown(player, dealer)

    def placard(self) -> tuple[str, ...]:
        pays, soft_17, *others = super().placard()
        free = "Free doubles on hard 9–11", "Free splits, but for tens"
        return pays, soft_17, "Dealer 22 ties", *free, *others
