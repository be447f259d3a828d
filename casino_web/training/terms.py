"""Each word of the game has its meaning here, so that a page can explain those that it uses."""

import re

MEANINGS = {
    "soft": "A hand whose ace counts 11. It can count 1 instead, so one card cannot bust it.",
    "hard": "A hand with no ace that counts 11.",
    "bust": "Going over 21.",
    "v": "Against. “16 v 10” is your 16 against the dealer's face-up ten.",
    "hit": "Take one more card.",
    "draw": "Take a card. It does not mean a tie.",
    "stand": "Take no more cards.",
    "double": "Put up a second bet, and take exactly one more card.",
    "split": "Play a pair as two hands, with a second bet.",
    "surrender": "Give the hand up at once, and get half your bet back.",
    "rescue": "After a double, give the hand up, and get one of your two bets back.",
    "insurance": "Half your bet again, on the dealer's ace being a blackjack. It pays 2 to 1.",
    "side bet": "An extra bet on the first cards, won or lost apart from the hand.",
    "even money": "Insuring a blackjack, which then wins one bet either way.",
    "hole card": "The dealer's face-down card.",
    "peek": "The dealer's look at her face-down card, to see if she has blackjack.",
    "3 to 2": "A $10 bet wins $15.",
    "6 to 5": "A $10 bet wins $12.",
    "house edge": "What a table keeps of each bet, on average, in the long run.",
    "chart": "The best move for each total against each card of the dealer's.",
    "shoe": "Several decks shuffled together, and the box that they are dealt from.",
    "cut card": "A marker in the shoe. Once it is reached, the cards are shuffled.",
    "burn": "Put a card aside, unseen.",
    "running count": "The small cards seen since the shuffle, less the tens and aces seen.",
    "true count": "The running count for each deck that is left, rounded down.",
}
_SIGNS = {
    term: re.compile(rf"\b{term.removesuffix('e')}(e|e?s|ed|t?ing)?\b", re.IGNORECASE)
    for term in MEANINGS
}
#: For the felt, which has room for a few words, on the terms that no button explains.
_GLOSSES = {
    "soft": "Soft: an ace counts 11, or 1 if it must.",
    "bust": "Bust: over 21.",
    "insurance": "Insurance is a bet that I have blackjack.",
}


def terms_in(text: str) -> dict[str, str]:
    return {term: meaning for term, meaning in MEANINGS.items() if _SIGNS[term].search(text)}


def gloss_on(sentence: str) -> str:
    return next((gloss for term, gloss in _GLOSSES.items() if _SIGNS[term].search(sentence)), "")
