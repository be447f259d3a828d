"""At Spanish 21 the 10s are out, and the player gets bonuses and freedoms in return."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from casino_web.engine.blackjack.casino import VariantRules
from casino_web.engine.blackjack.rules import HIT_OR_STAND, REACHED_21, Position
from casino_web.engine.blackjack.score import BLACKJACK, Points, Score
from casino_web.engine.cards import PACK
from casino_web.engine.moves import Move
from casino_web.engine.play.outcome import Moment, Outcome

_THREE_CARD_BONUSES: dict[Points, str] = {(6, 7, 8): "6-7-8", (7, 7, 7): "7-7-7"}


@cache
def _bonus(label: str, pays: int | Fraction) -> Outcome:
    ratio = "{}:{}".format(*pays.as_integer_ratio())
    return Outcome(label, pays, "", Moment.TWENTY_ONE, note=f"Bonus: {label} pays {ratio}.")


@dataclass(frozen=True)
class SpanishRules(VariantRules):
    hits_soft_17: bool = True
    resplit_aces: bool = True
    hit_split_aces: bool = True

    pack = tuple(card for card in PACK if card.value != 10)
    side_games = ()

    gives = "Your 21 always wins, some 21s pay a bonus, and you may double on any number of cards."
    takes_back = "The 10s are out, though the face cards stay, and the dealer hits soft 17."
    not_counted = "The usual counts assume 16 ten-point cards to a deck, and these decks have 12."
    differences = (
        "Each deck has 48 cards: the four 10s are out. Jacks, queens and kings stay, and count 10.",
        "Your 21 wins at once, and your blackjack beats the dealer's.",
        "You may double on any number of cards, once. Split aces may hit, double and split again.",
        "After a double that leaves less than 21, Stand plays on. Rescue gives the hand up, and "
        "loses one bet of the two.",
        "A 21 that you have not doubled can pay a bonus, after a split too. Five cards pay 3 to 2, "
        "six 2 to 1, and seven or more 3 to 1.",
        "6-7-8, in any order, and 7-7-7 pay 3 to 2; in one suit 2 to 1; and in spades 3 to 1.",
    )

    def settled_at_deal(self, player: Score, dealer: Score) -> Outcome | None:
        if player.natural and dealer.natural:
            return replace(self.blackjack(), note="Here your blackjack beats the dealer's.")
        return super().settled_at_deal(player, dealer)

    def moves(self, position: Position) -> tuple[Move, ...]:
        if position.score.total >= BLACKJACK:
            return ()
        if position.doubled:
            return Move.STAND, Move.SURRENDER
        if position.score.cards > 2:
            return *HIT_OR_STAND, Move.DOUBLE
        return super().moves(position._replace(first_card=0))  # a split ace is as any other card

    def settled_alone(self, player: Score) -> Outcome | None:
        return REACHED_21 if player.total == BLACKJACK else super().settled_alone(player)

    def bonus(self, points: Points, suit: str) -> Outcome | None:
        if (cards := len(points)) >= 5:
            return _bonus(f"{cards}-card 21", {5: Fraction(3, 2), 6: Fraction(2)}.get(cards, 3))
        if not (name := _THREE_CARD_BONUSES.get(points)):
            return None
        if suit == "Spades":
            return _bonus(f"{name} of spades", 3)
        return _bonus(f"Suited {name}", 2) if suit else _bonus(name, Fraction(3, 2))

    def placard(self) -> tuple[str, ...]:
        return (
            "Blackjack pays 3 to 2",
            "Dealer hits soft 17",
            "Your 21 always wins",
            f"{self.decks_in_words}, without the 10s",
            "21 in five cards pays 3 to 2, six 2 to 1, more 3 to 1",
            "6-7-8 and 7-7-7 pay 3 to 2, suited 2 to 1, spades 3 to 1",
            "A doubled 21 gets no bonus",
            "Double on any cards, with a rescue",
            f"Split to {self.max_hands} hands, aces too",
            "Late surrender",
            "Insurance pays 2 to 1",
        )
