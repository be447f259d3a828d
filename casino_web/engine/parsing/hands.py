"""Cards and hands as people type them, and as the casino itself prints them."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from casino_web.engine.cards import RANKS, SUITS, Card
from casino_web.engine.errors import Refused, quote

_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_RANK_WORDS = dict(zip(_NAMES, RANKS, strict=True)) | {"deuce": "2"}
_SUIT_MARKS = dict(zip("HDSC♥♦♠♣♡♢♤♧", SUITS * 3, strict=True))

_RANK, _MARK = f"10|[{RANKS}]", f"[{''.join(_SUIT_MARKS)}]"
_WRITTEN = re.compile(f"({_RANK})({_MARK}?)")
_MARK_FIRST = re.compile(f"({_MARK})({_RANK})")
_SEPARATORS = r"\s,;+/&\-–−"
_WORDS = "|".join(_RANK_WORDS)
_VERSUS = re.compile(r"(?i)(?<![a-z])(?:vs?\.?|versus|against|dealer(?: shows| has)?)(?![a-z])")
_SHORTENINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    # "A" is an ace, but for where it can only be an article.
    (rf"^a(?= pair| (?:{_WORDS})\b.* and )|\b(?:and|with)\b(?: a(?= \w))?|\ban\b", " "),
    (rf"\b(?:pair(?: of)?|two) ({_RANK})'?s\b", r"\1 \1"),
    (rf"\b(?:pair(?: of)? |two )?({_WORDS})e?s\b", r"\1 \1"),
    (rf"\bpair(?: of)? ({_WORDS}|{_RANK})\b", r"\1 \1"),
    (rf"\b({_WORDS})\b", lambda word: _RANK_WORDS.get(word[1].lower(), word[1])),
    (r" (?:of )?(heart|diamond|spade|club)s?\b", lambda suit: suit[1][0]),
)


class Written(NamedTuple):
    """A card whose suit may have been left out."""

    value: int
    suit: str | None = None


class Total(NamedTuple):
    total: int
    soft: bool


def read_cards(text: str) -> list[Written]:
    """`10 6`, `t,6`, `K-6`, `Ah 7d`, `T6`, `♠K`, `king and five`, `Ace of Hearts`, `pair of 8s`."""
    cards = []
    for word in re.findall(f"[^{_SEPARATORS}]+", _in_short(text)):
        written = word.upper()
        if written[0] in _SUIT_MARKS:
            written = _MARK_FIRST.sub(r"\2\1", written)
        if _WRITTEN.sub("", written):
            raise Refused(
                f"{quote(word)} is not a card. Write A, 2 to 10, J, Q or K, "
                "with H, D, S or C after it if you like."
            )
        for rank, mark in _WRITTEN.findall(written):
            cards.append(
                Written(10 if rank == "10" else RANKS.index(rank) + 1, _SUIT_MARKS.get(mark))
            )
    return cards


def parse_cards(text: str) -> list[Card]:
    return with_suits(read_cards(text))


def with_suits(written: list[Written]) -> list[Card]:
    """Suits never decide a hand, so a card without one is given any that is not out already."""
    out = [Card(value, suit) for value, suit in written if suit]
    cards = []
    for place, (value, suit) in enumerate(written):
        if not suit:
            in_turn = (SUITS[(place + 2 + step) % len(SUITS)] for step in range(len(SUITS)))
            suit = min(in_turn, key=lambda each: out.count(Card(value, each)))
            out.append(Card(value, suit))
        cards.append(Card(value, suit))
    return cards


def read_total(text: str) -> Total | None:
    """`16`, `hard 16` or `soft 18`. Higher numbers, such as 88, are two cards."""
    found = re.fullmatch(r"(?:an? (?=hard|soft))?(hard|soft)? ?([0-9]{1,2})", _tidy(text).lower())
    if found and (found[1] or int(found[2]) <= 21):
        return Total(int(found[2]), found[1] == "soft")
    return None


def split_at_versus(text: str) -> tuple[str, str]:
    """The hand and the up card of `16 v 10` or `eights against an ace`."""
    hand, *up = _VERSUS.split(_tidy(text))
    return hand.strip(" ,;:"), " ".join(up)


def read_up_card(text: str) -> list[Written]:
    """Here `a king` is one card, and so is the `6 ?` of a dealer with a hole card."""
    text = re.sub(r"^(?:an?|[Tt]he|An|A(?= [A-Za-z]{3})) ", "", _tidy(text).rstrip(" ?"))
    return read_cards("A" if text in ("1", "11", "soft 11") else text)


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("\ufe0f", "")
    # The table says "You have 16.", and the commands put a total in brackets after its cards.
    plain = re.sub(r"(?i)^you(?: have)?\b|\((?:soft )?[0-9]+\)", " ", plain.strip())
    return " ".join(plain.split()).rstrip(".")


def _in_short(text: str) -> str:
    """With the words of ranks, suits and pairs turned into letters."""
    text = _tidy(text)
    for pattern, short in _SHORTENINGS:
        text = re.sub(pattern, short, text, flags=re.IGNORECASE)
    return text
