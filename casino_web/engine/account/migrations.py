"""Older formats are brought up to date as they are read. Each step maps plain values to others."""

import json
from typing import Any

Fields = dict[str, Any]


def record_1_to_3(record: Fields) -> Fields:
    """Update a record of version 1. It had no side bet, so any suits will do for unseen cards."""
    by_card = ((count + suit) // 4 for suit in range(4) for count in record["unseen"])
    alone = {"layout": [1, 0, {}], "others_moves": "", "called_off": False}
    return record | alone | {"unseen": "".join(map(str, by_card))}


def account_1_to_2(data: bytes) -> tuple[Fields, list[bytes]]:
    """Read version 1: JSON with the cards in hex, then each phrase after a 0xFF byte."""
    text, phrase, *phrases = (part.decode() for part in data.split(b"\xff"))
    old = json.loads(text)
    record, shuffles = old["log"], [each for each in (old["shuffle"], *old["retired"]) if each]
    kept = ("shuffles_made", "start", "cashed_out", "last_bet", "scores", "open")
    seen = {name: old[name] for name in kept} | {
        "phrase": phrase,
        "shuffles": [[*each[:3], its] for each, its in zip(shuffles, phrases, strict=True)],
        "custom": old["custom"] or record["rules"],
        "record": record,
        "record_version": 1,
    }
    left_out = (each[3] for each in shuffles)
    hidden = old["key"], old["burned"], record["cards"] if record else "", *left_out
    return seen, list(map(bytes.fromhex, hidden))
