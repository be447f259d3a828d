"""A proof is a file with which anyone can check a shuffle."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from casino_web.engine.cards import PACK, Card
from casino_web.engine.deck import MAX_PACKS
from casino_web.engine.errors import Refused, quote
from casino_web.engine.shuffle.fair import Run, Shuffle

FORMAT = "antonellas-cyber-casino-shuffle"
VERSION = 1
MAX_FILE_BYTES = 256 * 1024

_CARDS = {card.short: card for card in PACK}


@dataclass(frozen=True)
class Proof:
    shuffle: Shuffle
    #: The seed's hash, as it was shown before the shuffle was made.
    commitment: str
    #: The order that the house says the shuffle gave.
    order: tuple[Card, ...]
    #: The cards as the history of rounds has them.
    dealt: tuple[Run, ...]

    def fault(self) -> str | None:
        """Return a sentence on where the proof first fails, or None if it holds."""
        if self.shuffle.commitment != self.commitment:
            return (
                f"The seed does not match the commitment: it hashes to {self.shuffle.commitment}, "
                f"not {self.commitment}."
            )
        order = self.shuffle.order()
        if len(order) != len(self.order) or len(order) != self.shuffle.size:
            return f"The order lists {len(self.order)} cards, which 'packs' less 'left_out' is not."
        if wrong := _differences(order, 0, self.order):
            if len(wrong) > len(order) // 2:
                return f"The phrase and the seed give another order altogether. {wrong[0]}"
            return f"The order is wrong. {wrong[0]}"
        for run in self.dealt:
            if run.start + len(run.cards) > len(order):
                return f"The cards dealt from position {run.start + 1} run past the end."
            if wrong := _differences(order, run.start, run.cards):
                return f"A dealt card is wrong. {wrong[0]}"
        if repeats := [place for place, times in sorted(self.places_dealt.items()) if times > 1]:
            return f"The rounds overlap: the card at position {repeats[0] + 1} is dealt twice."
        return None

    @property
    def places_dealt(self) -> Counter[int]:
        return Counter(run.start + step for run in self.dealt for step in range(len(run.cards)))

    def gaps(self) -> list[tuple[int, int]]:
        """Return the first and last position of each stretch that the rounds pass over.

        Rounds that are missing from the end cannot be told from cards that were never dealt.
        """
        places = [-1, *sorted(self.places_dealt)]
        return [(before + 2, after) for before, after in pairwise(places) if after > before + 1]

    def coverage(self) -> str:
        """Say in words which cards the rounds account for, once the proof is known to hold."""
        if not (dealt := len(self.places_dealt)):
            return "No round is listed, so no dealt card could be checked."
        matched = "The 1 card dealt matches." if dealt == 1 else f"The {dealt} cards dealt match."
        if not (gaps := self.gaps()):
            return matched
        spans = ", ".join(f"{low} to {high}" if high > low else str(low) for low, high in gaps)
        return (
            f"{matched} There {'is a gap' if len(gaps) == 1 else 'are gaps'}: no round accounts "
            f"for positions {spans}, as happens when rounds are missing from the history."
        )


def _differences(order: list[Card], start: int, claimed: tuple[Card, ...]) -> list[str]:
    return [
        f"At position {index + 1} the shuffle gives the {order[index]}, not the {card}."
        for index, card in enumerate(claimed, start)
        if order[index] != card
    ]


def write_proof(proof: Proof) -> str:
    shuffle = proof.shuffle
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "number": shuffle.number,
        "table": shuffle.table,
        "commitment": proof.commitment,
        "seed": shuffle.seed.hex(),
        "phrase": shuffle.phrase,
        "packs": shuffle.packs,
        "left_out": [card.short for card in shuffle.left_out],
        "order": [card.short for card in proof.order],
        "dealt": [
            {"position": run.start + 1, "cards": [card.short for card in run.cards]}
            for run in proof.dealt
        ],
    }
    # ASCII only, so that no editor's choice of encoding can alter the phrase.
    lines = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_proof(data: bytes) -> Proof:
    if len(data) > MAX_FILE_BYTES:
        raise Refused(f"The file is too large: a shuffle file is under {MAX_FILE_BYTES >> 10} KiB.")
    try:
        # Given bytes, the parser allows for a byte-order mark and for UTF-16.
        fields = json.loads(data)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Refused(f"The file is damaged: it is not valid JSON{where}.") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refused("This is not a shuffle file from the casino.")
    if (version := _field(fields, "version", int)) != VERSION:
        raise Refused(f"The file is version {version}; this casino reads version {VERSION}.")
    shuffle = Shuffle(
        _field(fields, "number", int),
        _text(fields, "table"),
        bytes.fromhex(_hash(fields, "seed")),
        _text(fields, "phrase"),
        _number(fields, "packs", MAX_PACKS),
        _cards(fields, "left_out"),
    )
    dealt = tuple(
        Run(shuffle.number, _number(run, "position", 52 * MAX_PACKS) - 1, _cards(run, "cards"))
        for run in _field(fields, "dealt", list)
    )
    return Proof(shuffle, _hash(fields, "commitment"), _cards(fields, "order"), dealt)


def _damaged(key: str, problem: str) -> Refused:
    return Refused(f"The file is damaged: {key!r} {problem}.")


def _field(fields: Any, key: str, kind: type) -> Any:
    if not isinstance(fields, dict) or key not in fields:
        raise _damaged(key, "is missing")
    if type(fields[key]) is not kind:
        wanted = {int: "a whole number", str: "text", list: "a list"}[kind]
        raise _damaged(key, f"should be {wanted}")
    return fields[key]


def _text(fields: Any, key: str) -> str:
    text: str = _field(fields, key, str)
    if re.search("[\ud800-\udfff]", text):
        raise _damaged(key, "is not valid Unicode")
    return text


def _hash(fields: Any, key: str) -> str:
    text = _text(fields, key).strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", text):
        raise _damaged(key, "should be 64 hexadecimal digits")
    return text


def _number(fields: Any, key: str, most: int) -> int:
    number: int = _field(fields, key, int)
    if not 1 <= number <= most:
        raise _damaged(key, f"should be from 1 to {most}")
    return number


def _cards(fields: Any, key: str) -> tuple[Card, ...]:
    names = [str(name).strip().upper().replace("10", "T") for name in _field(fields, key, list)]
    for name in names:
        if name not in _CARDS:
            raise _damaged(key, f"holds {quote(name)}, which is not a card")
    return tuple(_CARDS[name] for name in names)
