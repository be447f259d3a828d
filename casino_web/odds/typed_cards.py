"""This module fits typed cards to a table that lacks some cards, or that pays for suits."""

from casino_web.engine.blackjack.rules import is_blackjack
from casino_web.engine.cards import SUITS, Card
from casino_web.engine.errors import Refused
from casino_web.engine.parsing.hands import Written
from casino_web.engine.rules import Rules
from casino_web.odds.solver.bonuses import bonuses_of


def in_the_pack(rules: Rules, cards: list[Written], *, by_points: bool = False) -> list[Written]:
    """Refuse a card that the table lacks. `by_points`, a suitless one becomes one of its points."""
    values = {card.value for card in rules.pack}
    found = []
    for card in cards:
        if card.value not in values:
            named = Card(card.value, SUITS[0])
            alike = [each for each in rules.pack if each.points == named.points]
            if card.suit or not (by_points and alike):
                instead = f" Write {alike[-1].rank}, say." if alike else ""
                raise Refused(f"This table's decks have no {named.name}s.{instead}")
            card = Written(alike[-1].value)
        found.append(card)
    return found


def suits_matter(rules: Rules, hand: list[Written]) -> bool:
    """Return whether a bonus that these cards could make is paid by their suit."""
    points = tuple(card.points for card in hand)
    return is_blackjack(rules) and bool(bonuses_of(rules).suits_for(points))


def is_unsure_of_its_suit(rules: Rules, hand: list[Written]) -> bool:
    """Return whether suits matter, and those that were typed leave open that they are alike."""
    suits = [card.suit for card in hand if card.suit]
    return suits_matter(rules, hand) and len(suits) < len(hand) and len(set(suits)) < 2
