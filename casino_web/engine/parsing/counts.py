"""This module spells out counts of cards, so that `three fives` becomes `five, five, five`.

Each way to say "several" is first rewritten in one standard form, `3 5's`, which is then expanded.
The hard case is a plain S, which makes `5s` both fives and the 5 of Spades. The patterns, in order:

    _NAMED    `fives`          becomes `five's`.
    _PAIRS    `a pair of 8s`   becomes `2 8's`.
    _TIMES    `3 x K`          becomes `3 K's`. But `3x5` is refused, since it could be five 3s.
    _SHORT    `3 5s`           becomes `3 5's`, unless it is a 3 and the 5 of Spades, or could be.
    _SEVERAL  `3 5's`          becomes `5, 5, 5,`.
    _ONE      `one king`       becomes `king`.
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

#: These patterns match a rank as a sign, a rank as a word, and a number in digits or words.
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
#: This is far more digits than any count or total has, and far fewer than `int` refuses.
_MOST_DIGITS = 20


def number_in(text: str) -> int:
    if text.isdigit():
        return int(text[:_MOST_DIGITS])
    return sum(_NUMBERS[word] for word in re.split("[ -]", text.lower()))


def counts_in_words(cards: Iterable[Card]) -> str:
    """Write cards as counts, such as `1 ace and 3 fives`, which read back as the same ranks."""
    names, copies = list(RANK_NAMES), Counter(card.value for card in cards)
    counts = (counted(copies[value], names[value - 1]) for value in sorted(copies))
    return listed(counts).replace("sixs", "sixes")


def spell_out(text: str, may_count: Callable[[int, str], bool], uncounted: int | None) -> str:
    """Return the text with each count replaced by that many cards.

    `may_count` says whether `3 5s` can be so many of that rank here, and `uncounted` is how many a
    bare `fives` are, if that can be told.
    """
    cards = 0

    def count_or_spade(found: re.Match[str]) -> str:
        """Rewrite `3 5s` as a count if it can be one. Refuse it if it could be a spade too."""
        count, rank = found[1], found[2].upper()
        if _is_a_rank(count) and not may_count(int(count), rank):
            return found[0]
        if _is_a_rank(count) and _may_be_a_spade(found):
            raise Refused(
                f"{quote(found[0])} could be a count, or the {count} and then a spade. "
                f"Write {count} {rank}'s for the count, or {count}, {rank}S for the two cards."
            )
        return f"{count} {rank}'s"

    def expand(found: re.Match[str]) -> str:
        """Repeat a card by its count, up to the size of the largest shoe in all."""
        nonlocal cards
        if (count := number_in(found[1]) if found[1] else uncounted) is None:
            raise Refused("Say how many of each card are meant, as in “three fives”.")
        if (cards := cards + count) > _MOST_CARDS:
            raise Refused(f"That is more cards than the {_MOST_CARDS} of the largest shoe.")
        return f"{found[2]}{found[3] or ''}, " * count

    text = _NAMED.sub(r"\1's", text)
    text = _PAIRS.sub(lambda pairs: f", {2 * number_in(pairs[1] or '1')} {pairs[2]}'s", text)
    text = _SHORT.sub(count_or_spade, _TIMES.sub(_count_times_rank, text))
    return _ONE.sub("", _SEVERAL.sub(expand, text))


def _count_times_rank(found: re.Match[str]) -> str:
    count, rank, plural = found.groups()
    if _is_a_rank(count) and _is_a_rank(rank) and count != rank and not plural:
        raise Refused(
            f"{quote(found[0])} could be {count} {rank}s or {rank} {count}s. "
            f"Write {count} {rank}'s or {rank} {count}'s."
        )
    return f"{count} {rank}'s"


def _may_be_a_spade(short: re.Match[str]) -> bool:
    """Return whether `3 5s` has a capital S, follows a card directly, or is beside suited cards."""
    begins_an_item = re.search(r"(?ai)(?:^|[,;+&s]) *$", short.string[: short.start()])
    others_have_suits = _SUITED.search(_SHORT.sub("", short.string))
    return short[3] == "S" or not begins_an_item or bool(others_have_suits)


def _is_a_rank(number: str) -> bool:
    return number.isdigit() and bool(re.fullmatch(RANK, number))
