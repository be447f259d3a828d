"""Short ways to set up and play matches."""

import random
from unittest.mock import patch

from casino_web.engine.match.match import Match
from casino_web.engine.parsing.hands import parse_cards
from casino_web.odds.rivals import RIVALS


def on_top(cards):
    """A shuffler that brings these cards to the top, in this order."""

    def shuffle(deck):
        top = [next_like(deck, card) for card in parse_cards(cards)]
        random.Random(0).shuffle(deck)
        deck[:0] = top

    def next_like(deck, card):
        alike = (at for at, each in enumerate(deck) if each.value == card.value)
        return deck.pop(deck.index(card) if card in deck else next(alike))

    return shuffle


def take(match, *choices):
    """A number is a bet, "next" is the next round, and anything else is a move."""
    for choice in choices:
        match.take(choice)
    return match


def between_rivals(keys, seed, rounds=10):
    match = Match(len(keys), rounds, random.Random(seed).shuffle)
    while not match.over:
        match.take("next" if match.turn is None else RIVALS[keys[match.turn]].choose(match))
    return match


def match_dealing(cards):
    """While this lasts, every stored match has these cards on top of its shoe."""
    return patch("casino_web.engine.match.replay.SeededShuffler", lambda seed: on_top(cards))


def war_dealing(cards):
    """The same for Full War, where the sides get them in turn. Later shuffles are seeded."""

    def shuffler_from(seed):
        later = random.Random(0).shuffle
        return lambda deck: on_top(cards)(deck) if len(deck) == 52 else later(deck)

    return patch("casino_web.web.war.routes.SeededShuffler", shuffler_from)
