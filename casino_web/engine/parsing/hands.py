"""This module reads cards and hands as people type them, and as the casino itself prints them."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from casino_web.engine.blackjack.score import BLACKJACK
from casino_web.engine.cards import RANKS, SUITS, Card
from casino_web.engine.errors import Refused, quote
from casino_web.engine.parsing.counts import (
    NAME,
    NUMBER,
    RANK,
    RANK_NAMES,
    SUIT,
    number_in,
    spell_out,
)

_SUIT_MARKS = dict(zip("HDSC♥♦♠♣♡♢♤♧", SUITS * 3, strict=True))
_MARK = f"[{''.join(_SUIT_MARKS)}]"
_WRITTEN = re.compile(f"({RANK})({_MARK}?)")
_MARK_FIRST = re.compile(f"({_MARK})({RANK})")
_SEPARATORS = r"\s,;+/&\-–−"
_VERSUS = re.compile(
    r"(?i)(?<![a-z])(?:versus|against|dealer(?:'s| shows| showing| has)?)(?![a-z])"
    rf"|vs?\.?(?![a-z])|vs?(?=[{RANKS}]{_MARK}?\b)"
)
# "A" is an ace, but for where it can only be an article.
_ARTICLE = rf"(?:a(?= (?:{NAME})\b)|(?-i:a)(?= \w))"
_JOINING_WORDS = re.compile(
    rf"(?i)(?:^|(?<=, ))a(?= (?:{NAME})\b| \w+(?:,.*)? (?:and|with) (?:{_ARTICLE}|an\b))"
    rf"|\ba(?= pair)|\b(?:and|with)\b(?: {_ARTICLE})?|\b(?:an|the)\b"
)
_MORE = re.compile(r"(?i)\b(free|doubled|suited)(?: hand)?\b")
_TOTAL = re.compile(rf"(?:an? (?=hard|soft))?(hard|soft|[hs](?=1[1-9]|2[01]))?[ -]?({NUMBER})")
_WITH_ITS_LENGTH = (
    re.compile(rf"(?P<total>.+) in (?P<cards>{NUMBER})\+?(?: cards)?"),
    re.compile(rf"(?P<total>.+?),? (?:(?:of|with|from) |\()?(?P<cards>{NUMBER})[ -]cards?\)?"),
    re.compile(rf"(?:an? )?(?P<cards>{NUMBER})[ -]?cards?[,:]? (?P<total>.+)"),
)
#: Words for any card that counts ten.
_ANY_TEN = re.compile(
    r"(?i)\b(?:face|picture|court|paint|(?:ten|10)[ -]valued?)(?:[ -]?card)?(s?)\b"
)


class Written(NamedTuple):
    value: int
    suit: str | None = None

    @property
    def points(self) -> int:
        return min(self.value, 10)


class Total(NamedTuple):
    total: int
    soft: bool
    #: How many cards make it, if that is said.
    cards: int = 0


def read_cards(text: str) -> list[Written]:
    """Read cards such as `10 6`, `t,6`, `K-6`, `Ah 7d`, `T6`, `♠K`, `Ace of Hearts` or `two 8s`.

    They are cards in the order dealt, so `3 5s` is a 3 and a spade.
    """
    return _cards_in(spell_out(_listed(text), lambda count, rank: False, uncounted=2))


def read_hand(text: str) -> list[Written]:
    """Read a blackjack hand. It has two cards or more, so `8s` is a pair and `a seven` has an ace.

    `3 5s` is three fives. `10 6s` is two cards, since no hand goes on to its tenth 6.
    """
    text = re.sub(r"(?i)^(?:a )?black ?jack$", "A K", _tidy(text))
    text = re.sub(rf"(?i)^({RANK})s$", r"\1's", text)
    text = re.sub(rf"(?i)^a(?=(?: (?:{NAME}))+$)", "ace", text)

    def could_be_dealt(count: int, rank: str) -> bool:
        return (count - 1) * min(_value_of(rank), 10) < BLACKJACK

    return _cards_in(spell_out(_listed(text), could_be_dealt, uncounted=2))


def read_gone(text: str) -> list[Written]:
    """Read cards that have left a shoe. `3 5s` is three fives, and a bare `fives` is refused."""
    return _cards_in(spell_out(_listed(text), lambda count, rank: True, uncounted=None))


def parse_cards(text: str) -> list[Card]:
    return with_suits(read_cards(text))


def with_suits(written: list[Written]) -> list[Card]:
    """Return the cards, and give each one that has no suit a suit that is not out already."""
    out = Counter(card for card in written if card.suit)
    cards = []
    for place, (value, suit) in enumerate(written):
        if not suit:
            in_turn = (SUITS[(place + 2 + step) % len(SUITS)] for step in range(len(SUITS)))
            suit = min(in_turn, key=lambda each: out[Written(value, each)])
            out[Written(value, suit)] += 1
        cards.append(Card(value, suit))
    return cards


def read_total(text: str) -> Total | None:
    """Read a total such as `16`, `S18` or `14 in four cards`. Return None for cards, such as 88."""
    text, cards = _tidy(text).lower(), 0
    if length := next(filter(None, (each.fullmatch(text) for each in _WITH_ITS_LENGTH)), None):
        text, cards = length["total"], number_in(length["cards"])
    found = _TOTAL.fullmatch(re.sub(r"^(.+) (hard|soft)$", r"\2 \1", text))
    if found and (found[1] or not found[2].isdigit() or number_in(found[2]) <= BLACKJACK):
        return Total(number_in(found[2]), found[1] in ("soft", "s"), cards)
    return None


def split_off_words(text: str) -> tuple[str, set[str]]:
    """Return a hand's text without `free`, `doubled` and `suited`, and those that it had."""
    text = re.sub(rf"(?i)^[2-9][ ,-]+[2-9](?= of){SUIT}$", r"\g<0> suited", text)
    return _MORE.sub(" ", text).strip(" ,"), {word.lower() for word in _MORE.findall(text)}


def split_at_versus(text: str) -> tuple[str, str]:
    """Return the hand and the up card of `16 v 10`, `A7vA` or `eights against an ace`."""
    hand, *up = _VERSUS.split(_tidy(text))
    return hand.strip(" ,;:"), " ".join(up)


def read_up_card(text: str) -> list[Written]:
    """Read the dealer's up card. Here `a king`, `dealer shows 6` and `6 ?` are each one card."""
    text = _tidy(_VERSUS.sub(" ", _tidy(text))).rstrip(" ?")
    text = re.sub(r"^(?:an?|An|A(?= [A-Za-z]{3})) | (?:up|showing)$", "", text)
    return read_cards("A" if text.lower() in ("1", "11", "soft 11", "one", "eleven") else text)


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("\ufe0f", "").replace("’", "'")
    # The table says "You have 16.", and the commands put a total in brackets after its cards.
    plain = re.sub(r"(?i)^(?:you|i)(?: have)?\b|\((?:soft )?[0-9]+\)", " ", plain.strip())
    return _ANY_TEN.sub(r"king\1", " ".join(plain.split())).rstrip(".")


def _listed(text: str) -> str:
    """Return the text with a comma in place of each word that joins cards."""
    return _JOINING_WORDS.sub(",", _tidy(text))


def _cards_in(text: str) -> list[Written]:
    """Read the cards of a text whose counts have been spelt out."""
    text = re.sub(rf"(?i)\b({NAME})\b", lambda name: RANK_NAMES.get(name[1].lower(), name[1]), text)
    text = re.sub(f"(?i){SUIT}", lambda suit: suit[1][0], text)
    cards = []
    for word in re.findall(f"[^{_SEPARATORS}]+", text):
        written = word.upper()
        if written[0] in _SUIT_MARKS:
            written = _MARK_FIRST.sub(r"\2\1", written)
        if _WRITTEN.sub("", written):
            raise Refused(
                f"{quote(word)} is not a card. Write A, 2 to 10, J, Q or K, "
                "with H, D, S or C after it if you like."
            )
        for rank, mark in _WRITTEN.findall(written):
            cards.append(Written(_value_of(rank), _SUIT_MARKS.get(mark)))
    return cards


def _value_of(rank: str) -> int:
    return 10 if rank == "10" else RANKS.index(rank) + 1
