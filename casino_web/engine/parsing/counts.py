"""Counts of cards, such as `three fives`, `4 aces`, `3 5s` or `a pair of 8s`, spelt out one by one.

Each way to say "several" is first rewritten as one, `3 5's`. The hard case is a plain S, which
makes `5s` both fives and the 5 of Spades.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from casino_web.engine.cards import RANKS, Card
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused, quote
from casino_web.engine.words import counted, listed

_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_NUMBERS = {word: number for number, word in enumerate(_WORDS)} | {"twenty": 20, "thirty": 30}
RANK_NAMES = dict(zip(("ace", *_WORDS[2:11], "jack", "queen", "king"), RANKS, strict=True))
RANK_NAMES["deuce"] = "2"

#: Patterns: a card's rank as a sign, and as a word; and a number in digits or in words.
RANK, NAME = f"10|[{RANKS}]", "|".join(RANK_NAMES)
NUMBER = f"[0-9]+|(?:twenty|thirty)[ -](?:{'|'.join(_WORDS[1:10])})|{'|'.join(_NUMBERS)}"
SUIT = r" (?:of )?(heart|diamond|spade|club)s?\b"

_NAMED = re.compile(rf"(?ai)\b({NAME})e?s\b")
_PAIRS = re.compile(
    rf"(?ai)\b(?:({NUMBER}) (?=pairs)|one |1 )?pairs?(?: of)? ({NAME}|{RANK})'?s?\b"
)
_TIMES = re.compile(rf"(?ai)\b({NUMBER}) ?[x×*] ?({NAME}|{RANK})('?s)?\b")
_SHORT = re.compile(rf"(?ai)\b({NUMBER}) ({RANK})(s)\b")
_SEVERAL = re.compile(rf"(?ai)\b(?:({NUMBER})[ -])?({NAME}|{RANK})'s\b({SUIT})?")
_ONE = re.compile(rf"(?ai)\b(?:one (?=(?:{NAME}|{RANK})\b)|1 (?=(?:{NAME})\b))")
_SUITED = re.compile(rf"(?ai)(?<![a-z])(?:{RANK})[hdsc]\b|[♠-♧]")
_MOST_CARDS = 52 * MAX_PACKS
#: Far more than any count or total has, and far fewer than `int` refuses.
_MOST_DIGITS = 20


def number_in(text: str) -> int:
    """What a match of `NUMBER` stands for."""
    if text.isdigit():
        return int(text[:_MOST_DIGITS])
    return sum(_NUMBERS[word] for word in re.split("[ -]", text.lower()))


def counts_in_words(cards: Iterable[Card]) -> str:
    """`1 ace and 3 fives`, which reads back as the same ranks."""
    names, copies = list(RANK_NAMES), Counter(card.value for card in cards)
    counts = (counted(copies[value], names[value - 1]) for value in sorted(copies))
    return listed(counts).replace("sixs", "sixes")


def spell_out(text: str, may_count: Callable[[int, str], bool], uncounted: int | None) -> str:
    """The text with each count replaced by so many cards.

    `may_count` says whether `3 5s` can be so many of that rank here, and `uncounted` is how many a
    bare `fives` are, if that can be told.
    """
    cards = 0

    def short(found: re.Match[str]) -> str:
        count, rank = found[1], found[2].upper()
        if _is_a_rank(count) and not may_count(int(count), rank):
            return found[0]
        if _is_a_rank(count) and _may_be_a_spade(found):
            raise Refused(
                f"{quote(found[0])} could be a count, or the {count} and then a spade. "
                f"Write {count} {rank}'s for the count, or {count}, {rank}S for the two cards."
            )
        return f"{count} {rank}'s"

    def several(found: re.Match[str]) -> str:
        nonlocal cards
        if (count := number_in(found[1]) if found[1] else uncounted) is None:
            raise Refused("Say how many of each card are meant, as in “three fives”.")
        if (cards := cards + count) > _MOST_CARDS:
            raise Refused(f"That is more cards than the {_MOST_CARDS} of the largest shoe.")
        return f"{found[2]}{found[3] or ''}, " * count

    text = _NAMED.sub(r"\1's", text)
    text = _PAIRS.sub(lambda pairs: f", {2 * number_in(pairs[1] or '1')} {pairs[2]}'s", text)
    text = _SHORT.sub(short, _TIMES.sub(_times, text))
    return _ONE.sub("", _SEVERAL.sub(several, text))


def _times(found: re.Match[str]) -> str:
    count, rank, plural = found.groups()
    if _is_a_rank(count) and _is_a_rank(rank) and count != rank and not plural:
        raise Refused(
            f"{quote(found[0])} could be {count} {rank}s or {rank} {count}s. "
            f"Write {count} {rank}'s or {rank} {count}'s."
        )
    return f"{count} {rank}'s"


def _may_be_a_spade(short: re.Match[str]) -> bool:
    """`3 5s` may with a capital S, straight after another card, or beside cards with suits."""
    begins_an_item = re.search(r"(?ai)(?:^|[,;+&s]) *$", short.string[: short.start()])
    others_have_suits = _SUITED.search(_SHORT.sub("", short.string))
    return short[3] == "S" or not begins_an_item or bool(others_have_suits)


def _is_a_rank(number: str) -> bool:
    return number.isdigit() and bool(re.fullmatch(RANK, number))
